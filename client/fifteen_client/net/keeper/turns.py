"""Which of a player's moves count, judged without the host's word for it.

A program may send a move late, twice, or where it is not legal, and an honest host then refuses
it. Such a move must change nothing here either. A turn's id alone cannot tell, since a dishonest
host can use one again.
"""

from dataclasses import dataclass, field

from fifteen_protocol.events import Moved
from fifteen_protocol.fields import Action
from fifteen_protocol.messages import Legal, State, Turn
from fifteen_protocol.requests import Act


@dataclass
class OfferedTurn:
    """One turn that the player was offered, and what their screen showed of them at the time."""

    turn: Turn
    is_all_in: bool  # and asked to play or pass
    open_cards: int
    answers: list[Action] = field(default_factory=list)
    has_stayed_in: bool = False  # by an answer that no refusal has followed


class Turns:
    """The turns that the player has been offered since the cards were dealt."""

    def __init__(self) -> None:
        self._offered: list[OfferedTurn] = []
        self._open: OfferedTurn | None = None  # further states may repeat it

    def on_state(self, state: State) -> None:
        turn, you = state.table.turn, state.you
        if self._open and _closes(state, self._open.turn):
            self._open = None
        if turn and you and turn.seat == you.seat and not self._open:
            seat = next(seat for seat in state.table.seats if seat.seat == you.seat)
            is_all_in = seat.chips == 0 and Legal("play") in turn.legal
            self._open = OfferedTurn(turn, is_all_in, len(seat.open))
            self._offered.append(self._open)

    def on_welcome(self) -> None:
        """Close the open turn. If it is offered again, its answer was lost with the connection."""
        self._open = None

    def on_refusal(self) -> None:
        """Allow another answer, since an error has come that may be about the last move."""
        if self._open:
            self._open.has_stayed_in = False

    def answer(self, act: Act) -> OfferedTurn | None:
        """Note a move. Returns the turn that it answers, or None if the move is void."""
        for offered in reversed(self._offered):
            if offered.turn.id == act.turn and any(_fits(act, m) for m in offered.turn.legal):
                # A host takes the first answer, so a pass cannot take back another move.
                if act.action == "pass" and offered.has_stayed_in:
                    return None
                offered.has_stayed_in = act.action != "pass"
                offered.answers.append(act.action)
                return offered
            if offered.answers:  # a later turn has been answered, so this move is stale
                break
        return None

    def explains_pass(self, move: Moved) -> bool:
        """Whether the player did pass, or was asked and let the clock run out."""
        if not self._offered:
            return False
        answers = self._offered[-1].answers
        return "pass" in answers or (move.forced and not answers)


def _closes(state: State, turn: Turn) -> bool:
    now = state.table.turn  # None during a pause, which closes nothing
    is_another = now and (now.id, now.seat, now.legal) != (turn.id, turn.seat, turn.legal)
    return bool(is_another) or any(isinstance(event, Moved) for event in state.events)


def _fits(act: Act, legal: Legal) -> bool:
    if act.action != legal.action:
        return False
    if legal.min is None or legal.max is None:
        return act.amount is None
    return act.amount is not None and legal.min <= act.amount <= legal.max
