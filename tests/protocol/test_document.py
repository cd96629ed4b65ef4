"""docs/PROTOCOL.md, the schema and the vectors say what the code does, and nothing else."""

import json
import re
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import msgspec
import pytest
from jsonschema import Draft202012Validator

from fifteen.authors.check.scenes import SCENES
from fifteen_protocol import events, limits, messages
from fifteen_protocol.decoding import EVENTS, MESSAGES, REQUESTS, decode_message, decode_request
from fifteen_protocol.errors import RETRY_CODES, ClosingCode, OpenCode, ProtocolError
from fifteen_protocol.frames import FrameReader
from scripts import make_schema

DOCS = Path(__file__).parents[2] / "docs"
TEXT = (DOCS / "PROTOCOL.md").read_text("utf-8")
SCHEMA = json.loads((DOCS / "schema.json").read_text("utf-8"))
VECTORS = json.loads((DOCS / "vectors.json").read_text("utf-8"))["vectors"]
SHAPES = {
    name: shape
    for module in (messages, events)
    for name, shape in vars(module).items()
    if isinstance(shape, type)
    and issubclass(shape, msgspec.Struct)
    and shape.__module__ == module.__name__
    and not shape.__struct_config__.tag
}
EVERYTHING = REQUESTS | MESSAGES | EVENTS | SHAPES


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", TEXT, re.DOTALL)


def tables():
    """Each table's heading, column titles and rows."""
    heading = None
    for part in TEXT.split("\n\n"):
        if part.startswith("#"):
            heading = part.strip("# ")
        elif part.startswith("|"):
            titles, _, *rows = (
                [c.strip() for c in row.split("|")[1:-1]] for row in part.splitlines()
            )
            yield heading, titles, rows


def documented():
    """For each message, event and shape: its fields with their types, and its description."""
    shapes = {}
    for heading, titles, rows in tables():
        if titles[0] == "field":
            shapes[heading] = {row[0].strip("`"): row[1] for row in rows}, str(rows)
        elif titles[1] == "fields":
            for name, fields, meaning in rows:
                shapes[name.strip("`")] = dict(re.findall(r"`(\w+)` ([^,]+)", fields)), meaning
    return shapes


def validator(side):
    return Draft202012Validator({"$ref": f"#/$defs/{side}", "$defs": SCHEMA["$defs"]})


def read_frame(data):
    reader = FrameReader(limits.REQUEST_BYTES)
    reader.feed(data)
    return reader.next_frame()


def test_every_message_event_and_field_is_documented_and_no_other():
    in_code = {name: set(shape.__struct_fields__) for name, shape in EVERYTHING.items()}
    assert {name: set(fields) for name, (fields, _) in documented().items()} == in_code


def test_the_table_of_all_messages_is_whole():
    rows = [row for heading, _, rows in tables() if heading == "All messages" for row in rows]
    assert sorted(row[0].strip("`") for row in rows) == sorted(REQUESTS | MESSAGES)


def test_each_field_that_may_be_nil_is_marked_and_each_fixed_word_is_given():
    for name, (fields, said) in documented().items():
        for field, hint in get_type_hints(EVERYTHING[name]).items():
            if name != "hello":
                assert fields[field].endswith("?") == (type(None) in get_args(hint)), (name, field)
            if get_origin(hint) is Literal and field not in ("action", "phase"):
                assert all(f"`{word}`" in said for word in get_args(hint)), (name, field)


def test_every_error_code_is_documented_as_closing_or_not():
    [rows] = [rows for _, titles, rows in tables() if titles[0] == "code"]
    in_code = dict.fromkeys(get_args(OpenCode), "no") | dict.fromkeys(get_args(ClosingCode), "yes")
    in_code |= dict.fromkeys(RETRY_CODES, "yes, retry")
    assert {row[0].strip("`"): row[1] for row in rows} == in_code


def test_the_limits_are_the_real_ones():
    [rows] = [rows for heading, _, rows in tables() if heading == "Limits"]
    stated = [int(n.replace(",", "")) for row in rows for n in re.findall(r"\d[\d,]*", row[1])]
    assert stated == [
        *(limits.REQUEST_BYTES, limits.KEEPER_REQUEST_BYTES, limits.MESSAGE_BYTES),
        *(limits.ITEMS, limits.HELLO_SECONDS),
        *(limits.UNGREETED, 6, limits.SPECTATORS, limits.SCREENS),
        *(limits.HANDS_AT_A_TIME, limits.PLAYERS_IN_GAME),
        *(limits.PLAYERS_FROM_ONE_ADDRESS, limits.OUTBOX_BYTES),
        *(limits.NAME_LENGTH, limits.CHAT_LENGTH, limits.CHAT_BURST, limits.CHAT_PER_SECOND),
        *(limits.REQUEST_BURST, limits.REQUESTS_PER_SECOND),
        *(limits.REJOIN_BURST, limits.HELLOS_PER_SECOND),
        *(limits.NEWCOMER_BURST, limits.HELLOS_PER_SECOND, limits.REFUSALS_IN_A_ROW, 3),
    ]


def test_every_example_and_hex_dump_decodes():
    examples = [json.loads(block) for block in blocks("json")]
    for dump in blocks("hex"):
        examples.append(
            read_frame(bytes.fromhex(" ".join(line[:18] for line in dump.splitlines())))
        )
    for example in examples:
        assert (decode_request if example["type"] in REQUESTS else decode_message)(example)
    assert [example["type"] for example in examples] == ["hello", "state", "act", "ping"]


def test_the_checker_cites_sections_that_exist():
    headings = re.findall(r"^#+ (.*)", TEXT, re.MULTILINE)
    assert {scene.section for scene in SCENES} <= set(headings)


async def test_the_annotated_hand_is_what_a_real_host_sends(room):
    ann, _ = await room.seat("Ann", "Bob", cards="5h Kc 9s")
    await room.play("bet 2, call, play, play")
    await ann.act("bet", 500)
    await room.play("bet 5, call, enough, draw, enough")
    [transcript] = blocks("transcript")
    lines = re.findall(r"^([<>]) (.*(?:\n .*)*)", transcript, re.MULTILINE)
    shown = [json.loads(text) for arrow, text in lines if arrow == "<"]
    assert [cut_down(real, part) for real, part in zip(ann.messages, shown, strict=True)] == shown

    sent = [decode_request(json.loads(text)) for arrow, text in lines if arrow == ">"]
    turns = [state["table"]["turn"] for state in ann.all("state")]
    assert {act.turn for act in sent[1:]} == {t["id"] for t in turns if t and t["seat"] == 0}


def cut_down(real, part):
    if isinstance(part, dict):
        return {key: cut_down(real[key], value) for key, value in part.items()}
    if isinstance(part, list):
        return [cut_down(*pair) for pair in zip(real, part, strict=True)]
    return real


def test_the_schema_and_vectors_are_fresh():
    Draft202012Validator.check_schema(SCHEMA)
    for name, text in make_schema.files().items():
        assert (DOCS / name).read_text("utf-8") == text, "run python -m scripts.make_schema"


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["about"])
def test_each_vector_is_judged_alike_by_the_code_and_the_schema(vector):
    from_client = vector["from"] == "client"
    if "json" in vector:
        assert read_frame(bytes.fromhex(vector["hex"])) == vector["json"]
        side = validator("FromClient" if from_client else "FromHost")
        assert side.is_valid(vector["json"]) == ("error" not in vector)
    try:
        assert (decode_request if from_client else decode_message)(
            read_frame(bytes.fromhex(vector["hex"]))
        )
        code = None
    except ProtocolError as refusal:
        code = refusal.code
    assert code == vector.get("error")


async def test_real_traffic_of_every_type_and_kind_fits_the_schema(room):
    ann, bob = await room.seat("Ann", "Bob", cards="Kc Kd Qc Qd")
    await room.play("bet 5, call, play, play, bet 1, call, draw, enough, draw, enough")
    for request in ("ping", "get_standings", "get_tables", "get_hands", "get_totals", "rebuy"):
        await ann.send(request)
    await bob.send("say", text="well played")
    await room.join("Pest", "192.168.1.66", watch=True)
    for order in ("kick", "let_back"):
        await ann.send(order, name="Pest")
    await ann.send("last_hand")
    await room.wait(10)
    await ann.send("new_game")
    silent_keeper = await room.join("Keeper", deck=2)
    await ann.send("adjust", pace=2, minutes=0.01)
    await room.wait(1)
    await room.play_until(lambda: len(ann.all("over")) == 2)
    await ann.send("new_game")
    await room.wait(15)
    claimant = await room.connect("192.168.1.77", relay="phone")
    await claimant.send("hello", protocol=1, name="Bob", token="x" * 32, claim="make")
    assert ann.table["claims"]
    host = validator("FromHost")
    messages = ann.messages + silent_keeper.messages + claimant.messages
    for message in messages:
        host.validate(message)
    assert {message["type"] for message in messages} == set(MESSAGES)
    assert {kind for kind in EVENTS if ann.events(kind)} == set(EVENTS)
