"""Who may be in a game at all, seated or not: the limits on numbers, and who is barred.

This is the only writer of `Ledger.barred`. A refusal is a ProtocolError.
"""

from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError, require
from fifteen_protocol.events import Readmitted
from fifteen_protocol.text import excerpt, name_key
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.player import Player


def why_full(ledger: Ledger, address: str | None = None) -> str | None:
    """Why the game has no room for one more name from this address, or None if it has."""
    players = ledger.players.values()
    if len(players) >= limits.PLAYERS_IN_GAME:
        return f"This game has had {len(players)} players"
    names = sum(player.address == address for player in players)
    if address and names >= limits.PLAYERS_FROM_ONE_ADDRESS:
        return f"This game has had {names} players from your computer"
    return None


def check_newcomer(ledger: Ledger, address: str | None) -> None:
    """Refuse a new name from an address that is barred, or for which there is no room."""
    if address in ledger.barred:
        raise ProtocolError(
            "removed", "The table's owner has removed you from this game: ask to be let back."
        )
    if refusal := why_full(ledger, address):
        raise ProtocolError("full", f"{refusal}: ask its owner for a new game.")


def check_room_to_watch(ledger: Ledger) -> None:
    if len(ledger.spectators()) >= limits.SPECTATORS:
        raise ProtocolError(
            "full", f"{limits.SPECTATORS} people are watching already: try again later."
        )


def other_player(ledger: Ledger, owner: Player, name: str) -> Player:
    """The player whom the owner names in an order."""
    for player in ledger.players.values():
        if player.is_at_table and name_key(player.name) == name_key(name):
            require(player is not owner, "The owner cannot do that to themselves.")
            return player
    raise ProtocolError("not_now", f"Nobody at this table is called {excerpt(name)}.")


def bar(ledger: Ledger, kicked: Player) -> None:
    """Keep a kicked player's address out, unless someone else at the table uses it too."""
    is_shared = any(
        other.address == kicked.address and other.leaving != "kick" and other.is_at_table
        for other in ledger.players.values()
    )
    if kicked.address and not is_shared:
        ledger.barred[kicked.address] = kicked.name


def let_back(ledger: Ledger, owner: Player, name: str) -> list[Readmitted]:
    """Let a kicked player's address in again. Returns the news of that."""
    barred = ledger.barred
    addresses = [each for each in barred if name_key(barred[each]) == name_key(name)]
    require(addresses, f"Nobody called {excerpt(name)} is kept out of this game.")
    return [Readmitted(owner.name, barred.pop(address)) for address in addresses]


def players_for_next_game(ledger: Ledger) -> dict[str, Player]:
    """Those who are still here, as newcomers to the game that follows this one."""
    return {
        old.name: Player(
            old.name,
            bot=old.bot,
            level=old.level,
            is_host=old.is_host,
            token_hash=old.token_hash,
            address=old.address,
            presence=old.presence,
            status="watching" if old.status == "watching" else "queued",
            arrival=old.arrival,
        )
        for old in ledger.players.values()
        if (old.connected or old.runs_the_host) and not (old.level and ledger.replaces_bots)
    }
