"""Why the expert's move was better than the player's, as facts that a player can learn from.

A "share" is the part of the pot that the player can expect to win, from 0 to 1.
"""

from dataclasses import dataclass

from fifteen_bots import odds
from fifteen_bots.expert import pot_share, worth
from fifteen_bots.moves import DRAW, ENOUGH, PASS, cost, even_share, stay, winnable_pot
from fifteen_client.strategy import Move, View
from fifteen_protocol.cards import LIMIT


@dataclass(frozen=True)
class DrawOdds:
    """The risk of another card, and the share that drawing and stopping could each expect."""

    risk: float  # the part of the unseen cards that would take the player over
    drawing: float
    stopping: float


@dataclass(frozen=True)
class AlreadyOver:
    """The player was over, so all that mattered was whether the others could tell."""


@dataclass(frozen=True)
class FreeToPlay:
    """The player passed when saying play would have cost nothing."""


@dataclass(frozen=True)
class Price:
    """What staying in cost, against the player's share. It pays if `share` is above `needed`."""

    chips: int
    pot: int  # once everyone has called
    share: float

    @property
    def needed(self) -> float:
        return self.chips / self.pot


@dataclass(frozen=True)
class Strength:
    """The player's share against an even one: a strong hand wants a larger pot, a weak one not."""

    share: float
    even: float


@dataclass(frozen=True)
class Overbet:
    """The hand was strong, but the bet was so large that only better hands would call it."""


@dataclass(frozen=True)
class MissedBluff:
    """The hand was weak, but a larger bet would often have made the others pass."""


Reason = DrawOdds | AlreadyOver | FreeToPlay | Price | Strength | Overbet | MissedBluff


def reason_for(view: View, made: Move, better: Move) -> Reason:
    """Explain why `better` can expect more chips than `made`."""
    if view.table.phase == "declare":
        return FreeToPlay()
    if view.table.phase == "draw":
        return _draw_reason(view)
    return _betting_reason(view, made, better)


def _betting_reason(view: View, made: Move, better: Move) -> Reason:
    staying = stay(view)
    share = pot_share(view, staying)
    was_stay_or_pass = {made, better} == {staying, PASS}
    passed_up_a_profit = made == PASS and worth(view, staying).chips > 0
    if was_stay_or_pass or passed_up_a_profit:
        paying = cost(view, staying)
        return Price(paying, winnable_pot(view, paying), share)

    even = even_share(view)
    staked_too_little = cost(view, better) > cost(view, made)
    if staked_too_little:
        return Strength(share, even) if share > even else MissedBluff()
    return Strength(share, even) if share < even else Overbet()


def _draw_reason(view: View) -> Reason:
    total = view.you.total or 0
    if total > LIMIT:
        return AlreadyOver()
    risk = odds.risk(total, odds.unseen(view))
    return DrawOdds(risk, pot_share(view, DRAW), pot_share(view, ENOUGH))
