"""The page in Chromium, given real views by the test in place of a host."""

import pytest

from tests.support.browser import (
    PAGE,
    SIZES,
    chromium,
    load,
    open_tab,
    page_without_host,
    press,
    show,
)
from tests.support.processes import eventually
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


@pytest.fixture(scope="module")
def scenes():
    return in_a_room(play_scenes)


@pytest.fixture(scope="module")
def shared_tab(scenes):  # Trio has finished before Playwright's own loop begins
    with page_without_host() as address, chromium() as browser:
        tab = open_tab(browser)
        load(tab, address)
        yield tab


@pytest.fixture
def tab(shared_tab):
    """The page, freshly loaded. A new tab for each test would take far longer."""
    tab = shared_tab
    tab.set_viewport_size({"width": 390, "height": 660})
    tab.emulate_media(reduced_motion="reduce")
    tab.evaluate("localStorage.clear()")
    load(tab, tab.url)
    tab.faults.clear()
    yield tab
    assert tab.faults == []


def sent(tab):
    """The ids and texts of the taps since this was last called."""
    return [(tap["id"], tap["text"]) for tap in tab.evaluate("sent.splice(0)")]


def test_the_page_and_the_rooms_screen_are_under_200_kilobytes():
    assert sum(len(file.read_bytes()) for file in PAGE.iterdir()) < 200_000


@pytest.mark.parametrize("is_open", [True, False])
def test_only_an_open_claim_shows_that_it_is_waiting(tab, is_open):
    claim = {"stage": "claim", "text": "About Ann's seat.", "offers": [], "isOpen": is_open}
    tab.evaluate("claim => onState(claim)", claim)
    assert tab.locator("#claim-waiting").is_visible() == is_open


def test_a_long_bubble_covers_nobody_elses_name_or_chips(tab, scenes):
    view = scenes["bets"]
    seats = [seat | {"says": "Go on, one more card! " * 5} for seat in view["table"]["seats"]]
    for width, height in SIZES.values():
        tab.set_viewport_size({"width": width, "height": height})
        show(tab, view | {"table": view["table"] | {"seats": seats}})
        assert tab.locator(".bubble p").count() == 6
        assert tab.evaluate(OVERLAPS, [".bubble p", ".plate"]) == [], width


def test_names_and_chat_stay_text(tab, scenes):
    for name in ("talk", "winner"):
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
    show(tab, scenes["amount"])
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
    tab.locator(".seat.mine").hover()
    assert card.count() == 0
    tab.mouse.down()
    assert card.count() == 1
    assert tab.evaluate(
        "[...document.querySelectorAll(':hover')].pop().matches('.seat')"
    )  # it lasts
    tab.mouse.up()
    assert card.count() == 0


def test_switches_are_remembered_and_a_hidden_card_never_flashes(tab, scenes):
    show(tab, scenes["hidden"])
    load(tab, tab.url)
    tab.evaluate("view => onState({stage: 'playing', view, isOnline: true})", scenes["draw"])
    assert sent(tab) == [("restore", "hide")] and tab.locator(".seat .card").count() == 0


def middle_of(tab, label):
    box = tab.get_by_role("button", name=label).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_and_answer(tab, where, view, pause):
    """Tap there, have the host answer with this view, and wait so many milliseconds."""
    tab.touchscreen.tap(*where)
    show(tab, view)
    tab.wait_for_timeout(pause)


def test_back_twice_only_opens_the_bet_again(tab, scenes):
    show(tab, scenes["bets"])
    press(tab, "raise")
    show(tab, scenes["amount"])
    tab.wait_for_timeout(500)
    back = middle_of(tab, "Back")
    tap_and_answer(tab, back, scenes["bets"], 600)
    tab.touchscreen.tap(*back)
    raise_id = scenes["bets"]["buttons"][-1]["id"]
    assert [each for each, _ in sent(tab)] == [
        raise_id,
        scenes["amount"]["question"]["cancel"],
        raise_id,
    ]


def test_no_button_of_the_drawing_lies_where_call_was(tab, scenes):
    show(tab, scenes["bets"])
    call = middle_of(tab, "call")
    show(tab, scenes["draw"])
    assert tab.evaluate("([x, y]) => document.elementFromPoint(x, y).id", call) == "moves"


def test_a_run_of_taps_on_draw_draws_one_card(tab, scenes):
    show(tab, scenes["draw"])
    tab.locator("#moves:not(.unread)").wait_for()
    draw = middle_of(tab, "draw")
    tab.clock.install()
    tab.clock.pause_at(2**31)
    for turn in range(100, 105):
        tab.touchscreen.tap(*draw)
        buttons = [each | {"id": f"{each['id']}{turn}"} for each in scenes["draw"]["buttons"]]
        show(tab, scenes["draw"] | {"turn": turn, "buttons": buttons})
        tab.clock.run_for(400)
    assert len([each for each, _ in sent(tab) if each != "touch"]) == 1
    tab.clock.resume()
    press(tab, "draw")
    assert sent(tab)[-1][0].endswith("104")


def test_a_tap_waits_for_the_host_and_is_told_if_it_is_lost(tab, scenes):
    show(tab, scenes["declare"])
    tab.evaluate("void (hostAnswers = new Promise((resolve) => (window.answer = resolve)))")
    press(tab, "play")
    assert tab.locator("#receipt.waiting").inner_text().lower() == "play"
    tab.get_by_role("button", name="pass").tap()
    assert len(sent(tab)) == 1
    tab.evaluate("answer(false)")
    tab.get_by_text("The host did not answer your tap").wait_for()
    tab.locator("#receipt").wait_for(state="hidden")


def test_a_typed_amount_out_of_range_says_the_range_and_enter_bets(tab, scenes):
    question = scenes["amount"]["question"] | {"most": 1_000_000}
    show(tab, scenes["amount"] | {"question": question})
    tab.locator("#moves:not(.unread)").wait_for()
    field = tab.get_by_role("spinbutton")
    for amount in "3", "20":
        field.fill(amount)
        assert tab.get_by_text("Type a whole number from 18").is_visible() == (amount == "3")
        field.press("Enter")
    assert sent(tab) == [(question["answer"], "20")]


def test_half_a_line_of_chat_outlasts_my_move_and_unread_chat_is_marked(tab, scenes):
    show(tab, scenes["bets"])
    assert tab.locator(".has-unread").count() == 1
    tab.get_by_role("button", name="chat").tap()
    tab.keyboard.type("good ")
    assert tab.locator(".has-unread").count() == 0 and "no way" in tab.inner_text("#chat-lines")
    press(tab, "call", "close")
    show(tab, scenes["draw"])
    tab.get_by_role("button", name="chat").tap()
    tab.keyboard.type("luck\n")
    assert [text for _, text in sent(tab)] == ["", "good luck"]


def test_the_browsers_back_closes_a_sheet(tab, scenes):
    show(tab, scenes["menu"])
    tab.evaluate("history.back()")
    eventually(lambda: tab.evaluate("sent.length"))
    assert sent(tab) == [(scenes["menu"]["question"]["cancel"], "")]


def test_a_tap_on_the_table_or_space_hurries_the_bots(tab, scenes):
    view = scenes["result"]
    hurry = view["tools"]["hurry"] | {"isOffered": True}
    show(tab, view | {"tools": view["tools"] | {"hurry": hurry}})
    tab.touchscreen.tap(*middle_of(tab, "help")[:1], 80)
    tab.keyboard.press("Space")
    assert sent(tab) == [(hurry["id"], "")] * 2


def test_a_video_keeps_the_screen_on_in_a_game_unless_that_is_switched_off(tab, scenes):
    def is_playing():
        return tab.evaluate("document.querySelector('video')?.paused === false")

    show(tab, scenes["menu"])
    tab.locator("#headline").tap()
    assert is_playing()
    switch = tab.locator("[role=switch]:not(.unread *)")
    switch.tap()
    assert not is_playing() and switch.get_attribute("aria-checked") == "false"
    switch.tap()
    assert is_playing()
    show(tab, scenes["over"])
    assert not is_playing()


def test_cards_and_the_code_have_white_paper_and_nothing_private_is_translated(tab, scenes):
    show(tab, scenes["draw"] | {"page": scenes["invitation"]["page"]})
    fills = "(all) => all.map((svg) => getComputedStyle(svg.firstChild).fill)"
    papers = tab.locator(".seat .card svg, #sheet .qr svg").evaluate_all(fills)
    assert set(papers) == {"rgb(251, 249, 241)", "rgb(255, 255, 255)"}
    assert not any(
        tab.locator(".name, #spoken, #news").evaluate_all("a => a.map(e => e.translate)")
    )


@pytest.mark.parametrize("file", ["door.js", "sheet.js", "table.css"])
def test_a_file_that_fails_to_come_is_fetched_again(tab, file):
    tab.route(f"**/{file}", lambda route: route.abort(), times=1)
    tab.reload()
    tab.wait_for_selector("body.has-game", state="attached")


def test_a_browser_that_is_too_old_is_told_so(tab):
    old = open_tab(tab.context.browser)
    old.add_init_script("CSS.supports = () => false")
    old.goto(tab.url)
    assert old.get_by_text("This browser is too old").is_visible()
    old.close()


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
        load(tab, tab.url)  # since a page throws confetti only once for a game
        seen = set()
        for name in ("ante", "declare", "bets", "winner"):
            show(tab, scenes[name])
            seen |= set(tab.evaluate(moving))
        assert {"card back", "in-flight", "confetti"} <= seen if expected else not seen
