"""Guests with nothing but the real OpenSSH client."""

import os
import re
import signal
import socket
import subprocess
import time

import psutil
import pytest

from tests.support.openssh import OpenSsh
from tests.support.processes import Computer, eventually, play_until


@pytest.fixture
def ssh(computer):
    return OpenSsh(computer)


@pytest.fixture(scope="module")
def busy_host(tmp_path_factory):
    """For the tests that need no table of their own. It never deals."""
    with Computer(tmp_path_factory.mktemp("host")) as computer:
        yield computer.host("--players", 6, "--tables", 9)


def seated_as(guest):
    return guest.expect(r"You are (.+?), at table")[1]


def test_a_hand_is_played_on_the_screen_and_in_plain_mode_and_nothing_of_it_is_kept(computer, ssh):
    host = computer.host("--hands", 1)
    ann = ssh.screen(host, "Даша")
    ann.expect("your seat is not sealed")
    bob = ssh.plain(host, "Bob")
    play_until(lambda: host.process.poll() is not None, ann, bob)
    assert (ann.wait(), bob.wait(), host.wait()) == (0, 0, 0)
    assert "Final standings" in bob.out and "Даша" in bob.out and "\x1b" not in bob.out
    assert bob.out.count("not sealed") == 1
    assert ann.is_restored and b"\a" in ann.raw and b"\x1b[0;38;5;" in ann.raw
    assert f"ssh -p {host.port} play@127.0.0.1" in host.err and "Traceback" not in host.err
    kept = {path.name for path in computer.home.rglob("*") if path.is_file()}
    kept = {name for name in kept if not name.startswith(("hosted-", "ssh_"))}
    assert kept == {"host.pem"}


def test_guests_keep_the_standings_when_the_host_quits_at_game_over(computer, ssh):
    host = computer.host("--players", 3, "--turn-time", 0)
    owner = computer.start("join", host.address, "--name", "Owner")
    owner.expect("You sit down")
    ann, bob = ssh.screen(host, "Ann"), ssh.plain(host, "Bob")
    owner.expect("Hand 1")
    owner.type("last hand\nyes")
    owner.expect("You call the last hand")
    play_until(lambda: "Final standings" in ann.text, owner, ann, bob)
    host.process.terminate()
    assert (ann.wait(), bob.wait(), host.wait(), ann.is_restored) == (0, 0, 0, True)
    left_on_the_screen = ann.raw.rpartition(b"\x1b[?1049l")[2].decode()
    for text in (left_on_the_screen, bob.out):
        assert re.search(r"(?s)(wins?|tie) the game.*Owner.*The host has gone\. Thank you", text)
        assert "econnecting" not in text


def test_a_guest_is_asked_and_seated_in_the_language_that_their_ssh_sends(busy_host, ssh):
    olya = ssh.screen(busy_host, "play", "-o", "SetEnv=LANG=ru_RU.UTF-8")
    olya.expect("Ваше имя:")
    olya.press("Оля\r")
    olya.expect("она не запечатана")
    olya.expect("клавиша или реплика")
    olya.press("\x03")
    assert olya.wait() == 0


def test_the_screen_follows_a_resize_and_takes_a_click(busy_host, ssh):
    ann = ssh.screen(busy_host, "Ann", "-o", "SetEnv=NO_COLOR=1")
    ann.expect("not sealed")
    ann.resize(30, 10)
    ann.expect("Too small")
    ann.resize(120, 40)
    before = ann.expect(r"((?:.*\n){39}.*)Q quit")[1].split("\n")
    where = f"{len(before[-1]) + 2};{len(before)}"
    assert b"38;5;" not in ann.raw
    ann.press(f"\x1b[<0;{where}M\x1b[<0;{where}m")
    assert ann.wait() == 0 and ann.is_restored


def test_a_dumb_terminal_gets_plain_mode_with_its_typing_echoed(busy_host, ssh):
    guest = ssh.screen(busy_host, "Dee", TERM="dumb")
    guest.expect("Waiting to start")
    guest.press("say helli\x7fo\r")
    guest.expect('say hello\nYou say: "hello"')
    guest.press("\x03")
    assert guest.wait() == 0 and b"\x1b" not in guest.raw


def test_the_line_that_the_host_shows_asks_for_a_name(computer, ssh):
    host = computer.host("--players", 6)
    first = ssh.screen(host, "play", key="one")
    first.expect("Your name:")
    first.press(f"{'x' * 25}\r")
    first.expect("choose a shorter one.\nYour name:")
    first.press(f"\x1b[{'1' * 100}xO'Brien\r")
    first.expect("You, O'Brien ")
    second = ssh.plain(host, "yourname")
    second.type("دان2")
    assert seated_as(second) == "دان2"
    again = ssh.plain(host, "play", key="one")
    again.expect("Enter for O'Brien")
    again.type("")
    assert seated_as(again) == "O'Brien"


def test_guests_need_no_temp_folder(computer, ssh, tmp_path):
    (folder := tmp_path / ("long" * 40)).mkdir()
    host = computer.host("--players", 6, TMPDIR=str(folder))
    assert seated_as(ssh.plain(host, "Ann")) == "Ann"
    folder.rmdir()
    assert seated_as(ssh.plain(host, "Bob")) == "Bob"


def test_a_key_brings_back_its_seat_and_nothing_else_does(computer, ssh):
    host = computer.host("--bots", 1)
    first = ssh.plain(host, "Ann", key="ann")
    first.expect("Your turn")
    others = [ssh.plain(host, "Ann", key="eve"), ssh.plain(host, "Ann")]
    # The public half of a key is no secret, and offering it proves nothing.
    others.append(ssh.plain(host, "Ann", *ssh.public_half_only("ann")))
    assert sorted(map(seated_as, others)) == ["Ann 2", "Ann 3", "Ann 4"]

    second = ssh.plain(host, "ann", "-b", "127.0.0.2", key="ann")
    assert seated_as(second) == "Ann"
    assert first.wait() == 1 and "joined from somewhere else" in first.out
    second.expect("Your turn")
    assert "not sealed" not in second.out


def test_with_no_key_a_seat_comes_back_by_name_and_address_once_it_is_dead(computer, ssh):
    host = computer.host("--bots", 1)
    first = ssh.plain(host, "Ann")
    first.expect("Your turn")
    assert seated_as(ssh.plain(host, "Ann")) == "Ann 2"  # the first answers its probe

    os.kill(first.process.pid, signal.SIGSTOP)  # as silent as a laptop with its lid shut
    assert seated_as(ssh.plain(host, "Ann", "-b", "127.0.0.2")) == "Ann 3"
    again = ssh.plain(host, "Ann")
    assert seated_as(again) == "Ann"
    again.expect("Your turn")


def test_seats_and_the_host_key_outlast_a_killed_host_and_another_game(computer, ssh):
    host = computer.host("--players", 3)
    computer.call(host, "Bob")
    guests = [ssh.plain(host, "Ann", key="ann"), ssh.plain(host, "Cy")]
    eventually(lambda: all("Hand 1" in guest.out for guest in guests), lambda: guests[0].out)
    helpers = psutil.Process(host.process.pid).children()
    host.kill()
    for guest in guests:
        assert guest.wait() == 1 and "The host has stopped" in guest.out
    assert helpers and psutil.wait_procs(helpers, 10)[1] == []

    other_game = computer.host("--new", "--players", 6, port=host.port)
    for guest in ssh.plain(other_game, "Ann", key="ann"), ssh.plain(other_game, "Cy"):
        guest.expect("not sealed")
    other_game.kill()

    host = computer.host("--game", 1, port=host.port)
    known = "-o", "StrictHostKeyChecking=yes"
    assert seated_as(ssh.plain(host, "Ann", *known, key="ann")) == "Ann"
    assert seated_as(ssh.plain(host, "Cy", *known)) == "Cy"
    assert seated_as(ssh.plain(host, "Bob", *known)) == "Bob 2"  # that seat was not taken by SSH


def test_the_password_is_asked_for_every_time_and_guesses_count_by_address(computer, ssh):
    host = computer.host("--password", "sésame", "--bots", 1)
    ann = ssh.screen(host, "Ann")
    ann.expect("Password:")
    ann.press("wrong\r")
    ann.expect("That password is wrong.*\nPassword:")
    ann.press("sésame\r")
    ann.expect("Your turn")
    assert "sésame".encode() not in ann.raw
    ann.kill()
    eventually(lambda: "Ann has lost" in host.err)

    guesser = ssh.plain(host, "Ann")
    for guess in "abc":
        guesser.type(guess)
    eventually(lambda: guesser.out.count("password is wrong") == 3)
    began = time.monotonic()
    computer.call(host, "Eve", password="d")
    assert time.monotonic() - began > 0.3 and guesser.wait() == 1
    again = ssh.plain(host, "Ann")
    again.type("sésame")
    assert seated_as(again) == "Ann"


def test_a_kick_keeps_out_the_real_address_alone(computer, ssh):
    host = computer.host("--players", 6)
    owner = computer.call(host, "Owner")
    eve = ssh.plain(host, "Eve", "-b", "127.0.0.2")
    eve.expect("Seated")
    owner.send("kick", name="Eve")
    assert eve.wait() == 1
    ssh.plain(host, "Eva", "-b", "127.0.0.2").expect("ask to be let back")
    assert seated_as(ssh.plain(host, "Bob", "-b", "127.0.0.3")) == "Bob"


@pytest.mark.parametrize(
    ("options", "command", "refusal"),
    [
        ([], ["touch", "made"], "runs no commands"),
        (["-s"], ["sftp"], "subsystem request failed"),
        (["-W", "127.0.0.1:{port}"], [], "open failed"),
        (["-N", "-R", "127.0.0.1:0:127.0.0.1:{port}"], [], "remote port forwarding failed"),
        (["-N", "-R", "{folder}/made:127.0.0.1:{port}"], [], "remote port forwarding failed"),
    ],
)
def test_it_gives_the_game_and_nothing_else(busy_host, ssh, tmp_path, options, command, refusal):
    options = [option.format(port=busy_host.port, folder=tmp_path) for option in options]
    command = [str(tmp_path / word) if word == "made" else word for word in command]
    strict = "-o", "ExitOnForwardFailure=yes", "-o", "LogLevel=INFO"
    guest = ssh.plain(busy_host, "Eve", *strict, *options, command=command)
    assert guest.wait() != 0 and refusal in guest.out + guest.err
    assert not (tmp_path / "made").exists() and "Eve" not in busy_host.err


@pytest.mark.parametrize("protocol", [[], ["-O"]])
def test_no_file_is_copied(busy_host, ssh, tmp_path, protocol):
    (tmp_path / "secret").write_text("secret")
    source = f"eve@127.0.0.1:{tmp_path}/secret"
    command = [
        "scp",
        *protocol,
        *ssh.options(),
        "-P",
        str(busy_host.port),
        source,
        tmp_path / "copy",
    ]
    assert subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL).returncode != 0
    assert not (tmp_path / "copy").exists()


def test_an_agent_is_not_taken(busy_host, ssh, computer, tmp_path):
    computer.spawn("ssh-agent", "-D", "-a", tmp_path / "a")
    eventually((tmp_path / "a").exists)
    guest = ssh.plain(busy_host, "Al", "-A", "-v", "-o", f"IdentityAgent={tmp_path / 'a'}")
    guest.expect("Seated")
    children = psutil.Process(busy_host.process.pid).children()
    sockets = [link.laddr for child in children for link in child.net_connections("unix")]
    assert "Requesting authentication agent forwarding" in guest.err
    assert not [path for path in sockets if "asyncssh" in path]


def test_a_huge_window_a_flood_and_a_long_name_are_refused(busy_host, ssh):
    wide = ssh.screen(busy_host, "Wide", size=(10_000, 3))
    assert wide.wait() == 1 and b"make it at most 1000" in wide.raw
    flood = ssh.plain(busy_host, "Flood")
    flood.expect("Seated")
    flood.type("x" * 20_000)
    assert flood.wait() == 1 and "too much input" in flood.out
    long = ssh.plain(busy_host, "x" * 25)
    assert long.wait() == 1 and "choose a shorter one" in long.out


def test_silent_connections_keep_nobody_out_and_the_25th_guest_is_refused(computer, ssh):
    host = computer.host("--no-rebuy", "--turn-time", 0)
    silent = []
    for _ in range(50):
        silent.append(computer.enter_context(socket.create_connection(("127.0.0.1", host.port))))
        silent[-1].sendall(b"SSH-2.0-silent\r\n")
    silent[0].settimeout(30)
    with pytest.raises((EOFError, ConnectionError)):
        while silent[0].recv(4096):
            pass
        raise EOFError
    guests = [ssh.plain(host, f"G{number}", "-b", "127.0.0.2", key="all") for number in range(24)]
    for guest in guests:
        guest.expect("Seated")
    late = ssh.plain(host, "Late", "-b", "127.0.0.2")
    assert late.wait() == 1 and "24 people are here by SSH" in late.out
    assert seated_as(ssh.plain(host, "G0", key="all")) == "G0"


def test_ssh_costs_nothing_until_it_is_used_and_can_be_turned_off(computer, ssh):
    host = computer.host(PYTHONPROFILEIMPORTTIME="1")
    computer.call(host, "Ann")
    assert "fifteen.guests.door" in host.err and "asyncssh" not in host.err
    assert psutil.Process(host.process.pid).children() == []
    host = computer.host("--no-ssh", "--new")
    guest = ssh.plain(host, "Ann")
    assert guest.wait() == 255 and "SSH turned off" in guest.err and "ssh -p" not in host.err


def test_the_table_outlives_the_guests_process_and_a_damaged_key(computer, ssh):
    host = computer.host("--bots", 1)
    first = ssh.plain(host, "Ann")
    first.expect("Your turn")
    max(psutil.Process(host.process.pid).children(), key=lambda child: child.num_threads()).kill()
    assert first.wait() == 255
    [path] = computer.home.rglob("ssh_host_key")
    key = path.read_bytes()
    path.write_bytes(b"rubbish")
    assert ssh.plain(host, "Ann").wait() == 255
    eventually(lambda: "ssh_host_key is damaged: delete it" in host.err)
    path.write_bytes(key)
    assert seated_as(ssh.plain(host, "Ann")) == "Ann" and "Traceback" not in host.err
