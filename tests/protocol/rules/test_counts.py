"""Every way that a few tiny hands can go, counted. Any change to the rules changes a count."""

import json
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.rules import hand as rules
from fifteen_protocol.rules.inputs import ClosedCards, Decision, OpenCard, Showing
from fifteen_protocol.rules.moves import legal_moves
from tests.support.hands import begin

COUNTS = json.loads(Path(__file__).with_name("counts.json").read_text("utf-8"))


def inputs_for(hand):
    """Every legal move. Each closed card is a five, and each open card a ten."""
    match hand.waits_for:
        case "deal":
            return [ClosedCards(("5c",) * len(hand.live()))]
        case "draw":
            return [OpenCard("Tc")]
        case "showing":
            return [Showing()]
    amounts = {o.action: range(o.min, o.max + 1) if o.min else [None] for o in legal_moves(hand)}
    return [Decision(action, amount) for action in amounts for amount in amounts[action]]


@cache
def endings(hand):
    """How many ways lead from here to each kind of ending."""
    if hand.result:
        is_carried = any(piece.reason == "all_over" for piece in hand.result.slices)
        return Counter({"all_over" if is_carried else hand.result.ending: 1})
    hand = replace(hand, values=VALUE_TABLES["quinze"])
    steps = (rules.take(hand, given)[0] for given in inputs_for(hand))
    return sum((endings(replace(following, values=None)) for following in steps), Counter())


@pytest.mark.parametrize("case", COUNTS, ids=lambda case: str(case["hand"]))
def test_the_number_of_ways_that_a_hand_can_go(case):
    options = dict(case["hand"])
    hand = begin(*options.pop("stacks"), **options)
    assert endings(replace(hand, values=None)) == case["endings"]


def test_the_smallest_count_agrees_with_arithmetic():
    """Two players are all-in from the ante, so they only declare and draw."""
    # In each of ten deals: play then pass, or pass, play, pass. Or a showdown, likewise two ways.
    # Each drawer then stops on 5, stops on 15, or is stopped on 25.
    by_arithmetic = {"others_passed": 20, "showdown": 20 * 8, "all_over": 20 * 1, "void": 1}
    assert endings(replace(begin(1, 1, ante=1), values=None)) == by_arithmetic
