"""A game and those connected to it. Each input is validated, saved, and then broadcast.

Inputs take their turn in the table's inbox. A table waits for the disk, but never for a connection.
"""

import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from msgspec import Struct, field

from fifteen_protocol import requests
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import Event
from fifteen_protocol.fields import Level
from fifteen_protocol.frames import encode
from fifteen_protocol.messages import Chat, Pong, Standings, State, Tables
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.rules.inputs import Decision
from fifteen_protocol.rules.lot import Pick
from fifteen_protocol.text import checked_chat
from fifteen_server import arrivals
from fifteen_server.audience import Audience, Peer, hash_token, moved_away, new_token
from fifteen_server.claimants import Claimants
from fifteen_server.dealer.plain import deal_plainly
from fifteen_server.dealer.sealed import SealedDealer
from fifteen_server.game import devices
from fifteen_server.game.alarms import handle_alarm
from fifteen_server.game.claims import Claimant
from fifteen_server.game.clock import ClockReading, TableClock
from fifteen_server.game.game import Game
from fifteen_server.game.orders import carry_out
from fifteen_server.game.player import Player, Silence
from fifteen_server.game.view import public_view
from fifteen_server.inbox import RETRY_SECONDS, Inbox
from fifteen_server.past import Past
from fifteen_server.storage.journal import SaveError

# These are taken even while the game cannot be saved. A keeper sends each step only once.
_TAKEN_UNSAVED = (requests.Leave, requests.Step)
_MADE_WAY = ProtocolError("busy", Phrase("This table has made way for another: connect again."))

log = logging.getLogger(__name__)


class TableServices(Struct, frozen=True):
    """What a table needs from outside. Left at their defaults, it saves and reports nothing."""

    now: Callable[[], ClockReading]
    pick: Pick
    save: Callable[[Game, int], Awaitable[None]] | None = None
    report: Callable[[str, Sequence[Event]], None] = lambda table, events: None
    start_bot: Callable[[str, str, Level], None] = lambda name, token, level: None
    list_tables: Callable[[], Tables] = lambda: Tables((), 1)
    past: Past = field(default_factory=Past)


def new_game_id() -> str:
    return secrets.token_hex(8)


class Table:
    """One of a host's tables, at which one game follows another."""

    def __init__(self, game: Game, services: TableServices, seq: int = 0) -> None:
        self.game = game
        self.name = game.ledger.table
        self.arriving: list[requests.Hello] = []  # those that are in the inbox
        self.is_over = False  # everyone has been told so, and no new game is called
        self._services = services
        self._inbox = Inbox(self.name, self._check_deadlines)
        self._audience = Audience()
        self._clock = TableClock()
        self._dealer = SealedDealer()
        self._claimants = Claimants()
        self._cannot_save: ProtocolError | None = None
        self._corrected: float | None = None  # the clock's corrections that the game has followed
        self._bot_tokens: set[str] = set()  # all that were made for the host's bots here

        # What the last state said.
        self._seq = seq
        self._turn_asked = 0  # the id of the latest turn
        self._late_seat: int | None = None  # the keeper whose step was late
        self._owes_state = False  # something has changed since

    @property
    def is_vacant(self) -> bool:
        """Whether the table can close: nobody is here or arriving, and no game is unfinished."""
        ledger = self.game.ledger
        has_company = any(p.connected or p.runs_the_host for p in ledger.players.values())
        is_unfinished = ledger.hand_number > 0 and not self.is_over
        return not (has_company or self.arriving or is_unfinished)

    def token_hash_of(self, peer: Peer) -> str | None:
        return self._audience.token_hash_of(peer)

    async def run(self) -> None:
        """Work through the table's inputs until it is closed."""
        if self.game.ledger.players:  # it starts with a resumed game, or with bots to seat
            self._inbox.post(self._save_and_broadcast)
        await self._inbox.run()

    # The inputs. Those that wait raise ProtocolError for a refusal, which has changed nothing.

    async def join(self, peer: Peer, hello: requests.Hello) -> None:
        self.arriving.append(hello)
        await self._inbox.submit(partial(self._admit, peer, hello))

    async def add_screen(self, peer: Peer, hello: requests.Hello) -> None:
        await self._inbox.submit(partial(self._add_screen, peer, hello))

    async def handle(self, peer: Peer, request: requests.Request) -> None:
        """Deal with a request. Wait for each of a peer's before passing on its next."""
        # A ping must not wait for the inbox, and the inbox must not wait for a reading of the past.
        match request:
            case requests.Ping():
                peer.send(encode(Pong()))
            case requests.GetHands(last):
                peer.send(encode(await self._services.past.hands(self.game, last)))
            case requests.GetTotals():
                peer.send(encode(await self._services.past.totals(self.game)))
            case _:
                await self._inbox.submit(partial(self._handle_request, peer, request))

    def drop(self, peer: Peer) -> None:
        self._inbox.post(partial(self._drop, peer))

    async def claim(self, peer: Peer, name: str, claimant: Claimant) -> None:
        """Open a claim to a player's place. It lasts until it is decided, or the peer drops."""
        await self._inbox.submit(partial(self._open_claim, peer, name, claimant))

    async def answer_claim_at_terminal(self, claim_id: int, *, allow: bool) -> None:
        await self._inbox.submit(partial(self._answer_claim_at_terminal, claim_id, allow=allow))

    async def disown(self, player: Player, token_hash: str) -> None:
        """Release a token that was this player's, so that someone else can use it."""
        await self._inbox.submit(partial(self._disown, player, token_hash))

    def note_phone(self, token: str, heard_at: str | None) -> None:
        """Note the address at which a phone is heard, or with None that it has gone silent."""
        self._inbox.post(partial(self._note_phone, hash_token(token), heard_at))

    def wake(self) -> None:
        """Check the deadlines again, after the time has jumped."""
        self._inbox.post(self._check_deadlines)

    def close(self, why: ProtocolError | None) -> None:
        """Send everyone away, once the inputs that came first are dealt with.

        If the game is over they go at once, since a state after `over` may read as more play.
        """
        if self.is_over:
            self._audience.dismiss_all(why)
        self._inbox.post(partial(self._close, why))

    def make_way(self) -> None:
        """Close a vacant table so that another can open, and have its screens go to that one."""
        self._audience.dismiss_screens(_MADE_WAY)
        self.close(None)

    # Validating. Whatever changes the game ends in `_save_and_broadcast`.

    async def _admit(self, peer: Peer, hello: requests.Hello) -> None:
        self.arriving.remove(hello)
        self._require_saving()
        token = await self._find_place(peer, hello)
        deck = arrivals.granted_deck(self.game, hello)
        self._audience.add(peer, token, deck=deck, is_thin=hello.deck is None, missed=hello.missed)
        await self._save_and_broadcast()

    async def _find_place(self, peer: Peer, hello: requests.Hello) -> str:
        """Give an arrival their old place or a new one, and return the token that holds it."""
        game = self.game
        if hello.token:
            token_hash = hash_token(hello.token)
            holder = game.ledger.holder_of(token_hash)
            if holder:
                arrivals.readmit(game, holder, peer, hello)
                return hello.token
            moved = game.ledger.moved_from(token_hash)
            if moved:
                await self._disown(moved, token_hash)  # so that they are told only once
                raise moved_away(moved)
            if hello.token in self._bot_tokens:
                raise ProtocolError("removed", "This bot lost its seat before it could take it.")
        if game.needs_renewing_for(peer.address):
            game.renew()
            await self._save_and_broadcast()
            raise ProtocolError("busy", Phrase("A new game is about to begin: try again."))
        return arrivals.admit_newcomer(game, peer, hello)

    async def _add_screen(self, peer: Peer, hello: requests.Hello) -> None:
        self._require_saving()
        self._audience.add_screen(peer, is_thin=hello.deck is None)
        await self._save_and_broadcast()

    async def _open_claim(self, peer: Peer, name: str, claimant: Claimant) -> None:
        self._require_saving()
        self.game.claims.make(name, claimant)
        self._claimants.add(peer, claimant.token_hash)
        await self._save_and_broadcast()

    async def _answer_claim_at_terminal(self, claim_id: int, *, allow: bool) -> None:
        self._require_saving()
        self.game.claims.answer_at_terminal(claim_id, allow=allow)
        await self._save_and_broadcast()

    async def _disown(self, player: Player, token_hash: str) -> None:
        devices.disown_token(player, token_hash)
        await self._save_and_broadcast()

    def _require_saving(self) -> None:
        """Turn an arrival away for now, while the game cannot be saved."""
        if self._cannot_save:
            raise ProtocolError("busy", str(self._cannot_save))

    async def _handle_request(self, peer: Peer, request: requests.Request) -> None:
        game = self.game
        player = self._player_at(peer)
        if player is None and not self._audience.is_screen(peer):
            return  # it was sent away while this request was in the inbox
        if self._cannot_save and not isinstance(request, _TAKEN_UNSAVED):
            raise ProtocolError("cannot_save", str(self._cannot_save))
        match request:
            case requests.GetStandings():
                peer.send(encode(Standings(game.standings())))
            case requests.GetTables():
                peer.send(encode(self._services.list_tables()))
            case _ if player:
                await self._handle_players_request(peer, player, request)
            case requests.Leave():
                self._audience.remove(peer)
                peer.close(None)
            case _:
                raise ProtocolError("not_now", "A screen only shows the game: join it to play.")

    async def _handle_players_request(
        self, peer: Peer, player: Player, request: requests.Request
    ) -> None:
        game = self.game
        match request:
            case requests.Act(turn, action, amount):
                self._check_turn(player, turn)
                game.take(Decision(action, amount))
            case requests.Step():
                if self._dealer.offer(game, player, request):
                    await self._save_and_broadcast(needs_state=False)
                return
            case requests.Hurry():
                game.hurry(player)
            case requests.Leave():
                self._disconnect(peer, player, on_purpose=True)
                peer.close(None)
            case requests.AnswerClaim(claim, allow):
                game.claims.answer(player, claim, allow=allow)
            case requests.Say(text):
                self._audience.send_to_all(Chat(player.name, checked_chat(text)))
                return
            case requests.Hello():
                raise ProtocolError("not_now", "Say `hello` once, as the first frame.")
            case _ if isinstance(request, requests.SeatRequest | requests.OwnerRequest):
                carry_out(game, player, request, self._now().wall)
        await self._save_and_broadcast()

    async def _check_deadlines(self) -> None:
        """Do what the clocks say is due, or try a failed save again."""
        game = self.game
        dealer = self._dealer
        now = self._now()
        if self._cannot_save or self._clock.is_out_of_step(now):
            await self._save_and_broadcast()
            return
        alarm = self._clock.due_alarm(now)
        if alarm == "new_game":
            self.game = game.successor(new_game_id(), now.wall)
        elif alarm:
            handle_alarm(game, alarm, self._clock, now)
        elif now.awake >= dealer.clock.deadline:
            dealer.give_up_waiting(game, self._audience.keeper_seats(game))
        elif dealer.clock.late_seat(now.awake) == self._late_seat:
            self._set_alarm(now)  # nothing is due: a move came just before the alarm
            return
        await self._save_and_broadcast()

    async def _drop(self, peer: Peer) -> None:
        player = self._player_at(peer)
        if player:
            self._disconnect(peer, player, on_purpose=False)
            await self._save_and_broadcast()
        elif self._claimants.remove(self.game, peer):
            await self._save_and_broadcast()
        else:
            # The peer may be the room's screen. Nobody needs to be told that it has gone.
            self._audience.remove(peer)

    async def _note_phone(self, token_hash: str, heard_at: str | None) -> None:
        player = self.game.ledger.holder_of(token_hash)
        if player is None or not self._audience.has_phone(token_hash):
            return
        if heard_at is None:
            devices.note_silence(player, Silence.QUIET)
        else:
            self.game.seating.note_phone_heard(player, heard_at)
        await self._save_and_broadcast()

    async def _close(self, why: ProtocolError | None) -> None:
        if self.game.ledger.hand_number and not (self.is_over or self._cannot_save):
            self._audience.send_to_all(Standings(self.game.standings()))
        self._audience.dismiss_all(why)
        self._inbox.stop()

    def _check_turn(self, player: Player, turn: int) -> None:
        mover = self.game.mover
        # A move that crossed a pause on the wire still counts, so no client has to send it twice.
        is_open = turn == self.game.turn_id and turn == self._turn_asked
        if mover is None or not is_open:
            raise ProtocolError("stale_turn", f"Turn {turn} is not open: answer the latest state.")
        if mover is not player:
            raise ProtocolError(
                "not_your_turn", Phrase("It is {name}'s turn: wait.", name=mover.name)
            )

    def _disconnect(self, peer: Peer, player: Player, *, on_purpose: bool) -> None:
        self._audience.remove(peer)
        self.game.seating.disconnect(player, on_purpose=on_purpose)

    def _player_at(self, peer: Peer) -> Player | None:
        token_hash = self._audience.token_hash_of(peer)
        return self.game.ledger.holder_of(token_hash) if token_hash else None

    # Saving and broadcasting

    async def _save_and_broadcast(self, *, needs_state: bool = True) -> None:
        """Advance the game to its next question, save it, and then send everyone the new state.

        Most steps of a sealed deal need no state, since they change nothing that one would show.
        """
        game = self.game
        services = self._services
        dealer = self._dealer
        self._owes_state |= needs_state
        self._start_bots()
        paused_before = game.paused
        game.proceed(self._now().wall)
        keepers = self._audience.keeper_seats(game)
        while True:
            self._owes_state |= await dealer.work(game, keepers)
            if not game.sealed:
                deal_plainly(game, services.pick)
            game.follow_absences()
            self._owes_state |= game.paused != paused_before
            paused_before = game.paused
            if not await self._save():
                return
            services.past.follow(game)
            now = self._now()  # after the save, so that a slow disk costs a player no time
            self._clock.follow(game, now)
            dealer.follow(game, keepers, now)
            self._set_alarm(now)
            self._broadcast(now)
            self._claimants.send_statuses(game, self._clock, now)
            if not dealer.give_order(game, keepers):
                return

    async def _save(self) -> bool:
        """Save the game, and return whether that worked.

        If the disk refuses, the change stays in memory, unsent, and is tried again shortly.
        """
        try:
            if self._services.save:
                await self._services.save(self.game, self._seq + 1)
        except SaveError as problem:
            if not self._cannot_save:
                self._cannot_save = ProtocolError("cannot_save", str(problem))
                log.error("%s", problem)
                self._audience.send_to_all(self._cannot_save.as_message())
            self._clock.stop(self._services.now())
            self._dealer.clock.stop()
            self._inbox.set_alarm(RETRY_SECONDS)
            # Once saving works again, a new state tells everyone that play goes on.
            self._owes_state = True
            return False
        self._cannot_save = None
        return True

    def _broadcast(self, now: ClockReading) -> None:
        """Send a new state if anything in it has changed, and otherwise only the deal's entries."""
        game = self.game
        deck = self._dealer.state(game, now)
        events = game.take_news()
        late_seat = deck.seat if deck else None
        if not (self._owes_state or events or late_seat != self._late_seat):
            self._audience.send_entries(game)
            return
        self._owes_state = False
        self._late_seat = late_seat
        self._seq += 1
        view = public_view(game, self._clock.countdowns(now), deck)
        if view.turn:
            self._turn_asked = view.turn.id
        self._audience.send_state(game, State(self._seq, events, view))
        self.is_over = game.ledger.stage == "over" and not game.ledger.renew
        self._services.report(self.name, events)

    def _start_bots(self) -> None:
        """Start those of the host's bots that are not running, each as a client with a token."""
        for player in self.game.ledger.players.values():
            if player.level and not player.token_hash and player.status != "removed":
                token = new_token()
                self._bot_tokens.add(token)
                devices.give_token(player, hash_token(token))
                self._services.start_bot(player.name, token, player.level)

    def _now(self) -> ClockReading:
        """Read the time, and pass any correction of the computer's clock on to the game."""
        now = self._services.now()
        if self._corrected is not None and now.corrected != self._corrected:
            self.game.finishing_time.follow_clock_correction(now.corrected - self._corrected)
        self._corrected = now.corrected
        return now

    def _set_alarm(self, now: ClockReading) -> None:
        soonest = min(self._clock.deadline, self._dealer.clock.next_alarm(now.awake))
        self._inbox.set_alarm(soonest - now.awake)
