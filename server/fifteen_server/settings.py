"""Starting a host: the options that it is given, and the errors that stop it."""

from msgspec import Struct

from fifteen_protocol.phrases import Phrase
from fifteen_protocol.settings import GameSettings


class HostOptions(Struct, frozen=True):
    """A host's options. `settings` are for each new game, and the rest are never saved."""

    settings: GameSettings = GameSettings()
    players: int | None = 2  # how many seats start a game; None leaves it to the owner, if it can
    tables: int = 1
    has_password: bool = False
    sealed_deal: bool = True
    exits_when_over: bool = False  # once every table's game has ended
    waits_for_owner: bool = False  # with no `players`, no lobby starts by itself
    has_terminal: bool = False  # someone with no seat is there, to answer claims that nobody can


class StartError(Exception):
    """The host cannot start. The text is one sentence: the cause, and what to do.

    `cause` is the same without any advice that only the command line can follow.
    """

    def __init__(self, text: str, cause: str = "") -> None:
        super().__init__(text)
        self.cause = cause or text


class PortInUse(StartError):
    def __init__(self, port: int, free_port: int) -> None:
        super().__init__(
            Phrase(
                "Port {port} is in use: stop the other host, or choose another with --port.",
                port=port,
            )
        )
        self.port = port
        self.free_port = free_port
