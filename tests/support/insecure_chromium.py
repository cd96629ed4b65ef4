"""Chromium with a name for loopback that it does not count as secure, as a LAN address is not."""

import shutil
from contextlib import contextmanager

import pytest

INSECURE_HOST = "fifteen.local"


@contextmanager
def insecure_chromium():
    """A browser that reaches only `INSECURE_HOST`. Skips the test where there is none."""
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("needs Chromium")
    args = [
        "--disable-background-networking",
        "--no-proxy-server",
        "--disable-gpu",
        f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=args)
