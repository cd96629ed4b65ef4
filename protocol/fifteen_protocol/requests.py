"""Messages from a client to the host."""

from typing import Literal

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
    deck: int | None = None
    adopt: bool = False
    claim: Literal["resume", "check", "make"] | None = None
    screen: bool = False
    missed: str | None = None


class Act(_Request, frozen=True, tag="act"):
    turn: int
    action: Action
    amount: int | None = None


class Step(_Request, frozen=True, tag="step"):
    """A keeper's part in the sealed deal. `data` is base64, or None for "I cannot"."""

    log: str
    n: int
    data: str | None = None


class Hurry(_Request, frozen=True, tag="hurry"):
    """From the only person at a table: skip the waiting, up to their next turn or a result."""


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


class GetHands(_Request, frozen=True, tag="get_hands"):
    """Ask for a few of this game's ended hands: up to number `last`, or else the latest."""

    last: int | None = None


class GetTotals(_Request, frozen=True, tag="get_totals"):
    pass


class Sit(_Request, frozen=True, tag="sit"):
    """Take a seat, or come back from sitting out."""


class SitOut(_Request, frozen=True, tag="sit_out"):
    pass


class Stand(_Request, frozen=True, tag="stand"):
    """Give up the seat, and stay to watch."""


class Rebuy(_Request, frozen=True, tag="rebuy"):
    pass


class AnswerClaim(_Request, frozen=True, tag="answer_claim"):
    """Say whether someone on a new device is the player whom they claim to be."""

    claim: int
    allow: bool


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


class LetBack(_Request, frozen=True, tag="let_back"):
    """Let someone who was kicked join this game again."""

    name: str


class Adjust(_Request, frozen=True, tag="adjust"):
    """Change settings in this game. None leaves one as it is, and 0 turns a time off."""

    turn_time: float | None = None
    pace: float | None = None
    hints: bool | None = None
    minutes: float | None = None


class Skip(_Request, frozen=True, tag="skip"):
    turn: int


class HandOver(_Request, frozen=True, tag="hand_over"):
    name: str
    to: str


class LastHand(_Request, frozen=True, tag="last_hand"):
    """End the game after this hand, or with `one_more` after the next one to be dealt."""

    one_more: bool = False


class NewGame(_Request, frozen=True, tag="new_game"):
    """Call a new game. None leaves a setting as it is in this one."""

    style: str | None = None
    chips: int | None = None
    ante: int | None = None
    values: str | None = None
    bots: int | None = None
    bot_level: Level | None = None
    turn_time: float | None = None
    minutes: float | None = None
    last_hand_in: float | None = None
    limit: str | None = None
    rebuy: bool | None = None
    hands: int | None = None
    pace: float | None = None
    hints: bool | None = None


SeatRequest = Sit | SitOut | Stand | Rebuy
OwnerRequest = (
    (Start | Pause | Resume | Adjust | Skip | LastHand | NewGame)  # about the game
    | (AddBot | Kick | LetBack | HandOver)  # about who plays in it
)
Request = (
    (Hello | Act | Step | Hurry | Leave | Ping | Say | AnswerClaim)
    | (GetStandings | GetTables | GetHands | GetTotals)
    | SeatRequest
    | OwnerRequest
)
