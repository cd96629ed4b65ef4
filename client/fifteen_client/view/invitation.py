"""How other people can reach this game, as lines for the host to read out."""

from functools import lru_cache
from typing import NamedTuple

from fifteen_client.address import Invitation
from fifteen_client.view.words import Voice

SSH_USER = "play"  # a guest who logs in as this is asked for their name


class Direction(NamedTuple):
    """One line of how to join. `value` is what a friend types or compares."""

    lead: str
    value: str
    is_way_in: bool = False

    def __str__(self) -> str:
        return f"{self.lead}: {self.value}"


# It takes the place of the ways in, so it is shown wherever they would be.
_NO_NETWORK = Direction(
    "This computer has no network", "join a Wi-Fi network or a hotspot.", is_way_in=True
)


class QrCode(NamedTuple):
    """The address for phones. Each row has a 1 for a dark square, and there is no quiet zone."""

    rows: tuple[bytes, ...]
    address: str


@lru_cache(maxsize=4)
def qr_code(invitation: Invitation | None) -> QrCode | None:
    """The code that a phone scans, or None if no phone could get in."""
    if invitation is None or not (invitation.web and invitation.has_network):
        return None
    import segno  # only a host needs it, and it is slow to import

    address = f"http://{invitation.addresses[0][0]}"
    # Not `make`, which may choose a Micro QR code that many cameras cannot read.
    return QrCode(tuple(map(bytes, segno.make_qr(address, error="L").matrix)), address)


def directions(invitation: Invitation | None, voice: Voice) -> list[Direction]:
    """The ways in, and then the other addresses. With no network, one line says so."""
    if invitation is None:
        return []
    if not invitation.has_network:
        return [_NO_NETWORK]
    (first, _), *others = invitation.addresses
    lines = [Direction("Friends join with", f"fifteen join {first.short()}", is_way_in=True)]
    if invitation.web:
        lines.insert(0, Direction("On a phone, open", f"http://{first}", is_way_in=True))
    if invitation.ssh:
        command = f"ssh -p {first.port} {SSH_USER}@{first.host}"
        lines.append(Direction("From any terminal", command, is_way_in=True))
    for address, network in others:
        lines.append(Direction("Or, on another network", f"{address} ({network})"))
    return lines
