"""The ways in which a session ends."""

from collections.abc import Iterable

from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import tidy, tidy_phrase


class SessionEnded(Exception):
    """The session cannot join, or cannot go on. The text is a sentence for a person.

    `code` is the host's error code, or one of the client's own: `unreachable`, `broken_host`,
    `game_over`, `bad_deal` or `which_seat`.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(tidy_phrase(message))
        self.code = code


class WhichSeat(SessionEnded):
    """Several saved seats could be meant. Try again with one of `names` as the session's `seat`."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(map(tidy, names))
        super().__init__(
            "which_seat",
            Phrase(
                "This computer has played here under several names ({names}): "
                "join from a terminal, and choose one.",
                names=", ".join(self.names),
            ),
        )
