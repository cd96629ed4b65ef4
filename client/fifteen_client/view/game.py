"""Puts together the view of a game."""

from collections.abc import Sequence

from fifteen_client.model import commands
from fifteen_client.model.auto_play import FREE_MOVES
from fifteen_client.model.commands import Command
from fifteen_client.model.inputs import Do
from fifteen_client.model.notes import NotOffered
from fifteen_client.model.state import AtTable, Connecting, Game
from fifteen_client.view import commands as command_views
from fifteen_client.view import pages, spoken, status, waits
from fifteen_client.view.claims import claim_view
from fifteen_client.view.farewell import farewell
from fifteen_client.view.invitation import qr_code
from fifteen_client.view.moments import passing
from fifteen_client.view.motion import STILL, motion_now
from fifteen_client.view.news import news_expires_in
from fifteen_client.view.notes import log_lines, notice_view
from fifteen_client.view.questions import asked
from fifteen_client.view.table import table_view
from fifteen_client.view.types import Announcement, Button, GameView, LogLine, MyTurn, NoticeView
from fifteen_client.view.why_not import why_not
from fifteen_client.view.words import Line, Voice


def game_view(model: Game, voice: Voice) -> GameView:
    """All that a console shows of a game.

    `voice` says how the console speaks. Who "you" is comes from the model.
    """
    voice = voice._replace(me=model.welcome.name if model.welcome else None)
    view = _at_table(model, voice) if isinstance(model, AtTable) else _connecting(model, voice)
    return view._replace(has_quit=True, farewell=farewell(model, voice)) if model.has_quit else view


def _connecting(model: Connecting, voice: Voice) -> GameView:
    trouble = "" if model.link == "up" else status.link_trouble(model, voice)
    wording = command_views.WORDING[commands.QUIT]
    leave = Button(wording.key, wording.word, Do(commands.QUIT))
    return GameView(
        now=model.now,
        facts=tuple(status.facts(model, voice)),
        table=None,
        log=_log(model, voice),
        headline="Not at a table yet" if model.question else "Connecting…",
        seconds_left=None,
        advice=Line(trouble, "warning"),
        shortcuts=(leave,),
        commands=(leave,),
        asked=asked(model, {}, voice),
        notice=notice_view(model, voice),
        announcements=(Announcement("news", trouble, trouble),),
    )


def _at_table(model: AtTable, voice: Voice) -> GameView:
    motion = STILL if voice.spoken else motion_now(model, has_flights=not voice.in_browser)
    brief = passing(model, voice, is_revealing=motion.is_revealing)
    offered = commands.offered(model)
    buttons = {command: command_views.button(command, model, voice) for command in offered}

    def buttons_for(some: Sequence[Command]) -> tuple[Button, ...]:
        return tuple(buttons[command] for command in dict.fromkeys(some))

    # An offer to rebuy would give away a showdown whose cards are still being turned.
    timely = [] if motion.is_revealing else command_views.timely(model, offered)
    hurry = [commands.HURRY] if commands.HURRY in offered and not voice.spoken else []
    main = command_views.moves(model, offered) or [*timely, *hurry]
    main_buttons = buttons_for(main)
    others = [each for each in timely + command_views.at_hand(model, offered) if each not in main]
    log, page = _log(model, voice), pages.open_page(model, voice, is_revealing=motion.is_revealing)
    if page and model.page == "state" and voice.spoken:
        page = page._replace(lines=[*page.lines, spoken.prompt(model, voice, main_buttons)])
    qr = None if voice.spoken else qr_code(model.invitation)
    is_hosts_lobby = model.role == "host" and model.table.stage == "lobby" and not model.page
    choices = command_views.what_now(main_buttons, voice, is_my_turn=bool(model.legal))
    # A browser has no line that says what Enter would do. It hears why not after its tap.
    impossible = [] if voice.in_browser else [c for c in commands.COMMANDS if c not in buttons]
    if voice.spoken:
        changes = [spoken.next_announcement_in(model)]
    else:
        changes = [motion.next_step_in, brief.ends_in, *waits.next_ticks(model, voice)]
    if voice.in_browser:
        changes.append(news_expires_in(model))
    return GameView(
        now=model.now,
        facts=tuple(status.facts(model, voice)),
        table=table_view(model, voice, motion, brief),
        log=_without_the_result(log) if motion.is_revealing else log,
        headline=status.headline(model, voice),
        seconds_left=waits.turn_seconds(model),
        advice=Line("", "news") if motion.is_revealing else status.advice(model, voice),
        turn=None if model.my_turn is None else MyTurn(model.my_turn, model.now - model.asked_at),
        buttons=main_buttons,
        default=next((b for command, b in buttons.items() if command.name in FREE_MOVES), None),
        shortcuts=buttons_for(others),
        commands=buttons_for(offered),
        why_not={command: why_not(command, model, voice) for command in impossible},
        choices=choices,
        qr=qr,
        shows_qr=qr is not None and (model.page == "invitation" or is_hosts_lobby),
        can_chat=model.role != "solo",
        asked=asked(model, buttons, voice),
        claim=claim_view(model, voice),
        page=page,
        notice=_notice(model, voice, choices),
        announcements=tuple(spoken.announcements(model, voice, main_buttons))
        if voice.spoken
        else (),
        expires_in=min((seconds for seconds in changes if seconds is not None), default=None),
    )


def _notice(model: AtTable, voice: Voice, choices: str) -> NoticeView | None:
    """The notice, if there is one.

    After a command that is not possible, it says what is. A screen shows that already.
    """
    notice = notice_view(model, voice)
    is_command = model.notice and isinstance(model.notice.problem, NotOffered)
    if notice and is_command and voice.spoken:
        return notice._replace(text=f"{notice.text} {choices}")
    return notice


def _log(model: Game, voice: Voice) -> tuple[LogLine, ...]:
    return tuple(line for entry in model.log for line in log_lines(entry, voice))


def _without_the_result(log: tuple[LogLine, ...]) -> tuple[LogLine, ...]:
    """The log as it was before this hand's result. Talk still shows."""
    cut = len(log)
    for index in reversed(range(len(log))):
        if log[index].line.tone == "heading":
            break
        if log[index].line.tone == "result":
            cut = index
    return *log[:cut], *(each for each in log[cut:] if each.line.tone == "chat")
