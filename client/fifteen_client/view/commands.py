"""Each command's key and words, its button, and which commands are on show."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from fifteen_client.languages import Language, all_languages
from fifteen_client.model import commands as c
from fifteen_client.model import past_hands
from fifteen_client.model.commands import Command
from fifteen_client.model.inputs import Do
from fifteen_client.model.set_up import next_level
from fifteen_client.model.state import AtTable
from fifteen_client.model.vocabulary import synonyms
from fifteen_client.view import status
from fifteen_client.view.buttons import language_label, translated_button
from fifteen_client.view.keys import key_name
from fifteen_client.view.types import Button
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.setting_kinds import VALUE_NAMES


class Wording(NamedTuple):
    """A command's key and its English words, which work in every language.

    A key means the same on the screen and in plain mode, and never anything else. In plain mode,
    `word` and the synonyms in `also` may be cut short. Those in `whole` count only in full, so that
    adding one never makes a short form such as "pa" ambiguous.
    """

    key: str
    word: Phrase
    note: str = ""
    also: tuple[str, ...] = ()
    whole: tuple[str, ...] = ()
    takes_text: bool = False


class MenuPage(NamedTuple):
    title: str
    listed: tuple[Button, ...]
    unlisted: tuple[Button, ...]  # the other commands, whose keys work here too


class _Group(NamedTuple):
    """A part of the menu."""

    key: str
    label: Phrase
    note: Phrase


WORDING: dict[Command, Wording] = {
    c.CHECK: Wording("k", Phrase.in_context("command", "check")),
    c.PLAY: Wording("p", Phrase.in_context("command", "play")),
    c.PASS: Wording("f", Phrase.in_context("command", "pass"), also=("fold",)),
    c.CALL: Wording("c", Phrase.in_context("command", "call"), takes_text=True),
    c.BET: Wording(
        "b",
        Phrase.in_context("command", "bet"),
        also=("raise", "raise to"),
        takes_text=True,
    ),
    c.ALL_IN: Wording("a", Phrase.in_context("command", "all-in"), also=("allin", "shove")),
    c.DRAW: Wording("d", Phrase.in_context("command", "draw"), also=("hit", "hit me", "twist")),
    c.ENOUGH: Wording(
        "e",
        Phrase.in_context("command", "enough"),
        also=("stand", "stay", "stick", "basta", "bust"),
    ),
    c.HURRY: Wording(" ", Phrase.in_context("command", "next"), whole=("hurry",)),
    c.HINT: Wording("i", Phrase.in_context("command", "hint"), Phrase("ask the expert")),
    c.HIDE: Wording(
        "h", Phrase.in_context("command", "hide"), Phrase("your closed card"), ("show", "unhide")
    ),
    c.AUTO_PLAY: Wording(
        ".",
        Phrase.in_context("command", "auto"),
        Phrase("free moves"),
        whole=("auto play", "autoplay", "turn auto on", "turn auto off"),
    ),
    c.RESULT: Wording("r", Phrase.in_context("command", "result"), also=("last result",)),
    c.REVIEW: Wording("y", Phrase.in_context("command", "review"), Phrase("how well you played")),
    c.STATE: Wording(
        "=",
        Phrase.in_context("command", "state"),
        Phrase("the table in words"),
        ("repeat", "look", "status", "who"),
    ),
    c.STANDINGS: Wording(
        "l", Phrase.in_context("command", "standings"), Phrase("who is ahead"), ("scores",)
    ),
    c.INVITE: Wording(
        "/",
        Phrase.in_context("command", "invite"),
        Phrase("how friends join"),
        whole=("qr", "code", "address"),
    ),
    c.NEXT_ADDRESS: Wording(
        ">",
        Phrase.in_context("command", "other address"),
        Phrase("for the code"),
        whole=("next address",),
    ),
    c.PAST_HANDS: Wording(
        "<", Phrase.in_context("command", "earlier hands"), whole=("earlier",), takes_text=True
    ),
    c.CHAT: Wording(
        "t",
        Phrase.in_context("command", "chat"),
        Phrase("say something"),
        ("say", "talk"),
        takes_text=True,
    ),
    c.CLAIM: Wording(
        "@", Phrase.in_context("command", "claim"), Phrase("to a seat"), whole=("answer claim",)
    ),
    c.SIT: Wording(
        "j", Phrase.in_context("command", "sit"), also=("sit in", "sit down", "join", "back")
    ),
    c.SIT_OUT: Wording(
        "o", Phrase.in_context("command", "sit out"), Phrase("keep your seat"), ("away",)
    ),
    c.STAND_UP: Wording(
        "u", Phrase.in_context("command", "stand up"), Phrase("just watch"), ("watch",)
    ),
    c.REBUY: Wording(
        "$", Phrase.in_context("command", "rebuy"), Phrase("get more chips"), ("buy",)
    ),
    c.TABLES: Wording(
        "#",
        Phrase.in_context("command", "tables"),
        Phrase("see or change"),
        ("table",),
        takes_text=True,
    ),
    c.START: Wording("s", Phrase.in_context("command", "start"), also=("start game", "deal")),
    c.PAUSE: Wording("z", Phrase.in_context("command", "pause")),
    c.RESUME: Wording("g", Phrase.in_context("command", "resume"), also=("go", "go on", "unpause")),
    c.SETTINGS: Wording(
        ",",
        Phrase.in_context("command", "settings"),
        Phrase("clock, speed, more"),
        whole=("set", "set up"),
    ),
    c.ADD_BOT: Wording(
        "+", Phrase.in_context("command", "add bot"), also=("add a bot",), takes_text=True
    ),
    c.REMOVE_BOT: Wording("-", Phrase.in_context("command", "remove bot"), takes_text=True),
    c.KICK: Wording(
        "!", Phrase.in_context("command", "kick"), Phrase("remove someone"), takes_text=True
    ),
    c.LET_BACK: Wording(
        "*", Phrase.in_context("command", "let back"), Phrase("undo a kick"), takes_text=True
    ),
    c.SKIP: Wording("x", Phrase.in_context("command", "skip"), Phrase("hurry this turn")),
    c.HAND_OVER: Wording(
        "v",
        Phrase.in_context("command", "hand over"),
        Phrase("a lost seat"),
        ("handover",),
        takes_text=True,
    ),
    c.LAST_HAND: Wording("w", Phrase.in_context("command", "last hand"), also=("end game",)),
    c.NEW_GAME: Wording(
        "n", Phrase.in_context("command", "new game"), also=("play again", "again")
    ),
    c.NEXT_LEVEL: Wording(
        "^", Phrase.in_context("command", "harder"), whole=("next level", "level up")
    ),
    c.MENU: Wording("m", Phrase.in_context("command", "menu"), also=("more", "commands")),
    c.LANGUAGE: Wording(
        "%", Phrase.in_context("command", "language"), whole=("lang",), takes_text=True
    ),
    c.HELP: Wording("?", Phrase.in_context("command", "help"), Phrase("the rules"), ("rules",)),
    c.QUIT: Wording("q", Phrase.in_context("command", "quit"), also=("exit", "leave")),
}
BY_KEY = {wording.key: command for command, wording in WORDING.items()}

# Where a translation lists a command's synonyms. They must include each label that `_label` gives.
_SYNONYMS = {
    c.PLAY: Phrase.in_context("words to type", "play"),
    c.PASS: Phrase.in_context("words to type", "pass, fold"),
    c.CALL: Phrase.in_context("words to type", "call"),
    c.BET: Phrase.in_context("words to type", "bet, raise, raise to"),
    c.ALL_IN: Phrase.in_context("words to type", "all-in, allin"),
    c.DRAW: Phrase.in_context("words to type", "draw, hit"),
    c.ENOUGH: Phrase.in_context("words to type", "enough, stand"),
    c.HURRY: Phrase.in_context("words to type", "next, hurry"),
    c.HIDE: Phrase.in_context("words to type", "hide, show"),
    c.AUTO_PLAY: Phrase.in_context("words to type", "auto, turn auto on, turn auto off"),
    c.RESULT: Phrase.in_context("words to type", "result, last result"),
    c.CHAT: Phrase.in_context("words to type", "chat, say"),
    c.CLAIM: Phrase.in_context("words to type", "claim, answer claim"),
    c.SIT: Phrase.in_context("words to type", "sit, sit in, sit down"),
    c.RESUME: Phrase.in_context("words to type", "resume, go on"),
    c.LAST_HAND: Phrase.in_context("words to type", "last hand, end game"),
    c.NEW_GAME: Phrase.in_context("words to type", "new game, play again"),
    c.NEXT_LEVEL: Phrase.in_context("words to type", "harder, next level"),
    c.HELP: Phrase.in_context("words to type", "help, rules"),
    c.QUIT: Phrase.in_context("words to type", "quit, exit"),
}

_GROUPS = {
    "look": _Group("1", Phrase("details"), Phrase("table, past hands")),
    "seat": _Group("2", Phrase("your seat"), Phrase("sit out or in")),
    "owner": _Group("3", Phrase("run the table"), Phrase("pause, bots")),
}


@cache
def words_for(command: Command, language: Language) -> tuple[str, ...]:
    """The words for a command in this language and in English. A move takes every language's."""
    word = WORDING[command].word
    words = [word.template]
    others = all_languages() if command.kind == "move" else ()
    for each in (language, *others):
        words.append(Voice(language=each).say(word))
        if english := _SYNONYMS.get(command):
            words += [w for w in synonyms(english, each) if w not in english.split(", ")]
    return tuple(dict.fromkeys(words))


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
    return [m for m in offered if m.kind == "move" and (m is not c.ALL_IN or model.may_bet_all)]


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


def menu(group: str, buttons: Mapping[Command, Button], voice: Voice) -> MenuPage:
    """Lay out the menu, or with a `group`, that part of it.

    The menu lists a group as one entry, unless only one of its commands is offered.
    """
    commands = [each for each in buttons if each.kind != "move" and each not in (c.MENU, c.HURRY)]
    sizes = Counter(map(_group_of, commands))
    listed: dict[Command | str, Button] = {}
    for command in commands:
        its_group = _group_of(command)
        if its_group == group or (not group and sizes[its_group] == 1):
            listed[command] = buttons[command]
        elif not group:
            key, label, note = _GROUPS[its_group]
            opens_group = Do(c.MENU, its_group)
            listed[its_group] = translated_button(voice, key, label, opens_group, voice.say(note))
    unlisted = tuple(buttons[command] for command in commands if command not in listed)
    if group in _GROUPS:
        title = voice.say(_GROUPS[group].label).capitalize()
    else:
        title = voice.say("What would you like to do?")
    return MenuPage(title, tuple(listed.values()), unlisted)


def _group_of(command: Command) -> str:
    if command.kind == "owner" and command is not c.SETTINGS:
        return "owner"
    if command in (c.SIT, c.SIT_OUT, c.STAND_UP, c.REBUY, c.TABLES):
        return "seat"
    if command in (c.RESULT, c.REVIEW, c.STATE, c.INVITE, c.NEXT_ADDRESS, c.PAST_HANDS):
        return "look"
    return ""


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
