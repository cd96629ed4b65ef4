"""`fifteen learn`."""

import click

from fifteen import options
from fifteen.lesson import run_lesson


@click.command("learn")
@options.name
@options.plain
def command(name: str | None, plain: bool) -> None:
    """Learn the game in two minutes, by playing three set hands."""
    run_lesson(name, plain)
