"""The life of a seat. Every change to a player's `status` and `presence` is in this file.

                 sit              a seat is free             sit_out
    watching ──────────▶ queued ───────────────▶ playing ◀───────────▶ sitting_out
       ▲                   │                      │   ▲        sit
       │                   ▼ no more newcomers    │   │ sit, a move, or a rejoin
       │                  late                    ▼   │
       │                                         timed_out (two turns missed in a row)
       └─── stand, leave, or yield to a newcomer: from any seat

    removed ◀── kick, or taking over another's seat: from anywhere, and for good

A newcomer starts at `watching` or `queued`. One who is `late` watches this game, and has a seat in
the next. `playing`, `sitting_out` and `timed_out` hold a seat.

Presence is apart from all that: `connected`, `dropped` (and expected back), or `left` on purpose.

A request is only noted when it is made. `arrange` grants it when it can be granted, which for
anyone in the open hand is once that hand is over. So no request ever takes a player out of a hand.
"""

from collections.abc import Callable, Collection

from fifteen_protocol import SEATS, limits
from fifteen_protocol.errors import require
from fifteen_protocol.events import Change, Event, Ordered, PlayerChanged
from fifteen_protocol.fields import Level
from fifteen_server.game import roster
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.names import bot_name, unique_name
from fifteen_server.game.player import Player, Status

_SEATS_ARE_FIXED = "Everyone with chips is dealt into this game."


class Seating:
    """Who sits where. A method that refuses raises ProtocolError, and changes nothing."""

    def __init__(self, ledger: Ledger, tell: Callable[[Event], None]) -> None:
        self._ledger, self._tell = ledger, tell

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
        is_for_next_game = self._is_over and player.status != "late"
        return player.status != "queued" and (self._may_sit(player) or is_for_next_game)

    def expected(self) -> list[Player]:
        """The people who hold a seat or want one, and are not known to be gone."""
        return [
            player
            for player in self._ledger.players.values()
            if (player.seat is not None or player.status in ("queued", "late"))
            and not (player.bot or player.will_not_answer or player.leaving == "kick")
        ]

    # Coming and going

    def admit(self, newcomer: Player, *, watch: bool) -> None:
        """Add a newcomer to the game, under a name that nobody here has."""
        players = self._ledger.players
        roster.check_newcomer(self._ledger, newcomer.address)
        self._check_room(newcomer, watch=watch)
        newcomer.name = unique_name(newcomer.name, players)
        players[newcomer.name] = newcomer
        if watch:
            self._announce(newcomer, "watching")
        else:
            self._enqueue(newcomer)

    def rejoin(self, player: Player, *, watch: bool) -> None:
        if not player.connected:
            if player.seat is None:
                self._check_room(player, watch=watch)
            if not player.is_host:
                self._announce(player, "returned")
        player.presence, player.heir = "connected", None
        # Rejoining clears timeouts, because a minimal client never sends `sit`.
        if player.keeps_timing_out:
            self._forgive_timeouts(player)
        if player.status == "watching" and not watch:
            self._enqueue(player)

    def disconnect(self, player: Player, *, on_purpose: bool) -> None:
        self._lose_contact(player)
        if on_purpose:
            player.presence = "left"
            self._announce(player, "left")
        elif not player.is_host:  # the host's own player drops only at shutdown, which is no news
            self._announce(player, "left" if player.seat is None else "dropped")

    def disconnect_everyone(self) -> None:
        """Mark everyone as absent, in a game that is restored from the disk."""
        for player in self._ledger.players.values():
            self._lose_contact(player)
            if player.level or player.is_host:
                player.token_hash = None

    def give_token(self, player: Player, token_hash: str) -> None:
        """Set the token of a player whom the host runs. A bot dials at once, so counts as here."""
        player.token_hash = token_hash
        if player.level:
            player.presence = "connected"

    def count_turn(self, player: Player, *, missed: bool) -> None:
        """Note a turn that was taken or missed. Too many missed in a row sit the player out."""
        if not missed:
            self._forgive_timeouts(player)
            return
        player.timeouts += 1
        sits_out = player.keeps_timing_out and player.status == "playing"
        if sits_out and not (self.is_fixed or player.presence == "left"):
            player.status = "timed_out"
            self._announce(player, "timed_out")

    # What a player may ask

    def sit(self, player: Player) -> None:
        if player.seat is None:
            require(player.status != "queued", "You are already waiting for a seat.")
            require(
                self.may_ask_to_sit(player),
                "This game takes no more newcomers: you can play in the next one.",
            )
            self._enqueue(player)
            return
        is_out = player.status != "playing" or player.keeps_timing_out
        require(is_out or player.leaving == "stand", "You are already seated and playing.")
        player.status, player.timeouts = "playing", 0
        if player.leaving == "stand":
            player.leaving = None
        self._announce(player, "sitting_in")

    def sit_out(self, player: Player) -> None:
        require(player.seat is not None, "You have no seat to sit out of.")
        require(player.status != "sitting_out", "You are already sitting out.")
        is_tournament = self._ledger.settings.is_tournament  # which holds in its lobby too
        require(not (self.is_fixed or is_tournament), _SEATS_ARE_FIXED)
        player.status = "sitting_out"
        self._announce(player, "sitting_out")

    def stand(self, player: Player) -> None:
        require(player.status != "watching", "You have no seat to give up.")
        require(not self._must_stay(player), _SEATS_ARE_FIXED)
        player.leaving = player.leaving or "stand"

    def rebuy(self, player: Player, *, hand_is_on: bool) -> None:
        has_room = self._ledger.bought() < limits.CHIPS_IN_GAME
        require(self._ledger.settings.rebuy and has_room, "This table allows no rebuys.")
        require(not self._is_over, "The game is over: wait for a new one.")
        is_broke = player.seat is not None and not player.chips
        require(is_broke, "Only a seated player with no chips may rebuy.")
        player.wants_chips = True
        if hand_is_on:
            self._announce(player, "wants_chips")

    # What the owner may order

    def add_bot(self, level: Level) -> None:
        require(not self._is_over, "The game is over: call a new one first.")
        require(self.takes_newcomers, "With no rebuys, nobody joins once a player is broke.")
        require(self.free_seats(), "Every seat is taken: remove someone first.")
        require(not roster.why_full(self._ledger), "Start a new game first.")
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
        roster.bar(self._ledger, player)
        self._tell(Ordered(owner.name, "kick", player.name))

    def hand_over(self, owner: Player, name: str, to: str) -> None:
        """Give an absent player's seat and chips to someone else, once no hand is open."""
        absent = roster.other_player(self._ledger, owner, name)
        heir = roster.other_player(self._ledger, owner, to)
        require(not self._is_over, "The game is over: wait for a new one.")
        require(not absent.connected, f"{absent.name} is connected, so keeps the seat.")
        require(_may_inherit(heir), "A seat goes only to a person who is here.")
        # The heir gives up their own chips, so an owner must not be able to force it on a rival.
        is_playing = heir.seat is not None and heir.leaving != "stand"
        has_played = heir.hands > 0 or heir.name in self._ledger.in_hand
        require(
            not (is_playing and has_played and heir.chips),
            f"{heir.name} is playing with chips of their own, and must stand up first.",
        )
        absent.heir = heir.name
        self._tell(Ordered(owner.name, "hand_over", absent.name, heir.name))

    # Granting what was asked

    def arrange(self, dealt_in: Collection[str], *, hand_may_follow: bool) -> None:
        """Grant the requests that can be granted now. `dealt_in` is empty between hands."""
        players = self._ledger.players
        for player in players.values():
            if player.heir and not dealt_in:
                self._give_seat_to_heir(player, players[player.heir])
            if self.is_leaving(player) and player.name not in dealt_in:
                self._release_seat(player)
            if player.wants_chips and not dealt_in:
                player.wants_chips = False
                if hand_may_follow and not player.chips:  # a refund may have come meanwhile
                    self._ledger.buy_in(player, self._ledger.settings.chips)
                    self._announce(player, "rebought")
        queue = [player for player in players.values() if player.status == "queued"]
        for player in sorted(queue, key=lambda player: (player.bot, player.arrival)):
            self._try_to_seat(player, between_hands=not dealt_in)
        for player in [p for p in players.values() if not (p.hands or p.is_host or p.is_at_table)]:
            del players[player.name]  # nothing of theirs is worth keeping, so the name is free

    @property
    def _is_over(self) -> bool:
        return self._ledger.stage == "over"

    def _must_stay(self, player: Player) -> bool:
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
        if between_hands and not self.free_seats():
            self._make_room_for(player)
        if free := self.free_seats():
            player.status, player.seat = "playing", free[0]
            if not player.bought:
                self._ledger.buy_in(player, self._ledger.settings.chips)
            self._announce(player, "sat")

    def _make_room_for(self, newcomer: Player) -> None:
        """Free a seat at a full table: an idle player's, or else, for a person, a bot's."""
        seated = [player for player in self._ledger.seated() if not self._must_stay(player)]
        idle = [p for p in seated if p.status != "playing" or self._ledger.is_broke(p)]
        yielders = [player for player in idle if not player.connected]
        if not newcomer.bot:
            yielders += [player for player in idle if player.status == "timed_out"]
            bots = [player for player in seated if player.bot]
            yielders += sorted(bots, key=lambda bot: (bot.level is None, bot.chips))
        if not yielders:
            return
        yielder = yielders[0]
        if yielder.level:
            self._remove(yielder)
        else:
            self._unseat(yielder, "queued" if yielder.bot and yielder.connected else "watching")
        self._announce(yielder, "yielded")

    def _release_seat(self, player: Player) -> None:
        if player.leaving == "kick":
            self._remove(player)
            self._announce(player, "removed")
        else:
            if player.presence != "left":
                self._announce(player, "stood")
            self._unseat(player, "watching")

    def _give_seat_to_heir(self, absent: Player, heir: Player) -> None:
        absent.heir = None
        if _may_inherit(heir) and absent.leaving != "kick":
            # Connections follow tokens, so this moves the heir's connection to the seat.
            absent.token_hash, absent.address = heir.token_hash, heir.address
            absent.presence, absent.status, absent.timeouts = "connected", "playing", 0
            absent.bot, absent.level, absent.leaving, absent.is_host = False, None, None, False
            self._remove(heir)
            self._announce(absent, "handed_over")

    def _forgive_timeouts(self, player: Player) -> None:
        player.timeouts = 0
        if player.status == "timed_out":
            player.status = "playing"

    def _lose_contact(self, player: Player) -> None:
        if player.connected:
            player.presence = "dropped"
        if player.status in ("queued", "late"):
            player.status = "watching"
        # The next to join under this name may be someone else, so a hand-over to it is off.
        for other in self._ledger.players.values():
            if other.heir == player.name:
                other.heir = None

    def _unseat(self, player: Player, status: Status) -> None:
        player.status, player.seat, player.timeouts = status, None, 0
        player.leaving, player.heir, player.wants_chips = None, None, False
        if not player.hands:  # or a stack could be kept in reserve, for when newcomers get none
            self._ledger.buy_in(player, -player.chips)

    def _remove(self, player: Player) -> None:
        self._lose_contact(player)
        self._unseat(player, "removed")
        player.token_hash, player.presence = None, "left"

    def _announce(self, player: Player, change: Change) -> None:
        self._tell(PlayerChanged(player.name, change))


def _may_inherit(player: Player) -> bool:
    return player.connected and not player.bot and player.leaving != "kick"
