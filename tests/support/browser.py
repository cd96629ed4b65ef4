"""The system's Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager
from importlib.resources import files

import pytest

PAGE = files("fifteen_client.web") / "page"
SIZES = {"small": (320, 560), "phone": (390, 660), "sideways": (844, 390), "wide": (1920, 1080)}

# In place of link.js: a test gives the page its states, and reads what it would send.
_SCRIPTED_LINK = """
export function connect(onState) {
  Object.assign(window, { onState, sent: [] });
  return { join: (who) => sent.push(who), tap: async (tap) => sent.push(tap) && !window.isDown };
}"""


@contextmanager
def chromium():
    """Skips the test where there is none."""
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if path is None:
        pytest.skip("needs Chromium")
    quiet = ["--disable-background-networking", "--no-proxy-server"]
    quiet.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*quiet, "--disable-gpu"])


def open_tab(browser, size="phone", *, knows_rules=True, **options):
    """A tab in a browser of its own. Its `faults` are its script errors and CSP refusals."""
    width, height = SIZES[size]
    tab = browser.new_page(viewport={"width": width, "height": height}, has_touch=True, **options)
    tab.set_default_timeout(30_000)
    tab.faults = []
    tab.on("pageerror", lambda error: tab.faults.append(str(error)))
    tab.on("console", lambda m: "Security Policy" in m.text and tab.faults.append(m.text))
    if knows_rules:
        tab.add_init_script("localStorage.setItem('fifteen.knowsRules', 'yes')")
    return tab


def open_without_host(browser, size="phone", **options):
    """The real page, with nothing behind it. `show` gives it a view."""

    def serve(route):
        name = route.request.url.rpartition("/")[2] or "index.html"
        if name == "link.js":
            return route.fulfill(body=_SCRIPTED_LINK, content_type="text/javascript")
        route.fulfill(path=PAGE / name, headers={"Content-Security-Policy": "default-src 'self'"})

    tab = open_tab(browser, size, **options)
    tab.route("**/*", serve)
    tab.goto("http://127.0.0.1/")
    return tab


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
        tab.get_by_role("button", name=label).and_(is_read).first.tap()


def agree_on_page(tab):
    """If it is this page's turn, stay in for the least. It needs no time to read."""
    tab.evaluate("""() => {
      const wanted = ["check", "call", "play", "enough", "bet"].map((c) => `[data-command=${c}]`);
      const moves = [...wanted, ".risky"].map((each) => document.querySelector(`#moves ${each}`));
      document.querySelector("#moves").classList.remove("unread");
      moves.find(Boolean)?.click();
    }""")
