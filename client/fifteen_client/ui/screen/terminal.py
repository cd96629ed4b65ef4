"""Runs a screen full screen, and restores the terminal however it ends.

prompt_toolkit needs asyncio, so Trio runs as a guest on its loop. They share one thread, and a
key handler may therefore call Trio's synchronous functions.
"""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

import trio
from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window

from fifteen_client.ui.screen.palette import STYLE
from fifteen_client.ui.screen.rows import Frame, Row, fit, wrap

LEAST_WIDTH, LEAST_HEIGHT = 74, 20
_NAMED_KEYS = {
    **{name: name for name in ("enter", "escape", "backspace", "tab", "pageup", "pagedown")},
    **{name: name for name in ("up", "down", "left", "right")},
    "c-j": "enter",
    "c-u": "clear",
    "c-c": "interrupt",
    "<sigint>": "interrupt",
}


class Screen(Protocol):
    async def run(self, terminal: "Terminal") -> None: ...
    def draw(self, width: int, height: int) -> Frame: ...
    def press(self, key: str) -> None:
        """`key` is one character, or a name from `_NAMED_KEYS`."""

    def paste(self, text: str) -> None: ...


class Terminal(UIControl):
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._running = trio.CancelScope()
        self._next_frame: asyncio.TimerHandle | None = None
        self._failure: BaseException | None = None
        self._app: Application[None] = Application(
            Layout(Window(self, always_hide_cursor=True)),
            style=STYLE,
            key_bindings=self._key_bindings(),
            full_screen=True,
        )
        self._app.ttimeoutlen = 0.05  # how long Esc waits to be the start of a sequence

    def run(self) -> None:
        gc.freeze()  # drawing brings on collections, and each would walk every imported module
        asyncio.run(self._run())
        if self._failure:
            raise self._failure

    def redraw(self) -> None:
        self._app.invalidate()

    def ring(self) -> None:
        with suppress(OSError):
            self._app.output.bell()

    def create_content(self, width: int, height: int) -> UIContent:
        rows: list[Row] = []
        if width < LEAST_WIDTH or height < LEAST_HEIGHT:
            text = f"Too small: Fifteen needs {LEAST_WIDTH}×{LEAST_HEIGHT}, or --plain."
            rows = [[("", line)] for line in wrap(text, width, indent=0)]
        else:
            self._guarded(lambda: rows.extend(self._draw(width, height)))
        lines = [[(_classes(style), text) for style, text in fit(row, width)] for row in rows]
        return UIContent(lambda number: [*lines[number]], len(lines[:height]), show_cursor=False)

    def _draw(self, width: int, height: int) -> list[Row]:
        rows, stale_in = self._screen.draw(width, height)
        if self._next_frame:
            self._next_frame.cancel()
        if stale_in is not None:
            self._next_frame = asyncio.get_running_loop().call_later(stale_in, self.redraw)
        return rows

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        trio_ended: asyncio.Future[Any] = loop.create_future()
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP):
                loop.add_signal_handler(number, self._fail, SystemExit(128 + number))

        def end(outcome: Any) -> None:
            trio_ended.set_result(outcome)
            if self._app.future and not self._app.future.done():
                self._app.exit()

        # Before the app, so that Trio is there to be stopped however the app fails.
        trio.lowlevel.start_guest_run(
            self._run_screen,
            run_sync_soon_threadsafe=loop.call_soon_threadsafe,
            run_sync_soon_not_threadsafe=loop.call_soon,
            done_callback=end,
            host_uses_signal_set_wakeup_fd=True,
        )
        try:
            await self._app.run_async(set_exception_handler=False)
        except (EOFError, OSError):  # the terminal has gone
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self._fail(SystemExit(1))
        finally:
            self._running.cancel()
            (await trio_ended).unwrap()

    async def _run_screen(self) -> None:
        with self._running:
            await self._screen.run(self)

    def _key_bindings(self) -> KeyBindings:
        bindings = KeyBindings()

        def bind(key: str, handle: Callable[[KeyPressEvent], object]) -> None:
            @bindings.add(key, eager=key != Keys.Any)
            def _(event: KeyPressEvent) -> None:
                self._guarded(partial(handle, event))

        def press(name: str, event: KeyPressEvent) -> None:
            if name or (len(event.data) == 1 and event.data.isprintable()):
                self._screen.press(name or event.data)

        for key, name in {**_NAMED_KEYS, Keys.Any: ""}.items():
            bind(key, partial(press, name))
        bind(Keys.BracketedPaste, lambda event: self._screen.paste(event.data))
        return bindings

    def _guarded(self, action: Callable[[], object]) -> None:
        """prompt_toolkit would report a bug and carry on. We stop, and raise it after tidying."""
        try:
            action()
        except Exception as bug:
            self._fail(bug)

    def _fail(self, failure: BaseException) -> None:
        self._failure = self._failure or failure
        self._running.cancel()


def _classes(style: str) -> str:
    return " ".join(f"class:{name}" for name in style.split())
