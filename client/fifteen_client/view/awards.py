"""The awards at the end of a game. Each is given only if someone has really earned it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fifteen_client.view.words import Voice, counted
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.messages import Standing


class Award(NamedTuple):
    title: str
    names: tuple[str, ...]
    feat: str  # what it was for, in a few words

    def in_words(self, voice: Voice) -> str:
        return f"{self.title}: {voice.names(self.names)}, {self.feat}."


def awards(standings: Sequence[Standing], voice: Voice) -> list[Award]:
    earned = []
    bluffers = [row for row in standings if row.bluffs]
    if best := _leaders(bluffers, lambda row: row.best_bluff):
        feat = f"for a pot of {best[0].best_bluff}"
        earned.append(Award("The best bluff", _names(best), feat))
    pot_winners = [row for row in standings if row.biggest_pot]
    if best := _leaders(pot_winners, lambda row: row.biggest_pot):
        feat = f"with {counted(best[0].biggest_pot, 'chip')}"
        earned.append(Award("The biggest pot", _names(best), feat))
    exact = [row for row in standings if row.fifteens]
    if best := _leaders(exact, lambda row: row.fifteens):
        feat = f"in {counted(best[0].fifteens, 'hand')}"
        earned.append(Award(f"The most exact {LIMIT}s", _names(best), feat))
    if best := _leaders([row for row in standings if _came_back(row)], _climb):
        feat = f"from {counted(_lowest(best[0]), 'chip')} to {best[0].chips}"
        earned.append(Award("The comeback", _names(best[:1]), feat))
    return earned


def _leaders(rows: Sequence[Standing], figure: Callable[[Standing], int]) -> list[Standing]:
    best = max(map(figure, rows), default=0)
    return [row for row in rows if figure(row) == best]


def _names(rows: Sequence[Standing]) -> tuple[str, ...]:
    return tuple(row.name for row in rows)


def _came_back(row: Standing) -> bool:
    """Whether a player lost a fifth of their stack, and won most of that back with no rebuy."""
    if not row.chart or row.chips - row.net != row.chart[0]:
        return False
    fall = row.chart[0] - _lowest(row)
    return 5 * fall >= row.chart[0] and 2 * _climb(row) > fall


def _climb(row: Standing) -> int:
    return row.chips - _lowest(row)


def _lowest(row: Standing) -> int:
    """Their smallest stack. The chart has only samples, which may miss it."""
    stacks = row.chart if row.lowest is None else (*row.chart, row.lowest)
    return min(stacks)
