"""A host's refusal is read in the player's language, or else exactly as the host wrote it."""

import pytest

from fifteen_client.languages import best_language
from fifteen_client.view.words import Voice
from fifteen_protocol import limits
from fifteen_protocol.decoding import decode_message
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.frames import FrameReader, encode, pack
from fifteen_protocol.phrases import Phrase

RUSSIAN = Voice(language=best_language(["ru"]))
NOT_YOUR_TURN = "It is {name}'s turn: wait."
CANNOT_SAVE = "The host cannot save the game, because {cause}: play goes on once that is mended."


def received(data):
    reader = FrameReader(limits.MESSAGE_BYTES)
    reader.feed(data)
    return decode_message(reader.next_frame())


def sent(text):
    return received(encode(ProtocolError("not_now", text).as_message()))


def in_russian(template):
    translation = RUSSIAN.language.catalog.gettext(template)
    assert translation != template
    return translation


@pytest.mark.parametrize("name", ["Оля", "{name}", "{0.real", "the disk is full"])
def test_a_refusal_is_translated_and_its_name_is_left_alone(name):
    error = sent(Phrase(NOT_YOUR_TURN, name=name))
    assert error.message == Voice().say(error.text) == f"It is {name}'s turn: wait."
    assert RUSSIAN.say(error.text) == in_russian(NOT_YOUR_TURN).format(name=name)


def test_a_cause_is_translated_too():
    error = sent(Phrase(CANNOT_SAVE, cause=Phrase("the disk is full")))
    cause = in_russian("the disk is full")
    assert RUSSIAN.say(error.text) == in_russian(CANNOT_SAVE).format(cause=cause)


def test_a_cause_that_no_catalog_has_is_quoted_as_it_is():
    error = sent(Phrase(CANNOT_SAVE, cause="of {this}"))
    assert RUSSIAN.say(error.text) == in_russian(CANNOT_SAVE).format(cause="of {this}")


def test_a_refusal_with_no_fields_is_translated_by_its_message():
    error = sent(Phrase("The game is over."))
    assert (error.template, error.fields) == ("", {})
    assert RUSSIAN.say(error.text) == in_russian("The game is over.")


@pytest.mark.parametrize(
    ("template", "fields"),
    [
        pytest.param("It is {name!s}'s turn: wait.", {"name": "Ann"}, id="conversion"),
        pytest.param("It is {name:3}'s turn: wait.", {"name": "Ann"}, id="width"),
        pytest.param("It is {name}'s turn: wait.{name:.0}", {"name": "Ann"}, id="bare and not"),
        pytest.param("It is {name}{name.missing}", {"name": "Ann"}, id="attribute"),
        pytest.param("It is {name}{name[9]}", {"name": "Ann"}, id="index"),
        pytest.param("It is {name}{}", {"name": "Ann"}, id="positional"),
        pytest.param("It is {{name}}'s turn: wait.", {"name": "Ann"}, id="doubled"),
        pytest.param("It is {name}'s turn: wait.{", {"name": "Ann"}, id="unclosed"),
        pytest.param(NOT_YOUR_TURN, {}, id="no fields"),
        pytest.param("It is {name}'s {what}: wait.", {"name": "Ann"}, id="missing field"),
        pytest.param(NOT_YOUR_TURN, {"name": "Ann", "seat": "1"}, id="extra field"),
        pytest.param("", {"name": "Ann"}, id="no template"),
        pytest.param(NOT_YOUR_TURN, {"name": "Bob"}, id="another name"),
        pytest.param("{name} passes.", {"name": "Ann"}, id="another message"),
    ],
)
def test_a_template_that_does_not_plainly_give_the_message_is_ignored(template, fields):
    message = "It is Ann's turn: wait."
    frame = {"type": "error", "code": "not_now", "message": message}
    error = received(pack(frame | {"template": template, "fields": fields}))
    assert not isinstance(error.text, Phrase)
    assert RUSSIAN.say(error.text) == message
