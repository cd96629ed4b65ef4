"""The lesson: three set hands against one rival, with a word before each move.

It is a layer over an ordinary solo game. It lets through only the move that it asks for, and it
holds back the host's messages while a result is being explained. view/lesson.py has its words.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fifteen_client.model import commands, inputs
from fifteen_client.model.effects import Effect, Quit, Send
from fifteen_client.model.inputs import Input
from fifteen_client.model.questions import ConfirmMove
from fifteen_client.model.state import AtStart, AtTable, InSession
from fifteen_client.model.update import update as update_game
from fifteen_client.strategy import Move, View
from fifteen_protocol.fields import Action
from fifteen_protocol.requests import Act, Hurry

LARGEST_BET = 20  # so that nobody runs out of chips before the end


class SetHand(NamedTuple):
    """One hand of the lesson, with its cards and moves fixed beforehand."""

    cards: str  # in the order that they leave the deck
    rival_draws: int
    moves: dict[str, Action]  # the learner's, by moment


class LessonStep(NamedTuple):
    """One step of the lesson.

    `moment` is a phase, or "drawn" once the learner has a card. With no `action`, just read.
    """

    hand: int
    moment: str
    action: Action | None = None


_ALWAYS: dict[str, Action] = {"declare": "play", "draw": "draw", "drawn": "enough"}
HANDS = (
    SetHand("5h 9c 4d Ks", 1, {**_ALWAYS, "ante": "check", "bet": "bet"}),
    SetHand("7d 8s 9h 5c Qd", 2, {**_ALWAYS, "ante": "call", "bet": "call"}),
    SetHand("4s 6h 8d Jc", 1, {**_ALWAYS, "ante": "check", "bet": "bet"}),
)
_LOT = "2c Kh"  # the learner's card and the rival's, so that the rival deals first
CARDS = " ".join([_LOT, *(hand.cards for hand in HANDS)]).split()
AIM = LessonStep(0, "aim")
LAST_STEP = LessonStep(len(HANDS), "result")


ObjectionReason = Literal["not_read", "wrong_move", "too_much", "not_in_lesson"]


@dataclass(frozen=True, eq=False)
class Objection:
    """Why the lesson refused what a real game would allow. Each compares by identity."""

    reason: ObjectionReason


class Lesson(Struct, frozen=True):
    """The lesson's model: an ordinary game's, and how far the learner has read."""

    game: InSession
    read: frozenset[LessonStep] = frozenset()
    held_back: tuple[Input, ...] = ()
    objection: Objection | None = None

    @property
    def step(self) -> LessonStep | None:
        """What the learner is to read or do now."""
        game = self.game
        if not (isinstance(game, AtTable) and game.me):
            return None
        if AIM not in self.read:
            return AIM
        hand = game.table.hand
        if not 1 <= hand <= len(HANDS) or not (game.legal or game.is_at_result):
            return None
        moment = "drawn" if game.legal and game.me.open else game.table.phase
        step = LessonStep(hand, moment, HANDS[hand - 1].moves.get(moment))
        return None if step in self.read else step

    @property
    def is_reading(self) -> bool:
        return self.step is not None and self.step.action is None

    @property
    def is_finished(self) -> bool:
        return LAST_STEP in self.read


def allows(command: commands.Command) -> bool:
    return command.kind != "owner" and command not in (commands.HINT, commands.AUTO_PLAY)


def update(lesson: Lesson, given: Input) -> tuple[Lesson, list[Effect]]:
    """Update the lesson with one input, holding back or refusing what does not fit its step."""
    step = lesson.step
    if isinstance(given, inputs.FromPerson):
        lesson = replace(lesson, objection=None)
    match given:
        case inputs.FromHost() if step and step.moment == "result":
            return replace(lesson, held_back=(*lesson.held_back, given)), []
        case inputs.Do(commands.HURRY) if step and lesson.is_reading:
            return _go_on(lesson, step)
        case inputs.Do(command) if command.kind == "move" and step and command.name != step.action:
            if lesson.is_reading:
                return _object(lesson, "not_read")
            if isinstance(lesson.game, AtTable) and commands.is_offered(command, lesson.game):
                return _object(lesson, "wrong_move")
        case inputs.Do(command) if not allows(command):
            return _object(lesson, "not_in_lesson")
        case inputs.AskSetting():
            return _object(lesson, "not_in_lesson")
    game, effects = update_game(lesson.game, given)
    assert not isinstance(game, AtStart)
    if _bets_too_much(game, effects):
        return _object(lesson, "too_much")
    return replace(lesson, game=game), effects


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


def _go_on(lesson: Lesson, step: LessonStep) -> tuple[Lesson, list[Effect]]:
    """Mark a step as read, and let through the messages that waited for it."""
    held_back = lesson.held_back
    effects: list[Effect] = []
    lesson = replace(lesson, read=lesson.read | {step}, held_back=())
    if lesson.is_finished:
        return replace(lesson, game=replace(lesson.game, has_quit=True)), [Quit()]
    for given in held_back:
        lesson, more = update(lesson, given)
        effects += more
    if isinstance(lesson.game, AtTable) and lesson.game.is_at_result:
        effects.append(Send(Hurry()))
    return lesson, effects


def _bets_too_much(game: InSession, effects: list[Effect]) -> bool:
    acts = [e.request for e in effects if isinstance(e, Send) and isinstance(e.request, Act)]
    is_all_in = isinstance(game.question, ConfirmMove)
    return is_all_in or any((act.amount or 0) > LARGEST_BET for act in acts)


def _object(lesson: Lesson, reason: ObjectionReason) -> tuple[Lesson, list[Effect]]:
    return replace(lesson, objection=Objection(reason)), []
