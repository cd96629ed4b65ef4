"""A party in real browsers: the room's screen and two phones, at the real command."""

import json
import re
from itertools import takewhile
from types import SimpleNamespace

from tests.support.browser import agree_on_page, chromium, enter, press
from tests.support.processes import eventually

PARTY = "party", "--no-browser", "--bind", "127.0.0.1", "--port", 0, "--pace", "fast", "--hands", 1
CARD = re.compile(r'"[2-9TJQKA][cdhs]"|[♣♦♥♠]')

# Replies are encrypted on the wire, and the page parses each one that it has opened.
RECORD_REPLIES = """window.replies = [];
const parse = JSON.parse;
JSON.parse = (text) => (replies.push(text), parse(text));"""


def is_before_showdown(reply):
    return (reply.get("view", {}).get("spotlight") or {}).get("kind") != "showdown"


def cards_in(replies):
    """Every card that is named, apart from the examples in the lobby's rules."""
    for reply in replies:
        (reply.get("view", {}).get("lobby") or {}).pop("ruleCards", None)
    return {card.strip('"') for card in CARD.findall(json.dumps(replies, ensure_ascii=False))}


def test_the_room_follows_a_game_and_gets_no_closed_card_even_in_a_players_browser(computer):
    with chromium() as browser:
        party = computer.start(*PARTY)
        host = SimpleNamespace(port=int(party.expect(r":(\d+)/room")[1]))
        options = {"has_touch": True, "reduced_motion": "reduce"}
        anns, bobs = (browser.new_context(**options) for _ in range(2))
        ann, bob, room, faults = anns.new_page(), bobs.new_page(), anns.new_page(), []
        for tab in ann, bob, room:
            tab.on("pageerror", lambda fault: faults.append(str(fault)))
        for phone, name in (ann, "Ann"), (bob, "Bob"):
            phone.add_init_script("localStorage.setItem('fifteen.knowsRules', 'yes')")
            enter(phone, host, name)
        room.add_init_script(RECORD_REPLIES)
        room.goto(f"http://127.0.0.1:{host.port}/room")
        assert "Ann" in room.evaluate("localStorage.getItem('fifteen.seat')")
        room.locator("#players").get_by_text("Bob").wait_for()
        press(ann, "start")

        def play_until(condition):
            def step():
                agree_on_page(ann)
                agree_on_page(bob)
                return condition()

            eventually(step, lambda: room.inner_text("body") + ann.inner_text("body") + party.err)

        mine = [phone.locator(".mine [data-card]") for phone in (ann, bob)]
        play_until(lambda: all(card.count() for card in mine))
        closed = {card.get_attribute("data-card") for card in mine}
        room.locator("#players .card.back").nth(1).wait_for()
        play_until(room.locator(".podium").is_visible)

        replies = [json.loads(text) for text in room.evaluate("replies")]
        assert not cards_in([*takewhile(is_before_showdown, replies)])  # nobody has drawn one
        assert cards_in(replies) >= closed
        assert sorted(room.locator(".step-name").all_inner_texts()) == ["Ann", "Bob"]
        assert not faults
