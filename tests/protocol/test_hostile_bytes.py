"""Whatever a peer sends, only a ProtocolError comes out, in bounded time and memory.

For a longer run: FUZZ_ROUNDS=2000000 pytest tests/protocol/test_hostile_bytes.py --timeout 0 -s
"""

import json
import os
import time
import tracemalloc
from contextlib import suppress
from pathlib import Path
from random import Random

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fifteen_protocol import limits
from fifteen_protocol.decoding import decode_hello, decode_message, decode_request
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.frames import FrameReader, pack
from fifteen_protocol.text import printable, tidy

VECTORS = json.loads((Path(__file__).parents[2] / "docs/vectors.json").read_text("utf-8"))[
    "vectors"
]
GOOD = [vector["json"] for vector in VECTORS if "error" not in vector]

scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-(2**63), 2**64 - 1),
    st.floats(),
    st.text(),
    st.binary(),
    st.builds(msgpack.ExtType, st.integers(0, 127), st.binary()),
)
values = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=5
)


def swallow(data, max_bytes=limits.MESSAGE_BYTES):
    """Read it as a host would, and as a client would."""
    reader = FrameReader(max_bytes)
    reader.feed(data)
    with suppress(ProtocolError):
        while (frame := reader.next_frame()) is not None:
            for decode in (decode_hello, decode_request, decode_message):
                try:
                    decode(frame)
                except ProtocolError as refusal:
                    assert str(refusal) == printable(str(refusal)) and len(str(refusal)) < 300


def framed(body):
    return len(body).to_bytes(4, "big") + body


@given(st.binary())
def test_any_bytes(data):
    swallow(data)
    swallow(framed(data))


@given(st.sampled_from(GOOD), values, st.randoms(use_true_random=False))
def test_any_value_in_any_field(message, value, random):
    place = message = json.loads(json.dumps(message))
    while True:
        key = random.choice(list(place) if isinstance(place, dict) else range(len(place)))
        if not (isinstance(place[key], dict | list) and place[key] and random.random() < 0.8):
            break
        place = place[key]
    place[key] = value
    swallow(pack(message))


@given(st.lists(st.sampled_from(GOOD), max_size=4), st.lists(st.integers(1, 300), min_size=1))
def test_frames_survive_any_splitting(messages, sizes):
    data, reader, got = b"".join(map(pack, messages)), FrameReader(limits.REQUEST_BYTES), []
    for size in [*sizes, len(data)]:
        reader.feed(data[:size])
        data = data[size:]
        got += iter(reader.next_frame, None)
    assert got == messages


def test_mutated_frames():
    random, bodies = Random(15), [msgpack.packb(message) for message in GOOD]
    rounds, slowest = int(os.environ.get("FUZZ_ROUNDS", 10_000)), 0
    for _ in range(rounds):
        body = bytearray(random.choice(bodies))
        for _ in range(random.randint(1, 4)):
            at, other = random.randrange(len(body) + 1), random.choice(bodies)
            patch = random.choice([random.randbytes(1), random.randbytes(9), other[at : at + 20]])
            body[at : at + random.choice([0, 1, len(patch), len(patch)])] = patch
        began = time.process_time()
        swallow(framed(body))
        slowest = max(slowest, time.process_time() - began)
    print(f"{rounds} frames; the slowest took {slowest * 1000:.1f} ms of CPU")
    assert slowest < 1  # a cap against runaway work, not a speed goal


@pytest.mark.parametrize(
    "unit", [b"\x91", b"\xdc\x01\x00", b"\xdc\x0f\xff", b"\x81\x01", b"\x81\x91"]
)
@pytest.mark.parametrize("size", [1000, limits.REQUEST_BYTES, limits.MESSAGE_BYTES])
def test_nesting_cannot_blow_up_memory_or_the_stack(unit, size):
    start = b"\x82\xa4type\xa5state\xa6events"
    body = start + unit * ((size - len(start) - 1) // len(unit)) + b"\x01"
    tracemalloc.start()
    swallow(framed(body))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4_000_000


@given(st.text())
def test_tidy_text_is_one_safe_line_and_stays_as_it_is(text):
    tidied = tidy(text)
    assert tidy(tidied) == tidied and len(tidied.splitlines()) <= 1
    assert not set(tidied) & set("\x00\x07\x1b\x7f\x85\x9b\u200e\u202e\u2066\u2028")


@pytest.mark.parametrize("make", [list, lambda items: dict.fromkeys(map(str, items))])
def test_an_array_or_map_takes_256_items_and_no_more(make):
    reader = FrameReader(limits.MESSAGE_BYTES)
    for count in (256, 257):
        reader.feed(pack({"type": "ping", "extra": make(range(count))}))
    assert len(reader.next_frame()["extra"]) == 256
    with pytest.raises(ProtocolError, match="at most 256 items"):
        reader.next_frame()
