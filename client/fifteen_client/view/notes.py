"""The log and refusals, in words."""

from functools import lru_cache

from fifteen_client.model import commands, notes
from fifteen_client.model.notes import LogEntry, News, RefusalReason
from fifteen_client.model.state import LOG_ENTRIES, AtTable, Model
from fifteen_client.view.form import explain
from fifteen_client.view.invitation import directions
from fifteen_client.view.moments import moment_in_words
from fifteen_client.view.narration import narrate
from fifteen_client.view.types import LogLine, NoticeView
from fifteen_client.view.why_not import why_not
from fifteen_client.view.words import Line, Voice
from fifteen_protocol import limits
from fifteen_protocol.events import Dealt, Drew, Moved, RoundBegan
from fifteen_protocol.messages import Chat
from fifteen_protocol.text import excerpt

_MOST_CLIENTS = 32  # in one process: the host's computer runs one for each of its guests


@lru_cache(maxsize=LOG_ENTRIES * _MOST_CLIENTS)
def log_lines(entry: LogEntry, voice: Voice) -> tuple[LogLine, ...]:
    """The lines for one entry of the log. The cache's key has the language, as part of `voice`."""
    voice_at_the_time = Voice(entry.me, voice.spoken, language=voice.language)
    lines = _news_in_words(entry.news, voice_at_the_time)
    return tuple(LogLine(entry.number, line, is_on_table(entry.news)) for line in lines)


def notice_view(model: Model, voice: Voice) -> NoticeView | None:
    if model.notice is None:
        return None
    return NoticeView(_problem_in_words(model.notice.problem, model, voice), model.notice)


def is_on_table(news: News) -> bool:
    """Whether the table shows this news itself, so that a screen's log can leave it out.

    Bets and passes stay in the log, since the table forgets them when the round ends.
    """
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
            said = voice.about(name, 'You say: "{text}"', '{name} says: "{text}"', text=text)
            return [Line(said, "chat")]
        case notes.Said(text):
            return [Line(voice.say(text), "warning")]
        case notes.Arrived():
            return [Line(_arrived(news, voice), "news")]
        case notes.LanguageChanged():
            said = voice.say("The language is now {language}.", language=voice.language.name)
            return [Line(said, "news")]
        case notes.Reconnected():
            return [Line(voice.say("Connected again."), "warning")]
        case notes.GameReplaced():
            return [Line(voice.say("This is a new game, with new stacks."), "warning")]
        case notes.GameResumed(hand):
            text = voice.say(
                "Resumed the saved game at hand {number}, as {name}.", number=hand, name=voice.me
            )
            return [Line(text, "warning")]
        case notes.SettingsChanged(by):
            text = voice.about(
                by, "You change the game's settings.", "{name} changes the game's settings."
            )
            return [Line(text, "warning")]
        case notes.WentBroke(name):
            text = voice.about(name, "You have no chips left.", "{name} has no chips left.")
            return [Line(text, "result")]
        case notes.AddressChanged():
            return _address_changed(news, voice)
        case notes.KnockedOut() | notes.ExactFifteen() | notes.Bluffed():
            return [Line(moment_in_words(news, voice), "result")]
        case notes.AnteRose() | notes.LastHandBegan() | notes.WentAllIn():
            return [Line(moment_in_words(news, voice), "warning")]
    return narrate(news, voice)


def _arrived(news: notes.Arrived, voice: Voice) -> str:
    text = voice.say("You are {name}, at table {table}.", name=voice.me, table=news.table)
    if news.has_other_tables:
        text += " " + voice.say("The menu lists the others.")
    return text


def _address_changed(news: notes.AddressChanged, voice: Voice) -> list[Line]:
    lines = [Line(voice.say("This computer's address has changed."), "warning")]
    for direction in directions(news.invitation, voice):
        if direction.is_way_in:
            lines.append(Line(str(direction), "news"))
    return lines


def _problem_in_words(problem: RefusalReason, model: Model, voice: Voice) -> str:
    match problem:
        case notes.Said(text):
            return voice.say(text)
        case notes.NotOffered(name) if isinstance(model, AtTable):
            return why_not(commands.BY_NAME[name], model, voice)
        case notes.BadAmount(typed) if isinstance(model, AtTable) and "bet" in model.legal:
            return _bad_amount(typed, model, voice)
        case notes.NotOffered() | notes.BadAmount():
            return voice.say("That is not possible now.")
        case notes.Offline():
            return voice.say("That was not sent: wait until the host is back.")
        case notes.BegunTooEarly():
            return voice.say("That came before your turn began: make your move again.")
        case notes.WrongCall(cost):
            return voice.say('A call costs {chips}: type "call", or bet an amount.', chips=cost)
        case notes.ChatTooLong(length):
            return voice.say(
                "Chat takes {most} characters, not {length}.",
                most=limits.CHAT_LENGTH,
                length=length,
            )
        case notes.NotAnOption(typed, ()):
            return voice.say('"{typed}" is not in the list.', typed=excerpt(typed))
        case notes.NotAnOption(typed, options):
            return voice.say(
                'Say {options}, not "{typed}".', options=voice.one_of(options), typed=excerpt(typed)
            )
        case notes.NobodyToChoose():
            return voice.say("There is nobody to choose: they must join first.")
        case notes.ClaimHasGone():
            return voice.say("That claim no longer needs your answer.")
        case notes.AlreadyAtTable():
            return voice.say("You are at that table already.")
        case notes.GameHasBegun():
            return voice.say(
                "The game has begun. Go back, and choose New game: your choices are kept for it."
            )
        case notes.NoSuchTable(name):
            return voice.say(
                "No table is called {table}, and the host has room for no more.", table=name
            )
    return explain(problem, voice)


def _bad_amount(typed: str, model: AtTable, voice: Voice) -> str:
    least, most = model.bet_range
    fields = {"least": least, "most": most, "typed": excerpt(typed)}
    if "call" in model.legal:
        return voice.say('Raise to a whole number from {least} to {most}, not "{typed}".', **fields)
    return voice.say('Bet a whole number from {least} to {most}, not "{typed}".', **fields)
