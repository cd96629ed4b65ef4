"""The start screen, shown again if what was chosen cannot be done."""

from collections.abc import Callable
from importlib import import_module

import click

from fifteen.home import remember_name, usual_name
from fifteen.options import wants_ascii
from fifteen.seat import has_full_screen
from fifteen_client import Address, SessionEnded
from fifteen_client.ui.start import Plan
from fifteen_protocol.text import tidy
from fifteen_server.settings import StartError


def open_start_screen(context: click.Context, *, plain: bool) -> None:
    def carry_out(what: Plan, name: str) -> None:
        """As if the command had been typed, so that the environment counts too."""
        word, *arguments = ["join", str(what)] if isinstance(what, Address) else [what]
        arguments += [f"--name={name}", "--plain"] if plain else [f"--name={name}"]
        command = import_module(f"fifteen.commands.{word}").command
        with command.make_context(word, arguments, parent=context) as chosen:
            command.invoke(chosen)

    offer_plans(carry_out, None, plain=plain, join_only=False)


def offer_plans(
    carry_out: Callable[[Plan, str], None],
    name: str | None,
    *,
    plain: bool,
    join_only: bool,
) -> None:
    name, notice = name or usual_name(), ""
    while True:
        plan, new_name = _choose(name, notice, plain=plain, join_only=join_only)
        if new_name != name:
            remember_name(name := new_name)
        if plan is None:
            return
        try:
            carry_out(plan, name)
            if plan != "learn":  # after the lesson comes a real game
                return
            notice = ""
        except (StartError, SessionEnded) as problem:
            notice = tidy(str(problem))


def _choose(name: str, notice: str, *, plain: bool, join_only: bool) -> tuple[Plan | None, str]:
    if not has_full_screen(plain):
        from fifteen_client.ui.plain.start import choose_plan

        if notice:
            click.echo(notice)
        return choose_plan(name, join_only=join_only)

    from fifteen_client.ui.screen.start import StartScreen
    from fifteen_client.ui.screen.terminal import Terminal

    screen = StartScreen(name, join_only=join_only, notice=notice)
    Terminal(screen, ascii_only=wants_ascii()).run()
    return screen.plan, screen.name
