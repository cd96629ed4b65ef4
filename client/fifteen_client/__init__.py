"""Everything that talks to a host. These names are the public API: see docs/PYTHON.md."""

from fifteen_client.address import Address, parse_address
from fifteen_client.autoplay import IllegalMove, play, run_bot
from fifteen_client.net.endings import SessionEnded
from fifteen_client.net.reconnector import LinkLost
from fifteen_client.net.session import Session
from fifteen_client.strategy import Move, Strategy, View

__all__ = [
    "Address",
    "IllegalMove",
    "LinkLost",
    "Move",
    "Session",
    "SessionEnded",
    "Strategy",
    "View",
    "parse_address",
    "play",
    "run_bot",
]
