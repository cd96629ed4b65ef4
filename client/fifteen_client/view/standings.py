"""The standings as a page: places, a chart of each stack, and at the end who would pay whom."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from wcwidth import iter_graphemes, wcswidth

from fifteen_client.view.awards import awards
from fifteen_client.view.groups import capitalize_you
from fifteen_client.view.payments import settle
from fifteen_client.view.words import Page, Voice
from fifteen_protocol.messages import Standing
from fifteen_protocol.text import printable

BARS = "▁▂▃▄▅▆▇"  # no full block, which would run into the chart above
_CHART_WIDTH = 17
_SPOKEN_POINTS = 5  # of a chart, for a screen reader
_NARROW_NAME = 14  # the most columns for a name, in a narrow window

T = TypeVar("T")


class _Column(NamedTuple):
    """A column of figures. It is wider than `least_width` if its heading or a figure is."""

    heading: str
    figures: list[str]
    least_width: int

    def cells(self) -> list[str]:
        """The heading and then each figure, aligned on the right."""
        texts = [self.heading, *self.figures]
        width = max(self.least_width, *map(_width_of, texts))
        return [" " * (width - _width_of(text)) + text for text in texts]


def standings_page(
    standings: Sequence[Standing], voice: Voice, *, final: bool, closing: Sequence[str] = ()
) -> Page:
    """The standings as a page.

    The final page is the winner's screen. `closing` has any lines to end it with.
    """
    if final and standings:
        return _final_page(standings, voice, closing)
    page = Page(voice.say("Standings, as of the last hand"), [])
    return _with_rows(page, standings, voice, above=[], below=[])


def places(standings: Sequence[Standing]) -> list[int | None]:
    """Each row's place, or None for one who was never dealt in.

    Where no row has a place, they go by net. That is so before the first hand, and in the saved
    records of games that were joined at a host of 0.1.0.
    """
    if any(row.place for row in standings):
        return [row.place for row in standings]
    return [1 + sum(other.net > row.net for other in standings) for row in standings]


def verdict(standings: Sequence[Standing], voice: Voice) -> str:
    """Who has won the game."""
    first = _in_first_place(standings)
    if len(first) == 1:
        return voice.about(first[0], "You win the game.", "{name} wins the game.")
    text = voice.say("{names} tie the game, and share first place.", names=voice.names(first))
    return capitalize_you(text, first, voice)


def _in_first_place(standings: Sequence[Standing]) -> list[str]:
    place_of = _places_by_name(standings)
    best = min(place_of.values())
    return [name for name, place in place_of.items() if place == best]


def _places_by_name(standings: Sequence[Standing]) -> dict[str, int]:
    """The place of each player who has one."""
    rows = zip(standings, places(standings), strict=True)
    return {row.name: place for row, place in rows if place}


def _final_page(standings: Sequence[Standing], voice: Voice, closing: Sequence[str]) -> Page:
    page = Page(voice.say("Final standings"), [], banner=verdict(standings, voice))
    earned = [award.in_words(voice) for award in awards(standings, voice)]
    payments = _payments(standings, voice)
    if voice.in_browser:
        page = page._replace(folded=payments)
        sections = [earned, closing]
    else:
        sections = [closing, earned, payments]
    below = []
    for section in sections:
        if section:
            below += ["", *section]
    return _with_rows(page, standings, voice, above=_my_place(standings, voice), below=below)


def _with_rows(
    page: Page, standings: Sequence[Standing], voice: Voice, *, above: list[str], below: list[str]
) -> Page:
    """Fill a page in, with the rows in the form that suits the console."""
    if voice.spoken:
        return page._replace(lines=[*above, *_in_words(standings, voice), *below])
    if voice.in_browser:  # the browser draws the rows itself
        return page._replace(lines=[*above, *below])
    figures, charts = _narrow_tables(standings, voice)
    return page._replace(
        lines=[*above, *_table(standings, voice), *below],
        narrow=[*above, *figures, *below, "", *charts],
    )


def _my_place(standings: Sequence[Standing], voice: Voice) -> list[str]:
    place_of = _places_by_name(standings)
    mine = place_of.get(voice.me or "")
    if mine is None or mine == min(place_of.values()):  # the verdict names a winner
        return []
    fields = {"place": voice.place(mine), "players": len(place_of)}
    if list(place_of.values()).count(mine) > 1:
        return [voice.say("You finish joint {place} of {players}.", **fields)]
    return [voice.say("You finish {place} of {players}.", **fields)]


def _payments(standings: Sequence[Standing], voice: Voice) -> list[str]:
    nets = {row.name: row.net for row in standings}
    has_bot_chips = any(row.bot and row.net != 0 for row in standings)  # nobody settles with a bot
    if has_bot_chips or sum(nets.values()) != 0 or not any(nets.values()):
        return []
    lines = [voice.say("To settle the chips:")]
    for payer, payments in groupby(settle(nets), lambda payment: payment.payer):
        amounts = voice.all_of(
            voice.about(each.payee, "{chips} to you", "{chips} to {name}", chips=each.chips)
            for each in payments
        )
        text = voice.about(
            payer, "You would pay {amounts}.", "{name} would pay {amounts}.", amounts=amounts
        )
        lines.append(f"  {text}")
    return lines


def _table(standings: Sequence[Standing], voice: Voice) -> list[str]:
    wins = [str(row.hands_won) for row in standings]
    top_pots = [str(row.biggest_pot) for row in standings]
    columns = [
        *_main_columns(standings, voice),
        _Column(voice.say_in("standings", "wins"), wins, least_width=5),
        _Column(voice.say_in("standings", "top pot"), top_pots, least_width=9),
    ]
    players = _players(standings, _longest_name(standings))
    charts = [voice.say_in("standings", "stack"), *_charts(standings)]
    lines = _side_by_side(players, *(column.cells() for column in columns))
    return [f"{line}  {chart}" for line, chart in zip(lines, charts, strict=True)]


def _narrow_tables(standings: Sequence[Standing], voice: Voice) -> tuple[list[str], list[str]]:
    """The figures that matter most, and the charts."""
    players = _players(standings, min(_longest_name(standings), _NARROW_NAME))
    columns = _main_columns(standings, voice)
    figures = _side_by_side(players, *(column.cells() for column in columns))
    charts = _side_by_side(players[1:], _charts(standings))
    return figures, charts


def _main_columns(standings: Sequence[Standing], voice: Voice) -> list[_Column]:
    chips = [str(row.chips) for row in standings]
    nets = [f"{row.net:+}" for row in standings]
    return [
        _Column(voice.say_in("standings", "chips"), chips, least_width=6),
        _Column(voice.say_in("standings", "net"), nets, least_width=6),
    ]


def _players(standings: Sequence[Standing], name_width: int) -> list[str]:
    """The first column: a blank heading, and then each place with its name."""
    cells = [" " * (3 + name_width)]
    for place, row in zip(places(standings), standings, strict=True):
        cells.append(f"{place or '-':>2} {_padded(row.name, name_width)}")
    return cells


def _longest_name(standings: Sequence[Standing]) -> int:
    return max((_width_of(row.name) for row in standings), default=0)


def _side_by_side(*columns: Sequence[str]) -> list[str]:
    return [" ".join(cells) for cells in zip(*columns, strict=True)]


def _in_words(standings: Sequence[Standing], voice: Voice) -> list[str]:
    lines = []
    for place, row in zip(places(standings), standings, strict=True):
        sentences = [
            f"{place}." if place else voice.say("No place."),
            _chips_in_words(row, voice),
            voice.say_count(
                "{count} hand won, biggest pot {chips}.",
                "{count} hands won, biggest pot {chips}.",
                row.hands_won,
                chips=row.biggest_pot,
            ),
        ]
        if len(row.chart) > 1:
            stacks = ", ".join(str(chips) for chips in thinned(row.chart, _SPOKEN_POINTS))
            sentences.append(voice.say("The stack went {stacks}.", stacks=stacks))
        lines.append(" ".join(sentences))
    return lines


def _chips_in_words(row: Standing, voice: Voice) -> str:
    net = voice.signed(row.net)
    return voice.about_count(
        row.name,
        ("You have {count} chip, {net}.", "You have {count} chips, {net}."),
        ("{name} has {count} chip, {net}.", "{name} has {count} chips, {net}."),
        row.chips,
        net=net,
    )


def _charts(standings: Sequence[Standing]) -> list[str]:
    """A bar chart of each stack, all on one scale so that they can be compared."""
    most_chips = max((chips for row in standings for chips in row.chart), default=0)
    charts = [thinned(row.chart) for row in standings]
    most_points = max(map(len, charts), default=0)
    bar_width = _CHART_WIDTH // max(most_points, 1)

    def bar(chips: int) -> str:
        height = chips * (len(BARS) - 1) // max(most_chips, 1)
        return BARS[height] * bar_width

    return ["".join(map(bar, chart)) for chart in charts]


def thinned(chart: Sequence[T], points: int = _CHART_WIDTH) -> Sequence[T]:
    """At most so many evenly spaced points, with the first and the last."""
    if len(chart) <= points:
        return chart
    return [chart[step * (len(chart) - 1) // (points - 1)] for step in range(points)]


def _padded(name: str, width: int) -> str:
    """The name, cut or padded to this many columns."""
    if _width_of(name) > width:
        while _width_of(name) >= width:
            name = "".join([*iter_graphemes(name)][:-1])
        name += "…"
    return name + " " * (width - _width_of(name))


def _width_of(text: str) -> int:
    return wcswidth(printable(text))
