"""What a person can choose before a game, on either start screen."""

from typing import Literal

from fifteen_client.address import Address
from fifteen_client.ui.parser import Misunderstood
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.text import checked_name

TAGLINE = "Get as close to 15 as you dare, and not over."

Plan = Literal["play", "host"] | Address


def valid_name(text: str) -> str:
    try:
        return checked_name(text)
    except ProtocolError as problem:
        raise Misunderstood(str(problem)) from None
