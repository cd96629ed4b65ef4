"""Runs a screen on a terminal, and restores the terminal however it ends.

prompt_toolkit needs asyncio, so Trio runs as a guest on its loop. They share one thread, and a
key handler may therefore call Trio's synchronous functions.
"""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import trio
from prompt_toolkit import Application
from prompt_toolkit.application import create_app_session, run_in_terminal
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import ColorDepth, Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from fifteen_client.charset import Charset
from fifteen_client.screen.keyboard import FOCUS_KEYS, Keyboard
from fifteen_client.screen.palette import NO_COLOR_STYLE, STYLE
from fifteen_client.screen.rows import Frame, Row, paragraph
from fifteen_client.screen.screen import Screen
from fifteen_client.screen.surface import Surface
from fifteen_client.view.controls import too_small

LEAST_WIDTH, LEAST_HEIGHT = 40, 20
_ESCAPE_SECONDS = 0.02  # how long Esc waits to be the start of a sequence
_MOUSE_MODES = (1000, 1015, 1006, 1004)  # buttons, two ways to write them, and focus
_ALWAYS_HANDLED = ("interrupt", *FOCUS_KEYS)  # even while the window is too small
_WHOLE_JOB = 0  # as a process id for `os.kill`, every process in this one's group
# What a terminal sends that is not a key.
_REPORTS = (Keys.CPRResponse, Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.BracketedPaste)


class ClickOutput(Vt100_Output):
    """Asks for clicks, the wheel and changes of focus, but not for movement as prompt_toolkit does.

    If a link drops, nobody can turn the reports off, and those of movement would flood the shell.
    """

    def enable_mouse_support(self) -> None:
        self.write_raw("".join(f"\x1b[?{mode}h" for mode in _MOUSE_MODES))

    def disable_mouse_support(self) -> None:
        self.write_raw("".join(f"\x1b[?{mode}l" for mode in _MOUSE_MODES))


class Terminal:
    """Runs a screen on a terminal, which by default is the process's own.

    Given a `remote` input and output, it can run in any thread, and touches neither the process's
    signals nor its streams. It then ends when that input closes.
    """

    def __init__(
        self,
        screen: Screen,
        *,
        remote: tuple[Input, Output] | None = None,
        ascii_only: bool = False,
    ) -> None:
        self._is_too_small = False
        self._screen = screen
        self._remote = remote
        self._keyboard = Keyboard()
        self._running = trio.CancelScope()
        self._next_frame: asyncio.TimerHandle | None = None
        self._failure: BaseException | None = None
        if remote:
            keys, output = remote
            self._app = self._make_app(keys, output, ascii_only)
        else:
            self._app = self._make_app(None, _own_output(), ascii_only)

    def _make_app(self, keys: Input | None, output: Output, ascii_only: bool) -> Application[None]:
        charset = Charset(output.encoding(), ascii_only)
        self._screen.draws_blocks = charset.draws_boxes()
        surface = Surface(
            lambda width, height: self._call_or_fail(self._draw, width, height) or [],
            click=partial(self._call_or_fail, self._screen.click),
            scroll=partial(self._call_or_fail, self._screen.press),
            charset=charset,
        )
        if output.get_default_color_depth() == ColorDepth.MONOCHROME:
            style = NO_COLOR_STYLE
            color_depth = ColorDepth.DEPTH_8_BIT  # for the QR code alone
        else:
            style = STYLE
            color_depth = None
        app: Application[None] = Application(
            Layout(surface),
            style=style,
            color_depth=color_depth,
            include_default_pygments_style=False,
            key_bindings=self._key_bindings(),
            full_screen=True,
            mouse_support=True,
            max_render_postpone_time=None,
            input=keys,
            output=output,
        )
        app.ttimeoutlen = _ESCAPE_SECONDS
        return app

    def run(self) -> None:
        """Run until the screen ends. A failure is raised once the terminal is restored."""
        with create_app_session(self._app.input, self._app.output):
            asyncio.run(self._run())
        if self._failure:
            raise self._failure

    def redraw(self) -> None:
        """Ask for a new frame, at the window's present size. Any thread may call it."""
        self._app.invalidate()

    def _draw(self, width: int, height: int) -> list[Row]:
        self._is_too_small = width < LEAST_WIDTH or height < LEAST_HEIGHT
        if self._is_too_small:
            complaint = self._screen.voice.say(too_small(LEAST_WIDTH, LEAST_HEIGHT))
            frame = Frame(paragraph("", complaint, width))
        else:
            frame = self._screen.draw(width, height)
        if frame.rings:
            with suppress(OSError):
                self._app.output.bell()
        self._schedule_redraw(frame.seconds_to_redraw)
        return frame.rows

    def _schedule_redraw(self, seconds: float | None) -> None:
        if self._next_frame:
            self._next_frame.cancel()
        if seconds is not None:
            self._next_frame = asyncio.get_running_loop().call_later(seconds, self.redraw)

    async def _run(self) -> None:
        """Run the screen under Trio and the app under asyncio. When one ends, end the other."""
        loop = asyncio.get_running_loop()
        trio_ended: asyncio.Future[Any] = loop.create_future()
        if not self._remote:
            self._handle_signals(loop)

        def on_trio_end(outcome: Any) -> None:
            trio_ended.set_result(outcome)
            if self._app.future and not self._app.future.done():
                self._app.exit()

        # Before the app, so that Trio is there to be stopped however the app fails.
        trio.lowlevel.start_guest_run(
            self._run_screen,
            run_sync_soon_threadsafe=loop.call_soon_threadsafe,
            run_sync_soon_not_threadsafe=loop.call_soon,
            done_callback=on_trio_end,
            host_uses_signal_set_wakeup_fd=True,
        )
        try:
            await self._app.run_async(set_exception_handler=False, handle_sigint=not self._remote)
        except (EOFError, OSError):  # the terminal has gone
            if not self._remote:
                # Any later write would fail again, with a traceback as Python flushes at exit.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                self._fail(SystemExit(1))
        finally:
            self._running.cancel()
            (await trio_ended).unwrap()

    async def _run_screen(self) -> None:
        with self._running:
            await self._screen.run(self.redraw)

    def _handle_signals(self, loop: asyncio.AbstractEventLoop) -> None:
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP):
                status = 128 + number  # as a shell reports death by a signal
                loop.add_signal_handler(number, self._fail, SystemExit(status))
            loop.add_signal_handler(signal.SIGTSTP, self._suspend, os.getpid())
            loop.add_signal_handler(signal.SIGCONT, self._take_terminal_back)

    def _suspend(self, process: int) -> None:
        """Give the shell its terminal, and stop this process or the whole job."""

        def stop() -> None:
            if sys.platform != "win32":
                loop = asyncio.get_running_loop()
                loop.remove_signal_handler(signal.SIGTSTP)
                os.kill(process, signal.SIGTSTP)
                self._handle_signals(loop)

        run_in_terminal(stop)

    def _take_terminal_back(self) -> None:
        """Go back to raw mode on SIGCONT, since the shell has meanwhile left it."""
        if self._app.is_running:
            self._app.input.raw_mode().__enter__()  # the app's own exit undoes it
            self._repaint()

    def _repaint(self) -> None:
        self._app.renderer.clear()
        self.redraw()

    def _key_bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        mouse = load_mouse_bindings()

        def bind(key: Keys, handle: Callable[[KeyPressEvent], Any]) -> None:
            bindings.add(key, eager=key != Keys.Any)(partial(self._call_or_fail, handle))

        def on_mouse(event: KeyPressEvent) -> object:
            """Call prompt_toolkit's own handler, which ends in Surface._on_mouse."""
            (binding,) = mouse.get_bindings_for_keys((Keys.Vt100MouseEvent,))
            with suppress(KeyError, ValueError):  # it raises on a report that it cannot parse
                return binding.handler(event)
            return NotImplemented  # tells prompt_toolkit that there is nothing to redraw

        for key in Keys:
            if key not in _REPORTS:
                bind(key, self._press)
        bind(Keys.Vt100MouseEvent, on_mouse)
        bind(Keys.BracketedPaste, lambda event: self._screen.paste(event.data))
        return bindings

    def _press(self, event: KeyPressEvent) -> None:
        is_more_waiting = bool(event.key_processor.input_queue)
        sent = event.key_sequence[0].key
        for key in self._keyboard.read(sent, time.monotonic(), is_more_waiting=is_more_waiting):
            if key == "c-l":
                self._repaint()
            elif key == "c-z" and not self._remote:
                self._suspend(_WHOLE_JOB)
            elif key in _ALWAYS_HANDLED or not self._is_too_small:  # no move that cannot be seen
                self._screen.press(key)

    def _call_or_fail(self, action: Callable[..., Any], *arguments: object) -> Any:
        """Call `action`, and stop if it raises. prompt_toolkit would report the bug and go on."""
        try:
            return action(*arguments)
        except Exception as bug:
            self._fail(bug)

    def _fail(self, failure: BaseException) -> None:
        self._failure = self._failure or failure
        self._running.cancel()


def _own_output() -> Output:
    if sys.platform == "win32":  # whose console reports the mouse in its own way
        return create_output()
    return ClickOutput.from_pty(
        sys.stdout, term=os.environ.get("TERM"), default_color_depth=ColorDepth.from_env()
    )
