"""Which language this computer's own terminal gets."""

import ctypes
import plistlib
from pathlib import Path
from types import SimpleNamespace

import pytest

from fifteen import home, language
from fifteen.language import own_language
from fifteen.person.storage import store
from fifteen_client.model.effects import RememberLanguage


@pytest.fixture
def system(monkeypatch):
    """Stands in for `sys`: a Linux terminal in UTF-8, where nothing asks for a language."""
    for variable in ("FIFTEEN_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(variable, "")
    stdout = SimpleNamespace(isatty=lambda: True, encoding="utf-8")
    fake = SimpleNamespace(platform="linux", stdout=stdout)
    monkeypatch.setattr(language, "sys", fake)
    return fake


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({}, "en"),
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "xx_XX.UTF-8"}, "en"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C.UTF-8"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "ru_UA"}, "ru"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "xx:ru:en"}, "ru"),
        ({"LANG": "C", "LANGUAGE": "ru"}, "en"),
        ({"LANG": "en_GB.UTF-8", "FIFTEEN_LANGUAGE": "RU"}, "ru"),
        ({"LANG": "ru_RU.UTF-8", "FIFTEEN_LANGUAGE": "klingon"}, "en"),
    ],
)
def test_the_environment_chooses(system, monkeypatch, variables, code):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert own_language().code == code


def test_a_remembered_choice_comes_between_the_variable_and_the_system(system, monkeypatch):
    monkeypatch.setenv("LANG", "ru_RU.UTF-8")
    home.remember_language("en")
    assert own_language().code == "en"
    monkeypatch.setenv("FIFTEEN_LANGUAGE", "ru")
    assert own_language().code == "ru"


@pytest.mark.parametrize(("data", "code"), [(b"\xef\xbb\xbfru\r\n", "ru"), (b"\xff\xfe", "en")])
def test_the_file_may_come_from_any_editor(system, data, code):
    home.home().mkdir()
    (home.home() / "language.txt").write_bytes(data)
    assert own_language().code == code


@pytest.mark.parametrize(
    ("is_terminal", "encoding", "code"),
    [(False, "utf-8", "en"), (True, "cp1252", "en"), (True, "ascii", "en"), (True, "koi8-r", "ru")],
)
def test_a_pipe_or_a_terminal_with_no_cyrillic_gets_english_unless_told(
    system, monkeypatch, is_terminal, encoding, code
):
    system.stdout = SimpleNamespace(isatty=lambda: is_terminal, encoding=encoding)
    home.remember_language("ru")
    assert own_language().code == code
    monkeypatch.setenv("FIFTEEN_LANGUAGE", "ru")
    assert own_language().code == "ru"


def test_a_choice_in_the_menu_lasts_this_run_despite_the_variable(system, monkeypatch):
    monkeypatch.setenv("FIFTEEN_LANGUAGE", "en")
    store(RememberLanguage("ru"))
    assert own_language().code == home.remembered_language() == "ru"


@pytest.mark.parametrize(("identifier", "code"), [(0x0419, "ru"), (0x0407, "en"), (0, "en")])
def test_windows_is_asked_for_its_display_language(system, monkeypatch, identifier, code):
    system.platform = "win32"
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: identifier)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    assert own_language().code == code


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (plistlib.dumps({"AppleLanguages": ["xx-XX", "ru-RU"]}, fmt=plistlib.FMT_BINARY), "ru"),
        (plistlib.dumps({}), "en"),
        (b"<?xml cut short", "en"),
        (b"bplist00", "en"),
        (None, "en"),
    ],
    ids=["russian", "no languages", "broken xml", "broken binary", "no file"],
)
def test_macos_keeps_its_languages_in_a_file(system, monkeypatch, tmp_path, data, code):
    system.platform = "darwin"
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    if data:
        (tmp_path / "Library/Preferences").mkdir(parents=True)
        (tmp_path / "Library/Preferences/.GlobalPreferences.plist").write_bytes(data)
    assert own_language().code == code
