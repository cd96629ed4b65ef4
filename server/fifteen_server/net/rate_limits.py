"""How often a peer may say hello, chat, or ask for other things.

An allowance belongs to a player or to an address, never to a connection, so connecting again
does not refill it. The host's own clients have no address, and are limited only as players.
"""

from collections.abc import Hashable
from functools import lru_cache

import trio

from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.requests import Act, Leave, Ping, Request, Say, Step
from fifteen_protocol.token_bucket import TokenBucket

_UNLIMITED = (Act, Step, Ping, Leave)  # a game between bots needs these as fast as they come
_KEYS_REMEMBERED = 4096
_ALLOWANCES_PER_ADDRESS = 4  # or each new name would bring a new allowance


class RateLimit:
    """One bucket for each key that has been seen lately."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._bucket_of = lru_cache(_KEYS_REMEMBERED)(lambda key: TokenBucket(burst, per_second))

    def allows(self, *key: Hashable) -> bool:
        return self._bucket_of(key).take(trio.current_time())


class RateLimits:
    """All of a host's limits. A player is known by the hash of their token."""

    def __init__(self) -> None:
        burst = limits.REQUEST_BURST
        rate = limits.REQUESTS_PER_SECOND
        self._chat = RateLimit(limits.CHAT_BURST, limits.CHAT_PER_SECOND)
        self._requests = RateLimit(burst, rate)
        self._requests_by_address = RateLimit(
            _ALLOWANCES_PER_ADDRESS * burst, _ALLOWANCES_PER_ADDRESS * rate
        )
        self._rejoins = RateLimit(limits.REJOIN_BURST, limits.HELLOS_PER_SECOND)
        self._newcomers = RateLimit(limits.NEWCOMER_BURST, limits.HELLOS_PER_SECOND)

    def count_hello(self, table: str, address: str | None, player: str | None) -> None:
        """Count a hello, and raise ProtocolError for one too many. A newcomer has no `player`."""
        if address is None:
            return
        if player:
            is_allowed = self._rejoins.allows(player)
        else:
            is_allowed = self._newcomers.allows(table, address)
        if not is_allowed:
            raise ProtocolError(
                "busy", Phrase("You have connected too often: try again in a moment.")
            )

    def count_request(self, table: str, address: str | None, player: str, request: Request) -> None:
        """Count a request, and raise ProtocolError for one too many."""
        if isinstance(request, _UNLIMITED):
            return
        if isinstance(request, Say):
            is_allowed = self._chat.allows(table, address)
        else:
            is_allowed = self._requests.allows(player)
            if is_allowed and address is not None:
                is_allowed = self._requests_by_address.allows(table, address)
        if not is_allowed:
            raise ProtocolError("too_fast", Phrase("That is too many at once: wait a moment."))
