"""The log and refusals, in words."""

from functools import lru_cache

from fifteen_client.model import commands, notes
from fifteen_client.model.notes import LogEntry, News, Problem
from fifteen_client.model.state import LOG_ENTRIES, AtTable, Model
from fifteen_client.view.form import explain
from fifteen_client.view.invitation import directions
from fifteen_client.view.moments import moment_in_words
from fifteen_client.view.narration import narrate
from fifteen_client.view.types import LogLine, NoticeView
from fifteen_client.view.why_not import why_not
from fifteen_client.view.words import Line, Voice, listing, sentence
from fifteen_protocol import limits
from fifteen_protocol.events import Dealt, Drew, Moved, RoundBegan
from fifteen_protocol.messages import Chat
from fifteen_protocol.text import excerpt

_MOST_CLIENTS = 32  # in one process: the host's computer runs one for each of its guests


@lru_cache(maxsize=LOG_ENTRIES * _MOST_CLIENTS)
def log_lines(entry: LogEntry, voice: Voice) -> tuple[LogLine, ...]:
    lines = _news_in_words(entry.news, Voice(entry.me, voice.spoken, language=voice.language))
    return tuple(LogLine(entry.number, line, is_on_table(entry.news)) for line in lines)


def notice_view(model: Model, voice: Voice) -> NoticeView | None:
    if model.notice is None:
        return None
    return NoticeView(_problem_in_words(model.notice.problem, model, voice), model.notice)


def is_on_table(news: News) -> bool:
    """Bets and passes stay in the log, since the table forgets them when the round ends."""
    match news:
        case Moved(action="check" | "play" | "enough", forced=False):
            return True
        case Dealt(attempt=1) | RoundBegan() | Drew(stopped=False):
            return True
        case notes.ExactFifteen() | notes.WentAllIn():
            return True
    return False


def _news_in_words(news: News, voice: Voice) -> list[Line]:
    match news:
        case Chat(name, text):
            return [Line(sentence(f'{voice.does(name, "say")}: "{text}"'), "chat")]
        case notes.Said(text):
            return [Line(text, "warning")]
        case notes.Arrived(table, has_other_tables):
            others = " The menu lists the others." if has_other_tables else ""
            return [Line(f"You are {voice.me}, at table {table}.{others}", "news")]
        case notes.Reconnected():
            return [Line("Connected again.", "warning")]
        case notes.GameReplaced():
            return [Line("This is a new game, with new stacks.", "warning")]
        case notes.GameResumed(hand):
            return [Line(f"Resumed the saved game at hand {hand}, as {voice.me}.", "warning")]
        case notes.SettingsChanged(by):
            return [Line(sentence(f"{voice.does(by, 'change')} the game's settings."), "warning")]
        case notes.WentBroke(name):
            return [Line(sentence(f"{voice.does(name, 'have')} no chips left."), "result")]
        case notes.AddressChanged(invitation):
            ways = (
                Line(str(way), "news") for way in directions(invitation, voice) if way.is_way_in
            )
            return [Line("This computer's address has changed.", "warning"), *ways]
    if isinstance(news, notes.Moment):
        is_of_result = isinstance(news, notes.KnockedOut | notes.ExactFifteen | notes.Bluffed)
        return [Line(moment_in_words(news, voice), "result" if is_of_result else "warning")]
    return narrate(news, voice)


def _problem_in_words(problem: Problem, model: Model, voice: Voice) -> str:
    match problem:
        case notes.Said(text):
            return text
        case notes.NotOffered(name) if isinstance(model, AtTable):
            return why_not(commands.BY_NAME[name], model, voice)
        case notes.BadAmount(typed) if isinstance(model, AtTable) and "bet" in model.legal:
            verb, (least, most) = "Raise to" if "call" in model.legal else "Bet", model.bet_range
            return f'{verb} a whole number from {least} to {most}, not "{excerpt(typed)}".'
        case notes.NotOffered() | notes.BadAmount():
            return "That is not possible now."
        case notes.Offline():
            return "That was not sent: wait until the host is back."
        case notes.BegunTooEarly():
            return "That came before your turn began: make your move again."
        case notes.WrongCall(cost):
            return f'A call costs {cost}: type "call", or bet an amount.'
        case notes.ChatTooLong(length):
            return f"Chat takes {limits.CHAT_LENGTH} characters, not {length}."
        case notes.NotAnOption(typed, ()):
            return f'"{excerpt(typed)}" is not in the list.'
        case notes.NotAnOption(typed, options):
            return f'Say {listing(options, "or")}, not "{excerpt(typed)}".'
        case notes.NobodyToChoose():
            return "There is nobody to choose: they must join first."
        case notes.ClaimHasGone():
            return "That claim no longer needs your answer."
        case notes.AlreadyAtTable():
            return "You are at that table already."
        case notes.GameHasBegun():
            return "The game has begun. Go back, and choose New game: your choices are kept for it."
        case notes.NoSuchTable(name):
            return f"No table is called {name}, and the host has room for no more."
    return explain(problem, voice)
