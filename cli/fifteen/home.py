"""The user's own folder, and what is remembered there."""

import getpass
import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.folders import make_private_folder
from fifteen_protocol.text import checked_name


def home() -> Path:
    return Path(os.environ.get("FIFTEEN_HOME") or platformdirs.user_data_dir("fifteen", False))


def record_in(folder: Path) -> Path:
    return folder / "record.db"


def usual_name() -> str:
    with suppress(OSError, ValueError, ProtocolError):
        return checked_name((home() / "name.txt").read_text("utf-8-sig"))
    with suppress(OSError, KeyError, ProtocolError):
        return checked_name(getpass.getuser().capitalize()[: limits.NAME_LENGTH])
    return "Player"


def remember_name(name: str) -> None:
    with suppress(OSError):  # a folder that cannot be written should not stop a game
        make_private_folder(home())
        (home() / "name.txt").write_text(f"{name}\n", "utf-8")


def usual_pace() -> float:
    """For solo play."""
    with suppress(OSError, ValueError):
        if 0 <= (pace := float((home() / "pace.txt").read_text("utf-8"))) <= limits.SLOWEST_PACE:
            return pace
    return 1.0


def remember_pace(pace: float) -> None:
    with suppress(OSError):
        make_private_folder(home())
        (home() / "pace.txt").write_text(f"{pace}\n", "utf-8")
