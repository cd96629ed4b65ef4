"""The open question at a table, in words, with a button for each of its answers."""

from collections.abc import Iterable, Mapping
from string import ascii_lowercase

from fifteen_client.model import questions as q
from fifteen_client.model.commands import Command
from fifteen_client.model.inputs import Answer
from fifteen_client.model.leaving import pays_antes_when_absent
from fifteen_client.model.questions import Question
from fifteen_client.model.state import AtTable, Game
from fifteen_client.view.claims import claim_question
from fifteen_client.view.commands import menu
from fifteen_client.view.form import form_question, setting_question
from fifteen_client.view.types import (
    AmountQuestion,
    Asked,
    Button,
    Confirmation,
    ListQuestion,
    Preset,
    QuestionView,
    TextQuestion,
)
from fifteen_client.view.words import Voice, counted, listing
from fifteen_protocol import SEATS, requests
from fifteen_protocol.messages import Tables, TableSummary

_KEYS = "123456789" + ascii_lowercase
_MOST_TABLES = 30
_YES = Button("y", "yes", Answer("yes"), words=("да",))
_NO = Button("n", "no", Answer("no"), words=("нет",))


def asked(model: Game, buttons: Mapping[Command, Button], voice: Voice) -> Asked | None:
    """The open question, if there is one.

    `buttons` has the commands that are offered, in case the menu is open.
    """
    if model.question is None or (question := _view(model.question, model, buttons, voice)) is None:
        return None
    is_about_turn = isinstance(model.question, q.BetAmount | q.ConfirmMove)
    gives_way = is_about_turn or isinstance(model.question, q.Menu)
    return Asked(model.questions_asked, question, is_about_turn, gives_way)


def pick(text: str, options: Iterable[Button], default: Button | None = None) -> ListQuestion:
    return ListQuestion(text, f"{text} Type one of these, or cancel:", tuple(options), default)


def confirm(text: str, *options: Button, is_all_in: bool = False) -> Confirmation:
    """A question to confirm. With no options, the answers are yes and no."""
    options = options or (_YES, _NO)
    answers = (f"{o.label} ({o.note})" if o.note else o.label for o in options)
    return Confirmation(text, f"{text} Type {listing(answers, 'or')}.", options, is_all_in)


def type_in(text: str, submit_label: str) -> TextQuestion:
    return TextQuestion(text, f"{text}: type it, or cancel.", submit_label)


def _view(
    question: Question, model: Game, buttons: Mapping[Command, Button], voice: Voice
) -> QuestionView | None:
    match question:
        case q.Menu(group):
            title, listed, unlisted = menu(group, buttons)
            return pick(title, listed)._replace(unlisted=unlisted, is_main_menu=not group)
        case q.ChatLine():
            return type_in("Say", "send")._replace(is_chat=True)
        case q.PickTable(tables):
            return _pick_table(tables)
        case q.TableName():
            return type_in("Table", "go")
        case q.ConfirmTableMove(table) if isinstance(model, AtTable):
            return confirm(_ask_about_moving(table, model))
        case q.PickLevel():
            usual = Button("+", "as the game was set up", Answer(q.LEVELS[-1]))
            return pick("How well should it play?", [*_numbered(q.LEVELS[:-1]), usual])
        case q.PickPlayer():
            return pick(_ask_for_player(question), _numbered(question.names))
        case q.FillForm(form):
            return form_question(form, model, voice)
        case q.SettingValue(form, name):
            return setting_question(form, name, model, voice)
        case q.BetAmount() if isinstance(model, AtTable):
            return _amount(model)
        case q.ConfirmMove(act=requests.Act(action="pass")):
            return confirm("You are all-in, and playing is free. Pass anyway?")
        case q.ConfirmMove() if isinstance(model, AtTable) and model.me:
            chips = counted(model.me.chips, "chip")
            return confirm(f"Go all-in with your last {chips}?", is_all_in=True)
        case q.ConfirmOrder(requests.LastHand()) if isinstance(model, AtTable):
            return _ask_about_last_hand(model)
        case q.ConfirmOrder(order):
            return confirm(_ask_about_order(order))
        case q.ConfirmClaim(claim) if isinstance(model, AtTable):
            return confirm(claim_question(claim, model.name))
        case q.ConfirmQuit() if isinstance(model, AtTable):
            return _ask_about_quitting(question, model)
    return None


def _numbered(answers: Iterable[str]) -> list[Button]:
    return [Button(key, name, Answer(name)) for key, name in zip(_KEYS, answers, strict=False)]


def _pick_table(tables: Tables) -> ListQuestion:
    options = [
        Button(key, table.name, Answer(table.name), _table_note(table))
        for key, table in zip(_KEYS, tables.tables[:_MOST_TABLES], strict=False)
    ]
    another = Button(_KEYS[len(options)], "another", Answer(q.ANOTHER_TABLE), "by name")
    return pick("Which table?", [*options, another])


def _table_note(table: TableSummary) -> str:
    players = listing(table.players)
    return f"full, with {players}" if len(table.players) >= SEATS else players


def _ask_about_moving(table: str, model: AtTable) -> str:
    costs = []
    if model.is_in_hand:
        costs.append("You give up this hand.")
    if model.me and model.is_under_way:
        costs.append("Your chips stay at this table, until you come back.")
    if model.is_owner:
        costs.append("Someone else will run this table.")
    return " ".join([*costs, f"Move to {table}?"])


def _ask_for_player(question: q.PickPlayer) -> str:
    return {
        "remove_bot": "Remove which bot?",
        "kick": "Kick whom?",
        "let_back": "Let whom back?",
        "hand_over": "Hand over whose seat?",
        "heir": f"Who is {question.seat_of} on the new computer?",
    }[question.purpose]


def _amount(model: AtTable) -> AmountQuestion:
    (least, most), pot, call = model.bet_range, model.pot_sized_bet, model.legal.get("call")
    text, top = "Raise to" if call else "Bet", "all" if model.may_bet_all else "most"
    presets = [Preset("l", f"least {least}", least)]
    if least < pot < most:  # at either end, it is not the size of the pot but a limit
        presets.append(Preset("p", f"pot-sized {pot}", pot))
    presets.append(Preset("a", "all-in" if model.may_bet_all else f"most {most}", most))
    prompt = f"{text} how much? Type {least} to {most}, least, pot or {top}."
    remark = f"a call costs {call.cost}" if call else ""
    out_of_range = f"Type a whole number from {least} to {most}."
    return AmountQuestion(text, prompt, least, most, tuple(presets), remark, out_of_range)


def _ask_about_order(order: requests.Kick | requests.HandOver | requests.LastHand) -> str:
    match order:
        case requests.Kick(name):
            return f"Remove {name} from the game?"
        case requests.HandOver(name, heir):
            return f"Give {name}'s seat and chips to {heir}?"
    raise AssertionError(order)


def _ask_about_last_hand(model: AtTable) -> Confirmation:
    """Some may be out of this hand already, so one more comes first."""
    if model.table.phase == "waiting":
        return confirm("End the game now?")
    if model.table.one_more:
        return confirm("End the game after this hand?")
    one_more = Button("o", q.ONE_MORE, Answer(q.ONE_MORE), "deal a last hand first")
    return confirm("End the game after this hand?", one_more, _YES, _NO)


def _ask_about_quitting(question: q.ConfirmQuit, model: AtTable) -> Confirmation:
    antes = " Your seat goes on paying antes." if pays_antes_when_absent(model) else ""
    match question.reason:
        case "game_is_running":
            save = Button("s", "save", Answer("save"), "resume later", ("y", "yes", "да"))
            end = Button("e", "end", Answer("end"), _when(model))
            return confirm("Quitting stops the game for everyone.", save, end, _NO)
        case "guests_are_here":
            return confirm("Quitting stops the game for everyone. Quit?")
        case "tournament":
            return confirm(f"This is a tournament.{antes} Leave?")
        case "in_hand":
            wait = Button("w", "wait", Answer("wait"), "leave when it ends")
            text = f"If you leave now, {_cost_of_leaving(model)}.{antes} Leave?"
            return confirm(text, _YES, wait, _NO)


def _cost_of_leaving(model: AtTable) -> str:
    me = model.me
    # The host says "play" or "enough" for whoever has left, but cannot show a sealed card.
    if me and not me.sealed and (model.table.phase == "draw" or not me.chips):
        return "the host plays out this hand for you"
    if me and me.stake:
        return f"you cannot win this hand, with {counted(me.stake, 'chip')} of yours in it"
    return "you cannot win this hand"


def _when(model: AtTable) -> str:
    return "now" if model.table.phase == "waiting" else "after this hand"
