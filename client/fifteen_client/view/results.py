"""The result of a hand in a few whole sentences: who won what, why, and how it went for me.

This is the short account for a phone. narrate_result.py has the full one, for the log.
"""

from typing import NamedTuple

from fifteen_client.view.words import Voice
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.events import Outcome, Result, Slice, uncalled
from fifteen_protocol.phrases import Phrase

_TIE_RULE = Phrase("A tie goes to the player nearest the dealer's left, clockwise from the D.")
_SIDE_POT_RULE = Phrase("Nobody can win more from a rival than they put in themselves.")


class _Pot(NamedTuple):
    """Slices in a row that have the same winner. The `first` of them says how it was won."""

    first: Slice
    chips: int
    is_side_pot: bool


def explain_result(result: Result, voice: Voice) -> list[str]:
    """Say who won each pot, then any rule that decided it, and then how I fared."""
    if result.ending == "void":
        return [voice.say("Nobody played in ten deals, so every stake goes back.")]
    totals = {outcome.name: outcome.total for outcome in result.outcomes}
    pots = _pots(result)
    sentences = []
    for pot in pots:
        if result.ending == "others_passed":
            sentences.append(_won_unseen(pot, voice))
        else:
            sentences += _at_showdown(pot, totals, voice)
    if not pots:
        sentences.append(_nothing_won(result, voice))
    if any(pot.first.reason == "tie" for pot in pots):
        sentences.append(voice.say(_TIE_RULE))
    if len(pots) > 1:
        sentences.append(voice.say(_SIDE_POT_RULE))
    sentences += _how_i_fared(result, pots, voice)
    return [each for each in sentences if each]


def _how_i_fared(result: Result, pots: list[_Pot], voice: Voice) -> list[str]:
    mine = next((outcome for outcome in result.outcomes if outcome.name == voice.me), None)
    if mine is None:
        return []
    has_won = any(pot.first.winner == voice.me for pot in pots)
    net = _my_gain(mine, voice) if has_won else _my_loss(mine, voice)
    return [_my_unmatched_bet(result, voice), net]


def _pots(result: Result) -> list[_Pot]:
    """The main pot and then the side pots, leaving out chips that only go back."""
    pots: list[_Pot] = []
    for piece in result.slices:
        chips = piece.chips - uncalled(result, piece)
        if piece.reason == "unclaimed" or not chips:
            continue
        if pots and pots[-1].first.winner == piece.winner:
            pots[-1] = pots[-1]._replace(chips=pots[-1].chips + chips)
        else:
            pots.append(_Pot(piece, chips, is_side_pot=bool(pots)))
    return pots


def _won_unseen(pot: _Pot, voice: Voice) -> str:
    return voice.about(
        pot.first.winner or "",
        "Everyone else passed, so you win a pot of {chips}.",
        "Everyone else passed, so {name} wins a pot of {chips} and shows no card.",
        chips=pot.chips,
    )


def _nothing_won(result: Result, voice: Voice) -> str:
    if result.ending == "showdown":
        return voice.say("The pot is empty, so nobody wins any chips.")
    return voice.about(
        result.last or "",
        "Everyone else passed, and left no chips for you to win.",
        "Everyone else passed, and left no chips for {name} to win.",
    )


def _at_showdown(pot: _Pot, totals: dict[str, int | None], voice: Voice) -> list[str]:
    winner = pot.first.winner
    if winner is None:
        return [_carried(pot, voice)]
    if pot.first.reason == "unopposed":
        return [_won_unopposed(winner, pot, voice)]
    total = totals.get(winner)
    sentences = [_won_with(winner, pot, total, voice)]
    rivals = [name for name in pot.first.claimants if name != winner]
    if pot.first.reason == "tie":
        tied = [name for name in rivals if totals.get(name) == total]
        sentences.append(_tied(tied, total, voice))
    elif not pot.is_side_pot and all(_counts_as_over(totals.get(name)) for name in rivals):
        sentences.append(voice.say("Everyone else still in is over {limit}.", limit=LIMIT))
    return sentences


def _counts_as_over(total: int | None) -> bool:
    return total is None or total > LIMIT


def _carried(pot: _Pot, voice: Voice) -> str:
    fields = {"chips": pot.chips, "limit": LIMIT}
    if pot.is_side_pot:
        return voice.say(
            "All in a side pot of {chips} are over {limit}, so it joins the next pot.", **fields
        )
    return voice.say(
        "Everyone is over {limit}, so the pot of {chips} joins the next one.", **fields
    )


def _won_unopposed(winner: str, pot: _Pot, voice: Voice) -> str:
    return voice.about(
        winner,
        "You win a side pot of {chips}, which nobody else still in had paid for.",
        "{name} wins a side pot of {chips}, which nobody else still in had paid for.",
        chips=pot.chips,
    )


def _won_with(winner: str, pot: _Pot, total: int | None, voice: Voice) -> str:
    fields = {"chips": pot.chips, "total": total}
    if pot.is_side_pot:
        return voice.about(
            winner,
            "You win a side pot of {chips}, with a total of {total}.",
            "{name} wins a side pot of {chips}, with a total of {total}.",
            **fields,
        )
    return voice.about(
        winner,
        "You win a pot of {chips}, with a total of {total}.",
        "{name} wins a pot of {chips}, with a total of {total}.",
        **fields,
    )


def _tied(names: list[str], total: int | None, voice: Voice) -> str:
    if voice.me in names:
        return voice.say("You have {total} too.", total=total)
    if len(names) == 1:
        return voice.say("{name} has {total} too.", name=names[0], total=total)
    return voice.say_count(
        "Another {count} player has {total} too.",
        "Another {count} players have {total} too.",
        len(names),
        total=total,
    )


def _my_unmatched_bet(result: Result, voice: Voice) -> str:
    chips = sum(uncalled(result, piece) for piece in result.slices if piece.winner == voice.me)
    if not chips or result.ending != "showdown":
        return ""
    return voice.say("Nobody could match {chips} of your bet, so you get that back.", chips=chips)


def _my_gain(mine: Outcome, voice: Voice) -> str:
    if mine.net < 0:
        return voice.say("You put in more than that, so you are down {chips}.", chips=-mine.net)
    if mine.net > 0:
        return voice.say("You are up {chips}.", chips=mine.net)
    return ""


def _my_loss(mine: Outcome, voice: Voice) -> str:
    if mine.net >= 0:
        return ""
    if mine.total is None:
        return voice.say("You were out of the hand, and are down {chips}.", chips=-mine.net)
    fields = {"total": mine.total, "chips": -mine.net}
    if mine.total > LIMIT:
        return voice.say("You went over with {total}, and are down {chips}.", **fields)
    return voice.say("With {total}, you are down {chips}.", **fields)
