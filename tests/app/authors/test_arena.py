"""`fifteen.match`, and the scoreboard that it shares with the arena."""

import statistics
import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

import fifteen
from fifteen.authors.arena import match as matches
from fifteen.authors.arena.luck import DealLuck, luck_of_draw
from fifteen.authors.arena.match import PlayedHand
from fifteen.authors.arena.scoreboard import Scoreboard
from fifteen_client import IllegalMove, Move
from fifteen_protocol.cards import DECK, VALUE_TABLES
from fifteen_protocol.events import HandBegan, Moved
from fifteen_protocol.settings import GameSettings
from tests.benchmarks import intervals
from tests.support.styles import at_random, styles

CALLER = styles()["caller"]


@pytest.mark.parametrize(("hands", "words"), [(1, "over 1 hand,"), (2, "over 2 hands,")])
def test_a_report_counts_its_hands_in_words(hands, words):
    assert words in str(fifteen.match("easy", "easy", hands=hands, seed=1))


def test_an_interval_leaves_out_the_luck_and_what_each_seat_is_worth():
    random, score = Random(1), Scoreboard(GameSettings(ante=2))
    skill = [random.gauss(1, 4) for _ in range(401)]
    for number, chips in enumerate(skill):
        luck, seat = random.uniform(-50, 50), 30 if number % 2 else -30
        won = {"A": chips + luck + seat, "B": -chips - luck - seat}
        won = dict(sorted(won.items(), reverse=seat < 0))
        score.add(PlayedHand(number, won, {"A": luck, "B": -luck}, {}, ()))
    report = score.report({"B": "guest", "A": "easy"})
    (b, a), [lead] = report.contestants, report.leads
    batches = [statistics.mean(skill[start : start + 16]) for start in range(0, 400, 16)]
    margin = 2.064 * statistics.stdev(batches) * (16 / 401) ** 0.5  # t for 24 degrees of freedom
    assert (a.mean, a.margin) == pytest.approx((statistics.mean(skill) / 2, margin / 2), rel=0.01)
    assert (b.mean, lead.mean, lead.margin) == pytest.approx((-a.mean, 2 * a.mean, 2 * a.margin))
    assert (lead.name, lead.over, lead.clear) == ("A", "B", True)


@pytest.mark.parametrize("seats", range(2, 7))
def test_luck_is_exactly_zero_over_all_the_cards_that_could_come(seats, monkeypatch):
    """That is why the estimate is unbiased against any player, with or without a memory."""
    draws, deals = [], []

    def every_draw(hand, card):
        draws.append([luck_of_draw(hand, other) for other in hand.deck()])
        return luck_of_draw(hand, card)

    def every_deal(self, hand, of=DealLuck.of):
        # Each seat's card adds a term of its own, so it is enough to give each seat every card.
        rounds = [(DECK * 2)[start : start + seats] for start in range(len(DECK))]
        dealt = (zip(hand.entrants, cards, strict=True) for cards in rounds)
        others = [tuple(replace(e, closed=card) for e, card in pairs) for pairs in dealt]
        deals.append([of(self, replace(hand, entrants=entrants)) for entrants in others])
        return of(self, hand)

    monkeypatch.setattr(matches, "luck_of_draw", every_draw)
    monkeypatch.setattr(DealLuck, "of", every_deal)
    players = [CALLER, "easy", *[at_random(Random(seats))] * (seats - 2)]
    fifteen.match(*players, hands=15, seed=seats, values=list(VALUE_TABLES)[seats % 3])
    for chances in draws, deals:
        assert any(abs(luck[0]) > 0.01 for outcomes in chances for luck in outcomes)
        for outcomes in chances:
            assert all(abs(sum(place)) < 1e-6 for place in zip(*outcomes, strict=True))
            assert all(abs(sum(luck)) < 1e-6 for luck in outcomes)


def test_intervals_cover_the_truth_and_are_tighter_for_players_who_remember():
    found = intervals.simulate(intervals.TABLES["2 that remember"], matches=50, hands=60)
    assert found.truth == 0 and found.covered >= 0.88 and found.hands_saved > 1.5
    assert abs(found.bias) < 1.5 * found.bias_margin


def test_a_seed_repeats_a_match_and_contestants_keep_their_order():
    def decide(view):
        return CALLER(view)

    first, again, other = (
        fifteen.match("easy", decide, "easy", hands=40, seed=seed) for seed in (1, 1, 2)
    )
    assert first == again != other and (first.hands, first.unit) == (40, "antes")
    kinds = [(score.name, score.kind) for score in first.contestants]
    assert kinds == [("easy", "easy"), ("decide", "strategy"), ("easy 2", "easy")]
    assert sum(score.mean for score in first.contestants) == pytest.approx(0)


def test_a_strategy_sees_the_latest_events_and_a_view_that_it_keeps_never_changes():
    kept = []

    def decide(view):
        kept.append((view, tuple(view.events)))
        return CALLER(view)

    fifteen.match(decide, "easy", hands=300, seed=1)
    for view, events in kept[::20]:
        assert tuple(view.events) == events and view.events[::-7] == events[::-7]
        assert view.this_hand[0].number == view.table.hand and view.events[-1] is events[-1]
    assert len(kept[-1][0].events) == 2000


def test_the_styles_and_limits_reach_the_table():
    def events(kind, **terms):
        hands = []
        report = fifteen.match(styles()["blind all-in"], CALLER, on_hand=hands.append, **terms)
        return report.unit, [e for hand in hands for e in hand.events if isinstance(e, kind)]

    assert max(e.amount or 0 for e in events(Moved, hands=4, chips=50)[1]) == 48
    for terms in {"style": "club"}, {"limit": "pot"}:
        assert (
            max(e.amount or 0 for e in events(Moved, hands=4, **terms)[1] if e.phase == "ante") == 2
        )
    unit, began = events(HandBegan, hands=71, style="tournament")
    assert (unit, [e.ante for e in began[::10]]) == ("chips", [2, 3, 5, 8, 12, 18, 2, 3])


@pytest.mark.parametrize(
    ("move", "says"),
    [
        (Move("fold"), "`fold` is not legal now"),
        (Move("bet", 1000), "from 1 to 98"),
        (Move("bet", 7.5), "whole number"),
        (Move("bet", float("nan")), "whole number"),
        ("check", "Return a `Move`"),
        (None, "lambda gave None"),
    ],
)
def test_a_move_that_a_host_would_refuse_is_refused(move, says):
    with pytest.raises(IllegalMove, match=says):
        fifteen.match(lambda view: move, CALLER, hands=2)


@pytest.mark.parametrize(
    ("contestants", "terms", "says"),
    [
        (["easy"], {}, "2 to 6"),
        (["easy", "guest"], {}, 'easy, normal or expert, not "guest"'),
        (["easy", "easy"], {"hands": 0}, "hands is wrong. Give a whole number from 1"),
        (["easy", "easy"], {"ante": -1}, "ante is wrong"),
        (["easy", "easy"], {"ante": 101}, "more than a stack of 100"),
        (["easy", "easy"], {"style": "poker"}, "traditional, club or tournament"),
        (["easy", "easy"], {"limit": 10}, "none or pot"),
    ],
)
def test_a_match_that_cannot_be_played_says_why(contestants, terms, says):
    with pytest.raises(ValueError, match=says):
        fifteen.match(*contestants, **terms)


def test_importing_the_package_loads_nothing_else():
    program = "import sys; old = {*sys.modules}; import fifteen; print(*{*sys.modules} - old)"
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"fifteen"]
