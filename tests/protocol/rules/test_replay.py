"""The published vectors of the rules, and the one statement of who wins."""

import json
from itertools import product
from pathlib import Path

import msgspec
import pytest

from fifteen_protocol.decoding import decode_message
from fifteen_protocol.messages import HandRecord, HandStart
from fifteen_protocol.rules.inputs import Input, OpenCard
from fifteen_protocol.rules.replay import Replay
from fifteen_protocol.rules.showdown import beats, winning_place

VECTORS = json.loads((Path(__file__).parents[3] / "docs" / "rules.json").read_text("utf-8"))


def as_json(value):
    return json.loads(msgspec.json.encode(value))


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["about"])
def test_each_vector_replays_from_its_json(vector):
    inputs = msgspec.convert([step["input"] for step in vector["steps"][1:]], tuple[Input, ...])
    replay = Replay.begin(msgspec.convert(vector["start"], HandStart), inputs)
    assert as_json(replay.events) == [event for step in vector["steps"] for event in step["events"]]
    assert as_json(replay.table()) == vector["table"]


def test_an_input_of_a_later_edition_is_left_out():
    frame = {"type": "record", "n": 0, "inputs": [{"kind": "swap"}, {"kind": "open", "card": "2c"}]}
    assert decode_message(frame) == HandRecord(0, (OpenCard("2c"),))


def test_the_winner_is_the_one_who_beats_every_rival():
    for totals in product([3, 14, 15, 16, 20], repeat=3):
        unbeaten = [
            place
            for place in range(3)
            if all(beats(totals[place], place, totals[n], n) for n in range(3) if n != place)
        ]
        assert winning_place(totals) == next(iter(unbeaten), None)
    assert winning_place([14, 15, 15]) == 1
