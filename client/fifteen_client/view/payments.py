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

    # For every set, smallest first: the sum of its nets, and the most groups that cancel in it.
    sums = [0]
    most_groups = [0]
    for subset in range(1, everyone + 1):
        members = [person for person in people if subset & person]
        first = members[0]
        sums.append(sums[subset - first] + nets[people[first]])
        count = max(most_groups[subset - person] for person in members)
        if sums[subset] == 0:
            count += 1
        most_groups.append(count)

    # Take people away in the best order. A group ends whenever the nets of the rest cancel.
    groups: list[dict[str, int]] = []
    rest = everyone
    while rest:
        if sums[rest] == 0:
            groups.append({})
        groups_without = {person: most_groups[rest - person] for person in people if rest & person}
        person = max(reversed(groups_without), key=groups_without.__getitem__)
        name = people[person]
        groups[-1][name] = nets[name]
        rest -= person
    return groups


def _settle_group(nets: dict[str, int]) -> Iterator[Payment]:
    """The biggest loser pays the biggest winner, which leaves at least one of them level."""
    left = dict(nets)
    while any(left.values()):
        payer = min(left, key=left.__getitem__)
        payee = max(left, key=left.__getitem__)
        chips = min(-left[payer], left[payee])
        left[payer] += chips
        left[payee] -= chips
        yield Payment(payer, payee, chips)
