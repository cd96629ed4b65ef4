"""A game's settings. Each is declared once, as a field of `GameSettings`.

The command-line option, the form's field, the host's check and what is saved all come from that
declaration, by way of `SETTINGS`. A setting travels under its own name, so a new one needs only a
field of that name in `NewGame`, in `Rules`, and in `Adjust` if it can change during a game.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import asdict, replace

from fifteen_protocol import SEATS, limits
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.fields import Level
from fifteen_protocol.messages import AnteRise, Rules, TableState
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.requests import Adjust, NewGame
from fifteen_protocol.setting_kinds import (
    Length,
    Seconds,
    SettingError,
    Speed,
    Switch,
    Until,
    ValueKind,
    Whole,
    Words,
)

StyleName = Literal["traditional", "club", "tournament"]
Limit = Literal["none", "pot"]
# When a setting can change. One that can change "on_resume" can with a new game too, and so on.
Changes = Literal["with_a_new_game", "on_resume", "during_a_game"]
Chosen = Mapping[str, Any]
"""Values for some of the settings, by name."""

HANDS_AT_EACH_ANTE = 10  # in a tournament

# The defaults that a style brings, and those of a game alone against bots, which come first.
STYLES: dict[str, Chosen] = {
    "traditional": {"ante": 0, "limit": "none", "rebuy": True},
    "club": {"ante": 2, "limit": "pot", "rebuy": True},
    "tournament": {"ante": 2, "limit": "pot", "rebuy": False},
}
SOLO: Chosen = {"bots": 3, "turn_time": 0.0, "rebuy": False, "hints": True}


class _Declaration(NamedTuple):
    """What a field of `GameSettings` declares about its setting."""

    kind: ValueKind
    help: str
    changes: Changes = "with_a_new_game"


class GameSettings(Struct, frozen=True, kw_only=True):
    """A value for every setting. 0 turns off `turn_time`, `hands` and `minutes`.

    It is saved with a game as it stands here, and a saved value need not be in today's range.
    """

    style: Annotated[
        StyleName,
        _Declaration(
            Words(get_args(StyleName)),
            "club: ante 2 and a pot limit. tournament: club, with a rising ante and no rebuys.",
        ),
    ] = "traditional"
    bots: Annotated[int, _Declaration(Whole(0, SEATS, tuple(range(SEATS))), "Seat N bots.")] = 0
    bot_level: Annotated[Level, _Declaration(Words(get_args(Level)), "How well the bots play.")] = (
        "normal"
    )
    chips: Annotated[
        int,
        _Declaration(Whole(1, limits.CHIPS, (20, 50, 100, 200, 500, 1000)), "Each one's stack."),
    ] = 100
    ante: Annotated[
        int, _Declaration(Whole(0, limits.CHIPS, (0, 1, 2, 3, 5, 10)), "Put in before each hand.")
    ] = 0
    limit: Annotated[
        Limit,
        _Declaration(
            Words(get_args(Limit)), "pot: bet blind at most one ante, then at most the pot."
        ),
    ] = "none"
    values: Annotated[
        str,
        _Declaration(
            Words(tuple(VALUE_TABLES)),
            "What J, Q, K and A count: 10 10 10 1, or 2 3 4 11, or 11 12 13 14.",
        ),
    ] = "quinze"
    rebuy: Annotated[
        bool,
        _Declaration(Switch(), "Let a player with no chips buy more.", "on_resume"),
    ] = True
    hands: Annotated[
        int,
        _Declaration(
            Whole(0, 10**9, (0, 5, 10, 15, 25, 50, 100), zero="off"),
            "End the game after N hands, and exit.",
            "on_resume",
        ),
    ] = 0
    minutes: Annotated[
        float | Until,
        _Declaration(
            Length((0, 15, 30, 45, 60, 90, 120, 180)),
            "Call the last hand N minutes after the first deal.",
            "during_a_game",
        ),
    ] = 0.0
    turn_time: Annotated[
        float,
        _Declaration(
            # An owner who could set any clock could time a rival out of a hand.
            Seconds(limits.SHORTEST_TURN, limits.LONGEST_SECONDS, (0, 15, 30, 60, 120)),
            "The time for a turn. 0 for no clock.",
            "during_a_game",
        ),
    ] = 60.0
    pace: Annotated[
        float,
        _Declaration(
            Speed(),
            "A bot's pause: slow, normal, fast, very fast, instant, or its seconds. A result stays "
            "for 3 to 9 times as long. Both are shorter for one person alone.",
            "during_a_game",
        ),
    ] = 1.0
    hints: Annotated[
        bool,
        _Declaration(Switch(), "Let players ask what the expert bot would do.", "during_a_game"),
    ] = False

    @classmethod
    def of(cls, chosen: Chosen, *, solo: bool = False) -> Self:
        """The chosen values, and for the rest the defaults that go with the chosen style."""
        style = STYLES[chosen.get("style", "traditional")]
        defaults = {**style, **SOLO} if solo else style
        return cls(**{**defaults, **chosen})

    @classmethod
    def at_table(cls, rules: Rules, table: TableState | None = None, now: float = 0) -> Self:
        """The settings that a client can see. Any that the host does not tell has its default.

        `table` gives the bots, and a finishing time that is not a planned length.
        """
        told = {name: getattr(rules, name, None) for name in SETTINGS}
        told |= {
            "values": _name_of_values(rules),
            "ante": rules.ante if rules.first_ante is None else rules.first_ante,
            "turn_time": rules.turn_time or 0.0,
        }
        if table:
            told["bots"] = sum(seat.bot for seat in table.seats)
            if table.last_hand_in and not rules.minutes:
                told["minutes"] = Until(now + table.last_hand_in)
        known = {}
        for name, value in told.items():
            kind = SETTINGS[name].kind
            is_unknown_word = isinstance(kind, Words) and value not in kind.words
            if value is not None and not is_unknown_word:
                known[name] = value
        return cls.of(known)

    def check(self, *, solo: bool = False, needs_a_seat: bool = True) -> None:
        """Raise SettingError, with the `setting` to correct, if the values do not fit together."""
        if self.ante > self.chips:
            sentence = Phrase(
                "An ante of {ante} is more than a stack of {chips}.",
                ante=self.ante,
                chips=self.chips,
            )
            raise SettingError("ante_over_chips", sentence, "ante")
        if needs_a_seat and self.bots >= SEATS:
            sentence = Phrase("{bots} bots leave you no seat: ask for fewer.", bots=self.bots)
            raise SettingError("no_seat_left", sentence, "bots")
        if solo and not self.bots:
            raise SettingError("no_rival", Phrase("A game alone needs at least 1 bot."), "bots")

    def changed(self, chosen: Chosen) -> Self:
        """A copy with these values. Another style brings its own defaults for the rest."""
        style = chosen.get("style", self.style)
        brought = dict(STYLES[style]) if style != self.style else {}
        if brought.get("rebuy") == STYLES[self.style]["rebuy"]:
            del brought["rebuy"]  # the two styles agree, so a choice that was made apart stands
        return replace(self, **{**brought, **chosen})

    @property
    def is_tournament(self) -> bool:
        return self.style == "tournament"

    def ante_for(self, hand: int) -> int:
        """The ante of that hand. In a tournament it rises by half, rounded up, every ten hands."""
        ante = self.ante
        if self.is_tournament:
            for _ in range((hand - 1) // HANDS_AT_EACH_ANTE):
                rise = max((ante + 1) // 2, 1)  # so that an ante of 0 rises too
                ante = min(ante + rise, limits.CHIPS_IN_GAME)
        return ante

    def rise_after(self, hand: int) -> AnteRise | None:
        """The ante's next rise after that hand, or None outside a tournament."""
        if not self.is_tournament:
            return None
        level = max(hand - 1, 0) // HANDS_AT_EACH_ANTE
        first_hand = (level + 1) * HANDS_AT_EACH_ANTE + 1
        return AnteRise(first_hand, self.ante_for(first_hand))

    def rules(self, hand: int = 1) -> Rules:
        """What clients are told of these settings during that hand."""
        planned_minutes = 0 if isinstance(self.minutes, Until) else self.minutes
        told = {name: value for name, value in asdict(self).items() if hasattr(Rules, name)}
        told |= {
            "values": VALUE_TABLES[self.values],
            "ante": self.ante_for(hand),
            "first_ante": self.ante,
            "turn_time": self.turn_time or None,
            "hands": self.hands or None,
            "minutes": planned_minutes or None,
        }
        return Rules(**told)


def _name_of_values(rules: Rules) -> str | None:
    """What these rules' card values are called, unless the host has values of its own."""
    for name, values in VALUE_TABLES.items():
        if values == rules.values:
            return name
    return None


class Setting(Struct, frozen=True):
    """One setting, for code that treats them all alike. `help` is for the command line."""

    name: str
    kind: ValueKind
    help: str
    changes: Changes

    def parse(self, text: str, now: float) -> Any:
        """The value that was typed. Raises SettingError. `now` places a time of day."""
        return self.kind.parse(text, now)

    def format(self, value: Any) -> str:
        """The value as a text that `parse` takes back."""
        return self.kind.format(value)

    def default(self, style: str = "traditional", *, solo: bool = False) -> Any:
        return getattr(GameSettings.of({"style": style}, solo=solo), self.name)


SETTINGS: dict[str, Setting] = {
    name: Setting(name, *hint.__metadata__[0])
    for name, hint in get_type_hints(GameSettings, include_extras=True).items()
    if name in GameSettings.__struct_fields__
}


def new_game_request(current: GameSettings, wanted: GameSettings, now: float) -> NewGame:
    """The request for a new game with the `wanted` settings. It names only what must change."""
    names = {name for name in SETTINGS if getattr(current, name) != getattr(wanted, name)}
    if "style" in names:
        names |= set(STYLES[wanted.style])  # or the host would take the style's defaults
    if "bot_level" in names:
        names.add("bots")  # the host seats its bots afresh, and must know how many
    fields = {name: getattr(wanted, name) for name in names}
    if isinstance(wanted.minutes, Until):
        fields |= {"minutes": None, "last_hand_in": max(wanted.minutes.time - now, 1)}
    return NewGame(**fields)


def adjust_request(chosen: Chosen, now: float) -> Adjust:
    """The request to change these settings in a running game, where `minutes` count from now."""
    fields = dict(chosen)
    length = fields.get("minutes")
    if isinstance(length, Until):
        fields["minutes"] = max(length.time - now, 1) / 60
    return Adjust(**fields)


def requested(request: Adjust | NewGame, now: float) -> dict[str, Any]:
    """The values that a request gives, checked. Raises SettingError, with its `setting`."""
    chosen: dict[str, Any] = {}
    for name, value in asdict(request).items():
        if value is None:
            continue
        try:
            if name == "last_hand_in":
                chosen["minutes"] = Until(now + Seconds(1, limits.LONGEST_SECONDS).check(value))
            else:
                chosen[name] = SETTINGS[name].kind.check(value)
        except SettingError as error:
            raise SettingError(error.problem, str(error), name) from None
    return chosen
