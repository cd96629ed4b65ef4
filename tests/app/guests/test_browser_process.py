"""The real command, with the page's own link.js in Node in place of a browser."""

import json
import shutil
import time
from contextlib import suppress
from importlib.resources import files
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from fifteen_client.languages import ENGLISH
from fifteen_client.web.page_words import words_in
from tests.support.processes import eventually

# Each line of input is a call on the link, or "lock", "unlock" or "lag", which delays each reply.
# Each line of output is a state.
BROWSER = """
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
let lag = 0;
const [site, storage] = process.argv.slice(2);
const realFetch = fetch;
globalThis.document = Object.assign(new EventTarget(), { hidden: false });
const html = await (await realFetch(site)).text();
document.documentElement = { dataset: { version: html.match(/data-version="(\\w+)"/)[1] } };
globalThis.location = { hash: "", pathname: "/" };
globalThis.history = { replaceState() {} };
globalThis.addEventListener = () => {};
globalThis.fetch = (path, options) => document.hidden
  ? new Promise((_, fail) => options.signal.addEventListener("abort", fail))
  : realFetch(site + path, options).then((reply) => lag ? delay(lag, reply, options) : reply);
Object.defineProperty(globalThis, "localStorage", { value: storage && {
  getItem: () => (existsSync(storage) ? readFileSync(storage, "utf8") : null),
  setItem: (_, text) => writeFileSync(storage, text),
} });
const { connect } = await import("./link.js");
const link = connect((state) => console.log(JSON.stringify(state)));
for await (const line of createInterface({ input: process.stdin })) {
  const [call, given] = JSON.parse(line);
  if (call in link) link[call](given);
  else if (call === "lag") lag = given;
  else {
    document.hidden = call === "lock";
    document.dispatchEvent(new Event("visibilitychange"));
  }
}
"""
# In place of language.js, which needs a real document.
ENGLISH_ONLY = f"""
export const language = () => "en";
export const say = (key) => ({json.dumps(words_in(ENGLISH))})[key];
"""


class Browser:
    def __init__(self, computer, page, host, *storage):
        self.node = computer.spawn("node", page / "browser.js", f"http://{host.address}", *storage)

    states = property(lambda self: [json.loads(line) for line in self.node.out.splitlines()])
    stages = property(lambda self: {state["stage"] for state in self.states})

    def do(self, call, given=None):
        self.node.type(json.dumps([call, given]))

    def expect(self, **fields):
        def latest():
            return next((s for s in self.states[-1:] if fields.items() <= s.items()), None)

        return eventually(latest, lambda: self.node.out[-2000:] + self.node.err)

    def press(self, word):
        def tap():
            view = self.expect(isOnline=True)["view"]
            ids = (button["id"] for button in view["buttons"] if word in button["label"].lower())
            return next(({"id": each, "view": view["number"]} for each in ids), None)

        self.do("tap", eventually(tap))


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


@pytest.fixture
def browser(computer, tmp_path):
    if not shutil.which("node"):
        pytest.skip("needs Node")
    page = shutil.copytree(files("fifteen_client.web") / "page", tmp_path / "page")
    (page / "package.json").write_text('{"type": "module"}')
    (page / "browser.js").write_text(BROWSER)
    (page / "language.js").write_text(ENGLISH_ONLY)
    return lambda host, *storage: Browser(computer, page, host, *storage)


def test_a_reload_and_a_killed_host_lead_back_with_no_question(computer, browser, tmp_path):
    host = computer.host("--password", "pw")
    ann, bob = computer.call(host, "Ann", password="pw"), browser(host, tmp_path / "storage")
    bob.expect(stage="ask", needsPassword=True, problem="")
    bob.do("join", {"name": "Bob", "password": "x" * 20_000})
    bob.expect(problem="That name or password is far too long.")
    bob.do("join", {"name": "Bob", "password": "wrong"})
    bob.expect(name="Bob", problem="That password is wrong: ask the host for it.")
    bob.do("join", {"name": "Bob", "password": "pw"})
    bob.expect(stage="playing")
    assert '"pw"' not in (tmp_path / "storage").read_text()
    bob.node.kill()
    bob = browser(host, tmp_path / "storage")
    bob.expect(stage="playing")
    ann.until(lambda: ann.turn)
    host.kill()
    bob.expect(isOnline=False)
    host = computer.host("--password", "pw", port=host.port)
    ann = computer.call(host, "Ann", token=ann.token)
    bob.expect(isOnline=True)
    ann.until(lambda: ann.turn and ann.seat("Bob")["connected"])
    assert ann.names == ["Ann", "Bob"] and bob.stages == {"connecting", "playing"}
    assert "Traceback" not in host.err


def test_taps_that_come_faster_than_the_hosts_replies_get_an_answer(computer, browser):
    host = computer.host("--players", 3)
    computer.call(host, "Ann")
    impatient = browser(host)
    impatient.expect(stage="ask")
    impatient.do("lag", 400)

    def tap_until(call, given, **fields):
        def is_answered():
            impatient.do(call, given)
            return fields.items() <= impatient.states[-1].items()

        eventually(is_answered, lambda: impatient.node.out[-2000:])

    tap_until("join", {"name": "Ann"}, stage="claim", isOpen=False)
    tap_until("choose", "claim", stage="claim", isOpen=True)


def test_a_browser_with_no_storage_locks_and_wakes(computer, browser):
    host = computer.host("--players", 3)
    ann, bob = computer.call(host, "Ann"), browser(host)
    bob.expect(stage="ask")
    bob.do("join", {"name": "Bob"})
    bob.expect(stage="playing")
    bob.do("lock")
    ann.send("say", text="This answers the poll that was open.")
    time.sleep(0.3)
    ann.send("start")
    ann.until(lambda: ann.turn)
    if ann.is_asked:
        ann.agree()
    ann.until(lambda: ann.seat("Bob")["away"])
    bob.do("unlock")
    ann.until(lambda: not ann.seat("Bob")["away"])
    moves = len(ann.events("move"))
    bob.press("check")
    ann.until(lambda: len(ann.events("move")) > moves)
    assert not ann.events("move")[-1]["forced"]


def test_a_host_that_stops_says_goodbye_and_leaves_no_process(computer, browser):
    host = computer.host()
    bob = browser(host)
    bob.expect(stage="ask")
    bob.do("join", {"name": "Bob"})
    bob.expect(stage="playing")
    children = psutil.Process(host.process.pid).children()
    host.process.terminate()
    assert bob.expect(stage="gone")["lines"][-1] == "The host has stopped the game."
    assert host.wait() == 0 and "Traceback" not in host.err
    assert children and eventually(lambda: not any(map(is_running, children)))


def test_browsers_cost_nothing_until_one_comes_and_can_be_turned_off(computer, browser):
    host = computer.host(PYTHONPROFILEIMPORTTIME="1")
    computer.call(host, "Ann")
    eventually(lambda: f"http://{host.address}" in host.err)
    assert (
        "fifteen.guests.door" in host.err and "h11" not in host.err and "guests.web" not in host.err
    )
    assert psutil.Process(host.process.pid).children() == []
    host = computer.host("--no-web", "--new")
    eventually(lambda: "fifteen join" in host.err)
    with pytest.raises(HTTPError) as refusal:
        build_opener(ProxyHandler({})).open(f"http://{host.address}")
    assert b"browsers turned off" in refusal.value.read() and "http://" not in host.err
