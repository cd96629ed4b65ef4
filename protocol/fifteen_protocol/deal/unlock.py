"""An unlock step: a keeper takes its lock off some cards, without giving its key away."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from fifteen_protocol.deal.group import BASE, Point, divide, hash_to_scalar
from fifteen_protocol.deal.proofs import Equation, prove, read_step, verify

_KEY = 0  # the proof's only secret


class Lock(NamedTuple):
    """All that is public about one keeper's lock: key·BASE, and the log's head when it was made."""

    public_key: Point
    head: bytes


def secret_key(seed: bytes, head: bytes) -> int:
    """The key of the lock made at `head`. The seed is thus all that a keeper must save."""
    return hash_to_scalar(b"key", seed, head)


class Unlock(Struct, frozen=True):
    """The task of taking `lock` off `cards`, at the place `head` in a log."""

    head: bytes
    lock: Lock
    cards: Sequence[Point]

    def make(self, seed: bytes) -> bytes:
        key = secret_key(seed, self.lock.head)
        unlocked = [divide(card, key) for card in self.cards]
        return b"".join(unlocked) + prove(seed, self.head, self._equations(unlocked), [key])

    def read(self, data: bytes, *, check_proof: bool) -> list[Point]:
        """The cards without this lock. Raises Cheat."""
        unlocked, proof = read_step(data, points=len(self.cards), secrets=1)
        if check_proof:
            verify(self.head, self._equations(unlocked), proof)
        return unlocked

    def _equations(self, unlocked: Sequence[Point]) -> list[Equation]:
        """What an unlock must prove.

        The key is that of the lock, and putting it back on gives the cards as they were.
        """
        pairs = zip(self.cards, unlocked, strict=True)
        return [
            Equation(self.lock.public_key, [(_KEY, BASE)]),
            *(Equation(before, [(_KEY, after)]) for before, after in pairs),
        ]
