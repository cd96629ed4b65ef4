from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace as changed

from fifteen.history.mistakes import describe_mistake, lesson_from
from fifteen.history.review_page import best_lesson, review_page
from fifteen_bots import strategy_for
from fifteen_bots.moves import cost
from fifteen_bots.review.judge import review
from fifteen_bots.review.luck import luck
from fifteen_bots.review.reasons import DrawOdds, FreeToPlay, Price, Strength
from fifteen_bots.review.recorded import RecordedHand
from fifteen_bots.review.replay import replay
from fifteen_client.languages import best_language
from fifteen_client.strategy import Move
from fifteen_client.view.words import Voice
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.events import Drew, Missed, Moved, gains
from fifteen_protocol.messages import Rules
from tests.support.marked_language import MARKED, unmarked_words
from tests.support.recording import recorded
from tests.support.styles import at_random, styles
from tests.support.views import acted

RULES = Rules(VALUE_TABLES["quinze"], 2, 100)


def hand(card, theirs, script):
    """B's record of a heads-up hand."""
    _, events = acted(f"A check, B check, deal {theirs} {card}, A play, {script}", 100, 100)
    return RecordedHand(events, "B", [card], RULES)


RASH_CALL = hand("7c", "5d", "B play, A bet 98, B call, B draw 8s, B enough, A draw 9h, A enough")
GOOD_CALL = hand("5c", "5d", "B play, A bet 98, B call, B draw Ts, B enough, A draw Th, A enough")
RASH_DRAW = hand("Tc", "Td", "B play, A bet 1, B call, B draw 4s, B draw 9s, B enough, A enough")


def test_a_bad_call_that_won_is_luck_and_the_costliest_decision():
    found = review([RASH_DRAW, RASH_CALL, GOOD_CALL])
    assert (found.hands, found.result) == (3, -3 + 100 - 100)
    call, draw = found.costliest
    assert (call.made.action, call.better, call.solved) == ("call", Move("pass"), True)
    assert (draw.made.action, draw.better) == ("draw", Move("enough"))
    assert call.cost > 10 > 6 > draw.cost > 2
    assert review([RASH_CALL]).luck > 100 and review([GOOD_CALL]).luck < -50


def test_a_decision_costs_the_same_whatever_came_of_it():
    lost = hand("7c", "2d", "B play, A bet 98, B call, B draw 9s, B enough, A enough")
    assert review([lost]).costliest[0].cost == review([RASH_CALL]).costliest[0].cost


def test_giving_up_a_good_card_costs_what_it_was_worth():
    (mistake,) = review([hand("5c", "2d", "B pass")]).costliest
    assert mistake.better == Move("play") and mistake.cost > 3


def test_it_keeps_three_decisions_and_tells_its_progress():
    told = []
    found = review([RASH_DRAW] * 3 + [RASH_CALL], lambda *progress: told.append(progress))
    assert [mistake.made.action for mistake in found.costliest] == ["call", "draw", "draw"]
    assert told == [(1, 4), (2, 4), (3, 4), (4, 4)]


def test_the_page_shows_the_table_as_the_player_saw_it():
    text = "\n".join(review_page([RASH_CALL], Voice()).lines)
    for words in (
        "Over 1 hand you won 100 chips.",
        "The split is an estimate",
        "1. Hand 999, the betting. The pot was 102.",
        "A: bet 98, all-in.",
        "You (dealer): 7♣, 98 chips left.",
        "Your move: call 98. Better: pass.",
        "Paying 98 would make the pot 200, so you need to win 49% of it",
    ):
        assert words in text
    assert "5♦" not in text
    spoken = "\n".join(review_page([RASH_CALL], Voice(spoken=True)).lines)
    assert "the seven of clubs" in spoken and spoken.isascii()
    assert review_page([], Voice()).lines == ["You have no finished hand to review."]


def test_the_best_lesson_is_the_costliest_decision_with_its_reason():
    what, why, better = best_lesson([RASH_DRAW, RASH_CALL, GOOD_CALL], Voice())
    assert what == "In hand 999 you called 98 with 7♣."
    assert why.startswith("Paying 98 would make the pot 200, so you need to win 49% of it")
    assert better.startswith("Passing was better, by about ")
    assert " ".join(best_lesson([RASH_CALL], Voice(spoken=True))).isascii()

    what, why, better = best_lesson([RASH_DRAW], Voice())
    assert what == "In hand 999 you drew with a total of 14."
    assert why.startswith("The chance of going over was 92%")  # all but 4 aces, of 50 cards
    assert better.startswith("Stopping was better")


def test_good_play_is_praised_and_a_move_that_the_host_made_is_no_lesson():
    assert best_lesson([GOOD_CALL], Voice())[0].startswith("Well played.")
    assert best_lesson([], Voice()) == []
    passed = hand("5c", "2d", "B pass")
    events = [changed(e, forced=True) if isinstance(e, Moved) else e for e in passed.events]
    found = review([replace(passed, events=events)] * 3 + [RASH_DRAW])
    assert found.costliest[0].made.forced and found.lesson.made.action == "draw"


@pytest.mark.parametrize(
    ("card", "script", "words"),
    [
        ("5c", "B pass", "Saying play costs nothing"),
        ("5c", "B play, A bet 4, B pass", "Paying 4 would make the pot 12, so you need to win 33%"),
        ("7c", "B play, A bet 8, B bet 98, A pass", "too weak for that bet"),
        ("2c", "B play, A bet 1, B call, B enough, A enough", "going over was 0%"),
    ],
)
def test_each_kind_of_mistake_has_its_reason(card, script, words):
    assert words in best_lesson([hand(card, "Td", script)], Voice())[1]


@pytest.mark.parametrize(
    ("stack", "price"),
    [
        (100, "Paying 98 would make the pot 300 if the others called too, so you need to win 33%"),
        (50, "Paying 48 would let you play for 150 of the pot if the others called too, so"),
    ],
)
def test_a_price_says_how_its_pot_follows_from_the_one_shown(stack, price):
    deal = "A check, B check, C check, deal 5d 7c 4h, A play, B play, C play"
    play = "A bet 98, B call, C pass, B draw 8s, B enough, A enough"
    _, events = acted(f"{deal}, {play}", 100, stack, 100)
    text = "\n".join(review_page([RecordedHand(events, "B", ["7c"], RULES)], Voice()).lines)
    assert "The pot was 104." in text and price in text


def test_the_price_of_a_raise_is_what_is_left_to_pay():
    raised = hand("7c", "5d", "B play, A bet 4, B bet 12, A bet 98, B call, B enough, A enough")
    text = "\n".join(review_page([raised], Voice()).lines)
    assert "The pot was 114." in text and "Your move: call 86." in text
    assert "Paying 86 would make the pot 200, so you need to win 43% of it." in text


@pytest.mark.parametrize("spoken", [False, True])
def test_every_word_of_a_review_is_translated(spoken, hasty):
    voice = Voice(spoken=spoken, language=MARKED)
    players = [at_random(Random(1)), at_random(Random(2)), styles()["caller"]]
    hands = recorded(players, 30, ante=2, chips=10_000, limit="pot")
    lines = review_page([*hands[:3], replace(RASH_CALL, cards=[None])], voice).lines
    lines += best_lesson([GOOD_CALL], voice)
    for record in hands:
        for mistake in review([record]).costliest:
            lines += [*describe_mistake(1, mistake, voice), *lesson_from(mistake, voice)]
    assert not unmarked_words(" ".join(lines))


@pytest.mark.parametrize("chips", ["1 фишку", "2 фишки", "5 фишек", "11 фишек", "21 фишку"])
def test_russian_counts_the_chips_of_a_mistake(chips):
    (mistake,) = review([RASH_DRAW]).costliest
    mistake = replace(mistake, cost=int(chips.split()[0]))
    *_, last = describe_mistake(1, mistake, Voice(language=best_language(["ru"])))
    assert f" {chips} " in last


def test_every_reason_points_towards_the_better_move():
    players = [at_random(Random(1)), styles()["caller"], styles()["caller"]]
    kinds = set()
    for record in recorded(players, 120, ante=2, chips=10_000, limit="pot"):
        for mistake in review([record]).costliest:
            view, better, reason = mistake.view, mistake.better, mistake.reason
            kinds.add(type(reason))
            if isinstance(reason, DrawOdds):
                assert (reason.drawing > reason.stopping) == (better.action == "draw")
            elif isinstance(reason, Price):
                assert (reason.share < reason.needed) == (better.action == "pass")
            elif isinstance(reason, Strength):
                made = mistake.made
                staked = (made.amount or 0) - (view.me.bet if made.action == "bet" else 0)
                assert (reason.share > reason.even) == (cost(view, better) > staked)
    assert kinds >= {DrawOdds, Price, Strength, FreeToPlay}


def test_a_hand_with_a_gap_is_left_out_and_said_to_be():
    for gone in RASH_CALL.events:
        if isinstance(gone, Moved) and not gone.amount:
            continue  # a check, a play or an enough changes nothing that is judged
        patchy = replace(RASH_CALL, events=[e for e in RASH_CALL.events if e is not gone])
        assert (review([patchy]).hands, review([patchy]).unjudged) == (0, 1), gone
    text = " ".join(review_page([replace(RASH_CALL, cards=[None])], Voice()).lines)
    assert "1 hand with gaps" in text and "won 100 chips" in text
    assert review([replace(RASH_CALL, cards=["5h"])]).unjudged == 1
    assert review([replace(RASH_CALL, name="Watcher")]).unjudged == 0


def test_drawing_against_a_rival_who_has_forfeited_is_a_mistake():
    whole = hand("7c", "2d", "B play, A bet 1, B call, B draw 4s, B enough, A enough")
    *events, _, result = whole.events
    drew = next(n for n, event in enumerate(events) if isinstance(event, Drew))
    events.insert(drew - 1, Missed("A", "over"))
    outcomes = changed(result.outcomes[0], card=None, total=None), result.outcomes[1]
    found = review([replace(whole, events=[*events, changed(result, outcomes=outcomes)])])
    assert found.hands == 1 and found.costliest[0].better == Move("enough")


@pytest.mark.parametrize("seed", range(12))
def test_a_replay_gives_the_views_that_the_host_gave(seed, hasty):
    def facts(view):
        seats = {s.name: (s.chips, s.bet, s.stake, s.status, s.open) for s in view.table.seats}
        dealt_in = {name: seat for name, seat in seats.items() if "waiting" not in seat}
        table = view.table
        return dealt_in, table.pot, table.phase, view.legal, view.you.card, view.you.total

    random, given = Random(seed), []
    wild, normal = at_random(random), strategy_for("normal", random)

    def player(view):
        return random.choice((wild, normal, normal))(view)

    def watched(view):
        given.append(view)
        return player(view)

    terms = {"ante": seed % 3, "chips": (10, 100)[seed % 2], "values": list(VALUE_TABLES)[seed % 3]}
    terms["limit"] = "pot" if seed >= 6 else "none"
    hands = recorded([watched, *[player] * (1 + seed % 5)], 6, seed, **terms)
    moments = [moment for record in hands for moment in replay(record, ())]
    mine = [view for view, event in moments if isinstance(event, Moved) and event.name == "0"]
    assert [facts(view) for view in mine] == [facts(v) for v in given if v.table.hand <= len(hands)]
    found = review(hands)
    assert found.unjudged == 0 and found.result == sum(gains(h.events)["0"] for h in hands)
    assert review_page(hands, Voice()).lines


def test_luck_comes_to_nothing_on_average_and_explains_most_of_the_swings():
    # Rivals who draw badly lose by play, and that must not be put down to luck.
    players = [styles()["caller"], styles()["greedy"], styles()["greedy"]]
    hands = recorded(players, 300, ante=2, chips=10_000)
    lucks = [luck(replay(record, ())) for record in hands]
    plays = [gains(h.events)["0"] - chips for h, chips in zip(hands, lucks, strict=True)]
    assert abs(fmean(lucks)) < 2 * stdev(lucks) / len(hands) ** 0.5 < fmean(plays)
    assert stdev(plays) < 0.75 * stdev(gains(record.events)["0"] for record in hands)
