"""Messages from a client to the host."""

from msgspec import Struct

from fifteen_protocol.fields import Action, Level


class _Request(Struct, frozen=True, tag_field="type", omit_defaults=True):
    pass


class Hello(_Request, frozen=True, tag="hello"):
    protocol: int
    name: str
    token: str | None = None
    password: str | None = None
    proof: str | None = None
    watch: bool = False
    bot: bool = False
    table: str | None = None
    browse: bool = False


class Act(_Request, frozen=True, tag="act"):
    turn: int
    action: Action
    amount: int | None = None


class Leave(_Request, frozen=True, tag="leave"):
    pass


class Ping(_Request, frozen=True, tag="ping"):
    pass


class Say(_Request, frozen=True, tag="say"):
    text: str


class GetStandings(_Request, frozen=True, tag="get_standings"):
    pass


class GetTables(_Request, frozen=True, tag="get_tables"):
    pass


class Sit(_Request, frozen=True, tag="sit"):
    """Take a seat, or come back from sitting out."""


class SitOut(_Request, frozen=True, tag="sit_out"):
    pass


class Stand(_Request, frozen=True, tag="stand"):
    """Give up the seat, and stay to watch."""


class Rebuy(_Request, frozen=True, tag="rebuy"):
    pass


class Start(_Request, frozen=True, tag="start"):
    pass


class Pause(_Request, frozen=True, tag="pause"):
    pass


class Resume(_Request, frozen=True, tag="resume"):
    pass


class AddBot(_Request, frozen=True, tag="add_bot"):
    level: Level | None = None


class Kick(_Request, frozen=True, tag="kick"):
    """Remove a player, a spectator or a bot."""

    name: str


class Skip(_Request, frozen=True, tag="skip"):
    turn: int


class HandOver(_Request, frozen=True, tag="hand_over"):
    name: str
    to: str


class LastHand(_Request, frozen=True, tag="last_hand"):
    pass


class NewGame(_Request, frozen=True, tag="new_game"):
    pass


SeatRequest = Sit | SitOut | Stand | Rebuy
OwnerRequest = Start | Pause | Resume | AddBot | Kick | Skip | HandOver | LastHand | NewGame
Request = Hello | Act | Leave | Ping | Say | GetStandings | GetTables | SeatRequest | OwnerRequest
