"""The page's box.js, run in Node, against the published vectors and PyNaCl, and the host's box."""

import json
import shutil
import subprocess
from importlib.resources import files
from random import Random

import pytest
from nacl.bindings import crypto_scalarmult
from nacl.public import Box, PrivateKey, PublicKey
from nacl.secret import SecretBox

from fifteen.guests.web.box import BadBox, HostBox

SCRIPT = """
import { readFileSync } from "node:fs";
import * as box from "./box.mjs";
const results = JSON.parse(readFileSync(0)).map(([name, ...given]) => {
  try {
    const bytes = given.map((hex) => Uint8Array.from(Buffer.from(hex, "hex")));
    return Buffer.from(box[name](...bytes)).toString("hex");
  } catch {
    return null;
  }
});
console.log(JSON.stringify(results));
"""
NINE = "09" + "00" * 31
ALICE = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"
BOB_PUBLIC = "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"
VECTORS = {
    # RFC 7748, sections 5.2 and 6.1
    (
        "x25519",
        "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
        "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
    ): "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
    (
        "x25519",
        "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
        "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
    ): "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
    ("x25519", ALICE, NINE): "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a",
    ("x25519", ALICE, BOB_PUBLIC): (
        "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"
    ),
    # NaCl's own example, with the same two keys
    ("sharedKey", ALICE, BOB_PUBLIC): (
        "1b27556473e985d462cd51197a9a46c76009549eac6474f206c4ee0844f68389"
    ),
    # RFC 8439, section 2.5.2
    (
        "poly1305",
        b"Cryptographic Forum Research Group".hex(),
        "85d6be7857556d337f4452fe42d506a80103808afb0db2fd4abff6af4149f51b",
    ): "a8061dc1305136c6c22b8baf0c0127a9",
}


@pytest.fixture
def in_node(tmp_path):
    """Makes calls of (function, *bytes). One that throws gives None."""
    if not shutil.which("node"):
        pytest.skip("needs Node")
    (tmp_path / "box.mjs").write_bytes((files("fifteen_client.web") / "page/box.js").read_bytes())
    (tmp_path / "calls.mjs").write_text(SCRIPT)

    def call(calls):
        given = json.dumps([[name, *(each.hex() for each in rest)] for name, *rest in calls])
        printed = subprocess.check_output(["node", tmp_path / "calls.mjs"], input=given.encode())
        return [None if each is None else bytes.fromhex(each) for each in json.loads(printed)]

    return call


def test_the_published_vectors(in_node):
    results = in_node([(name, *map(bytes.fromhex, given)) for name, *given in VECTORS])
    assert [result.hex() for result in results] == list(VECTORS.values())


def test_keys_and_boxes_agree_with_pynacl(in_node):
    random, calls = Random(0), {}
    for size in (*range(70), 2048, 13 * 1024, 20_000):
        mine, theirs = (PrivateKey(random.randbytes(32)) for _ in range(2))
        box = Box(theirs, mine.public_key)
        key, message, nonce = box.shared_key(), random.randbytes(size), random.randbytes(24)
        sealed, point = box.encrypt(message, nonce).ciphertext, random.randbytes(32)
        calls["x25519", bytes(mine), point] = crypto_scalarmult(bytes(mine), point)
        calls["sharedKey", bytes(mine), bytes(theirs.public_key)] = key
        calls["seal", message, nonce, key] = sealed
        calls["open", sealed, nonce, key] = message
    assert in_node(calls) == list(calls.values())


def test_an_altered_or_cut_box_does_not_open(in_node):
    key, nonce = bytes(range(32)), bytes(24)
    box = SecretBox(key).encrypt(b"the king of spades", nonce).ciphertext
    altered = [box[:i] + bytes([box[i] ^ 0x80]) + box[i + 1 :] for i in range(len(box))]
    calls = [("open", each, nonce, key) for each in (*altered, *(box[:i] for i in range(len(box))))]
    assert set(in_node([*calls, ("open", box, b"\1" * 24, key)])) == {None}


def test_the_host_takes_each_request_once_however_long_ago_it_was():
    page_key = PrivateKey.generate()
    host = HostBox(bytes(page_key.public_key))
    box = Box(page_key, PublicKey(host.public_key))

    def request(counter):
        boxed = box.encrypt(b"tap", counter.to_bytes(24)).ciphertext
        return host.public_key + counter.to_bytes(8) + boxed

    for counter in (2, 1, *range(3, 200)):
        assert host.open(request(counter)) == (counter, b"tap")
    for counter in range(1, 200):
        with pytest.raises(BadBox):
            host.open(request(counter))
