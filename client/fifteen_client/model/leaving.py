"""Quitting: at once, after a question, or when the hand or the game ends.

A command's function takes `text`, which is whatever was typed after the command, and may ignore it.
"""

from msgspec.structs import replace

from fifteen_client.model.effects import Effect, Quit, Send
from fifteen_client.model.questions import ConfirmQuit
from fifteen_client.model.state import AtTable, M, SessionBase, UpdateResult, ask
from fifteen_client.model.vocabulary import answer_named
from fifteen_protocol import requests


def quit_now(model: M) -> UpdateResult[M]:
    """Quit with no question."""
    # Only a guest gives up the seat. When the host's own player quits, the hand is saved as it is.
    is_leaving_guest = (
        isinstance(model, SessionBase) and model.role == "guest" and not model.has_dropped
    )
    return replace(model, has_quit=True), [Quit(gives_up_seat=is_leaving_guest)]


def interrupt(model: AtTable) -> UpdateResult[AtTable]:
    """Quit as `quit_now` does. With a sealed card, only drop the link, which keeps the hand."""
    me = model.me
    is_in_play = model.is_in_hand and model.link != "host_stopped"
    holds_sealed_card = bool(me and me.sealed and not me.forfeit and is_in_play)
    return quit_now(replace(model, has_dropped=holds_sealed_card))


def quit_or_ask(model: AtTable, text: str) -> UpdateResult[AtTable]:
    question = _question_before_quitting(model)
    return ask(model, question) if question else quit_now(model)


def take_answer(model: AtTable, question: ConfirmQuit, text: str) -> UpdateResult[AtTable]:
    """Act on the answer to the question of whether to quit. Raises Refused."""
    match answer_named(text, question.options, model.language):
        case "no":
            return replace(model, leaving=None), []
        case "wait":
            return quit_if_due(replace(model, leaving="after_hand"))
        case "end":
            return _end_game_and_leave(model)
    return quit_now(model)


def quit_if_due(model: AtTable) -> UpdateResult[AtTable]:
    """Carry out a plan to leave, if its moment has come."""
    hand_is_done = model.leaving == "after_hand" and not model.is_in_hand
    game_is_done = model.leaving == "with_game" and model.has_final_standings
    return quit_now(model) if hand_is_done or game_is_done else (model, [])


def _end_game_and_leave(model: AtTable) -> UpdateResult[AtTable]:
    effects: list[Effect] = []
    if model.table.stage == "running":
        effects.append(Send(requests.LastHand()))
    if model.table.paused:
        effects.append(Send(requests.Resume()))
    model, leave = quit_if_due(replace(model, leaving="with_game"))
    return model, effects + leave


def _question_before_quitting(model: AtTable) -> ConfirmQuit | None:
    """The question to ask before quitting, or None if quitting harms nobody."""
    if model.link != "up" or model.role == "solo":
        return None
    if model.role == "host":
        if model.table.hand and not model.is_over:
            return ConfirmQuit("game_is_running")
        has_guests = model.has_company or model.welcome.tables > 1
        return ConfirmQuit("guests_are_here") if has_guests else None
    if model.is_in_hand:
        return ConfirmQuit("in_hand")
    return ConfirmQuit("tournament") if pays_antes_when_absent(model) else None


def pays_antes_when_absent(model: AtTable) -> bool:
    return bool(model.is_tournament and model.is_under_way and model.me and model.me.chips)
