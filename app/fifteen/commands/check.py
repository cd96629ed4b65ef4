"""`fifteen check`."""

from collections.abc import Sequence
from functools import partial

import click

from fifteen import log, options
from fifteen.authors.check.runner import Checker, Verdict
from fifteen.authors.check.scenes import SCENES, Scene
from fifteen.authors.program import first_exception, listener_for, run_until_signalled
from fifteen_protocol.frames import Tracer
from fifteen_protocol.text import excerpt
from fifteen_server.net.admission import Admission
from fifteen_server.net.certificate import temporary_certificate
from fifteen_server.settings import StartError


@click.command("check", context_settings={"allow_interspersed_args": False})
@click.argument("program", nargs=-1, metavar="[-- COMMAND ...]")
@click.option("--timeout", type=options.SECONDS, default=5, help="How long an answer may take.")
@click.option("--scene", metavar="TEXT", help="Play only the scenes with this in their name.")
@options.loopback
@options.port_for_program
@options.trace
def command(
    program: Sequence[str],
    timeout: float,
    scene: str | None,
    bind: str,
    port: int | None,
    trace: Tracer | None,
) -> int:
    """Test a client of your own.

    COMMAND is started once for each scene, with HOST:PORT added at its end, or put in place of
    {address}, {host} and {port}. With no COMMAND, start the client by hand for each scene.
    """
    if not timeout:
        raise click.UsageError("No client can answer in no time: give a --timeout above 0.")
    scenes = _scenes_named(scene or "")
    listener = listener_for(program, bind, port)
    if not program:
        log.listening(listener)
        click.echo("Start your client, and start it again after each line below.")
    checker = Checker(program, listener, Admission(temporary_certificate()), timeout, trace)

    verdicts = _play_scenes(checker, scenes)
    click.echo(_summary(verdicts))
    return 1 if any(verdict.failure for verdict in verdicts) else 0


def _scenes_named(text: str) -> list[Scene]:
    """The scenes with this text in their name. Raises UsageError if there are none."""
    scenes = [scene for scene in SCENES if text.lower() in scene.name.lower()]
    if not scenes:
        raise click.UsageError(f'No scene has "{excerpt(text)}" in its name.')
    return scenes


def _play_scenes(checker: Checker, scenes: Sequence[Scene]) -> list[Verdict]:
    """Play each scene, and print its verdict as soon as there is one."""
    verdicts: list[Verdict] = []

    def report(verdict: Verdict) -> None:
        verdicts.append(verdict)
        click.echo("\n".join(verdict.lines()))

    try:
        run_until_signalled(partial(checker.run, scenes, report))
    except* (StartError, KeyboardInterrupt) as problems:
        raise first_exception(problems) from None
    return verdicts


def _summary(verdicts: Sequence[Verdict]) -> str:
    failed = sum(verdict.failure is not None for verdict in verdicts)
    skipped = sum(verdict.is_skipped for verdict in verdicts)
    outcome = f"fails {_count_of_scenes(failed)}" if failed else "passes"
    if skipped:
        return f"The client {outcome}, with {_count_of_scenes(skipped)} skipped."
    return f"The client {outcome}."


def _count_of_scenes(count: int) -> str:
    return "1 scene" if count == 1 else f"{count} scenes"
