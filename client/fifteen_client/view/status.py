"""Where the game stands, in a line each: the headline, the advice under it, and the facts."""

import math
from collections.abc import Iterator, Sequence

from fifteen_client.model.state import AtTable, Hint, InSession
from fifteen_client.view.claims import claim_reminder
from fifteen_client.view.guidance import guidance
from fifteen_client.view.position import missed_turn, planned_exit
from fifteen_client.view.types import Fact
from fifteen_client.view.waits import last_hand_in, late_keeper
from fifteen_client.view.words import Line, Voice
from fifteen_protocol.cards import DECK, LIMIT
from fifteen_protocol.fields import Phase
from fifteen_protocol.phrases import Phrase

PHASE_NAMES: dict[Phase, Phrase] = {
    "waiting": Phrase.in_context("phase", "waiting"),
    "ante": Phrase.in_context("phase", "ante"),
    "declare": Phrase.in_context("phase", "play or pass"),
    "bet": Phrase.in_context("phase", "betting"),
    "draw": Phrase.in_context("phase", "drawing"),
    "result": Phrase.in_context("phase", "result"),
}
_STYLE_NAMES = {
    "club": Phrase.in_context("this table's style", "club"),
    "tournament": Phrase.in_context("this table's style", "tournament"),
}


def headline(model: AtTable, voice: Voice) -> str:
    """What the table is doing or waiting for, in a few words with no full stop."""
    table = model.table
    if model.is_over:
        return voice.say("Game over")
    if model.link != "up":
        return voice.say("Waiting for the host")
    if table.paused == "owner":
        return voice.say("Paused")
    if table.paused:
        return _paused_until(table.awaited, voice)
    if model.mover and model.mover is model.me:
        return voice.say("Your turn")
    if model.mover:
        return voice.say_in("whose move it is", "Waiting for {name}", name=model.mover.name)
    if table.phase == "result":
        return voice.say("Hand {number} is over", number=table.hand)
    late = late_keeper(model)
    if late:
        return voice.about(late.name, "Waiting for your computer", "Waiting for {name}'s computer")
    if table.phase == "draw":
        return voice.say("Dealing")
    if table.phase != "waiting":
        return voice.say("Shuffling")
    if table.stage == "lobby":
        return voice.say("Waiting to start")
    return _waiting_for_players(model, voice)


def advice(model: AtTable, voice: Voice) -> Line:
    """The line under the headline: the guidance, unless something else has more to say."""
    if model.link != "up":
        return Line(link_trouble(model, voice), "warning")
    reminder = "" if voice.in_browser else claim_reminder(model, voice)
    if reminder:
        return Line(reminder, "warning")
    aside = hint_or_progress(model, voice)
    if aside:
        return Line(aside, "hint")
    if model.leaving == "with_game" and not model.legal:
        return Line(voice.say("The game ends when this hand is over."), "news")
    if model.leaving and not model.legal:
        return Line(voice.say("You leave when this hand is over."), "news")
    parts = [missed_turn(model, voice), planned_exit(model, voice), guidance(model, voice)]
    return Line(" ".join(filter(None, parts)), "news")


def link_trouble(model: InSession, voice: Voice) -> str:
    """Why nothing can be sent just now."""
    if model.link == "cannot_save":
        return voice.say(model.link_reason)
    if isinstance(model, AtTable) and model.is_over:
        what = voice.say("The host has gone. Thank you for playing!")
        what_to_do = _wait_for_another_game(voice)
    elif model.link == "host_stopped":
        what = voice.say("The host has saved the game.")
        what_to_do = _wait_for_the_host(voice)
    else:
        what = voice.say(model.link_reason)
        what_to_do = voice.say("Reconnecting: just wait.")
    return f"{what} {what_to_do}"


def hint_or_progress(model: AtTable, voice: Voice) -> str:
    """The hint, or what is being worked out in the background."""
    match model.hint:
        case Hint() if model.page == "invitation":  # it tells of the card
            return ""
        case Hint(text):
            return f"{voice.say('Hint.')} {voice.say(text)}"
        case "thinking":
            return voice.say("Thinking...")
        case "none_possible":
            return voice.say("There is no hint for a table like this one.")
    if model.report_progress is None:
        return ""
    done, total = model.report_progress
    if not total:
        return voice.say("Going over your hands...")
    return voice.say("Going over your hands: {done} of {total}.", done=done, total=total)


def terms(model: AtTable, voice: Voice) -> list[str]:
    """How this table differs from the traditional game, a sentence each."""
    rules = model.rules
    rise = model.table.rise
    lines = []
    if model.is_tournament:
        lines.append(voice.say("This is a tournament: the last player with chips wins."))
    elif rules.style == "club":
        lines.append(voice.say("This is a club game."))
    if rules.limit == "pot":
        lines.append(
            voice.say(
                "Bets have a pot limit: you may raise by at most the pot, counting your call."
            )
        )
    if rise:
        lines.append(
            voice.say(
                "The ante rises to {ante} at hand {number}.", ante=rise.ante, number=rise.hand
            )
        )
    return lines


def finishing_time(model: AtTable, voice: Voice) -> list[str]:
    """A sentence on when the game ends, if it has a finishing time."""
    seconds = last_hand_in(model)
    if seconds is None:
        return []
    return [voice.say("The last hand is called in {time}.", time=voice.duration(seconds))]


def facts(model: InSession, voice: Voice) -> Iterator[Fact]:
    """The hand, the table's terms, and how to join it."""
    is_dealing = isinstance(model, AtTable) and model.table.phase != "waiting"
    yield Fact(voice.say("Fifteen"), worth=2 if is_dealing else 9)
    if isinstance(model, AtTable):
        yield from _hand_facts(model, voice)
        yield from _term_facts(model, voice)
    invitation = model.invitation
    if invitation and invitation.has_network:
        address, _ = invitation.addresses[0]
        yield Fact(voice.say("join: {address}", address=address.short()), worth=1, is_term=True)


def chance_of_going_over(model: AtTable) -> float | None:
    """The chance with one more card, going by the cards that I see. None if it is not shown."""
    if "draw" not in model.legal or not model.rules.hints or model.you is None:
        return None
    total = model.visible_total
    if not total or total > LIMIT:
        return None
    seen = {model.you.card}
    for seat in model.table.seats:
        seen.update(seat.open)
    unseen = [card for card in DECK if card not in seen]
    too_high = [card for card in unseen if total + model.rules.values[card[0]] > LIMIT]
    return len(too_high) / max(len(unseen), 1)


def _paused_until(awaited: Sequence[str], voice: Voice) -> str:
    if not awaited:
        return voice.say("Paused until a player comes back")
    if len(awaited) == 1:
        return voice.say("Paused until {name} comes back", name=awaited[0])
    return voice.say("Paused until {names} come back", names=voice.all_of(awaited))


def _waiting_for_players(model: AtTable, voice: Voice) -> str:
    """The headline when too few can be dealt in. It names someone who could change that."""
    seats = model.table.seats
    ready = [seat for seat in seats if seat.chips and not seat.sitting_out]
    if not ready:
        return voice.say("Waiting for two players with chips")
    if len(ready) == 1:
        for seat in seats:
            if seat.sitting_out and seat.chips:
                return voice.about(
                    seat.name, "Waiting for you to sit in", "Waiting for {name} to sit in"
                )
            if not seat.chips and model.rules.rebuy and not seat.bot:
                return voice.about(
                    seat.name, "Waiting for you to rebuy", "Waiting for {name} to rebuy"
                )
    return voice.say("Waiting for another player")


def _wait_for_another_game(voice: Voice) -> str:
    if voice.spoken:
        return voice.say("Wait for another game, or type quit.")
    if voice.in_browser:
        return voice.say("Wait for another game, or close this page.")
    return voice.say("Wait for another game, or press Q.")


def _wait_for_the_host(voice: Voice) -> str:
    if voice.spoken:
        return voice.say("Wait, to be seated when it is back, or type quit.")
    if voice.in_browser:
        return voice.say("Wait, to be seated when it is back, or close this page.")
    return voice.say("Wait, to be seated when it is back, or press Q.")


def _hand_facts(model: AtTable, voice: Voice) -> Iterator[Fact]:
    table = model.table
    if model.welcome.tables > 1:
        yield Fact(model.welcome.table, worth=7)
    if table.phase == "waiting":
        return
    if table.stage == "last_hand":
        hand = voice.say_in("this hand is", "last hand")
    elif model.rules.hands:
        hand = voice.say("hand {number} of {hands}", number=table.hand, hands=model.rules.hands)
    else:
        hand = voice.say("hand {number}", number=table.hand)
    yield Fact(hand, worth=10)
    yield Fact(voice.say(PHASE_NAMES[table.phase]), worth=6)


def _term_facts(model: AtTable, voice: Voice) -> Iterator[Fact]:
    table = model.table
    rules = model.rules
    if rules.style != "traditional":
        style = _STYLE_NAMES.get(rules.style, rules.style)
        yield Fact(voice.say(style), worth=3, is_term=True)
    if rules.limit == "pot":
        yield Fact(voice.say("pot limit"), worth=3, is_term=True)
    if table.one_more:
        yield Fact(voice.say("one more hand"), worth=8, is_term=True)
    if table.rise and not model.is_over:
        text = voice.say(
            "ante {ante} from hand {number}", ante=table.rise.ante, number=table.rise.hand
        )
        yield Fact(text, worth=7, is_term=True)
    seconds = last_hand_in(model)
    if seconds is not None:
        minutes = max(math.ceil(seconds / 60), 1)
        yield Fact(voice.say("{minutes} min left", minutes=minutes), worth=8, is_term=True)
    if model.auto_plays and model.me:
        yield Fact(voice.say_in("it is on now", "auto on"), worth=9, is_term=True)
    if table.spectators:
        text = voice.say_count("{count} watching", "{count} watching", len(table.spectators))
        yield Fact(text, worth=0, is_term=True)
