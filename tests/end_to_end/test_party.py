"""`fifteen party`, as the real command."""

import json
import signal
import sys
import time
from types import SimpleNamespace

import pytest

from tests.support.processes import eventually

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a shell")

PARTY = ("party", "--bind", "127.0.0.1", "--port", 0, "--pace", 0)


def address_of(party):
    return SimpleNamespace(port=int(party.expect(r"http://127\.0\.0\.1:(\d+)/room")[1]))


def deal(computer, party, password=None, **choices):
    """Seat two, and have the first start the game."""
    host = address_of(party)
    ann, _ = (computer.call(host, name, password=password) for name in ("Ann", "Bob"))
    if choices:
        ann.send("new_game", **choices)
    ann.send("start")
    ann.until(lambda: ann.table["hand"])


def leave_unfinished(computer, password=None):
    party = computer.start(*PARTY, FIFTEEN_PASSWORD=password or "")
    deal(computer, party, password)
    party.kill()


def answer(screen, line):
    time.sleep(0.2)  # what comes with the question is thrown away
    screen.press(f"{line}\r")


def test_the_code_stays_in_sight_and_no_result_is_printed(computer):
    party = computer.screen(*PARTY, "--bots", 1, "--hands", 2)
    party.expect(r"(?s)▀.*Scan the code.*/room.*Ctrl-C.*first person to sit.*phone\.")
    first_screen = party.text
    ann = computer.call(address_of(party), "Ann")
    time.sleep(0.5)
    ann.send("start")
    ann.play_until(lambda: ann.all("over"))
    ann.send("get_totals")
    ann.until(lambda: ann.all("totals"))
    assert "Ann" in [row["name"] for row in ann.all("totals")[0]["evening"]]
    assert ann.events("order")[0]["order"] == "start" and not ann.errors
    time.sleep(0.5)
    assert party.text == first_screen and party.child.isalive()
    party.press("\x03")
    party.expect("has stopped, and its games are saved")
    assert party.wait() == 0


def test_the_owners_choice_is_the_next_default_but_does_not_bind_a_resumed_game(computer):
    party = computer.start(*PARTY)
    deal(computer, party, style="club", minutes=45)
    eventually((computer.home / "party.json").exists)
    party.process.send_signal(signal.SIGTERM)
    assert party.wait() == 0 and "\x1b" not in party.out

    def rules_with(*options):
        party = computer.start(*PARTY, *options)
        rules = computer.call(address_of(party), "Cy").all("welcome")[0]["rules"]
        party.kill()
        return rules["style"], rules["ante"], rules["minutes"]

    assert rules_with("--new") == ("club", 2, 45)
    assert rules_with("--new", "--style", "traditional") == ("traditional", 0, 45)
    (computer.home / "party.json").write_text('{"style": "tournament"}')
    assert rules_with() == ("club", 2, 45)


@pytest.mark.parametrize(("typed", "outcome"), [("", "goes on at hand 1"), ("n", "first person")])
def test_it_asks_before_resuming_and_ignores_what_was_typed_ahead(computer, typed, outcome):
    leave_unfinished(computer)
    party = computer.screen(*PARTY)
    party.press("y\rn\r")
    party.expect(r"(?s)unfinished, at hand 1.*Ann, Bob.*Press Enter to resume")
    time.sleep(1)
    assert "/room" not in party.text
    answer(party, typed)
    party.expect(outcome)


def test_it_does_not_ask_when_told_or_when_nobody_can_answer(computer):
    leave_unfinished(computer)
    for party, outcome in (
        (lambda: computer.start(*PARTY), "goes on at hand 1"),
        (lambda: computer.screen(*PARTY, "--game", 1), "goes on at hand 1"),
        (lambda: computer.screen(*PARTY, "--new"), "first person"),
    ):
        running = party()
        assert running.expect(outcome)
        running.kill()


def test_a_resumed_game_asks_for_its_password(computer):
    leave_unfinished(computer, "sesame")
    party = computer.screen(*PARTY)
    party.expect("Press Enter to resume")
    answer(party, "")
    party.expect("has a password")
    answer(party, "barley")
    assert computer.call(address_of(party), "Cy", password="barley").all("welcome")
    assert b"barley" not in party.raw


def test_the_browser_is_opened_apart_from_the_terminal_unless_that_is_turned_off(
    computer, tmp_path
):
    seen, browser = tmp_path / "seen", tmp_path / "browser"
    browser.write_text(
        f"#!{sys.executable}\n"
        "import json, os, sys\n"
        "print('noise'), print('noise', file=sys.stderr)\n"
        "facts = [sys.argv[1], os.getsid(0), os.isatty(0), os.environ.get('TERM')]\n"
        f"print(json.dumps(facts), file=open({str(seen)!r}, 'a'))\n"
    )
    browser.chmod(0o700)
    address_of(computer.screen(*PARTY, "--no-browser", BROWSER=str(browser)))
    party = computer.screen(*PARTY, BROWSER=str(browser))
    port = address_of(party).port
    [line] = eventually(lambda: seen.exists() and seen.read_text()).splitlines()
    url, session, has_terminal, term = json.loads(line)
    assert (url, has_terminal, term) == (f"http://127.0.0.1:{port}/room", False, None)
    assert session != party.child.pid and b"noise" not in party.raw
