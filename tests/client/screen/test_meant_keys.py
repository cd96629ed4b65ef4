"""Only a key that was meant makes a move, and every key that was meant does."""

from random import Random

import pytest
import trio
from msgspec.structs import replace

from fifteen_client.screen.keyboard import NOT_ESCAPE
from tests.support.person import Person

WORDS = (
    "a all and ay bad be bet bla by call can cool damn do draw eek enough ever fold for good go "
    "ha hello I is just keep kk let me mu my no nice okay oh pass play quit raise really so sorry "
    "stop thanks to up very wow xx yay yes you zzz 2 15 100 $5 ?! :) ... да спасибо ещё"
)
# The moves that bring Ann, who is on the screen, to each place in a hand.
PLACES = {
    "the ante": [],
    "facing 40": ["k", "bet 40"],
    "off turn": ["k"],
    "declaring": ["k", "check"],
    "betting": ["k", "check", "p", "play"],
    "drawing": ["k", "check", "p", "play", "5", "enter", "call", "enough"],
    "the result": ["k", "bet 40", "f"],
    "the all-in question": ["a"],
    "the bet box": ["b"],
    "the menu": ["m"],
    "the question about quitting": ["q"],
}


async def ann_at(room, place, **options):
    await room.open(turn_time=None, pace=1000, cards="2h 3h", **options)
    ann, bob = await Person.join(room, "Ann"), await room.join("Bob")
    for step in PLACES[place]:
        await (ann.press(step) if len(step) == 1 or step == "enter" else room.play(step))
    return ann, bob


def moves(peer):
    return [(move["action"], move["amount"]) for move in peer.events("move")]


def sentence(random):
    """Two words or more, since a letter or a number alone is a move."""
    words = random.choices(WORDS.split(), k=random.randint(2, 4))
    text = " ".join(words) + random.choice(["", "", ".", "?", "!"])
    return random.choice([text, text.capitalize(), text.upper()])


@pytest.mark.parametrize("place", PLACES)
async def test_no_sentence_makes_a_move_gives_an_order_or_quits(room, place):
    ann, bob = await ann_at(room, place)
    random, states, said = Random(place), len(bob.all("state")), []
    opener = PLACES[place][-1:] if place.startswith("the") and PLACES[place][1:] == [] else []
    for _ in range(100):
        text, sends = sentence(random), random.random() < 0.7
        await room.wait(1)
        for key in [*text, "enter"] if sends else text:
            ann.game_screen.press(key)
            await trio.sleep(1 / random.uniform(5, 15))
        await room.wait(1)
        assert len(bob.all("state")) == states and not ann.has_quit, text
        if sends:
            said.append(text)
        else:
            await ann.press("c-u", "escape")
        await ann.press(*opener)
    assert [chat["text"] for chat in bob.all("chat")] == said


@pytest.mark.parametrize(
    ("place", "keys", "move"),
    [
        ("the ante", "k", ("check", None)),
        ("the ante", "K", ("check", None)),
        ("the ante", "kk", ("check", None)),
        ("facing 40", "c", ("call", 40)),
        ("facing 40", "с", ("call", 40)),  # the same key, on the Russian layout
        ("facing 40", "А", ("pass", None)),
        ("facing 40", "f", ("pass", None)),
        ("facing 40", ["c", "enter"], ("call", 40)),
        ("facing 40", [*"b50", "enter"], ("bet", 50)),
        ("facing 40", [*"b 55", "enter"], ("bet", 55)),
        ("facing 40", [*"66", "enter"], ("bet", 66)),
        ("facing 40", [*"и77", "enter"], ("bet", 77)),
        ("facing 40", ["b", "enter"], ("bet", 41)),
        ("facing 40", ["right", "right", "enter"], ("call", 40)),
        ("declaring", "p", ("play", None)),
        ("declaring", ["enter"], ("play", None)),
        ("betting", [*"bp", "enter"], ("bet", 1)),
        ("drawing", "e", ("enough", None)),
        ("the all-in question", "y", ("bet", 100)),
        ("the all-in question", ["y", "enter"], ("bet", 100)),
        ("the all-in question", ["right", "enter"], ("bet", 100)),
    ],
)
@pytest.mark.parametrize("gap", [0, 0.2])
async def test_a_meant_key_does_its_job_at_any_speed(room, place, keys, move, gap):
    ann, bob = await ann_at(room, place)
    before = moves(bob)
    await ann.type(keys, gap)
    assert moves(bob) == [*before, move] and not bob.all("chat")


async def test_a_move_lights_up_at_once_and_goes_a_quarter_second_later(room):
    ann, bob = await ann_at(room, "facing 40")
    await room.wait(1)
    await ann.hit("c")
    await room.wait(0.24)
    assert ann.styled("lit") == "[C] call 40" and len(moves(bob)) == 2
    await room.wait(0.02)
    assert moves(bob)[2:] == [("call", 40)] and not ann.styled("lit")


@pytest.mark.parametrize(
    "keys",
    [
        "okay",
        "ay",
        "c" * 20,
        ["c", "escape"],
        ["c", "backspace"],
        ["escape", "f"],
        ["escape", "enter"],
        [*"b100", "enter", "y"],
        [*"b100", "enter", "enter"],
        [*"4.5", "enter"],
        [*"4,5", "enter"],
        ["a", "enter"],
        ["enter"],
        ["alt-f"],
    ],
)
async def test_these_make_no_move(room, keys):
    ann, bob = await ann_at(room, "facing 40")
    await ann.type(keys)
    await room.wait(1)
    assert len(moves(bob)) == 2


async def test_a_second_enter_after_chat_does_not_check(room):
    ann, bob = await ann_at(room, "the ante")
    await ann.type([*"hello", "enter", "enter"])
    assert not moves(bob) and bob.all("chat")[0]["text"] == "hello"


async def test_t_opens_the_chat_line_and_is_no_part_of_it(room):
    ann, bob = await ann_at(room, "the ante")
    await ann.type([*"tnice hand", "enter"])
    assert bob.all("chat")[0]["text"] == "nice hand"


async def test_a_bet_typed_out_of_turn_is_not_said_to_the_table(room):
    ann, bob = await ann_at(room, "off turn")
    await ann.type([*"b20", "enter"])
    assert not bob.all("chat")


async def test_words_that_begin_with_h_do_not_show_a_hidden_card(room):
    ann, _ = await ann_at(room, "declaring")
    await ann.press("h")
    await room.wait(1)
    for key in "hello":
        await ann.hit(key)
        assert "2♥" not in ann.screen()


async def test_a_held_move_lapses_with_its_turn(room):
    await room.open(turn_time=10, pace=0)
    ann, bob = await Person.join(room, "Ann"), await room.join("Bob")
    await room.wait(9.9)
    await ann.hit("k")
    await room.wait(0.15)
    await bob.act("bet", 5)
    await room.wait(1)
    assert moves(bob) == [("check", None), ("bet", 5)] and "not" not in ann.styled("warning")


async def test_any_other_key_cancels_a_question_and_does_nothing_more(room):
    ann, bob = await ann_at(room, "the all-in question")
    await ann.press("k")
    assert "Go all-in" not in ann.screen()
    await ann.press("y")
    assert not moves(bob)


async def test_words_make_no_move_against_bots_either(room):
    await room.open(own_name="Ann", bots=1, turn_time=None)
    ann = await Person.join(room, "Ann", role="solo", token=room.host.own_token)
    turn = ann.situation.my_turn_id
    await ann.type([*"keep calm", "enter"])
    assert turn is not None and ann.situation.my_turn_id == turn
    await ann.type("quit")
    assert "looked like words" in ann.screen() and not ann.has_quit


@pytest.mark.parametrize("place", PLACES)
async def test_ctrl_c_always_quits(room, place):
    ann, _ = await ann_at(room, place)
    await ann.type([*"oh n", "interrupt"])
    assert ann.has_quit


@pytest.mark.parametrize(("before", "after"), [("2", "5"), ("b2", "5"), ("b1", "55")])
async def test_an_amount_begun_before_the_turn_is_not_bet_in_part(room, before, after):
    ann, bob = await ann_at(room, "off turn")
    await room.wait(1)
    await ann.hit(*before)
    await bob.act("bet", 1)
    await ann.hit(*after, "enter")
    await room.wait(1)
    assert moves(bob) == [("check", None), ("bet", 1)]


@pytest.mark.parametrize(
    ("key", "opened"), [("a", "Go all-in"), ("m", "[Q]"), ("?", "How to play")]
)
async def test_a_double_press_does_not_close_what_it_opened(room, key, opened):
    ann, _ = await ann_at(room, "facing 40")
    await ann.type(key * 2)
    assert opened in ann.screen()


async def with_a_turn_about_to_lapse(room, key):
    await room.open(turn_time=10, pace=0)
    ann, bob = await Person.join(room, "Ann"), await room.join("Bob")
    await ann.press(key)
    await room.wait(ann.situation.seconds_left - 0.1)
    return ann, bob


async def test_a_held_yes_lapses_with_its_question(room):
    ann, _ = await with_a_turn_about_to_lapse(room, "a")
    sent = []
    ann.presenter.send = sent.append
    await ann.hit("y")
    await room.wait(1)
    assert not sent


async def test_half_an_arrow_does_not_bring_back_the_bet_box_of_a_lapsed_turn(room):
    ann, _ = await with_a_turn_about_to_lapse(room, "b")
    await ann.hit("escape")
    await room.wait(0.2)
    await ann.hit(NOT_ESCAPE)
    assert "Waiting for Bob" in ann.screen() and "Bet:" not in ann.screen()


async def test_a_move_that_the_host_refuses_leaves_the_turn_open(room):
    ann, bob = await ann_at(room, "facing 40")
    send = ann.presenter.send
    ann.presenter.send = lambda act: send(replace(act, action="draw"))
    await ann.press("c")
    ann.presenter.send = send
    await ann.press("c")
    assert moves(bob)[2:] == [("call", 40)]
