"""`fifteen learn`."""

import secrets
from contextlib import suppress

import click

from fifteen import log, options
from fifteen.home import default_name
from fifteen.person.sit import sit
from fifteen_client import Session, SessionEnded, play
from fifteen_client.ui import lesson
from fifteen_protocol.fields import Level
from fifteen_protocol.settings import GameSettings
from fifteen_server.host import Host
from fifteen_server.server import Server
from fifteen_server.settings import HostOptions

_PACE = 2.5  # slow enough that a newcomer sees each of the rival's moves


@click.command("learn")
@options.name
@options.plain
def command(name: str | None, plain: bool) -> None:
    """Learn the game in two minutes, by playing three set hands."""
    run_lesson(name, plain)


def run_lesson(name: str | None, plain: bool) -> None:
    host = lesson_host(name or default_name())
    with log.held_back(), Server(host).in_background() as dial:
        session = Session(dial, host.own_name or "", token=host.own_token)
        sit(session, "solo", plain, lesson=lesson.Lesson())


def lesson_host(name: str) -> Host:
    """It saves nothing. After the lesson's set cards, it deals at random."""
    cards = iter(lesson.CARDS)
    settings = GameSettings.of({"bots": 1, "pace": _PACE}, solo=True)
    return Host(
        HostOptions(settings, sealed_deal=False),
        _run_rival,
        own_name=name,
        pick=lambda left: next(cards, None) or secrets.choice(left),
    )


async def _run_rival(host: Host, name: str, token: str, level: Level) -> None:
    with suppress(SessionEnded):
        async with Session(host.dial, name, bot=True, token=token) as session:
            await play(lesson.rival, session, threaded=False)
