"""What guests in a browser wait for, and what they cost the host and a guest at a terminal."""

import statistics
import time
from functools import partial

import psutil
import trio

from tests.benchmarks.load import cpu_seconds, fresh
from tests.support.browser import chromium, open_tab
from tests.support.room import Inbox, agreeable, frame
from tests.support.web_guests import HttpPhone

MOVES = 240
SECONDS_BETWEEN_MOVES = 0.25
OPTIONS = "--players", 6, "--chips", 1_000_000, "--pace", 0.2
SINCE_THE_ADDRESS = """() => new Promise((done) => {
  const look = () => document.body?.dataset.stage !== "ask" ? setTimeout(look, 2) : done([
    performance.now(),
    performance.getEntries().reduce((bytes, entry) => bytes + (entry.transferSize ?? 0), 0),
  ]);
  look();
})"""


def to_the_name_field():
    """In Chromium, with nothing cached. The first browser also starts the guests' process."""
    with fresh() as computer, chromium() as browser:
        host, loads = computer.host(*OPTIONS), []
        for _ in range(5):
            tab = open_tab(browser)
            time.sleep(1)  # for the tab's own processes to start
            tab.goto(f"http://{host.address}", wait_until="commit")
            loads.append(tab.evaluate(SINCE_THE_ADDRESS))
    (first, size), *later = loads
    print(
        f"From the address to the name field: {size / 1000:.0f} KB, {first:.0f} ms at first, "
        f"then {max(ms for ms, _ in later):.0f} ms at most"
    )


class TerminalGuest(Inbox):
    async def join(self, name, connect, nursery):
        self.stream, self.changed = await connect(), trio.Event()
        await self.stream.send_all(frame({"type": "hello", "protocol": 1, "name": name}))
        nursery.start_soon(self._read)
        await self.until(lambda: self.all("state"))
        return self

    async def _read(self):
        async for data in self.stream:
            self.feed(data)
            self.changed.set()
            self.changed = trio.Event()

    async def until(self, condition):
        while not condition():
            await self.changed.wait()

    def news(self):
        return len(self.messages)

    async def prepare(self, turn):
        """Returns what makes the move."""
        return partial(
            self.stream.send_all, frame({"type": "act", "turn": turn["id"], **agreeable(turn)})
        )


class PhoneGuest(HttpPhone):
    def news(self):
        return self.view["log"][-1]["number"]

    async def prepare(self, turn):
        move = agreeable(turn)
        await self.until(lambda: self.view["turn"] == turn["id"] and self.view["buttons"])
        control = next(b["id"] for b in self.view["buttons"] if b["command"] == move["action"])
        if move["action"] != "bet":
            return partial(self.tap, control)
        await self.tap(control)
        await self.until(lambda: self.view["question"])
        return partial(self.tap, self.view["question"]["answer"], text=str(move["amount"]))


async def time_until_told(guests, make_move):
    async def told(guest, before):
        await guest.until(lambda: guest.news() > before)
        times.append(time.perf_counter() - began)

    times, began = [], time.perf_counter()
    async with trio.open_nursery() as nursery:
        for guest in guests:
            nursery.start_soon(told, guest, guest.news())
        await make_move()
    return max(times)


async def play(host, has_phones):
    """The times of the first guest's moves and of the others', and the host's CPU time a move."""
    connect, own_moves, other_moves = partial(trio.open_tcp_stream, "127.0.0.1", host.port), [], []
    async with trio.open_nursery() as nursery:
        guests = [me := await TerminalGuest().join("Me", connect, nursery)]
        for name in ("Ann", "Bob", "Cy", "Dee", "Eve"):
            if has_phones:
                guests.append(await PhoneGuest(connect, nursery).join(name))
            else:
                guests.append(await TerminalGuest().join(name, connect, nursery))
        process = psutil.Process(host.process.pid)
        pids = [each.pid for each in (process, *process.children())]
        cpu_before = sum(map(cpu_seconds, pids))
        for _ in range(MOVES):
            await me.until(lambda: me.turn)
            mover = guests[me.turn["seat"]]
            make_move = await mover.prepare(me.turn)
            await trio.sleep(SECONDS_BETWEEN_MOVES)
            if mover is me:
                own_moves.append(await time_until_told([me], make_move))
            else:
                others = [guest for guest in guests if guest is not mover]
                other_moves.append(await time_until_told(others, make_move))
        cpu = (sum(map(cpu_seconds, pids)) - cpu_before) / MOVES
        nursery.cancel_scope.cancel()
    return own_moves, other_moves, cpu


def p95_ms(seconds):
    return statistics.quantiles(seconds, n=20)[-1] * 1000


def phones():
    to_the_name_field()
    with fresh() as computer:
        beside_phones, taps, cpu = trio.run(play, computer.host(*OPTIONS), True)
    with fresh() as computer:
        beside_others, _, _ = trio.run(play, computer.host(*OPTIONS), False)
    print(f"From a tap to every other screen, p95: {p95_ms(taps):.0f} ms")
    print(f"The host's CPU a move, with five phones' clients: {cpu * 1000:.1f} ms")
    print(
        f"A terminal guest's move, p95: {p95_ms(beside_phones):.1f} ms beside five phones, "
        f"{p95_ms(beside_others):.1f} ms beside others"
    )
