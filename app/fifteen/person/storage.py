"""Does for a client what needs this person's own folder: remembering, and finding a saved game."""

import os

from fifteen import home
from fifteen.language import keep_language
from fifteen_client.model import effects
from fifteen_client.model.form import PASSWORD, OwnGame
from fifteen_client.model.inputs import SetUpLoaded
from fifteen_client.model.questions import Unfinished
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import tidy_phrase
from fifteen_server.settings import StartError


def store(effect: effects.Storage) -> SetUpLoaded | None:
    """Carry out one of the client's effects that reads or writes this person's folder."""
    match effect:
        case effects.LoadSetUp(game):
            return _load_set_up(game)
        case effects.RememberChoices(game, texts):
            home.remember_choices(game, texts)
        case effects.RememberName(name):
            home.remember_name(name)
        case effects.RememberLanguage(code):
            keep_language(code)
        case effects.RememberAutoPlay(is_on):
            home.remember_auto_play(is_on)
        case effects.RememberPace(pace):
            home.remember_pace(pace)
    return None


def _load_set_up(game: OwnGame) -> SetUpLoaded:
    texts = {}
    trouble = ""
    try:
        texts = home.remembered_choices(game)
    except home.BadChoicesFile as problem:
        trouble = _about_bad_file(problem)
    texts[PASSWORD] = os.environ.get("FIFTEEN_PASSWORD", "")
    if game == "play":
        texts["pace"] = f"{home.default_pace():g}"
    try:
        return SetUpLoaded(game, texts, unfinished_game(game), trouble)
    except StartError as problem:
        return SetUpLoaded(game, texts, trouble=tidy_phrase(problem.cause))


def _about_bad_file(problem: home.BadChoicesFile) -> Phrase:
    if problem.line is None:
        return Phrase(
            "{file} is not a JSON object, so these are the default settings.",
            file=problem.file_name,
        )
    return Phrase(
        "{file} is not a JSON object (see line {line}), so these are the default settings.",
        file=problem.file_name,
        line=problem.line,
    )


def unfinished_game(game: OwnGame) -> Unfinished | None:
    """A summary of the game that `play` or `host` would resume, if any. Raises StartError."""
    from fifteen_server.storage.folder import latest_unfinished  # not needed for the first screen

    tables = latest_unfinished(home.home(), "solo" if game == "play" else "hosted")
    if not tables:
        return None
    saved = next((table for table in tables if table.ledger.host), tables[0])
    return Unfinished(
        began=saved.began,
        style=saved.ledger.settings.style,
        hands_played=saved.ledger.hands_played,
        standings=saved.ledger.standings(),
        has_password=any(table.ledger.had_password for table in tables),
        tables=len(tables),
    )
