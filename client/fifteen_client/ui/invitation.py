"""How other people can reach this game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fifteen_client.net.address import Address
from fifteen_protocol.trust import short_code


class Invitation(NamedTuple):
    """Each address comes with the name of its network, and the likeliest is first."""

    addresses: Sequence[tuple[Address, str]]
    fingerprint: str
    ssh: bool = False

    def ways_in(self) -> list[str]:
        (first, _), *_ = self.addresses
        ways = [f"Friends join with: fifteen join {first.short()}"]
        if self.ssh:
            ways.append(f"With nothing installed: ssh -p {first.port} yourname@{first.host}")
        return ways

    def directions(self) -> list[str]:
        others = self.addresses[1:]
        return [
            *self.ways_in(),
            *(f"Or, on another network: {other.short()} ({label})" for other, label in others),
            f"Everyone should see the same code: {short_code(self.fingerprint)}",
        ]


Invite = Callable[[], Invitation]
"""The invitation as it stands now, since a computer's addresses can change."""
