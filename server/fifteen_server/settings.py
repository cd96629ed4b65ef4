"""What the person who starts a host chooses."""

from msgspec import Struct

from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.fields import Level
from fifteen_protocol.messages import Rules


class Terms(Struct, frozen=True):
    """The options that are saved with a game, and cannot change when it resumes."""

    chips: int = 100
    ante: int = 0
    values: str = "quinze"
    bots: int = 0
    bot_level: Level = "normal"


class Settings(Struct, frozen=True):
    terms: Terms = Terms()
    players: int | None = 2  # None: the host's own player starts the game
    hands: int | None = None
    turn_time: float | None = 60.0
    pace: float = 1.0
    tables: int = 1
    rebuy: bool = True
    hints: bool = False
    has_password: bool = False
    arena: bool = False  # every hand starts from full stacks, and nothing is carried

    def rules(self) -> Rules:
        return Rules(
            values=VALUE_TABLES[self.terms.values],
            ante=self.terms.ante,
            chips=self.terms.chips,
            turn_time=self.turn_time,
            pace=self.pace,
            hands=self.hands,
            rebuy=self.rebuy,
            hints=self.hints,
        )


class StartError(Exception):
    """The host cannot start. The text is one sentence: the cause, and what to do."""
