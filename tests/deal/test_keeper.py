"""A keeper against a host that cheats, and against one that only looks as if it might."""

from base64 import b64decode, b64encode

import pytest
from msgspec.structs import replace

from fifteen_client.net.keeper.keeper import Keeper
from fifteen_protocol.cards import DECK, total
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import HOST
from fifteen_protocol.events import Drew, Missed, Moved, Outcome
from fifteen_protocol.messages import (
    DeckEntry,
    Error,
    You,
)
from fifteen_protocol.requests import Act
from tests.deal.puppeteer import ANN, BOB, CY, QUINZE

pytestmark = pytest.mark.usefixtures("quick_arithmetic")


def test_an_honest_hand_fills_in_the_card_and_the_total(drawing):
    card = drawing.seen.you.card
    drawing.ask("draw enough", "draw")
    drawing.draw(ANN)
    assert drawing.seen.you == You(ANN, card, total([card, *drawing.log.open_cards(ANN)], QUINZE))
    drawing.call_showdown()
    drawing.end()
    drawing.show_table(events=[drawing.showdown_result()])
    assert drawing.seen.table.seats[ANN].sealed
    assert drawing.log.shown[ANN] == card and drawing.notices == []


def test_only_the_log_says_whose_card_is_sealed(host):
    host.deal()
    card = host.seen.you.card
    host.show_table(card=next(other for other in DECK if other != card))
    assert [seat.sealed for seat in host.seen.table.seats] == [True, True, False]
    assert host.seen.you.card == card


def test_a_restart_gives_the_same_card_and_the_same_step(drawing):
    card = drawing.seen.you.card
    drawing.enter("draw", bytes([BOB]))
    step = drawing.ann.answer()
    drawing.restart_ann()
    drawing.handed_on.clear()
    drawing.rejoin()
    assert drawing.seen.you.card == card and drawing.ann.answer() == step


def test_nothing_is_shown_or_sent_during_a_replay(drawing):
    drawing.restart_ann()
    drawing.welcome()
    drawing.handed_on.clear()
    drawing.show_table(asks=["draw", "enough"])
    for entry in drawing.entries:
        assert not (drawing.handed_on or drawing.ann.is_due)
        assert not drawing.ann.allow_move(Act(7, "enough"))
        drawing.say(entry)
    assert drawing.seen.you.card and drawing.ann.allow_move(Act(7, "enough"))


@pytest.mark.parametrize("has_answered", [True, False])
def test_a_step_in_my_name(host, has_answered):
    host.start()
    if has_answered:
        host.ann.answer()
    with pytest.raises(Cheat, match="in your name"):
        host.enter("step", host.log.make_step(b"the host's own seed"))


def test_a_false_step_names_its_keeper(host):
    host.start()
    host.run(up_to=BOB)
    with pytest.raises(Cheat, match="a shuffle by Bob, but its proof is false"):
        host.enter("step", b64decode(host.entries[-1].data))


def test_an_early_showdown(drawing):
    with pytest.raises(Cheat, match="before you had finished"):
        drawing.enter("show")


def test_an_early_showdown_behind_a_dropped_link(drawing):
    drawing.entries.append(DeckEntry(drawing.log.id, drawing.log.length, "show", ""))
    drawing.log = drawing.log.after("show")
    with pytest.raises(Cheat, match="before you had finished"):
        drawing.rejoin()


@pytest.mark.parametrize("asked", [0, 1])
def test_a_draw_that_i_did_not_ask_for(drawing, asked):
    drawing.ask("draw enough", "draw" if asked else "enough")
    if asked:
        drawing.draw(ANN)
    with pytest.raises(Cheat, match="had not asked for"):
        drawing.enter("draw", bytes([ANN]))


@pytest.mark.parametrize("asked", [True, False])
def test_a_draw_behind_a_dropped_link_is_unlocked_only_if_i_asked(drawing, asked):
    if asked:
        drawing.ask("draw enough", "draw")
    drawing.ann = Keeper(None)
    drawing.rejoin()
    drawing.enter("draw", bytes([ANN]))
    drawing.run(up_to=ANN)
    drawing.restart_ann()
    drawing.rejoin()
    assert bool(drawing.ann.answer().data) == asked


def test_draining_the_stock(drawing):
    with pytest.raises(Cheat, match="already over 15"):
        for _ in range(10):
            drawing.draw(CY)
    assert total(drawing.log.open_cards(CY), QUINZE) >= 15


def test_draining_the_stock_with_cards_that_count_for_little(host):
    host.welcome(dict.fromkeys(QUINZE, 1))
    host.deal()
    host.stay()
    with pytest.raises(Cheat, match="counts the cards"):
        host.draw(CY)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    ("moves", "shows"), [(["pass"], False), (["pass", "call"], True), (["call", "pass"], True)]
)
def test_asking_for_my_passed_card(host, moves, shows, restart):
    host.deal()
    host.phase, host.opener = "bet", BOB
    host.show_table(asks=["pass", "call"])
    for action in moves:
        host.ann.allow_move(Act(7, action))
    host.stay()
    host.ann.allow_move(Act(8, "enough"))
    host.call_showdown()
    if restart:
        host.restart_ann()
        host.rejoin()
    assert bool(host.ann.answer().data) == shows


def test_asking_for_my_passed_card_after_hiding_the_deal_while_i_passed(host):
    host.deal()
    first = host.log, host.entries[:]
    host.phase, host.opener = "bet", BOB
    host.show_table(asks=["pass", "call"])
    host.enter("start", b"b" * 16 + bytes([BOB]))
    host.ann.allow_move(Act(7, "pass"))
    host.log, host.entries = first
    host.rejoin()
    host.stay()
    host.call_showdown()
    assert host.ann.answer().data is None


def test_a_pass_after_a_refused_bet_counts(host):
    host.deal()
    host.phase, host.opener = "bet", BOB
    host.show_table(asks=["pass", "bet"])
    host.ann.allow_move(Act(7, "bet", 5000))
    host.say(Error("bad_amount", "Too much."))
    host.ann.allow_move(Act(7, "pass"))
    host.stay()
    host.call_showdown()
    assert host.ann.answer().data is None


def test_a_late_pass_from_the_last_hand_does_not_cost_me_this_one(host):
    host.deal()
    host.phase, host.opener = "bet", BOB
    host.show_table(asks=["pass", "call"])
    host.phase, host.opener = "ante", None
    host.deal(b"b")
    host.ann.allow_move(Act(7, "pass"))
    host.stay()
    host.call_showdown()
    assert host.ann.answer().data


def test_a_log_begun_again_behind_another(drawing):
    start = drawing.entries[0]
    drawing.enter("start", b"b" * 16 + bytes([BOB]))
    with pytest.raises(Cheat, match="taken back"):
        drawing.say(start)


@pytest.mark.parametrize("restart", [False, True])
def test_a_log_replayed_only_as_far_as_the_deal_after_my_card_was_shown(host, restart):
    host.deal()
    dealt = host.log, host.entries[:]
    host.stay()
    host.call_showdown()
    host.ann.answer()
    if restart:
        host.restart_ann()
    (host.log, host.entries), host.phase = dealt, "bet"
    host.rejoin(asks=["pass", "call"])
    assert host.kinds == ["taken_back", "shown"] and not host.seen.table.seats[ANN].sealed


@pytest.mark.parametrize("restart", [False, True])
def test_a_log_that_takes_another_road(drawing, restart):
    before = drawing.log
    drawing.enter("draw", bytes([BOB]))
    drawing.ann.answer()
    if restart:
        drawing.restart_ann()
    drawing.log = before.after("draw", bytes([CY]))
    drawing.entries[-1] = replace(drawing.entries[-1], data=b64encode(bytes([CY])).decode())
    drawing.rejoin()
    assert drawing.anns_step() is None and drawing.kinds == ["taken_back"]


@pytest.mark.parametrize("kind", ["deal", "stay"])
def test_other_players_than_the_table_has(host, kind):
    if kind == "deal":
        host.start()
        host.run()
    else:
        host.deal()
    with pytest.raises(Cheat, match="other players"):
        host.enter(kind, bytes([BOB, CY]))


def test_an_ante_after_the_deal(host):
    host.deal()
    with pytest.raises(Cheat, match="betting that was over"):
        host.show_table(events=[Moved("Bob", "ante", "bet", 50)])


@pytest.mark.parametrize(("phase", "asks"), [("bet", []), ("draw", ["pass", "call"])])
def test_betting_after_stay(drawing, phase, asks):
    drawing.phase = phase
    with pytest.raises(Cheat, match="betting that was over"):
        drawing.show_table(asks=asks)


def test_a_move_after_the_showdown(drawing):
    drawing.call_showdown()
    with pytest.raises(Cheat, match="after it had called"):
        drawing.show_table(asks=["draw"])


@pytest.mark.parametrize("lie", [None, "open", "card", "forfeit", "event", "outcome", "total"])
def test_a_table_that_is_not_the_one_in_the_log(drawing, lie):
    drawing.draw(BOB)
    drawing.call_showdown()
    drawing.end()
    card, drawn = drawing.log.shown[BOB], drawing.log.open_cards(BOB)
    other, points = next(c for c in DECK if c not in (card, *drawn)), total([card, *drawn], QUINZE)

    result = drawing.showdown_result()

    def state(lie):
        outcome = Outcome("Bob", 0, drawn, other if lie == "outcome" else card, points)
        if lie == "total":
            outcome = replace(outcome, total=points + 1)
        drew = Drew("Bob", other if lie == "event" else drawn[0], 5)
        state = drawing.table(events=[drew, replace(result, outcomes=(outcome,))])
        ann, bob, cy = state.table.seats
        changes = {"open": (other,), "card": other, "forfeit": True}
        bob = replace(bob, **{lie: changes[lie]}) if lie in changes else bob
        return replace(state, table=replace(state.table, seats=(ann, bob, cy)))

    if lie is None:
        drawing.say(state(lie))
        assert drawing.notices == []
    else:
        with pytest.raises(Cheat, match="Bob"):
            drawing.say(state(lie))


@pytest.mark.parametrize(
    "change", [{"data": "not base64"}, {"data": "я"}, {"n": 99}, {"log": "other"}, {"n": 0}]
)
def test_a_broken_entry(drawing, change):
    entry = DeckEntry(drawing.log.id, drawing.log.length, "draw", "AQ==")
    with pytest.raises(Cheat, match=r"cannot be read|out of order"):
        drawing.say(replace(entry, **change))


def test_another_computer_only_observes(drawing):
    drawing.restart_ann(forgetting=True)
    drawing.rejoin()
    drawing.enter("draw", bytes([BOB]))
    assert drawing.seen.you == You(ANN) and drawing.ann.answer().data is None
    assert drawing.notices == [("elsewhere", "Ann", 1)]


def test_another_computer_may_have_taken_my_first_step(host):
    host.start()
    host.ann.answer()
    host.restart_ann(forgetting=True)
    host.rejoin()
    host.run(up_to=HOST)
    host.restart_ann()
    host.rejoin()
    assert host.seen.table.deck.n == 3


def test_being_counted_missing_is_only_noted_and_counted(host):
    for name in b"a", b"b":
        host.start(name)
        host.ann.answer()
        host.enter("missing", bytes([ANN]))
        host.enter("missing", bytes([BOB]))
        host.show_table(events=[Missed("Bob", "unsealed")], card="5h")
    late, holds = [("late", "Ann", 1), ("late", "Ann", 2)], ("host_holds", "Ann", 1)
    assert host.notices == [late[0], holds, late[1], ("missing", "Bob", 2)]
    assert host.seen.you.card == "5h" and not host.seen.table.seats[ANN].sealed


def test_a_host_that_does_not_seal_is_mentioned_once(host):
    host.welcome(deck=None)
    host.welcome(deck=None)
    host.show_table(card="5h")
    assert host.notices == [("not_offered", "Ann", 1)]
