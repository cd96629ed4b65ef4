"""`update`, the only writer of the model. It passes each input to the file for its subject."""

from msgspec.structs import replace

from fifteen_client.address import Invitation
from fifteen_client.model import (
    answers,
    claims,
    commands,
    from_host,
    inputs,
    language,
    leaving,
    set_up,
    start,
)
from fifteen_client.model.inputs import FromPerson, Input
from fifteen_client.model.notes import AddressChanged, NotOffered, Refused
from fifteen_client.model.questions import (
    BetAmount,
    ConfirmMove,
    FillForm,
    PickLanguage,
    PickTable,
    SettingValue,
    TableName,
)
from fifteen_client.model.state import (
    AtStart,
    AtTable,
    Hint,
    InSession,
    Model,
    UpdateResult,
    append_log,
    ask,
    warn,
)


def update(model: Model, given: Input) -> UpdateResult[Model]:
    """The model after this input, and what is to be done outside it. It never raises."""
    if isinstance(given, inputs.Tick):
        return replace(model, now=given.now, wall_time=given.wall_time), []
    if isinstance(given, inputs.ClosePage):  # even after quitting, when the last page is read out
        return replace(model, page=None), []
    if model.has_quit:
        return model, []
    if isinstance(given, FromPerson):
        model = replace(model, notice=None)
    if isinstance(given, FromPerson | inputs.Touched) and not isinstance(model, AtStart):
        model = replace(model, hands_untouched=0)
    try:
        return _handle(model, given)
    except Refused as refusal:
        return warn(model, refusal.problem), []


def _handle(model: Model, given: Input) -> UpdateResult[Model]:
    """The inputs that mean the same in every model, and then the rest."""
    match given, model.question:
        case inputs.Cancel(), _:
            return _cancel(model)
        case inputs.UndoCancel(), _:
            return _undo_cancel(model), []
        case inputs.Answer(text), SettingValue(is_alone=False) as question:
            return set_up.take_value(model, question, text)
        case inputs.Answer(text), PickLanguage():
            return language.choose(model, text)
        case _, FillForm(form) if isinstance(given, inputs.FormEdit):
            return set_up.edit(model, form, given)
        case inputs.ReportProgress(done, total), _:
            return replace(model, report_progress=(done, total)), []
        case inputs.ReportMade(report), _:
            return replace(model, report_progress=None, page=report), []
        case inputs.Interrupt(), _ if isinstance(model, AtTable):
            return leaving.interrupt(model)
        case inputs.InputEnded(), _ if isinstance(model, AtTable):
            # A spectator needs no input, and a plan to leave needs none either.
            return leaving.quit_now(model) if model.you and not model.leaving else (model, [])
        case inputs.Interrupt() | inputs.InputEnded(), _:
            return leaving.quit_now(model)
    return _at_start(model, given) if isinstance(model, AtStart) else _in_game(model, given)


def _at_start(model: AtStart, given: Input) -> UpdateResult[AtStart]:
    match given:
        case inputs.Pick():
            return start.pick(model, given)
        case inputs.Answer(text) if model.question:
            return start.answer(model, model.question, text)
        case inputs.SetUpLoaded():
            return start.open_set_up(model, given)
        case inputs.GamesFound(games):
            return replace(model, nearby=games), []
        case inputs.LookedBack(line, unfinished):
            return replace(model, league_line=line, unfinished=dict(unfinished)), []
    return model, []


def _in_game(model: InSession, given: Input) -> UpdateResult[InSession]:
    match given:
        case inputs.FromHost(message):
            return from_host.receive(model, message)
        case inputs.Do(command, text, turn) if isinstance(model, AtTable):
            return commands.give(model, command, text, turn)
        case inputs.Do(commands.QUIT):
            return leaving.quit_now(model)
        case inputs.Do(commands.LANGUAGE, text) if text:
            return language.choose(model, text)
        case inputs.Do(command):
            raise Refused(NotOffered(command.name))
        case inputs.Answer(text) if model.question:
            return answers.answer(model, model.question, text)
        case inputs.JudgeClaim(claim, allow) if isinstance(model, AtTable):
            return claims.answer(model, claim, allow=allow)
        case inputs.ChooseGame() if isinstance(model, AtTable):
            return set_up.choose_game(model, given)
        case inputs.AskSetting(name, text) if isinstance(model, AtTable):
            commands.require_offered(commands.SETTINGS, model)
            return set_up.ask_for_one(model, name, text)
        case inputs.HintFound(turn, text) if isinstance(model, AtTable):
            return _receive_hint(model, turn, text), []
        case inputs.BestLessonFound(lines) if isinstance(model, AtTable) and model.is_over:
            return replace(model, best_lesson=lines), []
        case inputs.LinkDown(reason):
            return from_host.lose_link(model, reason)
        case inputs.Ended():
            return from_host.end_session(model, given)
        case inputs.Warned():
            return from_host.receive_warning(model, given), []
        case inputs.InvitationChanged(invitation):
            return _receive_invitation(model, invitation), []
    return model, []


def _receive_hint(model: AtTable, turn: int, text: str | None) -> AtTable:
    is_still_wanted = turn == model.my_turn and model.hint == "thinking"
    if not is_still_wanted:
        return model
    if text is None:
        return replace(model, hint="none_possible")
    return replace(model, hint=Hint(text))


def _receive_invitation(model: InSession, invitation: Invitation) -> InSession:
    before = model.invitation
    model = replace(model, invitation=invitation)
    has_moved = before and before.addresses[0] != invitation.addresses[0]
    if has_moved and model.role == "host":
        return append_log(model, AddressChanged(invitation))
    return model


def _cancel(model: Model) -> UpdateResult[Model]:
    question = model.question
    model = replace(model, cancelled=(question, model.page), question=None)
    match question:
        case None:
            return replace(model, page=None), []
        case SettingValue(form, is_alone=False):
            return replace(model, question=FillForm(form)), []
        case _ if isinstance(model, AtStart):
            return start.go_back(model, question)
        case FillForm(form) if isinstance(model, AtTable):
            return replace(model, draft_form=set_up.as_draft(model, form)), []
        case TableName(tables):
            return ask(model, PickTable(tables))
        case PickTable() if model.welcome is None:  # there is no table to go back to
            return leaving.quit_now(model)
    return model, []


def _undo_cancel(model: Model) -> Model:
    question, page = model.cancelled
    my_turn = model.my_turn if isinstance(model, AtTable) else None
    if isinstance(question, BetAmount | ConfirmMove) and question.turn != my_turn:
        question = None
    return replace(model, question=question, page=page, cancelled=(None, None))
