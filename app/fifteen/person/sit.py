"""Puts a person at a table, with the record of their game, hints and the review."""

import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any

from fifteen.hints import find_hint
from fifteen.history.record.recorder import Recorder
from fifteen.home import home, record_in
from fifteen.person.console import run_console, voice_for
from fifteen.person.output import say
from fifteen.person.storage import store
from fifteen_client import LinkLost, Session
from fifteen_client.address import Invitation
from fifteen_client.model import effects, inputs
from fifteen_client.model.inputs import Input
from fifteen_client.model.state import Connecting, Report, Role
from fifteen_client.run import Client, Progress, Services, client_for
from fifteen_client.view.types import GameView
from fifteen_client.view.words import Voice
from fifteen_protocol.messages import Message


def sit(
    session: Session, role: Role, plain: bool, invitation: Callable[[], Invitation] | None = None
) -> None:
    """Returns when the person or the host ends it. Raises SessionEnded for anything worse."""
    voice, recorder = voice_for(plain), Recorder(session, role, record_in(home()))
    services = Services(
        partial(_work, recorder, voice), store, partial(_hear, recorder), invitation
    )
    waits_for_host = role == "guest" and sys.stdin.isatty()
    model = Connecting(role=role, waits_for_host=waits_for_host, has_review=True)
    client = client_for(model, voice, services, session)
    with closing(recorder):
        run_console(client, plain, is_last=True)
    if trouble := recorder.take_trouble():
        with suppress(OSError):  # the terminal may have closed
            say(trouble)
    say_farewell(client)


def say_farewell(client: Client[Any]) -> None:
    """Print what a client that has quit leaves behind. Raises SessionEnded if it ended badly."""
    view = client.view()
    with suppress(OSError):  # the terminal may have closed
        for line in view.farewell if isinstance(view, GameView) else ():
            say(line)
    if client.ending and client.ending.code not in ("host_closed", "game_over"):
        raise client.ending


def _hear(recorder: Recorder, message: Message | LinkLost) -> list[Input]:
    recorder.hear(message)
    trouble = recorder.take_trouble()
    return [inputs.Warned(f"{trouble} You can play on.")] if trouble else []


def _work(recorder: Recorder, voice: Voice, work: effects.Work, progress: Progress) -> Input:
    if isinstance(work, effects.FindHint):
        return find_hint(work)
    page = recorder.review(voice, progress)
    return inputs.ReportMade(Report(page.title, tuple(page.lines)))
