"""Runs the lesson: a host with set cards, a rival with set moves, and the learner."""

import secrets
from contextlib import suppress
from functools import partial

from fifteen import log
from fifteen.game_options import GameChoice
from fifteen.home import default_name
from fifteen.own_game import play_solo
from fifteen.person.console import run_console, voice_for
from fifteen.person.sit import say_farewell
from fifteen.person.storage import unfinished_game
from fifteen_client import Session, SessionEnded, play
from fifteen_client.model import lesson
from fifteen_client.model.form import SOLO_HANDS
from fifteen_client.model.state import Connecting
from fifteen_client.run import Client, Services
from fifteen_client.view.lesson import lesson_view
from fifteen_client.view.words import Voice
from fifteen_protocol.fields import Level
from fifteen_protocol.settings import GameSettings
from fifteen_server.host import Host
from fifteen_server.server import Server
from fifteen_server.settings import HostOptions

_PACE = 2.5  # slow enough that a newcomer sees each of the rival's moves


def run_lesson(name: str | None, plain: bool) -> bool:
    """Give the lesson, and then a real game. Returns False if the learner quit before that."""
    host = lesson_host(name or default_name())
    with log.held_back(), Server(host).in_background() as dial:
        session = Session(dial, host.own_name or "", token=host.own_token)
        client = lesson_client(session, voice_for(plain))
        run_console(client, plain, is_last_reader=False)
        say_farewell(client)
    if client.model.is_finished:
        # An unfinished game is resumed, and keeps its own length.
        game = GameChoice({} if unfinished_game("play") else {"hands": SOLO_HANDS})
        play_solo(game, name=name, plain=plain)
    return client.model.is_finished


def lesson_client(session: Session, voice: Voice) -> Client[lesson.Lesson]:
    model = lesson.Lesson(Connecting(role="solo", language=voice.language))
    return Client(model, lesson.update, partial(lesson_view, voice=voice), Services(), session)


def lesson_host(name: str) -> Host:
    """Make a host that deals the lesson's set cards and then at random, and saves nothing."""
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
