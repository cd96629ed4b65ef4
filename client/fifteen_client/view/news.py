"""The news on a phone: what has just happened to this player, and what they can do now.

A terminal has room for its log. A phone has not, so whatever matters is said here, whole, and
stays for as long as it matters.
"""

from fifteen_client.model import notes
from fifteen_client.model.notes import LogEntry
from fifteen_client.model.state import AtTable
from fifteen_client.view import status
from fifteen_client.view.guidance import guidance
from fifteen_client.view.notes import log_lines
from fifteen_client.view.position import missed_turn, planned_exit
from fifteen_client.view.results import explain_result
from fifteen_client.view.types import GameView
from fifteen_client.view.words import Line, Voice
from fifteen_protocol.events import Ordered, Refund, Result

_ANNOUNCEMENT_SECONDS = 8.0
_MARGIN = 0.005  # so that the next view is made just after the news has gone
_SHOWN_BY_THE_TABLE = ("start", "pause", "resume")


def news(model: AtTable, view: GameView, voice: Voice) -> list[Line]:
    """The news, the most pressing first."""
    if view.table is None or model.link != "up":
        return [view.advice]
    if view.table.is_revealing:
        return []
    lines = [Line(banner, "heading") for banner in view.table.banners]
    announcement = _latest_announcement(model)
    if announcement:
        lines += [each.line for each in log_lines(announcement, voice)]
    lines += [
        Line(missed_turn(model, voice), "warning"),
        Line(planned_exit(model, voice), "warning"),
    ]
    if _last_result_matters(model):
        lines.append(Line(_last_result(model, voice), "result"))
    aside = status.hint_or_progress(model, voice)
    if aside:
        lines.append(Line(aside, "hint"))
    elif view.advice.tone == "news":
        lines.append(Line(guidance(model, voice), "news"))
    return [line for line in lines if line.text]


def news_expires_in(model: AtTable) -> float | None:
    """The seconds until time alone changes the news."""
    announcement = _latest_announcement(model)
    if announcement is None:
        return None
    return announcement.at + _ANNOUNCEMENT_SECONDS - model.now + _MARGIN


def _latest_announcement(model: AtTable) -> LogEntry | None:
    """An order, a warning or a change of seat, if one has only just come."""
    for entry in reversed(model.log):
        if model.now - entry.at >= _ANNOUNCEMENT_SECONDS:
            return None
        if _is_announcement(entry):
            return entry
    return None


def _is_announcement(entry: LogEntry) -> bool:
    match entry.news:
        case Ordered(order=order) if order in _SHOWN_BY_THE_TABLE:
            return False
        case Refund() | notes.Arrived():
            return True
    is_warning = any(each.line.tone == "warning" for each in log_lines(entry, Voice()))
    return is_warning and not isinstance(entry.news, notes.Moment)


def _last_result_matters(model: AtTable) -> bool:
    """A result stays into the next hand, until this player moves or the cards are dealt."""
    if model.table.phase in ("result", "waiting"):
        return True
    has_moved = model.me is not None and model.me.last is not None
    return model.table.phase == "ante" and not has_moved


def _last_result(model: AtTable, voice: Voice) -> str:
    results = [event for event in model.last_result if isinstance(event, Result)]
    if not results:
        return ""
    sentences = explain_result(results[0], voice)
    if model.legal:
        sentences = sentences[:1]  # a turn needs the room
    text = " ".join(sentences)
    if model.table.phase == "ante":
        return voice.say("In the hand before: {result}", result=text)
    return text
