"""An honest host and real keepers, through every kind of accident: no false alarm, and no stall.

The long mode, and the same on the real curve:
    WALKS=300 pytest tests/deal/test_walk.py --timeout 0 -s
    WALKS=10 WALK_CURVE=1 pytest tests/deal/test_walk.py --timeout 0 -s
"""

import os
import random as global_random
from collections import Counter
from random import Random

import pytest
import trio

from fifteen_protocol import requests
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.events import Dealt, Missed, Result
from tests.support.keepers import Guest, give_links_a_certificate
from tests.support.saving import SavingHost

WALKS, STEPS = int(os.environ.get("WALKS", 2)), 150
OPTIONS = {"players": 3, "chips": 1000, "ante": 1, "bots": 1, "pace": 0.05, "turn_time": 20}
TALLY = Counter()


class Walker(Guest):
    """Moves at random, and checks what it is told against what it was told before."""

    def __init__(self, room, name, folder, random, **options):
        super().__init__(room, name, folder, **options)
        self.random, self.dozes, self.cards = random, False, {}
        self.has_changed_computer = False
        self.delay = lambda: random.uniform(0, 0.05)

    def _trace(self, direction, message):
        pass

    def hear(self, state):
        table, you = state.table, state.you
        on_view = [card for seat in table.seats for card in (*seat.open, seat.card) if card]
        if you and you.card:
            assert self.seat.card in (None, you.card)
            on_view += [] if self.seat.card or not self.seat.sealed else [you.card]
            if table.deck:
                assert self.cards.setdefault(table.deck.log, you.card) == you.card
        assert len(on_view) == len(set(on_view))
        if self.is_asked and not self.dozes:
            self.room.nursery.start_soon(self._move, self.session, table.turn)

    async def _move(self, session, turn):
        await trio.sleep(self.random.uniform(0, 0.1))
        offers = [offer for offer in turn.legal if (offer.cost or offer.min or 0) < 20]
        likings = {"pass": 0.3, "bet": 0.3, "play": 0.4}
        [offer] = self.random.choices(offers, [likings.get(o.action, 1) for o in offers])
        await session.send(requests.Act(turn.id, offer.action, offer.min))
        if self.random.random() < 0.05:  # a second thought, which comes too late
            await session.send(requests.Act(turn.id, self.random.choice(["pass", "draw", "call"])))


class Walk:
    def __init__(self, room, folder, random, accidents):
        self.room, self.folder, self.random, self.accidents = room, folder, random, accidents
        self.saving = SavingHost(room, folder / "host")
        self.guests = [Walker(room, name, folder / name, random) for name in "ABCD"]
        self.guests.append(Walker(room, "Thin", folder / "thin", random, keeper=False))
        self.guests.append(Walker(room, "Fan", folder / "fan", random, watch=True))

    game = property(lambda self: self.room.host.tables["main"].game)

    async def restart_host(self):
        await self.saving.start(pick=self.random.choice, **OPTIONS)

    async def order(self, request):
        for guest in self.guests:
            if guest.state and guest.session.welcome.name == guest.table.owner:
                await guest.session.send(request)

    async def accident(self):
        random, guest = self.random, self.random.choice(self.guests)
        other, welcome = random.choice(self.guests).name, guest.session.welcome
        [kind] = random.choices(list(self.accidents), self.accidents.values())
        TALLY[kind, "in a job" if self.game.sealed and self.game.sealed.log.queue else "idle"] += 1
        match kind:
            case "drop":
                await guest.cut()
            case "outage":
                guest.is_online = False
                await guest.cut()
            case "silence":
                guest.go_silent()
            case "doze":
                guest.dozes = True
            case "mend":
                await self.mend(guest)
            case "kill":
                await guest.kill()
            case "restart":
                await guest.start()
            case "other computer" if welcome:
                guest.has_changed_computer = True
                await guest.start(seats_dir=self.folder / "spare" / guest.name, token=welcome.token)
            case "thin computer" if welcome:
                guest.has_changed_computer = True
                await guest.start(seats_dir=None, keeper=False, token=welcome.token)
            case "host kill":
                await self.restart_host()
            case "lost log":
                await self.lose_the_last_second()
            case "full disk":
                self.saving.set_disk_full(True)
                await trio.sleep(random.uniform(0, 3))
                self.saving.set_disk_full(False)
            case "pause":
                await self.order(requests.Pause())
            case "resume":
                await self.order(requests.Resume())
            case "hand over":
                await self.order(requests.HandOver(guest.name, other))
            case "kick":
                await self.order(requests.Kick(other))
                await trio.sleep(random.uniform(0, 2))
                await self.order(requests.LetBack(other))
                for each in self.guests:
                    if each.ending:
                        await each.start()
            case "new game":
                await self.order(self.new_game())
            case "adjust":
                await self.order(requests.Adjust(random.choice([20, 30]), hints=True))
            case "rebuy":
                for each in self.guests:
                    await each.session.send(requests.Rebuy())
            case "wish":
                wishes = requests.Stand, requests.SitOut, *[requests.Sit] * 4
                await guest.session.send(random.choice(wishes)())
            case "leave":
                await guest.session.send(requests.Leave())
            case "wait":
                hand = self.game.ledger.hand_number
                with trio.move_on_after(random.choice([2, 5, 15, 70])):
                    while self.game.ledger.hand_number == hand:
                        await trio.sleep(0.5)

    def new_game(self):
        """Short stacks, so that players go all in and broke."""
        return requests.NewGame(
            style=self.random.choice(["traditional", "club", "tournament"]),
            chips=self.random.choice([3, 8, 15]),
            ante=self.random.choice([1, 2]),
            values=self.random.choice(list(VALUE_TABLES)),
        )

    async def lose_the_last_second(self):
        saving = self.saving
        saving.folder = saving.copy_as_after_a_crash(self.folder / f"host{self.random.random()}")
        for wal in saving.folder.rglob("*-wal"):
            wal.unlink()
        await saving.kill()
        for guest in self.guests:
            guest.cards.clear()  # a card that was dealt in that second is dealt again
        await self.restart_host()

    async def mend(self, guest):
        guest.is_online, guest.dozes, guest.tamper = True, False, lambda step: [step]
        await (guest.cut() if guest.is_running else guest.start())

    def check(self):
        endings = {guest.ending.code: guest.ending for guest in self.guests if guest.ending}
        assert set(endings) <= {"unreachable", "replaced", "removed"}, list(
            map(str, endings.values())
        )
        # A refusal costs the hand. Only a move that was made elsewhere can excuse one.
        assert not [g for g in self.guests if g.notices["refused"] and not g.has_changed_computer]
        assert self.game.ledger.is_balanced()


ACCIDENTS = {
    "drop": 8,
    "outage": 2,
    "silence": 2,
    "doze": 1,
    "mend": 25,
    "kill": 2,
    "restart": 8,
    "other computer": 1,
    "thin computer": 0.5,
    "host kill": 3,
    "full disk": 1,
    "pause": 1,
    "resume": 6,
    "hand over": 4,
    "wish": 3,
    "leave": 1,
    "wait": 5,
    "lost log": 1,
}
# Nobody drops or times out, so nobody may be told anything.
MILD = {kind: ACCIDENTS[kind] for kind in ("pause", "resume", "wish", "wait")}
ORDERS = {"kick": 1, "new game": 2, "adjust": 1, "rebuy": 5, "wait": 10}
WEATHERS = {"mild": MILD | ORDERS, "rough": ACCIDENTS | ORDERS}


@pytest.mark.parametrize("seed", range(WALKS))
@pytest.mark.parametrize("weather", WEATHERS)
async def test_no_false_alarm_and_no_stall(
    room, tmp_path, monkeypatch, request, caplog, seed, weather
):
    if not os.environ.get("WALK_CURVE"):
        request.getfixturevalue("quick_arithmetic")
    random = Random(seed)
    monkeypatch.setattr("secrets.token_bytes", lambda size=32: random.randbytes(size))
    monkeypatch.setattr(global_random, "uniform", random.uniform)
    # Trio runs tasks in a random order. These are the switches that its Hypothesis plugin uses.
    monkeypatch.setattr("trio._core._run._r", Random(seed))
    monkeypatch.setattr("trio._core._run._ALLOW_DETERMINISTIC_SCHEDULING", True)
    give_links_a_certificate(monkeypatch)
    walk = Walk(room, tmp_path, random, WEATHERS[weather])
    await walk.restart_host()
    for guest in walk.guests:
        await guest.start()
    await trio.sleep(1)

    for _ in range(STEPS // 5 if weather == "mild" else STEPS):
        await walk.accident()
        await trio.sleep(random.uniform(0, 0.4))
        walk.check()

    notices = sum((guest.notices for guest in walk.guests), Counter())
    assert weather == "rough" or not notices
    TALLY.update({("notice", kind): count for kind, count in notices.items()})

    for guest in walk.guests:
        await walk.mend(guest)
    await trio.sleep(5)
    last_game = requests.NewGame(style="traditional", chips=1000, ante=1, rebuy=True)
    with trio.move_on_after(300):  # so that nobody is broke, and the game is not over
        while walk.game.rules.chips != 1000 or walk.game.ledger.renew:
            await walk.order(last_game)
            await trio.sleep(5)
    goal = walk.game.ledger.hand_number + 3
    with trio.move_on_after(300):
        while walk.game.ledger.hand_number < goal:
            await trio.sleep(1)
            if walk.game.paused:
                await walk.order(requests.Resume())
            for guest in walk.guests:
                if guest.state and walk.game.hand is None:
                    await guest.session.send(requests.Sit())
    assert walk.game.ledger.hand_number >= goal, f"It stalled at {walk.guests[0].table}"
    walk.check()
    assert "bug" not in caplog.text
    await walk.saving.kill()
    for guest in walk.guests:
        await guest.kill()

    TALLY["hands"] += walk.game.ledger.hand_number
    for event in walk.guests[-1].events:
        match event:
            case Missed(effect=what) | Result(ending=what):
                TALLY[what] += 1
            case Dealt(attempt) if attempt > 1:
                TALLY["redeals"] += 1
    if seed == WALKS - 1:
        print(dict(TALLY))
