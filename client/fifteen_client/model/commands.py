"""Every command at a table: when it is offered, and the function that carries it out.

To add one, add a row here, and its key and words in view/wording.py. Every console then has it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from msgspec.structs import replace

from fifteen_client.model import (
    auto_play,
    claims,
    language,
    leaving,
    moves,
    owner,
    past_hands,
    set_up,
    tables,
)
from fifteen_client.model.effects import MakeReport, Send
from fifteen_client.model.notes import BegunTooEarly, ChatTooLong, NotOffered, Refused
from fifteen_client.model.questions import ChatText, Menu
from fifteen_client.model.state import AtTable, OpenPage, UpdateResult, ask
from fifteen_protocol import SEATS, limits, requests
from fifteen_protocol.fields import Action
from fifteen_protocol.text import tidy

CommandHandler = Callable[[AtTable, str], UpdateResult[AtTable]]
"""Carries out a command. The text is whatever was typed after it. It may raise Refused."""


@dataclass(frozen=True, eq=False)
class Command:
    """Something that a person can ask for.

    Each `kind` but "local" needs the link to the host. A "move" answers my turn, a "request" is
    anything else that the host is asked for, and an "owner" command is a request that only the
    table's owner may make. The command is offered only while `when` returns a true value.
    """

    name: str
    kind: Literal["move", "local", "request", "owner"]
    run: CommandHandler
    when: Callable[[AtTable], object] = lambda model: True
    keeps_page: bool = False  # any other command closes the open page

    def __repr__(self) -> str:
        return self.name


def is_offered(command: Command, model: AtTable) -> bool:
    """Whether the command can be given now. The host accepts whatever is offered."""
    if command.kind != "local" and model.link != "up":
        return False
    if command.kind == "owner" and not model.is_owner:
        return False
    return bool(command.when(model))


def offered(model: AtTable) -> list[Command]:
    return [command for command in COMMANDS if is_offered(command, model)]


def require_offered(command: Command, model: AtTable) -> None:
    if not is_offered(command, model):
        raise Refused(NotOffered(command.name))


def give(model: AtTable, command: Command, text: str, turn: int | None) -> UpdateResult[AtTable]:
    """Carry out a command, which closes any question and page. Raises Refused.

    `turn` is the turn that was open when the person began to give it. A move fits no other.
    """
    require_offered(command, model)
    if command.kind == "move" and turn != model.my_turn:
        raise Refused(BegunTooEarly())
    page_before = model.page
    shows_final_standings = page_before == "standings" and model.is_over
    if command.keeps_page or (shows_final_standings and command is not STANDINGS):
        # The page stays in sight, unless the command opens another.
        return command.run(replace(model, question=None), text)
    model, effects = command.run(replace(model, question=None, page=None), text)
    if model.page == page_before:  # asking for the page that was open closes it
        model = replace(model, page=None)
    return model, effects


# What commands do, where it takes only a few lines


def _move(action: Action, run: CommandHandler | None = None) -> Command:
    """Make the command for a move, offered whenever the host lists that move as legal."""
    run = run or partial(moves.move, action)
    return Command(action, "move", run, lambda model: action in model.legal)


def _send(request: requests.Request) -> CommandHandler:
    return lambda model, text: (model, [Send(request)])


def _show(page: OpenPage) -> CommandHandler:
    return lambda model, text: (replace(model, page=page), [])


def _toggle_hidden(model: AtTable, text: str) -> UpdateResult[AtTable]:
    # The hint goes too, since it would give the card away.
    return replace(model, hidden=not model.hidden, hint=None), []


def _sit(model: AtTable, text: str) -> UpdateResult[AtTable]:
    if model.is_onlooker:  # an onlooker gave no name, so must leave and join again with one
        return leaving.quit_now(model)
    return model, [Send(requests.Sit())]


def _next_address(model: AtTable, text: str) -> UpdateResult[AtTable]:
    assert model.invitation is not None  # the command is offered only then
    return replace(model, invitation=model.invitation.moved_on(1), page="invitation"), []


def _review(model: AtTable, text: str) -> UpdateResult[AtTable]:
    if model.report_progress:  # a report is being written already
        return model, []
    return replace(model, report_progress=(0, 0)), [MakeReport("review", model.language)]


def _chat(model: AtTable, text: str) -> UpdateResult[AtTable]:
    text = tidy(text)
    if not text:
        return ask(model, ChatText())
    if len(text) > limits.CHAT_LENGTH:
        raise Refused(ChatTooLong(len(text)))
    return model, [Send(requests.Say(text))]


# When they are offered. These follow the host's own conditions in game/seating.py.


def _is_shared(model: AtTable) -> bool:
    """Whether other people can join this game."""
    return model.role != "solo"


def _is_waiting_for_bots(model: AtTable) -> bool:
    is_hand_in_play = model.table.phase != "waiting" and not model.table.paused
    is_my_turn = bool(model.legal)
    return is_hand_in_play and not is_my_turn and not model.has_company


def _is_knocked_out(model: AtTable) -> bool:
    return bool(model.me and model.is_broke(model.me) and not model.rules.rebuy)


def _has_cards_to_come(model: AtTable) -> bool:
    """Whether I am seated and still in the game. Hidden cards count, so that I can unhide them."""
    return bool(model.me) and (model.hidden or not _is_knocked_out(model))


def _may_sit(model: AtTable) -> bool:
    if me := model.me:
        return (me.sitting_out or me.leaving) and not _is_knocked_out(model)
    mine = next((each for each in model.table.spectators if each.name == model.name), None)
    return model.is_onlooker or bool(mine and mine.may_sit)


def _may_sit_out(model: AtTable) -> bool:
    if not _is_shared(model) or model.is_tournament or model.is_over:
        return False
    return model.me is not None and not model.me.sitting_out and not _is_knocked_out(model)


def _may_stand_up(model: AtTable) -> bool:
    me = model.me
    if me is None:
        return model.is_queued
    must_stay = model.is_tournament and model.is_under_way and not model.is_broke(me)
    return _is_shared(model) and not (must_stay or me.leaving)


def _may_rebuy(model: AtTable) -> bool:
    return model.rules.rebuy and model.has_no_chips and not (model.awaits_chips or model.is_over)


def _may_start(model: AtTable) -> bool:
    ready = [seat for seat in model.table.seats if not (seat.sitting_out or seat.leaving)]
    return model.table.stage == "lobby" and len(ready) > 1


def _may_add_bot(model: AtTable) -> bool:
    return len(model.table.seats) < SEATS and model.table.takes_newcomers and not model.is_over


def _may_go_up_a_level(model: AtTable) -> bool:
    return model.role == "solo" and model.is_over and set_up.next_level(model) is not None


def _has_other_addresses(model: AtTable) -> bool:
    return model.invitation is not None and len(model.invitation.addresses) > 1


def _has_past_hands(model: AtTable) -> bool:
    """Whether a hand has ended, for a guest who keeps no history of their own."""
    return model.runs_at_host and model.table.hands_played > 0


def _may_pause(model: AtTable) -> bool:
    return model.is_under_way and model.table.paused != "owner"


def _may_change_table(model: AtTable) -> bool:
    return model.welcome.tables > 1 and model.role == "guest"


def _has_others(model: AtTable) -> bool:
    return len(model.table.seats) + len(model.table.spectators) > 1


def _may_hand_over(model: AtTable) -> bool:
    return not model.is_over and any(not seat.connected for seat in model.table.seats)


def _may_go_all_in(model: AtTable) -> bool:
    return model.may_bet_all or model.call_takes_all


def _may_review(model: AtTable) -> bool:
    return model.has_review and model.is_over and model.table.hand > 0


def _may_change_settings(model: AtTable) -> bool:
    return model.role == "solo" or not model.is_over


def _has_bots(model: AtTable) -> bool:
    return any(seat.bot for seat in model.table.seats)


def _may_skip(model: AtTable) -> bool:
    is_anothers_turn = model.mover is not None and model.mover != model.me
    return _is_shared(model) and is_anothers_turn


# The commands, in the order of the menu

CHECK = _move("check")
PLAY = _move("play")
PASS = _move("pass", moves.fold)
CALL = _move("call", moves.call)
BET = _move("bet", moves.bet)
ALL_IN = Command("all_in", "move", moves.all_in, _may_go_all_in)
DRAW = _move("draw")
ENOUGH = _move("enough")

HURRY = Command("hurry", "request", _send(requests.Hurry()), _is_waiting_for_bots)
HINT = Command("hint", "local", moves.ask_for_hint, lambda m: m.rules.hints and m.legal)
HIDE = Command("hide", "local", _toggle_hidden, _has_cards_to_come)
AUTO_PLAY = Command("auto_play", "local", auto_play.toggle, _has_cards_to_come)
RESULT = Command("result", "local", _show("result"), lambda m: m.last_result)
REVIEW = Command("review", "local", _review, _may_review)
STATE = Command("state", "local", _show("state"))
STANDINGS = Command("standings", "local", _show("standings"))
INVITE = Command("invite", "local", _show("invitation"), lambda m: m.invitation)
NEXT_ADDRESS = Command(
    "next_address", "local", _next_address, _has_other_addresses, keeps_page=True
)
PAST_HANDS = Command("past_hands", "request", past_hands.request, _has_past_hands, keeps_page=True)
CHAT = Command("chat", "request", _chat, _is_shared)

CLAIM = Command("claim", "request", claims.open_question, lambda m: m.claim_to_answer)

SIT = Command("sit", "request", _sit, _may_sit)
SIT_OUT = Command("sit_out", "request", _send(requests.SitOut()), _may_sit_out)
STAND_UP = Command("stand_up", "request", _send(requests.Stand()), _may_stand_up)
REBUY = Command("rebuy", "request", _send(requests.Rebuy()), _may_rebuy)
TABLES = Command("tables", "request", tables.request_list, _may_change_table)

START = Command("start", "owner", _send(requests.Start()), _may_start)
PAUSE = Command("pause", "owner", _send(requests.Pause()), _may_pause)
RESUME = Command("resume", "owner", _send(requests.Resume()), lambda m: m.table.paused)
SETTINGS = Command("settings", "owner", set_up.open_settings, _may_change_settings)
ADD_BOT = Command("add_bot", "owner", owner.add_bot, _may_add_bot)
REMOVE_BOT = Command("remove_bot", "owner", owner.remove_bot, _has_bots)
KICK = Command("kick", "owner", owner.kick, lambda m: _is_shared(m) and _has_others(m))
LET_BACK = Command("let_back", "owner", owner.let_back, lambda m: m.table.barred)
SKIP = Command("skip", "owner", owner.skip, _may_skip)
HAND_OVER = Command("hand_over", "owner", owner.hand_over, _may_hand_over)
LAST_HAND = Command(
    "last_hand", "owner", owner.call_last_hand, lambda m: m.table.stage == "running"
)
NEW_GAME = Command("new_game", "owner", set_up.open_new_game, lambda m: m.table.stage != "lobby")
NEXT_LEVEL = Command("next_level", "owner", set_up.play_next_level, _may_go_up_a_level)

MENU = Command("menu", "local", lambda model, text: ask(model, Menu(text)), keeps_page=True)
LANGUAGE = Command("language", "local", language.choose_or_ask)
HELP = Command("help", "local", _show("help"))
QUIT = Command("quit", "local", leaving.quit_or_ask)

# Every command above, in order.
COMMANDS = tuple(value for value in tuple(globals().values()) if isinstance(value, Command))
BY_NAME = {command.name: command for command in COMMANDS}
