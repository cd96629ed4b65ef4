"""Whom to turn away when there are too many."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


def oldest_of_busiest(addresses: Mapping[T, str]) -> T:
    """The first key of the address that has most, so that a flood costs only its sender."""
    [(busiest, _)] = Counter(addresses.values()).most_common(1)
    return next(key for key, address in addresses.items() if address == busiest)
