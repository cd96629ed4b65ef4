"""How other people can reach this game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fifteen_client.net.address import Address
from fifteen_protocol.trust import short_code

SSH_USER = "play"  # a guest who logs in as this is asked for their name


class Direction(NamedTuple):
    """A line for the host to read out. `value` is what a friend types or compares."""

    lead: str
    value: str
    is_way_in: bool = False

    def __str__(self) -> str:
        return f"{self.lead}: {self.value}"


class Invitation(NamedTuple):
    """Each address comes with the name of its network, and the likeliest is first."""

    addresses: Sequence[tuple[Address, str]]
    fingerprint: str
    ssh: bool = False

    def directions(self) -> list[Direction]:
        """The ways in, then the other addresses, and last the code."""
        (first, _), *others = self.addresses
        lines = [Direction("Friends join with", f"fifteen join {first.short()}", is_way_in=True)]
        if self.ssh:
            command = f"ssh -p {first.port} {SSH_USER}@{first.host}"
            lines.append(Direction("With nothing installed", command, is_way_in=True))
        for address, network in others:
            lines.append(Direction("Or, on another network", f"{address.short()} ({network})"))
        return [
            *lines,
            Direction("Everyone should see the same code", short_code(self.fingerprint)),
        ]

    def ways_in(self) -> list[str]:
        return [str(direction) for direction in self.directions() if direction.is_way_in]


Invite = Callable[[], Invitation]
"""The invitation as it stands now, since a computer's addresses can change."""
