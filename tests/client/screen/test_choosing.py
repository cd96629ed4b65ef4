"""The arrows, the mouse, text fields and lists, on screens of any size."""

import pytest

from fifteen_client.languages import ENGLISH
from fifteen_client.model import commands
from fifteen_client.model.inputs import Answer, Do
from fifteen_client.screen.field import TextField
from fifteen_client.screen.footer import draw_footer
from fifteen_client.screen.mark import Mark
from fifteen_client.screen.rows import targets_in, width_of
from fifteen_client.view.types import Button
from tests.support.places import PLACES, ann_at, moves


@pytest.mark.parametrize(
    ("place", "marked"),
    [
        ("the ante", "[K] check"),
        ("declaring", "[P] play"),
        *((place, "") for place in ("facing 40", "betting", "drawing", "off turn", "the menu")),
        *((place, "") for place in ("the all-in question", "the question about quitting")),
    ],
)
async def test_only_check_and_play_are_marked_to_begin_with(room, place, marked):
    ann, bob = await ann_at(room, place)
    before = len(bob.events("move"))
    assert ann.styled("selected") == marked
    await ann.press("enter")
    assert len(bob.events("move")) - before == bool(marked) and not ann.has_quit


async def test_a_raise_is_made_with_the_arrows_and_enter_alone(room):
    ann, bob = await ann_at(room, "facing 40")
    await ann.press("left", "left")
    assert ann.styled("selected") == "[B] raise 41–100"
    await ann.type(["enter", "enter"])
    assert len(moves(bob)) == 2
    await ann.press("up", "right", "enter")
    assert moves(bob)[-1] == ("bet", 47)


async def test_the_mark_does_not_outlast_its_turn(room):
    ann, bob = await ann_at(room, "drawing")
    await ann.press("right", "enter", "enter")
    assert len(bob.events("card")) == 1


@pytest.mark.parametrize("size", [(40, 20), (80, 24), (160, 45)])
async def test_a_hand_is_played_and_the_table_run_by_clicks(room, size):
    ann, bob = await ann_at(room, "facing 40")
    ann.size = size
    for text in ("raise", "more", "more", "less", "[Enter]"):
        await ann.click(text)
    assert moves(bob)[-1] == ("bet", 42)
    await ann.click("menu")
    await ann.click("run the table")
    await ann.click("pause")
    assert bob.table["paused"] == "owner"
    await ann.click("resume")
    assert bob.table["paused"] is None


async def test_a_double_click_makes_one_move_and_answers_no_question(room):
    ann, bob = await ann_at(room, "the ante")
    await ann.click("all-in")
    await ann.click("yes", after=0.1)
    assert not moves(bob)
    await ann.click("yes")
    assert moves(bob) == [("bet", 100)]


@pytest.mark.parametrize("place", PLACES)
async def test_every_choice_is_whole_on_the_smallest_screen(room, place):
    ann, _ = await ann_at(room, place, chips=10_000_000, hints=True)

    def targets(size):
        return {getattr(target, "input", target) for target in targets_in(ann.rows(*size))}

    ann.frame()
    footer = draw_footer(ann.view, ann.screen_state, 38)
    assert len(ann.rows(40, 20)) == 20 and max(map(width_of, footer)) <= 38
    if place != "the menu":  # which scrolls
        in_the_menu_too = {Do(commands.HINT), Do(commands.HIDE), Do(commands.RESULT)}
        assert targets((80, 24)) - targets((40, 20)) <= in_the_menu_too


async def test_a_long_page_is_turned_and_stops_at_its_ends(room):
    ann, _ = await ann_at(room, "the ante")
    ann.size = 40, 20
    await ann.press("?")
    first = ann.screen()
    await ann.press(*["down"] * 9)
    last = ann.screen()
    assert "Get the highest" in first and "Get the highest" not in last and "] more" not in last
    await ann.press("up")
    assert ann.screen() != last
    await ann.press(*["wheel-up"] * 9)
    assert ann.screen() == first


@pytest.mark.parametrize("place", ["facing 40", "the menu"])
async def test_an_unknown_layout_is_named_as_the_cause(room, place):
    ann, _ = await ann_at(room, place)
    await ann.press("ψ")
    assert "keyboard layout" in ann.screen()


async def test_the_menu_is_short_and_cuts_no_item_at_40(room):
    ann, _ = await ann_at(room, "the menu")
    assert len(ann.view.asked.question.options) <= 11
    assert "[,] settings" in ann.screen(40, 20) and "…" not in ann.screen(40, 20)


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (["home", "X", "end", "Y"], "Xone two-3Y"),
        (["left", "left", "backspace", "delete"], "one tw3"),
        (["c-w"], "one "),
        (["alt-backspace"], "one two-"),
        (["c-a", "alt-f", "c-k"], "one"),
        (["alt-b", "c-u", "c-e", "c-y"], "3one two-"),
        (["c-a", "alt-d", "c-d", "backspace", "left"], "two-3"),
        (["up", "f5", *"456789"], "one two-3456"),
    ],
)
def test_a_line_is_edited_as_in_a_shell(keys, text):
    field = TextField(limit=12).holding("one two-3")
    for key in keys:
        field = field.press(key)
    assert field.text == text


def test_a_secret_is_never_drawn_and_the_cursor_stays_in_view():
    secret = TextField(limit=9, is_secret=True).holding("sesame")
    long = TextField(limit=99).holding("焼" * 30 + "z")
    assert "".join(text for _, text in secret.row("Password: ", 40)) == "Password: ****** "
    assert "".join(text for _, text in long.row("Say: ", 14)) == "Say: 焼焼焼z "


def test_a_mark_stays_with_its_option_when_the_list_changes():
    first, second = (Button("1", name, Answer(name)) for name in ("Ann's", "Bob's"))
    mark, _ = Mark().press("down", [first], first, ENGLISH)
    options = [second, first._replace(key="2", label="Ann's, with three seated")]
    _, chosen = mark.press("enter", options, second, ENGLISH)
    assert chosen.input == Answer("Ann's")
