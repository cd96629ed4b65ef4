"""Those who are connected to a table, and what each of them has been told."""

import hashlib
import secrets
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from fifteen_protocol import VERSION
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import Event
from fifteen_protocol.frames import encode
from fifteen_protocol.messages import (
    DeckEntry,
    Message,
    NewRules,
    Over,
    Rules,
    State,
    TableState,
    Welcome,
)
from fifteen_server.game.game import Game
from fifteen_server.game.sealed import SealedDeal
from fifteen_server.game.view import private_view

_REMOVED = ProtocolError("removed", "The table's owner has removed you from the game.")
_REPLACED = ProtocolError("replaced", "You joined from somewhere else; play on there.")
_MOST_EVENTS_KEPT_BACK = 32  # so that a state stays within the limit on items


class Peer(Protocol):
    """The far end of a connection. Neither method waits."""

    @property
    def address(self) -> str | None: ...
    def send(self, frame: bytes) -> None: ...
    def close(self, why: ProtocolError | None) -> None: ...


@dataclass
class _Member:
    """A connection belongs to a token, and so to whichever player holds that token now."""

    token: str
    token_hash: str
    is_keeper: bool  # follows the sealed deal, and takes part in it when seated
    is_thin: bool  # has not heard of the sealed deal
    welcomed_as: str | None = None
    rules: Rules | None = None
    told_over: bool = False
    log: str | None = None
    entries_told: int = 0  # of that log
    states_spared: int = 0
    kept_back: tuple[Event, ...] = ()  # the events of those states


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Audience:
    def __init__(self) -> None:
        self._members: dict[Peer, _Member] = {}

    def add(self, peer: Peer, token: str, *, is_keeper: bool, is_thin: bool) -> None:
        self._dismiss(lambda member: member.token == token, _REPLACED)
        self._members[peer] = _Member(token, hash_token(token), is_keeper, is_thin)

    def token_hash_of(self, peer: Peer) -> str | None:
        member = self._members.get(peer)
        return member.token_hash if member else None

    def keeper_seats(self, game: Game) -> set[int]:
        tokens = {member.token_hash for member in self._members.values() if member.is_keeper}
        players = game.ledger.players.values() if tokens else ()
        return {p.seat for p in players if p.seat is not None and p.token_hash in tokens}

    def remove(self, peer: Peer) -> None:
        del self._members[peer]

    def dismiss_all(self, why: ProtocolError | None) -> None:
        self._dismiss(lambda member: True, why)

    def send_to_all(self, message: Message) -> None:
        frame = encode(message)
        for peer, member in self._members.items():
            if member.welcomed_as:
                peer.send(frame)

    def tell_entries(self, game: Game) -> None:
        for peer, member in self._members.items():
            if member.welcomed_as:
                _tell_entries(peer, member, game.sealed)

    def tell_state(
        self, game: Game, seq: int, events: tuple[Event, ...], table: TableState
    ) -> None:
        """Send each member the state, with whatever they need before it and after it."""
        holders = {player.token_hash: player for player in game.ledger.players.values()}
        self._dismiss(lambda member: member.token_hash not in holders, _REMOVED)
        rules, is_over = game.rules, table.stage == "over"
        owes_cards = game.waits_for not in ("turn", None) and not table.paused
        # A thin client would misread a hand in which nobody is asked, so it just gets the outcome.
        is_brief = table.deck is not None and table.deck.seat is None and owes_cards
        for peer, member in self._members.items():
            player = holders[member.token_hash]
            # A client may ignore `rules`, but must never count the cards wrongly.
            has_new_values = member.rules is not None and member.rules.values != rules.values
            if is_new := member.welcomed_as != player.name or has_new_values:
                tables, deck = game.settings.tables, 1 if member.is_keeper else None
                welcome = Welcome(
                    VERSION, player.name, member.token, game.ledger.table, rules, tables, deck
                )
                peer.send(encode(welcome))
                member.log = None  # so that the whole log follows the state
            else:
                _tell_entries(peer, member, game.sealed)
                if member.rules is not rules and member.rules != rules:
                    peer.send(encode(NewRules(rules)))
            news = member.kept_back + events
            if (
                is_brief
                and member.is_thin
                and not is_new
                and member.rules == rules
                and len(news) <= _MOST_EVENTS_KEPT_BACK
            ):
                member.states_spared, member.kept_back = member.states_spared + 1, news
            else:
                you = private_view(game, player)
                peer.send(encode(State(seq - member.states_spared, news, table, you)))
                member.kept_back = ()
            _tell_entries(peer, member, game.sealed)
            if is_over and not member.told_over:
                peer.send(encode(Over(game.standings())))
            member.welcomed_as, member.rules, member.told_over = player.name, rules, is_over

    def _dismiss(self, is_chosen: Callable[[_Member], bool], why: ProtocolError | None) -> None:
        for peer in [peer for peer, member in self._members.items() if is_chosen(member)]:
            del self._members[peer]
            peer.close(why)


def _tell_entries(peer: Peer, member: _Member, deal: SealedDeal | None) -> None:
    """Send those that this member has not had."""
    if deal and member.is_keeper:
        log = deal.log
        for number in range(member.entries_told if member.log == log.id else 0, log.length):
            kind, data = deal.entries[number]
            peer.send(encode(DeckEntry(log.id, number, kind, b64encode(data).decode())))
        member.log, member.entries_told = log.id, log.length
