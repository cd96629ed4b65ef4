"""The user's own folder, and what is remembered there."""

import getpass
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import platformdirs

from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.private_files import make_private_folder
from fifteen_protocol.setting_kinds import Switch
from fifteen_protocol.settings import SETTINGS
from fifteen_protocol.text import checked_name

# The settings that go by their label in a file of remembered choices.
_SAVED_NAMES = {"bot_level": "level", "turn_time": "clock", "minutes": "length"}


class BadChoicesFile(ValueError):
    """A file of remembered choices is not a JSON object. `line` is where it goes wrong."""

    def __init__(self, file_name: str, line: int | None = None) -> None:
        super().__init__(f"{file_name} is not a JSON object")
        self.file_name = file_name
        self.line = line


def home() -> Path:
    return Path(
        os.environ.get("FIFTEEN_HOME") or platformdirs.user_data_dir("fifteen", appauthor=False)
    )


def record_in(folder: Path) -> Path:
    return folder / "record.db"


def remembered_name() -> str | None:
    with suppress(OSError, ValueError, ProtocolError):
        return checked_name(_read("name.txt"))
    return None


def default_name() -> str:
    """The name that is remembered, or else the login name."""
    if name := remembered_name():
        return name
    with suppress(OSError, KeyError, ProtocolError):
        return checked_name(getpass.getuser().capitalize()[: limits.NAME_LENGTH])
    return "Player"


def remember_name(name: str) -> None:
    _remember("name.txt", f"{name}\n")


def remembered_language() -> str:
    """The code of the language that was last chosen, or nothing."""
    with suppress(OSError, ValueError):
        return _read("language.txt").strip()
    return ""


def remember_language(code: str) -> None:
    _remember("language.txt", f"{code}\n")


def default_pace() -> float:
    """The pace for a new solo game: the one that was last chosen at the table."""
    with suppress(OSError, ValueError):
        if text := _read("pace.txt").strip():
            return float(SETTINGS["pace"].parse(text, 0))
    return 1.0


def remember_pace(pace: float) -> None:
    _remember("pace.txt", f"{pace}\n")


def remembered_auto_play() -> bool:
    """Whether free checks and plays are made for this person."""
    with suppress(OSError, ValueError):
        return Switch().parse(_read("auto.txt"))
    return False


def remember_auto_play(is_on: bool) -> None:
    _remember("auto.txt", "on\n" if is_on else "off\n")


def remembered_choices(command: str) -> dict[str, str]:
    """Read the text of each setting that was last chosen for "play", "host" or "party".

    Raises BadChoicesFile.
    """
    file_name = f"{command}.json"
    try:
        saved = json.loads((home() / file_name).read_bytes())
    except OSError:
        return {}
    except json.JSONDecodeError as mistake:
        raise BadChoicesFile(file_name, mistake.lineno) from None
    except (ValueError, RecursionError):
        raise BadChoicesFile(file_name) from None
    if not isinstance(saved, dict):
        raise BadChoicesFile(file_name)
    names = {saved_name: name for name, saved_name in _SAVED_NAMES.items()}
    texts = {}
    for key, text in saved.items():
        saved_name = key.casefold()
        texts[names.get(saved_name, saved_name)] = str(text)
    return texts


def remember_choices(command: str, texts: Mapping[str, str]) -> None:
    saved = {_SAVED_NAMES.get(name, name): text for name, text in texts.items()}
    _remember(f"{command}.json", json.dumps(saved, indent=2) + "\n")


def _read(file_name: str) -> str:
    return (home() / file_name).read_text("utf-8-sig")


def _remember(file_name: str, text: str) -> None:
    with suppress(OSError):  # a folder that cannot be written should not stop a game
        make_private_folder(home())
        (home() / file_name).write_text(text, "utf-8")
