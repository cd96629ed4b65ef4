"""`ssh_seats.json`: what it shows, what older releases wrote, and what happens if it is damaged."""

import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from fifteen.guests.ssh.seat_file import SshSeat
from fifteen.guests.ssh.seats import GuestTokens, Seats
from tests.support.openssh import OpenSsh
from tests.support.processes import eventually

SAVED = Path(__file__).parents[1] / "server/saved/0.3.0-guests"
OLD_FILE = (SAVED / "ssh_seats.json").read_text("utf-8")
CYS_TOKEN = "CEIEYp3eQUTe-sdaqfg1fif0B2aIiozX"
ANN = SshSeat(None, "10.0.0.1", "Ann", "Ann", token="the token of Ann")
BOB = SshSeat(None, "10.0.0.1", "Bob", "Bob", token="the token of Bob")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ssh_seats.json"


def seats_of(seats, *names):
    return [seat for name in names for seat in seats.open_to(name, None, "10.0.0.1")]


def test_a_saved_token_is_out_of_sight(path):
    token = GuestTokens(SshSeat(None, "10.0.0.1", "Ann"), Seats(path)).token_for(None)
    assert token not in path.read_text("utf-8")
    [seat] = seats_of(Seats(path), "Ann")
    assert GuestTokens(seat, Seats(path)).token_for(None) == token


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_old_file_gives_the_same_seat_once_its_tokens_are_boxed(path, encoding):
    path.write_text(OLD_FILE, encoding)
    [before] = Seats(path).open_to("Cy", None, "127.0.0.1")
    assert before.tables["main"].token == CYS_TOKEN
    Seats(path).check()
    assert CYS_TOKEN not in path.read_text("utf-8")
    assert Seats(path).open_to("Cy", None, "127.0.0.1") == [before]


def test_a_host_boxes_old_tokens_as_it_starts(computer):
    shutil.copytree(SAVED, computer.home)
    host = computer.host()
    assert CYS_TOKEN not in (computer.home / "ssh_seats.json").read_text("utf-8")
    assert computer.call(host, "?", token=CYS_TOKEN).you["card"] == "Kd"


@pytest.mark.parametrize(
    "text",
    ["", OLD_FILE[:99], "{}", "[7]", OLD_FILE.replace('"token":null', '"boxed_tokens":"AAAA"')],
    ids=len,
)
def test_a_damaged_file_is_reported_once_and_kept_and_no_seat_is_lost(path, caplog, text):
    seats = Seats(path)
    seats.keep(ANN)
    path.write_text(text, "utf-8")
    seats.check()
    seats.keep(BOB)
    assert seats_of(seats, "Ann", "Bob") == [ANN, BOB]
    assert path.read_text("utf-8") == text
    assert caplog.text.count("ssh_seats.json is damaged") == 1

    path.unlink()
    seats.keep(BOB)
    assert seats_of(Seats(path), "Ann", "Bob") == [ANN, BOB]


def test_a_folder_in_the_files_place_is_reported(path, caplog):
    path.mkdir()
    Seats(path).check()
    assert "ssh_seats.json cannot be read" in caplog.text


def start_host(computer, console):
    """Returns a function that gives all that the host's person can see."""
    if console == "headless":
        host = computer.host()
        return lambda: host.err
    command = "host", "--bind", "127.0.0.1", "--port", 0, "--name", "Hal"
    if console == "plain":
        host = computer.start(*command, "--plain")
        return lambda: host.out
    screen = computer.screen(*command)
    return lambda: screen.text


@pytest.mark.parametrize("name", ["ssh_seats.json", "web_seats.json"])
@pytest.mark.parametrize("console", ["headless", "plain", "screen"])
def test_the_host_is_told_of_a_damaged_file_as_it_starts(computer, console, name):
    shutil.copytree(SAVED, computer.home)
    (computer.home / name).write_text(OLD_FILE[:99], "utf-8")
    shown = start_host(computer, console)
    assert eventually(lambda: f"{name} is damaged" in shown(), shown)


@pytest.mark.parametrize("console", ["headless", "plain", "screen"])
def test_the_host_is_told_of_later_damage_and_an_ssh_guest_still_plays(computer, console):
    shown = start_host(computer, console)
    found = eventually(lambda: re.search(r"127\.0\.0\.1:(\d+)", shown()), shown)
    path = computer.home / "ssh_seats.json"
    path.write_text(OLD_FILE[:99], "utf-8")
    host = SimpleNamespace(address=found[0], port=found[1])
    OpenSsh(computer).plain(host, "Ann").expect("You are Ann,")
    eventually(lambda: "ssh_seats.json is damaged" in shown(), shown)
    assert path.read_text("utf-8") == OLD_FILE[:99]
