"""What the page costs a slow phone, in this checkout and at an earlier commit, taking turns.

Usage: make bench PARTS=slow_phone [AGAINST=COMMIT]
"""

import select
import time
from collections import Counter
from contextlib import contextmanager
from statistics import median

from tests.benchmarks.load import DEEP, fresh, versions_to_compare
from tests.support.browser import INSECURE_HOST, chromium, open_tab
from tests.support.processes import eventually

CPU_SLOWDOWN, LATENCY_MS = 6, 40
OPTIONS = "--bots", 5, "--players", 6, "--pace", "normal", *DEEP
NAME = "Ann"
SECONDS_BEFORE_A_TAP = 1.2  # the page ignores a tap that follows another within a second
SECONDS_TO_SETTLE = 3  # for the motion that comes with a turn to end
LONGEST_HAND_SECONDS = 180
# Chromium's names for the parts of the main thread's time. The rest is mostly painting.
PARTS = {"script": "ScriptDuration", "style": "RecalcStyleDuration", "layout": "LayoutDuration"}

# Each of these runs before the page's own scripts. The first looks once a frame.
_TIME_THE_NAME_FIELD = """window.nameFieldAt = new Promise((done) => {
  const look = () => {
    const field = document.querySelector("#name");
    const isUsable = field?.checkVisibility({ visibilityProperty: true }) && !field.disabled;
    if (isUsable) done(performance.now());
    else requestAnimationFrame(look);
  };
  look();
})"""
_COUNT_LONG_TASKS = """window.longTasks = 0;
new PerformanceObserver((list) => (longTasks += list.getEntries().length))
  .observe({ type: "longtask" })"""

_STAY_IN = """() => {
  const wanted = ["check", "call", "play", "enough", "bet"].map((c) => `[data-command=${c}]`);
  const moves = [...wanted, ".risky"].map((each) => document.querySelector(`#moves ${each}`));
  moves.find(Boolean)?.click();
}"""


class SlowPhone:
    """A throttled tab with nothing cached, and with motion on."""

    def __init__(self, browser):
        self.tab = open_tab(browser, reduced_motion="no-preference")
        self.tab.add_init_script(_TIME_THE_NAME_FIELD)
        self.tab.add_init_script(_COUNT_LONG_TASKS)
        self._tools = self.tab.context.new_cdp_session(self.tab)
        time.sleep(0.5)  # for the tab's own processes to start
        network = {"latency": LATENCY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
        self._tools.send("Network.enable")
        self._tools.send("Network.emulateNetworkConditions", {"offline": False, **network})
        self._tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})

    def open(self, host):
        """Returns the milliseconds from the address to a usable name field."""
        self.tab.goto(f"http://{INSECURE_HOST}:{host.port}/", wait_until="commit")
        return self.tab.evaluate("nameFieldAt")

    def sit_down(self):
        self.tab.fill("#name", NAME)
        self.tab.click("#join .primary")
        self.tab.wait_for_selector("body[data-stage=playing]", state="attached")
        # The thread's own clock, which other work on this computer disturbs least.
        self._tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent(self):
        """Running totals: the main thread's milliseconds by part, long tasks, and seconds."""
        metrics = self._tools.send("Performance.getMetrics")["metrics"]
        ms = {metric["name"]: metric["value"] * 1000 for metric in metrics}
        totals = Counter({part: ms[name] for part, name in PARTS.items()})
        totals["rest"] = ms["TaskDuration"] - totals.total()
        totals["all"] = ms["TaskDuration"]
        totals["seconds"] = time.monotonic()
        totals["long tasks"] = self.tab.evaluate("longTasks")
        return totals


class Onlooker:
    """Follows the game by the protocol, so that asking about it costs the page nothing."""

    def __init__(self, computer, host):
        self._caller = computer.call(host, "Onlooker", watch=True)

    def _table(self):
        while select.select([self._caller.socket], [], [], 0)[0]:
            data = self._caller.socket.recv(65536)
            assert data, "the host hung up"
            self._caller.feed(data)
        return self._caller.all("state")[-1]["table"]

    def hand(self):
        return self._table()["hand"]

    def is_phones_turn(self):
        table = self._table()
        mine = [seat["seat"] for seat in table["seats"] if seat["name"] == NAME]
        return bool(table["turn"]) and table["turn"]["seat"] in mine


@contextmanager
def slow_phone_in(browser):
    """Closes the tab afterwards, since a throttled one keeps a core busy."""
    phone = SlowPhone(browser)
    try:
        yield phone
    finally:
        phone.tab.close()


@contextmanager
def seated(browser, env):
    """A phone that has just sat down with five bots at a new host, and an onlooker."""
    with fresh() as computer, slow_phone_in(browser) as phone:
        host = computer.host(*OPTIONS, **env)
        onlooker = Onlooker(computer, host)
        phone.open(host)
        phone.sit_down()
        yield phone, onlooker


def spent_in_play(browser, env, hands):
    with seated(browser, env) as (phone, onlooker):

        def play():
            if onlooker.is_phones_turn():
                time.sleep(SECONDS_BEFORE_A_TAP)
                phone.tab.evaluate(_STAY_IN)
                time.sleep(0.5)  # for the host to answer
            return onlooker.hand() > hands

        eventually(onlooker.hand)
        before = phone.spent()
        eventually(play, lambda: phone.tab.inner_text("body"), hands * LONGEST_HAND_SECONDS)
        return phone.spent() - before


def spent_waiting(browser, env, seconds):
    with seated(browser, env) as (phone, onlooker):
        eventually(onlooker.is_phones_turn)
        time.sleep(SECONDS_TO_SETTLE)
        before = phone.spent()
        time.sleep(seconds)
        assert onlooker.is_phones_turn()
        return phone.spent() - before


def load(browser, versions, rounds):
    times = {version: [] for version in versions}
    with fresh() as one, fresh() as other:
        hosts = {
            version: computer.host(*OPTIONS, **env)
            for (version, env), computer in zip(versions.items(), (one, other), strict=False)
        }
        for _ in range(1 + rounds):
            for version, host in hosts.items():
                with slow_phone_in(browser) as phone:
                    times[version].append(phone.open(host))
    # A host's first load also starts its guests' process, so it is left out.
    report("To the name field, ms", {version: median(ms[1:]) for version, ms in times.items()})


def play(browser, versions, rounds, hands):
    totals = in_turn(versions, rounds, lambda env: spent_in_play(browser, env, hands))
    for total in totals.values():
        total["hands"] = rounds * hands
    report("A hand, s", rates(totals, "seconds", "hands"))
    report_main_thread("In play, ms a hand", totals, "hands")
    report_main_thread("In play, ms a second", totals, "seconds")
    report("Tasks over 50 ms a hand", rates(totals, "long tasks", "hands"))


def waiting(browser, versions, rounds):
    totals = in_turn(versions, rounds, lambda env: spent_waiting(browser, env, seconds=8))
    report_main_thread("Waiting, ms a second", totals, "seconds")


def in_turn(versions, rounds, measure):
    """Each version's measurements, added up. They take turns, so both meet the same load."""
    totals = {version: Counter() for version in versions}
    for _ in range(rounds):
        for version, env in versions.items():
            totals[version] += measure(env)
    return totals


def rates(totals, what, per):
    return {version: total[what] / total[per] for version, total in totals.items()}


def report_main_thread(title, totals, per):
    report(title, rates(totals, "all", per))
    for part in (*PARTS, "rest"):
        report(f"  {part}", rates(totals, part, per))


def report(title, figures):
    """Print one figure for each version, and the ratio of this checkout's to the other's."""
    cells = [f"{figure:8.1f} {version}" for version, figure in figures.items()]
    now, *others = figures.values()
    cells += [f"{now / other:6.2f}×" for other in others if other]
    print(f"{title:<24}", *cells, flush=True)


def slow_phone():
    with chromium() as browser, versions_to_compare() as versions:
        load(browser, versions, rounds=9)
        play(browser, versions, rounds=3, hands=1)
        waiting(browser, versions, rounds=2)
