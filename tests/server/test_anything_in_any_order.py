"""Seeded random walks over every request, with drops, restarts and a disk that fills."""

from contextlib import suppress
from random import Random

import pytest
import trio

from fifteen_protocol.decoding import decode_message
from fifteen_server.archive import open_journal
from tests.support.room import settings_of

WISHES = "sit", "sit", "sit_out", "stand", "rebuy", "get_standings", "leave"
ORDERS = "start", "pause", "resume", "add_bot", "kick", "skip", "hand_over", "last_hand", "new_game"


class Walk:
    def __init__(self, room, folder, random):
        self.room, self.folder, self.random = room, folder, random
        self.tokens = [None]
        self.settings = settings_of(
            chips=random.choice([3, 20]),
            ante=random.choice([0, 1]),
            turn_time=random.choice([None, 30]),
            tables=random.choice([1, 2]),
            rebuy=random.random() < 0.7,
            bot_level="easy",
            pace=3,
        )

    async def start(self):
        self.journal, _ = open_journal(self.folder, "hosted", self.settings, chosen={}, new=False)
        self.journal._database.execute("PRAGMA synchronous = OFF")
        await self.room.open(journal=self.journal, settings=self.settings)

    async def crash(self):
        self.room.running.cancel()
        self.journal.close()
        await self.room.stopped.wait()

    async def restart(self):
        tables = self.room.host.tables.values()
        hands = {t.name: t.game.hand for t in tables if t.game.mover and not t._cannot_save}
        await self.crash()
        await self.start()
        assert hands == {name: self.room.host.tables[name].game.hand for name in hands}

    async def step(self):
        room, choose, chance = self.room, self.random.choice, self.random.random
        here = [peer for peer in room.peers if peer.all("state") and not peer.closed]
        kinds = {"join": 12, "drop": 5, "move": 40, "wait": 12, "wish": 10, "order": 14}
        kinds |= {"disk": 5, "restart": 2}
        match self.random.choices([*kinds], kinds.values())[0] if here else "join":
            case "join":
                peer = await room.join(
                    choose("ABCDEFGH"),
                    token=choose([None, choose(self.tokens)]),
                    table=choose([None, None, "b"]),
                    watch=chance() < 0.15,
                    bot=chance() < 0.15,
                )
                self.tokens += [welcome["token"] for welcome in peer.all("welcome")]
                self.journal._database.execute("PRAGMA query_only = OFF")
            case "drop":
                await choose(here).drop()
            case "move" if mover := room.mover:
                offer = choose(mover.turn["legal"])
                await mover.act(offer["action"], offer.get(choose(["min", "max"])))
            case "wish":
                await choose(here).send(choose(WISHES))
            case "order":
                owner = choose([peer for peer in here if peer.table["owner"] == peer.name] or here)
                names = owner.names + [s["name"] for s in owner.table["spectators"]]
                turn = owner.turn["id"] if owner.turn else 0
                await owner.send(choose(ORDERS), name=choose(names), to=choose(names), turn=turn)
            case "disk":
                self.journal._database.execute(f"PRAGMA query_only = {choose(['ON', 'OFF'])}")
            case "restart":
                await self.restart()
            case _:
                await room.wait(choose([1, 10, 61]))

    def check_tables(self):
        for table in self.room.host.tables.values():
            game, seats = table.game, [player.seat for player in table.game.ledger.seated()]
            assert game.ledger.is_balanced() and len(seats) == len(set(seats))
            if game.hand and not game.paused and not (game.mover and game.mover.connected):
                assert table._due <= trio.current_time() + 60, "the table has stalled"


@pytest.mark.parametrize("seed", range(12))
async def test_no_sequence_loses_a_chip_shows_a_card_or_stalls(room, tmp_path, caplog, seed):
    walk, peers = Walk(room, tmp_path, Random(seed)), set()
    await walk.start()
    for _ in range(200):
        with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            await walk.step()
        walk.check_tables()
        peers.update(room.peers)
    await walk.crash()

    assert "bug" not in caplog.text
    for peer in peers:
        assert all(map(decode_message, peer.messages))
        states = peer.all("state")
        assert len({state["seq"] - index for index, state in enumerate(states)}) <= 1
        for table in (state["table"] for state in states):
            shown = [seat["status"] for seat in table["seats"] if seat["card"]]
            assert not shown or (table["phase"], set(shown)) == ("result", {"playing"})
