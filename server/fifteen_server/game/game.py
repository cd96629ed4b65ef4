"""The life of a game. Every change to its stage and its pause is in this file.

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

The finishing time makes the next hand that is dealt the last, and a later time undoes that.
`new_game` in the lobby changes this game's settings, and needs no other Game.

A pause is apart from the stage. It is the owner's, or else the table waits for absent people:
when all who hold seats have dropped, when the hand needs a guest who has dropped and no other guest
is heard, or when the host's own player has resumed a saved game.

A game is driven from outside, in three steps: call a method for what happened, call `proceed`, and
then give it whatever it `waits_for`. `take_news` has the events that came of all that.
"""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Self

from msgspec.structs import replace

from fifteen_protocol.errors import ProtocolError, require
from fifteen_protocol.events import Adjusted, Event, HandBegan, Ordered, Refund, Share, TimeCalled
from fifteen_protocol.messages import Standing
from fifteen_protocol.requests import Adjust, NewGame
from fifteen_protocol.setting_kinds import SettingError, Until
from fifteen_protocol.settings import GameSettings, requested
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.ownership import choose_owner
from fifteen_server.game.player import Player
from fifteen_server.game.sealed import SavedDeal, SealedDeal
from fifteen_server.game.seating import Seating
from fifteen_server.rules import hand as rules
from fifteen_server.rules.inputs import Decision, Input, Missing
from fifteen_server.rules.lot import Pick, hold_lot
from fifteen_server.rules.moves import forced_move
from fifteen_server.rules.state import Hand, Wait
from fifteen_server.settings import HostOptions

WARNING_MINUTES = 5
_SAME_EVENING_SECONDS = 3600  # a saved finishing time that passed longer ago than this is dropped

RefundReason = Literal["too_few_players", "game_over", "arena"]


class Record(NamedTuple):
    """The public story of an ended hand, with any later refund of the chips that it carried."""

    number: int
    events: tuple[Event, ...]


class Game:
    """One game at one table. A method that refuses raises ProtocolError, and changes nothing."""

    seating_type = Seating

    def __init__(self, ledger: Ledger, options: HostOptions, pick: Pick) -> None:
        """The game takes the settings in `options`. `pick` gives the cards for the lot."""
        self.ledger, self.options, self._pick = ledger, options, pick
        ledger.settings, ledger.had_password = options.settings, options.has_password
        self._news: list[Event] = []
        self.seating = self.seating_type(ledger, self._news.append)
        self.rules = self.settings.rules(ledger.hand_number)

        self.hand: Hand | None = None  # an ended hand stays here while its result is on show
        self.inputs: list[Input] = []  # all that the open hand has taken
        self.sealed: SealedDeal | None = None  # once resumed, written by dealer/sealed.py alone
        self.last_record: Record | None = None
        self.turn_id = ledger.turns + 1
        self._story: list[Event] = []

        self.resumed = False  # from the disk, and no hand has ended since
        self.awaited: tuple[str, ...] = ()  # whom the table is paused for
        self.silent_tokens: set[str] = set()  # hashes, of connected guests whose phones are silent
        self._not_back: set[str] = set()  # since the game was resumed
        self._goes_on_alone = False  # the owner has chosen not to wait for those who dropped
        self._goes_on_in_hand = 0  # the same, for the hand with this number

        self.skipped_turn: int | None = None
        self.hurried = False
        self.has_warned = False  # of the finishing time
        self.time_is_up = False  # so the next hand to be dealt is the last
        self._is_timed = False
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
        """Whose turn is open."""
        if self.hand and self.hand.waits_for == "turn":
            return self.ledger.players[self.hand.mover.name]
        return None

    @property
    def deal_number(self) -> tuple[int, int]:
        """The hand, and which of its deals is under way or comes next."""
        return self.ledger.hand_number, max(self.hand.deals if self.hand else 0, 1)

    @property
    def paused(self) -> Literal["owner", "deserted"] | None:
        if self.ledger.paused:
            return "owner"
        return "deserted" if self.awaited else None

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
        people = [p for p in players if not p.bot and (p.connected or p.seat is not None)]
        return people[0] if len(people) == 1 else None

    def needs_renewing_for(self, address: str | None) -> bool:
        """Whether a newcomer finds the ledger full, with nobody there to call a new game."""
        ledger = self.ledger
        if ledger.owner or ledger.stage == "lobby" or not self.seating.why_full(address):
            return False
        # One computer's many names must not end a game that others are playing.
        is_full_for_all = self.seating.why_full(None) is not None
        return is_full_for_all or all(player.level for player in ledger.seated())

    def standings(self) -> tuple[Standing, ...]:
        if self._final_standings is not None:
            return self._final_standings
        return self.ledger.standings()

    def take_news(self) -> tuple[Event, ...]:
        """The events since the last call."""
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

    def announce(self, event: Event) -> None:
        """Add a public fact to the open hand's story."""
        self._news.append(event)
        self._story.append(event)

    def hurry(self, player: Player) -> None:
        require(player is self.only_person, "Only someone who is alone with bots can hurry them.")
        if self.hand and self.hand.result:
            self.clear_result()
        else:
            self.hurried = True

    # The owner's orders

    def start(self, owner: Player) -> None:
        require(self.ledger.stage == "lobby", "This game has begun: call a new game for another.")
        require(len(self.seating.ready()) >= 2, "A game needs two players: wait, or add a bot.")
        self.ledger.stage = "running"
        self._news.append(Ordered(owner.name, "start"))

    def pause(self, owner: Player) -> None:
        require(self.ledger.stage in ("running", "last_hand"), "No game is running.")
        require(not self.ledger.paused, "The game is already paused.")
        self.ledger.paused = True
        self._news.append(Ordered(owner.name, "pause"))

    def resume(self, owner: Player) -> None:
        require(self.paused, "The game is not paused.")
        if self.ledger.paused:
            self.ledger.paused = False
        else:
            self._not_back, self._goes_on_alone = set(), True
            self._goes_on_in_hand = self.ledger.hand_number
        self._news.append(Ordered(owner.name, "resume"))

    def skip(self, owner: Player, turn: int) -> None:
        mover = self.mover
        if mover is None or turn != self.turn_id or self.paused:
            raise ProtocolError("not_now", "That turn is not open.")
        self.skipped_turn = turn
        self._news.append(Ordered(owner.name, "skip", mover.name))

    def adjust(self, owner: Player, change: Adjust, now: float) -> None:
        ledger, chosen = self.ledger, _checked(change, now)
        if not chosen:
            raise ProtocolError("bad_message", "Give `turn_time`, `pace`, `hints` or `minutes`.")
        if (minutes := chosen.pop("minutes", None)) is not None:
            require(ledger.stage != "over", "The game is over.")
            is_called_by_owner = ledger.stage == "last_hand" and ledger.finish_at is None
            require(not (is_called_by_owner or ledger.renew), "The last hand has been called.")
            self._finish_after(minutes, now)
            if ledger.stage == "last_hand":
                ledger.stage = "running"
            elif ledger.stage == "lobby":  # so that it outlasts a change to the other settings
                chosen["minutes"] = Until(ledger.finish_at) if ledger.finish_at else 0
        self._use_settings(self.settings.changed(chosen))
        if ledger.next_settings:
            ledger.next_settings = ledger.next_settings.changed(chosen)
        self._news.append(
            Adjusted(owner.name, change.turn_time, change.pace, change.hints, change.minutes)
        )

    def call_last_hand(self, owner: Player) -> None:
        require(self.ledger.stage == "running", "No game is running, or its last hand is called.")
        self.ledger.stage, self.ledger.finish_at = "last_hand", None
        self._news.append(Ordered(owner.name, "last_hand"))

    def call_new_game(self, owner: Player, order: NewGame, now: float) -> None:
        ledger, chosen = self.ledger, _checked(order, now)
        settings = self.settings.changed(chosen)
        try:
            if chosen.keys() & {"style", "ante", "chips", "bots"}:  # else a saved oddity may stay
                settings.check(needs_a_seat="bots" in chosen)
        except SettingError as error:
            raise ProtocolError("bad_message", str(error)) from None
        replaces_bots = "bots" in chosen or "bot_level" in chosen
        self._news.append(Ordered(owner.name, "new_game"))
        if ledger.stage == "lobby":
            self._use_settings(settings)
            self.seating.apply_settings(replace_bots=replaces_bots)
            ledger.finish_at, self._is_timed, self.time_is_up = None, False, False
        else:
            ledger.next_settings, ledger.replaces_bots = settings, replaces_bots
            self.renew()

    def renew(self) -> None:
        """End this game after any open hand, and have another follow it."""
        self.ledger.renew, self.ledger.paused = True, False
        if self.ledger.stage != "over":
            self.ledger.stage, self.ledger.finish_at = "last_hand", None

    # What the clock brings

    def force_move(self) -> None:
        assert self.hand is not None
        self.take(forced_move(self.hand))

    def clear_result(self) -> None:
        self.hand = None

    def give_up_on_owner(self) -> None:
        self._news += choose_owner(self.ledger, wait_for_dropped=False)

    def give_up_on_players(self) -> None:
        self.ledger.stage = "last_hand"

    def warn_of_the_time(self) -> None:
        self.has_warned = True
        self._news.append(TimeCalled(WARNING_MINUTES))

    def call_time(self) -> None:
        self.time_is_up = True

    def follow_clock_correction(self, seconds: float) -> None:
        """The computer's clock was moved on by this much, which must not change a game's length."""
        finish_at = self.ledger.finish_at
        if finish_at is not None and self.settings.minutes != Until(finish_at):
            self.ledger.finish_at = finish_at + seconds

    def successor(self, game_id: str, now: float) -> Self:
        """A new game at this table, for those who are here."""
        old = self.ledger
        settings = old.next_settings or self.settings
        if isinstance(settings.minutes, Until) and settings.minutes.time <= now:
            settings = replace(settings, minutes=0)  # that was the old game's finishing time
        players = self.seating.players_for_next_game(keep_own_bots=not old.replaces_bots)
        ledger = Ledger(old.table, game_id, players=players, owner=old.owner)
        ledger.turns = self.turn_id - 1  # so that a late answer cannot fit a turn of the new game
        game = type(self)(ledger, replace(self.options, settings=settings), self._pick)
        if old.replaces_bots:
            game.seating.add_bots()
        return game

    # After any of the above

    def proceed(self, now: float) -> None:
        """Do all that needs no input. `now` is in seconds since 1970."""
        ledger = self.ledger
        dealt_in = [entrant.name for entrant in self.hand.entrants] if self.hand else ()
        self.seating.arrange(dealt_in, hand_may_follow=not self._has_had_its_last_hand())
        self._news += choose_owner(ledger)
        self.follow_absences()
        if ledger.stage == "lobby" and self._has_quorum():
            ledger.stage = "running"
        if not self._is_timed and (ledger.stage == "running" or self._ends_at_a_set_time):
            self._finish_after(self.settings.minutes, now)
        self.time_is_up |= ledger.finish_at is not None and ledger.finish_at <= now
        if not self.hand and ledger.stage in ("running", "last_hand"):
            self._deal_or_end()
        if self.hurried and (not self.waits_for or self.mover is self.only_person):
            self.hurried = False

    def restore(
        self, inputs: Iterable[Input], last_record: Record | None, deal: SavedDeal | None = None
    ) -> None:
        """Go on with a saved game from where it stopped. Nobody is connected to it yet."""
        self.resumed, self.last_record = True, last_record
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
        saved, planned = self.ledger.finish_at, self.settings.minutes
        if isinstance(chosen, Until) or chosen == 0:
            length = chosen
        elif saved and saved > now - _SAME_EVENING_SECONDS:
            length = Until(saved)
        elif saved and not isinstance(planned, Until):
            length = planned  # another evening, so it counts afresh
        else:
            length = chosen or 0
            if isinstance(planned, Until) and planned.time <= now:  # or further tables get it
                self._use_settings(replace(self.settings, minutes=0))
        self._finish_after(length if self.ledger.stage == "running" or saved else 0, now)

    def wait_for_guests(self) -> None:
        """Hold a resumed game until its people are back, or the owner goes on."""
        self._not_back = {player.name for player in self.seating.expected() if not player.is_host}

    def follow_absences(self) -> None:
        """Pause for absent people, or go on. Call it again when the deal needs someone else."""
        ledger = self.ledger
        expected = self.seating.expected() if ledger.stage != "over" else []
        absent = [player.name for player in expected if not player.connected]
        is_deserted = bool(absent) and len(absent) == len(expected)
        self._not_back.intersection_update(absent)
        self._goes_on_alone &= is_deserted
        if is_deserted and not self._goes_on_alone:
            self.awaited = tuple(absent)
        else:
            self.awaited = tuple(name for name in absent if name in self._not_back)
            self.awaited = self.awaited or self._guests_cut_off()
        if ledger.owner is None and not is_deserted:
            ledger.paused = False  # nobody would be able to resume

    def _guests_cut_off(self) -> tuple[str, ...]:
        """The guests to wait for, if the hand needs one and it may be the host that is offline."""
        ledger, needed = self.ledger, self.mover
        if needed is None and self.waits_for and self.sealed:
            log = self.sealed.log
            needed = next(
                (p for p in ledger.seated() if p.seat == log.due and p.seat in log.live), None
            )
        if needed is None or needed.connected or self._goes_on_in_hand == ledger.hand_number:
            return ()
        guests = [p for p in ledger.players.values() if not (p.is_host or p.level)]
        heard = [p for p in guests if p.connected and p.token_hash not in self.silent_tokens]
        if any(guest.status != "watching" for guest in heard):
            return ()  # a guest who plays, or waits to, shows that the host can be reached
        expected = [player.name for player in self.seating.expected() if not player.is_host]
        if needed.name not in expected:
            return ()
        return tuple(name for name in expected if name in ledger.in_hand)

    def _has_quorum(self) -> bool:
        wanted = self.options.players
        if wanted is None and not self.ledger.host:
            wanted = 2
        return wanted is not None and len(self.ledger.seated()) >= wanted

    def _use_settings(self, settings: GameSettings) -> None:
        self.ledger.settings, self.rules = settings, settings.rules(self.ledger.hand_number)

    @property
    def _ends_at_a_set_time(self) -> bool:
        return self.ledger.stage == "lobby" and isinstance(self.settings.minutes, Until)

    def _finish_after(self, length: float | Until, now: float) -> None:
        if isinstance(length, Until):
            moment: float | None = length.time
        else:
            moment = now + 60 * length if length else None
        self.ledger.finish_at, self._is_timed, self.time_is_up = moment, True, False
        self.has_warned = moment is not None and moment - now < 60 * WARNING_MINUTES

    def _deal_or_end(self) -> None:
        self._refund_if_unplayable()
        ready = self.seating.ready()
        is_last = self.time_is_up and self.ledger.stage == "running"
        if is_last and len(ready) < 2:  # there is nobody to play a last hand
            self._announce_time()
        if self._has_had_its_last_hand() or self._is_decided():
            self._refund("game_over")
            self._final_standings = self.standings()
            self.ledger.stage, self.ledger.paused, self.awaited = "over", False, ()
            self._news += choose_owner(self.ledger)  # a latecomer may now have to run the table
        elif len(ready) >= 2 and not self.paused:
            self._begin_hand(ready)
            if is_last:
                self._announce_time()

    def _announce_time(self) -> None:
        self.ledger.stage = "last_hand"
        self._news.append(TimeCalled(0))

    def _has_had_its_last_hand(self) -> bool:
        ledger, hands = self.ledger, self.settings.hands
        is_called = ledger.stage in ("last_hand", "over")
        return is_called or 0 < hands <= ledger.hand_number

    def _is_decided(self) -> bool:
        """Whether, with no rebuys, one player has all the chips or no seated person has any."""
        ledger = self.ledger
        if self.settings.rebuy or not ledger.hand_number:
            return False
        funded = [p for p in ledger.players.values() if p.chips and p.status != "removed"]
        people = [player for player in ledger.seated() if not player.bot]
        return len(funded) < 2 or (bool(people) and not any(person.chips for person in people))

    def _begin_hand(self, ready: list[Player]) -> None:
        ledger = self.ledger
        if ledger.dealer is None:
            lot = hold_lot([player.name for player in ready], self._pick)
            self._news += lot
            dealer = next(player for player in ready if player.name == lot[-1].dealer)
        else:
            dealer = next((p for p in ready if (p.seat or 0) > ledger.dealer), ready[0])
        left = ready.index(dealer) + 1
        ledger.in_hand = tuple(player.name for player in ready[left:] + ready[:left])
        ledger.dealer = dealer.seat
        ledger.hand_number += 1
        if self.settings.ante_for(ledger.hand_number) != self.rules.ante:
            self.rules = self.settings.rules(ledger.hand_number)
        self._open_hand()

    def _open_hand(self) -> None:
        ledger, settings, ante = self.ledger, self.settings, self.rules.ante
        stacks = tuple(Share(name, ledger.players[name].chips) for name in ledger.in_hand)
        began = HandBegan(ledger.hand_number, stacks[-1].name, stacks, ante, ledger.carried_chips())
        self.hand, events = rules.begin(
            stacks, self.rules.values, ante, ledger.carried, pot_limit=settings.limit == "pot"
        )
        self._story = [began, *events]
        self._news += self._story

    def _apply(self, given: Input) -> None:
        assert self.hand is not None
        mover = self.mover
        self.hand, events = rules.take(self.hand, given)
        self.inputs.append(given)
        if isinstance(given, Decision) or (mover and given == Missing(mover.name)):
            self.turn_id += 1
        self._news += events
        self._story += events

    def _finish_hand(self, hand: Hand) -> None:
        assert hand.result is not None
        ledger = self.ledger
        ledger.count_hand(hand, hand.result)
        ledger.in_hand, ledger.turns = (), self.turn_id - 1
        self.last_record = Record(ledger.hand_number, tuple(self._story))
        self.inputs, self.resumed = [], False
        self._refund_if_unplayable()

    def _refund_if_unplayable(self) -> None:
        """Give back carried chips if no hand would follow, so that they never decide a game."""
        if self.ledger.carried and (len(self.seating.ready()) < 2 or self._is_decided()):
            self._refund("too_few_players")

    def _refund(self, reason: RefundReason) -> None:
        if shares := self.ledger.refund_carried():
            self._news.append(refund := Refund(reason, shares))
            if record := self.last_record:
                self.last_record = Record(record.number, (*record.events, refund))


def _checked(request: Adjust | NewGame, now: float) -> dict[str, Any]:
    try:
        return requested(request, now)
    except SettingError as error:
        raise ProtocolError("bad_message", f"`{error.setting}` is wrong. {error}") from None
