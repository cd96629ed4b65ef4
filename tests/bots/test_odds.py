from itertools import permutations

import pytest

from fifteen_bots import odds
from fifteen_bots.odds import OVER
from fifteen_bots.reading import narrow
from fifteen_protocol.cards import VALUE_TABLES

QUINZE = odds.full_deck(VALUE_TABLES["quinze"])


def test_risk_counts_the_cards_that_go_over():
    assert [odds.risk(total, QUINZE) * 13 for total in (5, 6, 10, 15)] == [0, 4, 8, 13]


def test_finish_follows_a_player_who_stops_on_twelve():
    stops = [total >= 12 for total in odds.TOTALS]
    ends = odds.finish({10: 1.0}, QUINZE, stops)
    # Directly, or by way of an ace.
    assert ends[12] == pytest.approx(1 / 13 + 1 / 13**2)
    assert ends[10] == ends[11] == 0
    assert sum(ends) == pytest.approx(1)


def test_a_drawn_card_leaves_the_deck():
    cards, only_15 = (1, 1, 2, 3, 9), [total == 15 for total in odds.TOTALS]
    orders = list(permutations(cards))
    hits = sum(any(sum(order[:n]) == 4 for n in range(5)) for order in orders)
    deck = {card: cards.count(card) for card in cards}
    assert odds.draw_worth(11, only_15, deck) == pytest.approx(hits / len(orders))


def test_a_card_is_worth_the_better_of_drawing_and_stopping():
    worth = odds.card_worth([10 <= total < OVER for total in odds.TOTALS], QUINZE)
    assert worth[10] == 1
    assert worth[9] == pytest.approx(6 / 13)


@pytest.mark.parametrize(("values", "best"), [("quinze", 5), ("ochko", 4), ("seniority", 14)])
def test_the_best_card_depends_on_the_value_table(values, best):
    assert odds.ranking(VALUE_TABLES[values], 1)[0] == best


def test_a_move_made_with_every_card_says_nothing():
    closed = {5: 0.25, 4: 0.25, 9: 0.5}
    assert narrow(closed, 1, 0.2) == pytest.approx(closed)
    assert narrow(closed, 0.25, 0) == {5: 1, 4: 0, 9: 0}
