"""`fifteen arena`: an ordinary host, ordinary clients, and a scoreboard."""

import json
import secrets
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from random import Random
from typing import Any, cast

import click
import trio

from fifteen import log
from fifteen_client import Session, SessionEnded, play
from fifteen_client.bots import strategy_for
from fifteen_protocol import SEATS
from fifteen_protocol.events import Event
from fifteen_protocol.fields import Level
from fifteen_server.arena import Estimate, Scoreboard
from fifteen_server.host import Host
from fifteen_server.net.admission import Admission
from fifteen_server.net.certificate import passing_certificate
from fifteen_server.net.listener import Listener
from fifteen_server.settings import Settings, Terms


def hold_match(
    contestants: Sequence[str],
    hands: int,
    seed: int | None,
    as_json: bool,
    turn_time: float,
    bind: str,
    port: int,
    **terms: Any,
) -> int:
    if not 2 <= len(contestants) <= SEATS:
        raise click.UsageError(f"A match takes 2 to {SEATS} contestants, such as: expert guest.")
    has_guest = "guest" in contestants
    if has_guest and seed is not None:
        raise click.UsageError("A guest could work out the cards from --seed: leave it out.")
    settings = Settings(
        Terms(**terms),
        players=len(contestants),
        hands=hands,
        turn_time=turn_time or None if has_guest else None,
        pace=0,
        rebuy=False,
        arena=True,
    )
    listener = Listener(bind, port) if has_guest else None
    levels = [cast(Level, level) for level in contestants if level != "guest"]
    score = Scoreboard()
    with click.progressbar(
        length=hands, file=sys.stderr, hidden=not sys.stderr.isatty(), update_min_steps=hands // 200
    ) as bar:
        try:
            trio.run(_play_match, settings, levels, seed, listener, score, lambda: bar.update(1))
        except* KeyboardInterrupt:
            score.mishap = "it was interrupted"
    report = _report(score, settings, levels)
    click.echo(json.dumps(report) if as_json else _in_words(report))
    if score.mishap:
        click.echo(f"The match ended after {score.hands} hands: {score.mishap}.", err=True)
    return 1 if score.mishap else 0


async def _play_match(
    settings: Settings,
    levels: Sequence[Level],
    seed: int | None,
    listener: Listener | None,
    score: Scoreboard,
    hand_ended: Callable[[], None],
) -> None:
    def report(table: str, events: Sequence[Event]) -> None:
        before = score.hands
        if before < (settings.hands or 0):
            score.take(events)
        if score.hands > before:
            hand_ended()
        if score.mishap:
            host.close()

    async def compete(level: Level, random: Random | None) -> None:
        with suppress(SessionEnded):
            async with Session(host.dial, level, bot=True) as session:
                await play(strategy_for(level, random), session, threaded=False)

    host = Host(
        settings,
        door=Admission(passing_certificate() if listener else None),
        report=report,
        pick=secrets.choice if seed is None else Random(seed).choice,
    )
    async with trio.open_nursery() as nursery:

        async def fill_seats() -> None:
            for seat, level in enumerate(levels):
                nursery.start_soon(
                    compete, level, None if seed is None else Random(f"{seed} {seat}")
                )
                while len(score.names) <= seat:  # in order, so that a seed repeats
                    await trio.sleep(0.001)
            if listener:
                log.listening(listener)
                await listener.accept_forever(host.accept, host.door.turn_one_away)

        await host.run(on_ready=lambda: nursery.start_soon(fill_seats))
        nursery.cancel_scope.cancel()


def _report(score: Scoreboard, settings: Settings, levels: Sequence[Level]) -> dict[str, Any]:
    unit = settings.terms.ante or 1
    kinds: dict[str, str] = dict(zip(score.names, levels, strict=False))
    ranked = sorted(score.names, key=lambda name: -score.winnings(name, unit).mean)
    return {
        "hands": score.hands,
        "unit": "antes" if settings.terms.ante else "chips",
        "contestants": [
            {"name": name, "kind": kinds.get(name, "guest"), **_figures(score.winnings(name, unit))}
            for name in ranked
        ],
        "leads": [
            {"name": name, "over": rival, **_figures(score.lead(name, rival, unit))}
            for name, rival in pairwise(ranked)
        ],
        "ended_early": score.mishap,
    }


def _figures(estimate: Estimate) -> dict[str, Any]:
    return {"mean": estimate.mean, "margin": estimate.margin, "clear": estimate.excludes_zero}


def _in_words(report: dict[str, Any]) -> str:
    def figure(row: dict[str, Any]) -> str:
        margin = (
            "(too few hands for an interval)" if row["margin"] is None else f"± {row['margin']:.3f}"
        )
        return f"{row['mean']:+.3f} {margin}"

    lines = [
        f"Winnings in {report['unit']} a hand over {report['hands']} hands, with 95% intervals:"
    ]
    lines += [f"  {figure(row)}  {row['name']}" for row in report["contestants"]]
    lines += [
        f"{row['name']} beats {row['over']}."
        if row["clear"]
        else f"Between {row['name']} and {row['over']}, the difference is too small to call."
        for row in report["leads"]
    ]
    return "\n".join(lines)
