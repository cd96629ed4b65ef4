"""Writes docs/schema.json, docs/vectors.json and docs/rules.json from the code.

Usage: python -m scripts.make_schema
"""

import json
from base64 import b64encode
from pathlib import Path
from typing import Any

import msgpack
import msgspec
from msgspec.structs import replace

from fifteen_protocol import VERSION, limits, messages, requests
from fifteen_protocol.deal.log import Kind, Log
from fifteen_protocol.events import Adjusted, Moved
from fifteen_protocol.frames import pack
from fifteen_protocol.settings import GameSettings
from fifteen_protocol.trust import password_proof
from scripts import rule_vectors

DOCS = Path(__file__).parent.parent / "docs"

JsonObject = dict[str, Any]


def schema() -> JsonObject:
    """The JSON Schema of every message, in both directions."""
    (client, host), shapes = msgspec.json.schema_components(
        [requests.Request, messages.Message], ref_template="#/$defs/{name}"
    )
    for field in ("watch", "bot", "browse"):  # the decoder drops nil before it checks types
        shapes["Hello"]["properties"][field]["type"] = ["boolean", "null"]
    for name in msgspec.json.schema_components([messages.Message])[1]:
        if name not in ("Legal", "Decision", "Showing"):  # from these the host leaves fields out
            _require_every_field(shapes[name])
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"The Fifteen protocol, version {VERSION}",
        "description": "Required is what this release's host always sends, if only as null. Later "
        "hosts may add types, event kinds and fields, and earlier ones have fewer.",
        "anyOf": [{"$ref": "#/$defs/FromClient"}, {"$ref": "#/$defs/FromHost"}],
        "$defs": {"FromClient": client, "FromHost": host, **shapes},
    }


def _require_every_field(shape: JsonObject) -> None:
    shape["required"] = list(shape["properties"])
    for field in shape["properties"].values():
        field.pop("default", None)  # or some generators would make it optional again


def sealed_deal() -> list[messages.DeckEntry]:
    """Entries 0 to 4 of the vector in DEAL.md."""
    log = Log.start(start := bytes(16) + b"\0")
    entries: list[tuple[Kind, bytes]] = [("start", start)]
    for seed in (b"\1" * 32, b"\2" * 32, None, b"\1" * 32):
        entries.append(("step", log.make_step(seed)) if seed else ("deal", b"\0\1"))
        log = log.after(*entries[-1])
    return [
        messages.DeckEntry(log.id, number, kind, b64encode(data).decode())
        for number, (kind, data) in enumerate(entries)
    ]


def proofs() -> list[dict[str, str]]:
    """Test vectors for the proof of a password."""
    fingerprint = bytes(range(32)).hex()
    passwords = {"ASCII": "hunter2", "composed": "caf\u00e9", "decomposed, the same": "cafe\u0301"}
    return [
        {
            "about": about,
            "password": password,
            "fingerprint": fingerprint,
            "proof": password_proof(password, fingerprint),
        }
        for about, password in passwords.items()
    ]


def vectors() -> JsonObject:
    def valid(sender: str, about: str, message: msgspec.Struct | JsonObject) -> JsonObject:
        frame = message if isinstance(message, dict) else msgspec.to_builtins(message)
        return {"from": sender, "about": about, "hex": pack(frame).hex(), "json": frame}

    def invalid(about: str, error: str, data: bytes | JsonObject) -> JsonObject:
        if isinstance(data, bytes):
            return {"from": "client", "about": about, "hex": data.hex(), "error": error}
        return valid("client", about, data) | {"error": error}

    def framed(body: bytes) -> bytes:
        return len(body).to_bytes(4, "big") + body

    ping = msgpack.packb({"type": "ping"})
    act = {"type": "act", "turn": 6, "action": "bet"}
    legal = messages.Legal("pass"), messages.Legal("call", 5), messages.Legal("bet", None, 6, 98)
    table = messages.TableState(
        hand=1,
        phase="bet",
        pot=9,
        seats=(
            messages.Seat(0, "Zoë", 93, 5, "playing", (), stake=7, last="bet"),
            messages.Seat(1, "焼き鳥", 98, 0, "playing", (), stake=2),
        ),
        dealer=1,
        turn=messages.Turn(6, 1, legal, 59.5),
        opener=0,
    )
    state = messages.State(7, (Moved("Zoë", "bet", "bet", 5),), table, messages.You(1, "Kc", 10))
    standing = messages.Standing("Zoë", 93, -7, 0, 0, (100, 93), place=2)
    start, _, _, deal, unlock = sealed_deal()
    tournament = GameSettings.of({"style": "tournament"})
    adjusted = Adjusted("Zoë", turn_time=30.0, hints=True)
    proved = requests.Hello(1, "Ann", proof=proofs()[0]["proof"])
    return {
        "about": "`vectors` are whole frames. One with `error` is invalid, and gets that code "
        "after a hello. `proofs` are what stands for a password at a certificate.",
        "proofs": proofs(),
        "vectors": [
            valid("client", "the smallest hello", requests.Hello(1, "Ann")),
            valid("client", "a name that is not ASCII", requests.Hello(1, "焼き鳥", bot=True)),
            valid(
                "client",
                "nil for absent",
                {"type": "hello", "protocol": 1, "name": "A", "bot": None},
            ),
            valid("client", "a move", requests.Act(41, "check")),
            valid("client", "a bet", act | {"amount": 300}),
            valid("client", "a whole number as a float", act | {"amount": 7.0}),
            valid("client", "an unknown key", {"type": "ping", "later": [1, 2]}),
            valid("client", "leaving", requests.Leave()),
            valid("client", "a hello with a proof", proved),
            valid("client", "a keeper's hello", requests.Hello(1, "Ann", deck=1)),
            valid("client", "a step", requests.Step(unlock.log, unlock.n, unlock.data)),
            valid("client", "a step that says I cannot", requests.Step(unlock.log, unlock.n)),
            valid("client", "two settings", requests.Adjust(turn_time=30, hints=True)),
            valid("client", "no clock, and a quicker pace", requests.Adjust(turn_time=0, pace=0.5)),
            valid(
                "host",
                "a welcome",
                messages.Welcome(1, "Ann", "t0k3n", "main", GameSettings().rules()),
            ),
            valid("host", "a state that asks the receiver", state),
            valid("host", "a spectator's state", replace(state, you=None)),
            valid("host", "the end, with a negative number", messages.Over((standing,))),
            valid("host", "an error", messages.Error("stale_turn", "Turn 5 is not open.")),
            valid("host", "a pong", messages.Pong()),
            valid("host", "new rules, as the ante rises", messages.NewRules(tournament.rules(11))),
            valid("host", "a state after an adjust", replace(state, events=(adjusted,))),
            valid("host", "the start of a sealed deal", start),
            valid("host", "a deal to seats 0 and 1", deal),
            valid("host", "a keeper's step, relayed", unlock),
            invalid("no length prefix", "frame_too_long", ping),
            invalid("a little-endian length", "frame_too_long", bytes([len(ping), 0, 0, 0]) + ping),
            invalid("one byte too long", "frame_too_long", (limits.REQUEST_BYTES + 1).to_bytes(4)),
            invalid("an empty frame", "bad_frame", framed(b"")),
            invalid("JSON", "bad_frame", framed(b'{"type":"ping"}')),
            invalid("an array", "bad_frame", framed(msgpack.packb(["ping"]))),
            invalid("two maps in one frame", "bad_frame", framed(ping + ping)),
            invalid("half a map", "bad_frame", framed(ping[:-1])),
            invalid("a string that is not UTF-8", "bad_frame", framed(ping[:-1] + b"\xff")),
            invalid("no type", "bad_message", {"turn": 6}),
            invalid("a missing field", "bad_message", {"type": "act", "action": "check"}),
            invalid("a number as a string", "bad_message", act | {"amount": "7"}),
            invalid("a fraction", "bad_message", act | {"amount": 7.5}),
            invalid("an unknown action", "bad_message", act | {"action": "fold"}),
            invalid("a step with no log", "bad_message", {"type": "step", "n": 4}),
            invalid("a setting as a word", "bad_message", {"type": "adjust", "hints": "on"}),
            invalid("an unknown type", "unknown_type", {"type": "fold"}),
        ],
    }


def files() -> dict[str, str]:
    """The text of each generated file, by its name."""
    made = {"schema.json": schema(), "vectors.json": vectors()}
    texts = {
        name: json.dumps(data, indent=1, ensure_ascii=False) + "\n" for name, data in made.items()
    }
    return texts | {"rules.json": rule_vectors.text()}


if __name__ == "__main__":
    for name, text in files().items():
        (DOCS / name).write_text(text, "utf-8")
