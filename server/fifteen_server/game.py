"""A game: hand after hand, from the lot to the standings. It knows no time and no connection."""

import secrets
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.events import Event, HandBegan, Refund, Result, Share
from fifteen_server.ledger import TIMEOUTS_TO_SIT_OUT, Ledger, Player
from fifteen_server.rules import hand as rules
from fifteen_server.rules.lot import Pick, hold_lot
from fifteen_server.rules.moves import Move, forced_move
from fifteen_server.rules.state import Hand
from fifteen_server.seating import Seating
from fifteen_server.settings import Settings

Input = Move | str
"""A move, or a card."""


class Unsaved(Struct):
    """What the journal has yet to take."""

    inputs: list[Input] = []
    stories: dict[int, list[Event]] = {}  # public events, for the record of each ended hand


class Game:
    def __init__(self, ledger: Ledger, settings: Settings, pick: Pick = secrets.choice) -> None:
        self.ledger = ledger
        ledger.had_password = settings.has_password
        self.settings = settings
        self.hand: Hand | None = None  # an ended hand stays here while its result is on show
        self.events: list[Event] = []  # not yet told
        self.unsaved = Unsaved()
        self.resumed = False
        self.seating = Seating(ledger, settings.terms.chips, self.events.append)
        self._pick = pick
        self._moves = 0
        self._story: list[Event] = []

    @property
    def turn_id(self) -> int:
        return self.ledger.turns + self._moves + 1

    @property
    def mover(self) -> Player | None:
        if self.hand is None or self.hand.result:
            return None
        return self.ledger.players[self.hand.mover.name]

    @property
    def paused(self) -> Literal["owner", "deserted"] | None:
        if self.ledger.paused:
            return "owner"
        return "deserted" if self.seating.is_deserted() else None

    @property
    def is_stuck(self) -> bool:
        """Enough players sit here, but too few have chips."""
        if self.hand or self.ledger.stage != "running":
            return False
        seated = self.ledger.seated()
        return sum(player.chips > 0 for player in seated) < 2 <= len(seated)

    def move(self, move: Move) -> None:
        """Make the mover's move, or raise ProtocolError and change nothing."""
        mover = self.mover
        assert mover is not None
        self._take(move)
        self.unsaved.inputs.append(move)
        mover.timeouts = mover.timeouts + 1 if move.forced else 0
        if mover.timeouts == TIMEOUTS_TO_SIT_OUT and not mover.quit:
            self.seating.note(mover, "timed_out")
        self._deal_or_finish()

    def force_move(self) -> None:
        assert self.hand is not None
        self.move(forced_move(self.hand))

    def clear_result(self) -> None:
        self.hand = None
        if self.settings.arena:
            for player in self.ledger.seated():
                player.bought += self.settings.terms.chips - player.chips
                player.chips = self.settings.terms.chips

    def proceed(self) -> None:
        """Do whatever needs no input: change seats, and between hands deal or end the game."""
        ledger = self.ledger
        if not self.hand and self._is_finished():
            for player in ledger.players.values():
                player.wants_chips = False
        self.seating.arrange([entrant.name for entrant in self.hand.entrants] if self.hand else ())
        if self.hand or ledger.stage == "over":
            return
        if ledger.stage == "lobby" and self._has_quorum():
            ledger.stage = "running"
        if len(ledger.ready()) < 2:
            self._refund("too_few_players")
        if self._is_finished():
            self._refund("game_over")
            ledger.stage, ledger.paused = "over", False
        elif ledger.stage == "running" and len(ledger.ready()) >= 2 and not self.paused:
            self._begin_hand()

    def call_new_game(self) -> None:
        self.ledger.renew, self.ledger.paused = True, False
        if self.ledger.stage != "over":
            self.ledger.stage = "last_hand"

    def abandon_hand(self) -> None:
        """Stacks in the ledger have not moved since the hand began, so every stake goes back."""
        self.ledger.hand_number -= bool(self.ledger.in_hand)
        self.ledger.turns, self._moves = self.turn_id, 0
        self.ledger.in_hand, self.hand = (), None

    def replay(self, inputs: Iterable[Input]) -> None:
        """Take up a saved game where it stopped. Nobody is connected to it yet."""
        self.resumed = self.ledger.hand_number > 0
        for player in self.ledger.players.values():
            player.connected = player.queued = False
            if player.level or player.is_host:
                player.token_hash = None  # whoever the host runs is given a new one
        if self.ledger.in_hand:
            self._open_hand()
            for item in inputs:
                self._take(item)
        self.events.clear()

    def successor(self) -> "Game":
        """A new game at this table, for those who are here."""
        players = {
            old.name: Player(
                old.name,
                old.token_hash,
                bot=old.bot,
                level=old.level,
                is_host=old.is_host,
                queued=old.queued or old.seat is not None,
                arrival=old.arrival,
            )
            for old in self.ledger.players.values()
            if old.connected
        }
        ledger = Ledger(self.ledger.table, players, turns=self.turn_id - 1, owner=self.ledger.owner)
        return Game(ledger, self.settings, self._pick)

    def _has_quorum(self) -> bool:
        wanted = self.settings.players
        if wanted is None and not self.ledger.host:
            wanted = 2
        return wanted is not None and len(self.ledger.seated()) >= wanted

    def _is_finished(self) -> bool:
        ledger, hands = self.ledger, self.settings.hands
        if ledger.stage == "last_hand" or (hands is not None and ledger.hand_number >= hands):
            return True
        if self.settings.rebuy:
            return False
        people = [player for player in ledger.seated() if not player.bot]
        return self.is_stuck or (bool(people) and not any(person.chips for person in people))

    def _begin_hand(self) -> None:
        ledger, ready = self.ledger, self.ledger.ready()
        if ledger.dealer is None:
            lot = hold_lot([player.name for player in ready], self._pick)
            self.events.extend(lot)
            dealer = next(player for player in ready if player.name == lot[-1].dealer)
        else:
            dealer = next((p for p in ready if (p.seat or 0) > ledger.dealer), ready[0])
        left = ready.index(dealer) + 1
        ledger.in_hand = tuple(player.name for player in ready[left:] + ready[:left])
        ledger.dealer = dealer.seat
        ledger.hand_number += 1
        self._open_hand()
        self._deal_or_finish()

    def _open_hand(self) -> None:
        ledger, terms = self.ledger, self.settings.terms
        stacks = tuple(Share(name, ledger.players[name].chips) for name in ledger.in_hand)
        began = HandBegan(
            ledger.hand_number, stacks[-1].name, stacks, terms.ante, ledger.carried_chips()
        )
        values = VALUE_TABLES[terms.values]
        self.hand, events = rules.begin(stacks, values, terms.ante, ledger.carried)
        self._story = []
        self._narrate([began, *events])

    def _take(self, item: Input) -> None:
        assert self.hand is not None
        if isinstance(item, Move):
            self.hand, events = rules.play(self.hand, item)
            self._moves += 1
        else:
            self.hand, events = rules.deal(self.hand, item)
        self._narrate(events)

    def _deal_or_finish(self) -> None:
        assert self.hand is not None
        while self.hand.owed_cards:
            # Picked only now, so no future card exists anywhere.
            card = self._pick(self.hand.deck())
            self._take(card)
            self.unsaved.inputs.append(card)
        if self.hand.result:
            self._finish_hand(self.hand, self.hand.result)

    def _finish_hand(self, hand: Hand, result: Result) -> None:
        ledger = self.ledger
        for entrant in hand.entrants:
            ledger.players[entrant.name].count_hand(entrant.chips, _winnings(result, entrant.name))
        ledger.carried, ledger.in_hand = hand.carried, ()
        ledger.turns, self._moves = self.turn_id - 1, 0
        self.unsaved = Unsaved(stories={ledger.hand_number: self._story})
        self._story, self.resumed = [], False
        if self.settings.arena:
            self._refund("arena")
        elif len(ledger.ready()) < 2:
            self._refund("too_few_players")

    def _refund(self, reason: Literal["too_few_players", "game_over", "arena"]) -> None:
        ledger = self.ledger
        if ledger.carried:
            for share in ledger.carried:
                ledger.players[share.name].chips += share.chips
            self.events.append(refund := Refund(reason, ledger.carried))
            self.unsaved.stories.setdefault(ledger.hand_number, []).append(refund)
            ledger.carried = ()

    def _narrate(self, events: list[Event]) -> None:
        self.events.extend(events)
        self._story.extend(events)


def _winnings(result: Result, name: str) -> int | None:
    """The chips won, or None if the player won nothing: an uncalled bet coming back is no win."""
    won = [
        piece.chips
        for piece in result.slices
        if piece.winner == name and any(share.name != name for share in piece.paid_by)
    ]
    return sum(won) if won or result.last == name else None
