"""The standings as a page: places, a chart of each stack, and at the end who would pay whom."""

from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

from wcwidth import iter_graphemes, wcswidth

from fifteen_client.view.awards import awards
from fifteen_client.view.payments import settle
from fifteen_client.view.words import Page, Voice, counted, listing, ordinal, sentence, signed
from fifteen_protocol.messages import Standing
from fifteen_protocol.text import printable

BARS = "▁▂▃▄▅▆▇"  # no full block, which would run into the chart above
_CHART_WIDTH = 17
_NARROW_NAME = 14

T = TypeVar("T")


def standings_page(
    standings: Sequence[Standing], voice: Voice, *, final: bool, closing: Sequence[str] = ()
) -> Page:
    """The standings as a page.

    The final page is the winner's screen. `closing` has any lines to end it with.
    """
    title, banner, above, below, payments = "Standings, as of the last hand", "", [], [], []
    if final and standings:
        title, banner = "Final standings", verdict(standings, voice)
        above, payments = _my_place(standings, voice), _payments(standings, voice)
        earned = [award.in_words(voice) for award in awards(standings, voice)]
        parts = (earned, closing) if voice.in_browser else (closing, earned, payments)
        for part in parts:
            below += ["", *part] if part else []
    if voice.spoken:
        return Page(title, [*above, *_in_words(standings, voice), *below], banner=banner)
    if voice.in_browser:  # which draws the rows itself
        return Page(title, [*above, *below], banner=banner, folded=payments)
    figures, charts = _narrow_tables(standings)
    narrow = [*above, *figures, *below, "", *charts]
    return Page(title, [*above, *_table(standings), *below], narrow, banner)


def places(standings: Sequence[Standing]) -> list[int | None]:
    """Each row's place, or None for one who was never dealt in. With none given, they go by net."""
    if any(row.place for row in standings):
        return [row.place for row in standings]
    return [1 + sum(other.net > row.net for other in standings) for row in standings]


def verdict(standings: Sequence[Standing], voice: Voice) -> str:
    ranks = places(standings)
    best = min(filter(None, ranks))
    first = [row.name for row, place in zip(standings, ranks, strict=True) if place == best]
    if len(first) > 1:
        return sentence(f"{voice.names(first)} tie the game, and share first place.")
    return sentence(f"{voice.does(first[0], 'win')} the game.")


def _my_place(standings: Sequence[Standing], voice: Voice) -> list[str]:
    ranks = places(standings)
    mine = next((p for row, p in zip(standings, ranks, strict=True) if row.name == voice.me), None)
    if mine is None or mine == min(filter(None, ranks)):  # the verdict says so
        return []
    tie = "joint " if ranks.count(mine) > 1 else ""
    return [f"You finish {tie}{ordinal(mine)} of {sum(map(bool, ranks))}."]


def _payments(standings: Sequence[Standing], voice: Voice) -> list[str]:
    nets = {row.name: row.net for row in standings}
    has_bot_chips = any(row.bot and row.net != 0 for row in standings)  # nobody settles with a bot
    if has_bot_chips or sum(nets.values()) != 0 or not any(nets.values()):
        return []
    lines = ["To settle the chips:"]
    for payer, payments in groupby(settle(nets), lambda payment: payment.payer):
        amounts = listing(f"{each.chips} to {voice.name(each.payee)}" for each in payments)
        lines.append("  " + sentence(f"{voice.name(payer)} would pay {amounts}."))
    return lines


def _table(standings: Sequence[Standing]) -> list[str]:
    width = max((_columns(row.name) for row in standings), default=0)
    lines = [f"{'':{width + 3}} {'chips':>6} {'net':>6} {'wins':>5} {'top pot':>9}  stack"]
    for place, row, chart in zip(places(standings), standings, _charts(standings), strict=True):
        lines.append(
            f"{place or '-':>2} {_padded(row.name, width)} {row.chips:>6} {row.net:>+6} "
            f"{row.hands_won:>5} {row.biggest_pot:>9}  {chart}"
        )
    return lines


def _narrow_tables(standings: Sequence[Standing]) -> tuple[list[str], list[str]]:
    """The figures that matter most, and the charts."""
    width = min(max((_columns(row.name) for row in standings), default=0), _NARROW_NAME)
    figures, charts = [f"{'':{width + 3}} {'chips':>6} {'net':>6}"], []
    for place, row, chart in zip(places(standings), standings, _charts(standings), strict=True):
        who = f"{place or '-':>2} {_padded(row.name, width)}"
        figures.append(f"{who} {row.chips:>6} {row.net:>+6}")
        charts.append(f"{who} {chart}")
    return figures, charts


def _in_words(standings: Sequence[Standing], voice: Voice) -> list[str]:
    lines = []
    for place, row in zip(places(standings), standings, strict=True):
        text = (
            f"{place or 'No place'}. {sentence(voice.does(row.name, 'have'))} "
            f"{counted(row.chips, 'chip')}, "
            f"{signed(row.net, voice)}; {counted(row.hands_won, 'hand')} won, biggest pot "
            f"{row.biggest_pot}"
        )
        if len(row.chart) > 1:
            text += f"; the stack went {', '.join(map(str, thinned(row.chart, 5)))}"
        lines.append(f"{text}.")
    return lines


def _charts(standings: Sequence[Standing]) -> list[str]:
    """All on one scale, so that they can be compared."""
    top = max((chips for row in standings for chips in row.chart), default=0) or 1
    charts = [thinned(row.chart) for row in standings]
    bar_width = _CHART_WIDTH // (max(map(len, charts), default=0) or 1)
    return [
        "".join(BARS[chips * (len(BARS) - 1) // top] * bar_width for chips in chart)
        for chart in charts
    ]


def thinned(chart: Sequence[T], points: int = _CHART_WIDTH) -> Sequence[T]:
    """At most so many evenly spaced points, with the first and the last."""
    if len(chart) <= points:
        return chart
    return [chart[step * (len(chart) - 1) // (points - 1)] for step in range(points)]


def _padded(name: str, width: int) -> str:
    if _columns(name) > width:
        while _columns(name) >= width:
            name = "".join([*iter_graphemes(name)][:-1])
        name += "…"
    return name + " " * (width - _columns(name))


def _columns(text: str) -> int:
    return wcswidth(printable(text))
