"""What a person can choose before a game, on either start screen."""

from typing import Literal

from fifteen_client.net.address import Address
from fifteen_client.text.words import Page
from fifteen_client.ui.pages import rules_page
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.messages import Rules

TAGLINE = "Get as close to 15 as you dare, and not over."

Plan = Literal["play", "learn", "host"] | Address


def traditional_rules() -> Page:
    return rules_page(Rules(VALUE_TABLES["quinze"], ante=0, chips=100))
