"""What shows on the table for a few seconds: a banner for a moment, and a bubble for chat."""

from typing import NamedTuple

from fifteen_client.model import notes
from fifteen_client.model.notes import LogEntry, Moment
from fifteen_client.model.state import AtTable
from fifteen_client.view.words import Voice, listing, ordinal, sentence
from fifteen_protocol.bluffs import Bluff
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.messages import Chat

_BANNER_SECONDS = 4.0
_BUBBLE_SECONDS = 6.0
ALL_IN_PACES = 2.0
_MOST_BANNERS = 2


class Passing(NamedTuple):
    """What shows only for a moment.

    `bubbles` are by the speaker's name. `ends_in` is the seconds until something goes.
    """

    banners: tuple[str, ...]
    bubbles: dict[str, str]
    ends_in: float | None


def passing(model: AtTable, voice: Voice, *, is_revealing: bool) -> Passing:
    banners: list[str] = []
    bubbles: dict[str, str] = {}
    ends: list[float] = []
    for entry in reversed(model.log):
        age = model.now - entry.at
        if age >= _BUBBLE_SECONDS and not _is_of_result_on_show(entry, model):
            break
        if isinstance(entry.news, Chat) and age < _BUBBLE_SECONDS:
            bubbles.setdefault(entry.news.name, entry.news.text)
            ends.append(_BUBBLE_SECONDS - age)
        elif isinstance(entry.news, Moment) and not is_revealing:
            lasts = _seconds_on_show(entry.news, model)
            if _is_of_result_on_show(entry, model):  # it stays for as long as the result does
                banners.insert(0, moment_in_words(entry.news, voice))
            elif age < lasts:
                banners.insert(0, moment_in_words(entry.news, voice))
                ends.append(lasts - age)
    return Passing(tuple(banners[-_MOST_BANNERS:]), bubbles, min(ends) + 0.01 if ends else None)


def moment_in_words(moment: Moment, voice: Voice) -> str:
    match moment:
        case notes.KnockedOut(name, place):
            where = f", in {ordinal(place)}" if place else ""
            return sentence(f"{voice.does(name, 'are')} out{where}.")
        case notes.AnteRose(ante):
            return f"The ante rises to {ante}!"
        case notes.LastHandBegan():
            return "This is the last hand!"
        case notes.WentAllIn(name):
            return "You are all-in!" if name == voice.me else f"{name} is all-in!"
        case notes.Bluffed(bluff):
            return bluff_in_words(bluff, voice)
        case notes.ExactFifteen((name,)):
            return sentence(f"{voice.does(name, 'have')} exactly {LIMIT}!")
        case notes.ExactFifteen(names):
            return sentence(f"{voice.names(names)} have exactly {LIMIT}!")
    raise AssertionError(moment)


def bluff_in_words(bluff: Bluff, voice: Voice) -> str:
    name, total, fooled = bluff
    if name == voice.me:
        return f"Your bluff worked! You stopped on {total}, and fooled {listing(fooled)}."
    if voice.me in fooled:
        return f"A bluff! {name} stopped on {total}, and fooled you."
    return f"A bluff! {name} stopped on {total}, and fooled {listing(fooled)}."


def _seconds_on_show(moment: Moment, model: AtTable) -> float:
    if isinstance(moment, notes.WentAllIn):
        return 0 if model.is_at_result else min(ALL_IN_PACES * model.rules.pace, _BUBBLE_SECONDS)
    if isinstance(moment, notes.Bluffed):
        return 0  # beyond the result that it belongs to
    return _BANNER_SECONDS


def _is_of_result_on_show(entry: LogEntry, model: AtTable) -> bool:
    return model.is_at_result and entry.at >= model.result_at
