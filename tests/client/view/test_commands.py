"""The commands' keys and words."""

from fifteen_client.model.commands import COMMANDS
from fifteen_client.view.wording import BY_KEY, WORDING


def test_every_command_has_its_words_and_a_key_of_its_own():
    assert set(WORDING) == set(COMMANDS) == set(BY_KEY.values())


def test_no_two_commands_share_a_word():
    words = [word for each in WORDING.values() for word in (each.word, *each.also, *each.whole)]
    assert len(words) == len(set(words))
