"""What a game knows of one person or bot. It is saved as it stands here."""

from typing import Literal

from msgspec import Struct

from fifteen_protocol.fields import Level

# The drawing in seating.py shows how one status leads to another.
Status = Literal["watching", "late", "queued", "playing", "sitting_out", "timed_out", "removed"]
Presence = Literal["connected", "dropped", "left"]

TIMEOUTS_TO_SIT_OUT = 2


class Player(Struct, omit_defaults=True):
    """Anyone at the table, seated or not."""

    name: str
    bot: bool = False
    level: Level | None = None  # for a bot that the host runs
    is_host: bool = False  # the seat of the person at the host's own screen

    # Written by seating.py alone.
    token_hash: str | None = None  # None once revoked
    address: str | None = None  # where they first came from; None inside the host's process
    presence: Presence = "connected"
    status: Status = "watching"
    seat: int | None = None
    arrival: int = 0  # orders the queue, and the succession of owners
    timeouts: int = 0  # turns missed in a row
    leaving: Literal["stand", "kick"] | None = None  # these three wait for the hand to end
    wants_chips: bool = False
    heir: str | None = None  # whom the seat is being handed to

    # Written by ledger.py alone. `chips` stands still while a hand is open.
    chips: int = 0
    bought: int = 0
    hands: int = 0
    hands_won: int = 0
    biggest_pot: int = 0
    last_played: tuple[int, int] = (0, 0)  # their latest hand, and the stack they began it with
    chart: tuple[int, ...] = ()
    chart_step: int = 1

    @property
    def connected(self) -> bool:
        return self.presence == "connected"

    @property
    def is_at_table(self) -> bool:
        """Whether they are connected, or hold a seat while they are not."""
        return self.connected or self.seat is not None

    @property
    def runs_the_host(self) -> bool:
        """Whether they sit at the host's screen. In a game resumed headless, nobody does."""
        return self.is_host and self.token_hash is not None

    @property
    def keeps_timing_out(self) -> bool:
        return self.timeouts >= TIMEOUTS_TO_SIT_OUT

    @property
    def will_not_answer(self) -> bool:
        """Whether they are known to be gone, so that a turn need not wait for them."""
        return self.presence == "left" or self.heir is not None
