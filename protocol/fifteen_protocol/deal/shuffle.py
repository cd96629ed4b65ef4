"""A shuffle step: a keeper locks every card with one key, and puts them in a secret order.

It must prove that the new deck is the old one, locked and reordered: no card was added, dropped
or marked. The proof is Terelius and Wikström's, and goes in three moves.

1. The keeper *commits* to the order. For each old card it publishes a point that holds that
   card's new place, hidden by a random *blind*. It cannot change its mind afterwards.
2. A hash of everything so far gives each old card a random *weight*.
3. The keeper secretly moves the weights along with the cards, and proves that
   a. it moved them as the commitments say;
   b. that is a true reordering: each place is used once in all, and the moved weights have the
      same product as the old ones (a *chain* of points multiplies them up, one link at a time);
   c. the new deck, summed by the moved weights, is key times the old deck summed by the old.

The weights came after the deck, so (c) can hold only if it holds card for card.

In a reshuffle, the closed cards that players hold are *carried* along: each gets the same locks as
the deck, so that at the end it equals its twin there, and the twin can be struck out unseen.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from msgspec import Struct

from fifteen_protocol.deal.group import (
    BASE,
    ORDER,
    Point,
    add,
    digest,
    hash_to_scalar,
    inverse,
    multiply,
    named_point,
    subtract,
    weighted_sum,
)
from fifteen_protocol.deal.proofs import Equation, prove, read_step, verify
from fifteen_protocol.deal.unlock import Lock, secret_key

# Places in the proof's list of secrets. After these four come the moved weights, then the blinds
# of the chain's links, and last, if the keeper carries a card of its own, the change of key.
_KEY, _BLINDS_SUM, _CHAIN_BLIND, _WEIGHTED_BLINDS_SUM, _FIRST_WEIGHT = range(5)


class Carried(NamedTuple):
    """A closed card in a reshuffle. `own`: this keeper holds it, so it has its old lock on."""

    card: Point
    own: bool


class Shuffled(NamedTuple):
    """The points of a shuffle step, in the order that they are sent."""

    public_key: Point
    deck: Sequence[Point]
    commitments: Sequence[Point]
    chain: Sequence[Point]
    carried: Sequence[Point]


class Shuffle(Struct, frozen=True):
    """The task of shuffling `deck`. `old_lock` is the one on the keeper's own cards, if any."""

    head: bytes
    deck: Sequence[Point]
    carried: Sequence[Carried] = ()
    old_lock: Lock | None = None

    def make(self, seed: bytes) -> bytes:
        key = secret_key(seed, self.head)
        locked = [multiply(key, card) for card in self.deck]
        # Locked cards look random, so to sort them is to shuffle them.
        old_places = sorted(range(len(locked)), key=locked.__getitem__)
        deck = [locked[old] for old in old_places]
        public_key = multiply(key, BASE)

        blinds = self._random_scalars(b"commit", seed)
        commitments = [
            add(multiply(blind, BASE), _place_point(old_places.index(old)))
            for old, blind in enumerate(blinds)
        ]
        weights = self._weights(public_key, deck, commitments)
        moved_weights = [weights[old] for old in old_places]
        link_blinds = self._random_scalars(b"chain", seed)
        chain, chain_blind = _make_chain(moved_weights, link_blinds)

        weighted_blinds = sum(blind * weight for blind, weight in zip(blinds, weights, strict=True))
        secrets = [key, sum(blinds), chain_blind, weighted_blinds, *moved_weights, *link_blinds]
        if self.old_lock:  # one multiplication takes the old lock off and puts the new one on
            secrets.append(key * inverse(secret_key(seed, self.old_lock.head)))
        carried = [multiply(secrets[self._secret_for(each)], each.card) for each in self.carried]

        step = Shuffled(public_key, deck, commitments, chain, carried)
        proof = prove(seed, self.head, self._equations(step), secrets)
        return b"".join([public_key, *deck, *commitments, *chain, *carried, proof])

    def read(self, data: bytes, *, check_proof: bool) -> Shuffled:
        """Decode a step, and check its proof if asked to. Raises Cheat."""
        size = len(self.deck)
        point_count = 1 + 3 * size + len(self.carried)  # the fields of `Shuffled`, in order
        secret_count = self._key_change + 1 if self.old_lock else self._key_change
        (public_key, *points), proof = read_step(data, points=point_count, secrets=secret_count)
        step = Shuffled(
            public_key,
            deck=points[:size],
            commitments=points[size : 2 * size],
            chain=points[2 * size : 3 * size],
            carried=points[3 * size :],
        )
        if check_proof:
            verify(self.head, self._equations(step), proof)
        return step

    def _equations(self, step: Shuffled) -> list[Equation]:
        size = len(self.deck)
        weights = self._weights(step.public_key, step.deck, step.commitments)
        places = [_place_point(place) for place in range(size)]
        equations = [
            # The key is the one behind the public key.
            Equation(step.public_key, [(_KEY, BASE)]),
            # (b) Take each place once from the commitments, and only blinds are left.
            Equation(subtract(add(*step.commitments), add(*places)), [(_BLINDS_SUM, BASE)]),
            # (b) Take the old weights' product from the chain's end, and only blinds are left.
            Equation(
                subtract(step.chain[-1], multiply(prod(weights), _chain_start())),
                [(_CHAIN_BLIND, BASE)],
            ),
            # (a) Weighing the commitments puts each weight on the place that it was moved to.
            Equation(
                weighted_sum(weights, step.commitments),
                [(_WEIGHTED_BLINDS_SUM, BASE), *enumerate(places, _FIRST_WEIGHT)],
            ),
            # (c) The new deck by the moved weights, less key times the old deck by the old, is 0.
            Equation(
                None,
                [
                    (_KEY, multiply(-1, weighted_sum(weights, self.deck))),
                    *enumerate(step.deck, _FIRST_WEIGHT),
                ],
            ),
        ]
        # (b) Each link of the chain is the last one times a moved weight, with a new blind.
        last = _chain_start()
        for place, link in enumerate(step.chain):
            weight, blind = _FIRST_WEIGHT + place, _FIRST_WEIGHT + size + place
            equations.append(Equation(link, [(blind, BASE), (weight, last)]))
            last = link
        # Each carried card got the same lock as the deck.
        for before, after in zip(self.carried, step.carried, strict=True):
            equations.append(Equation(after, [(self._secret_for(before), before.card)]))
        # The change of key truly leads from the old lock to the new one.
        if self.old_lock:
            old_key = self.old_lock.public_key
            equations.append(Equation(step.public_key, [(self._key_change, old_key)]))
        return equations

    @property
    def _key_change(self) -> int:
        """The place among the secrets of the new key divided by the old."""
        return _FIRST_WEIGHT + 2 * len(self.deck)

    def _secret_for(self, carried: Carried) -> int:
        return self._key_change if carried.own else _KEY

    def _weights(
        self, public_key: Point, deck: Sequence[Point], commitments: Sequence[Point]
    ) -> list[int]:
        # The old deck is not listed, because the head already fixes it.
        source = digest(b"weights", self.head, public_key, *deck, *commitments)
        return [hash_to_scalar(source, bytes([old])) for old in range(len(deck))]

    def _random_scalars(self, purpose: bytes, seed: bytes) -> list[int]:
        """A scalar for each card. They come from the seed, so that a step can be made again."""
        return [hash_to_scalar(purpose, seed, self.head, bytes([i])) for i in range(len(self.deck))]


def _make_chain(weights: Sequence[int], blinds: Sequence[int]) -> tuple[list[Point], int]:
    """The links, and what all their blinds have come to in the last one."""
    chain = []
    link = _chain_start()
    total_blind = 0
    for weight, blind in zip(weights, blinds, strict=True):
        link = add(multiply(blind, BASE), multiply(weight, link))
        total_blind = (blind + weight * total_blind) % ORDER
        chain.append(link)
    return chain, total_blind


def _chain_start() -> Point:
    return named_point(b"base", 0)


def _place_point(place: int) -> Point:
    """Stands for one place in the new deck."""
    return named_point(b"base", 1 + place)
