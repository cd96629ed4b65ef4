"""Puts together the view of the start screen."""

from datetime import datetime

from fifteen_client.address import NearbyGame
from fifteen_client.model import questions as q
from fifteen_client.model.inputs import Answer, Pick
from fifteen_client.model.start import latest_unfinished
from fifteen_client.model.state import AtStart, ReportPage
from fifteen_client.view.buttons import language_label, translated_button, typed_words
from fifteen_client.view.form import TITLES, form_question, setting_question, value_name
from fifteen_client.view.notes import notice_view
from fifteen_client.view.pages import rules_page
from fifteen_client.view.questions import confirmation, language_question, text_question
from fifteen_client.view.types import (
    Announcement,
    Asked,
    Button,
    ListQuestion,
    QuestionView,
    SavedGameView,
    StartView,
    TextQuestion,
)
from fifteen_client.view.words import Line, Page, Voice
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.settings import GameSettings

_TAGLINE = Phrase("Get as close to 15 as you dare, and not over.")
_GAMES_SHOWN = 6
# What may be typed for each choice of the menu.
_WORDS = {
    "resume": Phrase.in_context("words to type at the start", "resume"),
    "play": Phrase.in_context("words to type at the start", "play"),
    "party": Phrase.in_context("words to type at the start", "party"),
    "learn": Phrase.in_context("words to type at the start", "learn, lesson"),
    "host": Phrase.in_context("words to type at the start", "host"),
    "join": Phrase.in_context("words to type at the start", "join"),
    "history": Phrase.in_context("words to type at the start", "history"),
    "league": Phrase.in_context("words to type at the start", "league"),
    "review": Phrase.in_context("words to type at the start", "review"),
    "name": Phrase.in_context("words to type at the start", "name"),
    "language": Phrase.in_context("words to type at the start", "language"),
    "rules": Phrase.in_context("words to type at the start", "help, rules"),
    "quit": Phrase.in_context("words to type at the start", "quit, exit"),
}
_RESUME_WORDS = Phrase.in_context("words to type", "resume, y, yes, go, ok")
_NEW_GAME_WORDS = Phrase.in_context("words to type", "new, new game, no")


def start_view(model: AtStart, voice: Voice) -> StartView:
    """All that a console shows of the start screen."""
    question = _question(model, voice)
    is_ready = model.nearby is not None or not model.none_found_advice
    return StartView(
        now=model.now,
        voice=voice,
        has_quit=model.has_quit,
        title=voice.say("F I F T E E N"),
        tagline=voice.say(_TAGLINE),
        options=() if model.offers == "name" else _options(model, voice),
        remarks=_remarks(model, voice),
        prompt=_prompt(model, voice),
        is_ready=is_ready,
        saved_game=_saved_game(model.question, voice),
        asked=Asked(model.questions_asked, question) if question else None,
        page=_page(model, voice),
        notice=notice_view(model, voice),
        announcements=_announcements(model, voice) if model.offers != "name" else (),
    )


def describe_game(game: NearbyGame, voice: Voice) -> str:
    """One line about a game nearby."""
    facts = [game.name, voice.say_count("{count} player", "{count} players", game.players)]
    if game.password:
        facts.append(voice.say_in("a game has one", "password"))
    return f"{game.address}  {', '.join(facts)}"


def _options(model: AtStart, voice: Voice) -> tuple[Button, ...]:
    offers_everything = model.offers == "everything"
    options = []
    resume = _resume_option(model, voice)
    if resume:
        options.append(resume)
    for number, game in enumerate((model.nearby or ())[:_GAMES_SHOWN], 1):
        label = voice.say("Join {game}", game=describe_game(game, voice))
        options.append(Button(str(number), label, Pick(game.address)))
    if offers_everything:
        options += [
            _option("p", TITLES["play"], Pick("play"), voice),
            _option("a", Phrase("Start a party, played on phones"), Pick("party"), voice),
            _option("l", Phrase("Learn to play, in two minutes"), Pick("learn"), voice),
            _option("h", TITLES["host"], Pick("host"), voice),
        ]
    options.append(_option("j", Phrase("Join by address"), Pick("join"), voice))
    if offers_everything:
        options += [
            _option("g", Phrase("Past games"), Pick("history"), voice),
            _option("t", Phrase("The league table"), Pick("league"), voice),
            _option("y", Phrase("Review your last game"), Pick("review"), voice),
        ]
    language_words = tuple(typed_words(_WORDS["language"], voice))
    options += [
        _option("n", Phrase("Change your name"), Pick("name"), voice, model.name),
        Button("%", language_label(), Pick("language"), words=language_words),
        _option("?", Phrase("Read the rules"), Pick("rules"), voice),
        _option("q", Phrase.in_context("start screen", "Quit"), Pick("quit"), voice),
    ]
    return tuple(options)


def _option(key: str, label: Phrase, given: Pick, voice: Voice, note: str = "") -> Button:
    words = typed_words(_WORDS[str(given.choice)], voice)
    return translated_button(voice, key, label, given, note, words)


def _resume_option(model: AtStart, voice: Voice) -> Button | None:
    latest = latest_unfinished(model)
    if latest is None:
        return None
    game, saved = latest
    if game == "play":
        label = Phrase("Resume your solo game")
    else:
        label = Phrase("Resume the game that you hosted")
    hands = voice.say_count("{count} hand", "{count} hands", saved.hands_played)
    return _option("r", label, Pick("resume"), voice, hands)


def _remarks(model: AtStart, voice: Voice) -> tuple[Line, ...]:
    remarks = []
    if model.report_progress:
        remarks.append(Line(_progress(*model.report_progress, voice), "hint"))
    elif model.league_line:
        remarks.append(Line(model.league_line, "hint"))
    if model.none_found_advice and not model.nearby:
        looking = voice.say("Looking for games nearby…")
        remarks.append(Line(f"{looking} {voice.say(model.none_found_advice)}", "news"))
    return tuple(remarks)


def _progress(done: int, total: int, voice: Voice) -> str:
    if not total:
        return voice.say("Reading…")
    return voice.say("Going over your hands: {done} of {total}.", done=done, total=total)


def _prompt(model: AtStart, voice: Voice) -> str:
    if model.offers == "everything":
        return voice.say(
            "You are {name}. Type play to play against bots, party for a game on phones, learn for "
            "a lesson, host to host, history, league, review, a game's number or an address to "
            "join it, look to search again, name and a new name, language, help, or quit.",
            name=model.name,
        )
    return voice.say(
        "You are {name}. Type a game's number or an address to join it, look to search again, "
        "name and a new name, language, help, or quit.",
        name=model.name,
    )


def _announcements(model: AtStart, voice: Voice) -> tuple[Announcement, ...]:
    title = voice.say("Fifteen. {tagline}", tagline=_TAGLINE)
    announcements = [Announcement("title", gist=True, text=title)]
    resume = _resume_option(model, voice)
    if resume:
        text = voice.say("{option}. Type resume for it.", option=resume.text)
        announcements.append(Announcement("resume", gist=True, text=text))
    announcements.append(Announcement("league", model.league_line, model.league_line))
    for index, line in enumerate(_games_found(model, voice)):
        announcements.append(Announcement(f"game {index}", line, line))
    return tuple(announcements)


def _games_found(model: AtStart, voice: Voice) -> list[str]:
    if model.nearby == () and model.none_found_advice:
        return [f"{voice.say('No game was found nearby.')} {voice.say(model.none_found_advice)}"]
    games = enumerate(model.nearby or (), 1)
    return [f"{number}: {describe_game(game, voice)}" for number, game in games]


def _page(model: AtStart, voice: Voice) -> Page | None:
    if isinstance(model.page, ReportPage):
        return Page(voice.say(model.page.title), list(model.page.lines))
    return rules_page(GameSettings().rules(), voice) if model.page else None


def _question(model: AtStart, voice: Voice) -> QuestionView | None:
    done = voice.say_in("button", "done")
    match model.question:
        case q.YourName() if model.offers == "name":
            return _first_name_question(model.name, voice)
        case q.YourName():
            return text_question(voice.say("Name"), done, voice)
        case q.HostAddress():
            return text_question(voice.say("Address"), done, voice)
        case q.PickLanguage():
            return language_question(voice)
        case q.ResumeOrNew(game, unfinished):
            return _resume_or_new(voice.say(TITLES[game]), unfinished, voice)
        case q.ResumePassword():
            return _password_question(voice)
        case q.FillForm(form):
            return form_question(form, model, voice)
        case q.SettingValue(form, name):
            return setting_question(form, name, model, voice)
        case q.OtherPort(_, busy, free):
            text = voice.say(
                "Port {busy} is in use, perhaps by another game. Host on port {free}?",
                busy=busy,
                free=free,
            )
            return confirmation(text, voice)
    return None


def _first_name_question(suggestion: str, voice: Voice) -> TextQuestion:
    title = voice.say("What should we call you?")
    how = voice.say("Type a name, or press Enter for {name}.", name=suggestion)
    return TextQuestion(
        voice.say("Name"),
        prompt=f"{title} {how}",
        submit_label=voice.say_in("button", "done"),
        suggestion=suggestion,
        title=title,
        note=voice.say("Others see it at the table. You can change it on the start screen."),
    )


def _password_question(voice: Voice) -> TextQuestion:
    prompt = voice.say("This game has a password: give it again, or a new one.")
    return TextQuestion(
        voice.say_in("setting", "Password"),
        prompt,
        submit_label=voice.say_in("answer", "resume"),
        is_secret=True,
        title=voice.say(TITLES["host"]),
        note=prompt,
    )


def _resume_or_new(title: str, game: q.Unfinished, voice: Voice) -> ListQuestion:
    stacks = voice.all_of(
        voice.say_count(
            "{name} has {count} chip", "{name} has {count} chips", row.chips, name=row.name
        )
        for row in game.standings
    )
    sentences = [
        f"{title}.",
        voice.say("You have an unfinished game."),
        _summary(game, voice),
        f"{stacks}.",
        voice.say("Press Enter to resume it, or type one of these, or back:"),
    ]
    resume = translated_button(
        voice, "r", Phrase("Resume it"), Answer("resume"), words=typed_words(_RESUME_WORDS, voice)
    )
    label = Phrase("New game; this one stays saved")
    new = translated_button(
        voice, "n", label, Answer("new"), words=typed_words(_NEW_GAME_WORDS, voice)
    )
    return ListQuestion(title, " ".join(sentences), (resume, new), default=resume)


def _saved_game(question: q.Question | None, voice: Voice) -> SavedGameView | None:
    if not isinstance(question, q.ResumeOrNew):
        return None
    players = []
    for row in question.unfinished.standings:
        remark = voice.say("(bot)") if row.bot else ""
        stack = voice.say_count("{count} chip", "{count} chips", row.chips)
        players.append((row.name, remark, stack, row.net))
    heading = voice.say("You have an unfinished game.")
    return SavedGameView(heading, _summary(question.unfinished, voice), tuple(players))


def _summary(game: q.Unfinished, voice: Voice) -> str:
    began = datetime.fromtimestamp(game.began)
    summary = voice.say_count(
        "Begun on {date} at {time}, {style}, {count} hand played.",
        "Begun on {date} at {time}, {style}, {count} hands played.",
        game.hands_played,
        date=f"{began:%Y-%m-%d}",
        time=f"{began:%H:%M}",
        style=value_name(game.style, voice),
    )
    if game.tables == 1:
        return summary
    tables = voice.say_count(
        "It is one of {count} table.", "It is one of {count} tables.", game.tables
    )
    return f"{summary} {tables}"
