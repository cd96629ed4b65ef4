"""Safari's engine, from Debian's webkit2gtk-driver and xvfb, driven by plain WebDriver calls."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from base64 import b64decode
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.support.processes import PATIENCE, eventually

# This is loopback, but WebKit does not count it as secure. So a page gets what a phone's would.
INSECURE_HOST = "[::ffff:7f00:1]"

# Without this the toolbar keeps the window 447 px wide.
_TRIES, _START_SECONDS = 5, 12
_TINY_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border: 0; font-size: 4px; }"
_ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf"  # fixed by the WebDriver standard
_EVALUATE = """
const value = (
%s
);
return typeof value === "function" ? value(arguments[0]) : value;
"""


class WebDriverError(Exception):
    """The driver refused a command, or a script threw."""


class Tab:
    """A part of Playwright's `Page`, so that one test can run in both engines."""

    def __init__(self, port, session):
        self._port, self._session = port, session

    def goto(self, url):
        self._post("url", url=url)

    def reload(self):
        self._post("refresh")

    def evaluate(self, js, arg=None):
        """The awaited value of an expression, or of a function that is called with `arg`."""
        return self._post("execute/sync", script=_EVALUATE % js.strip().rstrip(";"), args=[arg])

    def set_viewport_size(self, size):
        """Make `innerWidth` and `innerHeight` exactly this `width` and `height`."""
        toolbar = self.evaluate("outerHeight - innerHeight")
        self._post("window/rect", width=size["width"], height=size["height"] + toolbar)

        def inner_size():
            return self.evaluate("({ width: innerWidth, height: innerHeight })")

        eventually(lambda: inner_size() == size, inner_size)

    def screenshot(self, path):
        picture = _call(self._port, "GET", f"/session/{self._session}/screenshot")
        Path(path).write_bytes(b64decode(picture))

    def click(self, css):
        """Click with the pointer, once the element is there and nothing covers it."""
        self._use(css, "click")

    def fill(self, css, text):
        """Replace a field's text by typing."""
        self._use(css, "clear")
        if text:
            self._use(css, "value", text=text)

    def _use(self, css, action, **parameters):
        """Try the action on the first such element until it is taken, as Playwright does."""
        refusals = []

        def is_taken():
            try:
                element = self._post("element", using="css selector", value=css)[_ELEMENT_KEY]
                self._post(f"element/{element}/{action}", **parameters)
            except WebDriverError as refusal:
                refusals.append(refusal)
                return False
            return True

        eventually(is_taken, lambda: f"{action} {css}: {refusals[-1]}")

    def _post(self, command, **parameters):
        return _call(self._port, "POST", f"/session/{self._session}/{command}", parameters)


@contextmanager
def webkit(*, has_motion=False):
    """A tab in a browser of its own, which reaches only loopback. Skips where there is none."""
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    if not (browser and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("needs webkit2gtk-driver and xvfb")
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        _write_gtk_settings(home, has_motion)
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
        env["DISPLAY"] = _start_display(stack, env)
        for tries_left in reversed(range(_TRIES)):
            try:
                tab = _open_browser(stack, env, browser)
                break
            except (
                TimeoutError
            ):  # on a busy machine the driver now and then never finds its browser
                if not tries_left:
                    raise
        yield tab


def _open_browser(stack, env, browser):
    port = _start_driver(stack, env)
    wanted = {
        "webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]},
        "proxy": _dead_end(_reserve_port(stack)),
    }
    request = {"capabilities": {"alwaysMatch": wanted}}
    return Tab(port, _call(port, "POST", "/session", request, _START_SECONDS)["sessionId"])


def _write_gtk_settings(home, has_motion):
    folder = home / ".config" / "gtk-3.0"
    folder.mkdir(parents=True)
    (folder / "gtk.css").write_text(_TINY_TOOLBAR)
    (folder / "settings.ini").write_text(f"[Settings]\ngtk-enable-animations={int(has_motion)}\n")


def _start_display(stack, env):
    """Start Xvfb, and return the name of the free display that it chose."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "2000x1400x24", "-nolisten", "tcp"]
    command.append("-noreset")  # or it turns a browser away while it resets after another client
    xvfb = stack.enter_context(_running(command, env, stdout=subprocess.PIPE))
    return f":{int(xvfb.stdout.readline())}"


def _start_driver(stack, env):
    """Start the driver, and return its port once it listens."""
    port = _reserve_port(stack)
    command = ["WebKitWebDriver", f"--port={port}", "--host=127.0.0.1"]
    no_desktop = {"NO_AT_BRIDGE": "1", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    stack.enter_context(_running(command, env | no_desktop))

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    eventually(is_listening, lambda: "WebKitWebDriver does not listen")
    return port


def _reserve_port(stack):
    """A loopback port that the system gives to no other test, though a server may ask for it."""
    holder = stack.enter_context(socket.socket())
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder.getsockname()[1]


def _dead_end(port):
    """Proxy settings that send all but loopback to a port where nothing listens."""
    return {
        "proxyType": "manual",
        "httpProxy": f"127.0.0.1:{port}",
        "sslProxy": f"127.0.0.1:{port}",
        "noProxy": ["127.0.0.1", INSECURE_HOST.strip("[]")],
    }


@contextmanager
def _running(command, env, stdout=subprocess.DEVNULL):
    """A process that is ended afterwards, with all that it started."""
    with subprocess.Popen(
        command, env=env, stdout=stdout, stderr=subprocess.DEVNULL, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _call(port, method, path, parameters=None, seconds=2 * PATIENCE):
    """Send one WebDriver command, and return its value. Raises WebDriverError."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=seconds)) as connection:
        connection.request(method, path, None if parameters is None else json.dumps(parameters))
        response = connection.getresponse()
        value = json.load(response)["value"]
    if response.status != 200:
        raise WebDriverError(f"{value['error']}: {value['message']}")
    return value
