"""The rules on three cards, for a newcomer's phone and for the room's screen."""

from itertools import groupby
from typing import NamedTuple

from fifteen_client.view.words import RANK_NAMES, Voice
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.messages import Rules


class RuleCard(NamedTuple):
    """One of the rule cards. `cards` are its picture, with None face down."""

    title: str
    text: str
    cards: tuple[str | None, ...]


def rule_cards(rules: Rules, voice: Voice) -> tuple[RuleCard, ...]:
    aim = RuleCard(
        voice.say("Get close to {limit}", limit=LIMIT),
        voice.say(
            "The highest total that is not over {limit} wins the pot. "
            "Cards count their number; {values}.",
            limit=LIMIT,
            values=_values(rules, voice),
        ),
        ("7h", "8s"),
    )
    betting = RuleCard(
        voice.say("Bet on one card"),
        voice.say(
            "You may bet before the deal. Then look at your closed card, and play or pass. "
            "More bets follow: match them to stay in, or pass to drop out."
        ),
        (None,),
    )
    drawing = RuleCard(
        voice.say("Draw, if you dare"),
        voice.say(
            "Take open cards until you say enough. "
            "If you go over, nobody is told until the showdown. "
            "A tie goes to the player nearest the dealer's left."
        ),
        (None, "4d", "Kc"),
    )
    return aim, betting, drawing


def _values(rules: Rules, voice: Voice) -> str:
    """What the cards with no number count, such as "jack, queen and king 10; ace 1"."""
    items = []
    for points, ranks in groupby("JQKA", rules.values.get):
        names = voice.all_of(voice.say(RANK_NAMES[rank]) for rank in ranks)
        item = voice.say_in("what cards count", "{ranks} {points}", ranks=names, points=points)
        items.append(item)
    return "; ".join(items)
