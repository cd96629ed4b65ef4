"""The start screen, shown again if what was chosen cannot be done."""

import os
from collections.abc import Callable
from contextlib import suppress

import click

from fifteen.home import default_name, home, remember_name
from fifteen.options import wants_ascii
from fifteen.person.output import has_full_screen, say
from fifteen.set_ups import SetUps, chosen_settings
from fifteen_client import Address, SessionEnded
from fifteen_client.ui.start import GamePlan, OwnGames, Plan
from fifteen_protocol.text import tidy
from fifteen_server.settings import StartError

CarryOut = Callable[[Plan, str | None], None]
"""Does what was chosen. Its second argument is the player's name, if one was typed."""


def open_start_screen(context: click.Context, *, plain: bool) -> None:
    set_ups = SetUps()

    def carry_out(plan: Plan, name: str | None) -> None:
        # Each is imported here, so that the first screen waits for none of them.
        if isinstance(plan, GamePlan):
            set_ups.remember(plan)
            _start_own_game(plan, name, plain)
        elif isinstance(plan, Address):
            from fifteen.commands import join

            password = os.environ.get("FIFTEEN_PASSWORD") or None
            context.invoke(join.command, address=plan, name=name, plain=plain, password=password)
        else:
            from fifteen.commands.learn import run_lesson

            run_lesson(name, plain)

    offer_plans(carry_out, None, OwnGames(set_ups.open, _league_line), plain=plain)


def offer_plans(
    carry_out: CarryOut, name: str | None, own_games: OwnGames | None, *, plain: bool
) -> None:
    def rename(new_name: str) -> None:
        nonlocal name
        remember_name(name := new_name)

    notice = ""
    while plan := _choose(name or default_name(), own_games, rename, notice, plain=plain):
        try:
            carry_out(plan, name)
            if plan != "learn":  # after the lesson comes a real game
                return
            notice = ""
        except (StartError, SessionEnded) as problem:
            notice = tidy(str(problem))


def _start_own_game(plan: GamePlan, name: str | None, plain: bool) -> None:
    from fifteen.game_options import GameChoice
    from fifteen.hosting import play_solo

    game = GameChoice(chosen_settings(plan), new=not plan.resumes)
    if plan.command == "play":
        play_solo(game, name=name, plain=plain)
    else:
        from fifteen.serving import host_game

        tables = plan.resumes.tables if plan.resumes else 1
        host_game(game, name=name, plain=plain, password=plan.choices.password, tables=tables)


def _league_line(name: str) -> str:
    # Imported here, so that the first screen does not wait for the code that reads games.
    from fifteen.past_games.reading import read_past_games
    from fifteen_client.record.league import leagues, own_line

    with suppress(click.ClickException):  # `fifteen league` tells why
        games, _ = read_past_games(home())
        return own_line(leagues(games), name)
    return ""


def _choose(
    name: str,
    own_games: OwnGames | None,
    rename: Callable[[str], None],
    notice: str,
    *,
    plain: bool,
) -> Plan | None:
    if not has_full_screen(plain):
        from fifteen_client.ui.plain.start import choose_plan

        if notice:
            say(notice)
        return choose_plan(name, own_games, say, rename)

    from fifteen_client.ui.screen.start.start_screen import StartScreen
    from fifteen_client.ui.screen.terminal import Terminal

    screen = StartScreen(name, own_games, rename, notice)
    Terminal(screen, ascii_only=wants_ascii()).run()
    return screen.plan
