"""The life of a seat. Every change to a player's `status` is in this file.

                 sit              a seat is free             sit_out
    watching ──────────▶ queued ───────────────▶ playing ◀───────────▶ sitting_out
       ▲                   │                      │   ▲        sit
       │                   ▼ no more newcomers    │   │ sit, a move, or a rejoin
       │                  late                    ▼   │
       │                                         timed_out (two turns missed in a row)
       └─── stand, leave, or yield to a newcomer: from any seat

    removed ◀── kick, or taking over another's seat: from anywhere. Letting back undoes a kick.

A newcomer starts at `watching` or `queued`. One who is `late` watches this game, and has a seat in
the next. `playing`, `sitting_out` and `timed_out` hold a seat.

Whether a player is there is apart from all that: see devices.py. A phone that goes silent and comes
back finds its status as it was.

A request is only noted when it is made. `arrange` grants it when it can be granted, which for
anyone in the open hand is once that hand is over. So no request ever takes a player out of a hand.
"""

from collections.abc import Callable, Collection

from fifteen_protocol import SEATS, limits
from fifteen_protocol.errors import require
from fifteen_protocol.events import Change, Event, Ordered, PlayerChanged, Readmitted
from fifteen_protocol.fields import Level
from fifteen_protocol.phrases import Phrase
from fifteen_server.game import devices, roster
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.names import bot_name, unique_name
from fifteen_server.game.player import Player, Silence, Status

_SEATS_ARE_FIXED = Phrase("Everyone with chips is dealt into this game.")


class Seating:
    """Who sits where. A method that refuses raises ProtocolError, and changes nothing."""

    def __init__(self, ledger: Ledger, emit: Callable[[Event], None]) -> None:
        self._ledger = ledger
        self._emit = emit

    # What can be read from the seats

    @property
    def is_fixed(self) -> bool:
        """Whether everyone with chips keeps their seat and is dealt in, present or not."""
        return self._ledger.settings.is_tournament and self._ledger.is_under_way

    @property
    def takes_newcomers(self) -> bool:
        """Whether a newcomer may sit. Without rebuys, a new name must not bring a new stack."""
        ledger = self._ledger
        return ledger.settings.rebuy or not any(map(ledger.is_broke, ledger.players.values()))

    def free_seats(self) -> list[int]:
        taken = {player.seat for player in self._ledger.players.values()}
        return [seat for seat in range(SEATS) if seat not in taken]

    def ready(self) -> list[Player]:
        """Those who can be dealt in, by seat."""
        funded = [player for player in self._ledger.seated() if player.chips]
        return [p for p in funded if p.status == "playing" and not self.is_leaving(p)]

    def is_leaving(self, player: Player) -> bool:
        """Whether they give up their seat as soon as they are in no hand."""
        has_quit = player.presence == "left" and player.seat is not None
        return player.leaving is not None or (has_quit and not self._must_stay(player))

    def may_ask_to_sit(self, player: Player) -> bool:
        """Whether `sit` would be accepted from this spectator."""
        if player.is_onlooker:
            return False
        is_for_next_game = self._is_over and player.status != "late"
        return player.status != "queued" and (self._may_sit(player) or is_for_next_game)

    def expected(self) -> list[Player]:
        """The people who hold a seat or are here to wait for one, and are not known to be gone."""
        expected = []
        for player in self._ledger.players.values():
            if player.bot or player.will_not_answer or player.leaving == "kick":
                continue
            if player.seat is not None or (player.is_waiting_to_play and player.is_here):
                expected.append(player)
        return expected

    # Coming and going

    def admit(self, newcomer: Player, *, watch: bool) -> None:
        """Add a newcomer to the game, under a name that nobody here has."""
        players = self._ledger.players
        asked_name = newcomer.name
        roster.check_room_for_name(self._ledger, newcomer.address)
        self._check_room(newcomer, watch=watch)
        newcomer.name = unique_name(asked_name, players)
        if newcomer.name != asked_name:
            newcomer.asked_name = asked_name
        players[newcomer.name] = newcomer
        if watch:
            self._announce(newcomer, "watching")
        else:
            self._enqueue(newcomer)

    def rejoin(self, player: Player, *, watch: bool) -> None:
        """Take back a client of its own, or a phone whose player had quit."""
        if not player.connected:
            if player.seat is None:
                self._check_room(player, watch=watch)
            if not player.is_host:
                self._announce(player, "returned")
        devices.connect(player)
        self._welcome_back(player)
        if player.status == "watching" and not watch:
            self._enqueue(player)

    def note_phone_heard(self, player: Player, address: str | None) -> None:
        """Note that a phone is heard, perhaps after a silence. That is no news."""
        was_silent = not player.is_here
        devices.note_phone_heard(player, address)
        if was_silent:
            self._welcome_back(player)

    def disconnect(self, player: Player, *, on_purpose: bool) -> None:
        if on_purpose:
            devices.leave(player)
            self._lose_contact(player)
            self._announce(player, "left")
        elif player.on_phone:
            devices.note_silence(player, Silence.QUIET)
        else:
            devices.drop(player)
            self._lose_contact(player)
            # The host's own player drops only at shutdown, and that needs no announcement.
            if not player.is_host:
                self._announce(player, "left" if player.seat is None else "dropped")

    def disconnect_everyone(self) -> None:
        """Mark everyone as absent, in a game that is restored from the disk."""
        for player in self._ledger.players.values():
            devices.restart(player)
            self._lose_contact(player)

    def move_to_new_device(self, player: Player) -> None:
        """Give a player's place to the phone whose claim was allowed."""
        had_quit = player.presence == "left"
        devices.move(player)
        self._welcome_back(player)
        self._emit(PlayerChanged(player.name, "handed_over", player.move_allowed_by))
        if player.status == "watching" and had_quit:
            self._enqueue(player)

    def count_turn(self, player: Player, *, missed: bool) -> None:
        """Note a turn that was taken or missed. Too many missed in a row sit the player out."""
        if not missed:
            self._forgive_timeouts(player)
            return
        player.timeouts += 1
        if not player.is_here:
            devices.drop(player)
        sits_out = player.keeps_timing_out and player.status == "playing"
        if sits_out and not (self.is_fixed or player.presence == "left"):
            player.status = "timed_out"
            self._announce(player, "timed_out")

    # What a player may ask

    def sit(self, player: Player) -> None:
        if player.seat is None:
            require(player.status != "queued", Phrase("You are already waiting for a seat."))
            require(
                self.may_ask_to_sit(player),
                Phrase("This game takes no more newcomers: you can play in the next one."),
            )
            self._enqueue(player)
            return
        is_out = player.status != "playing" or player.keeps_timing_out
        require(is_out or player.leaving == "stand", Phrase("You are already seated and playing."))
        player.status = "playing"
        player.timeouts = 0
        if player.leaving == "stand":
            player.leaving = None
        self._announce(player, "sitting_in")

    def sit_out(self, player: Player) -> None:
        require(player.seat is not None, Phrase("You have no seat to sit out of."))
        require(player.status != "sitting_out", Phrase("You are already sitting out."))
        # Nobody sits out of a tournament, even in its lobby, where seats are not yet fixed.
        is_tournament = self._ledger.settings.is_tournament
        require(not (self.is_fixed or is_tournament), _SEATS_ARE_FIXED)
        player.status = "sitting_out"
        self._announce(player, "sitting_out")

    def stand(self, player: Player) -> None:
        require(player.status != "watching", Phrase("You have no seat to give up."))
        require(not self._must_stay(player), _SEATS_ARE_FIXED)
        player.leaving = player.leaving or "stand"

    def rebuy(self, player: Player, *, hand_is_on: bool) -> None:
        has_room = self._ledger.bought() < limits.CHIPS_IN_GAME
        require(self._ledger.settings.rebuy and has_room, Phrase("This table allows no rebuys."))
        require(not self._is_over, Phrase("The game is over: wait for a new one."))
        is_broke = player.seat is not None and not player.chips
        require(is_broke, Phrase("Only a seated player with no chips may rebuy."))
        player.wants_chips = True
        if hand_is_on:
            self._announce(player, "wants_chips")

    # What the owner may order

    def add_bot(self, level: Level) -> None:
        require(not self._is_over, Phrase("The game is over: call a new one first."))
        require(
            self.takes_newcomers, Phrase("With no rebuys, nobody joins once a player is broke.")
        )
        require(self.free_seats(), Phrase("Every seat is taken: remove someone first."))
        require(not roster.why_full(self._ledger), Phrase("Start a new game first."))
        players = self._ledger.players
        bots = [player.name for player in players.values() if player.bot and player.is_at_table]
        self.admit(Player(bot_name(players, bots), bot=True, level=level), watch=False)

    def add_bots(self) -> None:
        """Seat the bots that the settings ask for, as far as the people here leave room."""
        ledger = self._ledger
        taken = sum(p.seat is not None or p.status == "queued" for p in ledger.players.values())
        for _ in range(min(ledger.settings.bots, SEATS - taken)):
            if not roster.why_full(self._ledger):
                self.add_bot(ledger.settings.bot_level)

    def apply_settings(self, *, replace_bots: bool) -> None:
        """Bring a lobby's stacks and bots into line with new settings. Everyone else stays."""
        ledger = self._ledger
        for player in ledger.seated():
            ledger.buy_in(player, ledger.settings.chips - player.chips)
            if ledger.settings.is_tournament:
                player.status = "playing"
        if replace_bots:
            ledger.players = {name: p for name, p in ledger.players.items() if not p.level}
            self.add_bots()

    def kick(self, owner: Player, name: str) -> None:
        player = roster.other_player(self._ledger, owner, name)
        player.leaving = "kick"
        devices.call_off_move(player)
        roster.bar(self._ledger, player)
        self._emit(Ordered(owner.name, "kick", player.name))

    def let_back(self, owner: Player, name: str) -> None:
        """Call off a removal that is still waiting, or else make the player's token work again."""
        name = roster.unbar(self._ledger, name)
        player = self._ledger.players.get(name)
        if player and player.leaving == "kick":
            player.leaving = None
        elif player and player.status == "removed":
            player.status = "watching"
            devices.restore_token(player)
        self._emit(Readmitted(owner.name, name))

    def hand_over(self, owner: Player, name: str, to: str) -> None:
        """Give an absent player's seat and chips to someone else, once no hand is open."""
        absent = roster.other_player(self._ledger, owner, name)
        heir = roster.other_player(self._ledger, owner, to)
        require(not self._is_over, Phrase("The game is over: wait for a new one."))
        require(
            not absent.connected,
            Phrase("{name} is connected, so keeps the seat.", name=absent.name),
        )
        require(_may_inherit(heir), Phrase("A seat goes only to a person who is here."))
        # The heir gives up their own chips, so an owner must not be able to force it on a rival.
        is_playing = heir.seat is not None and heir.leaving != "stand"
        has_played = heir.hands > 0 or heir.name in self._ledger.in_hand
        require(
            not (is_playing and has_played and heir.chips),
            Phrase(
                "{name} is playing with chips of their own, and must stand up first.",
                name=heir.name,
            ),
        )
        absent.heir = heir.name
        absent.heir_chosen_by = owner.name
        self._emit(Ordered(owner.name, "hand_over", absent.name, heir.name))

    # Granting what was asked

    def arrange(self, dealt_in: Collection[str], *, hand_may_follow: bool) -> None:
        """Grant the requests that can be granted now. `dealt_in` is empty between hands."""
        players = self._ledger.players
        for player in players.values():
            if player.heir and not dealt_in:
                self._give_seat_to_heir(player, players[player.heir])
            if player.name not in dealt_in and self.is_leaving(player):
                self._release_seat(player)
            if player.wants_chips and not dealt_in:
                player.wants_chips = False
                if hand_may_follow and not player.chips:  # a refund may have come meanwhile
                    self._ledger.buy_in(player, self._ledger.settings.chips)
                    self._announce(player, "rebought")
        queue = [player for player in players.values() if player.status == "queued"]
        for player in sorted(queue, key=_place_in_queue):
            self._try_to_seat(player, between_hands=not dealt_in)
        for player in list(players.values()):
            if not _is_worth_remembering(player):
                del players[player.name]  # so that someone else can take the name

    @property
    def _is_over(self) -> bool:
        return self._ledger.stage == "over"

    def _must_stay(self, player: Player) -> bool:
        """Whether they keep their seat whatever they ask, as in a tournament."""
        return self.is_fixed and player.seat is not None and not self._ledger.is_broke(player)

    def _may_sit(self, player: Player) -> bool:
        return not self._is_over and (player.bought > 0 or self.takes_newcomers)

    def _check_room(self, player: Player, *, watch: bool) -> None:
        if watch or not (self.free_seats() and self._may_sit(player)):
            roster.check_room_to_watch(self._ledger)

    def _enqueue(self, player: Player) -> None:
        player.status = "queued"
        player.arrival = 1 + max(other.arrival for other in self._ledger.players.values())
        if self._may_sit(player) and not self.free_seats():
            self._announce(player, "queued")

    def _try_to_seat(self, player: Player, *, between_hands: bool) -> None:
        if not self._may_sit(player):
            player.status = "late"
            self._announce(player, "watching")
            return
        if player.silence == Silence.LONG_GONE:
            if self._ledger.stage != "lobby":
                return  # they keep their place in the queue, until they are back
        elif between_hands and not self.free_seats():
            self._make_room_for(player)
        free = self.free_seats()
        if free:
            player.status = "playing"
            player.seat = free[0]
            if not player.bought:
                self._ledger.buy_in(player, self._ledger.settings.chips)
            self._announce(player, "sat")

    def _make_room_for(self, newcomer: Player) -> None:
        """Free a seat at a full table: an absent player's, or else, for a person, a bot's."""
        seated = [player for player in self._ledger.seated() if not self._must_stay(player)]
        yielders = [player for player in seated if self._has_abandoned_seat(player)]
        if not newcomer.bot:
            yielders += [p for p in seated if p.status == "timed_out" and p.is_here]
            bots = [player for player in seated if player.bot]
            yielders += sorted(bots, key=lambda bot: (bot.level is None, bot.chips))
        if not yielders:
            return
        yielder = yielders[0]
        if yielder.level:
            self._remove(yielder)
        elif yielder.bot and yielder.connected:
            self._unseat(yielder, "queued")
        elif yielder.silence == Silence.LONG_GONE and yielder.status != "sitting_out":
            self._unseat(yielder, "queued")  # they never asked to stop playing
        else:
            self._unseat(yielder, "watching")
        self._announce(yielder, "yielded")

    def _has_abandoned_seat(self, player: Player) -> bool:
        if player.on_phone:
            return player.silence == Silence.LONG_GONE
        is_idle = player.status != "playing" or self._ledger.is_broke(player)
        return is_idle and not player.connected

    def _release_seat(self, player: Player) -> None:
        if player.leaving == "kick":
            self._remove(player, may_be_let_back=not player.level)
            self._announce(player, "removed")
        else:
            if player.presence != "left":
                self._announce(player, "stood")
            self._unseat(player, "watching")

    def _give_seat_to_heir(self, absent: Player, heir: Player) -> None:
        absent.heir = None
        if _may_inherit(heir) and absent.leaving != "kick":
            devices.take_over(absent, heir, absent.heir_chosen_by)
            absent.status = "playing"
            absent.timeouts = 0
            absent.leaving = None
            absent.bot = False
            absent.level = None
            absent.is_host = False
            self._remove(heir)
            self._announce(absent, "handed_over")

    def _welcome_back(self, player: Player) -> None:
        player.heir = None
        # Coming back clears timeouts, because a minimal client never sends `sit`.
        if player.keeps_timing_out:
            self._forgive_timeouts(player)

    def _forgive_timeouts(self, player: Player) -> None:
        player.timeouts = 0
        if player.status == "timed_out":
            player.status = "playing"

    def _lose_contact(self, player: Player) -> None:
        if player.is_waiting_to_play and not player.is_expected_back:
            player.status = "watching"
        # The next to join under this name may be someone else, so a hand-over to it is off.
        for other in self._ledger.players.values():
            if other.heir == player.name:
                other.heir = None

    def _unseat(self, player: Player, status: Status) -> None:
        player.status = status
        player.seat = None
        player.timeouts = 0
        player.leaving = None
        player.heir = None
        player.wants_chips = False
        if not player.hands:  # or a stack could be kept in reserve, for when newcomers get none
            self._ledger.buy_in(player, -player.chips)

    def _remove(self, player: Player, *, may_be_let_back: bool = False) -> None:
        devices.revoke_token(player, may_be_let_back=may_be_let_back)
        self._lose_contact(player)
        self._unseat(player, "removed")

    def _announce(self, player: Player, change: Change) -> None:
        self._emit(PlayerChanged(player.name, change))


def _place_in_queue(player: Player) -> tuple[bool, bool, int]:
    """People come before bots, and those who may be here before those who have long been gone."""
    return player.bot, player.silence == Silence.LONG_GONE, player.arrival


def _may_inherit(player: Player) -> bool:
    is_person = not (player.bot or player.is_onlooker)
    return is_person and player.connected and player.leaving != "kick"


def _is_worth_remembering(player: Player) -> bool:
    has_a_place = player.is_host or player.is_at_table or player.is_expected_back
    return has_a_place or player.hands > 0 or player.kicked_token_hash is not None
