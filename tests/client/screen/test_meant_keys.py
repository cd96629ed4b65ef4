"""Only a key that was meant makes a move, and every key that was meant does, at any speed."""

from random import Random

import pytest
from msgspec.structs import replace

from fifteen_client.screen.keyboard import NOT_ESCAPE
from tests.support.person import Person
from tests.support.places import PLACES, ann_at, moves

WORDS = (
    "a all and ay bad be bet bla by call can cool damn do draw eek enough ever fold for good go "
    "ha hello I is just keep kk let me mu my no nice okay oh pass play quit raise really so sorry "
    "stop thanks to up very wow xx yay yes you zzz 2 15 100 $5 ?! :) ... да спасибо ещё"
)
# In these a key acts at once, or the line gives way to the question's own box.
DIALOGS = ("the bet box", "the menu", "the question about quitting")
at_any_speed = pytest.mark.parametrize("gap", [0, 0.1, 1 / 3, 2])


def sentence(random):
    """Two words or more, since a letter or a number alone is a command. A first ? opens help."""
    words = random.choices(WORDS.split(), k=random.randint(2, 4))
    text = " ".join(words).lstrip("?") + random.choice(["", "", ".", "?", "!"])
    return random.choice([text, text.capitalize(), text.upper()])


def said(peer):
    return [chat["text"] for chat in peer.all("chat")]


# A table with other people


@pytest.mark.parametrize("place", [place for place in PLACES if place not in DIALOGS])
async def test_no_sentence_makes_a_move_gives_an_order_or_quits(room, place):
    ann, bob = await ann_at(room, place)
    random, states, sent = Random(place), len(bob.all("state")), []
    for _ in range(25):
        text, sends = sentence(random), random.random() < 0.7
        await ann.type([*text, "enter" if sends else "c-u"], random.choice([0, 0.1, 1 / 3, 1]))
        assert len(bob.all("state")) == states and not ann.has_quit, text
        sent += [text] * sends
        if place == "the all-in question":
            await ann.give("a")
    assert said(bob) == sent


async def test_no_sentence_in_the_bet_box_is_a_bet(room):
    ann, bob = await ann_at(room, "the bet box")
    random = Random(1)
    for _ in range(25):
        await ann.type([*sentence(random), "enter", "c-u"], random.choice([0, 1 / 3, 1]))
        assert "Bet:" in ann.screen() and not moves(bob)


@at_any_speed
@pytest.mark.parametrize("text", ["okay", "fine", "call me", "ay", "kk", "b 20 more", "tnice"])
async def test_words_are_chat(room, text, gap):
    ann, bob = await ann_at(room, "facing 40")
    await ann.type([*text, "enter"], gap)
    assert len(moves(bob)) == 2 and said(bob) == [text]


@pytest.mark.parametrize("text", ["c", "50", "b50", "q", "?"])
async def test_an_apostrophe_or_a_paste_makes_anything_chat(room, text):
    ann, bob = await ann_at(room, "facing 40")
    await ann.give(f"'{text}")
    ann.paste(text)
    await ann.press("enter")
    assert len(moves(bob)) == 2 and said(bob) == [text, text]


@at_any_speed
@pytest.mark.parametrize(
    ("place", "keys", "move"),
    [
        ("the ante", "k", ("check", None)),
        ("the ante", "K", ("check", None)),
        ("facing 40", "c", ("call", 40)),
        ("facing 40", "с", ("call", 40)),  # the same key, on the Russian layout
        ("facing 40", "А", ("pass", None)),
        ("facing 40", "f", ("pass", None)),
        ("facing 40", "b50", ("bet", 50)),
        ("facing 40", "b 55", ("bet", 55)),
        ("facing 40", "66", ("bet", 66)),
        ("facing 40", "и77", ("bet", 77)),
        ("facing 40", ["right", "right"], ("call", 40)),
        ("declaring", "p", ("play", None)),
        ("declaring", "", ("play", None)),
        ("the bet box", "", ("bet", 1)),
        ("the bet box", "p", ("bet", 1)),
        ("drawing", "e", ("enough", None)),
        ("the all-in question", "y", ("bet", 100)),
        ("the all-in question", "да", ("bet", 100)),
        ("the all-in question", ["right"], ("bet", 100)),
    ],
)
async def test_a_meant_move_is_made_by_enter_and_not_before(room, place, keys, move, gap):
    ann, bob = await ann_at(room, place)
    before = moves(bob)
    await ann.type(keys, gap)
    assert moves(bob) == before
    await ann.hit("enter")
    assert moves(bob) == [*before, move] and not said(bob)


@pytest.mark.parametrize("size", [(40, 20), (80, 24)])
@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("c", "Enter: call 40"),
        ("b50", "Enter: raise to 50"),
        ("ca", "Enter: say it"),
        ("'c", "Enter: say it"),
        (",", "Enter: settings"),
        ("d", "The drawing comes after the bets."),
    ],
)
async def test_the_line_says_what_enter_will_do(room, text, hint, size):
    ann, _ = await ann_at(room, "facing 40")
    await ann.type(text)
    assert f"› {text}" in ann.screen(*size) and hint in ann.screen(*size)


async def test_a_typed_move_lights_up_until_it_is_sent(room):
    ann, bob = await ann_at(room, "facing 40")
    await ann.press("c")
    await room.wait(30)
    assert ann.styled("lit") == "[C] call 40" and len(moves(bob)) == 2
    await ann.hit("enter")
    assert moves(bob)[2:] == [("call", 40)] and not ann.styled("lit")


@pytest.mark.parametrize("gap", [0.1, 1 / 3])
@pytest.mark.parametrize(
    "keys",
    [
        "okay",
        "ay",
        [*"c" * 20, "enter"],
        ["c", "escape", "enter"],
        ["c", "backspace", "enter"],
        ["escape", "f", "enter"],
        ["escape", "enter"],
        [*"b100", "enter", "y"],
        [*"b100", "enter", "enter"],
        [*"4.5", "enter"],
        [*"4,5", "enter"],
        ["a", "enter", "enter"],
        ["b", "enter", "enter"],
        ["enter"],
        ["alt-f", "enter"],
    ],
)
async def test_these_make_no_move(room, keys, gap):
    ann, bob = await ann_at(room, "facing 40")
    await ann.type(keys, gap)
    await room.wait(1)
    assert len(moves(bob)) == 2


@pytest.mark.parametrize("gap", [0.1, 0.5])
async def test_a_second_enter_after_chat_does_not_check(room, gap):
    ann, bob = await ann_at(room, "the ante")
    await ann.type([*"hello", "enter", "enter"], gap)
    assert not moves(bob) and said(bob) == ["hello"]


async def test_t_opens_a_chat_line_in_which_even_one_letter_is_chat(room):
    ann, bob = await ann_at(room, "the ante")
    await ann.give("t", "k")
    assert said(bob) == ["k"] and not moves(bob)


async def test_a_bet_typed_out_of_turn_is_refused_and_not_said_to_the_table(room):
    ann, bob = await ann_at(room, "off turn")
    await ann.give("b20")
    assert not said(bob) and "It is not your turn." in ann.screen()


async def test_words_that_begin_with_h_do_not_show_a_hidden_card(room):
    ann, _ = await ann_at(room, "declaring")
    await ann.give("h")
    for key in [*"hello", "enter"]:
        await ann.press(key)
        assert "2♥" not in ann.screen()


@pytest.mark.parametrize(("before", "after"), [("c", ""), ("2", "5"), ("b2", "5"), ("b1", "55")])
async def test_a_move_begun_before_the_turn_is_not_made(room, before, after):
    ann, bob = await ann_at(room, "off turn")
    await ann.type(before)
    await bob.act("bet", 1)
    await ann.type(after)
    assert "begun before your turn" in ann.screen()
    await ann.hit("enter")
    assert (
        moves(bob) == [("check", None), ("bet", 1)] and not said(bob) and not ann.screen_state.line
    )


async def test_on_an_empty_line_esc_opens_the_menu_where_a_key_acts_at_once(room):
    ann, bob = await ann_at(room, "the ante")
    await ann.press("c", "escape")
    assert "What would you like to do?" not in ann.screen()
    await ann.press("escape")
    assert "What would you like to do?" in ann.screen()
    await ann.type(["h", "enter"])
    assert ann.model.hidden and not moves(bob)


async def test_space_hurries_the_bots_on_an_empty_line_and_is_text_in_any_other(room):
    await room.open(own_name="Ann", bots=1, players=2, turn_time=None, pace=1000)
    ann = await Person.join(room, "Ann", role="host", token=room.host.own_token)
    if ann.view.turn:
        await ann.give("k")
    table = ann.model.table
    await ann.press("x", " ")
    assert ann.screen_state.line.field.text == "x " and ann.model.table == table
    await ann.press("c-u", " ")
    await room.wait(1)
    assert not ann.screen_state.line and ann.model.table.turn != table.turn


@pytest.mark.parametrize("keys", [[",", "enter"], ["б", "enter"], ["escape", ","]])
async def test_a_comma_opens_the_settings(room, keys):
    ann, _ = await ann_at(room, "off turn")
    await ann.type(keys)
    assert "] Clock" in ann.screen() and "] Speed" in ann.screen()


# Questions


async def test_another_command_cancels_the_all_in_question(room):
    ann, bob = await ann_at(room, "the all-in question")
    await ann.give("h")
    assert "Go all-in" not in ann.screen()
    await ann.give("y")
    assert not moves(bob)


@at_any_speed
@pytest.mark.parametrize(
    ("answer", "chat"), [("no", []), ("NO", []), ("нет", []), ("т", []), ("ok", ["ok"])]
)
async def test_no_part_of_a_word_typed_at_a_question_is_a_command(room, answer, chat, gap):
    ann, bob = await ann_at(room, "the question about quitting")
    states = len(bob.all("state"))
    await ann.type([*answer, "enter"], gap)
    assert len(bob.all("state")) == states and said(bob) == chat
    assert not ann.has_quit and "Leave?" not in ann.screen()


@pytest.mark.parametrize("keys", [["y"], [*"да", "enter"], ["н", "enter"]])
async def test_a_question_is_answered_in_either_layout(room, keys):
    ann, _ = await ann_at(room, "the question about quitting")
    await ann.type(keys)
    assert ann.has_quit


@pytest.mark.parametrize("place", PLACES)
async def test_ctrl_c_always_quits(room, place):
    ann, _ = await ann_at(room, place)
    await ann.type([*"oh n", "interrupt"])
    assert ann.has_quit


# A turn that runs out


async def with_a_turn_about_to_lapse(room, *keys):
    await room.open(turn_time=10, pace=0)
    ann, bob = await Person.join(room, "Ann"), await room.join("Bob")
    await ann.press(*keys)
    await room.wait(ann.view.seconds_left - 0.1)
    return ann, bob


@pytest.mark.parametrize("keys", [["f"], ["7"], ["a", "enter", "y"]])
async def test_a_typed_move_or_yes_lapses_with_its_turn(room, keys):
    ann, bob = await with_a_turn_about_to_lapse(room, *keys)
    await room.wait(0.2)
    await bob.act("bet", 5)
    await ann.press("enter")
    assert ann.view.turn and moves(bob) == [("check", None), ("bet", 5)]


async def test_half_an_arrow_does_not_bring_back_the_bet_box_of_a_lapsed_turn(room):
    ann, _ = await with_a_turn_about_to_lapse(room, "b", "enter")
    await ann.hit("escape")
    await room.wait(0.2)
    await ann.hit(NOT_ESCAPE)
    assert "Waiting for Bob" in ann.screen() and "Bet:" not in ann.screen()


async def test_a_move_that_the_host_refuses_leaves_the_turn_open(room, monkeypatch):
    ann, bob = await ann_at(room, "facing 40")
    send = ann.session.send
    with monkeypatch.context() as patch:
        patch.setattr(ann.session, "send", lambda act: send(replace(act, action="draw")))
        await ann.give("c")
    assert len(moves(bob)) == 2
    await ann.give("c")
    assert moves(bob)[2:] == [("call", 40)]


# Solo play, with a raw peer in a bot's place


async def solo(room):
    await room.open(turn_time=None, cards="2h 3h 2c 2d 2s")
    return await Person.join(room, "Ann", role="solo"), await room.join("Bob", bot=True)


@pytest.mark.parametrize("gap", [0, 0.1, 0.8])
@pytest.mark.parametrize("key", "kKл")
async def test_in_solo_play_a_key_acts_at_once_and_an_enter_after_it_does_nothing(room, key, gap):
    ann, bob = await solo(room)
    await ann.press(key)
    assert moves(bob) == [("check", None)]
    await bob.act("check")
    await room.wait(gap)
    await ann.hit("enter")
    assert len(moves(bob)) == 2 and ann.styled("selected") == "[P] play"


@at_any_speed
@pytest.mark.parametrize("text", ["22", "b22"])
async def test_in_solo_play_an_amount_is_typed_as_at_any_table(room, text, gap):
    ann, bob = await solo(room)
    await ann.type([*text, "enter"], gap)
    assert moves(bob) == [("bet", 22)]


@at_any_speed
async def test_in_solo_play_no_letter_alone_confirms_an_all_in(room, gap):
    ann, bob = await solo(room)
    await ann.type("ay", gap)
    assert not moves(bob) and "Enter: yes" in ann.screen()
    await ann.hit("enter")
    assert moves(bob) == [("bet", 100)]


async def test_in_solo_play_a_paste_makes_no_move(room):
    ann, bob = await solo(room)
    for text in ("k", "20\n"):
        await room.wait(1)
        ann.paste(text)
        await room.wait(1)
    assert not moves(bob) and not ann.screen_state.line


@pytest.mark.parametrize(
    ("key", "opened"), [("a", "Go all-in"), ("m", "[Q]"), ("?", "How to play")]
)
async def test_a_double_press_does_not_close_what_it_opened(room, key, opened):
    ann, _ = await solo(room)
    await ann.type(key * 2)
    assert opened in ann.screen() and not ann.screen_state.line


async def test_a_key_that_lands_as_the_turn_begins_is_discarded(room):
    ann, bob = await solo(room)
    await ann.press("k")
    await room.wait(2)
    await bob.act("bet", 50)
    await ann.hit("c")
    assert len(moves(bob)) == 2 and "very fast" in ann.screen()
    await ann.press("c")
    assert moves(bob)[2:] == [("call", 50)]


@pytest.mark.parametrize("first_repeat", [0.05, 0.25, 0.66])
async def test_a_held_key_draws_one_card(room, first_repeat):
    ann, bob = await solo(room)
    for line, reply in (("k", "check"), ("p", "play"), ("1", "call, enough")):
        await ann.give(line)
        await room.play(reply)
    await ann.press("d")
    await room.wait(first_repeat)
    for _ in range(40):
        await ann.hit("d")
        await room.wait(0.04)
    assert len(bob.events("card")) == 1
    await ann.press("d")
    assert len(bob.events("card")) == 2


# Clicks


@pytest.mark.parametrize(("gap", "cards"), [(0.1, 1), (0.4, 1), (0.5, 1), (1, 2)])
async def test_a_double_click_draws_one_card(room, gap, cards):
    ann, bob = await ann_at(room, "drawing")
    await ann.click("[D]")
    await ann.click("[D]", after=gap)
    assert len(bob.events("card")) == cards


@pytest.mark.parametrize("reports", [["focus-out"], ["focus-out", "focus-in"]])
async def test_a_click_that_focuses_the_window_makes_no_move(room, reports):
    """Some terminals report the focus before the click, and some after it."""
    ann, bob = await ann_at(room, "facing 40")
    await ann.press(*reports)
    await ann.click("call 40", after=0.05)
    await ann.hit("focus-in")
    assert len(moves(bob)) == 2
    await ann.click("call 40")
    assert moves(bob)[2:] == [("call", 40)]
