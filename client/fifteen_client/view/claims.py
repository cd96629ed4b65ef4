"""The words for a claim, as it is put to someone who may allow or refuse it.

A claim is made by someone on a new device, who says that they are a player and asks for that seat.
"""

from fifteen_client.model.inputs import JudgeClaim
from fifteen_client.model.state import AtTable
from fifteen_client.view.buttons import translated_button
from fifteen_client.view.types import ClaimView
from fifteen_client.view.words import Voice
from fifteen_protocol.messages import Claim
from fifteen_protocol.phrases import Phrase

_ALLOW = Phrase.in_context("a claim to a seat", "allow")
_REFUSE = Phrase.in_context("a claim to a seat", "refuse")


def claim_view(model: AtTable, voice: Voice) -> ClaimView | None:
    """The claim to a seat that waits for my answer, with its two buttons, if there is one."""
    claim = model.claim_to_answer
    if claim is None:
        return None
    allow = translated_button(voice, "y", _ALLOW, JudgeClaim(claim.id, allow=True))
    refuse = translated_button(voice, "n", _REFUSE, JudgeClaim(claim.id, allow=False))
    return ClaimView(claim.id, claim_question(claim, model.name, voice), allow, refuse)


def claim_question(claim: Claim, me: str, voice: Voice) -> str:
    if claim.name == me:
        return voice.say("Someone on another device says that they are you. Move your seat there?")
    return voice.say(
        "Someone on a new device says that they are {name}. Give them that seat?", name=claim.name
    )


def claim_reminder(model: AtTable, voice: Voice) -> str:
    """For a console with keys: that there is a claim, and how to answer it. Empty with none."""
    claim = model.claim_to_answer
    if claim is None:
        return ""
    if claim.name == model.name:
        news = voice.say("Another device asks for your seat.")
    else:
        news = voice.say("A new device asks for {name}'s seat.", name=claim.name)
    how = voice.say("Type claim to answer.") if voice.spoken else voice.say("Press @ to answer.")
    return f"{news} {how}"
