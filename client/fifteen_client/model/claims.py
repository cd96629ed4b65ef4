"""Answers a claim: someone on a new device says that they are a player, and asks for that seat.

The host asks certain people at the table to allow or refuse it. The question never opens by itself,
since it would catch a key or a tap that was meant for a move.
"""

from fifteen_client.model.effects import Send
from fifteen_client.model.notes import ClaimHasGone, Refused
from fifteen_client.model.questions import ConfirmClaim
from fifteen_client.model.state import AtTable, UpdateResult, ask
from fifteen_protocol.requests import AnswerClaim


def open_question(model: AtTable, text: str) -> UpdateResult[AtTable]:
    """Carry out the command "claim", which ignores any `text` that was typed after it."""
    assert model.claim_to_answer is not None  # commands.py offers the command only then
    return ask(model, ConfirmClaim(model.claim_to_answer))


def answer(model: AtTable, claim_id: int, *, allow: bool) -> UpdateResult[AtTable]:
    """Send the answer, if this person is still asked about that claim. Raises Refused."""
    claim = model.claim_to_answer
    if claim is None or claim.id != claim_id:
        raise Refused(ClaimHasGone())
    return model, [Send(AnswerClaim(claim_id, allow))]
