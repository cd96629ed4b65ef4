"""Honest hands with any field of any of the host's messages altered, or a message out of place.

Either the player is told, or the hand that they see is unchanged. The long mode:
    TRIALS=50000 pytest tests/deal/test_altered.py --timeout 0 -s
"""

import os
from collections import Counter, defaultdict
from copy import deepcopy
from itertools import groupby, pairwise
from random import Random
from types import SimpleNamespace

import msgspec
import pytest
import trio

from fifteen_client.net.keeper.keeper import Keeper
from fifteen_client.net.keeper.notices import Reporter
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import Log
from fifteen_protocol.messages import Message, State
from fifteen_protocol.requests import Act, Rebuy
from tests.support.keepers import Guest

TRIALS, HANDS = int(os.environ.get("TRIALS", 1000)), 10
NAMES, ANN, SEED = ["Ann", "Bob", "Cy"], 0, b"\7" * 32

# What SECURITY.md lists as the host's word. All else that a state has must be unchanged.
TABLE_WORD = {
    *("spectators", "owner", "stage", "paused", "resumed", "awaited", "barred", "pace", "rise"),
    *("ends_in", "last_hand_in", "deck", "takes_newcomers", "claims", "starts_with", "one_more"),
}
SEAT_WORD = {"bot", "connected", "sitting_out", "leaving", "away", "character", "sealed"}
HAND_EVENTS = {"hand", "deal", "round", "move", "card", "result"}


@pytest.fixture(autouse=True)
def repeatable_arithmetic(quick_arithmetic, monkeypatch):
    """Each keeper always picks the same seed, and each step is worked out only once."""
    same_seed = SimpleNamespace(token_bytes=lambda size: SEED)
    monkeypatch.setattr("fifteen_client.net.keeper.deal.secrets", same_seed)
    monkeypatch.setattr("secrets.token_bytes", Random(1).randbytes)
    for name in "after", "make_step":
        monkeypatch.setattr(Log, name, _remembering(getattr(Log, name)))


def _remembering(method):
    known = {}

    def remembered(log, *args, **options):
        if (log.head, args) not in known:
            known[log.head, args] = method(log, *args, **options)
        return known[log.head, args]

    return remembered


async def record_hands(room, random):
    """Ann's frames, both ways. Each hand has a welcome before it."""
    await room.open(players=3, ante=1, chips=30, pick=random.choice)
    guests = [Guest(room, name, None, keeper=name != "Cy") for name in NAMES]
    for guest in guests:
        await guest.start()
    ann = guests[ANN]
    while not ann.state or ann.table.hand <= HANDS:
        for guest in guests:
            if guest.is_asked:
                legal = guest.table.turn.legal
                likings = {"pass": 0.7 if ann.table.phase == "declare" else 0.1, "bet": 0.3}
                [move] = random.choices(legal, [likings.get(move.action, 1) for move in legal])
                await guest.act(
                    move.action, move.min and random.choice([move.min] * 5 + [move.max])
                )
            elif guest.state and guest.table.phase == "result" and not guest.seat.chips:
                await guest.session.send(Rebuy())
        await trio.sleep(0.3)
    for guest in guests:
        await guest.kill()

    frames = [f for f in ann.frames if f["type"] in ("welcome", "record", "state", "deck", "act")]
    begins = [n for n, frame in enumerate(frames) if frame.get("start")]
    hands = [[frames[0], *frames[first:last]] for first, last in pairwise(begins)]
    return [hand[: first_result(hand) + 1] for hand in hands]


def first_result(frames):
    return next(n for n, f in enumerate(frames) if "table" in f and "result" in str(f["table"]))


def with_rejoin(frames, state_at):
    """The frames with that state as the first of a new link, and where that link begins."""
    before = frames[:state_at]
    records = [frame for frame in before if frame["type"] == "record"]
    record = records[0] | {"inputs": [given for each in records for given in each["inputs"]]}
    deck = frames[state_at]["table"]["deck"]
    entries = [f for f in before if f["type"] == "deck" and deck and f["log"] == deck["log"]]
    # The old link is lost just before the record that came with this state.
    lost_at = state_at
    while before[lost_at - 1]["type"] in ("record", "deck"):
        lost_at -= 1
    lost_at = next((n for n in range(lost_at, state_at) if before[n]["type"] == "record"), state_at)
    again = [frames[0], record, *entries, frames[state_at]]
    return [*before[:lost_at], *again, *frames[state_at + 1 :]], range(
        lost_at, lost_at + len(again)
    )


def places(node):
    """Each container within a frame, with a key into it."""
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from places(child)


class Meddler:
    """An altered field often gets a value that it has elsewhere, so that it looks right."""

    def __init__(self, hands, random):
        self.random, self.seen = random, defaultdict(dict)
        for node, key in places(hands):
            if isinstance(key, str):
                self.seen[key][repr(node[key])] = node[key]
        self.altered = set()

    def meddle(self, frames, among):
        random = self.random
        hosts = [n for n in among if frames[n]["type"] != "act"]
        kind = random.choice(sorted({frames[n]["type"] for n in hosts}))
        n = random.choice([n for n in hosts if frames[n]["type"] == kind])
        how = random.choice(["drop", "repeat", "move", *["alter"] * 9])
        if how == "alter" or n in (0, len(frames) - 1):
            frames[n] = self._altered(frames[n])
        elif how == "drop":
            del frames[n]
        elif how == "repeat":
            frames.insert(random.randint(n + 1, len(frames) - 1), frames[n])
        else:
            frames.insert(max(1, min(n + random.randint(-3, 3), len(frames) - 2)), frames.pop(n))

    def _altered(self, frame):
        while True:
            copy, fields = deepcopy(frame), defaultdict(list)
            for node, key in places(copy):
                if isinstance(key, str) and key != "type":
                    fields[key].append(node)
            key = self.random.choice(list(fields))
            node = self.random.choice(fields[key])
            node[key] = self.random.choice(self._others(key, node[key]))
            try:
                if msgspec.convert(copy, Message) != msgspec.convert(frame, Message):
                    self.altered.add(key)
                    return copy
            except msgspec.ValidationError:
                continue

    def _others(self, key, value):
        others = [None, *self.random.choices([*self.seen[key].values()], k=3)]
        if isinstance(value, bool):
            return [not value]
        if isinstance(value, int | float):
            return [*others, value + 1, value - 1]
        if isinstance(value, list):
            return [*others, value[1:], value[::-1], value * 2]
        return [*others, 1, "Bob"]


def hand_in(state):
    """All that a state shows of the hand, less what is the host's word."""
    shown = msgspec.to_builtins(state)
    table = {key: value for key, value in shown["table"].items() if key not in TABLE_WORD}
    seats = [
        {key: value for key, value in seat.items() if key not in SEAT_WORD}
        for seat in sorted(table["seats"], key=lambda seat: seat["seat"])
        if seat["status"] != "waiting"
    ]
    turn = table["turn"] and table["turn"] | {"seconds": None}
    events = [event for event in shown["events"] if event["kind"] in HAND_EVENTS]
    return (table | {"seats": seats, "turn": turn}, shown["you"]), events


def play(frames):
    """What Ann is told, or else the tables that she sees, and the events."""
    reporter, tables, events = Reporter(), [], []
    keeper = Keeper(None, reporter)
    try:
        for frame in frames:
            if frame["type"] == "act":
                keeper.allow_move(Act(frame["turn"], frame["action"], frame.get("amount")))
                continue
            handed_on = keeper.take(msgspec.convert(frame, Message))
            if keeper.is_due:
                keeper.answer()
            if reporter.take():
                return "warned"
            if isinstance(handed_on, State):
                table, news = hand_in(handed_on)
                tables.append(table)
                events += news
    except Cheat:
        return "bad_deal"
    return tables, events


def is_within(some, whole):
    """Whether these are all among the whole, in its order. Repeats of one are passed over."""
    rest = iter(whole)
    return all(item in rest for item, _ in groupby(some))


async def test_the_player_is_told_or_sees_the_same_hand(room):
    random = Random(0)
    hands = await record_hands(room, random)
    honest = [play(frames) for frames in hands]
    endings = {node[key] for node, key in places(hands) if key == "ending"}
    assert endings >= {"showdown", "others_passed"} and not {"warned", "bad_deal"} & {
        *map(str, honest)
    }

    meddler, outcomes = Meddler(hands, random), Counter()
    for trial in range(TRIALS):
        number, has_rejoin = random.randrange(HANDS), trial % 2 == 1
        frames, (tables, events) = list(hands[number]), honest[number]
        among = range(len(frames))
        if has_rejoin:
            states = [n for n, frame in enumerate(frames) if frame["type"] == "state"]
            frames, among = with_rejoin(frames, random.choice(states))
            if trial % 20 == 1:
                assert play(frames) == (tables, events), "A rejoin alone must change nothing."
        meddler.meddle(frames, among)
        outcome = play(frames)
        if not isinstance(outcome, str):
            # A lost state, or a welcome, may leave some out. It can add or change nothing.
            assert is_within(outcome[0], tables) and is_within(outcome[1], events), trial
            assert outcome[0][-1] == tables[-1], trial
            outcome = "unchanged"
        outcomes[has_rejoin, outcome] += 1
    print(dict(outcomes), len(meddler.altered), "of", len(meddler.seen), "fields")
    assert len(outcomes) == 6
