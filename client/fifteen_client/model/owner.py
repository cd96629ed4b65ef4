"""Carries out the commands about who plays, which only the table's owner may give.

`text` is whatever was typed after the command, such as "Bob" in "kick Bob". A command that needs a
name or a level takes it from there, and with no text it opens a question.
"""

from typing import cast

from fifteen_client.model.effects import Send
from fifteen_client.model.notes import NobodyToChoose, Refused
from fifteen_client.model.questions import (
    LEVELS,
    USUAL_LEVEL,
    ConfirmOrder,
    PickLevel,
    PickPlayer,
    option_named,
)
from fifteen_client.model.state import AtTable, UpdateResult, ask
from fifteen_client.model.vocabulary import answer_named
from fifteen_protocol import requests
from fifteen_protocol.fields import Level


def add_bot(model: AtTable, text: str) -> UpdateResult[AtTable]:
    """Seat a bot of the level that `text` names. Raises Refused."""
    if not text:
        return ask(model, PickLevel())
    level = answer_named(text, LEVELS, model.language)
    if level == USUAL_LEVEL:
        return model, [Send(requests.AddBot())]
    return model, [Send(requests.AddBot(cast(Level, level)))]


def remove_bot(model: AtTable, text: str) -> UpdateResult[AtTable]:
    bots = tuple(seat.name for seat in model.table.seats if seat.bot)
    return _pick(model, PickPlayer("remove_bot", bots), text)


def kick(model: AtTable, text: str) -> UpdateResult[AtTable]:
    names = [seat.name for seat in model.table.seats]
    names += [spectator.name for spectator in model.table.spectators]
    others = tuple(name for name in names if name != model.name)
    return _pick(model, PickPlayer("kick", others), text)


def let_back(model: AtTable, text: str) -> UpdateResult[AtTable]:
    """Let someone who was kicked join again."""
    return _pick(model, PickPlayer("let_back", model.table.barred), text)


def hand_over(model: AtTable, text: str) -> UpdateResult[AtTable]:
    """Give an absent player's seat to someone else.

    `text` may name both players: "Bob to Bob 2".
    """
    absent = tuple(seat.name for seat in model.table.seats if not seat.connected)
    name, _, heir = text.partition(" to ")
    if not heir:
        return _pick(model, PickPlayer("hand_over", absent), name)
    return _pick(model, _heir_question(model, option_named(name, absent)), heir)


def skip(model: AtTable, text: str) -> UpdateResult[AtTable]:
    """End the turn of the player whom the table waits for."""
    assert model.table.turn is not None  # commands.py offers the command only then
    return model, [Send(requests.Skip(model.table.turn.id))]


def call_last_hand(model: AtTable, text: str) -> UpdateResult[AtTable]:
    """Ask the owner to confirm that the game is to end."""
    return ask(model, ConfirmOrder(requests.LastHand()))


def act_on_player(model: AtTable, question: PickPlayer, text: str) -> UpdateResult[AtTable]:
    """Act on the player whom `text` names, in answer to the question. Raises Refused."""
    name = option_named(text, question.names)
    match question.purpose:
        case "remove_bot":
            return model, [Send(requests.Kick(name))]
        case "kick":
            return ask(model, ConfirmOrder(requests.Kick(name)))
        case "let_back":
            return model, [Send(requests.LetBack(name))]
        case "hand_over":
            return _pick(model, _heir_question(model, name), "")
        case "heir":
            return ask(model, ConfirmOrder(requests.HandOver(question.seat_of, name)))


def _heir_question(model: AtTable, absent: str) -> PickPlayer:
    """The question of who is to be the heir: the one who takes over the absent player's seat.

    Someone who came back as "Bob 2" is the likeliest heir to Bob, so they are listed first.
    """
    people = [spectator.name for spectator in model.table.spectators]
    people += [seat.name for seat in model.table.seats if seat.connected and not seat.bot]
    others = (name for name in people if name not in (model.name, absent))
    heirs = sorted(others, key=lambda name: not name.startswith(absent))
    return PickPlayer("heir", tuple(heirs), seat_of=absent)


def _pick(model: AtTable, question: PickPlayer, text: str) -> UpdateResult[AtTable]:
    """Ask which player, unless `text` already says. Raises Refused."""
    if not question.names:
        raise Refused(NobodyToChoose())
    return act_on_player(model, question, text) if text else ask(model, question)
