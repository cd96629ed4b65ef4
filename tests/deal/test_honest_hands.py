"""Many honest hands on short stacks, with drops, restarts and timeouts: none is a bad deal.

The long mode:
    HANDS=3000 pytest tests/deal/test_honest_hands.py --timeout 0 -s
"""

import os
from collections import Counter
from random import Random

import trio

from fifteen_protocol.events import Moved, Refund, Result
from fifteen_protocol.requests import Act, Rebuy, Sit
from tests.support.keepers import Guest, give_links_a_certificate
from tests.support.saving import SavingHost

HANDS, SEED = int(os.environ.get("HANDS", 60)), int(os.environ.get("SEED", 0))
OPTIONS = {"players": 3, "chips": 12, "ante": 1, "pace": 0, "turn_time": 10}
LIKINGS = {"pass": 0.2, "bet": 0.4, "draw": 3}
# These cannot happen here, where nobody changes computer and no crash loses anything.
FALSE_ALARMS = {"moved_elsewhere", "refused", "taken_back", "carried", "elsewhere", "unknown_rule"}


class Player(Guest):
    def __init__(self, room, name, folder, random):
        super().__init__(room, name, folder)
        self.random = random

    def _trace(self, direction, message):
        pass

    def hear(self, state):
        self.events.clear()
        if self.is_asked and self.random.random() > 0.01:
            self.room.nursery.start_soon(self._move, self.session, state.table.turn)

    async def _move(self, session, turn):
        random = self.random
        await trio.sleep(random.uniform(0, 0.3))
        [move] = random.choices(turn.legal, [LIKINGS.get(move.action, 1) for move in turn.legal])
        amount = move.min and random.choice([move.min, move.min, move.max])
        await session.send(Act(turn.id, move.action, amount))

    async def stay_in_the_game(self):
        if self.state and self.state.you and self.table.phase in ("waiting", "result"):
            if not self.seat.chips:
                await self.session.send(Rebuy())
            elif self.seat.sitting_out:
                await self.session.send(Sit())
        elif self.state and not self.state.you:
            await self.session.send(Sit())


def count(tally, events):
    for event in events:
        if isinstance(event, Result):
            tally[event.ending] += 1
            tally["side pots"] += sum(len(piece.claimants) > 1 for piece in event.slices) > 1
            tally["carried pots"] += any(piece.reason == "all_over" for piece in event.slices)
        tally["timeouts"] += isinstance(event, Moved) and event.forced
        tally["refunds"] += isinstance(event, Refund)


async def test_no_honest_hand_is_a_bad_deal(room, tmp_path, monkeypatch, quick_arithmetic, caplog):
    random, tally = Random(SEED), Counter()
    monkeypatch.setattr("secrets.token_bytes", lambda size=32: random.randbytes(size))
    monkeypatch.setattr("random.uniform", random.uniform)
    monkeypatch.setattr("trio._core._run._r", Random(SEED))
    monkeypatch.setattr("trio._core._run._ALLOW_DETERMINISTIC_SCHEDULING", True)
    monkeypatch.setattr(
        "fifteen_server.host.Host._after_broadcast", lambda host, name, events: count(tally, events)
    )
    give_links_a_certificate(monkeypatch)
    saving = SavingHost(room, tmp_path / "host")
    await saving.start(pick=random.choice, **OPTIONS)
    players = [await Player(room, name, tmp_path / name, random).start() for name in "ABC"]

    while room.host.tables["main"].game.ledger.hand_number <= HANDS:
        await trio.sleep(random.uniform(0, 2))
        [accident] = random.choices(["none", "drop", "restart", "host restart"], [88, 7, 4, 1])
        tally[accident] += 1
        if accident == "drop":
            await random.choice(players).cut()
        elif accident == "restart":
            await random.choice(players).start()
        elif accident == "host restart":
            await saving.start(pick=random.choice, **OPTIONS)
        for player in players:
            assert player.ending is None, str(player.ending)
            await player.stay_in_the_game()

    notices = sum((player.notices for player in players), Counter())
    print(dict(tally), dict(notices))
    assert not FALSE_ALARMS & set(notices) and "bug" not in caplog.text
    assert all(tally[what] for what in ("side pots", "carried pots", "timeouts", "drop", "restart"))
    for player in players:
        await player.kill()
    await saving.kill()
