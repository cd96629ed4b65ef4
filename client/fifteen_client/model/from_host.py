"""What a message from the host, or news of the link to it, changes."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from fifteen_client.model import auto_play, leaving, moments, notes, tables
from fifteen_client.model.effects import Effect, FindBestLesson, Quit, RememberPace, Send
from fifteen_client.model.inputs import Ended, Warned
from fifteen_client.model.notes import News, Said
from fifteen_client.model.questions import BetAmount, ConfirmMove
from fifteen_client.model.state import (
    AtTable,
    Connecting,
    InSession,
    LastGame,
    ReceivedState,
    SessionBase,
    UpdateResult,
    append_log,
    warn,
)
from fifteen_client.strategy import EVENTS_KEPT
from fifteen_protocol import messages, requests
from fifteen_protocol.events import (
    Dealt,
    Event,
    Moved,
    Ordered,
    PlayerChanged,
    Refund,
    Result,
)
from fifteen_protocol.messages import Error, Message, Rules, Standing, State, Welcome

_STATES_KEPT = 32  # for the cards and chips that are still moving
_NOTICE_SECONDS = 3.0
_SECONDS_TO_READ_STANDINGS = 5.0

# The keeper's notices that are repeated on leaving, or a host could hide one by stopping at once.
_SIGNS_OF_CHEATING = (
    "shown",
    "no_result",
    "refused",
    "taken_back",
    "moved_elsewhere",
    "stack",
    "carried",
)


def receive(model: InSession, message: Message) -> UpdateResult[InSession]:
    """Update the model with one message from the host."""
    if model.notice and model.now - model.notice.at > _NOTICE_SECONDS:
        model = replace(model, notice=None)
    match message:
        case Welcome():
            return _receive_welcome(model, message), []
        case State():
            return _receive_state(model, message)
        case messages.NewRules(rules):
            return _receive_rules(model, rules)
        case messages.Tables():
            return tables.receive_list(model, message)
        case messages.Chat():
            return append_log(model, message), []
        case Error():
            return _receive_error(model, message), []
        case messages.Standings(rows) if isinstance(model, AtTable):
            return moments.note_standings(replace(model, standings=rows)), []
        case messages.Hands() if isinstance(model, AtTable):
            return replace(model, page=message), []
        case messages.Totals() if isinstance(model, AtTable):
            return replace(model, totals=message), []
        case messages.Over(rows) if isinstance(model, AtTable):
            return _receive_final_standings(model, rows)
    return model, []


def lose_link(model: InSession, reason: str) -> UpdateResult[InSession]:
    """A host that quits after the game may just close the link, which is then its goodbye."""
    if isinstance(model, AtTable) and model.has_final_standings and not model.waits_for_host:
        return end_session(model, Ended("game_over", reason))
    return _close_turn_question(replace(model, link="lost", link_reason=reason)), []


def end_session(model: InSession, ended: Ended) -> UpdateResult[InSession]:
    """A guest at a screen outlasts a host that stops, and is seated when it is back.

    A browser outlasts one that exits after its game too, since it has nowhere else to go.
    """
    outlasts_game = ended.code == "game_over" and model.runs_at_host and model.waits_for_host
    if (ended.code == "host_closed" or outlasts_game) and isinstance(model, AtTable):
        model = replace(model, link="host_stopped", link_reason="", question=None)
        # Final standings have been shown already, so only an unfinished game needs the page.
        if model.table.hand and not model.has_final_standings:
            model = replace(model, page="standings")
        if model.table.hand and model.waits_for_host:
            return model, []
    return replace(model, has_quit=True, ending=(ended.code, ended.text)), [Quit()]


def receive_warning(model: InSession, warning: Warned) -> InSession:
    """Add a warning to the log, and remember one about an unsaved seat or a sign of cheating."""
    if warning.kind == "seat_unsaved":
        model = replace(model, is_seat_remembered=False)
    if warning.kind in _SIGNS_OF_CHEATING:
        model = replace(model, deal_warnings=model.deal_warnings | {warning.kind: warning.text})
    return append_log(model, Said(warning.text))


def _receive_welcome(model: InSession, welcome: Welcome) -> InSession:
    before = model.welcome
    if isinstance(model, AtTable) and welcome.table == model.welcome.table:
        model = replace(model, welcome=welcome, answered_turn=None)
    else:
        model = Connecting(**_visit_fields(replace(model, page=None)), welcome=welcome)
    if before and (before.name, before.table) == (welcome.name, welcome.table):
        # A new game with other card values brings a welcome too, on a link that never dropped.
        return model if model.link == "up" else append_log(model, notes.Reconnected())
    if model.role == "solo" or model.is_room_screen:
        return model
    return append_log(
        model, notes.Arrived(welcome.table, welcome.tables > 1 and model.role == "guest")
    )


def _receive_rules(model: InSession, rules: Rules) -> UpdateResult[InSession]:
    if model.welcome is None:
        return model, []
    # Only solo play remembers its pace, since a table with friends wants another.
    is_new_pace = model.role == "solo" and rules.pace != model.welcome.rules.pace
    effects: list[Effect] = [RememberPace(rules.pace)] if is_new_pace else []
    return replace(model, welcome=replace(model.welcome, rules=rules)), effects


def _receive_final_standings(model: AtTable, rows: tuple[Standing, ...]) -> UpdateResult[AtTable]:
    model = replace(model, standings=rows, has_final_standings=True, page="standings")
    model = replace(model, ended_at=model.now)
    model, effects = leaving.quit_if_due(moments.note_standings(model))
    if model.runs_at_host:  # a guest with a computer of their own keeps their own totals
        effects.append(Send(requests.GetTotals()))
    if model.role == "solo" and model.has_review and model.table.hand and not model.has_quit:
        return replace(model, best_lesson="thinking"), [FindBestLesson(model.language)]
    return model, effects


def _receive_error(model: InSession, error: Error) -> InSession:
    if isinstance(model, AtTable):
        model = replace(model, answered_turn=None)  # if it was a move, the turn is still open
    if error.code == "cannot_save":
        return _close_turn_question(replace(model, link="cannot_save", link_reason=error.text))
    return warn(model, Said(error.text))


def _receive_state(before: InSession, state: State) -> UpdateResult[InSession]:
    """Take in a new state and its events, and then do whatever it has made due."""
    state = _with_one_player_to_a_seat(state)
    arrival = ReceivedState(before.now, state)
    if isinstance(before, AtTable):
        recent = (*before.recent[-_STATES_KEPT:], arrival)
        model = _drop_outdated(before, replace(before, recent=recent))
    elif before.welcome:
        model = _arrive_at_table(before, before.welcome, arrival)
    else:
        return before, []
    model = _remember_events(model, state.events)
    model = _log_events(before, model, state.events)

    model, effects = leaving.quit_if_due(model)
    has_turn_changed = isinstance(before, Connecting) or model.my_turn != before.my_turn
    if has_turn_changed and not model.has_quit:
        model, effects = auto_play.answer_if_free(model)
    if model.is_room_screen and _has_new_company(before, model):
        effects.append(Send(requests.GetTotals()))  # for the league of those who are here
    return _close_turn_question(model), effects


def _arrive_at_table(before: Connecting, welcome: Welcome, arrival: ReceivedState) -> AtTable:
    model = AtTable(**_visit_fields(before), welcome=welcome, recent=(arrival,))
    model = replace(model, link="up", asked_at=model.now)
    if model.table.resumed and not _is_newcomer(model.name, arrival.state):
        return append_log(model, notes.GameResumed(model.table.hand))
    return model


def _remember_events(model: AtTable, events: Sequence[Event]) -> AtTable:
    for event in events:
        model = _remember(model, event)
        model = auto_play.notice_absence(model, event)
    wants_chips = PlayerChanged(model.name, "wants_chips") in events
    return replace(
        model,
        events=(*model.events, *events)[-EVENTS_KEPT:],
        awaits_chips=wants_chips or (model.awaits_chips and model.has_no_chips),
    )


def _log_events(before: InSession, model: AtTable, events: Sequence[Event]) -> AtTable:
    """Add the events to the log, and after them the moments that they make."""
    at_table_before = before if isinstance(before, AtTable) else None
    if at_table_before and at_table_before.table.stage == "lobby":
        model = append_log(model, *map(_in_lobby, events))
    else:
        model = append_log(model, *events)
    return moments.note_state(model, at_table_before)


def _has_new_company(before: InSession, model: AtTable) -> bool:
    """Whether this is a lobby in which other people are seated than before."""
    if model.table.stage != "lobby":
        return False
    if not isinstance(before, AtTable) or before.table.stage != "lobby":
        return True
    return [s.name for s in before.table.seats] != [s.name for s in model.table.seats]


def _is_newcomer(name: str, first_state: State) -> bool:
    """Whether this is the player's first time at the game, going by how their arrival is told."""
    changes = {
        e.change for e in first_state.events if isinstance(e, PlayerChanged) and e.name == name
    }
    return "returned" not in changes and not changes.isdisjoint({"sat", "queued", "watching"})


def _with_one_player_to_a_seat(state: State) -> State:
    """The state, with only the last player in each seat.

    A faulty host may give two players one seat, and views tell seats apart by their numbers.
    """
    seats = {seat.seat: seat for seat in state.table.seats}
    return replace(state, table=replace(state.table, seats=tuple(seats.values())))


def _drop_outdated(before: AtTable, model: AtTable) -> AtTable:
    """Put away whatever the latest state has outdated."""
    model = replace(model, link="up", link_reason="")
    if model.my_turn != before.my_turn:
        model = replace(model, hint=None)
        if model.my_turn is not None:
            model = replace(model, asked_at=model.now, notice=None)
    if model.table.game != before.table.game:
        model = replace(model, last_result=(), draft_form=None)
        model = replace(model, missed_move=None, has_timed_out=False)
        if before.link != "up" and before.you:
            model = append_log(model, notes.GameReplaced())
    if not model.is_over and (before.is_over or before.link == "host_stopped"):
        page = _unread_standings(before)  # play goes on, so any other page is put away
        model = replace(model, page=page, has_final_standings=False, best_lesson=())
    return model


def _unread_standings(before: AtTable) -> LastGame | None:
    """The final standings, if they are on show and have only just come."""
    is_on_show = before.has_final_standings and before.page == "standings"
    has_just_come = before.now - before.ended_at < _SECONDS_TO_READ_STANDINGS
    if is_on_show and has_just_come and before.table.hand:
        return LastGame(before.standings)
    return None


def _remember(model: AtTable, event: Event) -> AtTable:
    match event:
        case Result():
            return replace(
                model,
                last_result=(event,),
                standings_before_result=model.standings,
                result_at=model.now,
            )
        case Refund():
            return replace(model, last_result=(*model.last_result[:1], event))
        case Dealt():
            return replace(model, deals_seen=model.deals_seen + 1)
        case Moved(name=model.name):
            return replace(model, missed_move=event if event.forced else None)
        case Ordered(model.name, "new_game") if model.has_final_standings:
            return replace(model, page=None)  # whoever asks to play again has read them
        case PlayerChanged(model.name, "timed_out"):
            return replace(model, has_timed_out=True)
        case PlayerChanged(model.name, "sitting_in" | "sitting_out" | "sat"):
            return replace(model, missed_move=None, has_timed_out=False)
    return model


def _in_lobby(event: Event) -> News:
    """What an event means in the lobby, where `new_game` only changes the settings."""
    if isinstance(event, Ordered) and event.order == "new_game":
        return notes.SettingsChanged(event.by)
    return event


def _close_turn_question(model: InSession) -> InSession:
    """Close a question about a turn that is no longer open."""
    question = model.question
    if isinstance(question, BetAmount | ConfirmMove) and isinstance(model, AtTable):
        return model if question.turn == model.my_turn else replace(model, question=None)
    return model


def _visit_fields(model: SessionBase) -> dict[str, Any]:
    return {name: getattr(model, name) for name in SessionBase.__struct_fields__}
