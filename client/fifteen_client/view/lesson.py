"""The lesson's words, laid over the view of its game."""

from collections.abc import Iterable

from fifteen_client.model import commands
from fifteen_client.model.inputs import Do
from fifteen_client.model.lesson import (
    AIM,
    LARGEST_BET,
    Lesson,
    LessonStep,
    ObjectionReason,
    allows,
)
from fifteen_client.view.commands import fixed_button, how_to
from fifteen_client.view.game import game_view
from fifteen_client.view.keys import key_name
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
from fifteen_protocol.phrases import Phrase

# By hand, and by the moment in it.
_TEXTS = {
    (0, "aim"): Phrase(
        "Get as close to 15 as you can without going over, and you win the pot. "
        "Cards count their number; pictures are 10, an ace is 1."
    ),
    (1, "ante"): Phrase(
        "A hand starts with the ante: anyone may bet blind, before seeing a card. "
        "To check is to stay in for free."
    ),
    (1, "declare"): Phrase(
        "Only you see your card. A 4 or 5 is strong: one more card cannot put you "
        "over, and a ten or picture makes 14 or 15."
    ),
    (1, "bet"): Phrase(
        "Now you must bet to stay in. With a strong card, make your rival pay: try 10."
    ),
    (1, "draw"): Phrase(
        "Drawn cards lie face up. Your rival took a 4 and stopped. You have only 5."
    ),
    (1, "drawn"): Phrase(
        "A king makes 15, the best there is. Tell the table that you have enough."
    ),
    (1, "result"): Phrase("At the showdown the closed cards turn over. Your 15 beats 13."),
    (2, "ante"): Phrase(
        "Your rival has bet 2 blind. Match it with a call, or you are out of this hand."
    ),
    (2, "declare"): Phrase(
        "An 8 is weak: too low to stop on, and risky to draw to. But playing is free."
    ),
    (2, "bet"): Phrase("You could pass, and lose only your 2. This time, pay and see."),
    (2, "draw"): Phrase("An 8 will not win by itself, so risk a card."),
    (2, "drawn"): Phrase(
        "17: you are over. But nobody is told, and your rival sees only a 9. "
        "Bluff: stop as though you were content."
    ),
    (2, "result"): Phrase(
        "The bluff worked: your rival drew on, and went over too. "
        "When all are over, the pot is carried into the next hand."
    ),
    (3, "ante"): Phrase(
        "Last hand, with the carried chips in the pot. Your rival deals, so you are first."
    ),
    (3, "declare"): Phrase("A 4: strong again."),
    (3, "bet"): Phrase("Bet what you like, up to {most}."),
    (3, "draw"): Phrase("With a 4, one more card cannot put you over."),
    (3, "drawn"): Phrase("You have 14, and only an ace would help."),
    (3, "result"): Phrase(
        "14 each! A pot is never split: a tie goes to whoever is nearest the dealer's "
        "left, and that is you. Now for a real game."
    ),
}
_MOVES_NEEDED = {
    "check": Phrase("The lesson needs you to check."),
    "play": Phrase("The lesson needs you to play."),
    "bet": Phrase("The lesson needs you to bet."),
    "call": Phrase("The lesson needs you to call."),
    "draw": Phrase("The lesson needs you to draw."),
    "enough": Phrase("The lesson needs you to say enough."),
}


def lesson_view(lesson: Lesson, voice: Voice) -> GameView:
    """The view of the lesson's game, with its advice, and with only what the lesson allows."""
    voice = voice._replace(language=lesson.game.language)
    view = game_view(lesson.game, voice)
    step = lesson.step
    is_revealing = bool(view.table and view.table.is_revealing)
    advice = _advice(step, voice) if step and not is_revealing else ""
    view = view._replace(
        advice=Line(advice, "lesson"),
        buttons=_allowed(view.buttons),
        shortcuts=_allowed(view.shortcuts),
        commands=_allowed(view.commands),
        asked=_question(view.asked, voice) if view.asked else None,
        announcements=(
            *(each for each in view.announcements if not _is_a_prompt(each)),
            Announcement("step", step, advice, rings=True),
        ),
        farewell=(),
    )
    if lesson.objection:
        text = _objection(lesson.objection.reason, step, voice)
        view = view._replace(notice=NoticeView(text, lesson.objection))
    if step == AIM:
        view = view._replace(headline=voice.say("A lesson in three hands"))
    if lesson.is_reading:
        view = _while_reading(view, voice, is_revealing=is_revealing)
    return view


def _while_reading(view: GameView, voice: Voice, *, is_revealing: bool) -> GameView:
    """Put "next" in place of the moves."""
    tools = tuple(button for button in view.commands if button not in view.buttons)
    # What is to be read does not show until the cards have been turned, so neither does "next".
    if is_revealing:
        return view._replace(turn=None, buttons=(), default=None, commands=tools)
    go_on = fixed_button(commands.HURRY, voice)
    return view._replace(turn=None, buttons=(go_on,), default=go_on, commands=(go_on, *tools))


def _advice(step: LessonStep, voice: Voice) -> str:
    text = voice.say(_TEXTS[step.hand, step.moment], most=LARGEST_BET)
    command = commands.BY_NAME[step.action] if step.action else commands.HURRY
    return f"{text} {how_to(command, voice)}"


def _objection(reason: ObjectionReason, step: LessonStep | None, voice: Voice) -> str:
    match reason:
        case "not_read" if voice.spoken:
            return voice.say("Not yet: type next when you have read this.")
        case "not_read":
            return voice.say("Not yet: press {key} when you have read this.", key=key_name(" "))
        case "wrong_move" if step and step.action:
            return f"{voice.say('In a real game you may.')} {voice.say(_MOVES_NEEDED[step.action])}"
        case "too_much":
            return voice.say("In a real game you may. Here, bet {most} or less.", most=LARGEST_BET)
    return voice.say("That is for a real game.")


def _allowed(buttons: Iterable[Button]) -> tuple[Button, ...]:
    return tuple(button for button in buttons if _is_allowed(button))


def _is_allowed(button: Button) -> bool:
    if isinstance(button.input, Do):
        return allows(button.input.command)
    return True


def _question(asked: Asked, voice: Voice) -> Asked:
    question = asked.question
    match question:
        case ListQuestion():
            return asked._replace(question=question._replace(options=_allowed(question.options)))
        case AmountQuestion():
            remark = voice.say("type 10, and press Enter")
            return asked._replace(question=question._replace(remark=remark))
    return asked


def _is_a_prompt(announcement: Announcement) -> bool:
    return announcement.topic in ("turn", "news") or announcement.topic.startswith("guidance")
