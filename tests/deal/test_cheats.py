"""Hosts that cheat, each refused or told, beside honest hosts that do nearly the same."""

import pytest
from msgspec.structs import replace

from fifteen_protocol.cards import DECK, VALUE_TABLES
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import HOST
from fifteen_protocol.events import Share
from fifteen_protocol.messages import NewRules, Over, You
from fifteen_protocol.requests import Act
from fifteen_protocol.rules.inputs import ClosedCards, Missing, OpenCard, Showing
from fifteen_protocol.rules.replay import Replay
from tests.support.mock_host import (
    ANN,
    BOB,
    FIRST_HAND,
    RULES,
    TO_THE_DRAW,
    TO_THE_SHOWDOWN,
    Declined,
    with_table,
)

pytestmark = pytest.mark.usefixtures("quick_arithmetic")
DEALT = ClosedCards((None, None))


@pytest.fixture(params=["live", "after a welcome", "after a restart"])
def tell(request, host):
    """Each way in which the host can send its next state."""

    def send_state(edit=lambda state: state):
        if request.param == "after a restart":
            host.restart_ann()
        host.show(edit) if request.param == "live" else host.rejoin(edit)

    send_state.is_live = request.param == "live"
    return send_state


def expect(host, tell, complaint, notice):
    """What is refused on an unbroken link may be an accident after a welcome, so it is told."""
    if tell.is_live:
        with pytest.raises(Cheat, match=complaint):
            tell()
    else:
        tell()
        assert notice in host.told


def unlock_for_the_showdown(host):
    host.deal()
    host.play(TO_THE_SHOWDOWN, with_cards=False)
    host.job("show")


def read_own_card(host):
    host.begin()
    host.play("check, check", with_cards=False)
    host.job("deal", ANN, BOB)


# Honest controls


def test_honest_hands_with_a_redeal_and_draws_need_no_notice(host, tell):
    host.deal()
    for moves in "pass, pass", "play, play", "bet 5, call", "draw":
        host.play(moves)
        tell()
    card = host.seen.you.card
    while not host.replay.hand.result:
        host.play("enough")
    tell()
    assert host.seen.table.seats[ANN].card == card is not None
    host.deal()
    assert host.told == [] and host.seen.table.seats[ANN].sealed


def test_an_honest_showdown_needs_no_notice(host, tell):
    unlock_for_the_showdown(host)
    host.record_showing()
    tell()
    assert host.told == [] and host.seen.table.phase == "result"


def test_an_honest_fold_needs_no_notice(host, tell):
    host.deal()
    host.play("play, play, bet 5, bet 10")
    host.answer("pass")
    host.record("pass")
    tell()
    assert host.told == [] and host.seen.table.seats[ANN].card is None


def test_a_timeout_that_the_player_watched_needs_no_notice(host):
    host.deal()
    host.play("pass!, play, pass!")
    assert host.told == [] and host.seen.table.phase == "result"


# Throwing in a deal


@pytest.mark.parametrize("has_a_new_log", [True, False])
def test_throwing_in_a_deal_after_reading_its_own_card(host, tell, has_a_new_log):
    read_own_card(host)
    host.start_log()
    if not has_a_new_log:
        host.log, host.entries = None, []
    expect(host, tell, "threw in a deal", "taken_back")


def test_starting_the_shuffle_again_before_any_card_is_honest(host, tell):
    host.begin()
    host.start_log()
    tell()
    host.run_steps()
    host.play("check, check")
    assert host.told == [] and host.seen.you.card


@pytest.mark.parametrize("has_read_its_card", [True, False])
def test_dropping_a_hand_for_the_next(host, tell, has_read_its_card):
    if has_read_its_card:
        read_own_card(host)
    else:
        host.begin()
        host.play("bet 5")
    host.replay = Replay.begin(replace(host.replay.start, number=2))
    host.inputs_told = None
    host.start_log()
    expect(host, tell, "before its result", "no_result")


@pytest.mark.parametrize("warning", ["no_result", "shown"])
@pytest.mark.parametrize("has_a_result", [True, False])
@pytest.mark.parametrize("ending", ["an empty table", "over"])
def test_dropping_two_hands_in_a_row(host, warning, has_a_result, ending):
    for _ in range(2):
        host.welcome()
        unlock_for_the_showdown(host) if warning == "shown" else host.deal()
    if has_a_result:
        host.record_showing() if warning == "shown" else host.play("play, pass")
        host.show()
    host.welcome()
    host.send(Over(())) if ending == "over" else host.show_no_hand(2)
    assert host.told == [warning] * (1 if has_a_result else 2)


def test_a_redeal_by_a_pass_that_was_never_sent(host, tell):
    host.deal()
    host.record("pass", "pass")
    host.start_log()
    expect(host, tell, "in your name", "moved_elsewhere")


def test_a_redeal_by_a_timeout_in_a_turn_that_was_never_offered(host, tell):
    read_own_card(host)
    host.record(DEALT, "pass!", "pass")
    host.start_log()
    tell()
    assert host.told == ["forced"]


def test_one_shuffle_for_two_deals(host, tell):
    host.deal()
    host.answer("pass")
    host.record("pass", "pass", DEALT)
    with pytest.raises(Cheat, match="two deals"):
        tell()


def test_each_deal_that_is_thrown_in_is_counted(host):
    read_own_card(host)
    for _ in range(3):
        host.start_log()
        host.rejoin()
        host.rejoin()
        host.run_steps()
        host.job("deal", ANN, BOB)
    assert host.told == ["taken_back"] * 3


def test_each_showdown_that_is_taken_back_is_counted(host):
    unlock_for_the_showdown(host)
    for first_turn in 100, 200:
        host.replay = None
        host.welcome()
        host.begin(turn=first_turn)
        host.play("check, check")
        host.play(TO_THE_SHOWDOWN, with_cards=False)
        host.job("show")
    assert host.told == ["shown", "taken_back"] * 2


def test_each_hand_that_is_taken_back_behind_another_game_is_counted(host):
    host.deal()
    for _ in range(3):
        host.play("play, pass")
        host.show_no_hand(0, "another")
        host.begin(number=1, stacks=FIRST_HAND.stacks)
        host.play("check, check")
    assert host.told == ["taken_back"] * 3


def test_playing_a_lost_hand_again_after_an_empty_table(host):
    host.deal()
    host.play("play, play, bet 50, pass")
    host.welcome()
    host.show_no_hand(0)
    host.replay = None
    host.deal()
    assert host.told == ["taken_back"]


@pytest.mark.parametrize(("game", "number"), [("game", 0), ("game", 5), ("another", 5)])
def test_changing_the_hands_number_at_an_empty_table(host, game, number):
    host.deal()
    host.play("play, pass")
    host.show_no_hand(1)
    with pytest.raises(Cheat, match="out of order"):
        host.show_no_hand(number, game)


@pytest.mark.parametrize("is_on_the_record", [True, False])
def test_keeping_her_stake_after_a_pass_that_leaves_her_in(host, is_on_the_record):
    host.begin()
    host.play("bet 50, call")
    host.play("pass") if is_on_the_record else host.answer("pass")
    host.welcome()
    host.begin(stacks=(Share("Ann", 48), Share("Bob", 152)))
    assert host.told == ["no_result"]


# Reading Ann's card


def test_sealing_her_card_with_its_own_seed(host):
    host.begin()
    host.play("check, check", with_cards=False)
    host.start_log()
    for order in "deal", None:
        while host.log.due is not None:
            host.enter("step", host.log.make_step(b"the host's own seed"))
        if order:
            host.enter(order, bytes([ANN, BOB]))
    host.record(DEALT)
    host.rejoin()
    assert host.told == ["elsewhere"]
    assert "the host may be able to read" in host.notices[0].text


@pytest.mark.parametrize("rejoins_first", [True, False])
def test_taking_back_the_raise_that_she_passed_to(host, rejoins_first):
    host.deal()
    host.play("play, play, bet 5, bet 10")
    host.answer("pass")
    if rejoins_first:
        host.rejoin()
    host.rewrite(6)
    host.record("call", "enough", "enough!")
    host.rejoin()
    host.job("stay", ANN, BOB)
    with pytest.raises(Declined):
        host.job("show")


@pytest.mark.parametrize("rejoins_first", [True, False])
def test_a_forced_play_after_she_passed_all_in(host, rejoins_first):
    host.begin()
    host.play("bet 98, call")
    host.answer("pass")
    if rejoins_first:
        host.rejoin()
    with pytest.raises(Declined):
        host.play("play!, play, enough, enough!")
    assert host.told == ["forced", "refused"]


def test_a_welcome_that_swallows_her_pass_when_she_is_all_in(host):
    host.begin()
    host.play("bet 98, call")
    host.welcome()  # her screen still offers the turn
    assert not host.ann.allow_move(Act(host.replay.turn, "pass"))
    with pytest.raises(Declined):
        host.play("play!, play, enough, enough!")
    assert host.told == ["forced", "refused"]


def test_an_all_in_player_who_only_times_out_is_shown(host):
    host.begin()
    host.play("bet 98, call, play!, play, enough, enough!")
    assert host.seen.table.seats[ANN].card and host.told == []


@pytest.mark.parametrize(
    "moves", ["play", "play, play, bet 5", "play, play, bet 5, pass", "pass, play, pass"]
)
def test_a_showdown_that_the_betting_has_not_come_to(host, moves):
    host.deal()
    host.play(moves)
    with pytest.raises(Cheat, match="not at the point"):
        host.job("stay", ANN, BOB)


def test_a_showdown_before_the_drawing_is_over(host):
    host.deal()
    host.play(f"{TO_THE_DRAW}, enough")
    with pytest.raises(Cheat, match="not at the point"):
        host.job("show")


@pytest.mark.parametrize("answer", [None, "pass"])
def test_a_showdown_by_moves_that_were_never_sent(host, tell, answer):
    host.deal()
    if answer:
        host.answer(answer)
    host.record(*TO_THE_SHOWDOWN.split(", "))
    expect(host, tell, "in your name", "moved_elsewhere")
    if not tell.is_live:
        host.job("stay", ANN, BOB)
        with pytest.raises(Declined):
            host.job("show")
        assert host.told == ["moved_elsewhere", "refused"]


def test_a_forced_play_for_someone_with_chips(host, tell):
    host.deal()
    host.answer("pass")
    host.record("play")
    forced = replace(host.replay.inputs[-1], forced=True)
    host.replay = replace(host.replay, inputs=(*host.replay.inputs[:-1], forced))
    with pytest.raises(Cheat, match="rules do not allow"):
        tell()


def test_calling_her_all_in_by_rewriting_the_start(host):
    host.deal()
    host.answer("pass")
    host.rewrite(0, stacks=(Share("Ann", 2), Share("Bob", 100)))
    host.record(DEALT, "play!", "play", "enough", "enough!")
    host.rejoin()
    host.job("stay", ANN, BOB)
    with pytest.raises(Declined):
        host.job("show")
    assert "taken_back" in host.told


def test_taking_back_a_call_once_her_card_is_shown(host):
    unlock_for_the_showdown(host)
    host.rewrite(6)
    host.record("pass")
    host.log, host.entries = None, []
    host.rejoin()
    assert host.told == ["taken_back", "shown", "host_holds"]


def test_taking_back_a_result_to_see_her_bluff(host):
    host.deal()
    host.play("play, play, bet 5, pass")
    host.rewrite(6)
    host.rejoin()
    with pytest.raises(Declined):
        host.play("call, enough, enough")
    assert host.told == ["taken_back"]


@pytest.mark.parametrize("ending", ["over", "closing"])
def test_ending_the_game_once_her_card_is_shown(host, ending):
    host.deal()
    host.play(TO_THE_SHOWDOWN, with_cards=False)
    host.job("show", up_to=HOST)
    host.send(Over(())) if ending == "over" else host.ann.on_end()
    assert host.told == ["shown"]


def test_a_deal_that_did_not_check_out_gets_no_more_steps_after_a_restart(host):
    host.deal()
    host.play(TO_THE_SHOWDOWN, with_cards=False)
    host.ann.give_up()
    host.restart_ann()
    host.rejoin()
    with pytest.raises(Declined):
        host.job("show")


def test_ending_the_game_after_the_result_is_honest(host):
    host.deal()
    host.play(TO_THE_SHOWDOWN)
    host.send(Over(()))
    host.ann.on_end()
    assert host.told == []


# False cards


@pytest.mark.parametrize("lie", ["its own card", "swapped cards"])
def test_showing_other_cards_than_the_log_has(host, tell, lie):
    unlock_for_the_showdown(host)
    ann, bob = host.log.shown[ANN], host.log.shown[BOB]
    other = next(card for card in reversed(DECK) if card not in (ann, bob))
    cards = {"Ann": ann, "Bob": other} if lie == "its own card" else {"Ann": bob, "Bob": ann}
    host.record(Showing(cards))
    with pytest.raises(Cheat, match="not the ones dealt"):
        tell()


def test_showing_its_own_card_with_no_log(host, tell):
    unlock_for_the_showdown(host)
    host.record(Showing({"Ann": host.log.shown[ANN], "Bob": "Ks"}))
    host.log, host.entries = None, []
    expect(host, tell, "threw in a deal", "shown")


def test_inventing_an_open_card(host, tell):
    host.deal()
    host.play(TO_THE_DRAW)
    host.record("draw", OpenCard("2c"))
    with pytest.raises(Cheat, match="not the ones dealt"):
        tell()


def test_inventing_an_open_card_with_no_log(host, tell):
    host.deal()
    host.play(TO_THE_DRAW)
    host.record("draw", OpenCard("2c"))
    host.log, host.entries = None, []
    expect(host, tell, "threw in a deal", "taken_back")


@pytest.mark.parametrize(("moves", "drawer"), [("enough", ANN), ("draw", ANN), ("enough", BOB)])
def test_a_draw_that_the_hand_does_not_wait_for(host, moves, drawer):
    host.deal()
    host.play(f"{TO_THE_DRAW}, {moves}", with_cards=False)
    with pytest.raises(Cheat, match="not at the point"):
        host.job("draw", drawer)


def test_a_step_in_her_name(host):
    host.begin()
    host.start_log()
    host.show()
    host.enter("step", host.log.make_step(b"the host's own seed"))
    with pytest.raises(Cheat, match="step of the deal in your name"):
        host.send_entries()


def test_her_steps_from_the_last_hand_in_the_next(host):
    host.begin()
    shuffled = host.log, list(host.entries)
    host.play("check, check, play, pass")
    stacks = Share("Ann", 102), Share("Bob", 98)
    host.rewrite(0, number=2, turn=host.replay.turn, stacks=stacks)
    host.log, host.entries = shuffled
    host.inputs_told, host.events_told, host.entries_told = None, 0, 0
    with pytest.raises(Cheat, match="step of the deal in your name"):
        host.show()


def test_a_missed_result_with_cards_of_its_own_choosing(host):
    host.begin()
    host.play("bet 98, call", with_cards=False)
    host.record(DEALT, "play!", "play", "enough", "enough!", Showing({"Ann": "2c", "Bob": "Ks"}))
    host.welcome()
    host.send_record()
    host.show_no_hand(1)
    assert host.told == ["forced", "host_holds"]


def test_a_missed_result_that_it_sealed_with_its_own_seed(host):
    host.begin()
    host.play("bet 98, call", with_cards=False)
    host.start_log()
    for order in None, ("deal", bytes([ANN, BOB])), ("stay", bytes([ANN, BOB])), ("show", b""):
        if order:
            host.enter(*order)
        while host.log.due is not None:
            host.enter("step", host.log.make_step(b"the host's own seed"))
    host.record(DEALT, "play!", "play", "enough", "enough!")
    host.record_showing()
    host.welcome()
    host.send_record()
    host.send_entries()
    host.show_no_hand(1)
    assert host.told == ["forced", "elsewhere"]


def test_many_hands_behind_one_unknown_rule(host):
    host.replay = Replay.begin(replace(FIRST_HAND, edition=2))
    host.show()
    with pytest.raises(Cheat, match="no record of"):
        host.show(lambda state: with_table(state, hand=2))


# Changing the table


def swap_seats(state):
    seats = tuple(replace(seat, seat=1 - seat.seat) for seat in state.table.seats)
    return replace(with_table(state, seats=seats, dealer=ANN), you=You(BOB))


def with_no_chips(state):
    ann, bob = state.table.seats
    return with_table(state, seats=(replace(ann, chips=0), bob))


@pytest.mark.parametrize(
    "edit",
    [
        pytest.param(lambda state: with_table(state, dealer=ANN), id="the dealer"),
        pytest.param(lambda state: with_table(state, phase="draw"), id="the phase"),
        pytest.param(lambda state: with_table(state, carried=3), id="the carried pot"),
        pytest.param(lambda state: with_table(state, turn=None), id="no turn"),
        pytest.param(lambda s: with_table(s, turn=replace(s.table.turn, id=1)), id="an old turn"),
        swap_seats,
        with_no_chips,
    ],
)
def test_a_table_that_changes_in_mid_hand(host, tell, edit):
    host.deal()
    with pytest.raises(Cheat, match=r"the rules (do not )?give"):
        tell(edit)


@pytest.mark.parametrize("change", ["seats", "dealer"])
def test_a_start_that_changes_at_the_showdown(host, change):
    unlock_for_the_showdown(host)
    stacks = host.replay.start.stacks
    if change == "seats":
        host.rewrite(seats=(BOB, ANN))
    else:
        host.rewrite(seats=(BOB, ANN), stacks=stacks[::-1])
    host.record_showing()
    host.rejoin()
    assert {"taken_back", "shown"} <= set(host.told)


def test_renaming_her_at_the_showdown(host):
    unlock_for_the_showdown(host)
    host.record_showing()
    host.rejoin(lambda state: replace(state, you=You(BOB)), name="Bob")
    assert "shown" in host.told


@pytest.mark.parametrize("setting", [{"ante": 3}, {"limit": "pot"}])
def test_other_settings_than_the_welcome_has(host, setting):
    with pytest.raises(Cheat, match="other settings"):
        host.begin(**setting)


def test_other_settings_while_the_result_is_on_show(host):
    host.deal()
    host.play("play, pass")
    host.send(NewRules(replace(RULES, ante=3)))
    with pytest.raises(Cheat, match="other settings"):
        host.show()


def test_a_higher_ante_for_the_next_hand_is_honest(host):
    host.deal()
    host.play("play, pass")
    host.send(NewRules(replace(RULES, ante=3)))
    host.begin(ante=3)
    assert host.told == []


def test_other_card_values_while_she_decides(host):
    host.deal()
    host.send(NewRules(replace(RULES, turn_time=5)))
    with pytest.raises(Cheat, match="other settings"):
        host.send(NewRules(replace(RULES, values=VALUE_TABLES["ochko"])))


# Moving for her


@pytest.mark.parametrize("game", ["game", "another"])
def test_using_a_turns_id_again_so_that_a_late_answer_fits(host, game):
    host.deal()
    host.play("play, pass")
    with pytest.raises(Cheat, match="turn twice"):
        host.begin(game=game, number=2 if game == "game" else 1, turn=host.replay.turn - 1)


def test_folding_for_her(host, tell):
    host.deal()
    host.play("play, play, bet 5")
    host.record("bet 10", "pass")
    expect(host, tell, "in your name", "moved_elsewhere")


def test_ending_her_drawing(host, tell):
    host.deal()
    host.play(TO_THE_DRAW)
    host.record("enough", "enough")
    expect(host, tell, "in your name", "moved_elsewhere")


@pytest.mark.parametrize(
    ("played", "faked"),
    [("play, play, bet 5", ["bet 10", "pass!"]), (TO_THE_DRAW, ["enough", "enough!"])],
)
def test_a_timeout_in_a_turn_that_was_never_offered(host, tell, played, faked):
    host.deal()
    host.play(played)
    host.record(*faked)
    tell()
    assert host.told == ["forced"]


def test_a_timeout_in_a_turn_that_she_answered(host, tell):
    host.deal()
    host.answer("play")
    host.record("pass!")
    tell()
    assert host.told == ["forced"]


def test_counting_her_missing(host, tell):
    host.deal()
    host.play(f"{TO_THE_DRAW}, draw", with_cards=False)
    host.enter("draw", bytes([BOB]))
    host.enter("missing", bytes([ANN]))
    host.record(Missing("Ann"))
    tell()
    assert host.told == ["late"]


# Paying the loser


@pytest.mark.parametrize("lie", ["winner", "second slice", "stacks"])
def test_paying_the_loser(host, tell, lie):
    unlock_for_the_showdown(host)
    host.record_showing()
    result = host.replay.hand.result
    [pot] = result.slices
    loser = "Ann" if pot.winner == "Bob" else "Bob"

    def edit(state):
        if lie == "stacks":
            ann, bob = state.table.seats
            seats = replace(ann, chips=bob.chips), replace(bob, chips=ann.chips)
            return with_table(state, seats=seats)
        stolen = replace(pot, winner=loser)
        slices = (stolen,) if lie == "winner" else (replace(pot, chips=0), stolen)
        return replace(state, events=(replace(result, slices=slices),))

    with pytest.raises(Cheat, match="rules do not give"):
        tell(edit)


@pytest.mark.parametrize("behind", ["nothing", "a restart", "a hand without her", "a new game"])
@pytest.mark.parametrize("taken", [0, 14])
def test_paying_the_loser_through_the_next_stacks(host, behind, taken):
    host.deal()
    host.play("play, pass")
    chips, changes = 102, {}
    if behind == "a restart":
        host.restart_ann()
        host.welcome()
    elif behind == "a new game":
        chips, changes = RULES.chips, {"game": "another", "number": 1}
    elif behind == "a hand without her":
        others = Share("Cy", 9), Share("Bob", 9)
        host.replay = Replay.begin(
            replace(host.replay.start, number=2, turn=host.replay.turn, stacks=others, seats=(2, 1))
        )
        host.inputs_told, host.events_told, host.log, host.entries = None, 0, None, []
        host.record("bet 1", "pass")
        host.show()
    host.begin(stacks=(Share("Ann", chips - taken), Share("Bob", 98)), seats=(0, 1), **changes)
    assert host.told == ["stack"] * bool(taken)


def test_a_carried_pot_that_the_last_hand_did_not_leave(host):
    host.deal()
    host.play("play, pass")
    host.begin(carried=(Share("Bob", 50),))
    assert host.told == ["carried"]


def test_a_carried_pot_in_a_games_first_hand(host):
    host.begin(carried=(Share("Bob", 50),))
    assert host.told == ["carried"]


@pytest.mark.parametrize(("move", "left"), [("call", 88), ("bet 20", 78), ("pass", 93)])
@pytest.mark.parametrize("taken", [0, 1])
def test_her_stack_after_a_move_that_she_sent_as_she_left(host, move, left, taken):
    host.deal()
    host.play("play, play, bet 5, bet 10")
    host.answer(move)
    host.ann.on_leave()
    host.welcome()
    host.begin(stacks=(Share("Ann", left - taken), Share("Bob", 100)))
    assert host.told == ["stack"] * taken


def test_taking_her_stack_in_a_missed_hand_that_she_never_saw(host):
    host.deal()
    host.play("play, pass")
    stacks = Share("Ann", 102), Share("Bob", 98)
    host.rewrite(0, number=2, stacks=stacks, ante=90)
    host.record("check!", "bet 1", "pass!")
    host.welcome()
    host.send_record()
    with pytest.raises(Cheat, match="without showing"):
        host.begin(ante=RULES.ante)
