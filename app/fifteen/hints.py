"""Asks the expert bot for a hint, on behalf of any client that this computer runs."""

from fifteen_client.model.effects import FindHint
from fifteen_client.model.inputs import HintFound


def find_hint(work: FindHint) -> HintFound:
    """Work out a hint. It can take most of a second, so call it in a thread."""
    from fifteen_bots import hint  # not needed for the first screen

    try:
        return HintFound(work.turn, hint(work.view))
    except Exception:  # a foreign host can describe a table that no rules allow
        return HintFound(work.turn, None)
