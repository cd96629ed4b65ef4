"""The ordinary client, on a guest's terminal, in a thread of its own.

Each needs its own thread, because a thread can hold only one Trio run. The functions named
`pass_…` stay on the asyncio loop, and carry the guest's input to that thread.
"""

import asyncio
import os
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import TextIO, cast

import trio
from prompt_toolkit.input import PipeInput, create_pipe_input
from prompt_toolkit.output import ColorDepth

from fifteen.guests.client import guest_work
from fifteen.guests.ssh.channel import Channel
from fifteen.guests.ssh.lines import Lines
from fifteen.guests.ssh.preferences import Preferences
from fifteen_client import LinkLost, Session, SessionEnded
from fifteen_client.languages import Language
from fifteen_client.model.inputs import Input
from fifteen_client.model.state import Connecting
from fifteen_client.plain.console import PlainConsole
from fifteen_client.plain.stdio import Stdio
from fifteen_client.run import Services, client_for
from fifteen_client.screen.screen import Screen
from fifteen_client.screen.terminal import ClickOutput, Terminal
from fifteen_client.view.types import GameView
from fifteen_client.view.words import Voice
from fifteen_protocol.messages import Message
from fifteen_protocol.text import printable

_GATHER_SECONDS = 0.02  # keys that come faster than this share a frame


class TerminalClient:
    def __init__(
        self,
        session: Session,
        channel: Channel,
        lines: Lines,
        preferences: Preferences,
        hear: Callable[[Message | LinkLost], list[Input]],
    ) -> None:
        self._channel = channel
        self._lines = lines
        self._preferences = preferences
        self._charset = preferences.charset
        model = Connecting(role="guest", runs_at_host=True, language=preferences.language)
        voice = Voice(spoken=not preferences.has_full_screen, language=preferences.language)
        self._client = client_for(model, voice, Services(guest_work, on_message=hear), session)

    @property
    def language(self) -> Language:
        """The guest's language, which they may have changed in the menu."""
        return self._client.model.language

    async def run(self, welcomed: asyncio.Event) -> SessionEnded | None:
        """Run the client. Returns why the session ended, or None if the guest quit or dropped.

        Until they are `welcomed`, plain mode leaves their lines unread: the next may be a password.
        """
        if self._preferences.has_full_screen:
            await self._run_screen()
        else:
            await self._run_plain(welcomed)
        view = self._client.view()
        if isinstance(view, GameView) and not self._channel.refusal:
            for line in view.farewell:
                self._channel.write(self._charset.spell(printable(line)) + "\n")
        return self._client.ending

    async def _run_screen(self) -> None:
        channel = self._channel
        output = ClickOutput(
            cast(TextIO, _Writer(channel.write)),
            lambda: channel.size,
            term=channel.term,
            default_color_depth=None if self._preferences.has_colour else ColorDepth.MONOCHROME,
            enable_cpr=False,
        )
        with create_pipe_input() as keys:
            _never_block(keys)
            screen = Screen(self._client)
            terminal = Terminal(screen, remote=(keys, output), ascii_only=self._charset.ascii_only)
            channel.on_resize = terminal.redraw

            async def pass_keys() -> None:
                while text := await channel.read():
                    with suppress(BlockingIOError):  # thousands of keys behind, so some are lost
                        keys.send_text(text)
                    await asyncio.sleep(_GATHER_SECONDS)
                keys.close()

            await _in_thread(terminal.run, pass_keys)

    async def _run_plain(self, welcomed: asyncio.Event) -> None:
        """Run plain mode. `typed` and `gone` carry lines and a drop from asyncio to Trio."""
        channel = self._channel
        typed = SimpleQueue[bytes]()
        gone = threading.Event()
        in_thread = partial(trio.to_thread.run_sync, abandon_on_cancel=True)
        stdio = Stdio(
            read=lambda: in_thread(typed.get),
            write=lambda text: channel.write(self._charset.spell(text)),
            is_terminal=channel.term is not None,
        )

        async def pass_lines() -> None:
            await welcomed.wait()
            while (line := await self._lines.read()) is not None:
                typed.put(f"{line}\n".encode())
            typed.put(b"")

        async def notice_drop() -> None:
            await channel.closed.wait()
            gone.set()

        async def play() -> None:
            async with trio.open_nursery() as nursery:

                async def drop_when_gone() -> None:
                    await in_thread(gone.wait)
                    nursery.cancel_scope.cancel()

                nursery.start_soon(drop_when_gone)
                await PlainConsole(self._client, stdio).run()
                nursery.cancel_scope.cancel()

        try:
            await _in_thread(partial(trio.run, play), pass_lines, notice_drop)
        finally:  # frees the threads that wait for these
            typed.put(b"")
            gone.set()


class _Writer:
    """As much of a text file as prompt_toolkit uses."""

    encoding = "utf-8"

    def __init__(self, write: Callable[[str], None]) -> None:
        self.write = write

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return True


def _never_block(keys: PipeInput) -> None:
    """Make the keys' pipe non-blocking: a full one would stop the loop that the guests share."""
    if sys.platform != "win32":  # where there is no real pipe
        from prompt_toolkit.input.posix_pipe import PosixPipeInput

        assert isinstance(keys, PosixPipeInput)
        os.set_blocking(keys.pipe.write_fd, False)


async def _in_thread(work: Callable[[], None], *meanwhile: Callable[[], Awaitable[None]]) -> None:
    """Run `work` in a thread, and the others on this loop until it ends."""
    tasks = [asyncio.ensure_future(function()) for function in meanwhile]
    try:
        await asyncio.to_thread(work)
    finally:
        for task in tasks:
            task.cancel()
