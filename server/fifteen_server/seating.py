"""Who sits where. People state wishes at any time, and `arrange` grants those that it can."""

from collections.abc import Callable, Collection
from itertools import count

from fifteen_protocol import SEATS, limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import Change, Event, PlayerChanged
from fifteen_protocol.fields import Level
from fifteen_protocol.text import name_key
from fifteen_server.ledger import Ledger, Player

_BOT_NAMES = ("Ada", "Boris", "Cleo", "Dario", "Edith", "Felix", "Greta", "Hugo", "Iris", "Jules")


class Seating:
    def __init__(self, ledger: Ledger, buy_in: int, tell: Callable[[Event], None]) -> None:
        self._ledger = ledger
        self._buy_in = buy_in
        self._tell = tell

    def admit(self, newcomer: Player, *, watch: bool) -> None:
        """Enter a new player in the ledger, under a name that nobody else has."""
        players = self._ledger.players
        if len(players) >= limits.PLAYERS_IN_GAME:
            raise ProtocolError(
                "full", f"This game has had {len(players)} players: ask its owner for a new game."
            )
        self.check_room(watch=watch)
        newcomer.name = self._unique(newcomer.name)
        players[newcomer.name] = newcomer
        if watch:
            self.note(newcomer, "watching")
        else:
            self.ask_for_seat(newcomer)

    def check_room(self, *, watch: bool) -> None:
        if (watch or not self.free_seats()) and len(self.spectators()) >= limits.SPECTATORS:
            raise ProtocolError(
                "full", f"{limits.SPECTATORS} people are watching already: try again later."
            )

    def welcome_back(self, player: Player, *, watch: bool) -> None:
        if not player.connected:
            if player.seat is None:
                self.check_room(watch=watch)
            if not player.is_host:
                self.note(player, "returned")
        player.connected, player.quit, player.hand_over_to = True, False, None
        # The smallest client has no other way to say that it is back.
        if player.away and not player.sitting_out:
            player.timeouts = 0
        if player.seat is None and not player.queued and not watch:
            self.ask_for_seat(player)

    def disconnect(self, player: Player, *, on_purpose: bool) -> None:
        player.connected, player.queued = False, False
        player.quit = on_purpose and player.seat is not None
        if on_purpose or not player.is_host:  # that one drops only as the host stops
            self.note(player, "left" if on_purpose or player.seat is None else "dropped")

    def ask_for_seat(self, player: Player) -> None:
        player.queued = True
        player.arrival = 1 + max(other.arrival for other in self._ledger.players.values())
        if not self.free_seats():
            self.note(player, "queued")

    def arrange(self, dealt_in: Collection[str]) -> None:
        """Grant what can be granted. `dealt_in` is empty between hands."""
        for player in list(self._ledger.players.values()):
            if player.leaving and player.name not in dealt_in:
                self._let_go(player)
            if player.hand_over_to and not dealt_in:
                self._hand_over(player)
            if player.wants_chips and not dealt_in:
                self._rebuy(player)
        self._seat_the_queue(between_hands=not dealt_in)
        for player in list(self._ledger.players.values()):
            if not (player.connected or player.hands or player.is_host or player.seat is not None):
                del self._ledger.players[player.name]
        self._choose_owner()

    def free_seats(self) -> list[int]:
        taken = {player.seat for player in self._ledger.players.values()}
        return [seat for seat in range(SEATS) if seat not in taken]

    def spectators(self) -> list[Player]:
        return [p for p in self._ledger.players.values() if p.connected and p.seat is None]

    def is_deserted(self) -> bool:
        """People hold seats, and none is here. One who waits for a seat lets the clock run."""
        people = [
            player
            for player in self._ledger.players.values()
            if not player.bot
            and (player.seat is not None or player.queued)
            and not (player.quit or player.kicked or player.hand_over_to)
        ]
        return bool(people) and not any(player.connected for player in people)

    def find(self, name: str) -> Player | None:
        key = name_key(name)
        return next((p for p in self._ledger.players.values() if name_key(p.name) == key), None)

    def add_bot(self, level: Level) -> None:
        name = next((name for name in _BOT_NAMES if not self.find(name)), "Bot")
        self.admit(Player(name, bot=True, level=level), watch=False)

    def note(self, player: Player, change: Change) -> None:
        self._tell(PlayerChanged(player.name, change))

    def _unique(self, name: str) -> str:
        taken = {"you", *map(name_key, self._ledger.players)}  # narration says "You"
        numbers = count(2)
        candidate = name
        while name_key(candidate) in taken:
            suffix = f" {next(numbers)}"
            candidate = name[: limits.NAME_LENGTH - len(suffix)].rstrip() + suffix
        return candidate

    def _let_go(self, player: Player) -> None:
        if player.kicked:
            player.token_hash, player.connected = None, False
            self.note(player, "removed")
        elif not player.quit:
            self.note(player, "stood")
        self._unseat(player)

    def _unseat(self, player: Player) -> None:
        player.seat, player.hand_over_to, player.timeouts = None, None, 0
        player.queued = player.quit = player.standing_up = player.kicked = False
        player.sitting_out = player.wants_chips = False

    def _hand_over(self, absent: Player) -> None:
        heir = self._ledger.players.get(absent.hand_over_to or "")
        absent.hand_over_to = None
        if heir and heir.connected:
            # Connections follow tokens, so this moves the heir's connection to the seat.
            absent.token_hash, absent.connected = heir.token_hash, True
            absent.sitting_out = absent.bot = absent.is_host = False
            absent.level, absent.timeouts = None, 0
            heir.token_hash, heir.connected = None, False
            self._unseat(heir)
            self.note(absent, "handed_over")

    def _rebuy(self, player: Player) -> None:
        player.wants_chips = False
        if not player.chips:
            player.chips = self._buy_in
            player.bought += self._buy_in
            self.note(player, "rebought")

    def _seat_the_queue(self, *, between_hands: bool) -> None:
        queue = [player for player in self._ledger.players.values() if player.queued]
        for player in sorted(queue, key=lambda player: (player.bot, player.arrival)):
            if between_hands and not self.free_seats():
                self._make_room_for(player)
            if free := self.free_seats():
                player.seat, player.queued = free[0], False
                if not player.bought:
                    player.chips = player.bought = self._buy_in
                self.note(player, "sat")

    def _make_room_for(self, newcomer: Player) -> None:
        seated = self._ledger.seated()
        ghosts = [p for p in seated if not p.connected and (p.away or not p.chips)]
        bots = [] if newcomer.bot else [player for player in seated if player.bot]
        bots.sort(key=lambda bot: (bot.level is None, bot.chips))
        if not (ghosts or bots):
            return
        yielder = (ghosts + bots)[0]
        self._unseat(yielder)
        self.note(yielder, "yielded")
        if yielder.level:
            yielder.token_hash, yielder.connected = None, False
        else:
            yielder.queued = yielder.connected

    def _choose_owner(self) -> None:
        ledger = self._ledger
        able = [
            player
            for player in ledger.players.values()
            if (player.is_host and player.token_hash)
            or (player.connected and not player.bot and player.seat is not None)
        ]
        owner = min(
            able, key=lambda p: (not p.is_host, p.name != ledger.owner, p.arrival), default=None
        )
        if owner is None:
            ledger.owner = None
            ledger.paused &= self.is_deserted()  # otherwise nobody could resume
        elif owner.name != ledger.owner:
            ledger.owner = owner.name
            self.note(owner, "owner")
