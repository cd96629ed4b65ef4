"""What keys do on the full screen."""

import pytest
import trio

from fifteen_client.model.effects import FindBestLesson
from fifteen_client.model.inputs import AskSetting, BestLessonFound, ReportMade
from fifteen_client.model.state import ReportPage
from fifteen_client.run import Services
from tests.support.person import Person
from tests.support.places import moves


async def heads_up(room, **options):
    """Ann is on the screen, and moves first. Bob is a raw peer."""
    await room.open(**options)
    return await Person.join(room, "Ann"), await room.join("Bob")


@pytest.mark.parametrize(
    ("keys", "amount"),
    [
        (["b", "enter"], 11),
        (["2", "5"], 25),
        (["B", "3", "7", "backspace", "0"], 30),
        (["b", "enter", "right", "right", "up", "left"], 17),
        (["b", "enter", "down"], 11),
        (["b", "enter", "p"], 30),
        (["b", "enter", "p", "backspace", "l"], 11),
    ],
)
async def test_a_bet_is_typed_stepped_or_picked(room, keys, amount):
    ann, bob = await heads_up(room)
    await ann.give("k")
    await bob.act("bet", 10)
    assert "[F] pass  [C] call 10  [B] raise 11–100  [A] all-in" in ann.screen()
    await ann.press(*keys, "enter")
    assert moves(bob)[-1] == ("bet", amount)


async def test_a_bet_out_of_range_gives_the_range_and_can_be_corrected(room):
    ann, bob = await heads_up(room)
    await ann.press("5", "0", "0", "enter")
    assert 'from 1 to 100, not "500"' in ann.screen() and not moves(bob)
    await ann.press("backspace", "enter")
    assert moves(bob) == [("bet", 50)]


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["500", "k"], ("check", None)),
        (["500", "50"], ("bet", 50)),
        (["b", "500", "50"], ("bet", 50)),
    ],
)
async def test_the_next_key_replaces_a_refused_amount(room, lines, move):
    ann, bob = await heads_up(room)
    await ann.give(*lines)
    assert moves(bob) == [move] and not bob.events("chat")


async def test_a_paste_replaces_a_refused_line(room):
    ann, _ = await heads_up(room)
    await ann.give("500")
    ann.paste("oops")
    assert ann.screen_state.line.field.text == "oops"


async def test_a_move_that_came_too_fast_can_be_typed_again(room):
    ann, bob = await heads_up(room)
    await ann.give("k")
    await trio.sleep(2)
    await bob.act("bet", 10)
    await ann.hit("c", "enter")
    assert moves(bob)[-1] == ("bet", 10)
    await ann.give("c")
    assert moves(bob)[-1] == ("call", 10)


async def test_the_next_key_replaces_a_refused_answer(room):
    ann, _ = await heads_up(room)
    await ann.give(",")
    ann.client.dispatch(AskSetting("turn_time", ""))
    await ann.give("soon", "30")
    assert "30 seconds for a turn" in ann.screen()


@pytest.mark.parametrize("keys", [["a"], ["b", "a"], ["100"]])
async def test_all_in_asks_once_more(room, keys):
    ann, bob = await heads_up(room)
    await ann.give(*keys)
    assert "Go all-in with your last 100 chips?" in ann.screen()
    await ann.give("n")
    assert not moves(bob)
    await ann.give(*keys, "y")
    assert moves(bob) == [("bet", 100)]


async def test_a_call_for_every_chip_asks_once_more_too(room):
    ann, bob = await heads_up(room)
    await ann.give("k")
    await bob.act("bet", 100)
    await ann.give("c")
    assert len(moves(bob)) == 2
    await ann.give("y")
    assert moves(bob)[-1] == ("call", 100)


async def test_a_means_a_call_that_takes_the_last_chip_and_passing_then_asks(room):
    ann, bob = await heads_up(room)
    await ann.give("k")
    await bob.act("bet", 100)
    await ann.give("a", "y", "f")
    assert moves(bob)[-1] == ("call", 100) and "playing is free" in ann.screen()
    await ann.give("y")
    assert moves(bob)[-1] == ("pass", None)


async def test_z_pauses_for_the_owner_even_on_their_turn(room):
    ann, bob = await heads_up(room)
    await ann.give("z")
    assert bob.table["paused"] == "owner"


async def test_a_double_press_or_a_held_key_makes_one_move(room):
    ann, bob = await heads_up(room, cards="2h 3h 2c 2d 2s")
    await ann.give("k")
    await bob.act("check")
    await ann.give("p")
    await bob.act("play")
    await ann.give("1")
    await bob.act("call")
    await bob.act("enough")
    await ann.give("d")
    for key in ["enter"] * 30 + ["d"] * 30:
        await ann.hit(key)
        await room.wait(0.05)
    assert len(bob.events("card")) == 1
    await ann.press("c-u")
    await ann.give("d")
    assert len(bob.events("card")) == 2


async def test_a_key_pressed_off_turn_or_with_the_question_is_not_a_move(room):
    ann, bob = await heads_up(room)
    await ann.give("k", "c")
    assert "It is not your turn." in ann.screen()
    await room.wait(1)
    await bob.act("bet", 50)
    await ann.hit("c", "enter")
    await ann.press("backspace", "k", "enter")
    await room.wait(1)
    assert moves(bob) == [("check", None), ("bet", 50)]


async def test_a_question_about_a_turn_lapses_with_it(room):
    ann, bob = await heads_up(room)
    await ann.give("a")
    await room.wait(61)
    await bob.act("bet", 5)
    await ann.give("y")
    assert moves(bob) == [("check", None), ("bet", 5)]


async def test_chat_and_moves_never_take_each_others_keys(room):
    ann, bob = await heads_up(room)
    await ann.press("k", "enter", "t", "enter", *"ca")
    await bob.act("bet", 5)
    await ann.press(*"ll f")
    assert "press Esc first" in ann.screen() and len(moves(bob)) == 2
    await ann.press("escape")
    await ann.give("c", "t", "or")
    assert moves(bob)[-1] == ("call", 5)
    assert [chat["text"] for chat in bob.all("chat")] == ["call for"]


async def test_a_paste_is_never_a_move(room):
    ann, bob = await heads_up(room)
    await room.wait(1)
    ann.paste("ay,")
    ann.paste("two\r\nlines\x1b")
    await ann.press("enter")
    assert not moves(bob) and bob.all("chat")[0]["text"] == "ay,two lines"


async def test_the_bell_rings_once_for_each_turn(room):
    ann, bob = await heads_up(room)
    await room.join("Watcher", watch=True)
    assert ann.rings == 1
    await ann.give("k")
    await bob.act("check")
    assert ann.rings == 2


async def test_a_key_hides_my_card_and_total(room):
    ann, bob = await heads_up(room, cards="7h 8s")
    await ann.give("k")
    await bob.act("check")
    await room.wait(1)  # for the card to land
    assert "7♥" in ann.screen() and "total 7" in ann.screen()
    await ann.give("h", "=")
    assert "7♥" not in ann.screen() and "total 7" not in ann.screen()
    await ann.give("h")
    assert "7♥" in ann.screen()


async def test_help_gives_this_tables_values_and_leaves_the_turn_in_view(room):
    ann, _ = await heads_up(room, values="ochko", ante=3)
    await ann.hit("?")
    for text in ("jack 2, queen 3, king 4, ace 11", "puts in 3", "pot 6", "[K] check", "1:00"):
        assert text in ann.screen()
    await ann.press("?")
    assert "How to play" not in ann.screen()


async def test_the_last_result_can_be_called_back(room):
    ann, bob = await heads_up(room)
    await ann.press("5", "enter")
    await bob.act("pass")
    await room.wait(10)
    await ann.give("r")
    assert "Last result" in ann.screen() and "Nobody matched 5 chips" in ann.screen()


async def test_a_player_who_timed_out_returns_with_one_key(room):
    ann, bob = await heads_up(room)
    await room.play_until(lambda: bob.table["phase"] == "waiting")
    assert "[J] sit in" in ann.screen()
    await ann.give("j")
    assert bob.table["hand"] == 2


async def test_the_owner_runs_the_table_from_the_menu(room):
    ann, bob = await heads_up(room)
    await ann.press("u")
    assert "Enter: stand up" in ann.screen() and not bob.seat("Ann")["leaving"]
    await ann.type(["backspace", "escape", "z"])
    assert "[G] resume" in ann.screen()
    await ann.give("g")
    await ann.press("escape", "+", "+", "escape", "!", "1", "y", "escape", "w", "y")
    orders = [(order["order"], order["name"]) for order in bob.events("order")]
    assert orders == [("pause", None), ("resume", None), ("kick", "Bob"), ("last_hand", None)]
    assert bob.names == ["Ann", "Bob", "Ada"]


async def test_a_handover_offers_the_likely_person_first_and_asks_once_more(room):
    ann, bob = await heads_up(room)
    chen, _ = await room.join("Chen"), await room.join("Bob")
    await bob.drop()
    await ann.press("escape", "v", "1", "1")
    assert "Give Bob's seat and chips to Bob 2?" in ann.screen() and not chen.events("order")


async def test_a_rebuy_is_offered_once(room):
    ann, bob = await heads_up(room, cards="2h Kc")
    await ann.give("a", "y")
    await bob.act("call")
    await ann.give("p")
    await room.play("play, enough")
    await ann.give("e")
    await room.wait(4)  # for the cards to be turned
    assert "You have no chips left." in ann.screen() and "[$] rebuy" in ann.screen()
    await ann.give("$")
    assert "rebuy" not in ann.screen()


async def test_a_guest_is_told_when_the_host_comes_back_with_another_game(room):
    await room.open(tables=2)
    ann, bob = await Person.join(room, "Ann"), await Person.join(room, "Bob", table="blue")
    old_host = room.running
    await room.open()
    await room.join("Chen")
    ann.session.address = bob.session.address = room.host.dial
    old_host.cancel()
    await room.wait(10)
    assert "This is a new game" in ann.screen(80, 50) and "at table main" in bob.screen(80, 50)


async def test_quitting_asks_only_when_it_would_cost_someone(room):
    await room.open(own_name="Host", players=None)
    host = await Person.join(room, "Host", role="host", token=room.host.own_token)
    guest = await Person.join(room, "Guest")
    await host.give("q")
    assert "stops the game for everyone" in host.screen()
    await host.press("n")
    await guest.give("q")
    await host.give("q")
    assert guest.has_quit and host.has_quit


async def test_a_guest_chooses_a_table_and_can_move_and_come_back(room):
    await room.open(tables=3, players=6)
    blue, red = await room.join("Bob", table="blue"), await room.join("Chen", table="red")
    ann = await Person.join(room, "Ann", browse=True)
    assert "[2] red: Chen" in ann.screen()
    await ann.press("2", "escape")
    assert red.names == ["Chen", "Ann"]
    await ann.press("#", "1", "escape")
    assert (blue.names, red.names) == (["Bob", "Ann"], ["Chen"])
    await ann.press("#", "3", *"green", "enter")
    await room.wait(1)
    assert "Fifteen · green" in ann.screen() and "is lost" not in ann.screen()


async def test_hints_are_given_only_where_the_host_allows(room):
    ann, _ = await heads_up(room, hints=False)
    await ann.give("i")
    assert "Hints are off at this table." in ann.screen()


async def test_a_slow_hint_holds_up_no_key_and_lapses_with_its_turn(room, monkeypatch):
    thought = trio.Semaphore(0)

    async def slowly(work, *arguments, **options):
        await thought.acquire()
        return work(*arguments)

    ann, bob = await heads_up(room, hints=True)
    monkeypatch.setattr(trio.to_thread, "run_sync", slowly)
    monkeypatch.setattr("fifteen_bots.hint", lambda view: "Be bold.")
    for moves_first in (True, False):
        await ann.give("i")
        assert "Thinking..." in ann.screen()
        if moves_first:
            await ann.give("k")
            assert "Thinking..." not in ann.screen()
            await bob.act("check")
        thought.release()
        await room.wait(0.1)
        assert ("Hint. Be bold." in ann.screen()) != moves_first
    await ann.give("p")
    assert "Hint." not in ann.screen()


@pytest.mark.parametrize("has_review", [False, True])
async def test_solo_play_ends_with_a_winner_and_an_offer_to_play_again(room, has_review):
    await room.open(own_name="Ann", bots=1, rebuy=False, chips=1, ante=1, pace=0, cards="2h Kc")

    def work(wanted, progress):
        if isinstance(wanted, FindBestLesson):
            return BestLessonFound(("Pass a 2.",))
        return ReportMade(ReportPage("Review", ("Well played.",)))

    review = Services(work=work)
    model, token = {"has_review": has_review}, room.host.own_token
    ann = await Person.join(room, "Ann", "solo", review, model, token=token)
    while "Game over" not in ann.screen():
        await ann.press("p", "e")
    assert "Ada wins the game." in ann.screen() and "[N] play again" in ann.screen()
    assert ("review" in ann.screen()) == ("Pass a 2." in ann.screen()) == has_review
    assert "You finish 2nd of 2." in ann.screen() and "settle" not in ann.screen()
    if has_review:
        await ann.click("[Y] review")
        while ann.model.report_progress:  # it is written in a thread
            await trio.lowlevel.checkpoint()
        assert "Well played." in ann.screen()
    await ann.press("^" if has_review else "n")
    assert "hand 1" in ann.screen() and "Final standings" not in ann.screen()
    assert ann.model.rules.bot_level == ("expert" if has_review else "normal")
