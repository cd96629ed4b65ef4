"""How other people can reach this game, as lines for the host to read out."""

from functools import lru_cache
from typing import NamedTuple

from fifteen_client.address import Invitation
from fifteen_client.view.words import Voice

SSH_USER = "play"  # a guest who logs in as this is asked for their name


class Direction(NamedTuple):
    """One line of how to join. `value` is what a friend types. Both are translated already."""

    lead: str
    value: str
    is_way_in: bool = False

    def __str__(self) -> str:
        return f"{self.lead}: {self.value}"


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

    first, _ = invitation.addresses[0]
    address = f"http://{first}"
    # Not `make`, which may choose a Micro QR code that many cameras cannot read.
    return QrCode(tuple(map(bytes, segno.make_qr(address, error="L").matrix)), address)


def directions(invitation: Invitation | None, voice: Voice) -> list[Direction]:
    """The ways in, and then the other addresses. With no network, one line says so."""
    if invitation is None:
        return []
    if not invitation.has_network:
        lead = voice.say("This computer has no network")
        advice = voice.say("join a Wi-Fi network or a hotspot.")
        return [Direction(lead, advice, is_way_in=True)]  # so it is shown wherever they would be
    first, _ = invitation.addresses[0]
    ways_in = []
    if invitation.web:
        ways_in.append((voice.say("On a phone, open"), f"http://{first}"))
    ways_in.append((voice.say("Friends join with"), f"fifteen join {first.short()}"))
    if invitation.ssh:
        command = f"ssh -p {first.port} {SSH_USER}@{first.host}"
        ways_in.append((voice.say("From any terminal"), command))
    lines = [Direction(lead, value, is_way_in=True) for lead, value in ways_in]
    for address, network in invitation.addresses[1:]:
        lines.append(
            Direction(voice.say("Or, on another network"), f"{address} ({voice.say(network)})")
        )
    return lines
