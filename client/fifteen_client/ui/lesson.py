"""The lesson: three set hands against one rival, with a word before each move."""

from typing import NamedTuple

from fifteen_client.strategy import Move, View
from fifteen_protocol.fields import Action, Phase
from fifteen_protocol.messages import TableState

LARGEST_BET = 20  # so that nobody runs out of chips before the end


class Step(NamedTuple):
    """With no `action`, it is only to be read."""

    text: str
    action: Action | None = None


class SetHand(NamedTuple):
    cards: str  # in the order that they leave the deck
    rival_draws: int
    steps: dict[Phase, Step]
    after_drawing: Step


AIM = Step(
    "Get as close to 15 as you can without going over, and you win the pot. "
    "Cards count their number; pictures are 10, an ace is 1."
)
HANDS = (
    SetHand(
        "5h 9c 4d Ks",
        1,
        {
            "ante": Step(
                "A hand starts with the ante: anyone may bet blind, before seeing a card. "
                "To check is to stay in for free.",
                "check",
            ),
            "declare": Step(
                "Only you see your card. A 4 or 5 is strong: one more card cannot put you over, "
                "and a ten or picture makes 14 or 15.",
                "play",
            ),
            "bet": Step(
                "Now you must bet to stay in. With a strong card, make your rival pay: try 10.",
                "bet",
            ),
            "draw": Step(
                "Drawn cards lie face up. Your rival took a 4 and stopped. You have only 5.", "draw"
            ),
            "result": Step("At the showdown the closed cards turn over. Your 15 beats 13."),
        },
        Step("A king makes 15, the best there is. Tell the table that you have enough.", "enough"),
    ),
    SetHand(
        "7d 8s 9h 5c Qd",
        2,
        {
            "ante": Step(
                "Your rival has bet 2 blind. Match it with a call, or you are out of this hand.",
                "call",
            ),
            "declare": Step(
                "An 8 is weak: too low to stop on, and risky to draw to. But playing is free.",
                "play",
            ),
            "bet": Step("You could pass, and lose only your 2. This time, pay and see.", "call"),
            "draw": Step("An 8 will not win by itself, so risk a card.", "draw"),
            "result": Step(
                "The bluff worked: your rival drew on, and went over too. "
                "When all are over, the pot is carried into the next hand."
            ),
        },
        Step(
            "17: you are over. But nobody is told, and your rival sees only a 9. "
            "Bluff: stop as though you were content.",
            "enough",
        ),
    ),
    SetHand(
        "4s 6h 8d Jc",
        1,
        {
            "ante": Step(
                "Last hand, with the carried chips in the pot. Your rival deals, so you are first.",
                "check",
            ),
            "declare": Step("A 4: strong again.", "play"),
            "bet": Step("Bet what you like, up to 20.", "bet"),
            "draw": Step("With a 4, one more card cannot put you over.", "draw"),
            "result": Step(
                "14 each! A pot is never split: a tie goes to whoever is nearest the dealer's "
                "left, and that is you. Now you know the game."
            ),
        },
        Step("You have 14, and only an ace would help.", "enough"),
    ),
)
_LOT = "2c Kh"  # the learner's card and the rival's, so that the rival deals first
CARDS = " ".join([_LOT, *(hand.cards for hand in HANDS)]).split()


class Lesson:
    """How far the learner has read."""

    def __init__(self) -> None:
        self.is_finished = False
        self._read: set[Step] = set()

    def step(self, table: TableState, drawn: int | None) -> Step | None:
        """`drawn` counts the learner's open cards on their turn, and is otherwise None."""
        if AIM not in self._read:
            return AIM
        if not 1 <= table.hand <= len(HANDS) or (drawn is None and table.phase != "result"):
            return None
        hand = HANDS[table.hand - 1]
        step = hand.after_drawing if drawn else hand.steps.get(table.phase)
        return None if step in self._read else step

    def mark_read(self, step: Step) -> None:
        self._read.add(step)
        self.is_finished = step is HANDS[-1].steps["result"]


def rival(view: View) -> Move:
    """The rival's part. It speaks first only in the second hand."""
    match view.table.phase:
        case "ante":
            return Move("bet", 2) if view.table.hand == 2 else Move("check")
        case "declare":
            return Move("play")
        case "bet":
            return Move("call") if "call" in view.legal else Move("bet", 3)
    wanted = HANDS[view.table.hand - 1].rival_draws
    return Move("draw" if len(view.me.open) < wanted else "enough")
