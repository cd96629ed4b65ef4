"""The page in Chromium, given real views by the test in place of a host."""

import json

import pytest

from tests.support.browser import PAGE, SIZES, chromium, open_without_host, press, show
from tests.support.scenes import NAMES, in_a_room, play_scenes

BOXES = """(selector) => [...document.querySelectorAll(selector)]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .map((each) => [each, each.getBoundingClientRect()]).filter(([, box]) => box.width)"""
NAME = """(each) => `${each.className || each.id} "${each.textContent}"`"""
# Which of the things that match one selector lie over those that match another.
OVERLAPS = f"""([upper, lower]) => {{
  const boxes = {BOXES}, name = {NAME}, flaws = [];
  for (const [a, p] of boxes(upper)) for (const [b, q] of boxes(lower)) {{
    const across = Math.min(p.right, q.right) - Math.max(p.left, q.left);
    const down = Math.min(p.bottom, q.bottom) - Math.max(p.top, q.top);
    const isOneSeat = a === b || (a.closest(".seat") && a.closest(".seat") === b.closest(".seat"));
    if (!isOneSeat && across > 2 && down > 2) flaws.push(`${{name(a)}} on ${{name(b)}}`);
  }}
  return flaws;
}}"""
# What is off the screen, and which of the things that must be read lie over one another.
FLAWS = f"""() => {{
  const boxes = {BOXES}, name = {NAME}, flaws = [];
  for (const [each, box] of boxes(".seat .card, .plate, #sheet, #dock button, #top button, .qr")) {{
    if (each.matches("#sheet *")) continue;
    if (box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1)
      flaws.push(`${{name(each)}} is off the screen`);
  }}
  const parts = ".plate, .seat .card, .bet, #pot-label, #note, #invitation svg, #dock";
  return [...flaws, ...({OVERLAPS})([parts, parts])];
}}"""
LOOK_AT_EACH = f"""(views) => JSON.parse(views).map((view) => {{
  onState({{ stage: "playing", view, isOnline: true }});
  return [({FLAWS})(), JSON.stringify(moves.getBoundingClientRect())];
}})"""


@pytest.fixture(scope="module")
def scenes():
    return in_a_room(play_scenes)


@pytest.fixture(scope="module")
def shared_tab(scenes):  # Trio has finished before Playwright's own loop begins
    with chromium() as browser:
        yield open_without_host(browser)


@pytest.fixture
def tab(shared_tab):
    """The page, freshly loaded. A new tab for each test would take far longer."""
    tab = shared_tab
    tab.set_viewport_size({"width": 390, "height": 660})
    tab.emulate_media(reduced_motion="reduce")
    tab.evaluate("localStorage.clear()")
    tab.reload()
    tab.faults.clear()
    yield tab
    assert tab.faults == []


def sent(tab):
    """The ids and texts of the taps since this was last called."""
    return [(tap["id"], tap["text"]) for tap in tab.evaluate("sent.splice(0)")]


def test_the_page_is_under_100_kilobytes():
    assert sum(len(file.read_bytes()) for file in PAGE.iterdir()) < 100_000


def test_every_phase_fits_every_screen_and_the_moves_stay_put(tab, scenes):
    views = json.dumps([view | {"switches": None} for view in scenes.values()])
    for width, height in SIZES.values():
        tab.set_viewport_size({"width": width, "height": height})
        looks = dict(zip(scenes, tab.evaluate(LOOK_AT_EACH, views), strict=True))
        assert {name: flaws for name, (flaws, _) in looks.items() if flaws} == {}, width
        assert len({moves for name, (_, moves) in looks.items() if "watching" not in name}) == 1


def test_a_long_bubble_covers_nobody_elses_name_or_chips(tab, scenes):
    view = scenes["bets"]
    seats = [seat | {"says": "Go on, one more card! " * 5} for seat in view["table"]["seats"]]
    for width, height in SIZES.values():
        tab.set_viewport_size({"width": width, "height": height})
        show(tab, view | {"table": view["table"] | {"seats": seats}})
        assert tab.locator(".bubble p").count() == 6
        assert tab.evaluate(OVERLAPS, [".bubble p", ".plate"]) == [], width


def test_names_and_chat_stay_text(tab, scenes):
    for name in ("talk", "chat", "winner"):
        show(tab, scenes[name])
        assert NAMES[-1] in tab.locator("#game").inner_text()
        assert tab.locator("img, bdi *").count() == 0


def test_a_turn_is_announced_and_a_tap_that_comes_with_it_is_ignored(tab, scenes):
    show(tab, scenes["lobby"])
    assert tab.title() == "Fifteen"
    state = {"stage": "playing", "view": scenes["declare"] | {"switches": None}, "isOnline": True}
    tab.evaluate("s => { onState(s); moves.firstChild.click(); }", state)
    assert sent(tab) == [] and "Your turn" in tab.title()
    spoken = tab.get_by_role("log").text_content()
    assert f"{NAMES[1]} checks." in spoken and "Your turn. the two of spades" in spoken
    press(tab, "play")
    assert sent(tab) == [(f"play//{scenes['declare']['turn']}", "")]


def test_a_bet_is_chosen_by_slider_steps_or_preset(tab, scenes):
    show(tab, scenes["amount"])
    tab.get_by_role("slider").fill("500")
    tab.get_by_label("more").tap()
    press(tab, "Raise to 39")
    tab.get_by_role("button", name="all-in").tap()
    tab.get_by_label("more").tap()
    press(tab, "Raise to 98")
    question = scenes["amount"]["question"]
    show(tab, scenes["amount"] | {"question": question | {"most": 1_000_000}})
    tab.get_by_role("spinbutton").fill("123457")
    press(tab, "Raise to 123457")
    assert sent(tab) == [(question["answer"], amount) for amount in ("39", "98", "123457")]


def test_a_hidden_card_shows_only_while_it_is_held(tab, scenes):
    show(tab, scenes["hidden"])
    card = tab.locator(".mine [data-card='2s']")
    tab.locator(".mine .card").first.hover(position={"x": 5, "y": 20})
    assert card.count() == 0
    tab.mouse.down()
    assert card.count() == 1
    tab.mouse.up()
    assert card.count() == 0


def test_switches_are_remembered_and_a_hidden_card_never_flashes(tab, scenes):
    show(tab, scenes["hidden"])
    tab.reload()
    tab.evaluate("view => onState({stage: 'playing', view, isOnline: true})", scenes["draw"])
    assert sent(tab) == [("restore", "hide")] and tab.locator(".seat .card").count() == 0


def test_a_line_of_chat_outlasts_the_moves_of_others(tab, scenes):
    show(tab, scenes["chat"])
    tab.keyboard.type("good ")
    show(tab, scenes["draw"] | {"question": scenes["chat"]["question"]})
    tab.keyboard.type("luck\n")
    assert sent(tab)[-1] == (scenes["chat"]["question"]["answer"], "good luck")


def test_a_newcomer_gets_the_rule_cards_once(tab, scenes):
    tab.evaluate("localStorage.clear()")
    show(tab, scenes["lobby"])
    for card, label in zip(scenes["lobby"]["ruleCards"], ["Next", "Next", "Got it"], strict=True):
        assert card["text"] in tab.get_by_role("dialog").inner_text()
        tab.get_by_role("button", name=label).tap()
    show(tab, scenes["ante"])
    assert tab.get_by_role("dialog").is_hidden()


def test_things_move_unless_motion_is_reduced(tab, scenes):
    moving = "document.getAnimations().map((each) => each.effect.target.className)"
    for preference, expected in ("reduce", False), ("no-preference", True):
        tab.emulate_media(reduced_motion=preference)
        seen = set()
        for name in ("ante", "declare", "bets", "winner"):
            show(tab, scenes[name])
            seen |= set(tab.evaluate(moving))
        assert {"card back", "in-flight", "confetti"} <= seen if expected else not seen
