"""Those who are connected to a table, and what each of them has been told."""

import hashlib
import secrets
from collections.abc import Callable
from typing import Protocol

from fifteen_protocol import VERSION, limits
from fifteen_protocol.deal import REPLAYING
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import THE_HOST, Event
from fifteen_protocol.frames import encode, packed_once
from fifteen_protocol.messages import (
    Message,
    NewRules,
    Over,
    Rules,
    State,
    Welcome,
    You,
)
from fifteen_protocol.phrases import Phrase
from fifteen_server.ended_hands import EndedHands
from fifteen_server.game.game import Game
from fifteen_server.game.hand_record import HandRecorder
from fifteen_server.game.player import Player
from fifteen_server.game.roster import is_kept_out
from fifteen_server.game.sealed import SealedDeal, entry_messages
from fifteen_server.game.view import private_view
from fifteen_server.net.connection import Relay

_REMOVED = ProtocolError("removed", Phrase("The table's owner has removed you from the game."))
_REPLACED = ProtocolError("replaced", Phrase("You joined from somewhere else; play on there."))
_FORGOTTEN = ProtocolError("busy", Phrase("You have been away for a long time: join again."))
_NOBODY = ""  # a screen's name and token, which no player can have
_MOST_PENDING_EVENTS = 32  # so that a state stays within the limit on items


class Peer(Protocol):
    """The far end of a connection. Neither method waits."""

    @property
    def address(self) -> str | None: ...
    @property
    def relay(self) -> Relay | None: ...
    def send(self, frame: bytes) -> None: ...
    def close(self, why: ProtocolError | None) -> None: ...


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def is_phone(peer: Peer) -> bool:
    return peer.relay in ("phone", "onlooker")


def moved_away(player: Player) -> ProtocolError:
    """What the device that a player has moved from is told."""
    if player.move_allowed_by is None:
        text = Phrase("Your seat has moved to another browser at your address.")
    elif player.move_allowed_by == player.name:
        text = Phrase("Your seat has moved to another device, as you allowed.")
    elif player.move_allowed_by == THE_HOST:
        text = Phrase("Your seat has moved to another device, as the host allowed.")
    else:
        text = Phrase(
            "Your seat has moved to another device, as {name} allowed.", name=player.move_allowed_by
        )
    return ProtocolError("replaced", text)


class _Member:
    """One connection. It belongs to a token, and so to whichever player holds that token now."""

    def __init__(
        self, peer: Peer, token: str, *, deck: int | None, is_thin: bool, missed: str | None = None
    ) -> None:
        self.peer = peer
        self.token = token
        self.token_hash = hash_token(token)
        self.deck = deck  # as granted. A keeper follows the deal, and takes part in it when seated
        self._missed = missed  # the id of a hand whose result it has asked for
        self.is_thin = is_thin  # its hello did not mention the sealed deal

        # What it has been told.
        self.name: str | None = None  # in its latest welcome
        self._rules: Rules | None = None
        self._has_sent_over = False
        self._log: str | None = None
        self._entries_sent = 0  # of that log
        self._record: HandRecorder | None = None
        self._inputs_sent = 0  # of that record
        self._states_skipped = 0
        self._pending_events: tuple[Event, ...] = ()  # the events of those states

    def is_up_to_date(self, game: Game, name: str) -> bool:
        return self.name == name and self._rules is game.rules

    def send_name_and_rules(self, game: Game, name: str) -> None:
        """Send a welcome or new rules, as far as its name or the rules are news to it."""
        old = self._rules
        rules = game.rules
        # A client may ignore a `rules` message, but must never count the cards wrongly.
        if self.name != name or old is None or old.values != rules.values:
            table = game.ledger.table
            tables = game.options.tables
            welcome = Welcome(VERSION, name, self.token, table, rules, tables, self.deck)
            self.peer.send(encode(welcome))
            # The log and the record are each sent again, whole.
            self._log = None
            self._record = None
        else:
            if self.deck != REPLAYING:  # for whom entries follow the record
                self.send_entries(game.sealed)
            if old != rules:
                self.peer.send(encode(NewRules(rules)))
        self.name = name
        self._rules = rules

    def send_entries(self, deal: SealedDeal | None) -> None:
        """Send a keeper those entries of the sealed deal's log that it has not had."""
        if deal and self.deck and self.name:
            log = deal.log
            already_sent = self._entries_sent if self._log == log.id else 0
            for message in entry_messages(deal.entries, already_sent):
                self.peer.send(encode(message))
            self._log = log.id
            self._entries_sent = log.length

    def send_record(self, record: HandRecorder | None, ended: EndedHands) -> None:
        """Send any ended hand that a keeper has asked for, and then what is new in this one."""
        missed = self._missed
        self._missed = None
        messages: list[Message] = []
        if missed and (record is None or record.start.id != missed):
            messages += ended.messages(missed)
        if record:
            already_sent = self._inputs_sent if record is self._record else None
            messages += record.messages(already_sent)
            self._record = record
            self._inputs_sent = len(record.inputs)
        for message in messages:
            self.peer.send(encode(message))

    def coalesce(self, events: tuple[Event, ...]) -> bool:
        """Skip this state, and send its events with the next. False if too many are waiting."""
        if len(self._pending_events) + len(events) > _MOST_PENDING_EVENTS:
            return False
        self._states_skipped += 1
        self._pending_events += events
        return True

    def send_state(self, game: Game, state: State, you: You | None) -> None:
        seq = state.seq - self._states_skipped
        events = self._pending_events + state.events
        self.peer.send(encode(State(seq, events, state.table, you)))
        self._pending_events = ()
        is_over = game.ledger.stage == "over"
        if is_over and not self._has_sent_over:
            self.peer.send(encode(Over(game.standings())))
        self._has_sent_over = is_over


class Audience:
    """A table's connections. Everything that the table broadcasts goes through here."""

    def __init__(self) -> None:
        self._members: dict[Peer, _Member] = {}
        self._screens: dict[Peer, _Member] = {}  # these belong to no player
        self._ended = EndedHands()

    def add(
        self, peer: Peer, token: str, *, deck: int | None, is_thin: bool, missed: str | None
    ) -> None:
        self._dismiss(lambda member: member.token == token, _REPLACED)
        self._members[peer] = _Member(peer, token, deck=deck, is_thin=is_thin, missed=missed)

    def add_screen(self, peer: Peer, *, is_thin: bool) -> None:
        """Add a room's screen. Raises ProtocolError if there are too many."""
        if len(self._screens) >= limits.SCREENS:
            raise ProtocolError(
                "full",
                Phrase(
                    "{number} screens show this table already: close one.", number=limits.SCREENS
                ),
            )
        self._screens[peer] = _Member(peer, _NOBODY, deck=None, is_thin=is_thin)

    def is_screen(self, peer: Peer) -> bool:
        return peer in self._screens

    def token_hash_of(self, peer: Peer) -> str | None:
        member = self._members.get(peer)
        return member.token_hash if member else None

    def keeper_seats(self, game: Game) -> set[int]:
        """The seats whose clients are connected, and can take part in the sealed deal."""
        tokens = {member.token_hash for member in self._members.values() if member.deck}
        if not tokens:
            return set()
        players = game.ledger.players.values()
        return {p.seat for p in players if p.seat is not None and p.token_hash in tokens}

    def has_phone(self, token_hash: str) -> bool:
        members = self._members.values()
        return any(member.token_hash == token_hash and is_phone(member.peer) for member in members)

    def remove(self, peer: Peer) -> None:
        """Forget this peer, if it is here."""
        self._members.pop(peer, None)
        self._screens.pop(peer, None)

    def dismiss_all(self, why: ProtocolError | None) -> None:
        self._dismiss(lambda member: True, why)
        self.dismiss_screens(why)

    def dismiss_screens(self, why: ProtocolError | None) -> None:
        for peer in self._screens:
            peer.close(why)
        self._screens.clear()

    def send_to_all(self, message: Message) -> None:
        frame = encode(message)
        for member in (*self._members.values(), *self._screens.values()):
            if member.name is not None:
                member.peer.send(frame)

    def send_entries(self, game: Game) -> None:
        for member in self._members.values():
            member.send_entries(game.sealed)

    def send_state(self, game: Game, state: State) -> None:
        """Send each member this public state with their own `you`, and what must go with it."""
        holders = {player.token_hash: player for player in game.ledger.players.values()}
        for peer, member in list(self._members.items()):
            if member.token_hash not in holders:
                del self._members[peer]
                peer.close(_why_dismissed(game, member))
        self._ended.follow(game)
        deck = state.table.deck
        owes_cards = game.waits_for not in ("turn", None) and not game.paused
        # A thin client would misread a hand in which nobody is asked, so it just gets the outcome.
        is_brief = deck is not None and deck.seat is None and owes_cards
        state = State(state.seq, state.events, packed_once(state.table))
        for member in self._members.values():
            self._update(member, holders[member.token_hash], game, state, is_brief=is_brief)
        for screen in self._screens.values():
            self._update(screen, None, game, state, is_brief=is_brief)

    def _update(
        self, member: _Member, player: Player | None, game: Game, state: State, *, is_brief: bool
    ) -> None:
        """Send one member the state, after whatever they need in order to read it."""
        name = player.name if player else _NOBODY
        deal = game.sealed
        if not member.is_up_to_date(game, name):
            member.send_name_and_rules(game, name)
        elif is_brief and member.is_thin and member.coalesce(state.events):
            return
        elif deal and member.deck != REPLAYING:
            member.send_entries(deal)
        if member.deck == REPLAYING:
            member.send_record(game.hand_record, self._ended)
            member.send_entries(deal)
        member.send_state(game, state, private_view(game, player) if player else None)
        if deal:  # for a keeper with no record, the log follows the state after a welcome
            member.send_entries(deal)

    def _dismiss(self, is_chosen: Callable[[_Member], bool], why: ProtocolError | None) -> None:
        for peer, member in list(self._members.items()):
            if is_chosen(member):
                del self._members[peer]
                peer.close(why)


def _why_dismissed(game: Game, member: _Member) -> ProtocolError:
    """Why this member's token holds no place any more."""
    player = game.ledger.moved_from(member.token_hash)
    if player:
        return moved_away(player)
    if is_phone(member.peer) and not is_kept_out(game.ledger, None, member.token_hash):
        return _FORGOTTEN
    return _REMOVED
