"""A phone at a real host, in Chrome's engine and in Safari's."""

import re
import struct

import pytest

from tests.support import webkit
from tests.support.browser import INSECURE_HOST, agree_on_page, chromium, open_tab
from tests.support.processes import eventually

MY_CARD = "document.querySelector('.mine [data-card]')?.dataset.card"
IS_PLAYING = "document.body.matches('[data-stage=playing]')"
IS_STILL = "matchMedia('(prefers-reduced-motion: reduce)').matches"


@pytest.fixture(params=["chromium", "webkit"])
def engine(request):
    """A tab, and the name by which it reaches this computer as an insecure origin."""
    if request.param == "webkit":
        with webkit.webkit() as tab:
            yield tab, webkit.INSECURE_HOST
    else:
        with chromium() as browser:
            yield open_tab(browser, reduced_motion="reduce"), INSECURE_HOST


def test_a_phone_joins_from_an_insecure_origin_and_plays_a_hand(computer, engine):
    tab, name = engine
    # With no clock, only the phone's own moves can bring it to a showdown.
    host = computer.host("--bots", 1, "--turn-time", 0, "--chips", 1_000_000)
    tab.set_viewport_size({"width": 390, "height": 660})
    tab.goto(f"http://{name}:{host.port}/")
    assert tab.evaluate("isSecureContext") is False

    tab.fill("#name", "Ann")
    tab.click("#join .primary")
    eventually(lambda: tab.evaluate(IS_PLAYING))
    tab.reload()
    eventually(lambda: tab.evaluate(IS_PLAYING))

    cards = set()

    def play():
        cards.add(tab.evaluate(MY_CARD))
        agree_on_page(tab)
        return any(cards) and re.search(r"Showdown:.*Ann \d+", host.err)

    eventually(play, lambda: tab.evaluate("document.body.innerText") + host.err, patience=90)
    assert "Traceback" not in host.err


def test_both_engines_answer_a_test_alike(engine, tmp_path):
    tab, _ = engine
    tab.goto("data:text/html,<input value=old><button onclick='window.was=event.isTrusted'>Go")
    assert tab.evaluate(IS_STILL)
    assert tab.evaluate("async ({ n }) => n + 1", {"n": 14}) == 15

    tab.fill("input", "Zoë")
    tab.click("button")
    assert tab.evaluate("[document.querySelector('input').value, was]") == ["Zoë", True]

    for width, height in (320, 568), (568, 320), (1920, 1080):
        tab.set_viewport_size({"width": width, "height": height})
        assert tab.evaluate("[innerWidth, innerHeight]") == [width, height]
        tab.screenshot(path=tmp_path / "tab.png")
        assert struct.unpack_from(">II", (tmp_path / "tab.png").read_bytes(), 16) == (width, height)


def test_webkit_can_allow_motion():
    with webkit.webkit(has_motion=True) as tab:
        assert tab.evaluate(IS_STILL) is False
