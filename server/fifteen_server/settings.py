"""Holds the options that a host is started with, and the errors raised when it cannot start."""

from msgspec import Struct

from fifteen_protocol.phrases import Phrase
from fifteen_protocol.settings import GameSettings


class HostOptions(Struct, frozen=True):
    """A host's options. `settings` are for each new game, and the rest are never saved."""

    settings: GameSettings = GameSettings()
    # A game starts by itself once this many seats are taken. With None, the owner starts it, if
    # `waits_for_owner` is set or the host's own player is at that table. Otherwise None means 2.
    players: int | None = 2
    tables: int = 1
    has_password: bool = False
    sealed_deal: bool = True
    exits_when_over: bool = False  # once every table's game has ended
    # Whether the owner starts the game even at a table without the host's own player, as at a
    # party. It matters only when `players` is None.
    waits_for_owner: bool = False
    # Whether someone with no seat is at the host's terminal, as at a party. They are asked about a
    # phone's claim to a player's place when no player can be asked. With this set, a resumed game
    # also waits until its people are back.
    has_terminal: bool = False


class StartError(Exception):
    """The host cannot start. The text is one sentence: the cause, and what to do.

    `cause` is the same without any advice that only the command line can follow.
    """

    def __init__(self, text: str, cause: str = "") -> None:
        super().__init__(text)
        self.cause = cause or text


class PortInUse(StartError):
    """Another program is using `port`.

    `free_port` is one to offer instead: the next that was found free, or 0 for any free port.
    """

    def __init__(self, port: int, free_port: int) -> None:
        super().__init__(
            Phrase(
                "Port {port} is in use: stop the other host, or choose another with --port.",
                port=port,
            )
        )
        self.port = port
        self.free_port = free_port
