"""What everyone may know of a player: whether their card is sealed, and what they are doing.

A sealed card is known only to its player's computer, and not even to the host.
"""

from fifteen_client.model.state import AtTable
from fifteen_client.view.waits import late_keeper
from fifteen_client.view.words import Voice
from fifteen_protocol.cards import proves_over
from fifteen_protocol.messages import Seat, TableState
from fifteen_protocol.phrases import Phrase

_ALWAYS_SHOWN = 4  # letters of a name, where a seat has the least room for it
_MOST_LETTERS_BACK = 2  # to the start of the word in which two names first differ
_LAST_MOVES = {
    "check": Phrase.in_context("a seat", "checked"),
    "play": Phrase.in_context("a seat", "playing"),
    "pass": Phrase.in_context("a seat", "passed for now"),
    "enough": Phrase.in_context("a seat", "enough"),
}


def is_sealed(model: AtTable, seat: Seat) -> bool | None:
    """Whether a closed card is sealed. None if there is no such card, or no other computer."""
    if model.role == "solo" or seat.status != "playing" or seat.forfeit:
        return None
    return seat.sealed if model.table.phase in ("declare", "bet", "draw") else None


def name_differs_at(name: str, table: TableState) -> int:
    """Where a name first differs from the one most like it, or 0 if that is near its start.

    It goes back to the start of a word that is close by, such as the surname.
    """
    others = [seat.name for seat in table.seats if seat.name != name]
    shared = max((_shared_letters(name, other) for other in others), default=0)
    if shared < _ALWAYS_SHOWN or shared == len(name):
        return 0
    if name[shared] == " ":
        return shared + 1
    word_start = name.rfind(" ", 0, shared) + 1
    if word_start and shared - word_start <= _MOST_LETTERS_BACK:
        return word_start
    return shared


def _shared_letters(one: str, other: str) -> int:
    """How many letters two names begin with in common."""
    count = 0
    for letter, other_letter in zip(one, other, strict=False):
        if letter != other_letter:
            break
        count += 1
    return count


def seat_status(model: AtTable, seat: Seat, voice: Voice) -> str:
    """What a player is doing, in a few words."""
    remarks = [_absence(seat, voice), *_doing(model, seat, voice)]
    return ", ".join(filter(None, remarks))


def who_is_away(model: AtTable, voice: Voice) -> str:
    """Tell an owner who would be in a game that began now, though their phone is silent."""
    names = [seat.name for seat in model.table.seats if seat.away]
    names += [each.name for each in model.table.spectators if each.away]
    if not names:
        return ""
    if len(names) == 1:
        return voice.say("{name} is away, and still in the game.", name=names[0])
    return voice.say("{names} are away, and still in the game.", names=voice.all_of(names))


def _absence(seat: Seat, voice: Voice) -> str:
    """A word for a player who is not simply here."""
    if seat.leaving:
        return voice.say_in("a seat", "leaving")
    if seat.away:
        return voice.say_in("a seat", "away")
    if not seat.connected:
        return voice.say_in("a seat", "offline")
    return ""


def _doing(model: AtTable, seat: Seat, voice: Voice) -> list[str]:
    if seat.status == "waiting":
        return [_why_not_in(model, seat, voice)]
    if seat.status == "passed":
        return [voice.say_in("a seat", "passed")]
    if seat.forfeit:
        return [voice.say_in("a seat", "counts as over")]
    if seat.connected and seat is late_keeper(model):
        return [voice.say_in("a seat", "not answering")]
    if model.is_at_result:
        return []
    if seat.open and proves_over(seat.open, model.rules.values):
        return [voice.say_in("a seat", "over")]
    if seat.bet and seat.chips:
        return [voice.say_in("a seat", "bet {chips}", chips=seat.bet)]
    if seat.bet:
        return [voice.say_in("a seat", "all-in {chips}", chips=seat.bet)]
    remarks = [] if seat.chips else [voice.say_in("a seat", "all-in")]
    if seat.last in _LAST_MOVES:
        remarks.append(voice.say(_LAST_MOVES[seat.last]))
    return remarks


def _why_not_in(model: AtTable, seat: Seat, voice: Voice) -> str:
    if seat.sitting_out:
        return voice.say_in("a seat", "sitting out")
    if not seat.chips and model.is_broke(seat):
        return voice.say_in("a seat", "no chips")
    if not seat.chips:
        return voice.say_in("a seat", "chips carried")
    if model.table.phase != "waiting":
        return voice.say_in("a seat", "in next hand")
    if _absence(seat, voice) or model.is_over:
        return ""
    return voice.say_in("a seat", "ready")
