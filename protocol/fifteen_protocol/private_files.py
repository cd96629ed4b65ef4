"""Files and folders that only this user may read, for cards, tokens and keys."""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO


def make_private_folder(path: Path) -> None:
    # On Windows the user's profile is private already. There, 0o700 would hand a folder that an
    # administrator makes to the administrators alone, and lock the user out of it afterwards.
    path.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, parents=True, exist_ok=True)


def sync_to_disk(file: BinaryIO) -> None:
    """Wait until what was written would outlast a power cut."""
    file.flush()
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)
            return
    os.fsync(file.fileno())


def write_privately(path: Path, data: bytes) -> None:
    """Replace a file's contents. Raises OSError, and then the folder is as it was."""
    make_private_folder(path.parent)
    # A temporary file is private, and the rename means that a crash leaves no half.
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            sync_to_disk(file)
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):  # the first failure is the one to report
            os.unlink(draft)
        raise
