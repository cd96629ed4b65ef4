"""Puts a person at a table under their name, with their record, hints and the review."""

import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import click
import trio

from fifteen.hints import find_hint
from fifteen.home import default_name, home, record_in, remembered_auto_play, remembered_name
from fifteen.person.console import run_console, voice_for
from fifteen.person.storage import store
from fifteen.person.terminal import say
from fifteen_client import LinkLost, Session
from fifteen_client.address import Invitation
from fifteen_client.model import effects, inputs
from fifteen_client.model.inputs import Input
from fifteen_client.model.questions import YourName
from fifteen_client.model.state import AtStart, Connecting, ReportPage, Role
from fifteen_client.run import Client, Progress, Services, client_for
from fifteen_client.view.types import GameView
from fifteen_client.view.words import Voice
from fifteen_protocol.errors import ORDERLY_CODES
from fifteen_protocol.messages import Message
from fifteen_protocol.phrases import Phrase

if TYPE_CHECKING:
    from fifteen.history.record.recorder import Recorder


def player_name(typed: str | None, plain: bool) -> str:
    """The name to sit down under, asked for the first time. Raises Abort if the person quits."""
    if name := typed or remembered_name():
        return name
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return default_name()
    voice = voice_for(plain)
    model = AtStart(
        name=default_name(), offers="name", question=YourName(), language=voice.language
    )
    client = client_for(model, voice, Services(store=store))
    run_console(client, plain, is_last=False)
    if not (isinstance(client.model, AtStart) and client.model.is_renamed):
        raise click.Abort
    return client.model.name


def sit(
    session: Session,
    role: Role,
    plain: bool,
    invitation: Callable[[], Invitation] | None = None,
    take_warnings: Callable[[], list[str]] | None = None,
) -> None:
    """Play at a table until the person or the host ends it. Raises SessionEnded if it fails."""
    from fifteen.history.record.recorder import Recorder  # not needed before there is a table

    voice = voice_for(plain)
    recorder = Recorder(session, role, record_in(home()))
    services = Services(
        partial(_work, recorder, voice), store, partial(_hear, recorder), invitation, take_warnings
    )
    waits_for_host = role == "guest" and sys.stdin.isatty()
    model = Connecting(
        language=voice.language,
        role=role,
        waits_for_host=waits_for_host,
        has_review=True,
        auto_plays=remembered_auto_play(),
    )
    client = client_for(model, voice, services, session)
    with closing(recorder):
        run_console(client, plain, is_last=True)
    if trouble := recorder.take_trouble():
        with suppress(OSError):  # the terminal may have closed
            say(voice_for(plain).say(trouble))
    say_farewell(client)


def say_farewell(client: Client[Any]) -> None:
    """Print what a client that has quit leaves behind. Raises SessionEnded if it ended badly."""
    view = client.view()
    if isinstance(view, GameView):
        with suppress(OSError):  # the terminal may have closed
            for line in view.farewell:
                say(line)
    if client.ending and client.ending.code not in ORDERLY_CODES:
        raise client.ending


def _check_cancelled(done: int, total: int) -> None:
    """Takes the place of a progress report, so that the work still ends if the person quits."""
    trio.from_thread.check_cancelled()


def _hear(recorder: "Recorder", message: Message | LinkLost) -> list[Input]:
    recorder.hear(message)
    trouble = recorder.take_trouble()
    if not trouble:
        return []
    return [inputs.Warned(Phrase("{trouble} You can play on.", trouble=trouble))]


def _work(recorder: "Recorder", voice: Voice, work: effects.Work, progress: Progress) -> Input:
    """Do a slow job for the client, in a thread: a hint, the best lesson, or the review."""
    if isinstance(work, effects.FindHint):
        return find_hint(work)
    from fifteen.history.review_page import best_lesson, review_page  # it loads numpy

    voice = voice._replace(language=work.language)
    if isinstance(work, effects.FindBestLesson):
        return inputs.BestLessonFound(tuple(best_lesson(recorder.hands(), voice, _check_cancelled)))
    page = review_page(recorder.hands(), voice, progress)
    return inputs.ReportMade(ReportPage(page.title, tuple(page.lines)))
