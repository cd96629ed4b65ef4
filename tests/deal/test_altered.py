"""Honest hands with one or two of the host's messages dropped, repeated, moved or altered.

Either the player is told, or nothing that the sealed deal promises has been broken. The long mode:
    TRIALS=50000 pytest tests/deal/test_altered.py --timeout 0 -s
"""

import os
from base64 import b64decode
from collections import Counter, defaultdict
from copy import deepcopy
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import msgspec
import pytest
import trio

from fifteen_client.net.keeper.keeper import Keeper
from fifteen_client.net.keeper.notices import Notice
from fifteen_protocol.cards import LIMIT, VALUE_TABLES, total
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import Log
from fifteen_protocol.events import Drew, Result
from fifteen_protocol.messages import DeckEntry, Message, State
from fifteen_protocol.requests import Act, Rebuy
from tests.support.keepers import Guest

TRIALS, HANDS = int(os.environ.get("TRIALS", 1500)), 14
NAMES, ANN, SEED = ["Ann", "Bob", "Cy"], 0, b"\7" * 32
VALUES = VALUE_TABLES["quinze"]


@pytest.fixture(autouse=True)
def repeatable_arithmetic(quick_arithmetic, monkeypatch):
    """Each keeper always picks the same seed, and each step is worked out only once."""
    same_seed = SimpleNamespace(token_bytes=lambda size: SEED)
    monkeypatch.setattr("fifteen_client.net.keeper.keeper.secrets", same_seed)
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
    """Ann's frames, both ways. Each hand has a welcome before it, and the next's start after."""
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

    frames = [f for f in ann.frames if f["type"] in ("welcome", "state", "deck", "act")]
    begins = [
        n for n, f in enumerate(frames) if any(e["kind"] == "hand" for e in f.get("events", ()))
    ]
    assert all(frames[n - 1]["kind"] == "start" for n in begins)
    return [[frames[0], *frames[first - 1 : last + 1]] for first, last in pairwise(begins)]


def places(node):
    """Each container within a frame, with a key into it."""
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from places(child)


class Meddler:
    """An altered field gets a value that it has elsewhere in the evening, so it looks right."""

    FIELDS = (
        *("deck", "log", "n", "data", "kind", "hand", "phase", "turn", "id", "legal", "opener"),
        *("dealer", "seats", "seat", "name", "status", "open", "card", "total", "last", "chips"),
        *("forfeit", "you", "events", "action", "ending", "outcomes", "slices", "claimants"),
        "winner",
    )

    def __init__(self, hands, random):
        self.random, self.seen = random, defaultdict(dict)
        for node, key in places(hands):
            if key in self.FIELDS:
                self.seen[key][repr(node[key])] = node[key]

    def meddle(self, frames):
        """The start of the next hand, which is the last two frames, is left alone."""
        random = self.random
        hosts = [n for n, frame in enumerate(frames[:-2]) if frame["type"] != "act"]
        n = random.choice(random.choice([hosts[1:], hosts[-4:]]))
        match random.choice(["drop", "repeat", "move", *["alter"] * 5]):
            case "drop":
                del frames[n]
            case "repeat":
                n = random.choice([0, n, n])
                frames.insert(random.randint(n + 1, len(frames) - 2), frames[n])
            case "move":
                frames.insert(max(1, min(n + random.randint(-3, 3), hosts[-1])), frames.pop(n))
            case "alter":
                frames[n] = self._altered(frames[n])

    def _altered(self, frame):
        while True:
            copy = deepcopy(frame)
            fields = defaultdict(list)
            for node, key in places(copy):
                if key in self.FIELDS:
                    fields[key].append(node)
            if not fields:
                return frame
            key = self.random.choice(list(fields))
            node = self.random.choice(fields[key])
            node[key] = self.random.choice(
                [None, [], *self.random.choices([*self.seen[key].values()], k=3)]
            )
            try:
                if msgspec.convert(copy, Message) != msgspec.convert(frame, Message):
                    return copy
            except msgspec.ValidationError:
                continue


def play(frames):
    """How the trial came out. If Ann was told nothing, this asserts that nothing is wrong."""
    keeper, handed_on, entries, shown_in = Keeper(None), [], [], set()
    try:
        for frame in frames:
            if frame["type"] == "act":
                keeper.allow_move(Act(frame["turn"], frame["action"], frame.get("amount")))
                continue
            message = msgspec.convert(frame, Message)
            handed_on += keeper.take(message)
            if isinstance(message, DeckEntry):
                entries.append(message)
            if (
                keeper.is_due
                and keeper.answer().data
                and any((entry.kind, entry.log) == ("show", entries[-1].log) for entry in entries)
            ):
                shown_in.add(entries[-1].log)
    except Cheat:
        return "bad_deal"
    if keeper.take_notices() or any(isinstance(item, Notice) for item in handed_on):
        return "warned"

    logs = {}
    for entry in entries:
        data, before = b64decode(entry.data), logs.get((entry.log, entry.n))
        logs[entry.log, entry.n + 1] = before.after(entry.kind, data) if before else Log.start(data)
    for state in (item for item in handed_on if isinstance(item, State)):
        log = logs[deck.log, deck.n] if (deck := state.table.deck) else None
        assert_cards_are_the_logs(state, log)
        for result in (event for event in state.events if isinstance(event, Result)):
            if result.ending == "showdown":
                assert_the_best_hands_won(result, log)
                shown_in.discard(log.id)
    assert not shown_in, "Her card was shown, and she saw no showdown."
    return "harmless"


def assert_cards_are_the_logs(state, log):
    drawn, shown = (log.open, log.shown.items()) if log else ((), ())
    hands = [(seat.seat, seat) for seat in state.table.seats]
    for event in state.events:
        if isinstance(event, Drew):
            assert (NAMES.index(event.name), event.card) in drawn
        elif isinstance(event, Result):
            hands += [(NAMES.index(outcome.name), outcome) for outcome in event.outcomes]
    for seat, hand in hands:
        assert all((seat, card) in drawn for card in hand.open)
        assert hand.card is None or (seat, hand.card) in shown
    if state.you and state.you.card:
        assert state.you.card == log.read_card(ANN, SEED)


def assert_the_best_hands_won(result, log):
    assert set(result.slices[0].claimants) == {NAMES[seat] for seat in log.live}
    totals = {NAMES[s]: total([card, *log.open_cards(s)], VALUES) for s, card in log.shown.items()}
    for piece in result.slices:
        not_over = [totals[name] for name in piece.claimants if totals[name] <= LIMIT]
        assert piece.winner in (None, *piece.claimants)
        if len(piece.claimants) > 1:
            assert totals.get(piece.winner) == max(not_over, default=None)


async def test_the_player_is_told_or_the_promises_hold(room):
    random = Random(0)
    hands = await record_hands(room, random)
    assert [play(frames) for frames in hands] == ["harmless"] * HANDS
    endings = {node[key] for node, key in places(hands) if key == "ending"}
    assert endings >= {"showdown", "others_passed"}

    meddler, outcomes = Meddler(hands, random), Counter()
    for _ in range(TRIALS):
        frames = list(random.choice(hands))
        for _ in range(random.randint(1, 2)):
            meddler.meddle(frames)
        outcomes[play(frames)] += 1
    print(dict(outcomes))
    assert len(outcomes) == 3
