"""Making a move. One that risks every chip asks once more.

A command's function takes `text`, which is whatever was typed after the command, and may ignore it.
"""

import re

from msgspec.structs import replace

from fifteen_client.model.effects import FindHint, Send
from fifteen_client.model.notes import BadAmount, NotOffered, Refused, WrongCall
from fifteen_client.model.questions import BetAmount, ConfirmMove
from fifteen_client.model.state import AtTable, UpdateResult, ask
from fifteen_client.model.vocabulary import AMOUNTS, CHIPS, in_english
from fifteen_client.strategy import View
from fifteen_protocol.fields import Action
from fifteen_protocol.requests import Act
from fifteen_protocol.text import simplified

# Each English word for an amount, and which of "least", "pot", "most" and "all" it means.
NAMED_AMOUNTS = {word: words.split(", ")[0] for words in AMOUNTS for word in words.split(", ")}


def move(action: Action, model: AtTable, text: str = "") -> UpdateResult[AtTable]:
    """Make a move that takes no amount and needs no question."""
    return send_move(model, Act(_open_turn(model), action))


def fold(model: AtTable, text: str) -> UpdateResult[AtTable]:
    """Pass. A player who is all-in is asked first, since playing on costs nothing."""
    is_all_in = bool(model.me and not model.me.chips)
    act = Act(_open_turn(model), "pass")
    return _send_or_confirm(model, act, confirm=is_all_in and "play" in model.legal)


def call(model: AtTable, text: str) -> UpdateResult[AtTable]:
    cost = model.legal["call"].cost or 0
    if text not in ("", str(cost)):
        raise Refused(WrongCall(cost))
    return _send_or_confirm(model, Act(_open_turn(model), "call"), confirm=model.call_takes_all)


def bet(model: AtTable, text: str) -> UpdateResult[AtTable]:
    """Bet the amount in `text`, or ask for one. An all-in is confirmed first. Raises Refused."""
    if not text:
        return ask(model, BetAmount(_open_turn(model)))
    amount = parse_amount(model, text)
    is_all_in = model.may_bet_all and amount == model.bet_range[1]
    return _send_or_confirm(model, Act(_open_turn(model), "bet", amount), confirm=is_all_in)


def all_in(model: AtTable, text: str) -> UpdateResult[AtTable]:
    return bet(model, "all") if model.may_bet_all else call(model, "")


def send_move(model: AtTable, act: Act) -> UpdateResult[AtTable]:
    return replace(model, answered_turn=act.turn, hint=None), [Send(act)]


def parse_amount(model: AtTable, text: str) -> int:
    """The bet that this text means, such as "1,000" or "pot". Raises Refused."""
    least, most = model.bet_range
    plain = in_english(simplified(text).strip("$.! "), (*AMOUNTS, CHIPS), model.language)
    plain = re.sub(r"\s*chips?$", "", plain)
    match NAMED_AMOUNTS.get(plain):
        case "least":
            return least
        case "pot":
            return model.pot_sized_bet
        case "all" if not model.may_bet_all:
            raise Refused(NotOffered("all_in"))
        case "most" | "all":
            return most
    if re.fullmatch(r"\d{1,12}|\d{1,3}(,\d{3}){1,3}", plain):
        amount = int(plain.replace(",", ""))
        if least <= amount <= most:
            return amount
    raise Refused(BadAmount(text))


def ask_for_hint(model: AtTable, text: str) -> UpdateResult[AtTable]:
    """Start looking for a hint, or put away the one that is shown."""
    if model.hint == "thinking" or model.you is None:
        return model, []
    if model.hint:  # asking again puts it away
        return replace(model, hint=None), []
    view = View(model.rules, model.table, model.you, model.events)
    return replace(model, hint="thinking"), [FindHint(_open_turn(model), view)]


def _send_or_confirm(model: AtTable, act: Act, *, confirm: bool) -> UpdateResult[AtTable]:
    return ask(model, ConfirmMove(act)) if confirm else send_move(model, act)


def _open_turn(model: AtTable) -> int:
    assert model.my_turn is not None  # commands.py offers a move only then
    return model.my_turn
