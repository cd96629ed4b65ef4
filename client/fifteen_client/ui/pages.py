"""Texts longer than a line: the rules, the last result, and the whole state."""

from collections.abc import Sequence

from fifteen_client.text.narration import narrate
from fifteen_client.text.words import RANK_NAMES, Page, counted, listing, sentence, signed
from fifteen_client.ui import status
from fifteen_client.ui.invitation import Direction
from fifteen_client.ui.seats import HELD_MARK, SEALED_MARK, is_sealed
from fifteen_client.ui.situation import Situation
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.events import Result
from fifteen_protocol.messages import Rules, Seat, TableState


def rules_page(rules: Rules) -> Page:
    values = ", ".join(f"{RANK_NAMES[rank]} {rules.values[rank]}" for rank in "JQKA")
    ante = f"Everyone puts in {rules.ante}. Then bet" if rules.ante else "Bet"
    return Page(
        "How to play",
        [
            f"Get the highest total that is not over {LIMIT}, and win the pot.",
            f"Cards 2 to 10 count their number; {values}.",
            "",
            f"1. Ante. {ante} before any card, or check for free.",
            "2. Play or pass. You get one closed card, which only you see. Once someone plays, "
            "whoever passes is out. If all pass, all get new cards.",
            "3. Bet. Bet, call or raise to stay in; pass and you lose what you put in.",
            "4. Draw open cards, then say enough. Nobody is told if you go over.",
            "5. Showdown. A tie goes to the player nearest the dealer's left. If all are over, "
            "the pot is carried into the next hand.",
            "",
            "All-in, you can win from each player only as much as you put in.",
        ],
    )


def help_page(situation: Situation) -> Page:
    """The rules, and what is particular to this table."""
    if situation.welcome is None:
        return Page("How to play", [])
    title, lines, _ = rules_page(situation.welcome.rules)
    if terms := [*status.terms(situation), *status.finishing_time(situation)]:
        lines += ["", *terms]
    if situation.role != "solo":
        sealed, held = "A sealed card", "Any other"
        if not situation.voice.spoken:
            sealed = f"{SEALED_MARK} marks a sealed card. It"
            held = f"{HELD_MARK} marks a card that is not sealed. It"
        lines += [
            "",
            f"{sealed} is on its player's computer alone, so not even the host can read it.",
            f"{held} is held by the host's computer.",
        ]
    return Page(title, lines)


def result_page(situation: Situation) -> Page:
    voice, events = situation.voice, situation.last_result
    lines = [line.text for event in events for line in narrate(event, voice)]
    outcomes = [o for event in events if isinstance(event, Result) for o in event.outcomes if o.net]
    if outcomes:
        changes = (f"{voice.name(o.name)} {signed(o.net, voice)}" for o in outcomes)
        lines += ["", f"In all: {', '.join(changes)}."]
    return Page("Last result", lines)


def state_page(situation: Situation, directions: Sequence[Direction]) -> Page:
    table, voice = situation.table, situation.voice
    if table is None or situation.welcome is None:
        return Page("The table", [])
    lines = []
    if table.phase != "waiting":
        lines.append(f"Hand {table.hand}, {status.PHASE_NAMES[table.phase]}.")
        if table.phase != "result":
            lines[0] += f" The pot is {table.pot}."
    lines += [_seat_in_words(situation, table, seat) for seat in table.seats]
    if card := my_card(situation):
        lines.append(card)
    lines += _who_holds_the_cards(situation, table)
    if table.owner and situation.role != "solo":
        lines.append(sentence(f"{voice.does(table.owner, 'run')} the table."))
    if table.spectators:
        names = (
            f"{voice.name(each.name)} (waiting for a seat)"
            if each.queued
            else voice.name(each.name)
            for each in table.spectators
        )
        lines.append(f"Watching: {listing(names)}.")
    lines += status.finishing_time(situation)
    # Spoken, these are a lot to hear again before every move.
    if table.phase == "waiting" or not voice.spoken:
        lines += [*status.terms(situation), *map(str, directions)]
    return Page(f"Table {situation.welcome.table}", lines)


def my_card(situation: Situation) -> str | None:
    you = situation.you
    if not (you and you.card):
        return None
    if situation.hidden:
        return "Your closed card is hidden."
    return f"Your closed card is {situation.voice.card(you.card)}. {my_total(situation)}"


def my_total(situation: Situation) -> str:
    total = situation.you.total or 0 if situation.you else 0
    return f"Your total is {total}{', which is over' if total > LIMIT else ''}."


def _seat_in_words(situation: Situation, table: TableState, seat: Seat) -> str:
    """For example: Ada has 90 chips, is the dealer and has bet 10."""
    facts = [("have", counted(seat.chips, "chip"))]
    if seat.bot:
        facts.append(("are", "a bot"))
    if seat.seat == table.dealer:
        facts.append(("are", "the dealer"))
    if seat.leaving or not seat.connected:
        facts.append(("are", "leaving" if seat.leaving else "offline"))
    facts += _part_in_the_hand(table, seat)
    if shown := [card for card in (seat.card, *seat.open) if card]:
        facts.append(("show", situation.voice.cards(shown)))
    said = listing(f"{situation.voice.verb(seat.name, verb)} {rest}" for verb, rest in facts)
    return sentence(f"{situation.voice.name(seat.name)} {said}.")


def _part_in_the_hand(table: TableState, seat: Seat) -> list[tuple[str, str]]:
    """Each is a verb and what follows it."""
    if seat.status == "passed":
        return [("have", "passed")]
    if seat.status == "waiting":
        if seat.sitting_out:
            return [("are", "sitting out")]
        return [("are", "in from the next hand")] if seat.chips and table.phase != "waiting" else []
    if seat.forfeit:
        return [("count", f"as over {LIMIT}")]
    if table.phase == "result":
        return []
    facts = [] if seat.chips else [("are", "all-in")]
    done = {"check": "checked", "play": "said play", "pass": "passed for now", "enough": "enough"}
    if seat.bet:
        facts.append(("have", f"bet {seat.bet}"))
    elif seat.last in done:
        facts.append(("have", done[seat.last]))
    return facts


def _who_holds_the_cards(situation: Situation, table: TableState) -> list[str]:
    seals = {seat.name: is_sealed(situation, seat) for seat in table.seats}
    sealed = [name for name, is_sealed in seals.items() if is_sealed]
    held = [name for name, is_sealed in seals.items() if is_sealed is False]
    if not held:
        return ["Every closed card is sealed."] if sealed else []
    if not sealed:
        return ["The host holds every closed card."]
    cards = listing(f"{situation.voice.whose(name)} card" for name in held)
    return [f"The host holds {cards}. Every other closed card is sealed."]
