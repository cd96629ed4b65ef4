"""Plain mode, inside the process."""

import pytest

from tests.support.person import Reader
from tests.support.places import moves


async def heads_up(room, is_terminal=True, **options):
    """Ann is in plain mode, and moves first. Bob is a raw peer."""
    await room.open(**options)
    return await Reader.join(room, "Ann", is_terminal=is_terminal), await room.join("Bob")


async def test_a_hand_is_told_in_words_and_played_by_them(room):
    ann, bob = await heads_up(room, cards="7h 9s 8c", hints=True)
    assert "Your turn, 60 seconds. The pot is 0, and you have 100." in ann.heard()
    await ann.type("check")
    await bob.act("check")
    assert "Your closed card is the seven of hearts. Your total is 7." in ann.heard()
    await ann.type("play")
    await bob.act("play")
    await ann.type("bet")
    assert "Bet how much? Type 1 to 100, least, pot or all." in ann.heard()
    await ann.type("12")
    await room.play("call, enough")
    assert "The chance that a card takes you over is 39%." in ann.heard()  # 20 of 51
    await ann.type("hit", "stand")
    told = ann.heard()
    assert "Your total is 15." in told and "24 chips" in told
    assert not set(told) & set("♣♦♥♠\x1b")


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["Пас"], ("pass", None)),
        (["колл"], ("call", 40)),
        (["с"], ("call", 40)),
        (["ставлю 50"], ("bet", 50)),
        (["ва-банк", "да"], ("bet", 100)),
        (["ва-банк", "н", "fold"], ("pass", None)),
        (["all in", "call"], ("call", 40)),
        (["raise", "fold"], ("pass", None)),
        (["call 20", "pass"], ("pass", None)),
        (["raise", "", "okay", "a good hand", "call me", "c"], ("call", 40)),
    ],
)
async def test_moves_in_either_language_and_changes_of_mind(room, lines, move):
    ann, bob = await heads_up(room)
    await ann.type("k")
    await bob.act("bet", 40)
    await ann.type(*lines)
    assert moves(bob)[2:] == [move]


@pytest.mark.parametrize("is_terminal", [True, False])
async def test_only_a_program_can_answer_in_the_instant_that_it_is_asked(room, is_terminal):
    ann, bob = await heads_up(room, is_terminal)
    assert ("\a" in ann.heard()) == is_terminal
    await ann.type("check", after=0.1)
    assert bool(moves(bob)) != is_terminal


async def test_the_clock_warns_once(room):
    ann, _ = await heads_up(room)
    await room.wait(59)
    assert ann.heard().count("10 seconds left.") == 1


async def test_a_hidden_card_is_not_read_out_nor_its_chance_of_going_over(room):
    ann, bob = await heads_up(room, cards="7h 9s", hints=True)
    await ann.type("hide", "check")
    await bob.act("check")
    await ann.type("play")
    await bob.act("play")
    await ann.type("1")
    await room.play("call, enough")
    await ann.type("")
    told = ann.heard()
    assert "Type draw or enough" in told and "seven" not in told and "%" not in told


async def test_the_menu_is_answered_by_key_or_by_word(room):
    ann, bob = await heads_up(room)
    await ann.type("menu", "Pause", "menu", "g", "menu", "!", "bob", "yes")
    assert [order["order"] for order in bob.events("order")] == ["pause", "resume", "kick"]


async def test_at_the_end_of_the_input_a_player_quits_and_a_spectator_stays(room):
    ann, _ = await heads_up(room)
    watcher = await Reader.join(room, "Watcher", watch=True)
    for person in (ann, watcher):
        person.keyboard.send_nowait(b"say \xff" + b"long " * 2000)
        person.keyboard.send_nowait(b"")
    await room.wait(1)
    assert ann.has_quit and not watcher.has_quit and "Chat takes 200 characters" in ann.heard()


async def test_what_was_typed_just_before_quitting_is_still_sent(room):
    await room.open(players=6)
    bob = await room.join("Bob")
    ann = await Reader.join(room, "Ann", is_terminal=False)
    ann.keyboard.send_nowait(b"say one\nsay two\nsay three\nquit\n")
    await room.wait(0.1)
    assert ann.has_quit and [chat["text"] for chat in bob.all("chat")] == ["one", "two", "three"]


async def test_it_quits_when_nobody_reads_any_more(room):
    def write(text):
        raise BrokenPipeError

    ann, _ = await heads_up(room)
    ann.console._stdio = ann.console._stdio._replace(write=write)
    await ann.type("help")
    assert ann.has_quit


@pytest.mark.parametrize("lines", [["set clock"], ["set clock", "3"], ["clock", "soon", "fold"]])
async def test_an_open_question_takes_a_number_even_after_a_refusal(room, lines):
    ann, bob = await heads_up(room)
    await ann.type(*lines, "45")
    assert not moves(bob) and [e["turn_time"] for e in bob.events("adjusted")] == [45]


@pytest.mark.parametrize(
    "lines", [["kick", "nobody"], ["last hand", "perhaps"], ["menu", "x y z"], ["settings", "x"]]
)
async def test_a_number_is_no_bet_while_any_other_question_is_open(room, lines):
    ann, bob = await heads_up(room)
    await ann.type(*lines, "60")
    assert not moves(bob) and ann.view.asked
    await ann.type("cancel", "60")
    assert moves(bob) == [("bet", 60)]


async def test_a_refused_bet_is_asked_for_again(room):
    ann, bob = await heads_up(room)
    await ann.type("bet", "500")
    assert 'from 1 to 100, not "500"' in ann.heard() and ann.view.asked
    await ann.type("least")
    assert moves(bob) == [("bet", 1)]
