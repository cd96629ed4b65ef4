"""The result of a hand in a few whole sentences: who won what, why, and how it went for me."""

from itertools import groupby

from fifteen_client.view.words import Voice
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.events import Outcome, Result, Slice, uncalled

_TIE_RULE = "A tie goes to the player nearest the dealer's left, clockwise from the D."
_SIDE_POT_RULE = "Nobody can win more from a rival than they put in themselves."


def explain_result(result: Result, voice: Voice) -> list[str]:
    if result.ending == "void":
        return ["Nobody played in ten deals, so every stake goes back."]
    totals = {outcome.name: outcome.total for outcome in result.outcomes}
    pots = _pots(result)
    sentences = []
    for number, (pot, chips) in enumerate(pots):
        if result.ending == "others_passed":
            sentences.append(_won_unseen(pot.winner or "", chips, voice))
        else:
            sentences += _at_showdown(pot, chips, totals, voice, is_side_pot=number > 0)
    if not pots:
        sentences.append(_nothing_won(result, voice))
    if any(pot.reason == "tie" for pot, _ in pots):
        sentences.append(_TIE_RULE)
    if len(pots) > 1:
        sentences.append(_SIDE_POT_RULE)
    mine = next((outcome for outcome in result.outcomes if outcome.name == voice.me), None)
    if mine:
        has_won = any(pot.winner == mine.name for pot, _ in pots)
        sentences += [
            _my_unmatched_bet(result, mine),
            _my_gain(mine) if has_won else _my_loss(mine),
        ]
    return [each for each in sentences if each]


def _pots(result: Result) -> list[tuple[Slice, int]]:
    """The main pot and then the side pots, with their chips. Those with one winner count as one."""
    contested = [
        (piece, piece.chips - uncalled(result, piece))
        for piece in result.slices
        if piece.reason != "unclaimed" and piece.chips > uncalled(result, piece)
    ]
    pots = []
    for _, group in groupby(contested, key=lambda each: each[0].winner):
        pieces = list(group)
        pots.append((pieces[0][0], sum(chips for _, chips in pieces)))
    return pots


def _won_unseen(winner: str, chips: int, voice: Voice) -> str:
    if winner == voice.me:
        return f"Everyone else passed, so you win a pot of {chips}."
    return f"Everyone else passed, so {winner} wins a pot of {chips} and shows no card."


def _nothing_won(result: Result, voice: Voice) -> str:
    if result.ending == "showdown":
        return "The pot is empty, so nobody wins any chips."
    if result.last == voice.me:
        return "Everyone else passed, and left no chips for you to win."
    return f"Everyone else passed, and left no chips for {result.last} to win."


def _at_showdown(
    pot: Slice, chips: int, totals: dict[str, int | None], voice: Voice, *, is_side_pot: bool
) -> list[str]:
    if pot.winner is None:
        if is_side_pot:
            return [f"All in a side pot of {chips} are over {LIMIT}, so it joins the next pot."]
        return [f"Everyone is over {LIMIT}, so the pot of {chips} joins the next one."]
    winner, total = pot.winner, totals.get(pot.winner)
    if pot.reason == "unopposed":
        if winner == voice.me:
            return [f"You win a side pot of {chips}, which nobody else still in had paid for."]
        return [f"{winner} wins a side pot of {chips}, which nobody else still in had paid for."]
    sentences = [_won_with(winner, chips, total, voice, is_side_pot=is_side_pot)]
    rivals = [name for name in pot.claimants if name != winner]
    if pot.reason == "tie":
        sentences.append(
            _tied([name for name in rivals if totals.get(name) == total], total, voice)
        )
    elif not is_side_pot and all((totals.get(name) or LIMIT + 1) > LIMIT for name in rivals):
        sentences.append(f"Everyone else still in is over {LIMIT}.")
    return sentences


def _won_with(
    winner: str, chips: int, total: int | None, voice: Voice, *, is_side_pot: bool
) -> str:
    if winner == voice.me and is_side_pot:
        return f"You win a side pot of {chips}, with a total of {total}."
    if winner == voice.me:
        return f"You win a pot of {chips}, with a total of {total}."
    if is_side_pot:
        return f"{winner} wins a side pot of {chips}, with a total of {total}."
    return f"{winner} wins a pot of {chips}, with a total of {total}."


def _tied(names: list[str], total: int | None, voice: Voice) -> str:
    if voice.me in names:
        return f"You have {total} too."
    if len(names) == 1:
        return f"{names[0]} has {total} too."
    return f"Another {len(names)} players have {total} too."


def _my_unmatched_bet(result: Result, mine: Outcome) -> str:
    chips = sum(uncalled(result, piece) for piece in result.slices if piece.winner == mine.name)
    if chips and result.ending == "showdown":
        return f"Nobody could match {chips} of your bet, so you get that back."
    return ""


def _my_gain(mine: Outcome) -> str:
    if mine.net < 0:
        return f"You put in more than that, so you are down {-mine.net}."
    return f"You are up {mine.net}." if mine.net else ""


def _my_loss(mine: Outcome) -> str:
    if mine.net >= 0:
        return ""
    if mine.total is None:
        return f"You were out of the hand, and are down {-mine.net}."
    if mine.total > LIMIT:
        return f"You went over with {mine.total}, and are down {-mine.net}."
    return f"With {mine.total}, you are down {-mine.net}."
