"""Seeded random walks over every request, with drops, lost welcomes, kills, other games, time,
a disk that fills, and a host that loses its network.

The long mode: WALKS=2000 pytest tests/server/test_anything_in_any_order.py
"""

import os
from collections import defaultdict
from contextlib import suppress
from random import Random

import pytest
import trio

from fifteen_protocol.decoding import decode_message
from fifteen_server.audience import hash_token
from fifteen_server.settings import StartError
from fifteen_server.storage.folder import saved_files
from fifteen_server.storage.savefile import read_games
from tests.support.room import agreeable

REQUESTS = "sit", "sit", "sit_out", "stand", "rebuy", "get_standings", "leave", "hurry"
ORDERS = (
    *("start", "pause", "resume", "resume", "skip", "adjust", "last_hand", "new_game"),
    *("add_bot", "kick", "let_back", "hand_over"),
)
STEPS = {
    "join": 12,
    "drop": 6,
    "move": 40,
    "wait": 12,
    "request": 10,
    "order": 12,
    "disk": 4,
    "kill": 2,
    "other_game": 1,
    "lost_welcome": 3,
    "network_lost": 2,
}
SLACK = 0.01  # seconds
PEOPLE = "Pia", "Quin", "Rosa", "Sam"


def token_of(name):
    return f"{name}-made-this-token-at-home"


class Walk:
    def __init__(self, room, saving, random):
        self.room, self.saving, self.random = room, saving, random
        self.peers = {}  # in order of arrival, across restarts
        self.options = {
            "style": random.choice(["traditional", "traditional", "tournament"]),
            "limit": random.choice(["none", "pot"]),
            "chips": random.choice([3, 20]),
            "ante": random.choice([0, 1]),
            "turn_time": random.choice([None, 30]),
            "tables": random.choice([1, 2]),
            "rebuy": random.choice([None, None, False]),
            "hands": random.choice([None, None, 1000]),
            "bot_level": "easy",
            "pace": 3,
        }
        self.own_name = random.choice([None, "Host", "Host"])
        self.handed_over = False  # which gives a person's token another's name
        self.one_turn = self.options["turn_time"] or 60
        self.absences = defaultdict(float)  # seconds of unpaused play, by table and name
        self.ended = {}  # by game id: the saved row, and the standings

    @property
    def tables(self):
        return list(self.room.host.tables.values())

    def tokens(self):
        welcomed = (peer for peer in self.peers if peer.all("welcome") and peer.name != "Host")
        return list(dict.fromkeys(peer.token for peer in welcomed))

    async def start(self, **how):
        try:
            await self.saving.start(own_name=self.own_name, **self.options, **how)
        except StartError:  # the owner gave this game other settings than the options have
            await self.saving.start(own_name=self.own_name, tables=self.options["tables"], **how)
        if self.own_name:
            await self.room.join(self.own_name, None, token=self.room.host.own_token)
        self.saving.journal._database.execute("PRAGMA synchronous = OFF")
        self.absences.clear()  # a stopped host counts against nobody

    async def kill(self):
        hands = {t.name: t.game.hand for t in self.tables if t.game.mover and not t._cannot_save}
        await self.start()
        assert hands == {name: self.room.host.tables[name].game.hand for name in hands}

    async def play_another_game(self):
        """Start afresh, as with --new, or go back to an earlier file, as with --game."""
        files = saved_files(self.saving.folder, "hosted")
        path = self.random.choice([None, *files])
        unfinished = path and [g for g in read_games(path) if g.ledger.stage != "over"]
        await (self.start(game=path) if unfinished else self.start(new=True))

    async def join_as_person(self, *, loses_welcome=False):
        """Each person has one name, address and token of their own making."""
        number = self.random.randrange(len(PEOPLE))
        name, address = PEOPLE[number], f"192.168.2.{number}"
        hello = {"protocol": 1, "name": name, "token": token_of(name), "adopt": True}
        if loses_welcome:
            peer = await self.room.connect(address, read=False)
            await peer.send("hello", **hello)
            self.check()
            await peer.drop()
        else:
            await self.room.join(address=address, **hello)

    async def lose_the_network(self, here):
        """For longer than any wait. No guest may be moved for, unless the owner said to go on."""
        for peer in here:
            if peer.name != self.own_name:
                await peer.drop()
        if (mover := self.room.mover) and mover.name == self.own_name:
            await mover.act(**agreeable(mover.turn))
        held = [
            (game, game.turn_id)
            for game in (table.game for table in self.tables)
            if game.mover in game.seating.expected() and not game.mover.is_host
            if not game.absences._goes_on_alone
            if game.absences._goes_on_in_hand != game.ledger.hand_number
        ]
        await self.wait(70)
        assert all(game.turn_id == turn for game, turn in held), "a guest was moved for"

    async def step(self):
        room, choose, chance = self.room, self.random.choice, self.random.random
        here = [peer for peer in room.peers if peer.all("state") and not peer.closed]
        match self.random.choices([*STEPS], STEPS.values())[0] if here else "join":
            case "join" if chance() < 0.5:
                await self.join_as_person()
                self.saving.set_disk_full(False)
            case "lost_welcome":
                await self.join_as_person(loses_welcome=True)
            case "other_game":
                await self.play_another_game()
            case "network_lost":
                await self.lose_the_network(here)
            case "join":
                await room.join(
                    choose("ABCDEFGH"),
                    f"192.168.1.{choose(range(6))}",
                    token=choose([None, choose([None, *self.tokens()])]),
                    table=choose([None, None, "b"]),
                    watch=chance() < 0.15,
                    bot=chance() < 0.15,
                )
                self.saving.set_disk_full(False)
            case "drop":
                await choose(here).drop()
            case "move" if mover := room.mover:
                offer = choose(mover.turn["legal"])
                await mover.act(offer["action"], offer.get(choose(["min", "max"])))
            case "request":
                await choose(here).send(choose(REQUESTS))
            case "order":
                await self.give_order(here)
            case "disk":
                self.saving.set_disk_full(chance() < 0.5)
            case "kill":
                await self.kill()
            case _:
                await self.wait(choose([1, 10, 61]))

    async def give_order(self, here):
        choose = self.random.choice
        owner = choose([peer for peer in here if peer.table["owner"] == peer.name] or here)
        names = owner.names + owner.table["barred"] + [s["name"] for s in owner.table["spectators"]]
        turn = owner.turn["id"] if owner.turn else 0
        fields = {"name": choose(names), "to": choose(names), "minutes": choose([0, 1, 6])}
        order = choose(ORDERS)
        self.handed_over |= order == "hand_over"
        await owner.send(order, turn=turn, **fields)

    async def wait(self, seconds):
        """A second at a time, counting how long each absent player has been played without."""
        for _ in range(seconds):
            playing = [t for t in self.tables if not (t.game.paused or t._cannot_save)]
            await self.room.wait(1)
            for table in playing:
                if not (table.game.paused or table._cannot_save):
                    for player in table.game.ledger.seated():
                        self.absences[table.name, player.name] += 1
            self.check()

    def check(self):
        self.peers |= dict.fromkeys(self.room.peers)
        players = [p for table in self.tables for p in table.game.ledger.players.values()]
        for name in PEOPLE:
            held = [p for p in players if p.token_hash == hash_token(token_of(name))]
            seated = [p for p in players if p.name.startswith(name) and p.seat is not None]
            assert len(held) <= 1 and (len(seated) <= 1 or self.handed_over), "two seats"
        for table in self.tables:
            game, ledger = table.game, table.game.ledger
            seats = [player.seat for player in ledger.seated()]
            assert ledger.is_balanced() and len(seats) == len(set(seats))
            for player in ledger.players.values():
                holds_a_seat = player.status in ("playing", "sitting_out", "timed_out")
                assert holds_a_seat == (player.seat is not None)
                assert player.name != ledger.owner or not (player.bot or player.leaving == "kick")
                if player.connected or player.seat is None:
                    self.absences.pop((table.name, player.name), None)
            if game.mover and not (game.mover.connected or game.paused or table._cannot_save):
                left = table._inbox._alarm.deadline - trio.current_time()
                allowed = max(self.one_turn - self.absences[table.name, game.mover.name], 0)
                assert left <= allowed + SLACK, "an absent player holds up the hand"
            if ledger.stage == "over":
                assert self.ended.setdefault(ledger.id, game.standings()) == game.standings()

    async def see_every_game_end_that_should(self):
        """Everyone leaves but one watcher, who holds nothing up."""
        self.saving.set_disk_full(False)
        await self.room.wait(2)
        self.check()
        own = [self.room.host.own_token] if self.own_name else []
        for token in [*self.tokens(), *map(token_of, PEOPLE), *own]:
            with suppress(trio.BrokenResourceError):
                await self.room.wait(1)  # within the limit on hellos
                leaver = await self.room.join("Leaver", token=token, watch=True)
                if token in own:  # the host's own player stays the owner, so must lift a pause
                    await leaver.send("resume")
                await leaver.send("leave")
        for _ in range(400):
            waiting = [table.game for table in self.tables if self.should_end(table.game)]
            if not waiting:
                return
            await self.room.wait(30)
        pytest.fail(f"a game did not end: {waiting[0].ledger}")

    def should_end(self, game):
        ledger, settings = game.ledger, game.settings
        if ledger.stage != "running":
            return ledger.stage == "last_hand"
        bots_can_play = sum(bool(player.level and player.chips) for player in ledger.seated()) > 1
        if not settings.rebuy and settings.is_tournament:
            return True
        has_an_end = settings.hands or not settings.rebuy
        return ledger.finish_at or (has_an_end and not bots_can_play)


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", 16))))
async def test_no_sequence_loses_a_chip_shows_a_card_or_stalls(
    room, saving, caplog, monkeypatch, seed
):
    monkeypatch.setattr("fifteen_server.host_clock.HEARTBEAT_SECONDS", 1000)
    walk = Walk(room, saving, Random(seed))
    await walk.start()
    for _ in range(200):
        with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            await walk.step()
        walk.check()
        if room.stopped.is_set():  # its games of set length are over
            break
    else:
        await walk.see_every_game_end_that_should()
    await saving.kill()

    assert "bug" not in caplog.text
    for path in saved_files(saving.folder, "hosted"):
        for saved in read_games(path):
            if saved.ledger.stage == "over":
                assert walk.ended.get(saved.ledger.id) in (None, saved.ledger.standings())
    for peer in walk.peers:
        assert all(map(decode_message, peer.messages))
        states = peer.all("state")
        assert len({state["seq"] - index for index, state in enumerate(states)}) <= 1
        for table in (state["table"] for state in states):
            shown = [seat["status"] for seat in table["seats"] if seat["card"]]
            assert not shown or (table["phase"], set(shown)) == ("result", {"playing"})
