"""The ordinary client, as the host's computer runs it for a guest.

It is given no folder and no start screen, so it can reach no file and no other game.
"""

from fifteen.hints import find_hint
from fifteen_client import Session
from fifteen_client.model.effects import FindHint, Work
from fifteen_client.model.inputs import Input
from fifteen_client.net.reconnector import Dial
from fifteen_client.net.tokens import Tokens
from fifteen_client.run import Progress


def guest_session(
    dial: Dial, name: str, tokens: Tokens, password: str | None, *, screen: bool = False
) -> Session:
    """A session for a guest.

    It is no keeper, since the host's computer would hold the key to its card anyway.
    """
    return Session(
        dial, name, password=password, tokens=tokens, screen=screen, browse=not screen, keeper=False
    )


def guest_work(work: Work, progress: Progress) -> Input:
    """The client's slow work, in a thread."""
    assert isinstance(work, FindHint)  # a guest has no record here, and so no review
    return find_hint(work)
