"""Every catalog has every message of the source, with the same fields, and nothing else."""

import ast
from string import Formatter

import pytest

from fifteen_client.languages import ENGLISH, all_languages, best_language
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase
from scripts import catalogs

RUSSIAN = Voice(language=best_language(["ru"]))
each_catalog = pytest.mark.parametrize(
    "path", sorted(catalogs.CATALOGS.glob("*.po")), ids=lambda path: path.name
)


@pytest.fixture(scope="module")
def uses():
    return list(catalogs.uses())


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def forms(text):
    return (text,) if isinstance(text, str) else text


@each_catalog
def test_a_catalog_has_the_messages_of_the_source(path, uses):
    wanted = {(use.message.context, use.message.id) for use in uses}
    entries = [entry for entry in catalogs.read(path) if entry.id]
    assert {(entry.context, entry.id) for entry in entries} == wanted, "run scripts/catalogs.py"
    assert [e.id for e in entries if e.fuzzy or not catalogs.is_translated(e.string)] == []


def test_the_script_adds_a_new_message_and_counts_it(tmp_path, monkeypatch, capsys, uses):
    russian = catalogs.read(catalogs.CATALOGS / "ru.po")
    del russian["Your table has closed."]
    catalogs.write(tmp_path / "ru.po", russian)
    monkeypatch.setattr(catalogs, "CATALOGS", tmp_path)
    monkeypatch.setattr(catalogs, "uses", lambda: uses)
    catalogs.main([])
    assert capsys.readouterr().out.startswith("ru.po: 1 of ")
    assert catalogs.read(tmp_path / "ru.po")["Your table has closed."].string == ""


@each_catalog
def test_a_translation_has_the_fields_of_its_message(path):
    catalog = catalogs.read(path)
    for entry in (entry for entry in catalog if entry.id):
        assert len(forms(entry.string)) == (catalog.num_plurals if entry.pluralizable else 1)
        for translation in forms(entry.string):
            assert fields(translation) == fields(forms(entry.id)[-1]), translation


@each_catalog
def test_a_catalog_is_compiled_and_offered(path):
    [language] = [each for each in all_languages() if each.code == path.stem]
    assert language.name != ENGLISH.name


def test_a_call_gives_every_field_of_its_message(uses):
    for message, file, call in uses:
        given = {keyword.arg for keyword in call.keywords}
        is_filled_later = not given and ast.unparse(call.func).startswith("Phrase")
        if not is_filled_later and None not in given:  # which is `**fields`
            needed = fields(message.plural or message.text)
            assert needed - {"name", "count"} <= given, f"{file}:{call.lineno}"


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        (["ru"], "ru"),
        (["RU-ru"], "ru"),
        (["ru_UA.UTF-8"], "ru"),
        (["tlh", "ru", "en"], "ru"),
        (["en-GB", "ru"], "en"),
        (["tlh", "", "../ru"], "en"),
        ([], "en"),
    ],
)
def test_the_first_known_language_is_chosen(wanted, code):
    assert best_language(wanted).code == code


def test_russian_counts_take_their_three_forms():
    said = [RUSSIAN.duration(hours * 3600) for hours in (1, 2, 5, 11, 21)]
    assert said == ["1 час", "2 часа", "5 часов", "11 часов", "21 час"]


def test_a_phrase_is_english_until_it_is_said_even_through_an_exception():
    text = str(ValueError(Phrase("{most} or {last}", most="{a}", last=Phrase("nobody"))))
    assert text == "{a} or nobody"
    assert RUSSIAN.say(text) == "{a} или никто"


@pytest.mark.parametrize("text", ["", "Some other host's {words}."])
def test_text_that_is_in_no_catalog_is_left_alone(text):
    assert RUSSIAN.say(text) == text
