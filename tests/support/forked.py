"""Runs the command in a fork of a process that has imported it, which saves most of its start."""

import multiprocessing
import os
import sys
from contextlib import asynccontextmanager

import trio

_CONTEXT = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_CONTEXT.set_forkserver_preload(
    [
        *("fifteen.main", "fifteen.commands.bot", "fifteen_client.net.keeper.keeper"),
        *("filelock", __name__),
        "pytest",  # each fork runs the imports of the main script again
    ]
)


class Forked:
    """The part of a `trio.Process` that `fifteen check` uses."""

    def __init__(self, arguments):
        self.process = _CONTEXT.Process(target=_run, args=(arguments, dict(os.environ)))
        self.process.start()

    returncode = property(lambda self: self.process.exitcode)

    async def wait(self):
        while self.returncode is None:
            await trio.sleep(0.01)


@asynccontextmanager
async def running_forked(command, listener, stderr):
    """In place of `fifteen.authors.program.running`, for a command such as ["bot"]."""
    forked = Forked([*command, f"127.0.0.1:{listener.port}"])
    try:
        yield forked
    finally:
        forked.process.kill()
        forked.process.join()


def _run(arguments, environment):
    from fifteen.main import main

    os.environ.update(environment)
    sys.argv = ["fifteen", *arguments]
    main()
