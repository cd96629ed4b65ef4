"""The language of an SSH guest."""

import pytest

from fifteen.guests.ssh.preferences import read_preferences


@pytest.mark.parametrize(
    ("term", "environment", "code"),
    [
        ("xterm", {}, "en"),
        ("xterm", {"LANG": "ru_RU.UTF-8"}, "ru"),
        ("dumb", {"LANG": "en_GB.UTF-8", "LC_MESSAGES": "ru_RU"}, "ru"),
        ("xterm", {"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, "en"),
        ("xterm", {"LANG": "ru_RU.KOI8-R"}, "en"),
        ("xterm", {"LANG": "tlh"}, "en"),
        (None, {"LANG": "ru_RU.UTF-8"}, "en"),
        (None, {"FIFTEEN_LANGUAGE": "ru"}, "ru"),
    ],
)
def test_the_language_is_the_one_that_ssh_sends(term, environment, code):
    assert read_preferences(term, environment).language.code == code
