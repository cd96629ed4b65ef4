"""Where the game stands, and what a newcomer should make of it, in a line each."""

import math
from collections.abc import Iterator

from fifteen_client.model.state import AtTable, Game, Hint
from fifteen_client.view.claims import claim_reminder
from fifteen_client.view.position import missed_turn, my_position, planned_exit
from fifteen_client.view.seats import who_is_away
from fifteen_client.view.types import Fact
from fifteen_client.view.waits import countdown, last_hand_in, late_keeper
from fifteen_client.view.words import Line, Voice, counted, duration, listing, sentence
from fifteen_protocol.cards import DECK, LIMIT
from fifteen_protocol.fields import Phase
from fifteen_protocol.messages import Seat

PHASE_NAMES: dict[Phase, str] = {
    "waiting": "waiting",
    "ante": "ante",
    "declare": "play or pass",
    "bet": "betting",
    "draw": "drawing",
    "result": "result",
}


def headline(model: AtTable, voice: Voice) -> str:
    table, mover = model.table, model.mover
    if model.is_over:
        return "Game over"
    if model.link != "up":
        return "Waiting for the host"
    if table.paused == "owner":
        return "Paused"
    if table.paused:
        who = listing(table.awaited) if table.awaited else "a player"
        return f"Paused until {who} {'come' if len(table.awaited) > 1 else 'comes'} back"
    if mover:
        return "Your turn" if mover is model.me else f"Waiting for {mover.name}"
    if table.phase == "result":
        return f"Hand {table.hand} is over"
    if late := late_keeper(model):
        return f"Waiting for {voice.whose(late.name)} computer"
    if table.phase != "waiting":
        return "Dealing" if table.phase == "draw" else "Shuffling"
    return "Waiting to start" if table.stage == "lobby" else _waiting_for_players(model)


def advice(model: AtTable, voice: Voice) -> Line:
    """The line under the headline: the guidance, unless something else has more to say."""
    if model.link != "up":
        return Line(link_trouble(model, voice), "warning")
    if not voice.in_browser and (reminder := claim_reminder(model, voice)):
        return Line(reminder, "warning")
    if aside := work_in_hand(model, voice):
        return Line(aside, "hint")
    if model.leaving and not model.legal:
        what = "The game ends" if model.leaving == "with_game" else "You leave"
        return Line(f"{what} when this hand is over.", "news")
    parts = [missed_turn(model, voice), planned_exit(model, voice), guidance(model, voice)]
    return Line(" ".join(filter(None, parts)), "news")


def link_trouble(model: Game, voice: Voice) -> str:
    """Why nothing can be sent just now."""
    how = "type quit" if voice.spoken else "close this page" if voice.in_browser else "press Q"
    if model.link == "cannot_save":
        return model.link_reason
    if isinstance(model, AtTable) and model.is_over:
        return f"The host has gone. Thank you for playing! Wait for another game, or {how}."
    if model.link == "host_stopped":
        return f"The host has saved the game. Wait, to be seated when it is back, or {how}."
    return f"{model.link_reason} Reconnecting: just wait."


def work_in_hand(model: AtTable, voice: Voice) -> str:
    """The hint, or what is being worked out in the background."""
    match model.hint:
        case Hint() if model.page == "invitation":  # it tells of the card
            return ""
        case Hint(text):
            return f"Hint. {text}"
        case "thinking":
            return "Thinking..."
        case "none_possible":
            return "There is no hint for a table like this one."
    if model.report_progress is None:
        return ""
    done, total = model.report_progress
    return f"Going over your hands: {done} of {total}." if total else "Going over your hands..."


def guidance(model: AtTable, voice: Voice) -> str:
    """A sentence or two for a newcomer, from the state of the game alone."""
    table = model.table
    if model.legal:
        return _on_my_turn(model)
    owner = voice.name(table.owner or "")
    if model.is_over:
        if model.is_owner:
            return who_is_away(model)
        return f"{owner} can start a new game." if owner else ""
    if table.paused == "deserted" and table.awaited and owner and table.owner not in table.awaited:
        return sentence(f"{owner} can go on without them.")
    if table.stage == "lobby":
        return _in_the_lobby(model)
    if (seconds := countdown(model)) is None:
        return my_position(model)
    time_left = counted(math.ceil(seconds), "second")
    if late := late_keeper(model):
        needs = f"The deal needs {voice.whose(late.name)} computer."
        return f"{needs} In {time_left}, {_cost_of_silence(model, late, voice)}."
    ending = f"The game ends in {time_left}, unless two can play."
    return " ".join(filter(None, [my_position(model), ending]))


def terms(model: AtTable) -> list[str]:
    """How this table differs from the traditional game, a sentence each."""
    rules, lines = model.rules, []
    if model.is_tournament:
        lines.append("This is a tournament: the last player with chips wins.")
    elif rules.style != "traditional":
        lines.append(f"This is a {rules.style} game.")
    if rules.limit == "pot":
        lines.append("Bets have a pot limit: you may raise by at most the pot, counting your call.")
    if rise := model.table.rise:
        lines.append(f"The ante rises to {rise.ante} at hand {rise.hand}.")
    return lines


def finishing_time(model: AtTable) -> list[str]:
    seconds = last_hand_in(model)
    return [] if seconds is None else [f"The last hand is called in {duration(seconds)}."]


def facts(model: Game, voice: Voice) -> Iterator[Fact]:
    """The hand, the table's terms, and how to join it."""
    is_dealing = isinstance(model, AtTable) and model.table.phase != "waiting"
    yield Fact("Fifteen", 2 if is_dealing else 9)
    if isinstance(model, AtTable):
        yield from _table_facts(model)
    if (invitation := model.invitation) and invitation.has_network:
        yield Fact(f"join: {invitation.addresses[0][0].short()}", 1, is_term=True)


def chance_of_going_over(model: AtTable) -> float | None:
    """The chance with one more card, going by the cards that I see. None if it is not shown."""
    total, you = model.visible_total, model.you
    if not (total and you and "draw" in model.legal and model.rules.hints) or total > LIMIT:
        return None
    seen = {you.card, *(card for seat in model.table.seats for card in seat.open)}
    points = [model.rules.values[card[0]] for card in DECK if card not in seen]
    return sum(total + more > LIMIT for more in points) / max(len(points), 1)


def _table_facts(model: AtTable) -> Iterator[Fact]:
    table, rules = model.table, model.rules
    if model.welcome.tables > 1:
        yield Fact(model.welcome.table, 7)
    if table.phase != "waiting":
        hand = f"hand {table.hand} of {rules.hands}" if rules.hands else f"hand {table.hand}"
        yield Fact("last hand" if table.stage == "last_hand" else hand, 10)
        yield Fact(PHASE_NAMES[table.phase], 6)
    if rules.style != "traditional":
        yield Fact(rules.style, 3, is_term=True)
    if rules.limit == "pot":
        yield Fact("pot limit", 3, is_term=True)
    if table.one_more:
        yield Fact("one more hand", 8, is_term=True)
    if table.rise and not model.is_over:
        yield Fact(f"ante {table.rise.ante} from hand {table.rise.hand}", 7, is_term=True)
    if (seconds := last_hand_in(model)) is not None:
        yield Fact(f"{max(math.ceil(seconds / 60), 1)} min left", 8, is_term=True)
    if model.auto_plays and model.me:
        yield Fact("auto on", 9, is_term=True)
    if table.spectators:
        yield Fact(f"{len(table.spectators)} watching", 0, is_term=True)


def _waiting_for_players(model: AtTable) -> str:
    """The headline when too few can be dealt in. It names someone who could change that."""
    ready = [seat for seat in model.table.seats if seat.chips and not seat.sitting_out]
    for seat in model.table.seats if len(ready) == 1 else ():
        is_me = seat is model.me
        if seat.sitting_out and seat.chips:
            return "Waiting for you to sit in" if is_me else f"Waiting for {seat.name} to sit in"
        if not seat.chips and model.rules.rebuy and not seat.bot:
            return "Waiting for you to rebuy" if is_me else f"Waiting for {seat.name} to rebuy"
    return "Waiting for another player" if ready else "Waiting for two players with chips"


def _in_the_lobby(model: AtTable) -> str:
    table = model.table
    if not model.is_owner:
        who = f"It is up to {table.owner} to start." if table.owner else "More players are needed."
    elif len(table.seats) < 2:
        who = "Wait for friends to join, or add a bot."
    elif table.starts_with is None:
        who = (
            who_is_away(model) or "Start the game when everyone is here. Latecomers can still join."
        )
    else:
        who = who_is_away(model)
    if table.starts_with is None:
        return who
    when = f"The game starts by itself once {table.starts_with} seats are taken."
    return f"{when} {who}".strip() if model.is_owner else when


def _on_my_turn(model: AtTable) -> str:
    legal, table = model.legal, model.table
    if "draw" in legal:
        if model.visible_total == LIMIT:
            return f"You have {LIMIT}, which is the best total. One more card would put you over."
        if model.is_visibly_over:
            return f"You are over {LIMIT}, but nobody knows. You may bluff on, or say enough."
        return f"Get close to {LIMIT} without going over. Everyone sees what you draw."
    if "play" in legal:
        passing = "all pass, all get new cards" if table.opener is None else "you pass, you are out"
        return f"Aim for {LIMIT}, not over. Playing is free; if {passing}."
    if "check" in legal and model.rules.ante:
        return "Your ante is in. Bet more before you see a card, or check to stay in for free."
    if "check" in legal:
        return "The ante: bet before you see a card, or check to stay in for free."
    lead = "The ante, before any card" if table.phase == "ante" else "Bets, before the drawing"
    stay = "call" if "call" in legal else "bet"
    or_raise = " raise," if stay == "call" and "bet" in legal else ""
    return f"{lead}: {stay} to stay in,{or_raise} or pass to drop out."


def _cost_of_silence(model: AtTable, late: Seat, voice: Voice) -> str:
    if late.status == "playing" and model.table.phase == "draw":
        return f"{voice.name(late.name)} will count as over {LIMIT}"
    return "the table goes on without it"
