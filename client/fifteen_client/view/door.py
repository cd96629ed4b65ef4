"""What the door says: the page that a browser shows before it has joined a table.

Most of it is about a claim: someone gives the name of a player in the game, and asks for that seat.
"""

import math
from typing import Literal, NamedTuple

from fifteen_client.view.words import Voice
from fifteen_protocol.events import THE_HOST
from fifteen_protocol.messages import ClaimStatus

Intent = Literal["resume", "enter", "claim", "newcomer"]
"""How a browser asks to join: by its secret alone, by a name, as the player who has that name
already, or as someone else of that name."""


class Offer(NamedTuple):
    """A button at the door. With no intent, it leads back to the name."""

    label: str
    intent: Intent | None


class ClaimPrompt(NamedTuple):
    """What the door shows about a claim. While it `is_open`, the host may still grant the claim."""

    text: str
    offers: tuple[Offer, ...]
    is_open: bool = True


def claim_prompt(claim: ClaimStatus, seconds_since: float, voice: Voice) -> ClaimPrompt | None:
    """The door's words for the host's latest answer. None if that answer needs none."""
    name = claim.name
    ways_out = (
        Offer(voice.say("Choose another name"), None),
        Offer(voice.say("Join as a new player"), "newcomer"),
    )
    match claim.status:
        case "taken":
            text = voice.say("{name} is in this game already. Are you that {name}?", name=name)
            yes = Offer(voice.say("Yes, I am {name}", name=name), "claim")
            no = Offer(voice.say("No, choose another name"), None)
            return ClaimPrompt(text, (yes, no), is_open=False)
        case "too_soon":
            return ClaimPrompt(_how_long_to_wait(claim, seconds_since, voice), ways_out)
        case "asked":
            return ClaimPrompt(_whom_to_ask(claim, voice), ways_out)
        case "nobody":
            text = voice.say(
                "Nobody who could confirm that you are {name} is at the table. "
                "You can wait here for someone, or join as a new player.",
                name=name,
            )
            return ClaimPrompt(text, ways_out)
        case "after_hand":
            text = voice.say("You get {name}'s seat and chips when this hand ends.", name=name)
            return ClaimPrompt(text, ())
        case "refused":
            return ClaimPrompt(_who_refused(claim, voice), ways_out, is_open=False)
    return None


def _how_long_to_wait(claim: ClaimStatus, seconds_since: float, voice: Voice) -> str:
    seconds_left = math.ceil((claim.seconds or 0) - seconds_since)
    other_phone = voice.say(
        "{name}'s phone was here a moment ago. "
        "If you have it, open the game there and allow this device.",
        name=claim.name,
    )
    wait = voice.say_count(
        "Otherwise wait here: the table is asked in {count} second.",
        "Otherwise wait here: the table is asked in {count} seconds.",
        max(seconds_left, 1),
    )
    return f"{other_phone} {wait}"


def _whom_to_ask(claim: ClaimStatus, voice: Voice) -> str:
    name = claim.name
    if claim.people == (name,):
        return voice.say(
            "{name} is here on another device. Allow this one there, or close the game there.",
            name=name,
        )
    if not claim.people:
        return voice.say(
            "Ask someone to confirm that you are {name}, in the host's terminal.", name=name
        )
    people = voice.one_of(claim.people)
    return voice.say("Ask {people} to confirm that you are {name}.", people=people, name=name)


def _who_refused(claim: ClaimStatus, voice: Voice) -> str:
    if claim.people == (THE_HOST,):
        return voice.say("The host did not confirm that you are {name}.", name=claim.name)
    people = voice.all_of(claim.people)
    return voice.say(
        "{people} did not confirm that you are {name}.", people=people, name=claim.name
    )
