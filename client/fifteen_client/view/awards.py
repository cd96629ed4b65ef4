"""The awards at the end of a game. Each is given only if someone has really earned it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fifteen_client.view.words import Voice
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.messages import Standing


class Award(NamedTuple):
    """An award, and those who share it."""

    title: str
    names: tuple[str, ...]
    feat: str  # what it was for, in a few words

    def in_words(self, voice: Voice) -> str:
        return f"{self.title}: {voice.names(self.names)}, {self.feat}."


def awards(standings: Sequence[Standing], voice: Voice) -> list[Award]:
    """The awards that have been earned."""
    kinds = (_best_bluff, _biggest_pot, _most_fifteens, _comeback)
    candidates = [award_for(standings, voice) for award_for in kinds]
    return [award for award in candidates if award]


def _best_bluff(standings: Sequence[Standing], voice: Voice) -> Award | None:
    bluffers = [row for row in standings if row.bluffs]
    best = _leaders(bluffers, lambda row: row.best_bluff)
    if not best:
        return None
    feat = voice.say("for a pot of {chips}", chips=best[0].best_bluff)
    return Award(voice.say("The best bluff"), _names(best), feat)


def _biggest_pot(standings: Sequence[Standing], voice: Voice) -> Award | None:
    pot_winners = [row for row in standings if row.biggest_pot]
    best = _leaders(pot_winners, lambda row: row.biggest_pot)
    if not best:
        return None
    feat = voice.say_count("with {count} chip", "with {count} chips", best[0].biggest_pot)
    return Award(voice.say("The biggest pot"), _names(best), feat)


def _most_fifteens(standings: Sequence[Standing], voice: Voice) -> Award | None:
    exact = [row for row in standings if row.fifteens]
    best = _leaders(exact, lambda row: row.fifteens)
    if not best:
        return None
    feat = voice.say_count("in {count} hand", "in {count} hands", best[0].fifteens)
    return Award(voice.say("The most exact {limit}s", limit=LIMIT), _names(best), feat)


def _comeback(standings: Sequence[Standing], voice: Voice) -> Award | None:
    recovered = [row for row in standings if _came_back(row)]
    if not recovered:
        return None
    best = max(recovered, key=_climb)
    feat = voice.say_count(
        "from {count} chip to {chips}",
        "from {count} chips to {chips}",
        _lowest(best),
        chips=best.chips,
    )
    return Award(voice.say("The comeback"), (best.name,), feat)


def _leaders(rows: Sequence[Standing], figure: Callable[[Standing], int]) -> list[Standing]:
    """Those who share the highest figure."""
    best = max(map(figure, rows), default=0)
    return [row for row in rows if figure(row) == best]


def _names(rows: Sequence[Standing]) -> tuple[str, ...]:
    return tuple(row.name for row in rows)


def _came_back(row: Standing) -> bool:
    """Whether a player lost a fifth of their stack, and won most of that back with no rebuy."""
    if not row.chart:
        return False
    first_stack = row.chart[0]
    chips_bought = row.chips - row.net
    if chips_bought != first_stack:
        return False
    fall = first_stack - _lowest(row)
    lost_a_fifth = 5 * fall >= first_stack
    won_most_of_it_back = 2 * _climb(row) > fall
    return lost_a_fifth and won_most_of_it_back


def _climb(row: Standing) -> int:
    return row.chips - _lowest(row)


def _lowest(row: Standing) -> int:
    """Their smallest stack. The chart has only samples, which may miss it."""
    stacks = row.chart if row.lowest is None else (*row.chart, row.lowest)
    return min(stacks)
