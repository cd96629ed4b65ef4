"""What takes the centre of the room's screen (a party's shared display) during a hand.

It follows from the latest public events and the time since each came. So neither what is shown nor
its timing depends on a card that has not been turned over.
"""

from typing import Literal, NamedTuple

from fifteen_client.model.state import AtTable
from fifteen_client.view.moments import ALL_IN_PACES, bluff_in_words
from fifteen_client.view.types import SeatView, TableView
from fifteen_client.view.words import Voice
from fifteen_protocol.bluffs import Bluff, bluffs_in
from fifteen_protocol.cards import DECK, LIMIT, total
from fifteen_protocol.events import Drew, Event, Moved, Result, Slice, winners
from fifteen_protocol.fields import Phase
from fifteen_protocol.phrases import Phrase

# How long the end of someone's drawing shows, in multiples of the table's pause for a move.
# Being under 1, it is over before a bot moves, and before a showdown's first card turns.
_STOP_PACES = 0.8
_MARGIN = 0.005  # so that the next view is made just after a highlight has ended

_PHASE_TITLES: dict[Phase, str] = {
    "ante": Phrase("Bets, before any card"),
    "declare": Phrase("Play or pass?"),
    "bet": Phrase("Bets, on one card"),
}

SpotlightKind = Literal["pot", "all_in", "drawer", "showdown", "uncalled"]
StampKind = Literal["enough", "over", "bluff", "exact", "nearest", "side"]

_STAMP_TEXTS: dict[StampKind, str] = {
    "enough": Phrase.in_context("stamp", "Enough!"),
    "over": Phrase.in_context("stamp", "Over!"),
    "bluff": Phrase.in_context("stamp", "Bluff!"),
    "exact": Phrase.in_context("stamp", "Exact!"),
    "nearest": Phrase.in_context("stamp", "Nearest"),
    "side": Phrase.in_context("stamp", "Side pot"),
}


class Stamp(NamedTuple):
    """A word that is stamped across a hand, such as "Over!"."""

    kind: StampKind
    text: str


class LargeHand(NamedTuple):
    """A player's cards, drawn large."""

    seat: SeatView
    stamp: Stamp | None = None


class Spotlight(NamedTuple):
    """What is in the centre of the screen. Its `kind` is one of these:

    pot        the pot, during the betting
    all_in     a player who has just gone all-in
    drawer     the player who is drawing, or has just stopped
    showdown   the hands that are being compared
    uncalled   the result of a hand that ended with no showdown
    """

    kind: SpotlightKind
    title: str
    caption: str = ""
    hands: tuple[LargeHand, ...] = ()
    bluff: str = ""  # a sentence about a bluff that the showdown has revealed
    celebration: float = 0  # how big the win is: the chips won, in starting stacks
    ends_in: float | None = None  # the seconds until it gives way by itself


def spotlight(model: AtTable, table: TableView, voice: Voice) -> Spotlight:
    """Choose what to show: a brief highlight, the result, whoever is drawing, or else the pot."""
    seats = {seat.name: seat for seat in table.seats}
    highlight = _brief_highlight(model, seats, voice)
    if highlight:
        return highlight
    if model.is_at_result:
        return _result(model, table, seats, voice)
    if model.table.phase == "draw":
        drawer = _drawer(model)
        if drawer in seats:
            title = voice.say("{name} draws", name=drawer)
            return Spotlight("drawer", title, hands=(LargeHand(seats[drawer]),))
    return Spotlight("pot", voice.say(_PHASE_TITLES.get(model.table.phase, "")))


def _brief_highlight(model: AtTable, seats: dict[str, SeatView], voice: Voice) -> Spotlight | None:
    """An all-in or the end of someone's drawing, if that is the latest thing that has happened."""
    latest = _latest_move_or_card(model)
    if latest is None:
        return None
    event, age = latest
    if event.name not in seats or any(_is_turned_over(seat) for seat in seats.values()):
        return None

    seat = seats[event.name]
    match event:
        case Moved(all_in=True):
            highlight = _all_in(model, seat, voice)
        case Moved(action="enough"):
            highlight = _stop(seat, "enough", voice)
        case Drew(stopped=True):
            highlight = _stop(seat, "over", voice)
        case _:
            return None
    paces = ALL_IN_PACES if highlight.kind == "all_in" else _STOP_PACES
    seconds_left = paces * model.pace - age
    if seconds_left <= 0:
        return None
    return highlight._replace(ends_in=seconds_left + _MARGIN)


def _all_in(model: AtTable, seat: SeatView, voice: Voice) -> Spotlight:
    stake = next(each.stake for each in model.table.seats if each.name == seat.name)
    caption = ""
    if stake:
        caption = voice.say_count("{count} chip at stake", "{count} chips at stake", stake)
    return Spotlight("all_in", voice.say("All-in!"), caption, (LargeHand(seat),))


def _stop(seat: SeatView, stamp: StampKind, voice: Voice) -> Spotlight:
    title = voice.say("{name} stops", name=seat.name)
    return Spotlight("drawer", title, hands=(_stamped(seat, stamp, voice),))


def _stamped(seat: SeatView, kind: StampKind | None, voice: Voice) -> LargeHand:
    if kind is None:
        return LargeHand(seat)
    return LargeHand(seat, Stamp(kind, voice.say(_STAMP_TEXTS[kind])))


def _is_turned_over(seat: SeatView) -> bool:
    """Whether the seat's closed card has been shown."""
    return bool(seat.cards) and seat.cards[0] in DECK


def _latest_move_or_card(model: AtTable) -> tuple[Moved | Drew, float] | None:
    """This hand's latest move or drawn card, and the seconds since it came.

    A move that costs nothing ("check" or "play") does not count.
    """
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
    if latest is None or model.table.turn is not None:
        return ""
    event, _ = latest
    return event.name


def _result(
    model: AtTable, table: TableView, seats: dict[str, SeatView], voice: Voice
) -> Spotlight:
    """The spotlight for a hand that has ended. It names no winner until the cards are turned."""
    result = next((event for event in model.last_result if isinstance(event, Result)), None)
    live = [seats[seat.name] for seat in model.table.live_seats()]
    if result is None:  # the hand ended before this screen connected
        return Spotlight("showdown", "", hands=tuple(map(LargeHand, live)))

    won = {} if table.is_revealing else winners(result)
    celebration = 0.0
    if model.pace:
        celebration = sum(won.values()) / max(model.rules.chips, 1)

    if result.ending != "showdown":
        hands = tuple(LargeHand(seat) for seat in live if seat.name == result.last)
        title, caption = _verdict(result, won, voice)
        return Spotlight("uncalled", title, caption, hands, celebration=celebration)

    if table.is_revealing:
        title = voice.say("Showdown")
        caption = ""
    else:
        title, caption = _verdict(result, won, voice)
    bluffs = _bluffs_on_show(model, live)
    prizes = _prize_stamps(result, won)
    hands = tuple(
        _stamped(seat, prizes.get(seat.name) or _card_stamp(model, seat, bluffs), voice)
        for seat in live
    )
    bluff = bluff_in_words(bluffs[0], voice) if bluffs else ""
    return Spotlight("showdown", title, caption, hands, bluff=bluff, celebration=celebration)


def _bluffs_on_show(model: AtTable, live: list[SeatView]) -> list[Bluff]:
    """The bluffs that the cards turned over so far reveal, each with only its revealed victims."""
    turned = {seat.name for seat in live if _is_turned_over(seat)}
    bluffs = []
    for bluff in bluffs_in(model.events):
        fooled = tuple(name for name in bluff.fooled if name in turned)
        if bluff.name in turned and fooled:
            bluffs.append(bluff._replace(fooled=fooled))
    return bluffs


def _main_pot(result: Result, won: dict[str, int]) -> Slice:
    """The first slice of the pot that one of the winners took. Later ones are side pots."""
    return next(piece for piece in result.slices if piece.winner in won)


def _prize_stamps(result: Result, won: dict[str, int]) -> dict[str, StampKind]:
    """A stamp for each winner whose total alone does not say why they won."""
    if not won:
        return {}
    main_pot = _main_pot(result, won)
    stamps: dict[str, StampKind] = {name: "side" for name in won if name != main_pot.winner}
    if main_pot.winner and main_pot.reason == "tie":
        stamps[main_pot.winner] = "nearest"
    return stamps


def _card_stamp(model: AtTable, seat: SeatView, bluffs: list[Bluff]) -> StampKind | None:
    """The stamp that a hand earns by its cards, once they all show."""
    if not _is_turned_over(seat):
        return None
    if any(bluff.name == seat.name for bluff in bluffs):
        return "bluff"
    points = total(seat.cards, model.rules.values)
    if points > LIMIT:
        return "over"
    if points == LIMIT:
        return "exact"
    return None


def _verdict(result: Result, won: dict[str, int], voice: Voice) -> tuple[str, str]:
    """A title that says who won, and a caption that says why."""
    if result.ending == "void":
        caption = voice.say("Nobody played in ten deals, so every stake goes back.")
        return voice.say("No hand"), caption
    if not won:
        return _why_nobody_won(result, voice)
    main_pot = _main_pot(result, won)
    assert main_pot.winner is not None
    title = voice.say("{name} wins {chips}", name=main_pot.winner, chips=won[main_pot.winner])
    if main_pot.reason == "tie":
        return title, voice.say("A tie goes to the player nearest the dealer's left.")
    if len(won) > 1:
        return title, voice.say("Those who put in more play for the side pots.")
    if result.ending == "others_passed":
        return title, voice.say("Everyone else passed.")
    return title, ""


def _why_nobody_won(result: Result, voice: Voice) -> tuple[str, str]:
    if any(piece.reason == "all_over" for piece in result.slices):
        return voice.say("Everyone is over!"), voice.say("The pot joins the next one.")
    caption = voice.say("Everyone else passed.") if result.last else ""
    return voice.say("Nobody wins any chips"), caption
