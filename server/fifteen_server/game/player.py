"""What a game knows of one person or bot. It is saved as it stands here."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from fifteen_protocol.fields import Level

# The drawing in seating.py shows how one status leads to another.
Status = Literal["watching", "late", "queued", "playing", "sitting_out", "timed_out", "removed"]
Presence = Literal["connected", "dropped", "left"]

TIMEOUTS_TO_SIT_OUT = 2


class Silence(IntEnum):
    """How long a phone has gone unheard. Each value is the seconds at which that stage begins."""

    HEARD = 0
    QUIET = 6  # it no longer shows that the host can be reached
    AWAY = 15  # every screen marks it
    GONE = 60  # it counts as dropped, and an owner lends the table
    LONG_GONE = 300  # someone who is waiting may have its seat


class NewDevice(Struct, frozen=True):
    """A browser whose claim to a player's place has been allowed."""

    token_hash: str
    address: str
    allowed_by: str | None  # None where nobody had to be asked
    takes_card: bool  # otherwise it waits until the player holds no card


class Player(Struct, omit_defaults=True):
    """Anyone at the table, seated or not. A *phone* is any browser."""

    name: str
    bot: bool = False
    level: Level | None = None  # for a bot that the host runs
    is_host: bool = False  # the seat of the person at the host's own screen
    is_onlooker: bool = False  # a phone that came only to watch, and can never hold a seat

    # Written by devices.py alone.
    token_hash: str | None = None  # None once revoked
    # Where a phone was last heard, or any other client first came from. None inside the host.
    address: str | None = None
    on_phone: bool = False
    presence: Presence = "connected"
    silence: Silence = Silence.HEARD
    new_device: NewDevice | None = None
    kicked_token_hash: str | None = None  # this token works again if they are let back
    old_token_hash: str | None = None  # of the device that they moved from, until it is told
    move_allowed_by: str | None = None
    card_withheld_in: int = 0  # a hand that they had passed in before they moved

    # Written by seating.py alone.
    asked_name: str | None = None  # "Ann", for someone whom the table calls "Ann 2"
    status: Status = "watching"
    seat: int | None = None
    arrival: int = 0  # orders the queue, and the succession of owners
    timeouts: int = 0  # turns missed in a row
    leaving: Literal["stand", "kick"] | None = None  # these three wait for the hand to end
    wants_chips: bool = False
    heir: str | None = None  # whom the seat is being handed to
    heir_chosen_by: str | None = None

    # Written by ledger.py alone. `chips` stands still while a hand is open.
    chips: int = 0
    bought: int = 0
    hands: int = 0
    hands_won: int = 0
    biggest_pot: int = 0
    fifteens: int = 0  # hands shown with exactly 15
    bluffs: int = 0
    best_bluff: int = 0  # the largest pot in which they bluffed
    lowest: int | None = None  # their smallest stack after any hand
    last_played: tuple[int, int] = (0, 0)  # their latest hand, and the stack they began it with
    chart: tuple[int, ...] = ()
    chart_step: int = 1

    @property
    def connected(self) -> bool:
        return self.presence == "connected"

    @property
    def is_here(self) -> bool:
        """Whether they are connected, and not on a phone that has gone silent."""
        return self.presence == "connected" and self.silence == Silence.HEARD

    @property
    def is_away(self) -> bool:
        return self.silence >= Silence.AWAY and self.presence != "left"

    @property
    def is_expected_back(self) -> bool:
        """Whether they are on a phone, and have not quit. Its silence never ends their game."""
        return self.on_phone and self.presence != "left" and not self.is_onlooker

    @property
    def is_waiting_to_play(self) -> bool:
        return self.status in ("queued", "late")

    @property
    def is_at_table(self) -> bool:
        """Whether they are connected, or hold a seat or a place in the queue while they are not."""
        return self.connected or self.seat is not None or self.is_waiting_to_play

    @property
    def runs_the_host(self) -> bool:
        """Whether they sit at the host's screen. In a game resumed headless, nobody does."""
        return self.is_host and self.token_hash is not None

    @property
    def keeps_timing_out(self) -> bool:
        return self.timeouts >= TIMEOUTS_TO_SIT_OUT

    def is_moving_to(self, token_hash: str) -> bool:
        return self.new_device is not None and self.new_device.token_hash == token_hash

    @property
    def has_gone_for_good(self) -> bool:
        """Whether their device will not be back: they quit, or are moving to another one."""
        is_being_replaced = self.new_device is not None and not self.is_here
        return self.presence == "left" or is_being_replaced

    @property
    def will_not_answer(self) -> bool:
        """Whether they are known to be gone, so that a turn need not wait for them."""
        return self.has_gone_for_good or self.heir is not None
