"""Choosing a language, and typing in it."""

from datetime import datetime

import pytest
from msgspec.structs import replace

from fifteen.home import remembered_choices
from fifteen.person.storage import store
from fifteen_client.languages import ENGLISH, best_language
from fifteen_client.model import commands, effects
from fifteen_client.model.inputs import Answer, AskSetting, Do, Pick, SetField, SetUpLoaded
from fifteen_client.model.moves import parse_amount
from fifteen_client.model.state import AtStart
from fifteen_client.model.update import update
from fifteen_client.view.view import view
from fifteen_client.view.why_not import why_not
from fifteen_client.view.wording import words_for
from fifteen_client.view.words import Voice
from fifteen_protocol.requests import AddBot
from tests.support.marked_language import MARKED, unmarked_words
from tests.support.person import Person, Reader

RUSSIAN = best_language(["ru"])
EIGHT_PM = datetime(2026, 3, 6, 20, 0).timestamp()


def after(model, *inputs):
    for given in inputs:
        model, _ = update(model, given)
    return model


def form(language, *inputs):
    start = AtStart(name="Ann", language=language, wall_time=EIGHT_PM)
    return after(start, SetUpLoaded("host", {}), *inputs)


def field(model, name):
    return next(f for f in view(model, Voice()).asked.question.all_fields if f.name == name)


async def ann_to_move(room, language):
    await room.open(players=2, cards="2h 9s", turn_time=None)
    ann = await Person.join(room, "Ann", model={"language": language})
    await room.join("Bob")
    await room.play_until(lambda: ann.model.legal)
    return ann


def test_the_start_screen_lists_the_languages_by_their_own_names():
    model = AtStart(name="Ann")
    [option] = [each for each in view(model, Voice()).options if "Язык" in each.label]
    model = after(model, option.input)
    english, russian = view(model, Voice()).asked.question.options
    assert (english.label, russian.label) == ("English", "Русский")
    model, wanted = update(model, russian.input)
    assert wanted == [effects.RememberLanguage("ru"), effects.LookBack("Ann", RUSSIAN)]
    assert view(model, Voice()).options[0].label == "Играть с ботами"
    assert update(model, Pick("league"))[1] == [effects.MakeReport("league", RUSSIAN)]


async def test_the_language_changes_at_a_table(room):
    await room.open(players=2)
    ann = await Reader.join(room, "Ann")
    await ann.type("language klingon")
    assert "English or Русский" in ann.heard()
    await ann.type("menu", "language", "русский")
    assert ann.model.language == RUSSIAN and ann.view.button_for(commands.QUIT).label == "выйти"
    await ann.type("language en")
    assert ann.model.language.code == "en"


def test_no_two_commands_share_a_russian_word():
    voice = Voice(language=RUSSIAN)
    words = [word for command in commands.COMMANDS for word in words_for(command, voice.language)]
    assert len(words) == len(set(words))


async def test_a_button_answers_to_its_english_label_and_to_its_own_first_word(room):
    ann = await ann_to_move(room, RUSSIAN)
    in_english = view(replace(ann.model, language=best_language([])), Voice(spoken=True))
    in_russian = view(ann.model, Voice(spoken=True))
    for english, russian in zip(in_english.commands, in_russian.commands, strict=True):
        if russian.input.command is not commands.LANGUAGE:
            assert english.label in russian.words
            assert russian.label in russian.words or russian.label.split()[0] in russian.words


async def test_amounts_levels_and_answers_are_read_in_both_languages(room):
    model = (await ann_to_move(room, RUSSIAN)).model
    for typed, english in [("Банк", "pot"), ("все", "all"), ("мин.", "least"), ("5 фишек", "5")]:
        assert parse_amount(model, typed) == parse_amount(model, english)
    for level in ("легкий", "easy"):
        assert update(model, Do(commands.ADD_BOT, level))[1] == [effects.Send(AddBot("easy"))]
    asked = after(model, Do(commands.ALL_IN, turn=model.my_turn))
    assert update(asked, Answer("Да"))[1] == update(asked, Answer("yes"))[1] != []


@pytest.mark.parametrize(
    ("name", "typed", "english"),
    [
        ("style", "клуб", "club"),
        ("style", "tournament", "tournament"),
        ("bot_level", "Легкий", "easy"),
        ("limit", "банк", "pot"),
        ("rebuy", "нет", "off"),
        ("hints", "вкл", "on"),
        ("pace", "очень быстрый", "very fast"),
        ("pace", "быстрый", "fast"),
        ("turn_time", "выкл", "off"),
        ("turn_time", "30 секунд", "30 sec"),
        ("minutes", "1,5 ч", "1,5 h"),
        ("minutes", "до 10:30 вечера", "until 10:30 pm"),
        ("password", "нет", "нет"),
    ],
)
def test_a_value_typed_in_russian_is_saved_in_english(name, typed, english):
    model, wanted = update(form(RUSSIAN, AskSetting(name, typed)), Answer(""))
    assert model.plan and model.forms["host"].text(name) == english
    store(wanted[0])
    assert all(text.isascii() for text in remembered_choices("host").values())


@pytest.mark.parametrize(
    ("name", "typed", "shown"),
    [
        ("minutes", "30 мин", "30"),
        ("minutes", "через 1,5 часа", "90"),
        ("minutes", "20 часов", "1200 мин"),
        ("minutes", "до 10:30 вечера", "22:30"),
        ("minutes", "до полуночи", "00:00"),
        ("turn_time", "30 секунд", "30"),
        ("turn_time", "no clock", "выкл"),
        ("chips", "201 фишка", "201"),
        ("bots", "2 бота", "2"),
        ("hands", "5 раздач", "5"),
    ],
)
def test_a_value_is_shown_in_russian_when_typed_and_when_remembered(name, typed, shown):
    model = form(RUSSIAN, SetField(name, typed))
    start = AtStart(name="Ann", language=RUSSIAN, wall_time=EIGHT_PM)
    next_time = after(start, SetUpLoaded("host", model.question.form.texts))
    for each in (field(model, name), field(next_time, name)):
        assert (each.text, each.shown, each.problem) == (shown, shown, "")


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("minutes", "99999 мин"),
        ("minutes", "5 ботов"),
        ("minutes", "до 19:00"),
        ("minutes", "13:00 вечера"),
        ("turn_time", "1 сек"),
        ("chips", "1,5 фишек"),
        ("style", "вкл"),
    ],
)
def test_a_wrong_value_is_shown_and_quoted_in_russian(name, typed):
    shown = field(form(RUSSIAN, SetField(name, typed)), name)
    refusal = view(form(RUSSIAN, AskSetting(name, typed)), Voice()).notice.text
    assert (shown.shown, shown.problem) == (typed, refusal)
    assert not unmarked_words(refusal)


def test_in_english_a_value_is_shown_as_it_was_typed():
    assert field(form(ENGLISH, SetField("minutes", "30 min")), "minutes").shown == "30 min"


def test_every_value_that_the_form_shows_can_be_typed():
    model = form(RUSSIAN)
    for shown in view(model, Voice()).asked.question.all_fields:
        for text in (shown.text, *(choice.word for choice in shown.choices)):
            typed = field(after(model, SetField(shown.name, text)), shown.name)
            assert (typed.text, typed.problem) == (text, "")


@pytest.mark.parametrize(
    ("count", "hands"),
    [(1, "раздача"), (2, "раздачи"), (5, "раздач"), (11, "раздач"), (21, "раздача")],
)
def test_russian_counts(count, hands):
    note = field(form(RUSSIAN, SetField("hands", str(count))), "hands").note
    assert note == f"В игре будет {count} {hands}"


@pytest.mark.parametrize("typed", ["", "?", "5", "500000", "9:99", "19:00", "11:00", "0.5"])
def test_the_form_and_its_refusals_have_no_unmarked_word(typed):
    model = form(MARKED)
    for name in model.question.form.names:
        shown = field(after(model, SetField(name, typed)), name)
        asked = view(after(model, AskSetting(name)), Voice()).asked.question
        assert not unmarked_words(" ".join([shown.description, asked.prompt, *shown.other_choices]))


async def test_commands_and_their_questions_have_no_unmarked_word(room):
    model = (await ann_to_move(room, MARKED)).model
    voice = Voice(language=MARKED)
    texts = [button.text for button in view(model, voice).commands]
    for command in commands.COMMANDS:
        if not commands.is_offered(command, model):
            texts.append(why_not(command, model, voice))
        elif asked := view(after(model, Do(command, turn=model.my_turn)), voice).asked:
            texts.append(asked.question.prompt)
            texts += [option.text for option in getattr(asked.question, "options", ())]
    start = view(AtStart(name="Ann", language=MARKED), voice)
    texts += [start.prompt, start.tagline, *(option.text for option in start.options)]
    assert not unmarked_words(" ".join(texts), ["Ann", "Bob", "Language", "language", "English"])
