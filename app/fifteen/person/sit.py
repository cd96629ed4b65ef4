"""Seats the person at this terminal at a table, and runs their client until it quits.

It gives the client what that cannot do alone: hints, the review of their play, and the record,
which is the file of the hands that they saw. `plain` is the option --plain.
"""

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
    """The name to play under: the one given with --name, or else the remembered one.

    With neither, the person is asked, if there is a terminal. Raises Abort if they quit.
    """
    name = typed or remembered_name()
    if name:
        return name
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return default_name()
    voice = voice_for(plain)
    model = AtStart(
        name=default_name(), offers="name", question=YourName(), language=voice.language
    )
    client = client_for(model, voice, Services(store=store))
    run_console(client, plain, is_last_reader=False)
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
    """Play at a table until the person or the host ends it. Raises SessionEnded if it fails.

    Where this process is the host, `invitation` gives its current addresses, and `take_warnings`
    gives what is new in its log.
    """
    from fifteen.history.record.recorder import Recorder  # here, for a quicker first screen

    voice = voice_for(plain)
    recorder = Recorder(session, role, record_in(home()))
    services = Services(
        work=partial(_do_slow_work, recorder, voice),
        store=store,
        on_message=partial(_record_message, recorder),
        invitation=invitation,
        take_warnings=take_warnings,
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
        run_console(client, plain, is_last_reader=True)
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
    """A progress callback that shows nothing, and only stops the work if the person has quit."""
    trio.from_thread.check_cancelled()


def _record_message(recorder: "Recorder", message: Message | LinkLost) -> list[Input]:
    """Record a message from the host. Returns a warning if the record cannot be written."""
    recorder.hear(message)
    trouble = recorder.take_trouble()
    if not trouble:
        return []
    return [inputs.Warned(Phrase("{trouble} You can play on.", trouble=trouble))]


def _do_slow_work(
    recorder: "Recorder", voice: Voice, work: effects.Work, progress: Progress
) -> Input:
    """Do a slow job for the client, in a thread: a hint, the best lesson, or the review."""
    if isinstance(work, effects.FindHint):
        return find_hint(work)
    from fifteen.history.review_page import best_lesson, review_page  # here, since numpy is slow

    voice = voice._replace(language=work.language)
    if isinstance(work, effects.FindBestLesson):
        return inputs.BestLessonFound(tuple(best_lesson(recorder.hands(), voice, _check_cancelled)))
    page = review_page(recorder.hands(), voice, progress)
    return inputs.ReportMade(ReportPage(page.title, tuple(page.lines)))
