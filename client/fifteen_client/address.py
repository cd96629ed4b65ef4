"""Where a host is: its address as people type or paste it, and the ways that it is made known."""

import re
import unicodedata
from ipaddress import ip_address
from typing import NamedTuple

from fifteen_protocol import DEFAULT_PORT
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import excerpt, tidy

_HOST_AND_PORT = re.compile(
    r"(?:\[(?P<bracketed>[^]]+)\]|(?P<bare>[^\s:\[\]]+))"  # IPv6 needs the brackets
    r"(?:\s*[: ]\s*(?P<port>\S+))?"  # after a colon or a space
)
_HIGHEST_PORT = 65535


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def short(self) -> str:
        """The least that a guest has to type."""
        return self.host if self.port == DEFAULT_PORT else str(self)


class Invitation(NamedTuple):
    """How to reach a game. Each address has the name of its network, and the likeliest is first."""

    addresses: tuple[tuple[Address, str], ...]
    fingerprint: str
    ssh: bool = False
    web: bool = False
    has_network: bool = True  # without one, the only address is of no use to a guest

    def moved_on(self, steps: int) -> "Invitation":
        """The same invitation, led by the address that is so many further on. They go round."""
        first = steps % len(self.addresses)
        return self._replace(addresses=self.addresses[first:] + self.addresses[:first])


class NearbyGame(NamedTuple):
    """A game that was found on the local network."""

    name: str
    address: Address
    players: int
    password: bool
    fingerprint: str


def parse_address(typed: str) -> Address:
    """Read an address as it was typed or pasted. Raises ValueError, with a sentence."""
    text = _without_wrapping(typed)
    if _is_ip(text):
        return Address(text)
    parts = _HOST_AND_PORT.fullmatch(text)
    host = ""
    port = str(DEFAULT_PORT)
    if parts:
        host = parts["bracketed"] or parts["bare"]
        port = parts["port"] or port
    if not (_is_ip(host) or _is_host_name(host)):
        raise ValueError(
            Phrase(
                '"{typed}" is not an address: type the one on the host\'s screen, '
                "such as 192.168.1.20.",
                typed=excerpt(typed),
            )
        )
    if not (re.fullmatch("[0-9]{1,5}", port) and 1 <= int(port) <= _HIGHEST_PORT):
        raise ValueError(
            Phrase('"{typed}" is not a port: use a number from 1 to 65535.', typed=excerpt(port))
        )
    return Address(host, int(port))


def _without_wrapping(pasted: str) -> str:
    """The address alone, from a line that may be quoted, or be a whole command or a link."""
    text = unicodedata.normalize("NFKC", tidy(pasted)).strip("\"'`<>“”‘’«».,; ")
    text = re.sub(r"(?i)^ssh -p ?(\d+) [^@]*@(\S+)$", r"[\2]:\1", text)  # an SSH invitation
    text = re.sub(r"(?i)^(fifteen join |join:? |listening on )?([a-z][a-z0-9+.-]*://)?", "", text)
    return text.rstrip("/ ")


def _is_ip(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True


def _is_host_name(text: str) -> bool:
    labels = text.split(".")
    if labels[-1].isdigit():
        return False  # a resolver would read a mistyped "192.168.1" as another computer's number
    return all(re.fullmatch(r"[\w-]{1,63}", label) for label in labels)
