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

from fifteen import game_options, log, options
from fifteen.game_options import Stakes
from fifteen.options import Whole
from fifteen_client import Session, SessionEnded, play
from fifteen_client.bots import strategy_for
from fifteen_protocol import DEFAULT_PORT, SEATS
from fifteen_protocol.events import Event
from fifteen_protocol.fields import Level
from fifteen_server.arena.match import Arena
from fifteen_server.arena.scoreboard import Estimate, Scoreboard
from fifteen_server.net.admission import Admission
from fifteen_server.net.certificate import passing_certificate
from fifteen_server.net.listener import Listener
from fifteen_server.settings import Settings

_ANTE = 2  # with none, waiting for a good card costs nothing, and a match measures little


@click.command("arena")
@click.argument("contestants", nargs=-1, type=options.CONTESTANTS, metavar="A B ...")
@click.option("--hands", type=Whole(1, 10**8), default=2000, help="Play N hands.")
@game_options.stakes(usual_ante=_ANTE)
@click.option("--seed", type=int, help="Make a match of bundled bots repeatable.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--turn-time", type=options.Seconds(), default=10, help="How long a guest may think.")
@options.loopback
@options.port(DEFAULT_PORT)
def command(
    contestants: Sequence[str],
    hands: int,
    seed: int | None,
    as_json: bool,
    turn_time: float,
    bind: str,
    port: int,
    stakes: Stakes,
) -> int:
    """Measure bots against each other.

    Name 2 to 6 contestants: each easy, normal, expert, or guest for an outside program.
    """
    if not 2 <= len(contestants) <= SEATS:
        raise click.UsageError(f"A match takes 2 to {SEATS} contestants, such as: expert guest.")
    has_guest = "guest" in contestants
    if has_guest and seed is not None:
        raise click.UsageError("A guest could work out the cards from --seed: leave it out.")
    settings = Settings(
        stakes.terms(_ANTE),
        players=len(contestants),
        hands=hands,
        turn_time=turn_time or None if has_guest else None,
        pace=0,
        rebuy=False,
        sealed_deal=False,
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
        changed.set()

    async def compete(level: Level, random: Random | None) -> None:
        with suppress(SessionEnded):
            async with Session(host.dial, level, bot=True) as session:
                await play(strategy_for(level, random), session, threaded=False)

    host = Arena(
        settings,
        admission=Admission(passing_certificate() if listener else None),
        report=report,
        pick=secrets.choice if seed is None else Random(seed).choice,
    )
    changed = trio.Event()
    async with trio.open_nursery() as players:
        async with trio.open_nursery() as hosting:
            await hosting.start(host.run)
            for seat, level in enumerate(levels):
                random = None if seed is None else Random(f"{seed} {seat}")
                players.start_soon(compete, level, random)
                while len(score.names) <= seat:  # in order, so that a seed repeats
                    await (changed := trio.Event()).wait()
            if listener:
                log.listening(listener)
                make_room = host.admission.turn_one_away
                players.start_soon(listener.accept_forever, host.accept, make_room)
        players.cancel_scope.cancel()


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
