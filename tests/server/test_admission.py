"""Who gets in, and what a bad or greedy peer is told."""

import json

import msgpack
import pytest
import trio

from fifteen_protocol import limits
from fifteen_protocol.trust import password_proof
from fifteen_server.net.admission import Admission
from fifteen_server.net.certificate import load_certificate
from tests.support.room import frame

HELLO = {"type": "hello", "protocol": 1, "name": "Ann"}
BODY = msgpack.packb(HELLO)
JSON = json.dumps(HELLO).encode()


@pytest.mark.parametrize(
    ("data", "code", "says"),
    [
        (BODY, "frame_too_long", "no length prefix"),
        (len(BODY).to_bytes(4, "little") + BODY, "frame_too_long", "little-endian"),
        (JSON, "frame_too_long", "JSON"),
        (len(JSON).to_bytes(4, "big") + JSON, "bad_frame", "JSON"),
        ((4097).to_bytes(4, "big"), "frame_too_long", "4,096"),
        (bytes(4), "bad_frame", "one msgpack map"),
        (frame([1]), "bad_frame", "one msgpack map"),
        (frame({1: 2}), "bad_frame", "string keys"),
        (frame({"type": "act", "turn": 1, "action": "check"}), "bad_hello", "must be `hello`"),
        (frame({"name": "Ann"}), "bad_hello", "`type`"),
        (frame({"type": "hello", "protocol": 1}), "bad_hello", "`name`"),
        (frame(HELLO | {"watch": "yes"}), "bad_hello", "`watch`"),
        (frame(HELLO | {"protocol": 2, "name": 5}), "version", "protocol 2: update the host"),
        (frame(HELLO | {"protocol": 0}), "version", "protocol 0: update this client"),
        (frame(HELLO | {"name": "\x1b\u200b "}), "bad_name", "visible"),
        (frame(HELLO | {"name": "x" * 25}), "bad_name", "24 characters"),
        (frame(HELLO | {"table": "x" * 25}), "bad_name", "table's name"),
        (frame(HELLO)[:-1], "hello_timeout", "10 seconds"),
    ],
)
async def test_a_newcomers_mistake_is_named(room, data, code, says):
    await room.open()
    peer = await room.connect()
    await peer.write(data)
    await room.wait(11 if code == "hello_timeout" else 0)
    [error] = peer.messages
    assert (error["code"], error["closing"], peer.closed) == (code, True, True)
    assert says in error["message"]


async def test_a_frame_of_exactly_the_limit_is_taken_a_byte_at_a_time(room):
    await room.open()
    peer = await room.connect()
    data = frame(HELLO | {"padding": "x" * 4054})
    assert len(data) == 4 + limits.REQUEST_BYTES
    for piece in (data[:1], data[1:3], data[3:-1], data[-1:]):
        await peer.write(piece)
    assert peer.name == "Ann"


async def test_a_bad_frame_in_mid_game_counts_as_a_drop(room):
    ann, bob = await room.seat("Ann", "Bob")
    await bob.write(frame("junk"))
    assert bob.errors == ["bad_frame"] and not ann.seat("Bob")["connected"]


async def test_controls_never_get_into_a_name_or_a_tables_name(room):
    await room.open()
    peer = await room.join("A\x1b[31m\u202en\x9b\nn", table="t\x07\r\n1")
    assert (peer.name, peer.messages[0]["table"]) == ("A[31mn n", "t 1")


@pytest.mark.parametrize("name", ["Zoë", "焼き鳥", "Даша", "🦊", "سارة", "O'Neil-Smith"])
async def test_real_names_are_accepted(room, name):
    await room.open()
    assert (await room.join(name)).name == name


async def test_the_password_covers_players_and_spectators_in_either_form(room, tmp_path):
    certificate = load_certificate(tmp_path)
    await room.open(admission=Admission(certificate, "se\u0301same"))
    proof = password_proof("sésame", certificate.fingerprint)
    assert (await room.join("A", watch=True)).errors == ["password_needed"]
    assert (await room.join("B", password="Sésame")).errors == ["wrong_password"]
    assert (await room.join("C", proof=password_proof("sésame", "00" * 32))).closed
    assert (await room.join("D", token="guessed")).errors == ["password_needed"]
    ann = await room.join("Ann", password="sésame")
    assert (await room.join("Bob", proof=proof)).names == ["Ann", "Bob"]
    assert (await room.join("Ann", token=ann.token)).you["seat"] == 0


async def test_guesses_are_slowed_however_many_are_made_at_once(room):
    await room.open(admission=Admission(password="right"))
    guessers = [await room.join("X", password=str(number)) for number in range(60)]
    neighbour = await room.join("Ann", address="192.168.1.10", password="right")
    assert neighbour.you and sum(guesser.closed for guesser in guessers) == 3
    await room.wait(11)
    assert sum(guesser.errors == ["wrong_password"] for guesser in guessers) <= 13
    assert all(guesser.closed for guesser in guessers)
    assert (await room.join("Bob", password="right")).you


@pytest.mark.parametrize(
    ("address", "admitted"),
    [
        *((near, True) for near in ("10.1.2.3", "::ffff:192.168.0.7", "fe80::1%eth0", "::1")),
        *((far, False) for far in ("203.0.113.9", "::ffff:198.51.100.1", "2001:db8::1")),
    ],
)
async def test_outsiders_are_refused_unless_there_is_a_password(room, address, admitted):
    await room.open()
    peer = await room.join("Ann", address=address)
    assert peer.errors == ([] if admitted else ["outsider"])
    await room.open(admission=Admission(password="pw"))
    assert (await room.join("Ann", address=address, password="pw")).you


async def test_silent_connections_cannot_keep_a_player_out(room):
    await room.open()
    slow = await room.connect("192.168.1.10")
    silent = [await room.connect("192.168.1.66") for _ in range(110)]
    ann = await room.join("Ann", address="192.168.1.66")
    await slow.write(frame(HELLO))
    assert ann.you and slow.you
    assert [peer.closed for peer in silent[:7]] == [True] * 6 + [False]
    assert not any(peer.messages for peer in silent)


@pytest.mark.parametrize("host_stops", [False, True])
async def test_a_socket_that_has_sent_nothing_is_closed_without_a_word(room, host_stops):
    """A browser opens some ahead of need, and would take a frame for the answer to its request."""
    await room.open()
    spare = await room.connect("192.168.1.10")
    if host_stops:
        await room.wait(1)
        room.host.close()
    await room.wait(limits.HELLO_SECONDS + 1)
    assert spare.closed and not spare.messages


@pytest.mark.parametrize(("crowd", "code"), [(0, "hello_timeout"), (110, "busy")])
async def test_one_who_has_begun_a_hello_is_told_why_it_is_too_late(room, crowd, code):
    await room.open()
    slow = await room.connect("192.168.1.66")
    await slow.write(frame(HELLO)[:1])
    for _ in range(crowd):
        await room.connect("192.168.1.66")
    await room.wait(limits.HELLO_SECONDS + 1)
    assert slow.errors == [code]


async def test_spectators_are_limited_but_cannot_take_a_players_place(room):
    await room.open()
    watchers = [await room.join("W", watch=True) for _ in range(limits.SPECTATORS + 1)]
    assert [watcher.errors for watcher in watchers[-2:]] == [[], ["full"]]
    assert (await room.join("Ann")).you


async def test_a_flood_of_refusals_is_cut_off_after_fifty(room):
    ann, _ = await room.seat("Ann", "Bob")
    junk = frame({"type": "act", "turn": 0, "action": "check"})
    await ann.write(junk * 50)
    await ann.act("check")
    await ann.write(junk * 50)
    assert not ann.closed
    await ann.write(junk)
    assert ann.errors[-1] == "flood" and ann.closed


async def test_chat_and_requests_are_rationed_but_moves_are_not(room):
    ann, bob = await room.seat("Ann", "Bob", pace=0)
    await ann.write(frame({"type": "say", "text": "hi"}) * 10)
    await ann.write(frame({"type": "get_standings"}) * 42)
    assert (len(bob.all("chat")), len(ann.all("standings"))) == (8, 40)
    began = trio.current_time()
    await room.play_until(lambda: ann.table["hand"] == 20)
    assert ann.errors == ["too_fast"] * 4 and trio.current_time() == began


async def test_a_spectator_who_never_reads_is_dropped_and_holds_up_nobody(room):
    ann, _ = await room.seat("Ann", "Bob", pace=0, chips=1000)
    stalled = await room.connect(read=False)
    await stalled.send("hello", protocol=1, name="Stalled", watch=True)
    began = trio.current_time()
    await room.play_until(lambda: not ann.table["spectators"])
    assert trio.current_time() == began


async def test_rejoining_does_not_refill_the_ration_of_chat(room):
    ann, bob = await room.seat("Ann", "Bob")
    for _ in range(3):
        bob = await room.join("Bob", token=bob.token)
        for _ in range(8):
            await bob.send("say", text="x" * 200)
    assert len(ann.all("chat")) == 8  # no time has passed
