"""What takes the centre of the room's screen during a hand.

It follows from the latest public events and the time since each came. So neither the order of the
moments nor their timing depends on a card that has not been shown.
"""

from typing import Literal, NamedTuple

from fifteen_client.model.state import AtTable
from fifteen_client.view.moments import ALL_IN_PACES, bluff_in_words
from fifteen_client.view.types import SeatView, TableView
from fifteen_client.view.words import Voice, counted
from fifteen_protocol.bluffs import Bluff, bluffs_in
from fifteen_protocol.cards import DECK, LIMIT, total
from fifteen_protocol.events import Drew, Event, Moved, Result, Slice, winners
from fifteen_protocol.fields import Phase

_STOP_PACES = 0.8  # for "enough": less than a bot's pause, and than the wait for a showdown's card
_MARGIN = 0.005  # so that the next view is made just after a moment has ended

_PHASE_TITLES: dict[Phase, str] = {
    "ante": "Bets, before any card",
    "declare": "Play or pass?",
    "bet": "Bets, on one card",
}

Kind = Literal["pot", "all_in", "drawer", "showdown", "uncalled"]
StampKind = Literal["enough", "over", "bluff", "exact", "nearest", "side"]


class Stamp(NamedTuple):
    kind: StampKind
    text: str


class LargeHand(NamedTuple):
    seat: SeatView
    stamp: Stamp | None = None


class Spotlight(NamedTuple):
    kind: Kind
    title: str
    caption: str = ""
    hands: tuple[LargeHand, ...] = ()
    bluff: str = ""
    celebration: float = 0  # the chips that were won, in starting stacks
    ends_in: float | None = None  # the seconds until it gives way by itself


def spotlight(model: AtTable, table: TableView) -> Spotlight:
    seats = {seat.name: seat for seat in table.seats}
    if passing := _passing_moment(model, seats):
        return passing
    if model.is_at_result:
        return _result(model, table, seats)
    if model.table.phase == "draw" and (drawer := _drawer(model)) in seats:
        return Spotlight("drawer", f"{drawer} draws", hands=(LargeHand(seats[drawer]),))
    return Spotlight("pot", _PHASE_TITLES.get(model.table.phase, ""))


def _passing_moment(model: AtTable, seats: dict[str, SeatView]) -> Spotlight | None:
    """An all-in or the end of someone's drawing, if that is the latest thing that has happened."""
    latest = _latest_move_or_card(model)
    if latest is None or latest[0].name not in seats:
        return None
    event, age = latest
    seat = seats[event.name]
    match event:
        case Moved(all_in=True):
            stake = next(each.stake for each in model.table.seats if each.name == seat.name)
            caption = f"{counted(stake, 'chip')} at stake" if stake else ""
            moment, paces = (
                Spotlight("all_in", "All-in!", caption, (LargeHand(seat),)),
                ALL_IN_PACES,
            )
        case Moved(action="enough"):
            moment, paces = _stop(seat, Stamp("enough", "Enough!")), _STOP_PACES
        case Drew(stopped=True):
            moment, paces = _stop(seat, Stamp("over", "Over!")), _STOP_PACES
        case _:
            return None
    has_turned_a_card = any(each.cards[:1] and each.cards[0] in DECK for each in seats.values())
    seconds_left = paces * model.pace - age
    if seconds_left <= 0 or has_turned_a_card:
        return None
    return moment._replace(ends_in=seconds_left + _MARGIN)


def _stop(seat: SeatView, stamp: Stamp) -> Spotlight:
    return Spotlight("drawer", f"{seat.name} stops", hands=(LargeHand(seat, stamp),))


def _latest_move_or_card(model: AtTable) -> tuple[Moved | Drew, float] | None:
    """That event of this hand, and the seconds since it came. A free move does not count."""
    for arrived_at, state in reversed(model.recent):
        if state.table.hand != model.table.hand:
            break
        for event in reversed(state.events):
            if isinstance(event, Moved | Drew) and not _is_free_move(event):
                return event, model.now - arrived_at
    return None


def _is_free_move(event: Event) -> bool:
    return isinstance(event, Moved) and event.action in ("check", "play")


def _drawer(model: AtTable) -> str:
    """Whose turn it is, or while a card is on its way, whose it was."""
    if model.mover:
        return model.mover.name
    latest = _latest_move_or_card(model)
    return latest[0].name if latest and model.table.turn is None else ""


def _result(model: AtTable, table: TableView, seats: dict[str, SeatView]) -> Spotlight:
    result = next((event for event in model.last_result if isinstance(event, Result)), None)
    live = [seats[seat.name] for seat in model.table.live_seats()]
    if result is None:  # it came before this screen did
        return Spotlight("showdown", "", hands=tuple(map(LargeHand, live)))
    won = {} if table.is_revealing else winners(result)
    celebration = sum(won.values()) / max(model.rules.chips, 1) if model.pace else 0
    if result.ending != "showdown":
        hands = tuple(LargeHand(seat) for seat in live if seat.name == result.last)
        title, caption = _verdict(result, won)
        return Spotlight("uncalled", title, caption, hands, celebration=celebration)

    turned = {seat.name for seat in live if seat.cards[:1] and seat.cards[0] in DECK}
    bluffs = [
        bluff._replace(fooled=fooled)
        for bluff in bluffs_in(model.events)
        if bluff.name in turned and (fooled := tuple(n for n in bluff.fooled if n in turned))
    ]
    prizes = _prize_stamps(result, won)
    hands = tuple(
        LargeHand(seat, prizes.get(seat.name) or _stamp(model, seat, bluffs)) for seat in live
    )
    title, caption = ("Showdown", "") if table.is_revealing else _verdict(result, won)
    bluff = bluff_in_words(bluffs[0], Voice()) if bluffs else ""
    return Spotlight("showdown", title, caption, hands, bluff, celebration)


def _main_pot(result: Result, won: dict[str, int]) -> Slice:
    return next(piece for piece in result.slices if piece.winner in won)


def _prize_stamps(result: Result, won: dict[str, int]) -> dict[str, Stamp]:
    """For each winner whose total alone does not say why they won."""
    if not won:
        return {}
    main_pot = _main_pot(result, won)
    stamps = {name: Stamp("side", "Side pot") for name in won if name != main_pot.winner}
    if main_pot.winner and main_pot.reason == "tie":
        stamps[main_pot.winner] = Stamp("nearest", "Nearest")
    return stamps


def _stamp(model: AtTable, seat: SeatView, bluffs: list[Bluff]) -> Stamp | None:
    if not (seat.cards and seat.cards[0] in DECK):
        return None
    points = total(seat.cards, model.rules.values)
    if any(bluff.name == seat.name for bluff in bluffs):
        return Stamp("bluff", "Bluff!")
    if points > LIMIT:
        return Stamp("over", "Over!")
    return Stamp("exact", "Exact!") if points == LIMIT else None


def _verdict(result: Result, won: dict[str, int]) -> tuple[str, str]:
    """Who won, and why."""
    if result.ending == "void":
        return "No hand", "Nobody played in ten deals, so every stake goes back."
    if not won and any(piece.reason == "all_over" for piece in result.slices):
        return "Everyone is over!", "The pot joins the next one."
    if not won:
        return "Nobody wins any chips", "Everyone else passed." if result.last else ""
    main_pot = _main_pot(result, won)
    title = f"{main_pot.winner} wins {won[main_pot.winner or '']}"
    if main_pot.reason == "tie":
        return title, "A tie goes to the player nearest the dealer's left."
    if len(won) > 1:
        return title, "Those who put in more play for the side pots."
    return title, "Everyone else passed." if result.ending == "others_passed" else ""
