"""The system's Chromium, driven by Playwright."""

import mimetypes
import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files

import pytest

from fifteen_client.languages import best_language
from fifteen_client.web.page_words import html_in
from tests.support.processes import eventually

PAGE = files("fifteen_client.web") / "page"
INSECURE_HOST = "fifteen.local"  # loopback, but not counted as secure, as a LAN address is not
_CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser"  # the lightest first
SIZES = {
    "small": (320, 568),
    "phone": (390, 664),
    "small sideways": (568, 320),
    "sideways": (844, 390),
    "wide": (1920, 1080),
}

# In place of link.js: a test gives the page its states, and reads what it would send.
_SCRIPTED_LINK = """
export function connect(onState) {
  Object.assign(window, { onState, sent: [] });
  const tap = (tap) => (sent.push(tap), window.hostAnswers ?? Promise.resolve(true));
  return { join: (who) => sent.push(who), tap };
}"""


def find_chromium():
    """Skips the test where there is none."""
    path = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
    if path is None:
        pytest.skip("needs Chromium")
    return path


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    path = find_chromium()
    quiet = ["--disable-background-networking", "--no-proxy-server"]
    quiet.append(
        f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*quiet, "--disable-gpu"])


def open_tab(browser, size="phone", *, knows_rules=True, **options):
    """A tab in a browser of its own. Its `faults` are its script errors and CSP refusals."""
    width, height = SIZES[size]
    options.setdefault("locale", "en-GB")
    tab = browser.new_page(viewport={"width": width, "height": height}, has_touch=True, **options)
    tab.set_default_timeout(30_000)
    tab.faults = []
    tab.on("pageerror", lambda error: tab.faults.append(str(error)))
    tab.on("console", lambda m: "Security Policy" in m.text and tab.faults.append(m.text))
    if knows_rules:
        tab.add_init_script("localStorage.setItem('fifteen.knowsRules', 'yes')")
    return tab


@contextmanager
def chromium_tab():
    """A newcomer's tab with reduced motion, as `webkit` gives one."""
    with chromium() as browser:
        yield open_tab(browser, knows_rules=False, reduced_motion="reduce")


class _ScriptedHost(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.lstrip("/") or "index.html"
        body = _SCRIPTED_LINK.encode() if name == "link.js" else (PAGE / name).read_bytes()
        if name.endswith(".html"):
            language = best_language(self.headers.get("Accept-Language", "").split(",")[:1])
            body = html_in(language, body.decode()).encode()
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0])
        self.send_header("Content-Security-Policy", "default-src 'self'")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def page_without_host():
    """The address of the real page, with nothing behind it. `show` gives it a view."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _ScriptedHost) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def load(tab, address):
    """Open the page in either engine, and wait until the table's files have come too."""
    tab.goto(address)
    eventually(lambda: tab.evaluate("document.body.classList.contains('has-game')"))


def show(tab, view, is_online=True):
    view = view | {"switches": view["switches"] and view["switches"] | {"areRestored": True}}
    tab.evaluate("s => onState(s)", {"stage": "playing", "view": view, "isOnline": is_online})


def enter(tab, host, name, button="Take a seat"):
    tab.goto(f"http://127.0.0.1:{host.port}/")
    tab.get_by_label("Your name").fill(name)
    tab.get_by_role("button", name=button).click()
    tab.locator("#game").wait_for()
    return tab


def press(tab, *labels):
    """Tap each of these buttons, once it has been there long enough to be read."""
    for label in labels:
        is_read = tab.locator("button:not(.unread *)")
        tab.locator("#receipt").wait_for(state="hidden")
        tab.get_by_role("button", name=label).and_(is_read).first.tap()


def agree_on_page(tab):
    """If it is this page's turn, stay in for the least. It needs no time to read."""
    tab.evaluate("""() => {
      const wanted = ["check", "call", "play", "enough", "bet"].map((c) => `[data-command=${c}]`);
      const moves = [...wanted, ".risky"].map((each) => document.querySelector(`#moves ${each}`));
      document.querySelector("#moves").classList.remove("unread");
      moves.find(Boolean)?.click();
    }""")
