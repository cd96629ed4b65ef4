"""What a person can choose before a game, on either start screen."""

from typing import Literal

from fifteen_client.net.address import Address

TAGLINE = "Get as close to 15 as you dare, and not over."

Plan = Literal["play", "host"] | Address
