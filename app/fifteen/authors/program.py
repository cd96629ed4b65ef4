"""Someone else's client, started by its command and pointed at a listener."""

import os
import signal
import subprocess
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import IO, Any

import trio

from fifteen_server.net.listener import Listener
from fifteen_server.settings import StartError


@asynccontextmanager
async def running(
    command: Sequence[str], listener: Listener, stderr: IO[bytes] | None = None
) -> AsyncIterator[trio.Process]:
    """Its output is dropped. With no `stderr`, it shares ours. It is stopped on the way out."""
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


def first_of(problem: BaseException) -> BaseException:
    """A command's StartError, or a Ctrl-C, comes out wrapped once for each nursery around it."""
    return first_of(problem.exceptions[0]) if isinstance(problem, BaseExceptionGroup) else problem


def _with_address(command: Sequence[str], host: str, port: int) -> list[str]:
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    words = [
        word.replace("{address}", address).replace("{host}", host).replace("{port}", str(port))
        for word in command
    ]
    return [*words, address] if words == list(command) else words
