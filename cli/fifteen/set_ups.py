"""Fills in the set-up screen of a game: last time's choices, and any game to resume.

The host's code is imported only when it is needed, so that the first screen does not wait for it.
"""

import os
import time

from fifteen.home import home, remember_choices, remembered_choices
from fifteen_client.text.words import counted
from fifteen_client.ui.form import GAME_FIELDS, PASSWORD, Form
from fifteen_client.ui.start import GamePlan, OwnGame, SetUp, Unfinished
from fifteen_protocol.setting_kinds import Until
from fifteen_protocol.settings import SETTINGS, Chosen
from fifteen_protocol.text import tidy
from fifteen_server.settings import StartError


class SetUps:
    """Each form is kept, so that a game which cannot start loses nothing that was typed."""

    def __init__(self) -> None:
        self._forms: dict[OwnGame, Form] = {}

    def open(self, command: OwnGame) -> SetUp:
        notice = ""
        if command not in self._forms:
            self._forms[command] = _default_form(command)
            try:
                self._forms[command].restore(remembered_choices(command))
            except ValueError:
                notice = f"{command}.json is not a JSON object, so these are the usual settings."
        try:
            return SetUp(command, self._forms[command], _unfinished_game(command), notice)
        except StartError as problem:
            cause = tidy(str(problem)).removesuffix("; --new would start another game.")
            return SetUp(command, self._forms[command], notice=f"{cause.rstrip('.')}.")

    def remember(self, plan: GamePlan) -> None:
        if not plan.resumes:
            remember_choices(plan.command, self._forms[plan.command].to_remember())


def chosen_settings(plan: GamePlan) -> Chosen:
    """The values that the form gives for the game's settings."""
    chosen = plan.choices._asdict()
    if plan.choices.until:
        chosen["minutes"] = Until(plan.choices.until.timestamp())
    return {name: chosen[name] for name in SETTINGS if chosen.get(name) is not None}


def _default_form(command: OwnGame) -> Form:
    if command == "play":
        return Form(GAME_FIELDS, {}, is_solo=True)
    return Form((*GAME_FIELDS, PASSWORD), {PASSWORD.name: os.environ.get("FIFTEEN_PASSWORD", "")})


def _unfinished_game(command: OwnGame) -> Unfinished | None:
    from fifteen_server.storage.folder import latest_unfinished

    games = latest_unfinished(home(), "solo" if command == "play" else "hosted")
    if not games:
        return None
    game = next((game for game in games if game.ledger.host), games[0])
    began = time.strftime("%Y-%m-%d at %H:%M", time.localtime(game.began))
    played = counted(game.ledger.hands_played, "hand")
    summary = f"Begun on {began}, {game.ledger.settings.style}, {played} played."
    if len(games) > 1:
        summary += f" It is one of {len(games)} tables."
    has_password = any(game.ledger.had_password for game in games)
    return Unfinished(summary, game.standings(), has_password, len(games))
