"""A claim to a seat, as it is put to someone who may answer it."""

from fifteen_client.model.inputs import JudgeClaim
from fifteen_client.model.state import AtTable
from fifteen_client.view.types import Button, ClaimView
from fifteen_client.view.words import Voice
from fifteen_protocol.messages import Claim


def claim_view(model: AtTable, voice: Voice) -> ClaimView | None:
    claim = model.claim_to_answer
    if claim is None:
        return None
    allow = Button("y", "allow", JudgeClaim(claim.id, allow=True))
    refuse = Button("n", "refuse", JudgeClaim(claim.id, allow=False))
    return ClaimView(claim.id, claim_question(claim, model.name), allow, refuse)


def claim_question(claim: Claim, me: str) -> str:
    if claim.name == me:
        return "Someone on another device says that they are you. Move your seat there?"
    return f"Someone on a new device says that they are {claim.name}. Give them that seat?"


def claim_reminder(model: AtTable, voice: Voice) -> str:
    """For a console with keys: that there is a claim, and how to answer it. Empty with none."""
    claim = model.claim_to_answer
    if claim is None:
        return ""
    how = "Type claim to answer." if voice.spoken else "Press @ to answer."
    if claim.name == model.name:
        return f"Another device asks for your seat. {how}"
    return f"A new device asks for {claim.name}'s seat. {how}"
