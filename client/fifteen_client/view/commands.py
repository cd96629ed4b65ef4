"""Each command's button, and which commands are on show."""

from collections.abc import Sequence

from fifteen_client.model import commands as c
from fifteen_client.model import past_hands
from fifteen_client.model.commands import Command
from fifteen_client.model.inputs import Do
from fifteen_client.model.set_up import next_level
from fifteen_client.model.state import AtTable
from fifteen_client.view import status
from fifteen_client.view.buttons import language_label, translated_button
from fifteen_client.view.keys import key_name
from fifteen_client.view.types import Button
from fifteen_client.view.wording import WORDING, words_for
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.setting_kinds import VALUE_NAMES


def button(command: Command, model: AtTable, voice: Voice) -> Button:
    """Make the button for a command that is offered."""
    wording = WORDING[command]
    given = Do(command, turn=model.my_turn if command.kind == "move" else None)
    label = _label(command, model, voice)
    note = voice.say(wording.note)
    usual = translated_button(
        voice, wording.key, label, given, note, words_for(command, voice.language)
    )
    match command:
        case c.BET if voice.in_browser:  # a large button has room for a word, and a note
            return usual._replace(
                label=_bet_word(model, voice), note=voice.say(_bet_span(model, voice))
            )
        case c.AUTO_PLAY if voice.in_browser:
            return usual._replace(note=voice.say("checks and plays for you"))
        case c.DRAW:
            return _with_risk(usual, status.chance_of_going_over(model), voice)
        case c.HIDE if model.hidden:
            return usual._replace(long_label=voice.say("show card"))
        case c.HIDE:
            return usual._replace(long_label=voice.say("hide card"))
        case c.LANGUAGE:
            return usual._replace(label=language_label().lower())
    return usual


def fixed_button(command: Command, voice: Voice) -> Button:
    """Make a button that is labelled with the command's word, and needs no table."""
    wording = WORDING[command]
    words = words_for(command, voice.language)
    return translated_button(voice, wording.key, wording.word, Do(command), words=words)


def _label(command: Command, model: AtTable, voice: Voice) -> Phrase:
    """A few labels change with the game. Any other is the command's word."""
    match command:
        case c.CALL:
            return Phrase("call {cost}", cost=model.legal["call"].cost)
        case c.BET if "call" in model.legal:
            return Phrase("raise {amounts}", amounts=_bet_span(model, voice))
        case c.BET:
            return Phrase("bet {amounts}", amounts=_bet_span(model, voice))
        case c.HURRY if not voice.spoken:
            return Phrase.in_context("command", "hurry")
        case c.HIDE if model.hidden:
            return Phrase.in_context("command", "show")
        case c.AUTO_PLAY if model.auto_plays:
            return Phrase("turn auto off")
        case c.AUTO_PLAY:
            return Phrase("turn auto on")
        case c.NEXT_LEVEL:
            level = next_level(model)
            if level is None or voice.spoken:
                return Phrase.in_context("command", "next level")
            return Phrase("next level: {level}", level=VALUE_NAMES[level])
        case c.CLAIM if not voice.spoken:
            return Phrase.in_context("command", "answer claim")
        case c.RESULT:
            return Phrase.in_context("command", "last result")
        case c.SIT if model.me:
            return Phrase.in_context("command", "sit in")
        case c.SIT:
            return Phrase.in_context("command", "sit down")
        case c.RESUME if model.table.paused != "owner":
            return Phrase.in_context("command", "go on")
        case c.LAST_HAND if model.table.phase == "waiting":
            return Phrase.in_context("command", "end game")
        case c.NEW_GAME if model.is_over:
            return Phrase.in_context("command", "play again")
    return WORDING[command].word


def _with_risk(draw: Button, chance: float | None, voice: Voice) -> Button:
    """Add the chance of going over to the button that draws a card."""
    if chance is None or voice.spoken:
        return draw
    percent = f"{chance:.0%}"
    if voice.in_browser:
        return draw._replace(note=voice.say("{percent} go over", percent=percent))
    return draw._replace(
        label=voice.say("draw ({percent} go over)", percent=percent),
        long_label=voice.say("draw ({percent} chance of going over)", percent=percent),
    )


def moves(model: AtTable, offered: Sequence[Command]) -> list[Command]:
    """The moves to show. A call that takes the last chip is shown once, as a call."""
    shown = [command for command in offered if command.kind == "move"]
    if c.ALL_IN in shown and not model.may_bet_all:
        shown.remove(c.ALL_IN)
    return shown


def timely(model: AtTable, offered: Sequence[Command]) -> list[Command]:
    """The few commands, moves aside, that the moment calls for. The rest wait in the menu."""
    wanted = [c.SIT, c.REBUY, c.START, c.RESUME]
    if model.table.phase == "waiting" and not model.table.paused:
        wanted += [c.ADD_BOT, c.NEW_GAME, c.NEXT_LEVEL, c.LAST_HAND, c.REVIEW]
    if model.table.stage == "lobby":
        wanted.append(c.SETTINGS)
    if model.mover and (model.mover.away or not model.mover.connected):
        wanted.append(c.SKIP)
    return [command for command in wanted if command in offered]


def shortcuts(model: AtTable, offered: Sequence[Command]) -> list[Command]:
    """The commands that are always worth a place on the screen."""
    wanted = [c.CLAIM, *_from_the_page(model), c.HINT]
    if model.hidden or model.table.phase != "waiting":
        wanted.append(c.HIDE)
    wanted += [c.RESULT, c.CHAT]
    if model.role == "solo":
        wanted.append(c.SETTINGS)
    if model.role == "host":
        wanted.append(c.INVITE)
    wanted += [c.MENU, c.HELP, c.QUIT]
    return [command for command in wanted if command in offered]


def _from_the_page(model: AtTable) -> list[Command]:
    is_hosts_lobby = model.role == "host" and model.table.stage == "lobby"
    if model.page == "invitation" or is_hosts_lobby:
        return [c.NEXT_ADDRESS]
    return [c.PAST_HANDS] if past_hands.earlier_page(model) else []


def page_buttons(model: AtTable, offered: Sequence[Command]) -> tuple[Button, ...]:
    """What can be done from the open page."""
    voice = Voice(language=model.language)
    if model.page == "invitation" and c.NEXT_ADDRESS in offered:
        return (fixed_button(c.NEXT_ADDRESS, voice),)
    if c.PAST_HANDS not in offered:
        return ()
    pages = {
        Phrase.in_context("hands", "earlier"): past_hands.earlier_page(model),
        Phrase.in_context("hands", "later"): past_hands.later_page(model),
    }
    return tuple(
        translated_button(voice, "<", label, Do(c.PAST_HANDS, str(last_hand)))
        for label, last_hand in pages.items()
        if last_hand
    )


def how_to(command: Command, voice: Voice) -> str:
    """A sentence such as "Press K.", or in plain mode "Type check."."""
    wording = WORDING[command]
    if voice.spoken:
        return voice.say("Type {word}.", word=wording.word)
    return voice.say("Press {key}.", key=key_name(wording.key))


def what_now(buttons: Sequence[Button], voice: Voice, *, is_my_turn: bool) -> str:
    """What could be typed instead of something that was refused."""
    labels = [each.label for each in buttons]
    if is_my_turn:
        return voice.say("Your choices: {choices}.", choices=voice.one_of(labels))
    labels += [voice.say(WORDING[command].word) for command in (c.STATE, c.MENU, c.HELP)]
    return voice.say("You can type {choices}.", choices=voice.one_of(labels))


def _bet_word(model: AtTable, voice: Voice) -> str:
    if "call" in model.legal:
        return voice.say_in("command", "raise")
    return voice.say_in("command", "bet")


def _bet_span(model: AtTable, voice: Voice) -> str:
    least, most = model.bet_range
    if least == most:
        return str(least)
    if voice.spoken:
        return Phrase("{least} to {most}", least=least, most=most)
    return f"{least}–{most}"
