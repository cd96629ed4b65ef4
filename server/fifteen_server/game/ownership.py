"""Who runs the table. This is the only writer of `Ledger.owner` and `Ledger.lender`.

The host's own player always does. Otherwise it is the person who sat first, for as long as they
are able. One who drops keeps the table until the clock says that they have been gone too long.
One whose phone is silent only lends it, and has it back on returning.
"""

from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import PlayerChanged
from fifteen_protocol.phrases import Phrase
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.player import Player, Silence


def require_owner(ledger: Ledger, player: Player) -> None:
    if player.name == ledger.owner:
        return
    if ledger.owner:
        refusal = Phrase("Only the table's owner can do that: ask {name}.", name=ledger.owner)
    else:
        refusal = Phrase("Only the table's owner can do that.")
    raise ProtocolError("not_owner", refusal)


def choose_owner(ledger: Ledger, *, wait_for_dropped: bool = True) -> list[PlayerChanged]:
    """Pass the table on if need be. Returns the news of that."""
    owner = ledger.players.get(ledger.owner or "")
    lender = ledger.players.get(ledger.lender or "")
    if lender and not _may_get_it_back(ledger, lender):
        lender = None
    host = next((player for player in ledger.players.values() if player.runs_the_host), None)

    heir: Player | None
    if host:
        heir = host
        lender = None
    elif lender and lender.is_here:
        heir = lender
        lender = None
    elif owner and _keeps_it(ledger, owner, wait_for_dropped=wait_for_dropped):
        heir = owner
    else:
        heir = _successor(ledger)
        if lender is None and owner and not owner.is_here and _may_get_it_back(ledger, owner):
            lender = owner

    ledger.owner = heir.name if heir else None
    ledger.lender = lender.name if lender else None
    if heir and heir is not owner:
        return [PlayerChanged(heir.name, "owner")]
    return []


def _keeps_it(ledger: Ledger, owner: Player, *, wait_for_dropped: bool) -> bool:
    if not _may_run_table(ledger, owner) or _is_inattentive(ledger, owner):
        return False
    if owner.is_expected_back:
        return owner.silence < Silence.GONE
    return owner.connected or (owner.presence == "dropped" and wait_for_dropped)


def _may_get_it_back(ledger: Ledger, player: Player) -> bool:
    """Whether they could run the table again on returning. A phone may be queued until then."""
    if player.is_here:
        has_a_place = _may_run_table(ledger, player)
    else:
        has_a_place = player.seat is not None or player.is_waiting_to_play
    return has_a_place and player.is_expected_back and player.leaving != "kick"


def _successor(ledger: Ledger) -> Player | None:
    able = [
        player
        for player in ledger.players.values()
        if player.is_here and _may_run_table(ledger, player) and not _is_inattentive(ledger, player)
    ]
    return min(able, key=lambda player: player.arrival, default=None)


def _is_inattentive(ledger: Ledger, player: Player) -> bool:
    """Whether they keep missing turns. Once the game is over, no move can show otherwise."""
    return player.keeps_timing_out and ledger.stage != "over"


def _may_run_table(ledger: Ledger, player: Player) -> bool:
    if player.bot or player.is_host or player.leaving == "kick":
        return False
    # Nobody is seated at a game that is over, yet someone must be able to call the next one.
    return player.seat is not None or (ledger.stage == "over" and player.status == "late")
