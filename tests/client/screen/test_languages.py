"""The full screen in other languages: its words, its layout, and what is typed at it."""

import pytest

from fifteen_client.charset import Charset
from fifteen_client.languages import ENGLISH, best_language
from fifteen_client.model.lesson import Lesson
from fifteen_client.screen.controls import press
from fifteen_client.screen.footer import draw_footer
from fifteen_client.screen.rows import width_of
from fifteen_client.view.keys import latin_key
from fifteen_client.view.lesson import lesson_view
from fifteen_client.view.wording import WORDING, words_for
from fifteen_client.view.words import Voice
from tests.support.marked_language import MARKED, unmarked_words
from tests.support.person import Person
from tests.support.places import PLACES, ann_at, moves
from tests.support.tours import NOT_MESSAGES, at_the_start, tour_a_game, tour_the_start

RUSSIAN = best_language(["ru"])
SIZES = [(40, 20), (80, 24), (160, 45)]


def in_one_line(text):
    return " ".join(text.split())


def screens(person):
    """The screen at each size, and then at one so tall that no page is cut short."""
    return [person.screen(*size) for size in (*SIZES, (100, 150))]


async def test_a_whole_game_shows_no_word_that_is_not_a_message(room):
    await room.open(players=2, hands=1, hints=True, exits_when_over=False)
    ann = await Person.join(room, "Ann", model={"language": MARKED})
    shown = []
    async for _ in tour_a_game(room, ann):
        shown += screens(ann)
    assert unmarked_words("\n".join(shown), NOT_MESSAGES) == set()


async def test_the_start_screen_shows_no_word_that_is_not_a_message(room):
    ann = await at_the_start(Person, room, MARKED)
    shown = []
    async for _ in tour_the_start(ann):
        shown += screens(ann)
    assert unmarked_words("\n".join(shown), NOT_MESSAGES) == set()


@pytest.mark.parametrize("place", PLACES)
async def test_in_russian_the_smallest_screen_cuts_no_button_and_no_headline(room, place):
    ann, _ = await ann_at(room, place, language=RUSSIAN, chips=10_000, hints=True)
    view, screen = ann.view, ann.screen(40, 20)
    assert len(ann.rows(40, 20)) == 20
    assert max(map(width_of, draw_footer(view, ann.screen_state, 39))) <= 39
    assert view.headline in in_one_line(screen) and not view.headline.isascii()
    buttons = getattr(view.asked.question, "options", ()) if view.asked else view.buttons
    for button in buttons:
        assert f"] {button.label}" in screen
    assert "…" not in screen


async def test_the_lesson_passes_its_language_on_to_the_console(room):
    ann, _ = await ann_at(room, "the ante", language=RUSSIAN)
    assert lesson_view(Lesson(ann.model), Voice()).voice.language is RUSSIAN


async def test_a_remark_follows_a_change_of_language(room):
    ann, _ = await ann_at(room, "facing 40")
    await ann.give("%")
    await ann.press("2", "enter")
    assert "Выберите ход стрелками" in ann.screen() and "[F] пас" in ann.screen()


@pytest.mark.parametrize("language", [ENGLISH, RUSSIAN])
def test_each_letter_of_the_russian_layout_is_its_key(language):
    assert latin_key("ЙцукенгшщзФывапролдЯчсмить№бюі", language) == "qwertyuiopasdfghjklzxcvbnm#,.s"


def test_ascii_keeps_russian_letters_if_the_encoding_has_them():
    assert Charset("utf-8", ascii_only=True).spell("«Ещё» — 7♥") == '"Ещё" - 7h'
    assert Charset("ascii").spell("«Пас», Оля") == '"Pas", Ola'


@pytest.mark.parametrize(
    ("typed", "is_all_in"), [("да", True), ("ДА", True), ("д", True), ("yes", True), ("н", False)]
)
async def test_a_question_is_answered_by_its_word_or_the_first_letter(room, typed, is_all_in):
    ann, bob = await ann_at(room, "the all-in question", language=RUSSIAN)
    await ann.give(typed)
    assert bool(moves(bob)) == is_all_in and not ann.view.asked


async def solo_at(room, *steps):
    """Ann plays solo in Russian, against a raw peer. The steps are as in `PLACES`."""
    await room.open(turn_time=None, cards="2h 3h 2c 2d 2s")
    ann = await Person.join(room, "Ann", role="solo", model={"language": RUSSIAN})
    bob = await room.join("Bob", bot=True)
    for step in steps:
        await (ann.give(step) if len(step) == 1 else room.play(step))
    return ann, bob


@pytest.mark.parametrize("place", ["the ante", "facing 40", "declaring", "drawing"])
async def test_in_solo_play_no_russian_word_acts_before_enter(room, place):
    ann, bob = await solo_at(room, *PLACES[place])
    before = moves(bob)
    language = ann.view.voice.language
    words = [word for command in WORDING for word in words_for(command, language)]
    for word in (word for word in words if not word.isascii()):
        await ann.type(word)
        assert ann.screen_state.line.field.text == word and moves(bob) == before
        await ann.hit("c-u")


@pytest.mark.parametrize(
    ("place", "keys", "move"),
    [
        ("the ante", ["л"], ("check", None)),
        ("facing 40", [*"ПАС", "enter"], ("pass", None)),
        ("facing 40", ["с", "enter"], ("call", 40)),
        ("facing 40", [*"поднять до 50", "enter"], ("bet", 50)),
        ("drawing", [*"еще", "enter"], ("draw", None)),
        ("drawing", [*"хватит", "enter"], ("enough", None)),
    ],
)
async def test_in_solo_play_a_russian_key_or_word_makes_its_move(room, place, keys, move):
    ann, bob = await solo_at(room, *PLACES[place])
    before = moves(bob)
    await ann.type(keys)
    assert moves(bob) == [*before, move]


async def test_a_key_changes_nothing_but_returns_what_it_would(room):
    ann, _ = await ann_at(room, "the bet box")
    ann.frame()
    state, view = ann.screen_state, ann.view
    outcome = press(state, "7", view)
    assert outcome == press(state, "7", view)
    assert (state.dialog.field.text, outcome[0].dialog.field.text) == ("1", "7")
