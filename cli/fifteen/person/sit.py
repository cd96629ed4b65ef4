"""Puts a person at a table, on the full screen or in plain mode."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

import trio

from fifteen.home import home, record_in, remember_pace
from fifteen.options import wants_ascii
from fifteen.person.output import has_full_screen, say
from fifteen_client import LinkLost, Session
from fifteen_client.text.words import Line
from fifteen_client.ui import leaving
from fifteen_client.ui.invitation import Invite
from fifteen_client.ui.lesson import Lesson
from fifteen_client.ui.presenter import Preferences, Presenter
from fifteen_client.ui.situation import Role
from fifteen_protocol.messages import Message


def sit(
    session: Session,
    role: Role,
    plain: bool,
    invitation: Invite | None = None,
    *,
    lesson: Lesson | None = None,
) -> None:
    """Returns when the person or the host ends it. Raises SessionEnded for anything worse."""
    full_screen = has_full_screen(plain)
    preferences = Preferences(
        # Only solo play remembers its pace, since a table with friends wants another.
        remember_pace=remember_pace if role == "solo" else None,
        waits_for_host=role == "guest" and sys.stdin.isatty(),
    )
    presenter = Presenter(
        session,
        role,
        spoken=not full_screen,
        invitation=invitation,
        preferences=preferences,
        lesson=lesson,
    )
    with nullcontext() if lesson else _recording(presenter, session, role):
        _run_console(presenter, full_screen)

    recap = leaving.recap(presenter) if full_screen else []
    with suppress(OSError):  # the terminal may have closed
        for line in [*recap, *leaving.farewell(presenter)]:
            say(line)
    if presenter.ending and presenter.ending.code not in ("host_closed", "game_over"):
        raise presenter.ending


@contextmanager
def _recording(presenter: Presenter, session: Session, role: Role) -> Iterator[None]:
    from fifteen_client.record.recorder import Recorder  # not needed for the start screen

    recorder = Recorder(session, role, record_in(home()))

    def hear(message: Message | LinkLost) -> None:
        recorder.hear(message)
        if trouble := recorder.take_trouble():
            presenter.tell(Line(f"{trouble} You can play on.", "warning"))

    presenter.listeners.append(hear)
    presenter.offer_review(lambda progress: recorder.review(presenter.situation.voice, progress))
    try:
        yield
    finally:
        recorder.close()
        if trouble := recorder.take_trouble():
            with suppress(OSError):  # the terminal may have gone
                say(trouble)


def _run_console(presenter: Presenter, full_screen: bool) -> None:
    if full_screen:
        from fifteen_client.ui.screen.game.game_screen import GameScreen
        from fifteen_client.ui.screen.terminal import Terminal

        Terminal(GameScreen(presenter), ascii_only=wants_ascii()).run()
    else:
        from fifteen_client.ui.plain.console import PlainConsole
        from fifteen_client.ui.plain.stdio import own_stdio

        trio.run(PlainConsole(presenter, own_stdio(ascii_only=wants_ascii())).run_with_signals)
