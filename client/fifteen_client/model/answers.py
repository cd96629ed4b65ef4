"""Takes the answer to the open question. A refused answer leaves that question open.

So does a question that the game has outdated. If it closed by itself, a number that was being typed
for it would be taken for a bet.
"""

from msgspec.structs import replace

from fifteen_client.model import claims, commands, leaving, moves, owner, questions, set_up, tables
from fifteen_client.model.effects import MoveTo, Send
from fifteen_client.model.form import Form
from fifteen_client.model.notes import BadAmount, GameHasBegun, NotAnOption, Offline, Refused
from fifteen_client.model.questions import Question
from fifteen_client.model.state import AtTable, InSession, UpdateResult
from fifteen_client.model.vocabulary import is_yes
from fifteen_protocol import requests


def answer(model: InSession, question: Question, text: str) -> UpdateResult[InSession]:
    """Act on the answer, and close its question. Raises Refused."""
    model = replace(model, question=None)
    match question:
        case questions.PickTable(listed):
            return tables.take_choice(model, listed, text)
        case questions.TableName(listed):
            return tables.go_to(model, listed, text)
        case questions.ConfirmTableMove(table):
            return model, [MoveTo(table)] if is_yes(text, model.language) else []
    if not isinstance(model, AtTable):
        return model, []
    model, effects = _answer_at_table(model, question, text)
    if any(isinstance(effect, Send) for effect in effects):
        _require_still_possible(model, question)
    return model, effects


def _require_still_possible(model: AtTable, question: Question) -> None:
    """Check that the question still applies, since the game goes on while it is open."""
    if model.link != "up":
        raise Refused(Offline())
    match question:
        case questions.FillForm(Form(purpose="lobby")) if model.table.stage != "lobby":
            raise Refused(GameHasBegun())  # the same request would now end the game
        case questions.FillForm(Form(purpose="next_game")):
            commands.require_offered(commands.NEW_GAME, model)
        case questions.FillForm() | questions.SettingValue():
            commands.require_offered(commands.SETTINGS, model)
        case questions.ConfirmOrder(requests.LastHand()):
            commands.require_offered(commands.LAST_HAND, model)
        case questions.PickLevel():
            commands.require_offered(commands.ADD_BOT, model)


def _answer_at_table(model: AtTable, question: Question, text: str) -> UpdateResult[AtTable]:
    match question:
        case questions.BetAmount() if text.strip():
            return moves.bet(model, text)
        case questions.BetAmount():
            raise Refused(BadAmount(text))
        case questions.ConfirmMove(act=act) if is_yes(text, model.language):
            return moves.send_move(model, act)
        case questions.ChatText() if text.strip():
            return commands.give(model, commands.CHAT, text, None)
        case questions.ConfirmQuit():
            return leaving.take_answer(model, question, text)
        case questions.ConfirmOrder(requests.LastHand()) if text == questions.ONE_MORE:
            return model, [Send(requests.LastHand(one_more=True))]
        case questions.ConfirmOrder(order) if is_yes(text, model.language):
            return model, [Send(order)]
        case questions.ConfirmClaim(claim):
            return claims.answer(model, claim.id, allow=is_yes(text, model.language))
        case questions.PickLevel():
            return owner.add_bot(model, text)
        case questions.PickPlayer():
            return owner.act_on_player(model, question, text)
        case questions.FillForm(form):
            return set_up.submit(model, form)
        case questions.SettingValue():
            return set_up.take_value(model, question, text)
        case questions.Menu():
            raise Refused(NotAnOption(text, ()))
    return model, []
