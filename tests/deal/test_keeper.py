"""A keeper at an honest host, through what only looks like cheating, and with broken messages."""

from base64 import b64decode

import pytest
from msgspec.structs import replace

from fifteen_client.net.keeper.notices import Reporter
from fifteen_protocol.cards import DECK, total
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import HOST
from fifteen_protocol.messages import DeckEntry, HandRecord, You
from fifteen_protocol.requests import Act
from fifteen_protocol.rules.inputs import Missing
from fifteen_protocol.rules.replay import Replay
from fifteen_server.game.sealed import Entry
from tests.support.mock_host import (
    ANN,
    BOB,
    FIRST_HAND,
    RULES,
    TO_THE_DRAW,
    TO_THE_SHOWDOWN,
    Declined,
)

pytestmark = pytest.mark.usefixtures("quick_arithmetic")


def test_the_card_and_the_total_come_from_the_log_alone(host):
    host.deal()
    card = host.seen.you.card
    host.play(f"{TO_THE_DRAW}, enough, draw", with_cards=False)
    host.show(lambda state: replace(state, you=You(ANN, next(c for c in DECK if c != card), 1)))
    assert host.seen.you == You(ANN, card, total([card], RULES.values))
    host.give_cards()
    assert host.seen.you.total == total([card, *host.log.open_cards(ANN)], RULES.values)


def test_a_restart_gives_the_same_card_and_the_same_step(host):
    host.deal()
    card = host.seen.you.card
    host.play(f"{TO_THE_DRAW}, draw", with_cards=False)
    host.job("draw", BOB, up_to=ANN)
    step = host.ann.answer()
    host.restart_ann()
    host.rejoin()
    assert host.seen.you.card == card and host.ann.answer() == step and step.data


def test_nothing_is_sent_until_the_first_state_is_judged(host):
    host.deal()
    host.play(f"{TO_THE_DRAW}, draw", with_cards=False)
    host.job("draw", BOB, up_to=ANN)
    host.welcome()
    host.send_record()
    host.send_entries()
    assert not host.ann.is_due and not host.ann.allow_move(Act(7, "enough"))
    host.show()
    assert host.ann.is_due and host.ann.allow_move(Act(7, "enough"))


def test_a_card_that_is_shown_is_not_called_sealed_until_the_result(host):
    host.deal()
    host.play(TO_THE_SHOWDOWN, with_cards=False)
    host.job("show", up_to=HOST)
    host.show()
    assert not host.seen.table.seats[ANN].sealed and host.told == []


def test_another_computer_only_observes(host):
    host.deal()
    host.play(f"{TO_THE_DRAW}, draw", with_cards=False)
    host.restart_ann(on_another_computer=True)
    host.rejoin()
    with pytest.raises(Declined):
        host.give_cards()
    assert host.seen.you == You(ANN) and host.told == ["moved_elsewhere", "elsewhere"]


def test_a_hand_is_played_out_after_moves_on_another_computer(host):
    host.deal()
    host.record(*TO_THE_DRAW.split(", "))
    host.enter("stay", bytes([ANN, BOB]))
    host.rejoin()
    host.play("enough, enough")
    assert host.seen.table.seats[ANN].card and host.told == ["moved_elsewhere"]


def test_a_call_that_was_lost_with_its_link_does_not_outlast_a_pass(host):
    host.deal()
    host.play("play, play, bet 5, bet 10")
    host.answer("call")
    host.rejoin()
    host.answer("pass")
    host.record("call")
    with pytest.raises(Cheat, match="in your name"):
        host.show()


def test_a_crash_that_loses_only_moves_is_told_once_and_costs_nothing(host):
    host.deal()
    host.play("play, play, bet 5")
    host.rewrite(4)
    host.rejoin()
    host.rejoin()
    host.play("play, bet 1, call, enough, enough")
    assert host.seen.table.seats[ANN].card and host.told == ["taken_back"]


def test_a_crash_that_loses_a_whole_hand_is_not_a_bad_deal(host):
    host.deal()
    host.welcome()
    host.show_no_hand(0)
    host.replay = None
    host.deal()
    host.play(TO_THE_SHOWDOWN)
    assert host.seen.table.seats[ANN].card and host.told == ["no_result", "taken_back"]


def test_a_crash_that_loses_a_redeal_is_not_a_bad_deal(host):
    host.deal()
    host.play("pass")
    saved = host.replay, host.log, host.entries
    host.play("pass")
    host.replay, host.log, host.entries = saved
    host.rejoin()
    host.play(f"pass, {TO_THE_SHOWDOWN}")
    assert host.seen.table.seats[ANN].card and host.told == ["taken_back", "elsewhere"]


def test_a_pass_that_was_lost_with_its_link_does_not_outlast_a_call(host):
    host.deal()
    host.play("play, play, bet 5, bet 10")
    host.answer("pass")
    host.rejoin()
    host.answer("call")
    host.record("pass")
    with pytest.raises(Cheat, match="in your name"):
        host.show()


def test_a_hand_is_played_out_after_a_pass_that_was_lost_with_its_link(host):
    host.deal()
    host.play("play, play, bet 5, bet 10")
    host.answer("pass")
    host.rejoin()
    host.play("call, enough, enough!")
    assert host.seen.table.seats[ANN].card and host.told == []


@pytest.mark.parametrize("game", ["game", "another"])
@pytest.mark.parametrize("how", ["folded", "left", "vanished"])
def test_a_hand_with_no_result_is_told_only_to_one_who_was_still_in(host, game, how):
    host.deal()
    if how == "folded":
        host.play("pass, play")
        host.answer("pass")
    elif how == "left":
        host.ann.on_leave()
    for _ in range(2):
        host.restart_ann()
        host.welcome()
        host.show_no_hand(1, game)
    assert host.told == ["no_result"] * (how == "vanished")


def test_a_missed_result_after_taking_over_another_keepers_seat(host):
    host.keepers = [ANN, BOB]
    host.deal()
    host.play("play")
    host.record("pass")
    host.welcome(name="Bob")
    host.send_record()
    host.send_entries()
    host.show_no_hand(1)
    assert host.told == []


@pytest.mark.parametrize("change", [{"edition": 2}, {"limit": "fixed"}, {"values": {"2": 1}}])
def test_a_rule_that_is_not_known_is_not_sealed(host, change):
    host.replay = Replay.begin(FIRST_HAND)
    host.replay = replace(host.replay, start=replace(FIRST_HAND, **change))
    with pytest.raises(Declined):
        host.shuffle()
    assert host.told == ["unknown_rule"] and not host.seen.table.seats[ANN].sealed


def test_a_host_with_no_record_is_played_at_unsealed_and_mentioned_once(host):
    host.replay = Replay.begin(FIRST_HAND)
    host.start_log()
    for _ in range(2):
        host.rejoin(lambda state: replace(state, you=You(ANN, "5h", 5)), deck=None)
    assert host.told == ["not_offered"] and host.seen.you.card == "5h" and not host.ann.is_due


@pytest.mark.parametrize(
    "change", [{"data": "not base64"}, {"data": "я"}, {"n": 99}, {"log": "other"}, {"n": 0}]
)
def test_a_broken_entry(host, change):
    host.deal()
    entry = DeckEntry(host.log.id, host.log.length, "stay", "AAE=")
    with pytest.raises(Cheat, match=r"cannot be read|out of order"):
        host.send(replace(entry, **change))


def test_a_false_step_names_its_keeper(host):
    host.replay = Replay.begin(FIRST_HAND)
    host.start_log()
    host.show()
    host.run_steps(up_to=HOST)
    host.entries.append(Entry("step", host.entries[-1].data))
    with pytest.raises(Cheat, match="a shuffle by itself, but its proof is false"):
        host.send_entries()


def test_a_start_with_more_seats_than_players(host):
    host.replay = replace(Replay.begin(FIRST_HAND), start=replace(FIRST_HAND, seats=(4, 5, ANN)))
    host.start_log()
    host.enter("step", host.log.make_step(b"any seed"))
    host.send_record()
    with pytest.raises(Cheat):
        host.send_entries()
        host.show_no_hand(0)


def test_a_record_with_a_gap(host):
    host.deal()
    with pytest.raises(Cheat, match="out of order"):
        host.send(HandRecord(99, ()))


def test_her_own_step_is_checked_if_it_comes_back_altered(host):
    host.replay = Replay.begin(FIRST_HAND)
    host.start_log()
    host.show()
    step = b64decode(host.ann.answer().data)
    host.entries.append(Entry("step", step[:32] + step[64:96] + step[32:64] + step[96:]))
    with pytest.raises(Cheat, match="a shuffle by Ann, but its proof is false"):
        host.send_entries()


def test_a_reshuffle_gets_no_seed_if_another_computer_made_the_first_shuffle(host):
    host.replay = Replay.begin(FIRST_HAND)
    host.keepers = ANN, BOB
    host.start_log()
    host.enter("step", host.log.make_step(b"the other computer's seed"))
    host.enter("missing", bytes([BOB]))
    host.show()
    assert host.ann.is_due and host.ann.answer().data is None


def test_a_reshuffle_in_the_drawing_is_slow_work_for_a_thread(host):
    host.replay = Replay.begin(FIRST_HAND)
    host.keepers = ANN, BOB
    host.start_log()
    host.show()
    host.run_steps()
    host.play(f"check, check, {TO_THE_DRAW}")
    host.play("draw", with_cards=False)
    host.job("draw", BOB, up_to=BOB)
    host.send_entries()
    assert host.ann.is_drawing
    host.enter("missing", bytes([BOB]))
    host.record(Missing("Bob"))
    host.show()
    assert not host.ann.is_drawing


def test_a_player_who_goes_missing_again_is_told_of_with_a_count():
    reporter = Reporter()
    for _ in range(2):
        reporter.allow_repeats()
        reporter.warn("missing", "Bob", has_event=True)
    assert [(notice.name, notice.count) for notice in reporter.take()] == [("Bob", 2)]
