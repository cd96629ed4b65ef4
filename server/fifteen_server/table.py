"""A game and those connected to it. It takes one input at a time: judge it, save it, tell everyone.

Inputs wait in one queue, and only the table's own task works on them. That task waits for the
disk, but never for a connection.
"""

import logging
import math
import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import trio

from fifteen_protocol import requests
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import Event
from fifteen_protocol.fields import Level
from fifteen_protocol.frames import encode
from fifteen_protocol.messages import Chat, Pong, Standings, Tables
from fifteen_protocol.text import checked_chat
from fifteen_server.audience import Audience, Peer, hash_token, new_token
from fifteen_server.dealer.plain import deal_plainly
from fifteen_server.dealer.sealed import SealedDealer
from fifteen_server.game.clock import Clock, Moment
from fifteen_server.game.game import Game
from fifteen_server.game.ownership import require_owner
from fifteen_server.game.player import Player
from fifteen_server.game.view import public_view
from fifteen_server.rules.inputs import Decision
from fifteen_server.rules.lot import Pick
from fifteen_server.storage.journal import SaveError

RETRY_SECONDS = 1.0  # after a failed save, or a bug

# These are taken even while the game cannot be saved. A keeper sends each step only once.
_TAKEN_UNSAVED = (requests.Ping, requests.Leave, requests.Step)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Services:
    """What a table needs from outside. Left at their defaults, it saves and reports nothing."""

    now: Callable[[], Moment]
    pick: Pick
    save: Callable[[Game, int], Awaitable[None]] | None = None
    report: Callable[[str, Sequence[Event]], None] = lambda table, events: None
    start_bot: Callable[[str, str, Level], None] = lambda name, token, level: None
    list_tables: Callable[[], Tables] = lambda: Tables((), 1)


@dataclass
class _Job:
    judge: Callable[[], bool]  # returns whether it changed the game
    is_step: bool = False  # of the sealed deal
    done: trio.Event = field(default_factory=trio.Event)
    refusal: ProtocolError | None = None


def new_game_id() -> str:
    return secrets.token_hex(8)


class Table:
    def __init__(self, game: Game, services: Services, seq: int = 0) -> None:
        self.game, self.name = game, game.ledger.table
        self.arriving = 0  # how many hellos are in the queue
        self.is_over = False  # everyone has been told so, and no new game is called
        self._services, self._seq = services, seq
        self._audience, self._clock = Audience(), Clock()
        self._dealer = SealedDealer()
        self._owes_state = False
        self._late_seat: int | None = None  # the keeper that the last state said was late
        self._asked = 0  # the last turn that was announced
        self._cannot_save: ProtocolError | None = None
        self._queue, self._jobs = trio.open_memory_channel[_Job](math.inf)
        self._alarm, self._running = trio.CancelScope(), trio.CancelScope()

    async def run(self) -> None:
        """Returns once the table is closed."""
        if self.game.ledger.players:  # it starts with a resumed game, or with bots to seat
            self._post(lambda: True)
        with self._running:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._ring_alarms)
                async for job in self._jobs:
                    await self._work_on(job)

    # The inputs. Those that wait raise ProtocolError for a refusal, which has changed nothing.

    async def join(self, peer: Peer, hello: requests.Hello) -> None:
        self.arriving += 1
        await self._submit(partial(self._admit, peer, hello))

    async def handle(self, peer: Peer, request: requests.Request) -> None:
        await self._submit(partial(self._obey, peer, request), isinstance(request, requests.Step))

    def drop(self, peer: Peer) -> None:
        self._post(partial(self._part, peer, on_purpose=False))

    def wake(self) -> None:
        """The computer has slept, so the clocks need another look."""
        self._post(self._time_passes)

    def close(self, why: ProtocolError | None) -> None:
        """Send everyone away, once the inputs that came first are dealt with."""
        self._post(partial(self._close, why))

    # One input at a time

    def _post(self, judge: Callable[[], bool], is_step: bool = False) -> _Job:
        self._queue.send_nowait(job := _Job(judge, is_step))
        return job

    async def _submit(self, judge: Callable[[], bool], is_step: bool = False) -> None:
        job = self._post(judge, is_step)
        await job.done.wait()
        if job.refusal:
            raise job.refusal

    async def _work_on(self, job: _Job) -> None:
        try:
            if job.judge():
                self._owes_state |= not job.is_step
                await self._follow_through()
        except ProtocolError as refusal:
            job.refusal = refusal
        except Exception:  # a bug must not reach the host's other tables
            log.exception("Table %s hit a bug", self.name)
            job.refusal = ProtocolError("internal", "The host hit a bug: connect again.")
            self._set_alarm(RETRY_SECONDS)
        job.done.set()

    async def _follow_through(self) -> None:
        """After a change: on to the next question, to the disk, and then to everyone."""
        game, services, dealer = self.game, self._services, self._dealer
        self._start_bots()
        game.proceed(services.now().wall)
        keepers = self._audience.keeper_seats(game)
        while True:
            if await dealer.work(game, keepers):
                self._owes_state = True
            if not game.sealed:
                deal_plainly(game, services.pick)
            if services.save:
                try:
                    await services.save(game, self._seq + 1)
                except SaveError as problem:
                    self._pause_until_saved(problem)
                    return
            self._cannot_save = None
            now = services.now()  # after the save, so that a slow disk costs a player no time
            self._clock.follow(game, now)
            dealer.follow(game, keepers, now)
            self._set_next_alarm(now)
            self._tell(now)
            if not dealer.give_order(game, keepers):
                return

    def _tell(self, now: Moment) -> None:
        game, deck = self.game, self._dealer.state(self.game, now)
        events, late_seat = game.take_news(), deck.seat if deck else None
        # Most steps of a sealed deal change nothing that a state would show.
        if not (self._owes_state or events or late_seat != self._late_seat):
            self._audience.tell_entries(game)
            return
        self._owes_state, self._late_seat = False, late_seat
        self._seq += 1
        view = public_view(game, self._clock.countdowns(now), deck)
        if view.turn:
            self._asked = view.turn.id
        self._audience.tell_state(game, self._seq, events, view)
        self.is_over = game.ledger.stage == "over" and not game.ledger.renew
        self._services.report(self.name, events)

    def _pause_until_saved(self, problem: SaveError) -> None:
        """The change stays in memory, untold, until the disk takes it."""
        if not self._cannot_save:
            self._cannot_save = ProtocolError("cannot_save", str(problem))
            log.error("%s", problem)
            self._audience.send_to_all(self._cannot_save.as_message())
        self._owes_state = True  # which tells everyone that play goes on
        self._clock.stop(self._services.now())
        self._dealer.clock.stop()
        self._set_alarm(RETRY_SECONDS)

    def _start_bots(self) -> None:
        """The host's bots come in as ordinary clients, with a token that is made for them."""
        for player in self.game.ledger.players.values():
            if player.level and not player.token_hash and player.status != "removed":
                token = new_token()
                self.game.seating.give_token(player, hash_token(token))
                self._services.start_bot(player.name, token, player.level)

    # Judging. Each of these returns whether it changed the game.

    def _admit(self, peer: Peer, hello: requests.Hello) -> bool:
        self.arriving -= 1
        if self._cannot_save:
            raise ProtocolError("busy", str(self._cannot_save))
        game, token = self.game, hello.token
        if token and (player := game.ledger.holder_of(hash_token(token))):
            game.seating.rejoin(player, watch=hello.watch)
        elif game.needs_renewing_for(peer.address):
            game.renew()
            peer.close(ProtocolError("busy", "A new game is about to begin: try again."))
            return True
        else:
            token = new_token()
            player = Player(
                hello.name, bot=hello.bot, token_hash=hash_token(token), address=peer.address
            )
            game.seating.admit(player, watch=hello.watch)
        is_sealing = game.settings.sealed_deal or game.sealed is not None  # as it was resumed
        self._audience.add(peer, token, is_keeper=is_sealing and hello.deck == 1)
        return True

    def _obey(self, peer: Peer, request: requests.Request) -> bool:
        game, seating, player = self.game, self.game.seating, self._player_at(peer)
        if player is None:  # sent away while this request was in the queue
            return False
        if self._cannot_save and not isinstance(request, _TAKEN_UNSAVED):
            raise ProtocolError("cannot_save", str(self._cannot_save))
        if isinstance(request, requests.OwnerRequest):
            require_owner(game.ledger, player)
        match request:
            case requests.Act(turn, action, amount):
                self._check_turn(player, turn)
                game.take(Decision(action, amount))
            case requests.Step():
                return self._dealer.offer(game, player, request)
            case requests.Hurry():
                game.hurry(player)
            case requests.Leave():
                self._part(peer, on_purpose=True)
                peer.close(None)

            case requests.Sit():
                seating.sit(player)
            case requests.SitOut():
                seating.sit_out(player)
            case requests.Stand():
                seating.stand(player)
            case requests.Rebuy():
                seating.rebuy(player, hand_is_on=game.hand is not None)

            case requests.Start():
                game.start(player)
            case requests.Pause():
                game.pause(player)
            case requests.Resume():
                game.resume(player)
            case requests.Skip(turn):
                game.skip(player, turn)
            case requests.Adjust():
                game.adjust(player, request, self._services.now().wall)
            case requests.LastHand():
                game.call_last_hand(player)
            case requests.NewGame():
                game.call_new_game(player, request, self._services.now().wall)
            case requests.AddBot(level):
                seating.add_bot(level or game.settings.terms.bot_level)
            case requests.Kick(name):
                seating.kick(player, name)
            case requests.LetBack(name):
                seating.let_back(player, name)
            case requests.HandOver(name, to):
                seating.hand_over(player, name, to)

            # The rest change nothing, so there is nothing to save.
            case requests.Ping():
                peer.send(encode(Pong()))
                return False
            case requests.Say(text):
                self._audience.send_to_all(Chat(player.name, checked_chat(text)))
                return False
            case requests.GetStandings():
                peer.send(encode(Standings(game.standings())))
                return False
            case requests.GetTables():
                peer.send(encode(self._services.list_tables()))
                return False
            case requests.Hello():
                raise ProtocolError("not_now", "Say `hello` once, as the first frame.")
        return True

    def _check_turn(self, player: Player, turn: int) -> None:
        mover = self.game.mover
        # A move that crossed a pause on the wire still counts, so no client has to send it twice.
        if mover is None or not turn == self._asked == self.game.turn_id:
            raise ProtocolError("stale_turn", f"Turn {turn} is not open: answer the latest state.")
        if mover is not player:
            raise ProtocolError("not_your_turn", f"It is {mover.name}'s turn: wait.")

    def _part(self, peer: Peer, *, on_purpose: bool) -> bool:
        player = self._player_at(peer)
        if player:
            self._audience.remove(peer)
            self.game.seating.disconnect(player, on_purpose=on_purpose)
        return player is not None

    def _player_at(self, peer: Peer) -> Player | None:
        token_hash = self._audience.token_hash_of(peer)
        return self.game.ledger.holder_of(token_hash) if token_hash else None

    def _time_passes(self) -> bool:
        game, now = self.game, self._services.now()
        match None if self._cannot_save else self._clock.ringing(now):
            case "turn":
                game.force_move()
            case "result":
                game.clear_result()
            case "too_few":
                game.give_up_on_players()
            case "owner_gone":
                game.give_up_on_owner()
            case "time_warning":
                game.warn_of_the_time()
            case "time_up":
                game.call_time()
            case "new_game":
                self.game = game.successor(new_game_id())
            case None if self._cannot_save or self._clock.has_slept(now):
                pass
            case None if now.awake >= self._dealer.clock.deadline:
                self._dealer.give_up_waiting(game, self._audience.keeper_seats(game))
            case None if self._dealer.clock.late_seat(now.awake) == self._late_seat:
                self._set_next_alarm(now)  # a move came just before it
                return False
        return True

    def _close(self, why: ProtocolError | None) -> bool:
        if self.is_over:
            why = None
        elif self.game.ledger.hand_number and not self._cannot_save:
            self._audience.send_to_all(Standings(self.game.standings()))
        self._audience.dismiss_all(why)
        self._running.cancel()
        return False

    def _set_next_alarm(self, now: Moment) -> None:
        soonest = min(self._clock.deadline, self._dealer.clock.next_alarm(now.awake))
        self._set_alarm(soonest - now.awake)

    def _set_alarm(self, seconds: float) -> None:
        self._alarm.deadline = trio.current_time() + seconds

    async def _ring_alarms(self) -> None:
        while True:
            with self._alarm:
                await trio.sleep_forever()
            self._alarm = trio.CancelScope()
            self._post(self._time_passes)
