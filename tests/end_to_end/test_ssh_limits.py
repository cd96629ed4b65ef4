"""The parts of the SSH door on their own: its limits, its login and its saved seats."""

import asyncio
import json
import socket
from random import Random

import asyncssh
import pytest
from asyncssh.kex import get_kex_algs
from prompt_toolkit.input.vt100_parser import Vt100Parser

from fifteen.guests.ssh.escapes import EscapeFilter
from fifteen.guests.ssh.login import Login
from fifteen.guests.ssh.seat_file import SshSeat
from fifteen.guests.ssh.seats import GuestTokens, Seats
from fifteen.guests.ssh.wire import metered
from fifteen_protocol import limits
from fifteen_server.net.connection import socket_pair


def test_a_guest_who_never_reads_is_cut_off():
    async def bytes_taken():
        peer, deaf = socket.socketpair()
        async with metered(peer) as wire:
            with deaf, wire:
                wire.setblocking(False)
                for sent in range(0, 20 * limits.OUTBOX_BYTES, 4096):
                    try:
                        await asyncio.get_running_loop().sock_sendall(wire, bytes(4096))
                    except ConnectionError:
                        return sent

    assert limits.OUTBOX_BYTES < asyncio.run(bytes_taken()) < 4 * limits.OUTBOX_BYTES


def test_a_crowd_from_one_address_pushes_out_only_its_own_seats(tmp_path, monkeypatch):
    monkeypatch.setattr("fifteen.guests.ssh.seats.MOST_SEATS", 5)
    seats, ann = Seats(tmp_path / "seats.json"), SshSeat(None, "10.0.0.1", "Ann", "Ann 2", "token")
    seats.keep(ann)
    for number in range(9):
        seats.keep(SshSeat(f"key {number}", "10.0.0.2", "Eve", "Eve", "token"))
    assert (
        seats.open_to("ann", None, "10.0.0.1") == seats.open_to("Ann 2", "new", "10.0.0.1") == [ann]
    )
    kept = [number for number in range(9) if seats.open_to("Eve", f"key {number}", "10.0.0.3")]
    assert kept == [5, 6, 7, 8]


def test_those_who_never_got_in_push_out_nobody_who_did(tmp_path, monkeypatch):
    monkeypatch.setattr("fifteen.guests.ssh.seats.MOST_SEATS", 3)
    seats, ann = Seats(tmp_path / "seats.json"), SshSeat(None, "10.0.0.1", "Ann", "Ann", "token")
    seats.keep(ann)
    for number in range(9):
        GuestTokens(SshSeat(None, "10.0.0.1", f"Eve {number}"), seats).token_for(None)
    assert seats.open_to("Ann", None, "10.0.0.1") == [ann]


def test_a_seat_that_the_second_release_saved_opens_and_gains_a_token_for_each_table(tmp_path):
    saved = {"key": None, "address": "10.0.0.1", "asked_name": "Ann", "name": "Ann 2"}
    (path := tmp_path / "seats.json").write_text(json.dumps([saved | {"token": "old", "id": "1"}]))

    def connect():
        [seat] = Seats(path).open_to("Ann", None, "10.0.0.1")
        return GuestTokens(seat, Seats(path))

    tokens = connect()
    assert tokens.token_for(None) == "old"
    tokens.keep("red", "old", "Ann 2")
    blue = tokens.token_for("blue")  # and the connection is lost before the welcome
    assert [connect().token_for(table) for table in ("red", "blue")] == ["old", blue] != ["old"] * 2


def test_a_guest_is_told_if_their_seat_cannot_be_saved(tmp_path):
    (tmp_path / "file").touch()
    tokens = GuestTokens(SshSeat(None, "10.0.0.1", "Ann"), Seats(tmp_path / "file" / "seats.json"))
    tokens.keep("main", tokens.token_for(None), "Ann")
    assert tokens.is_unsaved and str(tmp_path) not in tokens.notices[0].text


@pytest.mark.parametrize("size", [1, 2, 3, 7, 10_000])
def test_keys_and_clicks_pass_the_filter_however_they_are_cut_up(size):
    typed, escapes = "a[1\x1b[A\x1b[1;5C\x1b[<64;1000;1000M\x1b\x1bOPя\x1b", EscapeFilter()
    assert "".join(escapes.feed(typed[n : n + size]) for n in range(0, 50, size)) == typed


def test_the_parser_is_never_given_a_long_escape_sequence():
    assert EscapeFilter().feed(f"a\x1b[{'1' * 4900}mb") == "ab"
    random, escapes, parser = Random(0), EscapeFilter(), Vt100Parser(lambda key: None)
    pieces = "\x1b", "\x1b[", "[", "<", ";", "m", "1" * 9, "1" * 30, "٣" * 30
    longest = 0
    for _ in range(1500):
        for char in escapes.feed("".join(random.choices(pieces, k=random.randint(1, 3)))):
            parser.feed(char)
            longest = max(longest, len(parser._input_parser.gi_frame.f_locals["prefix"]))
            assert longest <= 22
    assert longest > 10


def tcp_pair():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return socket.create_connection(listener.getsockname()), listener.accept()[0]


def log_in(chosen):
    """The `Login` that an asyncssh client with these options leaves behind."""

    async def connect():
        (near, far), login = tcp_pair(), Login()
        host_key = asyncssh.generate_private_key("ssh-ed25519")
        options = {"config": None, "known_hosts": None, "agent_path": None, "client_keys": None}
        client = asyncssh.run_client(near, username="Ann", **options | chosen)
        for connection in await asyncio.gather(login.run(far, host_key), client):
            connection.close()
            await connection.wait_closed()
        return login

    return asyncio.run(connect())


@pytest.mark.parametrize("then", ["password", "keyboard-interactive"])
def test_a_key_counts_only_if_it_was_proved(then):
    key, other = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    options = {"password": "any", "preferred_auth": ["publickey", then]}
    assert log_in(options | {"client_keys": [key]}).key == key.get_fingerprint()
    [unproved] = asyncssh.load_keypairs([key])
    unproved.sign = asyncssh.load_keypairs([other])[0].sign
    assert log_in(options | {"client_keys": [unproved]}).key is None


@pytest.mark.skipif(b"mlkem768x25519-sha256" not in get_kex_algs(), reason="needs ML-KEM")
def test_a_post_quantum_key_exchange_is_offered():
    assert log_in({"kex_algs": ["mlkem768x25519-sha256"], "password": "any"}).key is None


def test_a_socket_pair_that_is_tcp_sends_at_once(monkeypatch):
    monkeypatch.setattr(socket, "socketpair", tcp_pair)  # as on Windows
    for end in socket_pair():
        with end:
            assert end.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
