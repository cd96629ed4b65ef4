"""Every command, with its key and its words, and which ones apply just now."""

from typing import NamedTuple

from fifteen_client.ui.situation import Situation
from fifteen_protocol import SEATS


class Command(NamedTuple):
    """A key means the same on the screen and typed in plain mode, and never anything else.

    In plain mode, `word` and the synonyms in `also` may be cut short. The synonyms in `whole`
    count only in full, so adding one never makes a short form such as "pa" ambiguous.
    """

    word: str
    key: str
    also: tuple[str, ...] = ()
    whole: tuple[str, ...] = ()
    takes_text: bool = False


CHECK = Command("check", "k", whole=("чек",))
PLAY = Command("play", "p", whole=("играю", "играть"))
PASS = Command("pass", "f", ("fold",), ("пас", "пасую"))
CALL = Command("call", "c", (), ("колл", "уравнять", "уравниваю", "отвечаю"), takes_text=True)
BET = Command(
    "bet",
    "b",
    ("raise", "raise to"),
    ("ставка", "ставлю", "поднять", "поднимаю", "повысить", "повышаю"),
    takes_text=True,
)
ALL_IN = Command("all-in", "a", ("allin", "shove"), ("ва-банк", "вабанк"))
DRAW = Command("draw", "d", ("hit", "hit me", "twist"), ("ещё", "еще", "карту", "беру"))
ENOUGH = Command(
    "enough", "e", ("stand", "stay", "stick", "basta", "bust"), ("баста", "хватит", "довольно")
)
MOVES = (CHECK, PLAY, PASS, CALL, BET, ALL_IN, DRAW, ENOUGH)

HURRY = Command("next", " ", whole=("hurry",))
HINT = Command("hint", "i")
HIDE = Command("hide", "h", ("show", "unhide"))
RESULT = Command("result", "r", ("last result",))
REVIEW = Command("review", "y")
STATE = Command("state", "=", ("repeat", "look", "status", "who"))
STANDINGS = Command("standings", "l", ("scores",))
CHAT = Command("chat", "t", ("say", "talk"), takes_text=True)
SIT = Command("sit", "j", ("sit in", "sit down", "join", "back"))
SIT_OUT = Command("sit out", "o", ("away",))
STAND_UP = Command("stand up", "u", ("watch",))
REBUY = Command("rebuy", "$", ("buy",))
TABLES = Command("tables", "#", ("table",), takes_text=True)

START = Command("start", "s", ("start game", "deal"))
PAUSE = Command("pause", "z")
RESUME = Command("resume", "g", ("go", "go on", "unpause"))
SPEED = Command("speed", ">", whole=("pace", "set speed"), takes_text=True)
CLOCK = Command("set clock", "@", whole=("clock",), takes_text=True)
HINTS = Command("set hints", "&", whole=("hints",), takes_text=True)
FINISH = Command("set finish", "%", whole=("finish",), takes_text=True)
ADD_BOT = Command("add bot", "+", ("add a bot",), takes_text=True)
REMOVE_BOT = Command("remove bot", "-", takes_text=True)
KICK = Command("kick", "!", takes_text=True)
LET_BACK = Command("let back", "*", takes_text=True)
SKIP = Command("skip", "x")
HAND_OVER = Command("hand over", "v", ("handover",), takes_text=True)
LAST_HAND = Command("last hand", "w", ("end game",))
NEW_GAME = Command("new game", "n", ("play again", "again"))
SETTINGS = (SPEED, CLOCK, HINTS, FINISH)
OWNER_COMMANDS = (
    *(START, PAUSE, RESUME, *SETTINGS, ADD_BOT, REMOVE_BOT),
    *(KICK, LET_BACK, SKIP, HAND_OVER, LAST_HAND, NEW_GAME),
)

MENU = Command("menu", "m", ("more", "commands"))
HELP = Command("help", "?", ("rules",))
QUIT = Command("quit", "q", ("exit", "leave"))

COMMANDS = (
    *MOVES,
    *(HURRY, HINT, HIDE, RESULT, REVIEW, STATE, STANDINGS, CHAT),
    *(SIT, SIT_OUT, STAND_UP, REBUY, TABLES),
    *OWNER_COMMANDS,
    *(MENU, HELP, QUIT),
)
BY_KEY = {command.key: command for command in COMMANDS}

EXPLANATIONS = {
    HINT: "ask the expert",
    HIDE: "your closed card",
    REVIEW: "how well you played",
    STATE: "the table in words",
    STANDINGS: "who is ahead",
    CHAT: "say something",
    SIT_OUT: "keep your seat",
    STAND_UP: "just watch",
    REBUY: "get more chips",
    TABLES: "see or change",
    SPEED: "of bots and results",
    CLOCK: "time for a turn",
    HINTS: "on or off",
    FINISH: "when to stop",
    SKIP: "hurry this turn",
    KICK: "remove someone",
    LET_BACK: "undo a kick",
    HAND_OVER: "a lost seat",
    HELP: "the rules",
}


def moves(situation: Situation) -> list[Command]:
    if situation.is_reading:
        return []
    legal = {*situation.legal, *(["all-in"] if situation.may_bet_all else [])}
    return [command for command in MOVES if command.word in legal]


def available(situation: Situation) -> list[Command]:
    """What is worth offering. The host has the last word on each."""
    table, me, welcome = situation.table, situation.me, situation.welcome
    if table is None or welcome is None:
        return [TABLES, QUIT]
    is_shared, running = situation.role != "solo", table.stage in ("running", "last_hand")
    others = [seat for seat in table.seats if seat is not me]
    broke = situation.has_no_chips and not situation.awaits_chips
    # A host of version 0.1.0 gives its games no id, and knows neither `adjust` nor `hurry`.
    adjustable = table.game is not None and table.stage != "over"
    waiting = table.phase != "waiting" and not (situation.legal or table.paused)
    must_stay = welcome.rules.style == "tournament" and me and (me.chips or situation.is_in_hand)
    conditions = {
        HURRY: situation.is_reading or (adjustable and waiting and not situation.has_company),
        HINT: welcome.rules.hints and situation.legal and not situation.lesson,
        HIDE: me,
        RESULT: situation.last_result,
        REVIEW: situation.has_review and table.stage == "over" and table.hand,
        CHAT: is_shared,
        SIT: (me.sitting_out or me.leaving) if me else not situation.is_queued,
        SIT_OUT: is_shared and me and not me.sitting_out and not must_stay,
        STAND_UP: is_shared and not must_stay and (situation.is_queued or (me and not me.leaving)),
        REBUY: welcome.rules.rebuy and broke and table.stage != "over",
        TABLES: welcome.tables > 1 and situation.role == "guest",
        START: table.stage == "lobby" and len(table.seats) > 1,
        PAUSE: running and table.paused != "owner",
        RESUME: table.paused == "owner" or table.awaited,
        **dict.fromkeys(SETTINGS, adjustable),
        ADD_BOT: len(table.seats) < SEATS and table.stage != "over",
        REMOVE_BOT: any(seat.bot for seat in others),
        KICK: is_shared and (others or table.spectators),
        LET_BACK: table.barred,
        SKIP: is_shared and situation.mover and situation.mover is not me,
        HAND_OVER: any(not seat.connected for seat in others),
        LAST_HAND: table.stage == "running",
        NEW_GAME: table.stage != "lobby",
    }
    in_charge = situation.is_owner and not situation.lesson
    return moves(situation) + [
        command
        for command in COMMANDS
        if command not in MOVES
        and conditions.get(command, True)
        and (in_charge or command not in OWNER_COMMANDS)
    ]


def is_possible(command: Command, situation: Situation) -> bool:
    """Whatever is offered, and also "all-in" for a call that takes the last chip."""
    return (command is ALL_IN and situation.call_takes_all) or command in available(situation)


def timely(situation: Situation) -> list[Command]:
    """The few commands, moves aside, that the moment calls for. The rest wait in the menu."""
    table = situation.table
    if table is None:
        return [TABLES] if situation.welcome is None else []
    if situation.trouble:
        return []
    if situation.is_reading:
        return [HURRY]
    wanted = [SIT, REBUY, START, RESUME]
    if table.phase == "waiting" and not table.paused:
        wanted += [ADD_BOT, NEW_GAME, LAST_HAND, REVIEW]
    offered = available(situation)
    return [command for command in wanted if command in offered]


def label(command: Command, situation: Situation) -> str:
    """The command's name, with what it costs or does just now."""
    legal, table, spoken = situation.legal, situation.table, situation.voice.spoken
    if command is CALL and "call" in legal:
        return f"call {legal['call'].cost}"
    if command is BET and "bet" in legal:
        least, most = situation.bet_range()
        span = f"{least} to {most}" if spoken else f"{least}–{most}"
        return f"{'raise' if 'call' in legal else 'bet'} {least if least == most else span}"
    labels = {
        HURRY: "next" if situation.is_reading or spoken else "hurry",
        HIDE: "show" if situation.hidden else "hide",
        RESULT: "last result",
        SIT: "sit in" if situation.me else "sit down",
        RESUME: "go on" if table and table.paused != "owner" else "resume",
        LAST_HAND: "end game" if table and table.phase == "waiting" else "last hand",
        NEW_GAME: "play again" if table and table.stage == "over" else "new game",
    }
    return labels.get(command, command.word)


def key_name(key: str) -> str:
    """As it is written on the key."""
    return {" ": "Space", "escape": "Esc"}.get(key, key.capitalize())


def how_to(command: Command, situation: Situation) -> str:
    """Such as "press K", or in plain mode "type check"."""
    return f"type {command.word}" if situation.voice.spoken else f"press {key_name(command.key)}"
