"""Filling in the set-up form, and submitting it at a table. start.py submits it before a game.

A command's function takes `text`, which is whatever was typed after the command, and may ignore it.
"""

from itertools import pairwise
from typing import get_args

from msgspec.structs import replace

from fifteen_client.model.effects import Send
from fifteen_client.model.form import PASSWORD, Form, Purpose
from fifteen_client.model.inputs import (
    AskSetting,
    ChooseGame,
    FormEdit,
    SetField,
    ShowAllFields,
    StepField,
)
from fifteen_client.model.notes import NotOffered, Refused
from fifteen_client.model.questions import FillForm, SettingValue
from fifteen_client.model.state import AtTable, M, ModelBase, UpdateResult, ask
from fifteen_client.model.vocabulary import value_in_english
from fifteen_protocol.fields import Level
from fifteen_protocol.requests import NewGame
from fifteen_protocol.setting_kinds import Until
from fifteen_protocol.settings import SETTINGS, GameSettings, adjust_request, new_game_request


def open_settings(model: AtTable, text: str) -> UpdateResult[AtTable]:
    purposes: dict[str, Purpose] = {"lobby": "lobby", "over": "next_game"}
    return _open(model, purposes.get(model.table.stage, "running_game"))


def open_new_game(model: AtTable, text: str) -> UpdateResult[AtTable]:
    """Alone, "play again" needs no question: the settings are one key away."""
    if model.role == "solo" and model.is_over:
        return model, [Send(NewGame())]
    return _open(model, "next_game")


def choose_game(model: AtTable, choice: ChooseGame) -> UpdateResult[AtTable]:
    if model.table.stage != "lobby":  # where the same request would end the game
        raise Refused(NotOffered("start"))
    return model, [Send(NewGame(style=choice.style, minutes=choice.minutes))]


def next_level(model: AtTable) -> Level | None:
    """The level above that of this game's bots, if there is one."""
    return dict(pairwise(get_args(Level))).get(model.rules.bot_level)


def play_next_level(model: AtTable, text: str) -> UpdateResult[AtTable]:
    bots = sum(seat.bot for seat in model.table.seats)
    return model, [Send(NewGame(bots=bots, bot_level=next_level(model)))]


def edit(model: M, form: Form, given: FormEdit) -> UpdateResult[M]:
    """Change the open form."""
    match given:
        case ShowAllFields():
            form = replace(form, shows_all=True)
        case _ if given.name not in form.names:
            return model, []
        case SetField(name, text):
            form = form.with_text(name, _in_english(model, name, text), model.wall_time)
        case StepField(name, by) if name != PASSWORD:
            form = form.stepped(name, by, model.wall_time)
        case AskSetting(name, ""):
            return ask(model, SettingValue(form, name))
        case AskSetting(name, text):
            form = with_answer(model, form, name, text)
    return replace(model, question=FillForm(form)), []


def ask_for_one(model: AtTable, name: str, text: str) -> UpdateResult[AtTable]:
    """Change one setting of the running game, as "clock 60" does."""
    question = SettingValue(_form_at_table(model, "running_game"), name, is_alone=True)
    if name not in question.form.names or model.is_over:
        return open_settings(model, "")
    return take_value(model, question, text) if text else ask(model, question)


def take_value(model: M, question: SettingValue, text: str) -> UpdateResult[M]:
    """Take the answer for one field."""
    name = question.name
    now = model.wall_time
    form = with_answer(model, question.form, name, text)
    if question.is_alone:
        request = adjust_request({name: form.value(name, now)}, now)
        return replace(model, question=None), [Send(request)]
    return replace(model, question=FillForm(form)), []


def with_answer(model: ModelBase, form: Form, name: str, text: str) -> Form:
    """Put an answer into its field. Unlike an edit, a wrong one is refused. Raises Refused."""
    form = form.with_text(name, _in_english(model, name, text), model.wall_time)
    if problem := form.problems(model.wall_time).get(name):
        raise Refused(problem)
    return form


def require_no_problems(form: Form, now: float) -> None:
    problems = list(form.problems(now).values())
    if problems:
        raise Refused(problems[0])


def submit(model: AtTable, form: Form) -> UpdateResult[AtTable]:
    """Send the form to the host, as a new game or as changes to this one. Raises Refused."""
    now = model.wall_time
    require_no_problems(form, now)
    model = replace(model, draft_form=None)
    wanted = form.settings(now)
    if form.purpose == "next_game" or (form.purpose == "lobby" and wanted != form.current):
        return model, [Send(new_game_request(form.current, wanted, now))]
    values = {name: getattr(wanted, name) for name in form.names}
    changed = {name: new for name, new in values.items() if new != getattr(form.current, name)}
    if not changed:
        return model, []
    return model, [Send(adjust_request(changed, now))]


def as_draft(model: AtTable, form: Form) -> Form:
    """The form to keep when it is closed. Choices too late for the lobby suit the next game."""
    if form.purpose == "lobby" and model.table.stage != "lobby":
        return replace(form, purpose="next_game")
    return form


def _in_english(model: ModelBase, name: str, text: str) -> str:
    """The form holds English, whatever language a value was typed in."""
    if name == PASSWORD:
        return text
    return value_in_english(text, SETTINGS[name].kind, model.language)


def _open(model: AtTable, purpose: Purpose) -> UpdateResult[AtTable]:
    form = _form_at_table(model, purpose)
    draft = model.draft_form
    if draft and draft.purpose == purpose == "next_game":
        form = replace(form, texts=draft.texts)
    return ask(model, FillForm(form))


def _form_at_table(model: AtTable, purpose: Purpose) -> Form:
    left = model.seconds_left(model.table.last_hand_in)
    table = replace(model.table, last_hand_in=left)  # the latest state may be minutes old
    current = GameSettings.at_table(model.rules, table, model.wall_time)
    if purpose == "running_game":  # where a length counts from now, and not from the first deal
        current = replace(current, minutes=Until(model.wall_time + left) if left else 0.0)
    return Form(purpose, current, is_solo=model.role == "solo")
