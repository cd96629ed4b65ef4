"""A match over the protocol: an ordinary host, with bundled bots and guests as ordinary clients."""

import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack, ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

import click
import msgspec
import trio

from fifteen import log
from fifteen.authors.arena.host import Arena
from fifteen.authors.arena.match import PlayedHand
from fifteen.authors.arena.scoreboard import Report, Scoreboard
from fifteen.authors.direct_match import seeded_bot, seeded_pick
from fifteen.authors.program import first_exception, run_until_signalled, running
from fifteen_client import Session, SessionEnded, Strategy, play
from fifteen_protocol.fields import Level
from fifteen_server.net.admission import Admission
from fifteen_server.net.certificate import temporary_certificate
from fifteen_server.net.listener import Listener
from fifteen_server.settings import HostOptions, StartError

_START_SECONDS = 60  # a guest's command may have to compile it first
_EXIT_SECONDS = 2  # for a guest to save what it has learned


class Guests(NamedTuple):
    """The outside programs in a match. With no `command`, they are started by hand."""

    seats: int
    listener: Listener
    command: Sequence[str]


def run_match(
    host_options: HostOptions,
    levels: Sequence[Level],
    seed: int | None,
    guests: Guests | None,
    write_hands: Path | None,
) -> Report:
    """Play a match, with a progress bar on a terminal. The report has the best contestant first."""
    score = Scoreboard(host_options.settings)
    progress = click.progressbar(
        length=host_options.settings.hands,
        label="Hands",
        show_pos=True,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    )
    with ExitStack() as cleanup:
        hands_file = cleanup.enter_context(_open(write_hands)) if write_hands else None

        def count(hand: PlayedHand) -> None:
            if hands_file:
                try:
                    hands_file.write(msgspec.json.encode(hand) + b"\n")
                except OSError as problem:
                    host.abandon(f"{write_hands} cannot be written ({problem.strerror})")
                    return
            if not score.hands:  # no sooner, or `listening on` would share the bar's line
                cleanup.enter_context(progress)
            score.add(hand)
            progress.update(1)

        admission = Admission(temporary_certificate() if guests else None)
        host = Arena(host_options, admission, seeded_pick(seed), count)
        try:
            run_until_signalled(partial(_hold_match, host, levels, seed, guests))
        except* KeyboardInterrupt:
            host.abandon("it was interrupted")
        except* StartError as problems:
            raise first_exception(problems) from None

    kinds = dict.fromkeys(host.names, "guest")
    kinds.update(zip(host.names, levels, strict=False))  # the bundled bots sat first
    return score.report(kinds, host.ended_early).ranked()


def _open(path: Path) -> IO[bytes]:
    try:
        return path.open("wb", buffering=0)  # so that a hand that is counted is in the file
    except OSError as problem:
        raise click.ClickException(f"Cannot write {path} ({problem.strerror}).") from None


async def _hold_match(
    host: Arena, levels: Sequence[Level], seed: int | None, guests: Guests | None
) -> None:
    """Run the host, the bundled bots and the guests' programs until the match ends."""
    processes: list[trio.Process] = []
    async with AsyncExitStack() as programs, trio.open_nursery() as players:
        async with trio.open_nursery() as hosting:
            await hosting.start(host.run)
            for seat, level in enumerate(levels):
                players.start_soon(_compete, host, level, seeded_bot(level, seed, seat))
                await host.wait_until_seated(seat + 1)  # in order, so that a seed repeats
            if guests:
                make_room = host.admission.turn_one_away
                players.start_soon(guests.listener.accept_forever, host.accept, make_room)
            if guests and guests.command:
                for _ in range(guests.seats):
                    program = running(guests.command, guests.listener)
                    process = await programs.enter_async_context(program)
                    processes.append(process)
                    players.start_soon(_abandon_on_exit, host, process)
                players.start_soon(_abandon_unless_seated, host, len(levels) + guests.seats)
            elif guests:
                log.listening(guests.listener)
        players.cancel_scope.cancel()
        with trio.move_on_after(_EXIT_SECONDS, shield=True):
            for process in processes:
                await process.wait()


async def _compete(host: Arena, name: str, strategy: Strategy) -> None:
    with suppress(SessionEnded):
        async with Session(host.dial, name, bot=True) as session:
            await play(strategy, session, threaded=False)


async def _abandon_on_exit(host: Arena, process: trio.Process) -> None:
    status = await process.wait()
    host.abandon(f"the guest's command exited with status {status}")


async def _abandon_unless_seated(host: Arena, count: int) -> None:
    with trio.move_on_after(_START_SECONDS):
        await host.wait_until_seated(count)
        return
    host.abandon(f"the guest's command took no seat in {_START_SECONDS} seconds")
