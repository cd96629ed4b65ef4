"""Sentences for what happens around the play: who comes and goes, and what the owner orders."""

from collections.abc import Iterator

from fifteen_client.view.words import Voice
from fifteen_protocol import events
from fifteen_protocol.events import THE_HOST
from fifteen_protocol.limits import SKIP_SECONDS
from fifteen_protocol.phrases import Phrase

# Each pair is what is said to the player, and what is said of them to everyone else.
_CHANGES: dict[events.Change, tuple[Phrase, Phrase]] = {
    "sat": (Phrase("You sit down."), Phrase("{name} sits down.")),
    "watching": (Phrase("You are watching."), Phrase("{name} is watching.")),
    "queued": (
        Phrase("You watch until a seat is free, as the table is full."),
        Phrase("{name} watches until a seat is free, as the table is full."),
    ),
    "stood": (Phrase("You stand up to watch."), Phrase("{name} stands up to watch.")),
    "left": (Phrase("You have left."), Phrase("{name} has left.")),
    "dropped": (Phrase("You have lost the connection."), Phrase("{name} has lost the connection.")),
    "returned": (Phrase("You are back."), Phrase("{name} is back.")),
    "sitting_out": (
        Phrase("You sit out from the next hand."),
        Phrase("{name} sits out from the next hand."),
    ),
    "timed_out": (
        Phrase("You sit out, after two turns with no answer."),
        Phrase("{name} sits out, after two turns with no answer."),
    ),
    "sitting_in": (
        Phrase("You are in for the next hand."),
        Phrase("{name} is in for the next hand."),
    ),
    "wants_chips": (
        Phrase("You get new chips after this hand."),
        Phrase("{name} gets new chips after this hand."),
    ),
    "rebought": (Phrase("You buy new chips."), Phrase("{name} buys new chips.")),
    "yielded": (
        Phrase("You give up the seat to a newcomer."),
        Phrase("{name} gives up the seat to a newcomer."),
    ),
    "removed": (Phrase("You have been removed."), Phrase("{name} has been removed.")),
    "owner": (Phrase("You run the table."), Phrase("{name} runs the table.")),
}
_ORDERS_TO_ALL: dict[events.Order, tuple[Phrase, Phrase]] = {
    "start": (Phrase("You start the game."), Phrase("{name} starts the game.")),
    "pause": (Phrase("You pause the game."), Phrase("{name} pauses the game.")),
    "resume": (Phrase("You resume the game."), Phrase("{name} resumes the game.")),
    "last_hand": (Phrase("You call the last hand."), Phrase("{name} calls the last hand.")),
    "new_game": (Phrase("You call a new game."), Phrase("{name} calls a new game.")),
}


def player_changed(event: events.PlayerChanged, voice: Voice) -> str:
    """Say what has become of a player's seat or connection."""
    return voice.about(event.name, *_CHANGES[event.change])


def seat_moved(name: str, allowed_by: str | None, voice: Voice) -> str:
    """Say that a player's seat has moved to another device, and who allowed that."""
    if allowed_by is None or allowed_by == name:
        return voice.about(
            name, "You are back, on another device.", "{name} is back, on another device."
        )
    if allowed_by == voice.me:
        return voice.say("{name} is back, on another device, as you allowed.", name=name)
    if allowed_by == THE_HOST:
        return voice.about(
            name,
            "You are back, on another device, as the host allowed.",
            "{name} is back, on another device, as the host allowed.",
        )
    return voice.about(
        name,
        "You are back, on another device, as {other} allowed.",
        "{name} is back, on another device, as {other} allowed.",
        other=allowed_by,
    )


def ordered(event: events.Ordered, voice: Voice) -> str:
    """Say which power the owner has used, and on whom."""
    by = event.by
    player = event.name or ""
    match event.order:
        case "skip":
            return _countdown_started(by, player, voice)
        case "kick":
            return _removed(by, player, voice)
        case "hand_over" if event.to == player:  # the same person, on a new device
            return _claim_allowed(by, player, voice)
        case "hand_over":
            return _seat_given(by, player, event.to or "", voice)
        case "last_hand" if event.one_more:
            return voice.about(
                by,
                "You call one more hand, as the last.",
                "{name} calls one more hand, as the last.",
            )
    return voice.about(by, *_ORDERS_TO_ALL[event.order])


def readmitted(event: events.Readmitted, voice: Voice) -> str:
    """Say that the owner lets a removed player come back."""
    if event.name == voice.me:
        return voice.say("{name} lets you back.", name=event.by)
    return voice.about(
        event.by, "You let {player} back.", "{name} lets {player} back.", player=event.name
    )


def time_called(minutes: int, voice: Voice) -> str:
    """Warn that the game's finishing time is near, or has come."""
    if not minutes:
        return voice.say("Time is up, so the last hand is called.")
    return voice.say_count(
        "The last hand is called in {count} minute.",
        "The last hand is called in {count} minutes.",
        minutes,
    )


def adjusted(change: events.Adjusted, voice: Voice) -> Iterator[str]:
    """A sentence for each setting that the owner has changed."""
    if change.turn_time is not None:
        yield _clock_set(change.by, change.turn_time, voice)
    if change.pace is not None:
        yield _pace_set(change.by, change.pace, voice)
    if change.hints is True:
        yield voice.about(change.by, "You turn hints on.", "{name} turns hints on.")
    if change.hints is False:
        yield voice.about(change.by, "You turn hints off.", "{name} turns hints off.")
    if change.minutes is not None:
        yield _finishing_time_set(change.by, change.minutes, voice)


def _countdown_started(by: str, player: str, voice: Voice) -> str:
    if player == voice.me and by == voice.me:
        return voice.say(
            "You give yourself at most {seconds} seconds to move.", seconds=SKIP_SECONDS
        )
    if player == voice.me:
        return voice.say(
            "{name} starts a countdown of at most {seconds} seconds for you.",
            name=by,
            seconds=SKIP_SECONDS,
        )
    return voice.about(
        by,
        "You start a countdown of at most {seconds} seconds for {player}.",
        "{name} starts a countdown of at most {seconds} seconds for {player}.",
        player=player,
        seconds=SKIP_SECONDS,
    )


def _removed(by: str, player: str, voice: Voice) -> str:
    if player == voice.me:
        return voice.say("{name} removes you from the game, between hands.", name=by)
    return voice.about(
        by,
        "You remove {player} from the game, between hands.",
        "{name} removes {player} from the game, between hands.",
        player=player,
    )


def _claim_allowed(by: str, player: str, voice: Voice) -> str:
    if by == THE_HOST:
        return voice.about(
            player,
            "The host allows your seat to move to a new device.",
            "The host allows {name}'s seat to move to a new device.",
        )
    if player == voice.me:
        return voice.about(
            by,
            "You allow your seat to move to a new device.",
            "{name} allows your seat to move to a new device.",
        )
    return voice.about(
        by,
        "You allow {player}'s seat to move to a new device.",
        "{name} allows {player}'s seat to move to a new device.",
        player=player,
    )


def _seat_given(by: str, player: str, to: str, voice: Voice) -> str:
    if to == voice.me:
        return voice.about(
            by,
            "You take {player}'s seat, from the next hand.",
            "{name} gives {player}'s seat to you, from the next hand.",
            player=player,
        )
    if player == voice.me:
        return voice.say(
            "{name} gives your seat to {other}, from the next hand.", name=by, other=to
        )
    return voice.about(
        by,
        "You give {player}'s seat to {other}, from the next hand.",
        "{name} gives {player}'s seat to {other}, from the next hand.",
        player=player,
        other=to,
    )


def _clock_set(by: str, seconds: float, voice: Voice) -> str:
    if not seconds:
        return voice.about(by, "You turn the clock off.", "{name} turns the clock off.")
    return voice.about_count(
        by,
        (
            "You set the clock to {seconds} second a turn.",
            "You set the clock to {seconds} seconds a turn.",
        ),
        (
            "{name} sets the clock to {seconds} second a turn.",
            "{name} sets the clock to {seconds} seconds a turn.",
        ),
        _count_for_plural(seconds),
        seconds=f"{seconds:g}",
    )


def _pace_set(by: str, seconds: float, voice: Voice) -> str:
    return voice.about_count(
        by,
        (
            "You set the bots' pause to {seconds} second.",
            "You set the bots' pause to {seconds} seconds.",
        ),
        (
            "{name} sets the bots' pause to {seconds} second.",
            "{name} sets the bots' pause to {seconds} seconds.",
        ),
        _count_for_plural(seconds),
        seconds=f"{seconds:g}",
    )


def _count_for_plural(number: float) -> int:
    """The whole number that picks the plural form. A fraction takes the same form as 2."""
    return int(number) if number % 1 == 0 else 2


def _finishing_time_set(by: str, minutes: float, voice: Voice) -> str:
    if not minutes:
        return voice.about(
            by, "You turn the finishing time off.", "{name} turns the finishing time off."
        )
    return voice.about_count(
        by,
        (
            "You set the last hand for {count} minute from now.",
            "You set the last hand for {count} minutes from now.",
        ),
        (
            "{name} sets the last hand for {count} minute from now.",
            "{name} sets the last hand for {count} minutes from now.",
        ),
        round(minutes),
    )
