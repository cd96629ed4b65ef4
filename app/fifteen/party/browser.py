"""Opens a page in this computer's browser, without waiting for it or lending it the terminal."""

import os
import subprocess
import sys
from contextlib import suppress

# With no TERM, Python does not fall back on a text browser such as lynx.
_WITHHELD = ("TERM", "FIFTEEN_PASSWORD")


def open_in_browser(url: str) -> None:
    """Try to open the page. It is no error if there is no browser.

    `webbrowser` can block and print, so it runs in a process of its own, which Ctrl-C cannot reach.
    """
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
    with suppress(OSError):
        subprocess.Popen(
            [sys.executable, "-I", "-m", "webbrowser", "-n", url],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={name: value for name, value in os.environ.items() if name not in _WITHHELD},
            start_new_session=True,
            creationflags=flags,
        )
