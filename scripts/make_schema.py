"""Writes docs/schema.json and docs/vectors.json from the message types.

Usage: python scripts/make_schema.py
"""

import json
from pathlib import Path

import msgpack
import msgspec

from fifteen_protocol import VERSION, limits, messages, requests
from fifteen_protocol.events import Moved
from fifteen_protocol.frames import pack
from fifteen_server.settings import Settings

DOCS = Path(__file__).parent.parent / "docs"


def schema():
    (client, host), shapes = msgspec.json.schema_components(
        [requests.Request, messages.Message], ref_template="#/$defs/{name}"
    )
    for field in ("watch", "bot", "browse"):  # the decoder drops nil before it checks types
        shapes["Hello"]["properties"][field]["type"] = ["boolean", "null"]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"The Fifteen protocol, version {VERSION}",
        "description": "Later hosts may add types, event kinds and fields: see PROTOCOL.md.",
        "anyOf": [{"$ref": "#/$defs/FromClient"}, {"$ref": "#/$defs/FromHost"}],
        "$defs": {"FromClient": client, "FromHost": host, **shapes},
    }


def vectors():
    def valid(sender, about, message):
        frame = message if isinstance(message, dict) else msgspec.to_builtins(message)
        return {"from": sender, "about": about, "hex": pack(frame).hex(), "json": frame}

    def invalid(about, error, data):
        if isinstance(data, bytes):
            return {"from": "client", "about": about, "hex": data.hex(), "error": error}
        return valid("client", about, data) | {"error": error}

    def framed(body):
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
    standing = messages.Standing("Zoë", 93, -7, 0, 0, (100, 93))
    return {
        "about": "Whole frames. One with `error` is invalid, and gets that code after a hello.",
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
            valid(
                "host", "a welcome", messages.Welcome(1, "Ann", "t0k3n", "main", Settings().rules())
            ),
            valid("host", "a state that asks the receiver", state),
            valid("host", "a spectator's state", msgspec.structs.replace(state, you=None)),
            valid("host", "the end, with a negative number", messages.Over((standing,))),
            valid("host", "an error", messages.Error("stale_turn", "Turn 5 is not open.")),
            valid("host", "a pong", messages.Pong()),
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
            invalid("an unknown type", "unknown_type", {"type": "fold"}),
        ],
    }


def files():
    made = {"schema.json": schema(), "vectors.json": vectors()}
    return {
        name: json.dumps(data, indent=1, ensure_ascii=False) + "\n" for name, data in made.items()
    }


if __name__ == "__main__":
    for name, text in files().items():
        (DOCS / name).write_text(text, "utf-8")
