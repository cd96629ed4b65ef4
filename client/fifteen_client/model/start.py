"""The start screen: choosing a game to play, host or join. It ends with a plan, or with none."""

from msgspec.structs import asdict, replace

from fifteen_client.address import Address, parse_address
from fifteen_client.model import language, questions, set_up
from fifteen_client.model.effects import (
    Effect,
    LoadSetUp,
    LookBack,
    MakeReport,
    RememberChoices,
    RememberName,
    RememberPace,
)
from fifteen_client.model.form import PASSWORD, SOLO_HANDS, Form, OwnGame, Plan
from fifteen_client.model.inputs import Pick, SetUpLoaded
from fifteen_client.model.leaving import quit_now
from fifteen_client.model.notes import Refused, Said
from fifteen_client.model.questions import Question, Unfinished
from fifteen_client.model.state import AtStart, UpdateResult, ask, warn
from fifteen_client.model.vocabulary import answer_named, is_yes
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.settings import GameSettings
from fifteen_protocol.text import checked_name


def reopened(model: AtStart, trouble: str = "") -> AtStart:
    """The start screen again, after its plan has run its course or has failed."""
    model = replace(model, plan=None, has_quit=False, nearby=None)
    return warn(model, Said(trouble)) if trouble else model


def offer_port(model: AtStart, busy_port: int, free_port: int) -> AtStart:
    """The start screen again, after its plan to host found the port in use."""
    assert isinstance(model.plan, Plan)
    return ask(reopened(model), questions.OtherPort(model.plan, busy_port, free_port))[0]


def pick(model: AtStart, given: Pick) -> UpdateResult[AtStart]:
    """Act on a choice from the menu. Raises Refused."""
    model = replace(model, question=None, page=None)
    match given.choice:
        case "quit":
            return quit_now(model)
        case "rules":
            return replace(model, page="help"), []
        case "name":
            return _rename(model, given.text) if given.text else ask(model, questions.YourName())
        case "join":
            return _join(model, given.text) if given.text else ask(model, questions.HostAddress())
        case "language":
            return language.choose_or_ask(model, given.text)
        case Address() as address:
            return quit_now(replace(model, plan=address))
        case _ if model.offers != "everything":
            return model, []
        case "learn":
            return quit_now(replace(model, plan="learn"))
        case "party":  # it has no form, since the first person to sit chooses on their phone
            return quit_now(replace(model, plan=Plan("party")))
        case "play" | "host" as game:
            return model, [LoadSetUp(game)]
        case "resume":
            return _resume_latest(model)
        case "history" | "league" | "review" as name:
            return replace(model, report_progress=(0, 0)), [MakeReport(name, model.language)]


def latest_unfinished(model: AtStart) -> tuple[OwnGame, Unfinished] | None:
    games = [(game, saved) for game, saved in model.unfinished.items() if saved]
    return max(games, key=lambda each: each[1].began, default=None)


def open_set_up(model: AtStart, loaded: SetUpLoaded) -> UpdateResult[AtStart]:
    """Offer any unfinished game, and otherwise the form."""
    game = loaded.game
    form = model.forms.get(game)
    if form is None:
        form = _default_form(game).restored(loaded.texts, model.wall_time)
    model = replace(
        model,
        forms={**model.forms, game: form},
        unfinished={**model.unfinished, game: loaded.unfinished},
    )
    if loaded.trouble:
        model = warn(model, Said(loaded.trouble))
    if loaded.unfinished:
        return ask(model, questions.ResumeOrNew(game, loaded.unfinished))
    return ask(model, questions.FillForm(form))


def answer(model: AtStart, question: Question, text: str) -> UpdateResult[AtStart]:
    """Take the answer to the open question. Raises Refused."""
    model = replace(model, question=None)
    match question:
        case questions.YourName():
            return _rename(model, text)
        case questions.HostAddress():
            return _join(model, text)
        case questions.ResumeOrNew(game, unfinished):
            if answer_named(text, ("resume", "new"), model.language) == "new":
                return ask(model, questions.FillForm(model.forms[game]))
            return _resume(model, game, unfinished, model.forms[game])
        case questions.ResumePassword(unfinished):
            form = set_up.with_answer(model, model.forms["host"], PASSWORD, text)
            return _resume(model, "host", unfinished, form)
        case questions.FillForm(form):
            return _begin(model, form)
        case questions.OtherPort(plan, _, free_port) if is_yes(text, model.language):
            return quit_now(replace(model, plan=replace(plan, port=free_port)))
    return model, []


def go_back(model: AtStart, closed: Question) -> UpdateResult[AtStart]:
    """Where to go when a question is cancelled."""
    match closed:
        case questions.YourName() if model.offers == "name":
            return quit_now(model)
        case questions.ResumePassword(unfinished):
            return ask(model, questions.ResumeOrNew("host", unfinished))
        case questions.FillForm(Form(purpose="play" | "host" as game) as form):
            model = replace(model, forms={**model.forms, game: form})
            if saved := model.unfinished.get(game):
                return ask(model, questions.ResumeOrNew(game, saved))
    return model, []


def _default_form(game: OwnGame) -> Form:
    if game == "play":
        return Form(game, GameSettings.of({"hands": SOLO_HANDS}, solo=True), is_solo=True)
    return Form(game, GameSettings.of({}), is_solo=False)


def _rename(model: AtStart, text: str) -> UpdateResult[AtStart]:
    try:
        name = checked_name(text)
    except ProtocolError as problem:
        raise Refused(Said(str(problem))) from None
    model = replace(model, name=name, is_renamed=True)
    effects: list[Effect] = [RememberName(name)]
    if model.offers == "name":
        model, leave = quit_now(model)
        return model, effects + leave
    return model, [*effects, LookBack(name, model.language)]


def _join(model: AtStart, text: str) -> UpdateResult[AtStart]:
    try:
        return quit_now(replace(model, plan=parse_address(text)))
    except ValueError as problem:
        raise Refused(Said(str(problem))) from None


def _resume_latest(model: AtStart) -> UpdateResult[AtStart]:
    """Resume the latest unfinished game.

    A hosted game goes by way of the set-up, which sees to its password.
    """
    latest = latest_unfinished(model)
    if latest is None:
        return model, []
    game, unfinished = latest
    if game == "host":
        return model, [LoadSetUp(game)]
    return quit_now(replace(model, plan=Plan(game, resumed_tables=unfinished.tables)))


def _resume(
    model: AtStart, game: OwnGame, unfinished: Unfinished, form: Form
) -> UpdateResult[AtStart]:
    """A saved game brings its own settings. Only its password was not saved."""
    password = form.text(PASSWORD) or None
    if unfinished.has_password and (not password or PASSWORD in form.problems(model.wall_time)):
        return ask(model, questions.ResumePassword(unfinished))
    plan = Plan(game, password=password, resumed_tables=unfinished.tables)
    return quit_now(replace(model, plan=plan))


def _begin(model: AtStart, form: Form) -> UpdateResult[AtStart]:
    set_up.require_no_problems(form, model.wall_time)
    game: OwnGame = "play" if form.is_solo else "host"
    plan = Plan(game, asdict(form.settings(model.wall_time)), form.text(PASSWORD) or None)
    texts = {name: form.text(name) for name in form.names if name != PASSWORD}
    model, leave = quit_now(replace(model, plan=plan, forms={**model.forms, game: form}))
    pace: list[Effect] = [RememberPace(plan.chosen["pace"])] if form.is_solo else []
    return model, [RememberChoices(game, texts), *pace, *leave]
