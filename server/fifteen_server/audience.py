"""Those who are connected to a table, and what each of them has been told."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from fifteen_protocol import VERSION
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import Event
from fifteen_protocol.frames import encode
from fifteen_protocol.messages import Message, NewRules, Over, Rules, State, TableState, Welcome
from fifteen_server.game.game import Game
from fifteen_server.game.view import private_view

_REMOVED = ProtocolError("removed", "The table's owner has removed you from the game.")
_REPLACED = ProtocolError("replaced", "You joined from somewhere else; play on there.")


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
    welcomed_as: str | None = None
    rules: Rules | None = None
    told_over: bool = False


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Audience:
    def __init__(self) -> None:
        self._members: dict[Peer, _Member] = {}

    def add(self, peer: Peer, token: str) -> None:
        self._dismiss(lambda member: member.token == token, _REPLACED)
        self._members[peer] = _Member(token, hash_token(token))

    def token_hash_of(self, peer: Peer) -> str | None:
        member = self._members.get(peer)
        return member.token_hash if member else None

    def remove(self, peer: Peer) -> None:
        del self._members[peer]

    def dismiss_all(self, why: ProtocolError | None) -> None:
        self._dismiss(lambda member: True, why)

    def send_to_all(self, message: Message) -> None:
        frame = encode(message)
        for peer, member in self._members.items():
            if member.welcomed_as:
                peer.send(frame)

    def tell_state(
        self, game: Game, seq: int, events: tuple[Event, ...], table: TableState
    ) -> None:
        """Send each member the state, with whatever they need before it and after it."""
        holders = {player.token_hash: player for player in game.ledger.players.values()}
        self._dismiss(lambda member: member.token_hash not in holders, _REMOVED)
        rules, is_over = game.rules, table.stage == "over"
        for peer, member in self._members.items():
            player = holders[member.token_hash]
            if member.welcomed_as != player.name:
                tables = game.settings.tables
                welcome = Welcome(
                    VERSION, player.name, member.token, game.ledger.table, rules, tables
                )
                peer.send(encode(welcome))
            elif member.rules is not rules and member.rules != rules:
                peer.send(encode(NewRules(rules)))
            peer.send(encode(State(seq, events, table, private_view(game, player))))
            if is_over and not member.told_over:
                peer.send(encode(Over(game.standings())))
            member.welcomed_as, member.rules, member.told_over = player.name, rules, is_over

    def _dismiss(self, is_chosen: Callable[[_Member], bool], why: ProtocolError | None) -> None:
        for peer in [peer for peer, member in self._members.items() if is_chosen(member)]:
            del self._members[peer]
            peer.close(why)
