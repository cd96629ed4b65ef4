"""The keeper's state machine: when it shows a card, how a deal may end, and who may win."""

import pytest
from msgspec.structs import replace

from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import HOST
from fifteen_protocol.events import Moved, Outcome, Result, Share, Slice
from fifteen_protocol.messages import Error
from fifteen_protocol.requests import Act
from tests.deal.puppeteer import ANN, BOB, CY, NAMES

pytestmark = pytest.mark.usefixtures("quick_arithmetic")


def is_shown(host):
    host.stay()
    host.call_showdown()
    return host.anns_step() is not None


def passes(*seats, **fields):
    return [Moved(NAMES[seat], "declare", "pass", **fields) for seat in seats]


def with_table(state, **changes):
    return replace(state, table=replace(state.table, **changes))


def ann_wins_uncalled(host, slices):
    host.deal()
    host.ask("play pass", "play")
    host.phase, host.playing = "result", [ANN]
    result = Result("others_passed", (Outcome("Ann", 4 if POT in slices else 0),), slices, "Ann")
    host.show_table(events=[*passes(BOB, CY, out=True), result])


# Whose card is shown


def test_a_pass_counts_though_the_host_names_no_opener(host):
    host.deal()
    host.ask("play pass", "pass")
    assert not is_shown(host) and host.kinds == ["refused"]


def test_a_pass_counts_though_the_host_uses_a_turns_id_again(host):
    host.deal()
    host.ask("play pass", "play")
    host.turn -= 1
    host.ask("call pass", "pass")
    assert not is_shown(host)


def test_a_pass_counts_though_the_host_has_already_asked_something_else(host):
    host.deal()
    host.ask("call pass")
    host.ask("call pass")
    host.ann.allow_move(Act(host.turn - 1, "pass"))
    assert not is_shown(host)


@pytest.mark.parametrize("mishap", ["refused", "lost"])
def test_a_pass_counts_after_a_call_that_came_to_nothing(host, mishap):
    host.deal()
    host.ask("call pass", "call")
    if mishap == "refused":
        host.say(Error("cannot_save", "The disk is full."))
    else:
        host.rejoin(asks=["call", "pass"])
    host.ann.allow_move(Act(host.turn, "pass"))
    assert not is_shown(host)


@pytest.mark.parametrize("second", ["play", "pass"])
def test_only_the_latest_turn_that_was_answered_counts(host, second):
    first = "pass" if second == "play" else "play"
    host.deal()
    host.ask("play pass", first)
    host.ask("play pass", second)
    host.ann.allow_move(Act(host.turn - 1, first))
    assert is_shown(host) == (second == "play")


@pytest.mark.parametrize(("asks", "shows"), [("play pass", True), ("call pass", False)])
def test_the_host_may_say_play_for_someone_who_is_all_in(host, asks, shows):
    host.chips = 0
    host.deal()
    host.ask(asks, "pass")
    assert is_shown(host) == shows


def test_a_pass_that_the_host_forced_is_not_undone_behind_a_welcome(host):
    host.deal()
    host.ask("call pass")
    host.playing = [BOB, CY]
    host.show_table(events=passes(ANN, forced=True, out=True))
    host.playing = [ANN, BOB, CY]
    with pytest.raises(Cheat, match="brought back"):
        host.show_table()
    host.restart_ann()
    host.rejoin()
    assert not is_shown(host)


@pytest.mark.parametrize("behind", ["nothing", "a welcome", "a restart"])
def test_no_card_is_shown_after_the_result(host, behind):
    ann_wins_uncalled(host, ())
    host.phase, host.playing = "bet", [ANN, BOB, CY]
    if behind == "nothing":
        with pytest.raises(Cheat, match="after its result"):
            host.stay()
        return
    if behind == "a restart":
        host.restart_ann()
    host.rejoin()
    assert not is_shown(host) and host.kinds == ["taken_back"]


def test_a_draw_that_another_computer_may_have_asked_for_is_only_refused(drawing):
    drawing.last = "draw"
    drawing.rejoin()
    drawing.enter("draw", bytes([ANN]))
    drawing.run(up_to=ANN)
    assert drawing.anns_step() is None and drawing.kinds == ["refused"]


# How a deal ends


@pytest.mark.parametrize(
    ("answer", "events", "is_told"),
    [
        ("pass", passes(ANN, BOB, CY), False),
        (None, [*passes(ANN, forced=True), *passes(BOB, CY)], False),
        (None, passes(ANN, BOB, CY), True),
        ("play", [*passes(ANN, forced=True), *passes(BOB, CY)], True),
        ("pass", passes(ANN, CY), True),
        ("pass", [], True),
    ],
)
def test_a_redeal_needs_everyones_pass(host, answer, events, is_told):
    host.deal()
    host.ask("play pass", *filter(None, [answer]))
    host.enter("start", b"b" * 16 + bytes([ANN]))
    host.show_table(events=events)
    assert host.kinds == ["no_result"] * is_told and host.anns_step()


def test_an_error_about_something_else_does_not_void_my_pass(host):
    host.deal()
    host.ask("play pass", "pass")
    host.say(Error("too_fast", "Chat less."))
    host.enter("start", b"b" * 16 + bytes([ANN]))
    host.show_table(events=passes(ANN, BOB, CY))
    assert host.notices == []


@pytest.mark.parametrize("restart", [False, True])
def test_each_deal_that_is_thrown_in_behind_an_empty_result_is_counted(host, restart):
    for name in b"a", b"b":
        host.phase = "declare"
        host.start(name)
        host.run()
        host.enter("deal", bytes(host.playing))
        host.run(up_to=HOST)
        host.phase = "result"
        if restart:
            host.restart_ann()
            host.rejoin()
        host.show_table()
    assert host.notices == [("no_result", "Ann", 1), ("no_result", "Ann", 1 if restart else 2)]


@pytest.mark.parametrize("game", ["first", "second"])
@pytest.mark.parametrize("move", ["call", "pass"])
def test_a_deal_outlasts_another_games_deals_but_not_its_own_games(host, game, move):
    host.deal()
    host.ask("call pass", move)
    card, saved = host.seen.you.card, (host.log, host.entries[:], host.game)
    host.log, host.entries, host.game = None, [], game
    for name in b"b", b"c":
        host.restart_ann()
        host.rejoin()
        host.start(name)
        host.run()
    assert host.kinds == ["no_result"]
    host.log, host.entries, host.game = saved
    host.restart_ann()
    host.rejoin()
    assert host.seen.you.card == (card if game == "second" else None)
    assert is_shown(host) == (game == "second" and move == "call")


def test_a_result_that_rests_on_a_pass_that_i_never_made_is_told(host):
    host.deal()
    host.ask("play pass", "play")
    host.phase, host.playing = "result", [BOB]
    host.show_table(events=[*passes(ANN, CY, out=True), Result("others_passed", (), (), "Bob")])
    assert host.kinds == ["no_result"]


def test_a_card_that_is_shown_early_is_told_and_no_longer_called_sealed(drawing):
    drawing.call_showdown()
    drawing.run(up_to=HOST)
    drawing.show_table()
    assert not drawing.seen.table.seats[ANN].sealed and drawing.notices == []
    drawing.log, drawing.phase = None, "bet"
    drawing.show_table(asks=["call", "pass"])
    assert not drawing.seen.table.seats[ANN].sealed and drawing.kinds == ["shown", "host_holds"]


def test_a_hand_that_has_a_log_shows_no_other_cards(drawing):
    drawing.call_showdown()
    drawing.run(up_to=HOST)
    drawing.log, drawing.phase = None, "result"
    result = Result("showdown", (Outcome("Cy", 5, (), "Ks", 10),), ())
    with pytest.raises(Cheat, match="not from the deal"):
        drawing.show_table(events=[result])
    assert drawing.ann.give_up() and [n.kind for n in drawing.ann.take_notices()] == ["shown"]


@pytest.mark.parametrize("stage", ["new", "dealt", "drawing"])
def test_seats_in_the_log_that_are_not_at_the_table(host, stage):
    host.start() if stage == "new" else host.deal()
    if stage == "drawing":
        host.stay()
    host.welcome()
    state = host.table()
    host.say(with_table(state, seats=state.table.seats[::2]))
    with pytest.raises(Cheat, match="other players"):
        for entry in host.entries:
            host.say(entry)


def test_players_who_change_seats_in_a_hand(drawing):
    ann, bob, cy = (state := drawing.table()).table.seats
    seats = ann, replace(bob, name="Cy"), replace(cy, name="Bob")
    with pytest.raises(Cheat, match="changed the table"):
        drawing.say(with_table(state, seats=seats))


# Who wins


@pytest.mark.parametrize("lie", ["winner", "nobody", "claimants", "side pot", "net"])
def test_a_pot_that_goes_where_the_cards_do_not_send_it(drawing, lie):
    drawing.call_showdown()
    drawing.end()
    result = drawing.showdown_result()
    [pot] = result.slices
    loser = next(name for name in NAMES if name != pot.winner)
    stolen = replace(pot, claimants=(loser,), winner=loser)
    changes = {
        "winner": {"slices": (replace(pot, winner=loser),)},
        "nobody": {"slices": (replace(pot, winner=None, reason="all_over"),)},
        "claimants": {"slices": (stolen,)},
        "side pot": {"slices": (pot, stolen)},
        "net": {"outcomes": tuple(replace(o, net=5) for o in result.outcomes)},
    }
    with pytest.raises(Cheat, match="pot"):
        drawing.show_table(events=[replace(result, **changes[lie])])


ANTES = tuple(Share(name, 2) for name in NAMES)
POT, BET = Slice(6, ANTES, ("Ann",), "unopposed", "Ann"), (Share("Ann", 90),)


@pytest.mark.parametrize(
    "slices",
    [
        [replace(POT, chips=96, paid_by=(Share("Ann", 92), *ANTES[1:]))],
        [POT, Slice(90, BET, ("Ann",), "unopposed", "Ann")],
        [POT, Slice(90, BET, (), "unclaimed")],
        [Slice(90, BET, (), "unclaimed")],
    ],
)
def test_an_uncalled_bet_may_be_in_the_pots_slice_or_in_its_own(host, slices):
    ann_wins_uncalled(host, tuple(slices))
    assert host.seen.table.phase == "result" and host.notices == []
