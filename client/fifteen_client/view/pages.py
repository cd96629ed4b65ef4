"""Texts longer than a line: the rules, the last result and earlier hands, and which is open."""

from collections.abc import Sequence

from fifteen_client.model.state import AtTable, LastGame, ReportPage
from fifteen_client.view import status
from fifteen_client.view.invitation import directions
from fifteen_client.view.moments import bluff_in_words
from fifteen_client.view.narration import narrate
from fifteen_client.view.notes import is_on_table
from fifteen_client.view.standings import standings_page
from fifteen_client.view.table_in_words import state_page
from fifteen_client.view.words import RANK_NAMES, Page, Voice
from fifteen_protocol.bluffs import bluffs_in
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.events import Drew, Result
from fifteen_protocol.messages import Hands, PastHand, Rules


def open_page(model: AtTable, voice: Voice, *, is_revealing: bool) -> Page | None:
    """The page on show. While cards are being turned, it must not give the result away."""
    match model.page:
        case ReportPage(title, lines):
            return Page(title, list(lines))
        case LastGame(standings):
            return standings_page(standings, voice, final=True)
        case "help":
            return help_page(model, voice)
        case "result" | "state" if is_revealing:
            return Page(voice.say("Showdown"), [voice.say("The cards are being turned over.")])
        case Hands(hands) if is_revealing:
            earlier = [hand for hand in hands if hand.number != model.table.hand]
            return _past_hands_page(earlier, voice)
        case Hands(hands):
            return _past_hands_page(hands, voice)
        case "result":
            return result_page(model, voice)
        case "state":
            return state_page(model, voice)
        case "invitation":
            ways = [str(direction) for direction in directions(model.invitation, voice)]
            return Page(voice.say("How friends join"), ways)
        case "standings":
            rows = model.standings_before_result if is_revealing else model.standings
            closing = _best_lesson(model, voice) or _evening(model, voice)
            return standings_page(rows, voice, final=model.has_final_standings, closing=closing)
    return None


def rules_page(rules: Rules, voice: Voice) -> Page:
    """The rules of the game, with this table's values and ante."""
    values = ", ".join(f"{voice.say(RANK_NAMES[rank])} {rules.values[rank]}" for rank in "JQKA")
    if rules.ante:
        ante = voice.say(
            "1. Ante. Everyone puts in {ante}. Then bet before any card, or check for free.",
            ante=rules.ante,
        )
    else:
        ante = voice.say("1. Ante. Bet before any card, or check for free.")
    lines = [
        voice.say("Get the highest total that is not over {limit}, and win the pot.", limit=LIMIT),
        voice.say("Cards 2 to 10 count their number; {values}.", values=values),
        "",
        ante,
        voice.say(
            "2. Play or pass. You get one closed card, which only you see. Once someone plays, "
            "whoever passes is out. If all pass, all get new cards."
        ),
        voice.say("3. Bet. Bet, call or raise to stay in; pass and you lose what you put in."),
        voice.say("4. Draw open cards, then say enough. Nobody is told if you go over."),
        voice.say(
            "5. Showdown. A tie goes to the player nearest the dealer's left. If all are over, "
            "the pot is carried into the next hand."
        ),
        "",
        voice.say("All-in, you can win from each player only as much as you put in."),
    ]
    return Page(voice.say("How to play"), lines)


def help_page(model: AtTable, voice: Voice) -> Page:
    """The rules, and what is particular to this table."""
    page = rules_page(model.rules, voice)
    terms = [*status.terms(model, voice), *status.finishing_time(model, voice)]
    if not terms:
        return page
    return page._replace(lines=[*page.lines, "", *terms])


def result_page(model: AtTable, voice: Voice) -> Page:
    """How the last hand ended, and what each player gained or lost by it."""
    lines = []
    changes = []
    for event in model.last_result:
        lines += [line.text for line in narrate(event, voice)]
        if isinstance(event, Result):
            for outcome in event.outcomes:
                if outcome.net:
                    changes.append(f"{voice.name(outcome.name)} {voice.signed(outcome.net)}")
    if changes:
        lines += ["", voice.say("In all: {changes}.", changes=", ".join(changes))]
    return Page(voice.say("Last result"), lines)


def _past_hands_page(hands: Sequence[PastHand], voice: Voice) -> Page:
    lines: list[str] = []
    for hand in hands:
        if lines:
            lines.append("")
        lines += _past_hand(hand, voice)
    if not lines:
        lines.append(voice.say("No hand has ended yet."))
    return Page(voice.say("Earlier hands"), lines)


def _past_hand(hand: PastHand, voice: Voice) -> list[str]:
    """A hand as the log told it, with the drawn cards too."""
    lines = []
    for event in hand.events:
        if isinstance(event, Drew) or not is_on_table(event):
            lines += [line.text for line in narrate(event, voice)]
    lines += [bluff_in_words(bluff, voice) for bluff in bluffs_in(hand.events)]
    return lines


def _evening(model: AtTable, voice: Voice) -> list[str]:
    """The totals over the evening's games, once this one is over."""
    if model.totals is None or not model.totals.evening:
        return []
    games = max(row.games for row in model.totals.evening)
    lines = [
        voice.say_count(
            "The evening so far, over {count} game:",
            "The evening so far, over {count} games:",
            games,
        )
    ]
    for row in model.totals.evening:
        name = voice.say("You") if row.name == voice.me else row.name
        lines.append(f"{row.place}. {name} {voice.signed(row.net)}")
    return lines


def _best_lesson(model: AtTable, voice: Voice) -> Sequence[str]:
    if model.best_lesson != "thinking":
        return model.best_lesson
    if voice.spoken:
        return []  # it is said when it comes
    return [voice.say("Looking for this game's lesson…")]
