"""`fifteen check`."""

from collections.abc import Sequence

import click
import trio

from fifteen import log
from fifteen_client.text.words import counted
from fifteen_protocol import DEFAULT_PORT
from fifteen_protocol.frames import Tracer
from fifteen_protocol.text import excerpt
from fifteen_server.check.runner import Checker, Verdict
from fifteen_server.net.admission import Admission
from fifteen_server.net.certificate import passing_certificate
from fifteen_server.net.listener import Listener
from fifteen_server.settings import StartError


def check_client(
    command: Sequence[str], timeout: float, bind: str, port: int | None, trace: Tracer | None
) -> int:
    if not timeout:
        raise click.UsageError("No client can answer in no time: give a --timeout above 0.")
    listener = Listener(bind, port if port is not None else 0 if command else DEFAULT_PORT)
    if not command:
        log.listening(listener)
        click.echo("Start your client, and start it again after each line below.")
    verdicts: list[Verdict] = []

    def report(verdict: Verdict) -> None:
        verdicts.append(verdict)
        _print(verdict)

    try:
        trio.run(
            Checker(command, listener, Admission(passing_certificate()), timeout, trace).run, report
        )
    except* (StartError, KeyboardInterrupt) as problems:
        raise problems.exceptions[0] from None
    failed = sum(bool(v.failure) and not v.scene.optional for v in verdicts)
    click.echo(f"The client fails {counted(failed, 'scene')}." if failed else "The client passes.")
    return 1 if failed else 0


def _print(verdict: Verdict) -> None:
    scene, failure = verdict.scene, verdict.failure
    mark = "ok" if failure is None else "no" if scene.optional else "FAIL"
    notes = ["optional"] * scene.optional + [verdict.remark] * bool(verdict.remark)
    click.echo(f"{mark:<5}{scene.name}" + (f" ({'; '.join(notes)})" if notes else ""))
    if failure is None:
        return
    details = {
        "sent": verdict.last_sent,
        "expected": failure.expected,
        "got": failure.got,
        "stderr": verdict.stderr,
        "see": f'"{failure.section or scene.section}" in docs/PROTOCOL.md',
    }
    for heading, text in details.items():
        if text:
            click.echo(f"     {heading + ':':<10}{excerpt(text, 400)}")
