"""What a newcomer should make of the game just now, and what they can do."""

import math

from fifteen_client.model.state import AtTable
from fifteen_client.view.position import my_position
from fifteen_client.view.seats import who_is_away
from fifteen_client.view.waits import countdown, late_keeper
from fifteen_client.view.words import Voice
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.messages import Seat


def guidance(model: AtTable, voice: Voice) -> str:
    """A sentence or two for a newcomer, from the state of the game alone."""
    table = model.table
    if model.legal:
        return _on_my_turn(model, voice)
    if model.is_over:
        return _after_the_game(model, voice)
    is_awaiting_someone = table.paused == "deserted" and bool(table.awaited)
    if is_awaiting_someone and table.owner and table.owner not in table.awaited:
        return voice.about(
            table.owner, "You can go on without them.", "{name} can go on without them."
        )
    if table.stage == "lobby":
        return _in_the_lobby(model, voice)
    seconds = countdown(model)
    if seconds is None:
        return my_position(model, voice)
    late = late_keeper(model)
    if late:
        needs = voice.about(
            late.name, "The deal needs your computer.", "The deal needs {name}'s computer."
        )
        return f"{needs} {_cost_of_silence(model, late, math.ceil(seconds), voice)}"
    ending = voice.say_count(
        "The game ends in {count} second, unless two can play.",
        "The game ends in {count} seconds, unless two can play.",
        math.ceil(seconds),
    )
    return f"{my_position(model, voice)} {ending}".strip()


def _after_the_game(model: AtTable, voice: Voice) -> str:
    if model.is_owner:
        return who_is_away(model, voice)
    if model.table.owner:
        return voice.say("{name} can start a new game.", name=model.table.owner)
    return ""


def _in_the_lobby(model: AtTable, voice: Voice) -> str:
    table = model.table
    sentences = []
    if model.is_queued:
        sentences.append(my_position(model, voice))
    if table.starts_with is not None:
        sentences.append(
            voice.say_count(
                "The game starts by itself once {count} seat is taken.",
                "The game starts by itself once {count} seats are taken.",
                table.starts_with,
            )
        )
    if model.is_owner:
        sentences.append(_for_the_lobbys_owner(model, voice))
    elif table.starts_with is None and table.owner:
        sentences.append(voice.say("It is up to {name} to start.", name=table.owner))
    elif table.starts_with is None:
        sentences.append(voice.say("More players are needed."))
    return " ".join(filter(None, sentences))


def _for_the_lobbys_owner(model: AtTable, voice: Voice) -> str:
    if len(model.table.seats) < 2:
        return voice.say("Wait for friends to join, or add a bot.")
    away = who_is_away(model, voice)
    if away or model.table.starts_with is not None:
        return away
    return voice.say("Start the game when everyone is here. Latecomers can still join.")


def _on_my_turn(model: AtTable, voice: Voice) -> str:
    if "draw" in model.legal:
        return _on_drawing(model, voice)
    if "play" in model.legal:
        return _on_declaring(model, voice)
    if "check" in model.legal and model.rules.ante:
        return voice.say(
            "Your ante is in. Bet more before you see a card, or check to stay in for free."
        )
    if "check" in model.legal:
        return voice.say("The ante: bet before you see a card, or check to stay in for free.")
    if model.table.phase == "ante":
        return _on_facing_an_ante(model, voice)
    return _on_betting(model, voice)


def _on_drawing(model: AtTable, voice: Voice) -> str:
    if model.visible_total == LIMIT:
        return voice.say(
            "You have {limit}, which is the best total. One more card would put you over.",
            limit=LIMIT,
        )
    if model.is_visibly_over:
        return voice.say(
            "You are over {limit}, but nobody knows. You may bluff on, or say enough.", limit=LIMIT
        )
    return voice.say(
        "Get close to {limit} without going over. Everyone sees what you draw.", limit=LIMIT
    )


def _on_declaring(model: AtTable, voice: Voice) -> str:
    if model.table.opener is None:
        return voice.say(
            "Aim for {limit}, not over. Playing is free; if all pass, all get new cards.",
            limit=LIMIT,
        )
    return voice.say(
        "Aim for {limit}, not over. Playing is free; if you pass, you are out.", limit=LIMIT
    )


def _on_facing_an_ante(model: AtTable, voice: Voice) -> str:
    if "bet" in model.legal:
        return voice.say("The ante, before any card: call to stay in, raise, or pass to drop out.")
    return voice.say("The ante, before any card: call to stay in, or pass to drop out.")


def _on_betting(model: AtTable, voice: Voice) -> str:
    if "call" not in model.legal:
        return voice.say("Bets, before the drawing: bet to stay in, or pass to drop out.")
    if "bet" in model.legal:
        return voice.say("Bets, before the drawing: call to stay in, raise, or pass to drop out.")
    return voice.say("Bets, before the drawing: call to stay in, or pass to drop out.")


def _cost_of_silence(model: AtTable, late: Seat, seconds: int, voice: Voice) -> str:
    """What will happen if the computer that holds up the sealed deal does not answer."""
    would_forfeit = late.status == "playing" and model.table.phase == "draw"
    if not would_forfeit:
        return voice.say_count(
            "In {count} second, the table goes on without it.",
            "In {count} seconds, the table goes on without it.",
            seconds,
        )
    return voice.about_count(
        late.name,
        (
            "In {count} second, you will count as over {limit}.",
            "In {count} seconds, you will count as over {limit}.",
        ),
        (
            "In {count} second, {name} will count as over {limit}.",
            "In {count} seconds, {name} will count as over {limit}.",
        ),
        seconds,
        limit=LIMIT,
    )
