"""What SSH guests are left with when the host ends, at each stage of their visit."""

import asyncio
import socket
from contextlib import asynccontextmanager

import asyncssh
import pytest
import trio
from msgspec.structs import replace

from fifteen.guests.ssh.client import TerminalClient
from fifteen.guests.ssh.guest import SshGuest
from fifteen.guests.ssh.lobby import SshLobby
from fifteen.guests.ssh.seat_file import SshSeat
from fifteen.guests.ssh.seats import Seats
from tests.support.room import frame

LAST_WORDS = "The host has saved the game."
STOPPED = "The host has stopped: connect again when it is back.\n"


async def dial_a_closing_host(address):
    near, far = socket.socketpair()
    with far:
        error = {"type": "error", "code": "host_closed", "message": LAST_WORDS, "closing": True}
        far.sendall(frame(error))
    return trio.SocketStream(trio.socket.from_stdlib_socket(near))


def make_lobby(folder, dial=dial_a_closing_host, *, has_password=False):
    host_key = asyncssh.generate_private_key("ssh-ed25519")
    return SshLobby(host_key, Seats(folder / "seats.json"), dial, has_password=has_password)


def connect(lobby):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        near = socket.create_connection(listener.getsockname())
        lobby.let_in(listener.accept()[0], "127.0.0.1")
    return near


@asynccontextmanager
async def visit(lobby, name):
    """A guest in plain mode, who hangs up when the block ends."""
    options = {"config": None, "known_hosts": None, "agent_path": None, "client_keys": None}
    connection = await asyncssh.run_client(connect(lobby), username=name, password="any", **options)
    async with connection:
        yield await connection.create_process()


async def status_and_text(guest):
    ended = await guest.wait()
    return ended.exit_status, ended.stdout


def test_a_goodbye_that_has_begun_is_finished(tmp_path, monkeypatch):
    lobby = make_lobby(tmp_path)
    say_goodbye = SshGuest.say_goodbye
    closings = []

    async def say_goodbye_as_the_host_ends(guest, problem):
        closings.append(asyncio.create_task(lobby.close()))
        await asyncio.sleep(0)  # `close` runs first
        await say_goodbye(guest, problem)

    async def play():
        async with visit(lobby, "Ann") as ann:
            ended = await status_and_text(ann)
        await closings[0]
        return ended

    monkeypatch.setattr(SshGuest, "say_goodbye", say_goodbye_as_the_host_ends)
    status, text = asyncio.run(play())
    assert status == 0 and text.endswith(f"{LAST_WORDS}\n")


@pytest.mark.parametrize(("name", "prompt"), [("play", "Your name"), ("Ann", "Password")])
def test_a_guest_at_a_prompt_is_told_that_the_host_has_stopped(tmp_path, name, prompt):
    lobby = make_lobby(tmp_path, has_password=True)

    async def wait_at_the_prompt():
        async with visit(lobby, name) as guest:
            assert prompt in await guest.stdout.readline()
            closing = asyncio.create_task(lobby.close())
            ended = await status_and_text(guest)
        await closing
        return ended

    assert asyncio.run(wait_at_the_prompt()) == (1, STOPPED)


def test_a_handshake_is_not_waited_for(tmp_path, monkeypatch):
    monkeypatch.setattr("fifteen.guests.ssh.lobby.LOGIN_SECONDS", None)
    lobby = make_lobby(tmp_path)

    async def stay_silent():
        reader, writer = await asyncio.open_connection(sock=connect(lobby))
        assert await reader.readline() == b"SSH-2.0-Fifteen\r\n"
        await lobby.close()
        await reader.read()
        writer.close()

    asyncio.run(stay_silent())


@pytest.mark.parametrize(
    ("has_password", "is_returning"), [(False, False), (True, False), (False, True)]
)
def test_a_seat_is_held_before_the_lobby_hears_of_the_welcome(
    tmp_path, monkeypatch, has_password, is_returning
):
    lobby = make_lobby(tmp_path, has_password=has_password)
    seats, given, taken = Seats(tmp_path / "seats.json"), [], asyncio.Queue()
    if is_returning:
        seats.keep(replace(SshSeat(None, "127.0.0.1", "Ann"), name="Ann"))

    async def save_the_welcome(client, welcomed):
        """A client saves its seat under its name first, and only then tells the lobby."""
        seat = given[-1]
        seats.keep(replace(seat, name="Ann"))
        taken.put_nowait(seat.id)
        await asyncio.Event().wait()

    async def arrive_one_after_another():
        async with visit(lobby, "Ann") as first:
            first.stdin.write("secret\n")
            first_seat = await taken.get()
            async with visit(lobby, "Ann") as second:
                second.stdin.write("secret\n")
                return first_seat, await taken.get()

    def note_the_seat(seat, seats):
        given.append(seat)

    monkeypatch.setattr("fifteen.guests.ssh.guest.GuestTokens", note_the_seat)
    monkeypatch.setattr(TerminalClient, "run", save_the_welcome)
    monkeypatch.setattr("fifteen.guests.ssh.guest.PROBE_SECONDS", 0)
    first_seat, second_seat = asyncio.run(arrive_one_after_another())
    assert first_seat != second_seat
