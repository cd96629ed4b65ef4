"""Reading this game's earlier hands, which come from the host a few at a time."""

from fifteen_client.model.effects import Send
from fifteen_client.model.state import AtTable, UpdateResult
from fifteen_protocol import limits
from fifteen_protocol.messages import Hands
from fifteen_protocol.requests import GetHands

_MOST_DIGITS = 9  # in a hand's number, so that a request can hold it


def request(model: AtTable, text: str) -> UpdateResult[AtTable]:
    """Ask for the hands up to the one that `text` numbers, or else for those before these."""
    is_hand_number = text.isdecimal() and len(text) <= _MOST_DIGITS
    last = int(text) if is_hand_number else earlier_page(model)
    return model, [Send(GetHands(last))]


def earlier_page(model: AtTable) -> int | None:
    """The last hand of the page before the one on show, if there is one."""
    if isinstance(model.page, Hands) and model.page.hands:
        earliest_shown = model.page.hands[-1].number
        if earliest_shown != 1:
            return earliest_shown - 1
    return None


def later_page(model: AtTable) -> int | None:
    """The last hand of the page after the one on show, if there is one."""
    if not (isinstance(model.page, Hands) and model.page.hands):
        return None
    latest_shown = model.page.hands[0].number
    if latest_shown >= model.table.hands_played:
        return None
    return latest_shown + limits.HANDS_AT_A_TIME
