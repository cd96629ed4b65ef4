"""Takes the answer to the open question. A refused answer leaves that question open."""

from msgspec.structs import replace

from fifteen_client.model import commands, leaving, moves, owner, questions, set_up, tables
from fifteen_client.model.effects import MoveTo, Send
from fifteen_client.model.notes import BadAmount, NotAnOption, Offline, Refused
from fifteen_client.model.questions import Question, is_yes
from fifteen_client.model.state import AtTable, Change, Game


def answer(model: Game, question: Question, text: str) -> Change[Game]:
    """Raises Refused."""
    model = replace(model, question=None)
    match question:
        case questions.PickTable(listed):
            return tables.take_choice(model, listed, text)
        case questions.TableName(listed):
            return tables.go_to(model, listed, text)
        case questions.ConfirmTableMove(table):
            return model, [MoveTo(table)] if is_yes(text) else []
    if not isinstance(model, AtTable):
        return model, []
    model, effects = _answer_at_table(model, question, text)
    if model.link != "up" and any(isinstance(effect, Send) for effect in effects):
        raise Refused(Offline())
    return model, effects


def _answer_at_table(model: AtTable, question: Question, text: str) -> Change[AtTable]:
    match question:
        case questions.BetAmount() if text.strip():
            return moves.bet(model, text)
        case questions.BetAmount():
            raise Refused(BadAmount(text))
        case questions.ConfirmMove(act=act):
            return moves.send_move(model, act) if is_yes(text) else (model, [])
        case questions.ChatLine() if text.strip():
            return commands.give(model, commands.CHAT, text, None)
        case questions.ConfirmQuit():
            return leaving.take_answer(model, question, text)
        case questions.ConfirmOrder(order):
            return model, [Send(order)] if is_yes(text) else []
        case questions.PickLevel():
            return owner.add_bot(model, text)
        case questions.PickPlayer():
            return owner.take_player(model, question, text)
        case questions.FillForm(form):
            return set_up.submit(model, form)
        case questions.Menu():
            raise Refused(NotAnOption(text, ()))
    return model, []
