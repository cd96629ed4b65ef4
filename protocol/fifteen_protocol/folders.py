"""Folders that only this user may read, since both ends keep cards, tokens and keys on disk."""

import sys
from pathlib import Path


def make_private_folder(path: Path) -> None:
    # On Windows the user's profile is private already. There, 0o700 would hand a folder that an
    # administrator makes to the administrators alone, and lock the user out of it afterwards.
    path.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, parents=True, exist_ok=True)
