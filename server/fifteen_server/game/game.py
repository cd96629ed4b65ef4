"""The life of a game. Every change to its stage is in this file.

              start, or                    last_hand, new_game, the finishing
           enough are seated               time, or a minute with too few to deal in
    lobby ──────────────────▶ running ─────────────────────────────────▶ last_hand
      ▲                          │                                           │
      │                          │ the set number of hands is played,        │ no hand
      │                          ▼ or with no rebuys it is decided           │ is open
      └──── new_game ────────── over ◀───────────────────────────────────────┘
       (as another Game)

While it is `running`, one hand follows another whenever two players are ready. An open hand always
runs to its result: nothing here can void one. Once the game is `over`, it never changes.

`new_game` in the lobby changes this game's settings, and needs no other Game. setting_changes.py
checks such orders, and finishing_time.py says when the last hand is due. For the finishing time,
and for `last_hand` with `one_more`, the stage changes only as the next hand is dealt.

A pause is apart from the stage. Either the owner has ordered it, or the table is waiting for absent
people, which absences.py decides.

A game is driven from outside, in three steps: call a method for what happened, call `proceed`, and
then give it whatever it `waits_for`. `take_news` has the events that came of all that.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Self

from msgspec.structs import replace

from fifteen_protocol.bluffs import bluffs_in
from fifteen_protocol.errors import ProtocolError, require
from fifteen_protocol.events import (
    Event,
    Ordered,
    Refund,
    RefundReason,
    Share,
    TimeCalled,
)
from fifteen_protocol.messages import HandStart, Standing
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.rules import hand as rules
from fifteen_protocol.rules.inputs import Decision, Input
from fifteen_protocol.rules.lot import Pick, hold_lot
from fifteen_protocol.rules.moves import forced_move
from fifteen_protocol.rules.replay import EDITION, ends_turn, open_hand, public_part
from fifteen_protocol.rules.state import Hand, Wait
from fifteen_protocol.setting_kinds import Until
from fifteen_protocol.settings import Chosen, GameSettings
from fifteen_server.game import roster
from fifteen_server.game.absences import Absences
from fifteen_server.game.claims import Claims
from fifteen_server.game.finishing_time import WARNING_MINUTES, FinishingTime
from fifteen_server.game.hand_record import HandRecorder
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.ownership import choose_owner
from fifteen_server.game.player import Player
from fifteen_server.game.sealed import SavedDeal, SealedDeal
from fifteen_server.game.seating import Seating
from fifteen_server.settings import HostOptions


class Record(NamedTuple):
    """The public events of an ended hand, with any later refund of the chips that it carried."""

    number: int
    events: tuple[Event, ...]


class Game:
    """One game at one table. A method that refuses raises ProtocolError, and changes nothing."""

    seating_type = Seating

    def __init__(self, ledger: Ledger, options: HostOptions, pick: Pick) -> None:
        """Make a game with the settings in `options`. `pick` gives the cards for the lot."""
        self.ledger = ledger
        self.options = options
        self._pick = pick
        ledger.settings = options.settings
        ledger.had_password = options.has_password
        self._news: list[Event] = []  # the events that have yet to be broadcast
        self.seating = self.seating_type(ledger, self._news.append)
        self.absences = Absences(ledger, self.seating)
        self.claims = Claims(
            ledger, self.seating, self.absences, self._news.append, options.has_terminal
        )
        self.finishing_time = FinishingTime(ledger)
        self.rules = self.settings.rules(ledger.hand_number)

        self.hand: Hand | None = None  # an ended hand stays here while its result is on show
        self.hand_record: HandRecorder | None = None  # for as long as `hand` is there
        self.inputs: list[Input] = []  # all that the open hand has taken
        self.sealed: SealedDeal | None = None  # once resumed, written by dealer/sealed.py alone
        self.last_record: Record | None = None
        self.turn_id = ledger.turns + 1
        self._hand_events: list[Event] = []  # the public events of the latest hand

        self.resumed = False  # from the disk, and no hand has ended since
        self.skipped_turn: int | None = None  # the owner has cut this turn short
        self.hurried = False  # the only person has asked the bots not to pause
        self._final_standings: tuple[Standing, ...] | None = None

    # What can be read from a game

    @property
    def settings(self) -> GameSettings:
        return self.ledger.settings

    @property
    def waits_for(self) -> Wait | None:
        return self.hand.waits_for if self.hand else None

    @property
    def mover(self) -> Player | None:
        """The player whose turn is open."""
        if self.hand and self.hand.waits_for == "turn":
            return self.ledger.players[self.hand.mover.name]
        return None

    @property
    def deal_number(self) -> tuple[int, int]:
        """The hand, and which of its deals is under way or comes next."""
        deals = self.hand.deals if self.hand else 0
        return self.ledger.hand_number, max(deals, 1)

    @property
    def paused(self) -> Literal["owner", "deserted"] | None:
        if self.ledger.paused:
            return "owner"
        return "deserted" if self.absences.awaited else None

    @property
    def starts_with(self) -> int | None:
        """How many seats must be taken for this lobby to start by itself, if it does."""
        if self.ledger.stage != "lobby":
            return None
        is_left_to_owner = self.options.waits_for_owner or self.ledger.host
        if self.options.players is None and not is_left_to_owner:
            return 2
        return self.options.players

    @property
    def is_short_of_players(self) -> bool:
        """Whether a game that is meant to end has too few players to deal in."""
        if self.hand or self.ledger.stage != "running":
            return False
        settings = self.settings
        has_an_end = settings.hands or not settings.rebuy or settings.is_tournament
        return bool(has_an_end) and len(self.seating.ready()) < 2

    @property
    def only_person(self) -> Player | None:
        """The one person at a table of bots, if that is how it stands."""
        players = self.ledger.players.values()
        people = [p for p in players if not p.bot and p.is_at_table]
        return people[0] if len(people) == 1 else None

    def needs_renewing_for(self, address: str | None) -> bool:
        """Whether a newcomer finds the ledger full, with nobody there to call a new game."""
        ledger = self.ledger
        if ledger.owner or ledger.stage == "lobby":
            return False
        if not roster.why_full(ledger, address):
            return False
        # One computer's many names must not end a game that others are playing.
        is_full_for_all = roster.why_full(ledger) is not None
        return is_full_for_all or all(player.level for player in ledger.seated())

    def cut_off_phones(self) -> list[Player]:
        """The phones that a paused table must go on waiting for, if someone comes by a new way.

        The host's address may have changed, and a phone cannot follow it by itself.
        """
        if not self.paused:
            return []
        return [player for player in self.absences.cut_off() if player.on_phone]

    def standings(self) -> tuple[Standing, ...]:
        if self._final_standings is not None:
            return self._final_standings
        return self.ledger.standings()

    # Events

    def add_news(self, event: Event) -> None:
        """Queue an event for the next broadcast."""
        self._news.append(event)

    def announce(self, event: Event) -> None:
        """Queue an event for the next broadcast, and keep it among the open hand's."""
        self._news.append(event)
        self._hand_events.append(event)

    def take_news(self) -> tuple[Event, ...]:
        """Remove and return the queued events."""
        news = tuple(self._news)
        self._news.clear()
        return news

    # Moves and cards

    def take(self, given: Input) -> None:
        """Give the open hand what it waits for."""
        mover = self.mover
        self._apply(given)
        if mover and isinstance(given, Decision):
            self.seating.count_turn(mover, missed=given.forced)
        assert self.hand is not None
        if self.hand.result:
            self._finish_hand(self.hand)

    def hurry(self, player: Player) -> None:
        """Skip the result on show, or else the bots' pauses up to this player's next turn."""
        require(
            player is self.only_person,
            Phrase("Only someone who is alone with bots can hurry them."),
        )
        if self.hand and self.hand.result:
            self.clear_result()
        else:
            self.hurried = True

    # The owner's orders

    def start(self, owner: Player) -> None:
        require(
            self.ledger.stage == "lobby",
            Phrase("This game has begun: call a new game for another."),
        )
        require(
            len(self.seating.ready()) >= 2, Phrase("A game needs two players: wait, or add a bot.")
        )
        self.ledger.stage = "running"
        self._news.append(Ordered(owner.name, "start"))

    def pause(self, owner: Player) -> None:
        require(self.ledger.is_under_way, Phrase("No game is running."))
        require(not self.ledger.paused, Phrase("The game is already paused."))
        self.ledger.paused = True
        self._news.append(Ordered(owner.name, "pause"))

    def resume(self, owner: Player) -> None:
        require(self.paused, Phrase("The game is not paused."))
        if self.ledger.paused:
            self.ledger.paused = False
        else:
            self.absences.stop_waiting()
        self._news.append(Ordered(owner.name, "resume"))

    def skip(self, owner: Player, turn: int) -> None:
        mover = self.mover
        if mover is None or turn != self.turn_id or self.paused:
            raise ProtocolError("not_now", Phrase("That turn is not open."))
        self.skipped_turn = turn
        self._news.append(Ordered(owner.name, "skip", mover.name))

    def change_settings(self, chosen: Chosen) -> None:
        """Change settings in this game, and in any that is set up to follow it."""
        self._use_settings(self.settings.changed(chosen))
        if self.ledger.next_settings:
            self.ledger.next_settings = self.ledger.next_settings.changed(chosen)

    def move_finishing_time(self, minutes: float, now: float) -> None:
        """Finish so many minutes from now. Play goes on, even if the old time was up."""
        self.finishing_time.set(minutes, now)
        if self.ledger.stage == "last_hand":
            self.ledger.stage = "running"

    def call_last_hand(self, owner: Player, *, one_more: bool = False) -> None:
        """End the game after any open hand, or with `one_more` after the next to be dealt."""
        ledger = self.ledger
        require(
            ledger.stage == "running", Phrase("No game is running, or its last hand is called.")
        )
        if one_more:
            require(not ledger.one_more, Phrase("The next hand is the last already."))
            ledger.one_more = True
        else:
            ledger.stage = "last_hand"
        self.finishing_time.cancel()
        self._news.append(Ordered(owner.name, "last_hand", one_more=one_more))

    def set_up_new_game(self, settings: GameSettings, *, replaces_bots: bool) -> None:
        """Have a game with these settings follow this one. A lobby takes them itself."""
        if self.ledger.stage == "lobby":
            self._use_settings(settings)
            self.seating.apply_settings(replace_bots=replaces_bots)
            self.finishing_time.reset()
        else:
            self.ledger.next_settings = settings
            self.ledger.replaces_bots = replaces_bots
            self.renew()

    def renew(self) -> None:
        """End this game after any open hand, and have another follow it."""
        self.ledger.renew = True
        self.ledger.paused = False
        if self.ledger.stage != "over":
            self.ledger.stage = "last_hand"
            self.finishing_time.cancel()

    # What the clock brings

    def force_move(self) -> None:
        assert self.hand is not None
        self.take(forced_move(self.hand))

    def clear_result(self) -> None:
        self.hand = None
        self.hand_record = None

    def give_up_on_owner(self) -> None:
        self._news += choose_owner(self.ledger, wait_for_dropped=False)

    def give_up_on_players(self) -> None:
        self.ledger.stage = "last_hand"

    def warn_of_the_time(self) -> None:
        self.finishing_time.has_warned = True
        self._news.append(TimeCalled(WARNING_MINUTES))

    def call_time(self) -> None:
        self.finishing_time.is_up = True

    def successor(self, game_id: str, now: float) -> Self:
        """A new game at this table, for those who are here."""
        old = self.ledger
        settings = old.next_settings or self.settings
        if isinstance(settings.minutes, Until) and settings.minutes.time <= now:
            settings = replace(settings, minutes=0)  # that was the old game's finishing time
        ledger = roster.next_ledger(old, game_id)
        ledger.turns = self.turn_id - 1  # so that a late answer cannot fit a turn of the new game
        game = type(self)(ledger, replace(self.options, settings=settings), self._pick)
        game.claims.carry_over(self.claims)
        if old.replaces_bots:
            game.seating.add_bots()
        return game

    # After any of the above

    def proceed(self, now: float) -> None:
        """Do all that needs no input. `now` is in seconds since 1970."""
        ledger = self.ledger
        dealt_in = [entrant.name for entrant in self.hand.entrants] if self.hand else ()
        self._settle_claims()
        self.seating.arrange(dealt_in, hand_may_follow=not self._has_had_its_last_hand())
        self._news += choose_owner(ledger)
        self.follow_absences()
        if ledger.stage == "lobby" and self._has_quorum():
            ledger.stage = "running"
        self.finishing_time.update(now)
        if not self.hand and ledger.is_under_way:
            self._deal_or_end()
        if self.hurried and (not self.waits_for or self.mover is self.only_person):
            self.hurried = False

    def restore(
        self, inputs: Iterable[Input], last_record: Record | None, deal: SavedDeal | None = None
    ) -> None:
        """Go on with a saved game from where it stopped. Nobody is connected to it yet."""
        self.resumed = True
        self.last_record = last_record
        self.seating.disconnect_everyone()
        if self.ledger.in_hand:
            self._open_hand()
            for given in inputs:
                self._apply(given)
            if deal:
                self.sealed = SealedDeal.replay(self.deal_number, deal)
        self._news.clear()

    def restore_finishing_time(self, chosen: float | Until | None, now: float) -> None:
        """Settle when a restored game ends. `chosen` is a length that was given on resuming it."""
        if self.finishing_time.restore(chosen, now):
            self._use_settings(replace(self.settings, minutes=0))  # or further tables would get it

    def follow_absences(self) -> None:
        """Pause for absent people, or go on. Call it again when the deal needs someone else."""
        self.absences.update(self.mover or self._keeper_due())
        if self.ledger.owner is None and not self.absences.is_deserted:
            self.ledger.paused = False  # nobody would be able to resume

    def _settle_claims(self) -> None:
        """Tell the claims who holds a card, so that the places that can move now do."""
        if self.claims.are_settled:
            return
        entrants = self.hand.entrants if self.hand else ()
        dealt = [entrant for entrant in entrants if entrant.closed or entrant.sealed]
        # A keeper's lock is on the deck from the shuffle on, before it has a card.
        locks = self.sealed.log.sealed if self.sealed and self.waits_for else ()
        self.claims.settle(
            live=[entrant.name for entrant in dealt if entrant.live],
            passed=[entrant.name for entrant in dealt if not entrant.live],
            sealed=[player.name for player in self.ledger.seated() if player.seat in locks],
        )

    def _keeper_due(self) -> Player | None:
        """The player in the hand whose step the sealed deal waits for."""
        log = self.sealed.log if self.sealed and self.waits_for else None
        if log is None or log.due not in log.live:
            return None
        return next((p for p in self.ledger.seated() if p.seat == log.due), None)

    def _has_quorum(self) -> bool:
        """Whether enough are seated for the game to start by itself."""
        return self.starts_with is not None and len(self.ledger.seated()) >= self.starts_with

    def _use_settings(self, settings: GameSettings) -> None:
        self.ledger.settings = settings
        self.rules = settings.rules(self.ledger.hand_number)

    def _deal_or_end(self) -> None:
        """Between hands: end the game if it is due to end, or else begin a hand if it can."""
        self._refund_if_unplayable()
        ready = self.seating.ready()
        is_due = self.finishing_time.is_up or self.ledger.one_more
        is_last = is_due and self.ledger.stage == "running"
        if is_last and len(ready) < 2:  # there is nobody to play a last hand
            self._reach_last_hand()
        if self._has_had_its_last_hand() or self._is_decided():
            self._refund("game_over")
            self._final_standings = self.standings()
            self.ledger.stage = "over"
            self.ledger.paused = False
            self.follow_absences()
            self._news += choose_owner(self.ledger)  # a latecomer may now have to run the table
        elif len(ready) >= 2 and not self.paused:
            self._begin_hand(ready)
            if is_last:
                self._reach_last_hand()

    def _reach_last_hand(self) -> None:
        self.ledger.stage = "last_hand"
        if not self.ledger.one_more:
            self._news.append(TimeCalled(0))

    def _has_had_its_last_hand(self) -> bool:
        ledger = self.ledger
        hands = self.settings.hands
        is_called = ledger.stage in ("last_hand", "over")
        has_dealt_them_all = 0 < hands <= ledger.hand_number  # 0 sets no limit
        return is_called or has_dealt_them_all

    def _is_decided(self) -> bool:
        """Whether, with no rebuys, one player has all the chips or no seated person has any."""
        ledger = self.ledger
        if self.settings.rebuy or not ledger.hand_number:
            return False
        funded = [p for p in ledger.players.values() if p.chips and p.status != "removed"]
        people = [player for player in ledger.seated() if not player.bot]
        only_bots_are_left = bool(people) and not any(person.chips for person in people)
        return len(funded) < 2 or only_bots_are_left

    def _choose_dealer(self, ready: list[Player]) -> Player:
        """Draw lots for the first dealer. After that, the deal passes to the left."""
        last_dealer = self.ledger.dealer
        if last_dealer is None:
            lot = hold_lot([player.name for player in ready], self._pick)
            self._news += lot
            return next(player for player in ready if player.name == lot[-1].dealer)
        for player in ready:
            if player.seat is not None and player.seat > last_dealer:
                return player
        return ready[0]

    def _begin_hand(self, ready: list[Player]) -> None:
        """Choose the next dealer, and deal in those who are ready."""
        ledger = self.ledger
        dealer = self._choose_dealer(ready)
        left = ready.index(dealer) + 1
        from_dealers_left = ready[left:] + ready[:left]
        ledger.in_hand = tuple(player.name for player in from_dealers_left)
        ledger.dealer = dealer.seat
        ledger.hand_number += 1
        if self.settings.ante_for(ledger.hand_number) != self.rules.ante:
            self.rules = self.settings.rules(ledger.hand_number)
        self._open_hand()

    def _open_hand(self) -> None:
        """Set up the hand that the ledger describes, whether it is new or restored."""
        ledger = self.ledger
        players = [ledger.players[name] for name in ledger.in_hand]
        start = HandStart(
            edition=EDITION,
            game=ledger.id,
            number=ledger.hand_number,
            turn=self.turn_id,
            stacks=tuple(Share(player.name, player.chips) for player in players),
            seats=tuple(player.seat for player in players if player.seat is not None),
            carried=ledger.carried,
            ante=self.rules.ante,
            limit=self.settings.limit,
            values=self.rules.values,
        )
        self.hand, self._hand_events = open_hand(start)
        self.hand_record = HandRecorder(start)
        self._news += self._hand_events

    def _apply(self, given: Input) -> None:
        assert self.hand is not None and self.hand_record is not None
        before = self.hand
        self.hand, events = rules.take(before, given)
        self.inputs.append(given)
        self.hand_record.inputs.append(public_part(given, self.hand))
        if ends_turn(before, given):
            self.turn_id += 1
        self._news += events
        self._hand_events += events

    def _finish_hand(self, hand: Hand) -> None:
        assert hand.result is not None
        ledger = self.ledger
        ledger.count_hand(hand, hand.result, bluffs_in(self._hand_events))
        ledger.in_hand = ()
        ledger.turns = self.turn_id - 1
        self.last_record = Record(ledger.hand_number, tuple(self._hand_events))
        self.inputs = []
        self.resumed = False
        self._refund_if_unplayable()

    def _refund_if_unplayable(self) -> None:
        """Give back carried chips if no hand would follow, so that they never decide a game."""
        if self.ledger.carried and (len(self.seating.ready()) < 2 or self._is_decided()):
            self._refund("too_few_players")

    def _refund(self, reason: RefundReason) -> None:
        """Give back any carried chips, and add that to the events of the hand that carried them."""
        shares = self.ledger.refund_carried()
        if not shares:
            return
        refund = Refund(reason, shares)
        self._news.append(refund)
        record = self.last_record
        if record:
            self.last_record = Record(record.number, (*record.events, refund))
