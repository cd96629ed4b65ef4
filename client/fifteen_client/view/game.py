"""Puts together the view of a game."""

from collections.abc import Mapping, Sequence

from fifteen_client.model import commands
from fifteen_client.model.auto_play import FREE_MOVES
from fifteen_client.model.commands import Command
from fifteen_client.model.notes import NotOffered
from fifteen_client.model.state import AtTable, Connecting, InSession
from fifteen_client.view import commands as command_views
from fifteen_client.view import pages, spoken, status, waits
from fifteen_client.view.claims import claim_view
from fifteen_client.view.farewell import farewell
from fifteen_client.view.invitation import qr_code
from fifteen_client.view.moments import popups_on_show
from fifteen_client.view.motion import STILL, Motion, motion_now
from fifteen_client.view.news import news_expires_in
from fifteen_client.view.notes import log_lines, notice_view
from fifteen_client.view.questions import open_question
from fifteen_client.view.table import table_view
from fifteen_client.view.types import Announcement, Button, GameView, LogLine, MyTurn, NoticeView
from fifteen_client.view.why_not import why_not
from fifteen_client.view.words import Line, Page, Voice


def game_view(model: InSession, voice: Voice) -> GameView:
    """All that a console shows of a game.

    `voice` says how the console speaks. Who "you" is comes from the model.
    """
    voice = voice._replace(me=model.welcome.name if model.welcome else None)
    view = _at_table(model, voice) if isinstance(model, AtTable) else _connecting(model, voice)
    if model.has_quit:
        return view._replace(has_quit=True, farewell=farewell(model, voice))
    return view


def _connecting(model: Connecting, voice: Voice) -> GameView:
    trouble = "" if model.link == "up" else status.link_trouble(model, voice)
    headline = voice.say("Not at a table yet") if model.question else voice.say("Connecting…")
    leave = command_views.fixed_button(commands.QUIT, voice)
    return GameView(
        now=model.now,
        voice=voice,
        facts=tuple(status.facts(model, voice)),
        table=None,
        log=_log(model, voice),
        headline=headline,
        seconds_left=None,
        advice=Line(trouble, "warning"),
        shortcuts=(leave,),
        commands=(leave,),
        asked=open_question(model, {}, voice),
        notice=notice_view(model, voice),
        announcements=(Announcement("news", trouble, trouble),),
    )


def _at_table(model: AtTable, voice: Voice) -> GameView:
    """Put together the table, the commands, and whatever is open over them.

    While the cards of a showdown are being turned, nothing may give away its result.
    """
    motion = STILL if voice.spoken else motion_now(model, has_flights=not voice.in_browser)
    is_revealing = motion.is_revealing
    popups = popups_on_show(model, voice, is_revealing=is_revealing)
    log = _log(model, voice)

    offered = commands.offered(model)
    buttons = {command: command_views.button(command, model, voice) for command in offered}
    main, shortcuts = _commands_on_show(model, offered, voice, is_revealing=is_revealing)
    main_buttons = tuple(buttons[command] for command in main)
    choices = command_views.what_now(main_buttons, voice, is_my_turn=bool(model.legal))

    qr = None if voice.spoken else qr_code(model.invitation)
    announcements = spoken.announcements(model, voice, main_buttons) if voice.spoken else ()
    return GameView(
        now=model.now,
        voice=voice,
        facts=tuple(status.facts(model, voice)),
        table=table_view(model, voice, motion, popups),
        log=_without_the_result(log) if is_revealing else log,
        headline=status.headline(model, voice),
        seconds_left=waits.turn_seconds(model),
        advice=Line("", "news") if is_revealing else status.advice(model, voice),
        turn=_my_turn(model),
        buttons=main_buttons,
        default=_free_move(buttons),
        shortcuts=tuple(buttons[command] for command in shortcuts),
        commands=tuple(buttons.values()),
        why_not=_reasons_against(model, buttons, voice),
        choices=choices,
        qr=qr,
        shows_qr=qr is not None and _is_inviting(model),
        can_chat=model.role != "solo",
        asked=open_question(model, buttons, voice),
        claim=claim_view(model, voice),
        page=_page(model, main_buttons, voice, is_revealing=is_revealing),
        notice=_notice(model, voice, choices),
        announcements=tuple(announcements),
        expires_in=_next_change_in(model, motion, popups.ends_in, voice),
    )


def _commands_on_show(
    model: AtTable, offered: Sequence[Command], voice: Voice, *, is_revealing: bool
) -> tuple[list[Command], list[Command]]:
    """Choose the commands for the main buttons, and those for the shortcuts."""
    # An offer to rebuy would give away the showdown.
    timely = [] if is_revealing else command_views.timely(model, offered)
    main = command_views.moves(model, offered)
    if not main:
        main = list(timely)
        if commands.HURRY in offered and not voice.spoken:
            main.append(commands.HURRY)
    others = dict.fromkeys(timely + command_views.shortcuts(model, offered))
    return main, [command for command in others if command not in main]


def _my_turn(model: AtTable) -> MyTurn | None:
    if model.my_turn is None:
        return None
    return MyTurn(model.my_turn, seconds_open=model.now - model.asked_at)


def _free_move(buttons: Mapping[Command, Button]) -> Button | None:
    for command, button in buttons.items():
        if command.name in FREE_MOVES:
            return button
    return None


def _reasons_against(
    model: AtTable, offered: Mapping[Command, Button], voice: Voice
) -> dict[Command, str]:
    """Say why each of the other commands is not offered."""
    if voice.in_browser:  # it has no line that says what Enter would do, and is told after a tap
        return {}
    others = [command for command in commands.COMMANDS if command not in offered]
    return {command: why_not(command, model, voice) for command in others}


def _is_inviting(model: AtTable) -> bool:
    """Whether the invitation was asked for, or a host's lobby has nothing else to show."""
    if model.page:
        return model.page == "invitation"
    return model.role == "host" and model.table.stage == "lobby"


def _page(
    model: AtTable, main_buttons: Sequence[Button], voice: Voice, *, is_revealing: bool
) -> Page | None:
    """The open page. Read aloud, the table in words ends with what can be done."""
    page = pages.open_page(model, voice, is_revealing=is_revealing)
    if page and model.page == "state" and voice.spoken:
        return page._replace(lines=[*page.lines, spoken.prompt(model, voice, main_buttons)])
    return page


def _next_change_in(
    model: AtTable, motion: Motion, popup_ends_in: float | None, voice: Voice
) -> float | None:
    """The seconds until time alone changes the view."""
    if voice.spoken:
        changes = [spoken.next_announcement_in(model)]
    else:
        changes = [motion.next_step_in, popup_ends_in, *waits.next_ticks(model, voice)]
    if voice.in_browser:
        changes.append(news_expires_in(model))
    return min((seconds for seconds in changes if seconds is not None), default=None)


def _notice(model: AtTable, voice: Voice, choices: str) -> NoticeView | None:
    """The notice, if there is one.

    After a command that is not possible, it says what is. A screen shows that already.
    """
    notice = notice_view(model, voice)
    is_command = model.notice and isinstance(model.notice.problem, NotOffered)
    if notice and is_command and voice.spoken:
        return notice._replace(text=f"{notice.text} {choices}")
    return notice


def _log(model: InSession, voice: Voice) -> tuple[LogLine, ...]:
    return tuple(line for entry in model.log for line in log_lines(entry, voice))


def _without_the_result(log: tuple[LogLine, ...]) -> tuple[LogLine, ...]:
    """The log as it was before this hand's result. Talk still shows."""
    cut = len(log)
    for index in reversed(range(len(log))):
        if log[index].line.tone == "heading":
            break
        if log[index].line.tone == "result":
            cut = index
    later_chat = tuple(each for each in log[cut:] if each.line.tone == "chat")
    return log[:cut] + later_chat
