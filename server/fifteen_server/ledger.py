"""Everything about a game that outlasts a hand. It is saved as it stands here."""

from typing import Literal

from msgspec import Struct

from fifteen_protocol.events import Share
from fifteen_protocol.fields import Level
from fifteen_protocol.messages import Standing

TIMEOUTS_TO_SIT_OUT = 2
_CHART_POINTS = 32


class Player(Struct, omit_defaults=True):
    """Anyone at the table, seated or not. `chips` stands still while a hand is open."""

    name: str
    token_hash: str | None = None  # None once revoked
    bot: bool = False
    level: Level | None = None  # for a bot that the host runs
    is_host: bool = False
    connected: bool = True

    seat: int | None = None
    queued: bool = False
    arrival: int = 0  # orders the queue, and the succession of owners
    sitting_out: bool = False
    timeouts: int = 0

    # Wishes that wait for the end of the hand.
    quit: bool = False
    standing_up: bool = False
    kicked: bool = False
    wants_chips: bool = False
    hand_over_to: str | None = None

    chips: int = 0
    bought: int = 0
    hands: int = 0
    hands_won: int = 0
    biggest_pot: int = 0
    chart: tuple[int, ...] = ()
    chart_step: int = 1

    @property
    def away(self) -> bool:
        return self.sitting_out or self.timeouts >= TIMEOUTS_TO_SIT_OUT

    @property
    def leaving(self) -> bool:
        return self.quit or self.standing_up or self.kicked

    def count_hand(self, chips_after: int, won: int | None) -> None:
        self.chart = self.chart or (self.chips,)
        self.hands, self.chips = self.hands + 1, chips_after
        if self.hands % self.chart_step == 0:
            self.chart += (self.chips,)
            # Halving keeps the chart, and so the saved ledger, the same size in any long game.
            if len(self.chart) > _CHART_POINTS:
                self.chart, self.chart_step = self.chart[::2], self.chart_step * 2
        if won is not None:
            self.hands_won += 1
            self.biggest_pot = max(self.biggest_pot, won)


class Ledger(Struct):
    table: str
    players: dict[str, Player] = {}
    stage: Literal["lobby", "running", "last_hand", "over"] = "lobby"
    hand_number: int = 0
    dealer: int | None = None
    in_hand: tuple[str, ...] = ()  # who is in the open hand, from the dealer's left
    carried: tuple[Share, ...] = ()
    turns: int = 0  # taken at this table before the open hand
    owner: str | None = None
    paused: bool = False
    renew: bool = False  # a new game follows this one
    had_password: bool = False

    @property
    def host(self) -> Player | None:
        return next((player for player in self.players.values() if player.is_host), None)

    def seated(self) -> list[Player]:
        seated = (player for player in self.players.values() if player.seat is not None)
        return sorted(seated, key=lambda player: player.seat or 0)

    def ready(self) -> list[Player]:
        """Those who can be dealt in, by seat."""
        return [p for p in self.seated() if p.chips and not p.away and not p.leaving]

    def carried_chips(self) -> int:
        return sum(share.chips for share in self.carried)

    def bought(self) -> int:
        return sum(player.bought for player in self.players.values())

    def is_balanced(self) -> bool:
        held = sum(player.chips for player in self.players.values())
        return held + self.carried_chips() == self.bought()

    def standings(self) -> tuple[Standing, ...]:
        rows = [
            Standing(
                name=player.name,
                chips=player.chips,
                net=player.chips - player.bought,
                hands_won=player.hands_won,
                biggest_pot=player.biggest_pot,
                chart=player.chart + (player.chips,) * (player.chart[-1:] != (player.chips,)),
                bot=player.bot,
            )
            for player in self.players.values()
            if player.hands or player.seat is not None
        ]
        return tuple(sorted(rows, key=lambda row: (-row.net, -row.hands_won)))
