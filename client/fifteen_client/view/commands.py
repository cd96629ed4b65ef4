"""Each command's key and words, and which commands are on show."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from fifteen_client.model import commands as c
from fifteen_client.model import past_hands
from fifteen_client.model.commands import Command
from fifteen_client.model.inputs import Do
from fifteen_client.model.set_up import next_level
from fifteen_client.model.state import AtTable
from fifteen_client.view import status
from fifteen_client.view.keys import key_name
from fifteen_client.view.types import Button
from fifteen_client.view.words import Voice, listing


class Wording(NamedTuple):
    """A key means the same on the screen and in plain mode, and never anything else.

    In plain mode, `word` and the synonyms in `also` may be cut short. Those in `whole` count only
    in full, so that adding one never makes a short form such as "pa" ambiguous.
    """

    key: str
    word: str
    note: str = ""
    also: tuple[str, ...] = ()
    whole: tuple[str, ...] = ()
    takes_text: bool = False


WORDING: dict[Command, Wording] = {
    c.CHECK: Wording("k", "check", whole=("чек",)),
    c.PLAY: Wording("p", "play", whole=("играю", "играть")),
    c.PASS: Wording("f", "pass", also=("fold",), whole=("пас", "пасую")),
    c.CALL: Wording(
        "c", "call", whole=("колл", "уравнять", "уравниваю", "отвечаю"), takes_text=True
    ),
    c.BET: Wording(
        "b",
        "bet",
        also=("raise", "raise to"),
        whole=("ставка", "ставлю", "поднять", "поднимаю", "повысить", "повышаю"),
        takes_text=True,
    ),
    c.ALL_IN: Wording("a", "all-in", also=("allin", "shove"), whole=("ва-банк", "вабанк")),
    c.DRAW: Wording(
        "d", "draw", also=("hit", "hit me", "twist"), whole=("ещё", "еще", "карту", "беру")
    ),
    c.ENOUGH: Wording(
        "e",
        "enough",
        also=("stand", "stay", "stick", "basta", "bust"),
        whole=("баста", "хватит", "довольно"),
    ),
    c.HURRY: Wording(" ", "next", whole=("hurry",)),
    c.HINT: Wording("i", "hint", "ask the expert"),
    c.HIDE: Wording("h", "hide", "your closed card", ("show", "unhide")),
    c.AUTO_PLAY: Wording(
        ".",
        "auto",
        "free moves",
        whole=("auto play", "autoplay", "turn auto on", "turn auto off"),
    ),
    c.RESULT: Wording("r", "result", also=("last result",)),
    c.REVIEW: Wording("y", "review", "how well you played"),
    c.STATE: Wording("=", "state", "the table in words", ("repeat", "look", "status", "who")),
    c.STANDINGS: Wording("l", "standings", "who is ahead", ("scores",)),
    c.INVITE: Wording("/", "invite", "how friends join", whole=("qr", "code", "address")),
    c.NEXT_ADDRESS: Wording(">", "other address", "for the code", whole=("next address",)),
    c.PAST_HANDS: Wording("<", "earlier hands", whole=("earlier",), takes_text=True),
    c.CHAT: Wording("t", "chat", "say something", ("say", "talk"), takes_text=True),
    c.CLAIM: Wording("@", "claim", "to a seat", whole=("answer claim",)),
    c.SIT: Wording("j", "sit", also=("sit in", "sit down", "join", "back")),
    c.SIT_OUT: Wording("o", "sit out", "keep your seat", ("away",)),
    c.STAND_UP: Wording("u", "stand up", "just watch", ("watch",)),
    c.REBUY: Wording("$", "rebuy", "get more chips", ("buy",)),
    c.TABLES: Wording("#", "tables", "see or change", ("table",), takes_text=True),
    c.START: Wording("s", "start", also=("start game", "deal")),
    c.PAUSE: Wording("z", "pause"),
    c.RESUME: Wording("g", "resume", also=("go", "go on", "unpause")),
    c.SETTINGS: Wording(",", "settings", "clock, speed, more", whole=("set", "set up")),
    c.ADD_BOT: Wording("+", "add bot", also=("add a bot",), takes_text=True),
    c.REMOVE_BOT: Wording("-", "remove bot", takes_text=True),
    c.KICK: Wording("!", "kick", "remove someone", takes_text=True),
    c.LET_BACK: Wording("*", "let back", "undo a kick", takes_text=True),
    c.SKIP: Wording("x", "skip", "hurry this turn"),
    c.HAND_OVER: Wording("v", "hand over", "a lost seat", ("handover",), takes_text=True),
    c.LAST_HAND: Wording("w", "last hand", also=("end game",)),
    c.NEW_GAME: Wording("n", "new game", also=("play again", "again")),
    c.NEXT_LEVEL: Wording("^", "harder", whole=("next level", "level up")),
    c.MENU: Wording("m", "menu", also=("more", "commands")),
    c.HELP: Wording("?", "help", "the rules", ("rules",)),
    c.QUIT: Wording("q", "quit", also=("exit", "leave")),
}
BY_KEY = {wording.key: command for command, wording in WORDING.items()}

# The menu's groups: a key, a label and a note for each.
_GROUPS = {
    "look": ("1", "details", "table, last result"),
    "seat": ("2", "your seat", "sit out or in"),
    "owner": ("3", "run the table", "pause, bots"),
}

# The labels that change with the game. Any other is the command's word.
_LABELS: dict[Command, Callable[[AtTable, Voice], str]] = {
    c.CALL: lambda m, voice: f"call {m.legal['call'].cost}",
    c.BET: lambda m, voice: f"{_bet_word(m)} {_bet_span(m, voice)}",
    c.HURRY: lambda m, voice: "next" if voice.spoken else "hurry",
    c.HIDE: lambda m, voice: "show" if m.hidden else "hide",
    c.AUTO_PLAY: lambda m, voice: "turn auto off" if m.auto_plays else "turn auto on",
    c.NEXT_LEVEL: lambda m, voice: "next level" if voice.spoken else f"next level: {next_level(m)}",
    c.CLAIM: lambda m, voice: "claim" if voice.spoken else "answer claim",
    c.RESULT: lambda m, voice: "last result",
    c.SIT: lambda m, voice: "sit in" if m.me else "sit down",
    c.RESUME: lambda m, voice: "resume" if m.table.paused == "owner" else "go on",
    c.LAST_HAND: lambda m, voice: "end game" if m.table.phase == "waiting" else "last hand",
    c.NEW_GAME: lambda m, voice: "play again" if m.is_over else "new game",
}


def button(command: Command, model: AtTable, voice: Voice) -> Button:
    """The button for a command that is offered."""
    wording = WORDING[command]
    label = _LABELS[command](model, voice) if command in _LABELS else wording.word
    long_label = f"{label} card" if command is c.HIDE else ""
    chance = status.chance_of_going_over(model) if command is c.DRAW else None
    note = wording.note
    if voice.in_browser and command is c.BET:  # a large button has room for a word, and a note
        label, note = _bet_word(model), _bet_span(model, voice)
    elif voice.in_browser and command is c.AUTO_PLAY:
        note = "checks and plays for you"
    elif voice.in_browser and chance is not None:
        note = f"{chance:.0%} go over"
    elif chance is not None and not voice.spoken:
        label, long_label = (
            f"draw ({chance:.0%} go over)",
            f"draw ({chance:.0%} chance of going over)",
        )
    given = Do(command, turn=model.my_turn if command.kind == "move" else None)
    return Button(wording.key, label, given, note, long_label=long_label)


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


def at_hand(model: AtTable, offered: Sequence[Command]) -> list[Command]:
    """The commands that are always worth a place on the screen."""
    has_card_to_hide = model.hidden or model.table.phase != "waiting"
    wanted = [
        c.CLAIM,
        *_from_the_page(model),
        c.HINT,
        *([c.HIDE] if has_card_to_hide else []),
        c.RESULT,
        c.CHAT,
    ]
    wanted += [
        *({"solo": [c.SETTINGS], "host": [c.INVITE]}.get(model.role, [])),
        c.MENU,
        c.HELP,
        c.QUIT,
    ]
    return [command for command in wanted if command in offered]


def _from_the_page(model: AtTable) -> list[Command]:
    is_hosts_lobby = model.role == "host" and model.table.stage == "lobby"
    if model.page == "invitation" or is_hosts_lobby:
        return [c.NEXT_ADDRESS]
    return [c.PAST_HANDS] if past_hands.earlier_page(model) else []


def page_buttons(model: AtTable, offered: Sequence[Command]) -> tuple[Button, ...]:
    """What can be done from the open page."""
    if model.page == "invitation" and c.NEXT_ADDRESS in offered:
        wording = WORDING[c.NEXT_ADDRESS]
        return (Button(wording.key, wording.word, Do(c.NEXT_ADDRESS)),)
    pages = {"earlier": past_hands.earlier_page(model), "later": past_hands.later_page(model)}
    return tuple(
        Button("<", label, Do(c.PAST_HANDS, str(last)))
        for label, last in pages.items()
        if last and c.PAST_HANDS in offered
    )


def menu(
    group: str, buttons: Mapping[Command, Button]
) -> tuple[str, tuple[Button, ...], tuple[Button, ...]]:
    """The title of the menu or of one of its groups, what it lists, and the commands left out."""
    every = {k: b for k, b in buttons.items() if k.kind != "move" and k not in (c.MENU, c.HURRY)}
    listed: dict[object, Button] = {}
    for command, each in every.items():
        name = _group_of(command)
        is_alone = sum(_group_of(other) == name for other in every) == 1
        if name == group or (not group and is_alone):
            listed[command] = each
        elif not group:
            key, label, note = _GROUPS[name]
            listed[name] = Button(key, label, Do(c.MENU, name), note, words=(label,))
    title = _GROUPS[group][1].capitalize() if group in _GROUPS else "What would you like to do?"
    return title, tuple(listed.values()), tuple(b for k, b in every.items() if k not in listed)


def _group_of(command: Command) -> str:
    if command.kind == "owner" and command is not c.SETTINGS:
        return "owner"
    if command in (c.SIT, c.SIT_OUT, c.STAND_UP, c.REBUY, c.TABLES):
        return "seat"
    return (
        "look"
        if command in (c.RESULT, c.REVIEW, c.STATE, c.INVITE, c.NEXT_ADDRESS, c.PAST_HANDS)
        else ""
    )


def how_to(command: Command, voice: Voice) -> str:
    """Such as "press K", or in plain mode "type check"."""
    wording = WORDING[command]
    return f"type {wording.word}" if voice.spoken else f"press {key_name(wording.key)}"


def what_now(buttons: Sequence[Button], voice: Voice, *, is_my_turn: bool) -> str:
    """What could be typed instead of something that was refused."""
    labels = [each.label for each in buttons]
    if is_my_turn:
        return f"Your choices: {listing(labels, 'or')}."
    return f"You can type {listing([*labels, 'state', 'menu', 'help'], 'or')}."


def _bet_word(model: AtTable) -> str:
    return "raise" if "call" in model.legal else "bet"


def _bet_span(model: AtTable, voice: Voice) -> str:
    least, most = model.bet_range
    span = f"{least} to {most}" if voice.spoken else f"{least}–{most}"
    return str(least) if least == most else span
