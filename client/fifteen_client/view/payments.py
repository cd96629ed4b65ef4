"""Who would pay whom to settle a game, in as few payments as can be."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

# The search for the fewest payments doubles in time with each person.
_MOST_SEARCHED = 14


class Payment(NamedTuple):
    payer: str
    payee: str
    chips: int


def settle(nets: Mapping[str, int]) -> list[Payment]:
    """The fewest payments that settle everyone's gains and losses.

    `nets` must add up to 0. Only losers pay, and only winners are paid. A group whose nets cancel
    can settle in one payment fewer than it has people. So the fewest payments come from splitting
    everyone into the most such groups.
    """
    open_nets = {name: net for name, net in nets.items() if net}
    groups = _most_groups(open_nets) if len(open_nets) <= _MOST_SEARCHED else [open_nets]
    payments = [payment for group in groups for payment in _settle_group(group)]
    return sorted(payments, key=lambda payment: (nets[payment.payer], payment.payer))


def _most_groups(nets: dict[str, int]) -> list[dict[str, int]]:
    """Split people into as many groups as can each settle among themselves.

    A set of people is a number here, with one bit for each person.
    """
    people = {1 << index: name for index, name in enumerate(nets)}
    everyone = (1 << len(people)) - 1
    sums, most_groups = [0], [0]
    for some in range(1, everyone + 1):
        first = some & -some
        sums.append(sums[some - first] + nets[people[first]])
        with_one_fewer = max(most_groups[some - one] for one in people if some & one)
        most_groups.append(with_one_fewer + 1 if sums[some] == 0 else with_one_fewer)

    # Take people away in the best order. A group ends whenever the nets of the rest cancel.
    groups: list[dict[str, int]] = []
    rest = everyone
    while rest:
        if sums[rest] == 0:
            groups.append({})
        _, one = max((most_groups[rest - one], one) for one in people if rest & one)
        groups[-1][people[one]] = nets[people[one]]
        rest -= one
    return groups


def _settle_group(nets: dict[str, int]) -> Iterator[Payment]:
    """The biggest loser pays the biggest winner, which leaves at least one of them level."""
    left = dict(nets)
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        chips = min(-left[payer], left[payee])
        left[payer] += chips
        left[payee] -= chips
        yield Payment(payer, payee, chips)
