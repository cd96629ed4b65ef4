"""What a view is made of. Every text in it is ready to show, and may hold other people's words."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from fifteen_client.model.commands import Command
from fifteen_client.model.inputs import Do, Input
from fifteen_client.view.avatars import Avatar
from fifteen_client.view.invitation import Direction, QrCode
from fifteen_client.view.motion import Flight
from fifteen_client.view.words import Line, Page, Voice


class Button(NamedTuple):
    """Something that can be chosen. A console sends `input` when it is."""

    key: str
    label: str
    input: Input
    note: str = ""
    words: tuple[str, ...] = ()  # what else may be typed for it, among them its English label
    long_label: str = ""  # for where there is room

    @property
    def text(self) -> str:
        return f"{self.label}: {self.note}" if self.note else self.label


# Questions. `prompt` is the whole question as a sentence, for a console that is only lines.


class ListQuestion(NamedTuple):
    """Asks for one from a list."""

    text: str
    prompt: str
    options: tuple[Button, ...]
    default: Button | None = None  # what Enter alone chooses
    unlisted: tuple[Button, ...] = ()  # their keys work here too
    is_main_menu: bool = False  # to which a console may add choices of its own


class Confirmation(NamedTuple):
    """Asks before something costly. With `is_all_in`, one letter must not be enough for a yes."""

    text: str
    prompt: str
    options: tuple[Button, ...]
    is_all_in: bool = False


class TextQuestion(NamedTuple):
    """Asks for a line of text. Typing replaces the `suggestion`."""

    text: str
    prompt: str
    submit_label: str
    suggestion: str = ""
    is_secret: bool = False
    is_chat: bool = False
    takes_nothing: bool = False  # an empty line is an answer, and not a wish to cancel
    title: str = ""  # for one that fills the screen
    note: str = ""


class Preset(NamedTuple):
    """A ready-made amount to bet, such as the pot."""

    key: str
    label: str
    amount: int


class AmountQuestion(NamedTuple):
    """Asks how much to bet."""

    text: str
    prompt: str
    least: int
    most: int
    presets: tuple[Preset, ...]
    remark: str = ""
    out_of_range: str = ""  # for a console that checks an amount as it is typed


class Choice(NamedTuple):
    """One of the words that a field takes."""

    word: str
    note: str
    summary: str  # a shorter note


class FieldView(NamedTuple):
    """One setting. `text` is what was typed, and `shown` is that as it may be displayed."""

    name: str
    key: str
    label: str
    text: str
    shown: str
    note: str  # what the text was taken to mean, or else what the field takes
    problem: str
    description: str  # all of that, in one sentence
    choices: tuple[Choice, ...] = ()  # if it takes only these
    english_choices: tuple[str, ...] = ()  # their English words, which it takes in any language
    words: tuple[str, ...] = ()  # other names for it, among them its English label
    is_secret: bool = False
    begins_group: bool = False
    lists_choices: bool = False  # they matter enough to be shown all at once
    other_choices: tuple[str, ...] = ()  # for such a field, those not chosen, in words


class FormQuestion(NamedTuple):
    """Asks for several settings. It is changed by SetField, StepField and AskSetting."""

    text: str
    prompt: str
    fields: tuple[FieldView, ...]  # those that are shown
    all_fields: tuple[FieldView, ...]
    submit: Button
    more: Button | None = None  # shows the fields that are left out


QuestionView = ListQuestion | Confirmation | TextQuestion | AmountQuestion | FormQuestion


class Asked(NamedTuple):
    """The open question. `number` changes when a new one is asked, and not when it is edited."""

    number: int
    question: QuestionView
    is_about_turn: bool = False  # its answer is a move
    allows_commands: bool = False  # a command may be typed in place of an answer


class ClaimView(NamedTuple):
    """A claim to a seat that waits for my answer. It stands beside the game, and blocks nothing."""

    id: int
    text: str
    allow: Button
    refuse: Button


class NoticeView(NamedTuple):
    """Why the last input was refused. `identity` tells a second refusal from the first."""

    text: str
    identity: object


class Announcement(NamedTuple):
    """Something for a screen reader to say.

    It is left unsaid if the last one on this `topic` had the same `gist`, which may be any value.
    So one whose gist is always True is said once.
    """

    topic: str
    gist: object
    text: str
    rings: bool = False


# The table

# What a place in a hand can hold, besides a card that is face up.
FACE_DOWN = "face down"
TURNING = "turning"
OUTLINE = "outline"  # where a card will be dealt
ON_ITS_WAY = "on its way"

SeatRole = Literal["moving", "winning", "in", "out"]


class Label(NamedTuple):
    """A few words, and how they are to look."""

    style: str = ""  # "strong", "quiet", "good", "bad", or nothing
    text: str = ""


class TotalLabel(NamedTuple):
    """What a hand counts, at three lengths: "total 17, over", "17, over" and "=17"."""

    style: str = ""
    long: str = ""
    medium: str = ""
    short: str = ""


class SeatView(NamedTuple):
    """One player at the table."""

    seat: int
    name: str
    name_differs_at: int  # if not 0, a name that is cut short must still show its part from here
    long_name: str  # for where there is room
    tag: str  # to follow the name
    avatar: Avatar
    mine: bool
    dealer: bool
    role: SeatRole
    says: str  # their latest chat, for a few seconds
    chips: int
    bet: int
    cards: tuple[str, ...]  # the closed card, and then the open ones
    status: Label
    total: TotalLabel


class TableView(NamedTuple):
    """The table. `seats` run clockwise from mine, or for a spectator from the first."""

    seats: tuple[SeatView, ...]
    is_in_play: bool
    is_revealing: bool  # the cards of a showdown are being turned
    pot: int
    pot_label: Label
    note: Label
    banners: tuple[str, ...]  # moments, such as a knock-out
    my_card: str  # what to say of my closed card
    flights: tuple[tuple[Flight, float], ...]  # each with its progress, from 0 to 1
    directions: tuple[Direction, ...]  # how to join, while the table waits for players
    settings: tuple[str, ...]  # in the lobby, in a few words each


# A game


class Fact(NamedTuple):
    """A few words for the top of the screen. Where room is short, the least `worth` goes first."""

    text: str
    worth: int
    is_term: bool = False  # about the table, and not about this hand


class LogLine(NamedTuple):
    """One line of the log. `number` rises with time. The lines that tell of one event share it."""

    number: int
    line: Line
    is_on_table: bool = False  # the table shows this itself, so only a listener needs it


class MyTurn(NamedTuple):
    """The turn that waits for my move."""

    id: int
    seconds_open: float


class GameView(NamedTuple):
    """All that a console shows of a game."""

    now: float  # the model's time, for a console that weighs one gesture against the last
    facts: tuple[Fact, ...]
    table: TableView | None  # None while connecting
    log: tuple[LogLine, ...]
    headline: str
    seconds_left: float | None  # for whoever is to move
    advice: Line
    turn: MyTurn | None = None
    buttons: tuple[Button, ...] = ()  # the moves, or else what the moment calls for
    default: Button | None = None  # what Enter alone chooses; it never costs a chip or the hand
    shortcuts: tuple[Button, ...] = ()  # always at hand
    commands: tuple[Button, ...] = ()  # everything that is offered
    why_not: Mapping[Command, str] = {}  # the reason, for each command that is not offered
    choices: str = ""  # what can be typed now, as a sentence
    can_chat: bool = False
    qr: QrCode | None = None  # for phones, whether or not it is on show
    shows_qr: bool = False  # in the lobby, or because it was asked for
    asked: Asked | None = None
    claim: ClaimView | None = None
    page: Page | None = None
    notice: NoticeView | None = None
    announcements: tuple[Announcement, ...] = ()
    expires_in: float | None = None  # seconds until time alone changes it, flights aside
    has_quit: bool = False
    farewell: tuple[str, ...] = ()  # the lines to leave on the terminal after quitting
    voice: Voice = Voice()  # for the words that a console adds

    def button_for(self, command: Command) -> Button | None:
        """The button for a command, if that is offered."""
        for button in self.commands:
            if isinstance(button.input, Do) and button.input.command is command:
                return button
        return None


# The start screen


class SavedGameView(NamedTuple):
    """An unfinished game. Each player is a name, a remark, a stack and a net result."""

    heading: str
    summary: str
    players: tuple[tuple[str, str, str, int], ...]


class StartView(NamedTuple):
    """All that a console shows of the start screen."""

    now: float
    title: str
    tagline: str
    options: tuple[Button, ...]  # empty when only a name is asked for
    remarks: tuple[Line, ...]
    prompt: str
    is_ready: bool  # False while the first look for games nearby goes on
    saved_game: SavedGameView | None = None  # the one that the open question is about
    asked: Asked | None = None
    page: Page | None = None
    notice: NoticeView | None = None
    announcements: tuple[Announcement, ...] = ()
    expires_in: float | None = None
    has_quit: bool = False
    voice: Voice = Voice()  # for the words that a console adds


ConsoleView = GameView | StartView
