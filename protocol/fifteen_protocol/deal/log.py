"""One deal as a log of entries, which the host and every client replay alike.

A *keeper* holds a lock: a seat, or the host. The log is either idle, or in the middle of a *job*,
for which each keeper in the queue sends one step. When it is idle, the host says what comes next:

    start ─▶ new ── deal ─▶ dealt ── stay ─▶ drawing ── show ─▶ shown
                                              ▲    │
                                              └draw┘

`start` begins a shuffle, and `deal`, `draw` and `show` each begin the job of that name. In place of
a step, the host may say that its keeper is `missing`. That lock can never come off, so the others
shuffle a new stock and do the job again. Only `show` needs no stock, and just goes on.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from fifteen_protocol import SEATS
from fifteen_protocol.cards import DECK
from fifteen_protocol.deal.group import DOMAIN, Cheat, Point, digest, divide, named_point
from fifteen_protocol.deal.shuffle import Carried, Shuffle
from fifteen_protocol.deal.unlock import Lock, Unlock, secret_key

HOST = 255  # its number as a keeper
ID_BYTES = 16
SEED_BYTES = 32

Kind = Literal["start", "step", "missing", "deal", "stay", "draw", "show"]
Job = Literal["deal", "draw", "show"]


@dataclass(frozen=True)
class Log:
    """What the entries so far come to: public facts only. Seats are always in ascending order."""

    id: str
    length: int
    head: bytes  # a hash of every entry so far
    keepers: tuple[int, ...]  # those not missing, the host last
    sealed: tuple[int, ...]  # the seats that hold their own card; the host holds the others
    stage: Literal["new", "dealt", "drawing", "shown"] = "new"

    live: tuple[int, ...] = ()
    forfeits: tuple[int, ...] = ()  # seats that went missing after `stay`, and count as over
    open: tuple[tuple[int, str], ...] = ()  # seat and card, as drawn
    shown: Mapping[int, str] = field(default_factory=dict)  # empty until `show` is done

    stock: tuple[Point, ...] = ()  # under every keeper's lock, once the shuffle is done
    stock_locks: Mapping[int, Lock] = field(default_factory=dict)
    closed: Mapping[int, Point] = field(default_factory=dict)  # each under its holder's lock alone
    closed_locks: Mapping[int, Lock] = field(default_factory=dict)

    queue: tuple[int, ...] = ()
    shuffling: bool = False
    job: Job | None = None  # under way, or waiting for a reshuffle
    drawer: int | None = None
    passing: Mapping[int, Point] = field(default_factory=dict)  # the cards that steps work on

    @staticmethod
    def start(data: bytes) -> "Log":
        """The log whose first entry holds this id and these keepers. Raises Cheat."""
        if len(data) < ID_BYTES:
            raise Cheat("it is too short")
        seats = _read_seats(data[ID_BYTES:], among=range(SEATS))
        head = head_after(None, "start", data)
        log_id = data[:ID_BYTES].hex()
        log = Log(id=log_id, length=1, head=head, keepers=(*seats, HOST), sealed=seats)
        return log._begin_shuffle()

    def after(self, kind: Kind, data: bytes = b"", *, is_own: bool = False) -> "Log":
        """The log with one more entry. Raises Cheat.

        `is_own`: the caller made this very step with `make_step`, so its proof needs no check.
        """
        if self.queue:
            log = self._after_answer(kind, data, check_proof=not is_own)
        else:
            log = self._after_order(kind, data)
        return replace(log, length=self.length + 1, head=head_after(self.head, kind, data))

    @property
    def due(self) -> int | None:
        """The keeper whose step is awaited."""
        return self.queue[0] if self.queue else None

    def holder(self, seat: int) -> int:
        """The keeper whose lock stays on this seat's closed card."""
        return seat if seat in self.sealed else HOST

    def open_cards(self, seat: int) -> tuple[str, ...]:
        return tuple(card for drawer, card in self.open if drawer == seat)

    def make_step(self, seed: bytes) -> bytes:
        """The due keeper's step. The same log and seed always give the same bytes."""
        task = self._shuffle() if self.shuffling else self._unlock()
        return task.make(seed)

    def read_card(self, seat: int, seed: bytes) -> str | None:
        """A closed card, for the seed of its holder. Any other seed gives None."""
        key = secret_key(seed, self.closed_locks[self.holder(seat)].head)
        return _faces().get(divide(self.closed[seat], key))

    # What the host may say while the log is idle.

    def _after_order(self, kind: Kind, data: bytes) -> "Log":
        match kind, self.stage:
            case "deal", "new":
                live = _read_seats(data, among=range(SEATS))
                return replace(self, stage="dealt", live=live)._begin("deal")
            case "stay", "dealt" if len(data) > 1:  # a lone player draws and shows nothing
                return replace(self, stage="drawing", live=_read_seats(data, among=self.live))
            case "draw", "drawing" if len(data) == 1 and self.stock:
                (drawer,) = _read_seats(data, among=self.live)
                return replace(self, drawer=drawer)._begin("draw")
            case "show", "drawing" if not data:
                return replace(self, stage="shown")._begin("show")
        raise Cheat("it is not allowed at that point")

    def _begin_shuffle(self) -> "Log":
        drawn = {card for _, card in self.open}
        deck = tuple(point for point, card in _faces().items() if card not in drawn)
        return replace(
            self,
            stock=deck,
            stock_locks={},
            queue=self.keepers,
            shuffling=True,
            passing=self.closed,
        )

    def _begin(self, job: Job) -> "Log":
        """Choose the cards that this job unlocks, and queue the keepers who must take a step."""
        if job == "show":
            cards = {seat: self.closed[seat] for seat in self.live}
            queue = sorted({self.holder(seat) for seat in self.live})
        else:
            takers = self.live if self.drawer is None else (self.drawer,)
            cards = dict(zip(takers, self.stock, strict=False))
            queue = sorted(self.keepers, key=self._unlock_order)
        return replace(self, job=job, queue=tuple(queue), passing=cards)._finish_if_done()

    def _unlock_order(self, keeper: int) -> int:
        """Which group a keeper unlocks in, from 0 for the first.

        The last to unlock a card sees it first, and could vanish if it is a bad one. So those with
        nothing to lose by vanishing go early, while the card is still hidden.
        """
        if keeper == HOST:
            return 3
        if keeper == self.drawer:
            return 2
        return 1 if keeper in self.live else 0

    # What may follow while a keeper is due.

    def _after_answer(self, kind: Kind, data: bytes, *, check_proof: bool) -> "Log":
        keeper = self.queue[0]
        if kind == "step":
            after_step = self._after_shuffle if self.shuffling else self._after_unlock
            log = after_step(data, check_proof)
            return replace(log, queue=self.queue[1:])._finish_if_done()
        if kind != "missing":
            raise Cheat("it is not allowed while a step is due")
        if keeper == HOST or data != bytes([keeper]):
            raise Cheat("it names someone who was not due")
        return self._without(keeper)

    def _shuffle(self) -> Shuffle:
        """The shuffle that the due keeper must make."""
        keeper = self.queue[0]
        carried = [
            Carried(card, own=self.holder(seat) == keeper) for seat, card in self.passing.items()
        ]
        old_lock = self.closed_locks[keeper] if any(each.own for each in carried) else None
        return Shuffle(self.head, self.stock, carried, old_lock)

    def _after_shuffle(self, data: bytes, check_proof: bool) -> "Log":
        step = self._shuffle().read(data, check_proof=check_proof)
        return replace(
            self,
            stock=tuple(step.deck),
            stock_locks={**self.stock_locks, self.queue[0]: Lock(step.public_key, self.head)},
            passing=dict(zip(self.passing, step.carried, strict=True)),
        )

    def _seats_to_unlock(self) -> list[int]:
        held = [seat for seat in self.passing if self.holder(seat) == self.due]
        if self.job == "show":
            return held
        if self.job == "deal":  # a holder's lock stays on, and that is what keeps the card closed
            return [seat for seat in self.passing if seat not in held]
        return list(self.passing)

    def _unlock(self) -> Unlock:
        """The unlock that the due keeper must make."""
        locks = self.closed_locks if self.job == "show" else self.stock_locks
        cards = [self.passing[seat] for seat in self._seats_to_unlock()]
        return Unlock(self.head, locks[self.queue[0]], cards)

    def _after_unlock(self, data: bytes, check_proof: bool) -> "Log":
        cards = self._unlock().read(data, check_proof=check_proof)
        unlocked = dict(zip(self._seats_to_unlock(), cards, strict=True))
        return replace(self, passing={**self.passing, **unlocked})

    def _without(self, gone: int) -> "Log":
        """The log once this keeper has gone missing."""
        log = replace(
            self,
            keepers=_other_than(gone, self.keepers),
            live=_other_than(gone, self.live),
            closed={seat: card for seat, card in self.closed.items() if seat != gone},
        )
        if self.stage == "new":
            log = replace(log, sealed=_other_than(gone, self.sealed))
        elif self.stage != "dealt" and gone in self.live:
            log = replace(log, forfeits=tuple(sorted([*self.forfeits, gone])))
        if self.job == "show":
            passing = {seat: card for seat, card in self.passing.items() if seat != gone}
            return replace(log, queue=self.queue[1:], passing=passing)._finish_if_done()
        if self.drawer == gone:
            log = replace(log, job=None, drawer=None)
        return log._begin_shuffle()

    def _finish_if_done(self) -> "Log":
        """Finish the shuffle or the job, if no keeper is left in the queue."""
        if self.queue:
            return self
        if self.shuffling:
            return self._finish_shuffle()
        return self._finish_job()

    def _finish_shuffle(self) -> "Log":
        """Settle the stock, and begin any job that was waiting for it."""
        # Each carried card now equals its twin in the stock, and the twin must not be dealt.
        stock = tuple(card for card in self.stock if card not in self.passing.values())
        log = replace(self, stock=stock, shuffling=False, passing={})
        return log._begin(self.job) if self.job else log

    def _finish_job(self) -> "Log":
        """Put the job's cards where they belong: closed, open or shown."""
        idle = replace(self, job=None, drawer=None, passing={})
        rest_of_stock = self.stock[len(self.passing) :]
        if self.job == "deal":
            return replace(
                idle, closed=self.passing, closed_locks=self.stock_locks, stock=rest_of_stock
            )
        cards = {seat: _faces()[point] for seat, point in self.passing.items()}
        if self.job == "draw":
            return replace(idle, open=(*self.open, *cards.items()), stock=rest_of_stock)
        return replace(idle, shown=cards)


def head_after(head: bytes | None, kind: Kind, data: bytes) -> bytes:
    """The hash of a log with one more entry. `head` is None before the first."""
    return digest(head or DOMAIN, kind.encode(), data)


@cache
def _faces() -> dict[Point, str]:
    """Each card's point, with no lock on it."""
    return {named_point(b"card", index): card for index, card in enumerate(DECK)}


def _read_seats(data: bytes, among: Collection[int]) -> tuple[int, ...]:
    """Read seats, a byte each. They must be among these, and ascend with no repeats."""
    if list(data) != sorted(set(data).intersection(among)):
        raise Cheat("it names the wrong seats")
    return tuple(data)


def _other_than(gone: int, seats: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat in seats if seat != gone)
