"""Texts longer than a line: the rules, the last result, and the table in words."""

from collections.abc import Sequence

from fifteen_client.model.state import AtTable, LastGame, Report
from fifteen_client.view import status
from fifteen_client.view.form import describe_rules
from fifteen_client.view.invitation import directions
from fifteen_client.view.moments import bluff_in_words
from fifteen_client.view.narration import narrate
from fifteen_client.view.notes import is_on_table
from fifteen_client.view.seats import absence, is_sealed
from fifteen_client.view.standings import standings_page
from fifteen_client.view.words import RANK_NAMES, Page, Voice, counted, listing, sentence, signed
from fifteen_protocol.bluffs import bluffs_in
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.events import Drew, Result
from fifteen_protocol.messages import Hands, PastHand, Rules, Seat, Spectator, TableState
from fifteen_protocol.trust import short_code

_SEALED_MARK, _HELD_MARK = "■", "□"


def open_page(model: AtTable, voice: Voice, *, is_revealing: bool) -> Page | None:
    """The page on show. While cards are being turned, it must not give the result away."""
    match model.page:
        case Report(title, lines):
            return Page(title, list(lines))
        case LastGame(standings):
            return standings_page(standings, voice, final=True)
        case "help":
            return help_page(model, voice)
        case "result" | "state" if is_revealing:
            return Page("Showdown", ["The cards are being turned over."])
        case Hands(hands):
            return _past_hands_page(hands, model, voice, is_revealing=is_revealing)
        case "result":
            return result_page(model, voice)
        case "state":
            return state_page(model, voice)
        case "invitation":
            return Page("How friends join", [*map(str, directions(model.invitation, voice))])
        case "standings":
            rows = model.standings_before_result if is_revealing else model.standings
            closing = _best_lesson(model, voice) or _evening(model, voice)
            return standings_page(rows, voice, final=model.has_final_standings, closing=closing)
    return None


def _past_hands_page(
    hands: Sequence[PastHand], model: AtTable, voice: Voice, *, is_revealing: bool
) -> Page:
    lines = []
    for hand in hands:
        if not (is_revealing and hand.number == model.table.hand):
            events = (
                event for event in hand.events if not is_on_table(event) or isinstance(event, Drew)
            )
            lines += [line.text for event in events for line in narrate(event, voice)]
            lines += [*(bluff_in_words(bluff, voice) for bluff in bluffs_in(hand.events)), ""]
    return Page("Earlier hands", lines[:-1] or ["No hand has ended yet."])


def _evening(model: AtTable, voice: Voice) -> list[str]:
    """The totals over the evening's games, once this one is over."""
    if model.totals is None or not model.totals.evening:
        return []
    games = counted(max(row.games for row in model.totals.evening), "game")
    rows = [
        f"{row.place}. {sentence(voice.name(row.name) + ' ')}{signed(row.net, voice)}"
        for row in model.totals.evening
    ]
    return [f"The evening so far, over {games}:", *rows]


def _best_lesson(model: AtTable, voice: Voice) -> Sequence[str]:
    if model.best_lesson != "thinking":
        return model.best_lesson
    return [] if voice.spoken else ["Looking for this game's lesson…"]  # it is said when it comes


def rules_page(rules: Rules, voice: Voice) -> Page:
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


def help_page(model: AtTable, voice: Voice) -> Page:
    """The rules, and what is particular to this table."""
    page, terms = (
        rules_page(model.rules, voice),
        [*status.terms(model), *status.finishing_time(model)],
    )
    return page._replace(lines=[*page.lines, "", *terms]) if terms else page


def result_page(model: AtTable, voice: Voice) -> Page:
    events = model.last_result
    lines = [line.text for event in events for line in narrate(event, voice)]
    outcomes = [o for event in events if isinstance(event, Result) for o in event.outcomes if o.net]
    if outcomes:
        changes = (f"{voice.name(o.name)} {signed(o.net, voice)}" for o in outcomes)
        lines += ["", f"In all: {', '.join(changes)}."]
    return Page("Last result", lines)


def state_page(model: AtTable, voice: Voice) -> Page:
    """The whole table in words."""
    table, lines = model.table, []
    if table.phase != "waiting":
        pot = "" if model.is_at_result else f" The pot is {table.pot}."
        lines.append(f"Hand {table.hand}, {status.PHASE_NAMES[table.phase]}.{pot}")
    lines += [
        _mark(model, seat, voice) + _seat_in_words(table, seat, voice) for seat in table.seats
    ]
    if card := my_card(model, voice):
        lines.append(card)
    lines += _who_holds_the_cards(model, voice)
    if table.owner and model.role != "solo":
        lines.append(sentence(f"{voice.does(table.owner, 'run')} the table."))
    if table.spectators:
        names = (_spectator_in_words(each, voice) for each in table.spectators)
        lines.append(f"Watching: {listing(names)}.")
    lines += status.finishing_time(model)
    # Spoken, these are a lot to hear again before every move.
    if table.phase == "waiting" or not voice.spoken:
        lines += [describe_rules(model, voice), *status.terms(model)]
        lines += [*map(str, directions(model.invitation, voice)), *_about_safety(model, voice)]
    return Page(f"Table {model.welcome.table}", lines)


def my_card(model: AtTable, voice: Voice) -> str:
    if not (model.you and model.you.card):
        return ""
    if model.hidden:
        return "Your closed card is hidden."
    return f"Your closed card is {voice.card(model.you.card)}. {my_total(model)}"


def my_total(model: AtTable) -> str:
    over = ", which is over" if model.is_visibly_over else ""
    return f"Your total is {model.visible_total}{over}." if model.visible_total else ""


def _mark(model: AtTable, seat: Seat, voice: Voice) -> str:
    sealed = None if voice.spoken else is_sealed(model, seat)
    return {True: f"{_SEALED_MARK} ", False: f"{_HELD_MARK} ", None: ""}[sealed]


def _about_safety(model: AtTable, voice: Voice) -> list[str]:
    """What a sealed card is, how to get one, and the code that shows who the host is."""
    if model.role == "solo":
        return []
    sealed, held = "A sealed card", "Any other"
    if not voice.spoken:
        sealed, held = f"{_SEALED_MARK} marks a sealed card. It", f"{_HELD_MARK} marks one that"
    lines = [
        "",
        f"{sealed} is on its player's computer alone, so not even the host can read it.",
        f"{held} is held by the host's computer.",
    ]
    if model.invitation:
        lines.append(
            f"Everyone should see the same code: {short_code(model.invitation.fingerprint)}"
        )
    if model.role == "guest" and model.runs_at_host:
        lines.append("To seal your card, copy the game's folder and: uv tool install ./fifteen")
    return lines


def _spectator_in_words(spectator: Spectator, voice: Voice) -> str:
    remarks = ["waiting for a seat"] if spectator.queued else []
    if spectator.away:
        remarks.append("away")
    name = voice.name(spectator.name)
    return f"{name} ({', '.join(remarks)})" if remarks else name


def _seat_in_words(table: TableState, seat: Seat, voice: Voice) -> str:
    """A seat as a sentence: Ada has 90 chips, is the dealer and has bet 10."""
    facts = [("have", counted(seat.chips, "chip"))]
    if seat.bot:
        facts.append(("are", "a bot"))
    if seat.seat == table.dealer:
        facts.append(("are", "the dealer"))
    if word := absence(seat):
        facts.append(("are", word))
    facts += _part_in_the_hand(table, seat)
    if shown := [card for card in (seat.card, *seat.open) if card]:
        facts.append(("show", voice.cards(shown)))
    said = listing(f"{voice.verb(seat.name, verb)} {rest}" for verb, rest in facts)
    return sentence(f"{voice.name(seat.name)} {said}.")


def _part_in_the_hand(table: TableState, seat: Seat) -> list[tuple[str, str]]:
    """What a player has done in this hand, each as a verb and what follows it."""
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


def _who_holds_the_cards(model: AtTable, voice: Voice) -> list[str]:
    seals = {seat.name: is_sealed(model, seat) for seat in model.table.seats}
    sealed = [name for name, seal in seals.items() if seal]
    held = [name for name, seal in seals.items() if seal is False]
    if not held:
        return ["Every closed card is sealed."] if sealed else []
    if not sealed:
        return ["The host holds every closed card."]
    cards = listing(f"{voice.whose(name)} card" for name in held)
    return [f"The host holds {cards}. Every other closed card is sealed."]
