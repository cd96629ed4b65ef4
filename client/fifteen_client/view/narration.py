"""Events as sentences. The screen, plain mode, the host's log and the history all use these."""

from collections.abc import Iterator

from fifteen_client.view.words import Line, Voice, counted, listing, sentence
from fifteen_protocol import events
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.events import Change, Event, Order, Outcome, Result, Share, Slice, uncalled
from fifteen_protocol.limits import SKIP_SECONDS

# Each is a verb and what follows it.
_CHANGES: dict[Change, tuple[str, str]] = {
    "sat": ("sit", "down"),
    "watching": ("are", "watching"),
    "queued": ("watch", "until a seat is free, as the table is full"),
    "stood": ("stand", "up to watch"),
    "left": ("have", "left"),
    "dropped": ("have", "lost the connection"),
    "returned": ("are", "back"),
    "sitting_out": ("sit", "out from the next hand"),
    "timed_out": ("sit", "out, after two turns with no answer"),
    "sitting_in": ("are", "in for the next hand"),
    "wants_chips": ("get", "new chips after this hand"),
    "rebought": ("buy", "new chips"),
    "yielded": ("give", "up the seat to a newcomer"),
    "removed": ("have", "been removed"),
    "owner": ("run", "the table"),
}
_ORDERS: dict[Order, tuple[str, str]] = {
    "start": ("start", "the game"),
    "pause": ("pause", "the game"),
    "resume": ("resume", "the game"),
    "skip": ("start", f"a countdown of at most {SKIP_SECONDS} seconds for {{name}}"),
    "kick": ("remove", "{name} from the game, between hands"),
    "hand_over": ("give", "{name}'s seat to {to}, from the next hand"),
    "last_hand": ("call", "the last hand"),
    "new_game": ("call", "a new game"),
}


def narrate(event: Event, voice: Voice) -> list[Line]:
    match event:
        case events.Lot(cards, dealer):
            drawn = ", ".join(f"{voice.name(lot.name)} {voice.card(lot.card)}" for lot in cards)
            outcome = sentence(voice.does(dealer, "deal")) if dealer else "The best cards tie"
            # In play an ace is usually 1, so its rank is mentioned only where it matters.
            ace = " (here an ace is high)" if any(lot.card[0] == "A" for lot in cards) else ""
            return [Line(f"The highest card deals first{ace}: {drawn}. {outcome}.", "news")]
        case events.HandBegan(number, dealer, stacks, ante, carried):
            text = f"Hand {number}. {sentence(voice.does(dealer, 'deal'))}."
            short = ", or goes all-in" if any(stack.chips <= ante for stack in stacks) else ""
            text += f" Everyone antes {ante}{short}." if ante else ""
            text += f" The pot starts with {carried} carried over." if carried else ""
            return [Line(text, "heading")]
        case events.Dealt(attempt):
            again = f"Everyone passed, so the cards are dealt again (deal {attempt})."
            return [Line(again if attempt > 1 else "Each player gets a closed card.", "news")]
        case events.RoundBegan(phase):
            return [Line("Betting begins." if phase == "bet" else "Drawing begins.", "news")]
        case events.Moved():
            return [] if event.action == "draw" else [Line(_move(event, voice))]
        case events.Drew(name, card, shows, stopped):
            text = f"{voice.does(name, 'draw')} {voice.card(card)}"
            if stopped:
                over = f"with any closed card {voice.does(name, 'are')} over"
                text += f": the open cards alone make {shows}, so {over}"
            return [Line(sentence(f"{text}."))]
        case Result():
            return [Line(sentence(text), "result") for text in _result(event, voice)]
        case events.Refund(reason, shares):
            why = {
                "too_few_players": "Too few can play on",
                "game_over": "The game is ending",
                "arena": "Nothing is carried here",
            }[reason]
            return [Line(f"{why}, so the carried chips go back: {_back(shares, voice)}.", "result")]
        case events.PlayerChanged(name, "handed_over", by):
            return [Line(_moved_seat(name, by, voice), "warning")]
        case events.Ordered(by, "hand_over", name, to) if name and name == to:
            allows = sentence(voice.does(by, "allow"))
            text = f"{allows} {voice.whose(name)} seat to move to a new device."
            return [Line(text, "warning")]
        case events.Ordered(by, "last_hand", one_more=True):
            return [
                Line(sentence(f"{voice.does(by, 'call')} one more hand, as the last."), "warning")
            ]
        case events.PlayerChanged(name, change):
            verb, rest = _CHANGES[change]
            return [Line(sentence(f"{voice.does(name, verb)} {rest}."), "news")]
        case events.Ordered(by, order, name, to):
            verb, rest = _ORDERS[order]
            rest = rest.format(name=voice.name(name or ""), to=voice.name(to or ""))
            return [Line(sentence(f"{voice.does(by, verb)} {rest}."), "warning")]
        case events.Adjusted():
            return [Line(sentence(f"{text}."), "warning") for text in _adjustments(event, voice)]
        case events.Readmitted(by, name):
            return [Line(sentence(f"{voice.does(by, 'let')} {voice.name(name)} back."), "warning")]
        case events.TimeCalled(minutes):
            soon = f"The last hand is called in {counted(minutes, 'minute')}."
            return [Line(soon if minutes else "Time is up, so the last hand is called.", "warning")]
        case events.Missed(name, effect):
            return [Line(_missed(name, effect, voice), "warning")]


def _moved_seat(name: str, allowed_by: str | None, voice: Voice) -> str:
    moved = sentence(f"{voice.does(name, 'are')} back, on another device")
    if allowed_by in (None, name):
        return f"{moved}."
    return f"{moved}, as {voice.name(allowed_by or '')} allowed."


def _adjustments(change: events.Adjusted, voice: Voice) -> Iterator[str]:
    sets, turns = voice.does(change.by, "set"), voice.does(change.by, "turn")
    if change.turn_time:
        yield f"{sets} the clock to {change.turn_time:g} seconds a turn"
    elif change.turn_time == 0:
        yield f"{turns} the clock off"
    if change.pace is not None:
        yield f"{sets} the bots' pause to {change.pace:g} seconds"
    if change.hints is not None:
        yield f"{turns} hints {'on' if change.hints else 'off'}"
    if change.minutes:
        yield f"{sets} the last hand for {counted(round(change.minutes), 'minute')} from now"
    elif change.minutes == 0:
        yield f"{turns} the finishing time off"


def _missed(name: str, effect: str, voice: Voice) -> str:
    outcome = {
        "unsealed": "the host holds that card this hand",
        "out": f"{voice.does(name, 'are')} out of the hand",
        "over": f"{voice.does(name, 'count')} as over {LIMIT}",
        "returned": "that passed card goes back into the deck, unseen",
    }[effect]
    return sentence(f"{voice.whose(name)} computer did not answer, so {outcome}.")


def _move(move: events.Moved, voice: Voice) -> str:
    verb, rest = {
        "bet": ("raise", f" to {move.amount}") if move.raised else ("bet", f" {move.amount}"),
        "call": ("call", f" {move.amount}"),
        "pass": ("pass", f" and {'are' if move.name == voice.me else 'is'} out")
        if move.out
        else ("pass", " for now"),
        "enough": ("have", " enough"),
    }.get(move.action, (move.action, ""))
    text = f"{voice.does(move.name, verb)}{rest}{', all-in' if move.all_in else ''}."
    return f"With no answer, {text}" if move.forced else sentence(text)


def _result(result: Result, voice: Voice) -> list[str]:
    if result.ending == "void":
        return ["Nobody played in ten deals, so the hand is void and every stake goes back."]
    totals = _showdown_totals(result)
    lines = []
    if result.ending == "showdown":
        hands = "; ".join(_hand(o, voice) for o in result.outcomes if o.name in totals)
        lines.append(f"Showdown: {hands or 'no card is shown'}.")
        if not result.slices:
            lines.append("The pot is empty, so no chips change hands.")
    elif not result.slices:
        lines.append(
            f"Everyone else passed, so {voice.does(result.last or '', 'win')} an empty pot."
        )
    contested = [piece for piece in result.slices if piece.claimants and len(piece.paid_by) > 1]
    for piece in result.slices:
        back = uncalled(result, piece)
        won = piece.chips - back
        prize = counted(won or back, "chip")
        if len(contested) > 1 and piece in contested:
            prize = f"{'the main' if piece is contested[0] else 'a side'} pot of {won}"
        lines.append(_slice(piece, prize, totals, voice))
        if won and back:
            takes = voice.does(piece.winner or "", "take")
            lines.append(f"Nobody matched {counted(back, 'chip')}, so {takes} that back.")
    return lines


def _showdown_totals(result: Result) -> dict[str, int | None]:
    """Everyone at the showdown. None is a forfeit: a claimant whose computer showed no card."""
    if result.ending != "showdown":
        return {}
    claimants = {name for piece in result.slices for name in piece.claimants}
    return {o.name: o.total for o in result.outcomes if o.card or o.name in claimants}


def _hand(outcome: Outcome, voice: Voice) -> str:
    if outcome.card is None or outcome.total is None:
        return f"{voice.does(outcome.name, 'count')} as over, with no card shown"
    who = voice.does(outcome.name, "have") if voice.spoken else voice.name(outcome.name)
    over = ", over" if outcome.total > LIMIT else ""
    return f"{who} {outcome.total}{over} ({voice.cards((outcome.card, *outcome.open))})"


def _slice(piece: Slice, prize: str, totals: dict[str, int | None], voice: Voice) -> str:
    winner = piece.winner or ""
    wins, best = voice.does(winner, "win"), totals.get(winner)
    match piece.reason:
        case "best":
            among = len(piece.claimants) < len(totals)
            rivals = f", the best of {voice.names(piece.claimants)}" if among else ""
            return f"{wins} {prize} with {best}{rivals}."
        case "tie":
            tied = voice.names(name for name in piece.claimants if totals.get(name) == best)
            return f"{tied} tie on {best}: {wins} {prize}, being nearest the dealer's left."
        case "all_over":
            everyone = "both" if len(piece.claimants) == 2 else "all"
            shown = all(totals.get(name) for name in piece.claimants)
            are = f"are {everyone}" if shown else f"{everyone} count as"
            return (
                f"{voice.names(piece.claimants)} {are} over {LIMIT}: "
                f"nobody wins {prize}, to be carried into the next hand."
            )
        case "unclaimed":
            return f"Nobody still in can claim {prize}: {_back(piece.paid_by, voice)}."
        case "unopposed" if all(share.name == winner for share in piece.paid_by):
            passed = "" if totals else "Everyone else passed. "
            return f"{passed}Nobody matched {prize}, so {voice.does(winner, 'take')} that back."
        case "unopposed" if totals:
            return f"{wins} {prize}: nobody else still in had paid that much."
        case "unopposed":
            return f"Everyone else passed, so {wins} {prize} without showing a card."


def _back(shares: tuple[Share, ...], voice: Voice) -> str:
    return listing(f"{share.chips} back to {voice.name(share.name)}" for share in shares)
