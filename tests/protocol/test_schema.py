"""What a client that is generated from the schema, or tested by the vectors, relies on."""

import hashlib
import json
from pathlib import Path

from fifteen_protocol.decoding import EVENTS, MESSAGES

DOCS = Path(__file__).parents[2] / "docs"
SHAPES = json.loads((DOCS / "schema.json").read_text("utf-8"))["$defs"]
PROOFS = json.loads((DOCS / "vectors.json").read_text("utf-8"))["proofs"]


def test_all_that_the_host_always_sends_is_required():
    tagged = [shape.__name__ for shape in (MESSAGES | EVENTS).values()]
    for name in (*tagged, "Rules", "TableState", "Seat", "Turn", "You", "Standing", "Outcome"):
        assert SHAPES[name]["required"] == list(SHAPES[name]["properties"]), name


def test_what_may_be_left_out_is_not_required():
    assert SHAPES["Legal"]["required"] == ["action"]
    assert set(SHAPES["Hello"]["required"]) == {"type", "protocol", "name"}


def test_the_proofs_are_made_as_the_document_says():
    for vector, password in zip(PROOFS, [b"hunter2", b"caf\xc3\xa9", b"caf\xc3\xa9"], strict=True):
        salt = bytes.fromhex(vector["fingerprint"])
        proof = hashlib.scrypt(password, salt=salt, n=16384, r=8, p=1, dklen=32)
        assert vector["proof"] == proof.hex()
    assert PROOFS[1]["password"] != PROOFS[2]["password"]
