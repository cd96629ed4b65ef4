"""Files and folders that only this user may read, for cards, tokens and keys."""

import os
import sys
import tempfile
from pathlib import Path


def make_private_folder(path: Path) -> None:
    # On Windows the user's profile is private already. There, 0o700 would hand a folder that an
    # administrator makes to the administrators alone, and lock the user out of it afterwards.
    path.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, parents=True, exist_ok=True)


def write_privately(path: Path, data: bytes) -> None:
    make_private_folder(path.parent)
    # A temporary file is private, and the rename means that a crash leaves no half.
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(data)
        draft.flush()
        os.fsync(draft.fileno())
    os.replace(draft.name, path)
