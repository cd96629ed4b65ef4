"""Sentences for the end of a hand, in full: what was shown, and where every chip went.

results.py has the shorter account that a phone shows.

A result divides the pot into slices, each with its own claimants and winner. There is more than one
where players put in different amounts.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from fifteen_client.view.groups import capitalize_you
from fifteen_client.view.words import Voice
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.events import Outcome, Refund, Result, Share, Slice, uncalled
from fifteen_protocol.phrases import Phrase

_Totals = dict[str, int | None]  # by name, and empty with no showdown. None is a forfeit

_REFUNDS = {
    "too_few_players": Phrase("Too few can play on, so the carried chips go back: {shares}."),
    "game_over": Phrase("The game is ending, so the carried chips go back: {shares}."),
    "arena": Phrase("Nothing is carried here, so the carried chips go back: {shares}."),
}


class _Prize(NamedTuple):
    """What a slice pays. Its `pot` is named only if more than one was contested."""

    chips: int
    pot: Literal["main", "side"] | None


def result(event: Result, voice: Voice) -> list[str]:
    """A line for the showdown, if there was one, and then for each slice of the pot."""
    if event.ending == "void":
        return [
            voice.say("Nobody played in ten deals, so the hand is void and every stake goes back.")
        ]
    lines = []
    totals: _Totals = {}
    if event.ending == "showdown":
        outcomes = _at_showdown(event)
        totals = {outcome.name: outcome.total for outcome in outcomes}
        lines.append(_showdown(outcomes, voice))
    if not event.slices:
        lines.append(_empty_pot(event, voice))
    for piece in event.slices:
        lines += _slice(event, piece, totals, voice)
    return lines


def refund(event: Refund, voice: Voice) -> str:
    """Say why the carried chips go back, and to whom."""
    return voice.say(_REFUNDS[event.reason], shares=_shares_back(event.shares, voice))


def _at_showdown(event: Result) -> list[Outcome]:
    """Those who showed a card, and the claimants whose computer showed none."""
    claimants: set[str] = set()
    for piece in event.slices:
        claimants.update(piece.claimants)
    return [each for each in event.outcomes if each.card or each.name in claimants]


def _showdown(outcomes: Sequence[Outcome], voice: Voice) -> str:
    if not outcomes:
        return voice.say("Showdown: no card is shown.")
    hands = "; ".join(_hand(outcome, voice) for outcome in outcomes)
    return voice.say("Showdown: {hands}.", hands=hands)


def _hand(outcome: Outcome, voice: Voice) -> str:
    """One item of the showdown's list."""
    name = outcome.name
    if outcome.card is None or outcome.total is None:
        return voice.about(
            name,
            "you count as over, with no card shown",
            "{name} counts as over, with no card shown",
        )
    is_over = outcome.total > LIMIT
    fields = {"total": outcome.total, "cards": voice.cards((outcome.card, *outcome.open))}
    if voice.spoken and is_over:
        return voice.about(
            name, "you have {total}, over ({cards})", "{name} has {total}, over ({cards})", **fields
        )
    if voice.spoken:
        return voice.about(
            name, "you have {total} ({cards})", "{name} has {total} ({cards})", **fields
        )
    if is_over:
        return voice.say("{name} {total}, over ({cards})", name=voice.name(name), **fields)
    return voice.say("{name} {total} ({cards})", name=voice.name(name), **fields)


def _empty_pot(event: Result, voice: Voice) -> str:
    if event.ending == "showdown":
        return voice.say("The pot is empty, so no chips change hands.")
    return voice.say("Everyone else passed, but the pot is empty, so no chips change hands.")


def _slice(event: Result, piece: Slice, totals: _Totals, voice: Voice) -> list[str]:
    """Say who gets a slice and why, and then what part of it was their own unmatched bet."""
    unmatched = uncalled(event, piece)
    is_partly_unmatched = 0 < unmatched < piece.chips
    chips = piece.chips - unmatched if is_partly_unmatched else piece.chips
    prize = _Prize(chips, _which_pot(event, piece))
    lines = [_who_gets(piece, prize, totals, voice)]
    if is_partly_unmatched:
        lines.append(_taken_back(piece.winner or "", unmatched, voice))
    return lines


def _which_pot(event: Result, piece: Slice) -> Literal["main", "side"] | None:
    contested = [each for each in event.slices if each.claimants and len(each.paid_by) > 1]
    if len(contested) < 2 or piece not in contested:
        return None
    return "main" if piece is contested[0] else "side"


def _who_gets(piece: Slice, prize: _Prize, totals: _Totals, voice: Voice) -> str:
    match piece.reason:
        case "best":
            return _best(piece, prize, totals, voice)
        case "tie":
            return _tie(piece, prize, totals, voice)
        case "all_over":
            return f"{_all_over(piece.claimants, totals, voice)} {_carried(prize, voice)}"
        case "unclaimed":
            return _unclaimed(piece, prize, voice)
        case "unopposed":
            return _unopposed(piece, prize, voice, had_showdown=bool(totals))


def _best(piece: Slice, prize: _Prize, totals: _Totals, voice: Voice) -> str:
    """Say who has the best total, and who could claim the slice if not everyone could."""
    winner = piece.winner or ""
    won = _won_with(winner, prize, totals.get(winner), voice)
    if len(piece.claimants) >= len(totals):
        return won
    claimants = voice.say("Only {names} had paid that much.", names=voice.names(piece.claimants))
    return f"{won} {claimants}"


def _tie(piece: Slice, prize: _Prize, totals: _Totals, voice: Voice) -> str:
    winner = piece.winner or ""
    best = totals.get(winner)
    tied = [name for name in piece.claimants if totals.get(name) == best]
    won = _won_tie(winner, prize, tied, best, voice)
    return capitalize_you(won, tied, voice)


def _unclaimed(piece: Slice, prize: _Prize, voice: Voice) -> str:
    return voice.say_count(
        "Nobody still in can claim {count} chip: {shares}.",
        "Nobody still in can claim {count} chips: {shares}.",
        prize.chips,
        shares=_shares_back(piece.paid_by, voice),
    )


def _unopposed(piece: Slice, prize: _Prize, voice: Voice, *, had_showdown: bool) -> str:
    """Say who gets a slice that only one player can claim."""
    winner = piece.winner or ""
    is_own_bet = all(share.name == winner for share in piece.paid_by)
    if is_own_bet and had_showdown:
        return _taken_back(winner, prize.chips, voice)
    if is_own_bet:
        passed = voice.say("Everyone else passed.")
        return f"{passed} {_taken_back(winner, prize.chips, voice)}"
    if had_showdown:
        return _won_unopposed(winner, prize, voice)
    return _won_unseen(winner, prize.chips, voice)


def _won_with(winner: str, prize: _Prize, total: int | None, voice: Voice) -> str:
    fields = {"chips": prize.chips, "total": total}
    if prize.pot == "main":
        return voice.about(
            winner,
            "You win the main pot of {chips} with {total}.",
            "{name} wins the main pot of {chips} with {total}.",
            **fields,
        )
    if prize.pot == "side":
        return voice.about(
            winner,
            "You win a side pot of {chips} with {total}.",
            "{name} wins a side pot of {chips} with {total}.",
            **fields,
        )
    return voice.about_count(
        winner,
        ("You win {count} chip with {total}.", "You win {count} chips with {total}."),
        ("{name} wins {count} chip with {total}.", "{name} wins {count} chips with {total}."),
        prize.chips,
        total=total,
    )


def _won_tie(winner: str, prize: _Prize, tied: list[str], total: int | None, voice: Voice) -> str:
    fields = {"names": voice.names(tied), "total": total}
    if prize.pot == "main":
        return voice.about(
            winner,
            "{names} tie on {total}: you win the main pot of {chips}, "
            "being nearest the dealer's left.",
            "{names} tie on {total}: {name} wins the main pot of {chips}, "
            "being nearest the dealer's left.",
            chips=prize.chips,
            **fields,
        )
    if prize.pot == "side":
        return voice.about(
            winner,
            "{names} tie on {total}: you win a side pot of {chips}, "
            "being nearest the dealer's left.",
            "{names} tie on {total}: {name} wins a side pot of {chips}, "
            "being nearest the dealer's left.",
            chips=prize.chips,
            **fields,
        )
    return voice.about_count(
        winner,
        (
            "{names} tie on {total}: you win {count} chip, being nearest the dealer's left.",
            "{names} tie on {total}: you win {count} chips, being nearest the dealer's left.",
        ),
        (
            "{names} tie on {total}: {name} wins {count} chip, being nearest the dealer's left.",
            "{names} tie on {total}: {name} wins {count} chips, being nearest the dealer's left.",
        ),
        prize.chips,
        **fields,
    )


def _all_over(claimants: Sequence[str], totals: _Totals, voice: Voice) -> str:
    fields = {"names": voice.names(claimants), "limit": LIMIT}
    all_showed = all(totals.get(name) for name in claimants)
    if all_showed and len(claimants) == 2:
        text = voice.say("{names} are both over {limit}.", **fields)
    elif all_showed:
        text = voice.say("{names} are all over {limit}.", **fields)
    elif len(claimants) == 2:
        text = voice.say("{names} both count as over {limit}.", **fields)
    else:
        text = voice.say("{names} all count as over {limit}.", **fields)
    return capitalize_you(text, claimants, voice)


def _carried(prize: _Prize, voice: Voice) -> str:
    if prize.pot == "main":
        return voice.say(
            "The main pot of {chips} is carried into the next hand.", chips=prize.chips
        )
    if prize.pot == "side":
        return voice.say("A side pot of {chips} is carried into the next hand.", chips=prize.chips)
    return voice.say_count(
        "Nobody wins, so {count} chip is carried into the next hand.",
        "Nobody wins, so {count} chips are carried into the next hand.",
        prize.chips,
    )


def _won_unopposed(winner: str, prize: _Prize, voice: Voice) -> str:
    if prize.pot == "side":
        return voice.about(
            winner,
            "You win a side pot of {chips}: nobody else still in had paid that much.",
            "{name} wins a side pot of {chips}: nobody else still in had paid that much.",
            chips=prize.chips,
        )
    return voice.about_count(
        winner,
        (
            "You win {count} chip: nobody else still in had paid that much.",
            "You win {count} chips: nobody else still in had paid that much.",
        ),
        (
            "{name} wins {count} chip: nobody else still in had paid that much.",
            "{name} wins {count} chips: nobody else still in had paid that much.",
        ),
        prize.chips,
    )


def _won_unseen(winner: str, chips: int, voice: Voice) -> str:
    return voice.about_count(
        winner,
        (
            "Everyone else passed, so you win {count} chip without showing a card.",
            "Everyone else passed, so you win {count} chips without showing a card.",
        ),
        (
            "Everyone else passed, so {name} wins {count} chip without showing a card.",
            "Everyone else passed, so {name} wins {count} chips without showing a card.",
        ),
        chips,
    )


def _taken_back(name: str, chips: int, voice: Voice) -> str:
    return voice.about_count(
        name,
        (
            "Nobody matched {count} chip, so you take that back.",
            "Nobody matched {count} chips, so you take that back.",
        ),
        (
            "Nobody matched {count} chip, so {name} takes that back.",
            "Nobody matched {count} chips, so {name} takes that back.",
        ),
        chips,
    )


def _shares_back(shares: Sequence[Share], voice: Voice) -> str:
    return voice.all_of(
        voice.about(share.name, "{chips} back to you", "{chips} back to {name}", chips=share.chips)
        for share in shares
    )
