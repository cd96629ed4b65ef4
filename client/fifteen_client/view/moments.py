"""What pops up on the table for a few seconds: banners, and bubbles of chat.

A banner announces a `Moment`: a highlight of the game, such as an all-in or a knock-out.
"""

from typing import NamedTuple

from fifteen_client.model import notes
from fifteen_client.model.notes import LogEntry, Moment
from fifteen_client.model.state import AtTable
from fifteen_client.view.groups import capitalize_you
from fifteen_client.view.words import Voice
from fifteen_protocol.bluffs import Bluff
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.messages import Chat

_BANNER_SECONDS = 4.0
_BUBBLE_SECONDS = 6.0
ALL_IN_PACES = 2.0  # how long an all-in shows, in multiples of the table's pause for a move
_MOST_BANNERS = 2
_MARGIN = 0.01  # seconds, so that the next view is made just after something goes


class Popups(NamedTuple):
    """The banners and chat bubbles that are on show.

    `bubbles` are by the speaker's name. `ends_in` is the seconds until the first of them goes.
    """

    banners: tuple[str, ...]
    bubbles: dict[str, str]
    ends_in: float | None


def popups_on_show(model: AtTable, voice: Voice, *, is_revealing: bool) -> Popups:
    """Find the banners and bubbles to show, going back from the newest entry of the log.

    While a showdown `is_revealing` its cards there is no banner, which could give the result away.
    """
    banners: list[str] = []
    bubbles: dict[str, str] = {}
    seconds_left: list[float] = []
    for entry in reversed(model.log):
        age = model.now - entry.at
        stays_with_result = _is_of_result_on_show(entry, model)
        if age >= _BUBBLE_SECONDS and not stays_with_result:
            break
        if isinstance(entry.news, Chat) and age < _BUBBLE_SECONDS:
            bubbles.setdefault(entry.news.name, entry.news.text)
            seconds_left.append(_BUBBLE_SECONDS - age)
        elif isinstance(entry.news, Moment) and not is_revealing:
            lasts = _seconds_on_show(entry.news, model)
            if stays_with_result:
                banners.insert(0, moment_in_words(entry.news, voice))
            elif age < lasts:
                banners.insert(0, moment_in_words(entry.news, voice))
                seconds_left.append(lasts - age)
    ends_in = min(seconds_left) + _MARGIN if seconds_left else None
    return Popups(tuple(banners[-_MOST_BANNERS:]), bubbles, ends_in)


def moment_in_words(moment: Moment, voice: Voice) -> str:
    match moment:
        case notes.KnockedOut(name, place) if place:
            return voice.about(
                name,
                "You are out, in {place}.",
                "{name} is out, in {place}.",
                place=voice.place(place),
            )
        case notes.KnockedOut(name):
            return voice.about(name, "You are out.", "{name} is out.")
        case notes.AnteRose(ante):
            return voice.say("The ante rises to {ante}!", ante=ante)
        case notes.LastHandBegan():
            return voice.say("This is the last hand!")
        case notes.WentAllIn(name):
            return voice.about(name, "You are all-in!", "{name} is all-in!")
        case notes.Bluffed(bluff):
            return bluff_in_words(bluff, voice)
        case notes.ExactFifteen((name,)):
            return voice.about(
                name, "You have exactly {limit}!", "{name} has exactly {limit}!", limit=LIMIT
            )
        case notes.ExactFifteen(names):
            text = voice.say("{names} have exactly {limit}!", names=voice.names(names), limit=LIMIT)
            return capitalize_you(text, names, voice)
    raise AssertionError(moment)


def bluff_in_words(bluff: Bluff, voice: Voice) -> str:
    name, total, fooled = bluff
    if voice.me in fooled:
        return voice.say(
            "A bluff! {name} stopped on {total}, and fooled you.", name=name, total=total
        )
    return voice.about(
        name,
        "Your bluff worked! You stopped on {total}, and fooled {names}.",
        "A bluff! {name} stopped on {total}, and fooled {names}.",
        total=total,
        names=voice.all_of(fooled),
    )


def _seconds_on_show(moment: Moment, model: AtTable) -> float:
    """How long a moment's banner lasts, apart from staying for as long as a result shows."""
    if isinstance(moment, notes.WentAllIn):
        if model.is_at_result:
            return 0
        return min(ALL_IN_PACES * model.rules.pace, _BUBBLE_SECONDS)
    if isinstance(moment, notes.Bluffed):
        return 0  # a bluff shows only with its result
    return _BANNER_SECONDS


def _is_of_result_on_show(entry: LogEntry, model: AtTable) -> bool:
    """Whether a hand's result is on show, and this entry came with it or after it."""
    return model.is_at_result and entry.at >= model.result_at
