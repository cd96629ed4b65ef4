"""Who may be in a game at all, seated or not: the limits on numbers, and who is barred.

This is the only writer of `Ledger.barred`. A refusal is a ProtocolError.
"""

from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError, require
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import excerpt, name_key
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.player import Player

_KEPT_OUT = Phrase("The table's owner has removed you from this game: ask to be let back.")
# Of those who are neither here nor seated. More could fill a new game before it had begun.
_MOST_ABSENT_IN_NEXT_GAME = 50


def why_full(ledger: Ledger, address: str | None = None) -> str | None:
    """Why the game has no room for one more name from this address, or None if it has."""
    players = ledger.players.values()
    if len(players) >= limits.PLAYERS_IN_GAME:
        return Phrase(
            "This game has had {number} players: ask its owner for a new game.", number=len(players)
        )
    names = sum(player.address == address for player in players)
    if address and names >= limits.PLAYERS_FROM_ONE_ADDRESS:
        return Phrase(
            "This game has had {number} players from your computer: ask its owner for a new game.",
            number=names,
        )
    return None


def is_kept_out(ledger: Ledger, address: str | None, token_hash: str | None) -> bool:
    """Whether this address is barred, or this token's player was kicked."""
    kicked = {player.kicked_token_hash for player in ledger.players.values()} - {None}
    return address in ledger.barred or token_hash in kicked


def names_kept_out(ledger: Ledger) -> tuple[str, ...]:
    """Those whom the owner can let back, whether their removal is done or still waiting."""
    names = list(ledger.barred.values())
    for player in ledger.players.values():
        if player.kicked_token_hash or (player.leaving == "kick" and not player.level):
            names.append(player.name)
    return tuple(dict.fromkeys(names))


def check_not_kept_out(ledger: Ledger, address: str | None, token_hash: str | None) -> None:
    if is_kept_out(ledger, address, token_hash):
        raise ProtocolError("removed", _KEPT_OUT)


def check_room_for_name(ledger: Ledger, address: str | None) -> None:
    refusal = why_full(ledger, address)
    if refusal:
        raise ProtocolError("full", refusal)


def check_room_to_watch(ledger: Ledger) -> None:
    if len(ledger.spectators()) >= limits.SPECTATORS:
        raise ProtocolError(
            "full",
            Phrase(
                "{number} people are watching already: try again later.", number=limits.SPECTATORS
            ),
        )


def other_player(ledger: Ledger, owner: Player, name: str) -> Player:
    """The player whom the owner names in an order."""
    for player in ledger.players.values():
        if player.is_at_table and name_key(player.name) == name_key(name):
            require(player is not owner, Phrase("The owner cannot do that to themselves."))
            return player
    raise ProtocolError(
        "not_now", Phrase("Nobody at this table is called {name}.", name=excerpt(name))
    )


def bar(ledger: Ledger, kicked: Player) -> None:
    """Keep a kicked player's address out, unless someone else at the table uses it too."""
    is_shared = any(
        other.address == kicked.address and other.leaving != "kick" and other.is_at_table
        for other in ledger.players.values()
    )
    if kicked.address and not is_shared:
        ledger.barred[kicked.address] = kicked.name


def unbar(ledger: Ledger, name: str) -> str:
    """Let in the address of someone who is kept out. Returns their name as the table spells it."""
    matches = [each for each in names_kept_out(ledger) if name_key(each) == name_key(name)]
    require(matches, Phrase("Nobody called {name} is kept out of this game.", name=excerpt(name)))
    ledger.barred = {address: who for address, who in ledger.barred.items() if who != matches[0]}
    return matches[0]


def next_ledger(old: Ledger, game_id: str) -> Ledger:
    """The ledger of the game that follows this one, with everyone who has not quit.

    Those who were kicked stay out of it too.
    """
    everyone = list(old.players.values())
    if old.replaces_bots:
        everyone = [player for player in everyone if not player.level]
    staying = [p for p in everyone if p.connected or p.runs_the_host or _holds_phone_seat(p)]
    names = {player.name for player in staying}
    absent = [
        player
        for player in everyone
        if player.name not in names and (player.is_expected_back or player.kicked_token_hash)
    ]
    absent.sort(key=lambda player: (player.status == "removed", player.arrival), reverse=True)
    names.update(player.name for player in absent[:_MOST_ABSENT_IN_NEXT_GAME])
    players = {player.name: _as_newcomer(player) for player in everyone if player.name in names}
    barred = {address: name for address, name in old.barred.items() if name in names}
    return Ledger(
        old.table, game_id, players=players, barred=barred, owner=old.owner, lender=old.lender
    )


def _holds_phone_seat(player: Player) -> bool:
    return player.is_expected_back and player.seat is not None


def _as_newcomer(old: Player) -> Player:
    """The same person on the same device, with no seat and no chips yet."""
    return Player(
        old.name,
        bot=old.bot,
        level=old.level,
        is_host=old.is_host,
        is_onlooker=old.is_onlooker,
        token_hash=old.token_hash,
        address=old.address,
        on_phone=old.on_phone,
        presence=old.presence,
        silence=old.silence,
        kicked_token_hash=old.kicked_token_hash,
        old_token_hash=old.old_token_hash,
        move_allowed_by=old.move_allowed_by,
        asked_name=old.asked_name,
        status=old.status if old.status in ("watching", "removed") else "queued",
        arrival=old.arrival,
    )
