"""Fifteen as it was at an earlier commit."""

import compileall
import io
import os
import subprocess
import tarfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
_PACKAGE_FOLDERS = "protocol", "server", "client", "bots", "app", "cli"  # the last became app/


def unpack(commit, folder):
    """Returns the environment in which `fifteen` is that commit. Raises CalledProcessError."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    # As in an installed copy, or each start would compile it again.
    for name in _PACKAGE_FOLDERS:
        compileall.compile_dir(folder / name, quiet=2)
    return {"PYTHONPATH": os.pathsep.join(str(folder / name) for name in _PACKAGE_FOLDERS)}
