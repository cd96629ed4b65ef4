"""Someone else's client, started by its command and pointed at a listener."""

import os
import signal
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import IO, Any

import trio

from fifteen_protocol import DEFAULT_PORT
from fifteen_server.net.listener import Listener
from fifteen_server.settings import StartError


def listener_for(command: Sequence[str], bind: str, port: int | None) -> Listener:
    """Listen on `port`. By default a command gets a free one, and anyone else the standard one."""
    if port is None:
        port = 0 if command else DEFAULT_PORT
    return Listener(bind, port)


def run_until_signalled(main: Callable[[], Awaitable[None]]) -> None:
    """Run `main` under Trio, and treat SIGTERM and SIGHUP as Ctrl-C.

    A client has a process group of its own, which no signal for ours reaches. So `main` must be
    unwound, for `running` to kill the client. Exceptions come in a group.
    """

    async def interrupt_on(signals: AsyncIterator[int]) -> None:
        await anext(signals)
        raise KeyboardInterrupt

    async def supervise() -> None:
        # The receiver outlasts `main`, so that a second signal cannot cut the cleanup short.
        with trio.open_signal_receiver(*_stop_signals()) as signals:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(interrupt_on, signals)
                await main()
                nursery.cancel_scope.cancel()

    trio.run(supervise)


def _stop_signals() -> list[signal.Signals]:
    """SIGTERM, and SIGHUP unless the system has none or `nohup` has it ignored."""
    signals = [signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    return signals


@asynccontextmanager
async def running(
    command: Sequence[str], listener: Listener, stderr: IO[bytes] | None = None
) -> AsyncIterator[trio.Process]:
    """Start the command, and kill it on the way out.

    Its output is dropped. With no `stderr`, it shares ours.
    """
    words = _with_address(command, listener.addresses()[0].ip, listener.port)
    own_group: dict[str, Any] = {} if sys.platform == "win32" else {"start_new_session": True}
    try:
        process = await trio.lowlevel.open_process(
            words,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
            **own_group,
        )
    except OSError as problem:
        raise StartError(
            f"Cannot run {words[0]} ({problem.strerror}): check the command after --."
        ) from None
    try:
        yield process
    finally:
        if sys.platform != "win32":
            with suppress(OSError):  # the whole group, since `npm start` is not the client itself
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        with trio.CancelScope(shield=True):
            await process.wait()


def first_exception(problem: BaseException) -> BaseException:
    """Unwrap an exception from the groups that each nursery around it has put it in."""
    while isinstance(problem, BaseExceptionGroup):
        problem = problem.exceptions[0]
    return problem


def _with_address(command: Sequence[str], host: str, port: int) -> list[str]:
    """Fill in {address}, {host} and {port}, or if there are none, add the address at the end."""
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    words = [
        word.replace("{address}", address).replace("{host}", host).replace("{port}", str(port))
        for word in command
    ]
    has_placeholders = words != list(command)
    if not has_placeholders:
        words.append(address)
    return words
