"""What the page's door says, above all to someone who gives the name of a player in the game."""

import math
from typing import Literal, NamedTuple

from fifteen_client.view.words import counted, listing, sentence
from fifteen_protocol.messages import ClaimStatus

Intent = Literal["resume", "enter", "claim", "newcomer"]
"""How a browser asks to join: by its secret alone, by a name, as the player who has that name
already, or as someone else of that name."""


class Offer(NamedTuple):
    """A button at the door. With no intent, it leads back to the name."""

    label: str
    intent: Intent | None


class ClaimPrompt(NamedTuple):
    """While it `is_open`, the host may still grant the claim."""

    text: str
    offers: tuple[Offer, ...]
    is_open: bool = True


OUTDATED_PAGE = "The host has another version of the game: load this page again."

_ANOTHER_NAME = Offer("Choose another name", None)
_NEWCOMER = Offer("Join as a new player", "newcomer")


def claim_prompt(claim: ClaimStatus, seconds_since: float) -> ClaimPrompt | None:
    """The door's words for the host's latest answer. None if that answer needs none."""
    name, ways_out = claim.name, (_ANOTHER_NAME, _NEWCOMER)
    match claim.status:
        case "taken":
            offers = Offer(f"Yes, I am {name}", "claim"), Offer("No, choose another name", None)
            text = f"{name} is in this game already. Are you that {name}?"
            return ClaimPrompt(text, offers, is_open=False)
        case "too_soon":
            wait = counted(max(math.ceil((claim.seconds or 0) - seconds_since), 1), "second")
            text = (
                f"{name}'s phone was here a moment ago. If you have it, open the game there and "
                f"allow this device. Otherwise wait here: the table is asked in {wait}."
            )
            return ClaimPrompt(text, ways_out)
        case "asked" if claim.people == (name,):
            text = (
                f"{name} is here on another device. Allow this one there, or close the game there."
            )
            return ClaimPrompt(text, ways_out)
        case "asked" if not claim.people:
            text = f"Ask someone to confirm that you are {name}, in the host's terminal."
            return ClaimPrompt(text, ways_out)
        case "asked":
            text = f"Ask {listing(claim.people, 'or')} to confirm that you are {name}."
            return ClaimPrompt(text, ways_out)
        case "nobody":
            text = (
                f"Nobody who could confirm that you are {name} is at the table. "
                "You can wait here for someone, or join as a new player."
            )
            return ClaimPrompt(text, ways_out)
        case "after_hand":
            return ClaimPrompt(f"You get {name}'s seat and chips when this hand ends.", ())
        case "refused":
            text = sentence(f"{listing(claim.people)} did not confirm that you are {name}.")
            return ClaimPrompt(text, ways_out, is_open=False)
    return None
