"""Plain mode in other languages: what it says, and what can be typed."""

import pytest

from fifteen_client.languages import best_language
from fifteen_client.model.inputs import AskSetting
from fifteen_client.plain.reading import Misread, read_line
from fifteen_client.view.command_words import SETTING_PHRASES
from fifteen_client.view.typed import folded
from fifteen_client.view.wording import WORDING, words_for
from tests.support.marked_language import MARKED, unmarked_words
from tests.support.person import Reader
from tests.support.places import moves
from tests.support.tours import NOT_MESSAGES, at_the_start, tour_a_game, tour_the_start

RUSSIAN = best_language(["ru"])


async def about_to_play(room, language):
    await room.open(players=2, hands=1, hints=True, exits_when_over=False)
    return await Reader.join(room, "Ann", model={"language": language})


async def facing_a_bet(room):
    ann, bob = await about_to_play(room, RUSSIAN), await room.join("Bob")
    await ann.type("чек")
    await bob.act("bet", 40)
    return ann, bob


async def test_a_whole_game_says_no_word_that_is_not_a_message(room):
    ann = await about_to_play(room, MARKED)
    async for _ in tour_a_game(room, ann):
        if not ann.view.asked:
            await ann.type("123456", "cancel", "ъъ", "f ъ", "cancel")
    assert unmarked_words(ann.heard(), (*NOT_MESSAGES, "cancel")) == set()


async def test_the_start_says_no_word_that_is_not_a_message(room):
    ann = await at_the_start(Reader, room, MARKED)
    async for _ in tour_the_start(ann):
        pass
    assert unmarked_words(ann.heard(), NOT_MESSAGES) == set()


async def test_every_russian_label_can_be_typed(room):
    ann = await about_to_play(room, RUSSIAN)
    async for _ in tour_a_game(room, ann):
        view = ann.view
        question = view.asked.question if view.asked else None
        for option in getattr(question, "options", ()):
            assert read_line(option.label.upper(), view, None) == option.input, option.label
        for field in getattr(question, "all_fields", ()):
            assert read_line(f"{field.label} 5", view, None) == AskSetting(field.name, "5")
        for button in () if question else view.commands:
            label = button.label.partition(" / ")[0]  # the language's is in every language
            assert read_line(label, view, None).command is button.input.command, label


async def test_no_russian_word_has_two_meanings(room):
    ann, _ = await facing_a_bet(room)
    voice = ann.view.voice
    words = [{*map(folded, words_for(command, voice.language))} for command in WORDING]
    words += [{*map(folded, voice.say(each).split(", "))} for each in SETTING_PHRASES.values()]
    assert sum(map(len, words)) == len(set().union(*words))


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["Пас"], ("pass", None)),
        (["fold"], ("pass", None)),
        (["УРАВНЯТЬ 40"], ("call", 40)),
        (["с"], ("call", 40)),
        (["поднять до 50"], ("bet", 50)),
        (["поднять", "д"], ("bet", 41)),  # on the L key, for least
        (["поднять", "отмена", "пас"], ("pass", None)),
        (["ва-банк", "да"], ("bet", 100)),
        (["ва-банк", "yes"], ("bet", 100)),
        (["ва-банк", "н", "пас"], ("pass", None)),
    ],
)
async def test_a_move_is_made_by_its_key_or_in_either_language(room, lines, move):
    ann, bob = await facing_a_bet(room)
    await ann.type(*lines)
    assert moves(bob)[2:] == [move]


async def test_the_first_letters_of_a_russian_word_are_no_command(room):
    ann, _ = await facing_a_bet(room)
    assert (
        read_line("ЕЩЕ", ann.view, 1)
        == read_line("ещё", ann.view, 1)
        == read_line("d", ann.view, 1)
    )
    for line in ("па", "ур", "ва", "ста", "а что", "в общем"):
        with pytest.raises(Misread):
            read_line(line, ann.view, 1)


async def test_a_change_of_language_is_confirmed_in_the_new_one(room):
    ann = await about_to_play(room, RUSSIAN)
    await ann.type("language en")
    assert "The language is now English." in ann.heard()
