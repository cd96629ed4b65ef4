"""The way in for a browser: the host says who it is, and decides any claim that it makes."""

import hashlib
from collections.abc import Callable
from typing import Annotated, Literal

import msgspec
import trio

from fifteen_client.languages import Language, best_language
from fifteen_client.net.endings import SessionEnded
from fifteen_client.net.link import Link, LinkError
from fifteen_client.net.tokens import Tokens
from fifteen_client.view.door import Intent
from fifteen_protocol import VERSION, limits
from fifteen_protocol.messages import ClaimStatus, Error
from fifteen_protocol.requests import Hello

_STAND_IN_NAME = "Screen"  # a television has no good keyboard, so watching needs no name
_CLAIM_FOR: dict[Intent, Literal["resume", "check", "make"]] = {
    "resume": "resume",
    "enter": "check",
    "newcomer": "check",
    "claim": "make",
}


class Join(msgspec.Struct, frozen=True, tag="join"):
    """A browser asks to join. It makes and keeps `secret`, which brings it back to its seat."""

    secret: Annotated[str, msgspec.Meta(min_length=32, max_length=limits.LONGEST_TOKEN)]
    name: str = ""
    password: str = ""
    watch: bool = False
    intent: Intent = "enter"
    is_room: bool = msgspec.field(default=False, name="isRoom")  # the screen that everyone sees
    page: str = ""  # the version of the page's files that it runs
    language_code: str = msgspec.field(default="", name="language")

    @property
    def language(self) -> Language:
        return best_language([self.language_code])

    @property
    def token(self) -> str:
        """What the host knows this browser by. To watch it is someone else, who has no seat."""
        if self.watch or self.is_room:
            return hashlib.sha256(f"watch {self.secret}".encode()).hexdigest()
        return self.secret

    @property
    def asked_name(self) -> str:
        """The name for the hello. The secret alone counts in resuming."""
        watches_unnamed = self.watch and not self.name.strip()
        if self.intent == "resume" or self.is_room or watches_unnamed:
            return _STAND_IN_NAME
        return self.name


class PhoneToken(Tokens):
    """A phone's one token, which is good at every table."""

    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = token

    @property
    def needs_table(self) -> bool:
        return False

    def token_for(self, table: str | None) -> str:
        return self._token


async def ask_host(
    stream: trio.abc.Stream, join: Join, on_status: Callable[[ClaimStatus], None]
) -> str | None:
    """The name to join under, or None if the browser may not join as it has asked.

    `on_status` hears each of the host's answers. Raises SessionEnded for a refusal.
    """
    hello = Hello(
        VERSION,
        join.asked_name,
        token=join.token,
        password=join.password[: limits.PASSWORD_LENGTH] or None,
        claim=_CLAIM_FOR[join.intent],
    )
    async with stream:
        link = Link(stream)
        await link.send(hello)
        while True:
            answer = await _receive_status(link)
            on_status(answer)
            match answer.status:
                case "yours":
                    return answer.name
                case "free":
                    return None if join.intent == "resume" else join.asked_name
                case "taken" if join.watch:
                    return _STAND_IN_NAME
                case "taken" if join.intent == "newcomer":
                    return join.asked_name
                case "taken" | "refused":
                    return None


async def _receive_status(link: Link) -> ClaimStatus:
    try:
        message = await link.receive()
    except LinkError as problem:
        raise SessionEnded("unreachable", str(problem)) from None
    if isinstance(message, Error):
        raise SessionEnded(message.code, message.text)
    assert isinstance(message, ClaimStatus)  # the host is this same program
    return message
