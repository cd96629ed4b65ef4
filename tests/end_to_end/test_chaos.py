"""Bots play through dropped, split and stalled links while the host is killed again and again.

The long modes:
    CHAOS_KILLS=200 CHAOS_HANDS=10000 pytest tests/end_to_end/test_chaos.py --timeout 0 -s -k plain
    CHAOS_KILLS=50 CHAOS_HANDS=400 pytest tests/end_to_end/test_chaos.py --timeout 0 -s -k sealed
"""

import os
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from itertools import pairwise
from random import Random

import pytest
import trio

from fifteen_client import Address, Move, Session, play
from fifteen_protocol.decoding import decode_message
from fifteen_protocol.events import HandBegan, gains
from fifteen_protocol.messages import State
from fifteen_server.storage.folder import saved_files
from fifteen_server.storage.savefile import read_games, read_hands

KILLS = int(os.environ.get("CHAOS_KILLS", 3))
CHIPS, PLAYERS = 1_000_000, 4
OPTIONS = "--players", PLAYERS, "--bots", 1, "--chips", CHIPS, "--ante", 1
IN_A_HAND = ("hand", "deal", "round", "move", "card", "missed", "result")


def any_move(view, random):
    """Any cheap one: a bot that called everything would be broke before a long run ends."""
    cheap = [offer for offer in view.legal.values() if (offer.cost or offer.min or 0) < 50]
    offer = random.choice(cheap)
    return Move(offer.action, offer.min)


async def bad_link(port, random, faults, client):
    async def carry(source, sink):
        with suppress(trio.BrokenResourceError):
            async for data in source:
                fault = random.choices([None, "split", "stall", "drop"], [990, 50, 2, 1])[0]
                faults[fault] += 1
                cut = random.randrange(len(data)) if fault else len(data)
                await sink.send_all(data[:cut])
                if fault == "drop":
                    break
                if fault:
                    await trio.sleep(random.uniform(0, 0.2) if fault == "stall" else 0.001)
                    await sink.send_all(data[cut:])
        nursery.cancel_scope.cancel()

    with suppress(OSError):
        async with await trio.open_tcp_stream("127.0.0.1", port) as host:  # noqa: SIM117
            async with trio.open_nursery() as nursery:
                nursery.start_soon(carry, client, host)
                nursery.start_soon(carry, host, client)


class Witness:
    """Checks each state that any bot is told, and keeps it to compare with the history."""

    def __init__(self):
        self.hand = 0
        self.names = set()
        self.told = {}  # by seq
        self.turns = {}

    def hear(self, direction, frame):
        if frame["type"] == "welcome":
            self.names.add(frame["name"])
        if direction == "sent" or not isinstance(state := decode_message(frame), State):
            return
        table = state.table
        self.hand = max(self.hand, table.hand)
        assert sum(seat.chips for seat in table.seats) + table.pot == CHIPS * len(table.seats)
        story = table.hand, [e for e in state.events if e.__struct_config__.tag in IN_A_HAND]
        assert self.told.setdefault(state.seq, story) == story
        if table.turn:
            asked = table.hand, table.turn.seat, table.turn.legal, table.pot
            assert self.turns.setdefault(table.turn.id, asked) == asked


@pytest.mark.parametrize(("keeper", "hands"), [(False, 60), (True, 4)], ids=["plain", "sealed"])
async def test_chips_and_history_come_out_whole(computer, nursery, keeper, hands):
    hands = int(os.environ.get("CHAOS_HANDS", hands))
    random, faults, witness = Random(15), Counter(), Witness()
    host = computer.host(*OPTIONS)
    link = partial(bad_link, host.port, random, faults)
    [relay] = await nursery.start(partial(trio.serve_tcp, link, 0, host="127.0.0.1"))

    async def bot(number, task_status):
        async with Session(
            host.address, f"Bot {number}", bot=True, keeper=keeper, trace=witness.hear
        ) as session:
            await session.receive()  # the first hello has no token to come back with
            session.address = Address(*relay.socket.getsockname())
            await session._reconnector._link.close()
            task_status.started()
            await play(partial(any_move, random=Random(number)), session)

    async def reach(hand):
        with trio.fail_after(60):
            while witness.hand < hand:
                await trio.sleep(0.01)

    async with trio.open_nursery() as bots:
        for number in range(PLAYERS - 1):
            await bots.start(bot, number)
        for kill in range(1, KILLS + 1):
            await reach(max(hands * kill // (KILLS + 1), witness.hand + 1))
            await trio.sleep(random.uniform(0, 0.05))
            host.kill()
            assert "bug" not in host.err
            host = await trio.to_thread.run_sync(partial(computer.host, *OPTIONS, port=host.port))
        await reach(max(hands, witness.hand) + 1)
        host.kill()
        bots.cancel_scope.cancel()

    [path] = saved_files(computer.home, "hosted")
    [game] = read_games(path)
    history = dict(read_hands(game))
    print(f"{len(history)} hands, {KILLS} kills, link faults {faults}")
    assert list(history) == list(range(1, len(history) + 1)) and len(history) >= hands
    assert len(witness.names) == PLAYERS - 1 and game.ledger.bought() == CHIPS * PLAYERS
    for events, following in pairwise(history.values()):
        assert stacks_after(events) == dict(stacks_before(following))
    heard = defaultdict(list)
    for _, (hand, events) in sorted(witness.told.items()):
        heard[hand] += events
    for hand, events in history.items():
        saved = iter(events)
        assert all(event in saved for event in heard[hand]), f"hand {hand} was told otherwise"


def stacks_before(events):
    assert isinstance(events[0], HandBegan)
    return Counter({stack.name: stack.chips for stack in events[0].stacks})


def stacks_after(events):
    stacks = stacks_before(events)
    stacks.update(gains(events))
    return dict(stacks)
