"""Puts together the view of the start screen."""

from datetime import datetime

from fifteen_client.address import NearbyGame
from fifteen_client.model import questions as q
from fifteen_client.model.inputs import Answer, Pick
from fifteen_client.model.start import latest_unfinished
from fifteen_client.model.state import Report, Start
from fifteen_client.view.form import TITLES, form_question, setting_question
from fifteen_client.view.notes import notice_view
from fifteen_client.view.pages import rules_page
from fifteen_client.view.questions import confirm, type_in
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
from fifteen_client.view.words import Line, Page, Voice, counted, listing
from fifteen_protocol.settings import GameSettings

_TAGLINE = "Get as close to 15 as you dare, and not over."
_GAMES_SHOWN = 6


def start_view(model: Start, voice: Voice) -> StartView:
    question = _question(model, voice)
    is_ready = model.nearby is not None or not model.none_found
    return StartView(
        now=model.now,
        has_quit=model.has_quit,
        title="F I F T E E N",
        tagline=_TAGLINE,
        options=() if model.offers == "name" else _options(model, voice),
        remarks=_remarks(model),
        prompt=_prompt(model),
        is_ready=is_ready,
        saved_game=_saved_game(model.question),
        asked=question and Asked(model.questions_asked, question),
        page=_page(model, voice),
        notice=notice_view(model, voice),
        announcements=_announcements(model, voice) if model.offers != "name" else (),
    )


def describe_game(game: NearbyGame, voice: Voice) -> str:
    password = ", password" if game.password else ""
    return f"{game.address}  {game.name}, {counted(game.players, 'player')}{password}"


def _options(model: Start, voice: Voice) -> tuple[Button, ...]:
    nearby = [
        Button(str(number), f"Join {describe_game(game, voice)}", Pick(game.address))
        for number, game in enumerate((model.nearby or ())[:_GAMES_SHOWN], 1)
    ]
    own = [
        Button("p", TITLES["play"], Pick("play"), words=("play",)),
        Button("a", "Start a party, played on phones", Pick("party"), words=("party",)),
        Button("l", "Learn to play, in two minutes", Pick("learn"), words=("learn", "lesson")),
        Button("h", TITLES["host"], Pick("host"), words=("host",)),
    ]
    past = [
        Button("g", "Past games", Pick("history"), words=("history",)),
        Button("t", "The league table", Pick("league"), words=("league",)),
        Button("y", "Review your last game", Pick("review"), words=("review",)),
    ]
    offers_all = model.offers == "everything"
    return (
        *_resume(model),
        *nearby,
        *(own if offers_all else []),
        Button("j", "Join by address", Pick("join"), words=("join",)),
        *(past if offers_all else []),
        Button("n", "Change your name", Pick("name"), model.name, ("name",)),
        Button("?", "Read the rules", Pick("rules"), words=("help", "rules")),
        Button("q", "Quit", Pick("quit"), words=("quit", "exit")),
    )


def _resume(model: Start) -> list[Button]:
    if (latest := latest_unfinished(model)) is None:
        return []
    game, saved = latest
    label = "Resume your solo game" if game == "play" else "Resume the game that you hosted"
    return [Button("r", label, Pick("resume"), counted(saved.hands_played, "hand"), ("resume",))]


def _remarks(model: Start) -> tuple[Line, ...]:
    remarks = [Line(model.league_line, "hint")] if model.league_line else []
    if model.report_progress:
        done, total = model.report_progress
        remarks = [
            Line(f"Going over your hands: {done} of {total}." if total else "Reading…", "hint")
        ]
    if model.none_found and not model.nearby:
        remarks.append(Line(f"Looking for games nearby… {model.none_found}", "news"))
    return tuple(remarks)


def _prompt(model: Start) -> str:
    own = (
        "play to play against bots, party for a game on phones, learn for a lesson, host to host, "
        "history, league, review, "
    )
    return (
        f"You are {model.name}. Type {own if model.offers == 'everything' else ''}a game's number "
        "or an address to join it, look to search again, name and a new name, help, or quit."
    )


def _announcements(model: Start, voice: Voice) -> tuple[Announcement, ...]:
    games = [
        f"{number}: {describe_game(game, voice)}"
        for number, game in enumerate(model.nearby or (), 1)
    ]
    if model.nearby == () and model.none_found:
        games = [f"No game was found nearby. {model.none_found}"]
    return (
        Announcement("title", True, f"Fifteen. {_TAGLINE}"),
        *(Announcement("resume", True, f"{b.text}. Type resume for it.") for b in _resume(model)),
        Announcement("league", model.league_line, model.league_line),
        *(Announcement(f"game {number}", text, text) for number, text in enumerate(games)),
    )


def _page(model: Start, voice: Voice) -> Page | None:
    if isinstance(model.page, Report):
        return Page(model.page.title, list(model.page.lines))
    return rules_page(GameSettings().rules(), voice) if model.page else None


def _question(model: Start, voice: Voice) -> QuestionView | None:
    match model.question:
        case q.YourName() if model.offers == "name":
            text = "What should we call you?"
            prompt = f"{text} Type a name, or press Enter for {model.name}."
            note = "Others see it at the table. You can change it on the start screen."
            return TextQuestion("Name", prompt, "done", model.name, title=text, note=note)
        case q.YourName():
            return type_in("Name", "done")
        case q.HostAddress():
            return type_in("Address", "done")
        case q.ResumeOrNew(game, unfinished):
            return _resume_or_new(TITLES[game], unfinished)
        case q.ResumePassword():
            text = "This game has a password: give it again, or a new one."
            return TextQuestion(
                "Password", text, "resume", is_secret=True, title="Host a game", note=text
            )
        case q.FillForm(form):
            return form_question(form, model, voice)
        case q.SettingValue(form, name):
            return setting_question(form, name, model, voice)
        case q.OtherPort(_, busy, free):
            return confirm(f"Port {busy} is in use, perhaps by another game. Host on port {free}?")
    return None


def _resume_or_new(title: str, game: q.Unfinished) -> ListQuestion:
    stacks = listing(f"{row.name} has {counted(row.chips, 'chip')}" for row in game.standings)
    prompt = (
        f"{title}. You have an unfinished game. {_summary(game)} {stacks}. Press Enter to resume "
        "it, or type one of these, or back:"
    )
    resume = Button("r", "Resume it", Answer("resume"), words=("resume", "y", "yes", "go", "ok"))
    new = Button(
        "n", "New game; this one stays saved", Answer("new"), words=("new", "new game", "no")
    )
    return ListQuestion(title, prompt, (resume, new), default=resume)


def _saved_game(question: q.Question | None) -> SavedGameView | None:
    if not isinstance(question, q.ResumeOrNew):
        return None
    rows = question.unfinished.standings
    players = tuple(
        (r.name, "(bot)" if r.bot else "", counted(r.chips, "chip"), r.net) for r in rows
    )
    return SavedGameView("You have an unfinished game.", _summary(question.unfinished), players)


def _summary(game: q.Unfinished) -> str:
    began = f"{datetime.fromtimestamp(game.began):%Y-%m-%d at %H:%M}"
    tables = f" It is one of {game.tables} tables." if game.tables > 1 else ""
    return f"Begun on {began}, {game.style}, {counted(game.hands_played, 'hand')} played.{tables}"
