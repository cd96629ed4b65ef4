"""The host's side of the sealed deal: it keeps the log in step with the hand. See docs/DEAL.md.

It works out what to do from the hand and the log alone, so a resumed game needs no special path.
A table calls, for as long as there is an order to give:

    work          take the steps that are ready, and give the hand any card that they have opened
    (save)
    follow        set the wait for the next step
    (broadcast)
    give_order    `deal`, `stay`, `draw` or `show`, now that everyone has seen what justifies it
"""

import secrets
from base64 import b64decode
from collections.abc import Collection
from contextlib import suppress

import trio

from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import HOST, ID_BYTES, SEED_BYTES, Log
from fifteen_protocol.events import Missed
from fifteen_protocol.messages import DeckState
from fifteen_protocol.requests import Step
from fifteen_protocol.rules.inputs import ClosedCards, Missing, OpenCard, Showing
from fifteen_protocol.rules.state import Hand
from fifteen_server.game.clock import ClockReading
from fifteen_server.game.game import Game
from fifteen_server.game.keeper_clock import SHUFFLE_SECONDS, UNLOCK_SECONDS, Awaited, KeeperClock
from fifteen_server.game.player import Player
from fifteen_server.game.sealed import Entry, SealedDeal


class SealedDealer:
    """Deals for one table. `present` is always the seats of the keepers who are connected."""

    def __init__(self) -> None:
        self.clock = KeeperClock()
        self._sleeps = 0
        self._offered: bytes | None = None  # a step that has yet to be verified
        # The log's head, when the keeper due there said "I cannot" or sent a bad step.
        self._declined_at: bytes | None = None
        self._cheated_at: bytes | None = None

    def offer(self, game: Game, player: Player, step: Step) -> bool:
        """Take a client's step for `work` to verify. False if it is stale, and changes nothing."""
        log = game.sealed.log if game.sealed and game.waits_for else None
        if log is None or log.due is None or log.due != player.seat:
            return False
        if (step.log, step.n) != (log.id, log.length) or self._cheated_at == log.head:
            return False
        if step.data is None:
            is_news = self._declined_at != log.head
            self._declined_at = log.head
            return is_news
        self._offered = b""  # stays empty if the data is not base64, and no log accepts that
        with suppress(ValueError):
            self._offered = b64decode(step.data, validate=True)
        return True

    async def work(self, game: Game, present: Collection[int]) -> bool:
        """Take every step that is ready. Returns whether the table's state has changed by it."""
        offered = self._offered
        self._offered = None
        if game.sealed and offered is not None:
            try:
                await _add_step(game.sealed, offered)
            except Cheat:
                self._cheated_at = game.sealed.log.head
        before = game.sealed
        _follow_hand(game, present)
        deal = game.sealed
        hand = game.hand
        if deal is None or hand is None or hand.result:
            return deal is not before
        while deal.log.due == HOST:
            entry, log = await trio.to_thread.run_sync(_own_step, deal)
            deal.add(entry, log)
        gave_cards = _give_cards(game, hand, deal)
        return gave_cards or deal is not before

    def give_order(self, game: Game, present: Collection[int]) -> bool:
        """Add the order that the hand needs next to the log. Returns whether there was one."""
        deal = game.sealed
        hand = game.hand
        if deal is None or hand is None or deal.log.queue:
            return False
        if hand.waits_for == "deal" and not _absent_keepers(deal.log, present):
            entry = Entry("deal", bytes(sorted(_live_seats(game, hand))))
        elif hand.phase == "draw" and deal.log.stage == "dealt":
            entry = Entry("stay", bytes(sorted(_live_seats(game, hand))))
        elif hand.waits_for == "draw":
            entry = Entry("draw", bytes([_seat_of(game, hand.mover.name)]))
        elif hand.waits_for == "showing":
            entry = Entry("show")
        else:
            return False
        deal.add(entry, deal.log.after(*entry))
        return True

    def follow(self, game: Game, present: Collection[int], now: ClockReading) -> None:
        """Set the deadline of the step that is awaited now."""
        if game.paused or now.sleeps != self._sleeps:
            self._sleeps = now.sleeps
            self.clock.stop()
        if not game.paused:
            log = game.sealed.log.id if game.sealed else None
            awaited = self._awaited(game, present)
            self.clock.follow(log, awaited, present, game.settings.turn_time, now.awake)

    def state(self, game: Game, now: ClockReading) -> DeckState | None:
        """What everyone is told of the deal."""
        if game.sealed is None:
            return None
        log = game.sealed.log
        late = self.clock.late_seat(now.awake)
        seconds = None
        if late is not None:
            seconds = round(max(self.clock.deadline - now.awake, 0.0), 1)
        return DeckState(log.id, log.length, late, seconds)

    def give_up_waiting(self, game: Game, present: Collection[int]) -> None:
        """Go on without the keeper whose time is up."""
        deal = game.sealed
        hand = game.hand
        awaited = self._awaited(game, present)
        if deal is None or hand is None or awaited is None:
            return
        log = deal.log
        seat = awaited.seat
        if hand.waits_for == "deal" and log.stage == "new" and seat not in present:
            _start_again(game, hand, log, present)
            return
        name = _player_at(game, seat).name
        entry = Entry("missing", bytes([seat]))
        deal.add(entry, log.after(*entry))
        if seat in log.live:
            game.take(Missing(name))
        elif seat in log.closed:
            game.announce(Missed(name, "returned"))
        elif log.stage == "new" and seat in _live_seats(game, hand):
            game.announce(Missed(name, "unsealed"))

    def _awaited(self, game: Game, present: Collection[int]) -> Awaited | None:
        if game.sealed is None or game.waits_for is None:
            return None
        log = game.sealed.log
        absent = _absent_keepers(log, present) if game.waits_for == "deal" else []
        if absent:
            seat: int | None = absent[0]
            has_refused = False
        else:
            seat = log.due
            has_refused = log.head in (self._declined_at, self._cheated_at)
        if seat is None:
            return None
        if seat in log.live:
            short_wait = None
        elif log.shuffling or log.stage == "new":
            short_wait = SHUFFLE_SECONDS
        else:
            short_wait = UNLOCK_SECONDS
        return Awaited(
            seat,
            (log.id, log.length),
            short_wait,
            will_not_answer=has_refused or _player_at(game, seat).has_gone_for_good,
        )


async def _add_step(deal: SealedDeal, data: bytes) -> None:
    """Verify a keeper's step in a thread, and add it to the log. Raises Cheat."""
    log = await trio.to_thread.run_sync(deal.log.after, "step", data)
    deal.add(Entry("step", data), log)


def _own_step(deal: SealedDeal) -> tuple[Entry, Log]:
    data = deal.log.make_step(deal.seed)
    return Entry("step", data), deal.log.after("step", data, is_own=True)


def _follow_hand(game: Game, present: Collection[int]) -> None:
    """Drop a finished deal's log, and begin the next deal's as early as it can be."""
    hand = game.hand
    if hand is None or (game.sealed and game.sealed.number != game.deal_number):
        game.sealed = None
    if hand is None or hand.result or game.sealed:
        return
    if not (present and game.options.sealed_deal):
        return
    keepers = [seat for seat in _live_seats(game, hand) if seat in present]
    if keepers and (hand.phase == "ante" or hand.waits_for == "deal"):
        _start(game, keepers)


def _start(game: Game, keepers: Collection[int]) -> None:
    start = secrets.token_bytes(ID_BYTES) + bytes(sorted(keepers))
    game.sealed = SealedDeal(game.deal_number, secrets.token_bytes(SEED_BYTES), start)


def _start_again(game: Game, hand: Hand, log: Log, present: Collection[int]) -> None:
    """Begin a new log without the keepers who went before the deal. They lose only the seal.

    Nobody new joins, so that players who come and go cannot keep it starting for ever.
    """
    live = [seat for seat in _live_seats(game, hand) if seat in log.keepers]
    for seat in live:
        if seat not in present:
            game.announce(Missed(_player_at(game, seat).name, "unsealed"))
    _start(game, [seat for seat in live if seat in present])


def _absent_keepers(log: Log, present: Collection[int]) -> list[int]:
    """Those who would only have to be waited for, if this log went on to its deal."""
    if log.stage != "new":
        return []
    return [seat for seat in log.sealed if seat not in present]


def _give_cards(game: Game, hand: Hand, deal: SealedDeal) -> bool:
    """Give the hand what it waits for, if the log has it."""
    log = deal.log
    if log.queue:
        return False
    if hand.waits_for == "deal" and log.stage == "dealt":
        seats = _live_seats(game, hand)
        cards = (None if seat in log.sealed else log.read_card(seat, deal.seed) for seat in seats)
        game.take(ClosedCards(tuple(cards)))
    elif hand.waits_for == "draw" and len(log.open) > sum(len(e.open) for e in hand.entrants):
        game.take(OpenCard(log.open[-1][1]))
    elif hand.waits_for == "showing" and log.stage == "shown":
        game.take(Showing({_player_at(game, seat).name: card for seat, card in log.shown.items()}))
    else:
        return False
    return True


def _live_seats(game: Game, hand: Hand) -> list[int]:
    """The seats of those still in the hand, from the dealer's left."""
    return [_seat_of(game, entrant.name) for entrant in hand.entrants if entrant.live]


def _seat_of(game: Game, name: str) -> int:
    seat = game.ledger.players[name].seat
    assert seat is not None  # nobody loses a seat during a hand
    return seat


def _player_at(game: Game, seat: int) -> Player:
    return next(player for player in game.ledger.players.values() if player.seat == seat)
