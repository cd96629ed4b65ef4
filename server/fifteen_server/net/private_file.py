"""Writing a key, or anything else that only this user may read."""

import os
import tempfile
from pathlib import Path

from fifteen_protocol.folders import make_private_folder


def write_privately(path: Path, data: bytes) -> None:
    make_private_folder(path.parent)
    # A temporary file is private, and the rename means that a crash leaves no half.
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(data)
        draft.flush()
        os.fsync(draft.fileno())
    os.replace(draft.name, path)
