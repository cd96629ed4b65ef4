"""How other people can reach this game, as lines for the host to read out."""

from typing import NamedTuple

from fifteen_client.address import Invitation
from fifteen_protocol.trust import short_code

SSH_USER = "play"  # a guest who logs in as this is asked for their name


class Direction(NamedTuple):
    """`value` is what a friend types or compares."""

    lead: str
    value: str
    is_way_in: bool = False

    def __str__(self) -> str:
        return f"{self.lead}: {self.value}"


def directions(invitation: Invitation | None) -> list[Direction]:
    """The ways in, then the other addresses, and last the certificate's code."""
    if invitation is None:
        return []
    (first, _), *others = invitation.addresses
    lines = [Direction("Friends join with", f"fifteen join {first.short()}", is_way_in=True)]
    if invitation.ssh:
        command = f"ssh -p {first.port} {SSH_USER}@{first.host}"
        lines.append(Direction("With nothing installed", command, is_way_in=True))
    for address, network in others:
        lines.append(Direction("Or, on another network", f"{address.short()} ({network})"))
    code = short_code(invitation.fingerprint)
    return [*lines, Direction("Everyone should see the same code", code)]
