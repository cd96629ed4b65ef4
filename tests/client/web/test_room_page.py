"""The room's screen in Chromium and WebKit, given real views by the test in place of a host."""

import pytest

from fifteen_client.languages import best_language
from tests.support.browser import chromium_tab, page_without_host
from tests.support.party import play_party
from tests.support.processes import eventually
from tests.support.scenes import NAMES, in_a_room
from tests.support.webkit import webkit

# What is off the screen, too small to read from across a room, or on top of something else.
FIND_FLAWS = """() => {
  const flaws = [];
  const name = (each) => `${each.id || each.className} "${each.textContent.slice(0, 20)}"`;
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(
    (each) => each.getClientRects().length && getComputedStyle(each).visibility === "visible");
  for (const each of shown("#game :is(h1, h2, h3, p, b, small, bdi)")) {
    if (![...each.childNodes].some((node) => node instanceof Text)) continue;
    const box = each.getBoundingClientRect();
    if (box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1)
      flaws.push(`${name(each)} is off the screen`);
    const size = parseFloat(getComputedStyle(each).fontSize);
    if (size < Math.min(innerHeight / 36.5, innerWidth / 64.5))
      flaws.push(`${name(each)} is small print`);
  }
  for (const rule of shown(".rule"))
    if (rule.getBoundingClientRect().bottom > rule.parentElement.getBoundingClientRect().bottom)
      flaws.push(`${name(rule)} runs out of its frame`);
  const parts = shown(
    "#title bdi, #caption bdi, #bluff bdi, .large-hand .fan, .count bdi, #code svg," +
    "#pot-chips bdi, #lobby-slides, #who-starts, #ending h2, .award, .step-name," +
    " .player:not(.empty) .face");
  for (const one of parts) for (const other of parts) {
    const [p, q] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    const across = Math.min(p.right, q.right) - Math.max(p.left, q.left);
    const down = Math.min(p.bottom, q.bottom) - Math.max(p.top, q.top);
    if (one !== other && Math.min(across, down) > innerHeight / 80)
      flaws.push(`${name(one)} lies on ${name(other)}`);
  }
  return flaws;
}"""
SHOW = "(view) => onState({ stage: 'playing', view, isOnline: true })"
SHOW_SLIDE = """(number) => document.querySelectorAll('.slides > *').forEach(
  (slide, at) => (slide.hidden = at !== number))"""


@pytest.mark.parametrize(
    ("engine", "language"), [(chromium_tab, "en"), (webkit, "en"), (chromium_tab, "ru")]
)
def test_every_moment_fits_a_television_with_six_long_names(engine, language):
    scenes = in_a_room(lambda room: play_party(room, NAMES, best_language([language])))
    flaws = {}
    with page_without_host() as address, engine() as tab:
        for width, height in (1280, 720), (1024, 768):
            tab.set_viewport_size({"width": width, "height": height})
            tab.goto(f"{address}room.html")
            eventually(lambda: tab.evaluate("Boolean(window.onState)"))
            for name, view in scenes.items():
                tab.evaluate(SHOW, view)
                for slide in range(4 if name in ("lobby", "end") else 1):
                    tab.evaluate(SHOW_SLIDE, slide)
                    flaws[width, name, slide] = tab.evaluate(FIND_FLAWS)
            assert NAMES[-1] in tab.evaluate("document.body.textContent")
    report = [f"{where}: {found}" for where, found in flaws.items() if found]
    assert not report, "\n".join(report)
