"""Every command, with its key and its words, and which ones apply just now."""

from collections.abc import Callable
from typing import NamedTuple

from fifteen_client.ui.situation import Situation
from fifteen_protocol import SEATS


class Command(NamedTuple):
    """A key means the same on the screen and typed in plain mode, and never anything else."""

    word: str
    key: str
    also: tuple[str, ...] = ()
    takes_text: bool = False


CHECK = Command("check", "k")
PLAY = Command("play", "p")
PASS = Command("pass", "f", ("fold",))
CALL = Command("call", "c", takes_text=True)
BET = Command("bet", "b", ("raise", "raise to"), takes_text=True)
ALL_IN = Command("all-in", "a", ("allin", "shove"))
DRAW = Command("draw", "d", ("hit", "hit me", "twist"))
ENOUGH = Command("enough", "e", ("stand", "stay", "stick", "basta", "bust"))
MOVES = (CHECK, PLAY, PASS, CALL, BET, ALL_IN, DRAW, ENOUGH)

HINT = Command("hint", "i")
HIDE = Command("hide", "h", ("show", "unhide"))
RESULT = Command("result", "r", ("last result",))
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
ADD_BOT = Command("add bot", "+", ("add a bot",), takes_text=True)
REMOVE_BOT = Command("remove bot", "-", takes_text=True)
KICK = Command("kick", "!", takes_text=True)
SKIP = Command("skip", "x")
HAND_OVER = Command("hand over", "v", ("handover",), takes_text=True)
LAST_HAND = Command("last hand", "w", ("end game",))
NEW_GAME = Command("new game", "n", ("play again", "again"))
OWNER_COMMANDS = (
    *(START, PAUSE, RESUME, ADD_BOT, REMOVE_BOT),
    *(KICK, SKIP, HAND_OVER, LAST_HAND, NEW_GAME),
)

MENU = Command("menu", "m", ("more", "commands"))
HELP = Command("help", "?", ("rules",))
QUIT = Command("quit", "q", ("exit", "leave"))

COMMANDS = (
    *MOVES,
    *(HINT, HIDE, RESULT, STATE, STANDINGS, CHAT, SIT, SIT_OUT, STAND_UP, REBUY, TABLES),
    *OWNER_COMMANDS,
    *(MENU, HELP, QUIT),
)

EXPLANATIONS = {
    HINT: "ask the expert",
    HIDE: "your closed card",
    STATE: "the table in words",
    STANDINGS: "who is ahead",
    CHAT: "say something",
    SIT_OUT: "keep your seat",
    STAND_UP: "just watch",
    REBUY: "get more chips",
    TABLES: "see or change",
    SKIP: "hurry this turn",
    KICK: "remove someone",
    HAND_OVER: "a lost seat",
    HELP: "the rules",
}


def moves(situation: Situation) -> list[Command]:
    legal = {*situation.legal, *(["all-in"] if "bet" in situation.legal else [])}
    return [command for command in MOVES if command.word in legal]


def available(situation: Situation) -> list[Command]:
    """What is worth offering. The host has the last word on each."""
    table, me, welcome = situation.table, situation.me, situation.welcome
    if table is None or welcome is None:
        return [TABLES, QUIT]
    social, running = situation.role != "solo", table.stage in ("running", "last_hand")
    others = [seat for seat in table.seats if seat is not me]
    broke = situation.is_broke and not situation.awaits_chips
    conditions = {
        HINT: welcome.rules.hints and situation.legal,
        HIDE: me,
        RESULT: situation.last_result,
        CHAT: social,
        SIT: (me.sitting_out or me.leaving) if me else not situation.is_queued,
        SIT_OUT: social and me and not me.sitting_out,
        STAND_UP: social and (situation.is_queued or (me and not me.leaving)),
        REBUY: welcome.rules.rebuy and broke and table.stage != "over",
        TABLES: welcome.tables > 1 and situation.role == "guest",
        START: table.stage == "lobby" and len(table.seats) > 1,
        PAUSE: running and table.paused != "owner",
        RESUME: table.paused == "owner",
        ADD_BOT: len(table.seats) < SEATS and table.stage != "over",
        REMOVE_BOT: any(seat.bot for seat in others),
        KICK: social and (others or table.spectators),
        SKIP: social and situation.mover and situation.mover is not me,
        HAND_OVER: any(not seat.connected for seat in others),
        LAST_HAND: table.stage == "running",
        NEW_GAME: table.stage != "lobby",
    }
    return moves(situation) + [
        command
        for command in COMMANDS
        if command not in MOVES
        and conditions.get(command, True)
        and (situation.is_owner or command not in OWNER_COMMANDS)
    ]


def is_possible(command: Command, situation: Situation) -> bool:
    """Whatever is offered, and also "all-in" for a call that takes the last chip."""
    call, me = situation.legal.get("call"), situation.me
    means_call = command is ALL_IN and call and me and call.cost == me.chips
    return bool(means_call) or command in available(situation)


def pressing(situation: Situation) -> list[Command]:
    """The few commands, moves aside, that the moment calls for. The rest wait in the menu."""
    table = situation.table
    if table is None:
        return [TABLES] if situation.welcome is None else []
    stalled = table.phase == "waiting" and not table.paused
    wanted = [SIT, REBUY, START, RESUME]
    wanted += [ADD_BOT] if stalled else []
    wanted += [NEW_GAME, LAST_HAND] if stalled else []
    wanted += [NEW_GAME] if table.resumed and situation.role != "guest" and not stalled else []
    offered = available(situation)
    return [command for command in wanted if command in offered]


def label(command: Command, situation: Situation) -> str:
    """The command's name, with what it costs or does just now."""
    legal, table = situation.legal, situation.table
    least, most = situation.bet_range()
    span = f"{least} to {most}" if situation.voice.spoken else f"{least}–{most}"
    labels: dict[Command, Callable[[], str]] = {
        CALL: lambda: f"call {legal['call'].cost}",
        BET: lambda: f"{'raise' if 'call' in legal else 'bet'} {span}",
        HIDE: lambda: "show" if situation.hidden else "hide",
        RESULT: lambda: "last result",
        SIT: lambda: "sit in" if situation.me else "sit down",
        LAST_HAND: lambda: "end game" if table and table.phase == "waiting" else "last hand",
        NEW_GAME: lambda: "play again" if table and table.stage == "over" else "new game",
    }
    return labels[command]() if command in labels else command.word
