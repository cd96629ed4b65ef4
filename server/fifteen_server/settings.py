"""What the person who starts a host chooses."""

from typing import Literal, NamedTuple

from msgspec import Struct

from fifteen_protocol import limits
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.fields import Level
from fifteen_protocol.messages import AnteRise, Rules

StyleName = Literal["traditional", "club", "tournament"]
Limit = Literal["none", "pot"]

HANDS_AT_EACH_ANTE = 10  # in a tournament


class Style(NamedTuple):
    """The defaults that a style sets. Other options override them."""

    ante: int
    limit: Limit
    rebuy: bool


STYLES: dict[StyleName, Style] = {
    "traditional": Style(ante=0, limit="none", rebuy=True),
    "club": Style(ante=2, limit="pot", rebuy=True),
    "tournament": Style(ante=2, limit="pot", rebuy=False),
}


class Terms(Struct, frozen=True):
    """The options that are saved with a game, and cannot change when it resumes."""

    chips: int = 100
    ante: int = 0
    values: str = "quinze"
    bots: int = 0
    bot_level: Level = "normal"
    style: StyleName = "traditional"
    limit: Limit = "none"

    @property
    def is_tournament(self) -> bool:
        return self.style == "tournament"

    def ante_for(self, hand: int) -> int:
        """In a tournament it rises by half, rounded up, every ten hands."""
        ante = self.ante
        if self.is_tournament:
            for _ in range((hand - 1) // HANDS_AT_EACH_ANTE):
                ante = min(ante + max((ante + 1) // 2, 1), limits.CHIPS_IN_GAME)
        return ante

    def rise_after(self, hand: int) -> AnteRise | None:
        if not self.is_tournament:
            return None
        level = max(hand - 1, 0) // HANDS_AT_EACH_ANTE
        first_hand = (level + 1) * HANDS_AT_EACH_ANTE + 1
        return AnteRise(first_hand, self.ante_for(first_hand))


class Settings(Struct, frozen=True):
    terms: Terms = Terms()
    players: int | None = 2  # how many seats start a game; None leaves it to the host's own player
    hands: int | None = None
    minutes: float | None = None  # from each game's first deal to the call of its last hand
    until: float | None = None  # or a time for that call, in seconds since 1970
    turn_time: float | None = 60.0
    pace: float = 1.0
    tables: int = 1
    rebuy: bool | None = None  # None goes by the style, which a resumed game brings with it
    hints: bool = False
    has_password: bool = False
    sealed_deal: bool = True

    @property
    def allows_rebuy(self) -> bool:
        return STYLES[self.terms.style].rebuy if self.rebuy is None else self.rebuy

    def rules(self, hand: int = 1) -> Rules:
        return Rules(
            values=VALUE_TABLES[self.terms.values],
            ante=self.terms.ante_for(hand),
            chips=self.terms.chips,
            turn_time=self.turn_time,
            pace=self.pace,
            hands=self.hands,
            rebuy=self.allows_rebuy,
            hints=self.hints,
            style=self.terms.style,
            limit=self.terms.limit,
        )


class StartError(Exception):
    """The host cannot start. The text is one sentence: the cause, and what to do."""
