"""Texts longer than a line: the rules, the last result, the standings, and the whole state."""

from collections.abc import Sequence

from wcwidth import wcswidth

from fifteen_client.text.narration import narrate
from fifteen_client.text.words import RANK_NAMES, Page, Voice, counted, listing, sentence
from fifteen_client.ui.situation import Situation
from fifteen_client.ui.status import PHASE_NAMES, seat_status
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.events import Result
from fifteen_protocol.messages import Rules, Standing

_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 17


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


def result_page(situation: Situation) -> Page:
    voice, events = situation.voice, situation.last_result
    lines = [line.text for event in events for line in narrate(event, voice)]
    outcomes = [o for event in events if isinstance(event, Result) for o in event.outcomes if o.net]
    if outcomes:
        changes = (f"{voice.name(o.name)} {_signed(o.net, voice)}" for o in outcomes)
        lines += ["", f"In all: {', '.join(changes)}."]
    return Page("Last result", lines)


def standings_page(standings: Sequence[Standing], voice: Voice, *, final: bool) -> Page:
    lines = _standings_in_words(standings, voice) if voice.spoken else _standings_table(standings)
    if not final or not standings:
        return Page("Standings, as of the last hand", lines)
    leaders = [row.name for row in standings if row.net == standings[0].net]
    verdict = f"{voice.names(leaders)} tie" if leaders[1:] else voice.does(leaders[0], "win")
    return Page("Final standings", [sentence(f"{verdict} the game."), "", *lines])


def state_page(situation: Situation, where: Sequence[str]) -> Page:
    table, voice = situation.table, situation.voice
    if table is None or situation.welcome is None:
        return Page("The table", [])
    hand = f"Hand {table.hand}, {PHASE_NAMES[table.phase]}. The pot is {table.pot}."
    lines = [hand] if table.phase != "waiting" else []
    for seat in table.seats:
        facts = [counted(seat.chips, "chip"), seat_status(seat, table)]
        facts += ["dealer"] * (seat.seat == table.dealer) + ["bot"] * seat.bot
        facts += ["runs the table"] * (seat.name == table.owner and situation.role != "solo")
        facts += [f"shows {voice.cards(seat.open)}"] * bool(seat.open)
        lines.append(sentence(f"{voice.does(seat.name, 'have')} {', '.join(filter(None, facts))}."))
    if card := my_card(situation):
        lines.append(card)
    if table.spectators:
        names = (voice.name(s.name) + " (waiting for a seat)" * s.queued for s in table.spectators)
        lines.append(f"Watching: {listing(names)}.")
    # Spoken, the address is a lot to hear again before every move.
    invite = table.phase == "waiting" or not voice.spoken
    return Page(f"Table {situation.welcome.table}", [*lines, *(where if invite else [])])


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


def _standings_table(standings: Sequence[Standing]) -> list[str]:
    width = max((wcswidth(row.name) for row in standings), default=0)
    top = max((chips for row in standings for chips in row.chart), default=0) or 1
    lines = [f"{'':{width + 3}} {'chips':>6} {'net':>6} {'wins':>5} {'top pot':>9}  stack"]
    for place, row in enumerate(standings, 1):
        name = row.name + " " * (width - wcswidth(row.name))
        bars = "".join(_BARS[chips * (len(_BARS) - 1) // top] for chips in _thinned(row.chart))
        lines.append(
            f"{place:>2} {name} {row.chips:>6} {row.net:>+6} {row.hands_won:>5} "
            f"{row.biggest_pot:>9}  {bars}"
        )
    return lines


def _standings_in_words(standings: Sequence[Standing], voice: Voice) -> list[str]:
    return [
        f"{place}. {sentence(voice.does(row.name, 'have'))} {counted(row.chips, 'chip')}, "
        f"{_signed(row.net, voice)}; {counted(row.hands_won, 'hand')} won, biggest pot "
        f"{row.biggest_pot}{_course(row.chart)}."
        for place, row in enumerate(standings, 1)
    ]


def _course(chart: Sequence[int]) -> str:
    return f"; the stack went {', '.join(map(str, _thinned(chart, 5)))}" if chart[1:] else ""


def _thinned(chart: Sequence[int], points: int = _CHART_WIDTH) -> Sequence[int]:
    if len(chart) <= points:
        return chart
    return [chart[step * (len(chart) - 1) // (points - 1)] for step in range(points)]


def _signed(net: int, voice: Voice) -> str:
    if not voice.spoken:
        return f"{net:+}"
    return f"up {net}" if net > 0 else f"down {-net}" if net else "level"
