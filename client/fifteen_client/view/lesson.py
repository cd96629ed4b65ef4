"""The lesson's words, laid over the view of its game."""

from collections.abc import Iterable

from fifteen_client.model import commands
from fifteen_client.model.inputs import Do
from fifteen_client.model.lesson import LARGEST_BET, Lesson, Reason, Step, allows
from fifteen_client.view.commands import how_to
from fifteen_client.view.game import game_view
from fifteen_client.view.types import (
    AmountQuestion,
    Announcement,
    Asked,
    Button,
    GameView,
    ListQuestion,
    NoticeView,
)
from fifteen_client.view.words import Line, Voice

# By hand, and by the moment in it.
_TEXTS = {
    (0, "aim"): "Get as close to 15 as you can without going over, and you win the pot. "
    "Cards count their number; pictures are 10, an ace is 1.",
    (1, "ante"): "A hand starts with the ante: anyone may bet blind, before seeing a card. "
    "To check is to stay in for free.",
    (1, "declare"): "Only you see your card. A 4 or 5 is strong: one more card cannot put you "
    "over, and a ten or picture makes 14 or 15.",
    (1, "bet"): "Now you must bet to stay in. With a strong card, make your rival pay: try 10.",
    (1, "draw"): "Drawn cards lie face up. Your rival took a 4 and stopped. You have only 5.",
    (1, "drawn"): "A king makes 15, the best there is. Tell the table that you have enough.",
    (1, "result"): "At the showdown the closed cards turn over. Your 15 beats 13.",
    (2, "ante"): "Your rival has bet 2 blind. Match it with a call, or you are out of this hand.",
    (2, "declare"): "An 8 is weak: too low to stop on, and risky to draw to. But playing is free.",
    (2, "bet"): "You could pass, and lose only your 2. This time, pay and see.",
    (2, "draw"): "An 8 will not win by itself, so risk a card.",
    (2, "drawn"): "17: you are over. But nobody is told, and your rival sees only a 9. "
    "Bluff: stop as though you were content.",
    (2, "result"): "The bluff worked: your rival drew on, and went over too. "
    "When all are over, the pot is carried into the next hand.",
    (
        3,
        "ante",
    ): "Last hand, with the carried chips in the pot. Your rival deals, so you are first.",
    (3, "declare"): "A 4: strong again.",
    (3, "bet"): f"Bet what you like, up to {LARGEST_BET}.",
    (3, "draw"): "With a 4, one more card cannot put you over.",
    (3, "drawn"): "You have 14, and only an ace would help.",
    (3, "result"): "14 each! A pot is never split: a tie goes to whoever is nearest the dealer's "
    "left, and that is you. Now for a real game.",
}
_NEXT = Button(" ", "next", Do(commands.HURRY))


def lesson_view(lesson: Lesson, voice: Voice) -> GameView:
    view, step = game_view(lesson.game, voice), lesson.step
    is_revealing = bool(view.table and view.table.is_revealing)
    advice = _advice(step, voice) if step and not is_revealing else ""
    view = view._replace(
        advice=Line(advice, "lesson"),
        buttons=_allowed(view.buttons),
        shortcuts=_allowed(view.shortcuts),
        commands=_allowed(view.commands),
        asked=view.asked and _question(view.asked),
        announcements=(
            *(each for each in view.announcements if not _is_a_prompt(each)),
            Announcement("step", step, advice, rings=True),
        ),
        farewell=(),
    )
    if lesson.objection:
        text = _objection(lesson.objection.reason, step, voice)
        view = view._replace(notice=NoticeView(text, lesson.objection))
    if not lesson.is_reading:
        return view
    # What is to be read does not show until the cards have been turned, so neither does "next".
    only_next = () if is_revealing else (_NEXT,)
    is_aim = step is not None and step.moment == "aim"
    return view._replace(
        headline="A lesson in three hands" if is_aim else view.headline,
        turn=None,
        buttons=only_next,
        default=None if is_revealing else _NEXT,
        commands=(*only_next, *(each for each in view.commands if each not in view.buttons)),
    )


def _advice(step: Step, voice: Voice) -> str:
    how = how_to(commands.BY_NAME[step.action] if step.action else commands.HURRY, voice)
    return f"{_TEXTS[step.hand, step.moment]} {how[0].upper()}{how[1:]}."


def _objection(reason: Reason, step: Step | None, voice: Voice) -> str:
    match reason:
        case "not_read":
            return f"Not yet: {how_to(commands.HURRY, voice)} when you have read this."
        case "wrong_move":
            return f"In a real game you may. The lesson needs you to {step and step.action}."
        case "too_much":
            return f"In a real game you may. Here, bet {LARGEST_BET} or less."
        case "not_in_lesson":
            return "That is for a real game."


def _allowed(buttons: Iterable[Button]) -> tuple[Button, ...]:
    return tuple(b for b in buttons if not isinstance(b.input, Do) or allows(b.input.command))


def _question(asked: Asked) -> Asked:
    match question := asked.question:
        case ListQuestion():
            return asked._replace(question=question._replace(options=_allowed(question.options)))
        case AmountQuestion():
            return asked._replace(question=question._replace(remark="type 10, and press Enter"))
    return asked


def _is_a_prompt(announcement: Announcement) -> bool:
    return announcement.topic in ("turn", "news") or announcement.topic.startswith("guidance")
