"""The real command in a pseudo-terminal, against a real host process."""

import os
import re
import shlex
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.processes import FIFTEEN, eventually, play_until


def test_hands_are_played_by_keys_to_the_end(computer):
    host = computer.host("--bots", 1, "--hands", 2, "--pace", 0.2, "--ante", 1)
    ann = computer.screen("join", host.address, "--name", "Ann")
    ann.expect(r"You, Ann")
    code = eventually(lambda: re.search(r"code (\S+)\.", host.err))[1]
    assert code not in ann.text and f"join: {host.address}" in ann.text
    ann.give("=")
    ann.expect(code)
    ann.give("=")
    play_until(lambda: "only you see the" in ann.text, ann)
    assert b"\a" in ann.raw
    play_until(lambda: not ann.child.isalive(), ann)
    assert (ann.wait(), host.wait(), ann.is_restored) == (0, 0, True)
    ann.expect(r"(wins?|tie) the game")
    assert len(re.findall("Showdown|else passed", host.err)) == 2


def test_the_host_sees_who_arrives_adds_a_bot_and_starts_by_key(computer):
    host = computer.screen("host", "--bind", "127.0.0.1", "--port", 0, "--name", "Ann")
    address = host.expect(r"fifteen join (\S+)")[1]
    bob = computer.screen("join", address, "--name", "Ann")
    bob.expect("up to Ann to start")
    host.expect("Ann 2 sits down")
    host.give("+")
    host.give("+")
    bob.expect(r"Ada \(bot\)")
    host.give("s")
    bob.expect("hand 1")
    host.give("q")
    host.expect("stops the game for everyone")
    host.choose("s")
    bob.expect("The host has saved the game")
    bob.give("q")
    assert (host.wait(), bob.wait(), bob.is_restored) == (0, 0, True)
    bob.expect("Ann 2 +100")


def test_the_start_screen_remembers_a_name_and_explains_a_bad_address(computer):
    start = computer.screen(is_first_time=True, LOGNAME="ann")
    start.expect("your name: Ann")
    start.press("nZoe\u0308\rj192.168.1\r")
    start.expect("is not an address")
    start.press("\x15127.0.0.1:1\r")
    start.expect("refused the connection")
    start.press("q")
    assert start.wait() == 0
    again = computer.screen()
    again.expect("your name: Zoë")
    again.press("\r")
    again.enter()
    again.expect("You, Zoë")


@pytest.mark.parametrize(
    ("way_out", "status"),
    [("q", 0), ("\x03", 0), (signal.SIGINT, 0), (signal.SIGTERM, 128 + signal.SIGTERM)],
)
def test_every_way_out_restores_the_terminal(computer, way_out, status):
    solo = computer.screen("play")
    solo.expect("hand 1")
    solo.press(way_out) if isinstance(way_out, str) else solo.child.kill(way_out)
    assert (solo.wait(), solo.is_restored) == (status, True)
    assert b"Traceback" not in solo.raw


@pytest.mark.parametrize(
    "broken", ["Screen.press", "Screen.draw", "Client.dispatch", "HostClock.now"]
)
def test_a_bug_restores_the_terminal_and_is_then_shown(computer, broken):
    program = (
        "from fifteen_client.screen.screen import Client, Screen;"
        "from fifteen.main import main;"
        f"from fifteen_server.host_clock import HostClock; {broken} = lambda *_: 1 / 0; main()"
    )
    solo = computer.screen("play", command=[sys.executable, "-c", program])
    eventually(lambda: b"\x1b[?1049h" in solo.raw)
    if broken == "Screen.press":
        solo.press("x")
    assert (solo.wait(), solo.is_restored) == (1, True)
    assert solo.raw.rfind(b"ZeroDivisionError") > solo.raw.rfind(b"\x1b[?1049l")


@pytest.mark.parametrize("stop", ["\x1a", "SIGTSTP", "SIGSTOP"])
def test_a_stopped_program_comes_back_with_fg(computer, stop):
    shell = computer.screen("--norc", "-i", command=["bash"], PS1="ready$ ", HISTFILE="")
    shell.press(f"{shlex.join(FIFTEEN)}\n")
    shell.expect("Play against bots")
    if stop.startswith("SIG"):
        os.killpg(os.tcgetpgrp(shell.child.child_fd), getattr(signal, stop))
    else:
        shell.press(stop)
    shell.expect("Stopped")
    if stop != "SIGSTOP":  # which no program can notice
        assert shell.raw.rfind(b"\x1b[?1049l") > shell.raw.rfind(b"\x1b[?1049h")
    shell.press("fg\n")
    eventually(lambda: "Stopped" not in shell.text and "Quit" in shell.text, lambda: shell.text)
    shell.press("?")
    shell.expect("How to play")
    shell.press("\x03")
    eventually(lambda: shell.raw.rfind(b"ready$") > shell.raw.rfind(b"\x1b[?1049l") > 0)


def test_help_at_the_plain_start_prompt_is_no_address(computer):
    start = computer.start("--plain")
    start.type("help\nquit")
    assert start.wait() == 0 and "Get the highest total" in start.out


def test_a_closed_terminal_keeps_the_seat_for_the_next_join(computer):
    host = computer.host()
    ann = computer.screen("join", host.address, "--name", "Ann")
    ann.expect("You, Ann")
    bob = computer.start("join", host.address, "--name", "Bob")
    play_until(lambda: "only you see" in ann.text, ann, bob)
    card = ann.expect(r"only you see the \S+")[0]
    ann.child.kill(signal.SIGHUP)
    bob.expect("Ann has lost the connection")
    computer.screen("join", host.address, "--name", "Ann").expect(card)


def test_any_size_is_survived_and_too_small_says_so(computer):
    solo = computer.screen("play", "--bots", 5)
    for size, expected in [((20, 5), "Too small"), ((480, 154), "So far"), ((1, 1), "")]:
        time.sleep(0.3)
        solo.resize(*size)
        solo.expect(expected)
    solo.resize(80, 24)
    solo.expect("Q quit")


@pytest.mark.parametrize("no_color", ["", "1"])
def test_no_color_is_respected(computer, no_color):
    start = computer.screen(NO_COLOR=no_color)
    start.expect("Quit")
    cells = [cell for row in start.emulator.buffer.values() for cell in row.values()]
    assert all(cell.fg == cell.bg == "default" for cell in cells) == bool(no_color)


def test_with_no_color_the_qr_code_alone_keeps_its_black_and_white(computer):
    host = computer.screen("host", "--bind", "127.0.0.1", "--port", 0, NO_COLOR="1")
    host.expect(r"\n +http://127\.0\.0\.1:\d+")  # which is under the code
    cells = [cell for row in host.emulator.buffer.values() for cell in row.values()]
    coloured = [(cell.fg, cell.bg) for cell in cells if not cell.fg == cell.bg == "default"]
    assert set(coloured) == {("ffffff", "000000")}
    assert len(coloured) >= 29 * 15  # the code, with the least quiet zone


@pytest.mark.parametrize(
    ("arguments", "env"),
    [(["--ascii"], {}), ([], {"FIFTEEN_ASCII": "1"}), ([], {"PYTHONIOENCODING": "latin-1"})],
)
def test_the_start_screen_and_the_lesson_can_be_drawn_in_ascii(computer, arguments, env):
    screen = computer.screen(*arguments, **env)
    screen.expect("7h")
    screen.press("l")
    screen.expect("Press Space")
    screen.choose(" k")
    screen.expect("5h")
    screen.choose("q")
    screen.expect("Play against bots")
    assert all(char.isalpha() for char in screen.raw.decode() if not char.isascii())  # «Язык»
    assert not list(computer.home.rglob("*.db"))


def test_the_speed_chosen_in_solo_play_is_remembered(computer):
    solo = computer.screen("play")
    solo.expect("hand 1")
    solo.choose(",d")
    solo.press("fast\r")
    solo.enter()
    eventually((computer.home / "pace.txt").exists)
    solo.choose("\x03")
    solo.wait()
    again = computer.screen("play", "--new")
    again.expect("hand 1")
    again.press(",")
    again.expect(r"Speed +‹ fast ›")


def test_a_dumb_terminal_gets_plain_mode(computer):
    solo = computer.screen("play", TERM="dumb")
    solo.expect("Type help")
    solo.press("quit\n")
    assert solo.wait() == 0 and b"\x1b" not in solo.raw


def test_a_password_is_asked_for_without_echo(computer):
    host = computer.host(FIFTEEN_PASSWORD="sesame")
    ann = computer.screen("join", host.address)
    for answer, count in (("wrong\n", 1), ("sesame\n", 2)):
        eventually(lambda n=count: ann.raw.count(b"Password:") == n and not ann.child.getecho())
        ann.press(answer)
    ann.expect("You sit down")
    assert b"sesame" not in ann.raw and "sesame" not in host.err


def test_a_frozen_terminal_at_the_host_holds_up_nobody(computer):
    options = ("--bind", "127.0.0.1", "--port", 0, "--pace", 0, "--chips", 10_000)
    host = computer.screen("host", *options, size=(200, 60))
    host.port = int(host.expect(r"fifteen join \S+:(\d+)")[1])
    host.give("u")
    host.expect("You stand up")
    ann, bob = computer.call(host, "Ann"), computer.call(host, "Bob")
    host.expect(r"\[S\] start")
    with host._lock:  # nothing more is read from its terminal
        host.give("s")
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda p: p.play_until(lambda: p.table["hand"] >= 200), [ann, bob]))
    host.expect("hand 20")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_solo_play_opens_no_port_and_resumes_where_it_stopped(computer):
    solo = computer.screen("play", "--pace", 0.1, "--bots", 1)
    play_until(lambda: "only you see" in solo.text and "Your turn" in solo.text, solo)
    card = solo.expect(r"only you see the \S+")[0]
    process = Path(f"/proc/{solo.child.pid}")
    inodes = set(re.findall(r"socket:\[(\d+)", str([f.readlink() for f in process.glob("fd/*")])))
    on_network = "".join(table.read_text() for table in process.glob("net/[tu][cd]p*"))
    assert inodes and not inodes & set(on_network.split())
    solo.kill()
    again = computer.screen("play")
    for text in (card, "Resumed the saved game"):
        again.expect(text)
    assert "new game" not in again.text


def test_a_headless_host_prints_its_qr_code_only_at_a_terminal(computer):
    at_a_terminal = computer.screen("host", "--headless", "--bind", "127.0.0.1", "--port", 0)
    at_a_terminal.expect(r"▀(.|\n)*On a phone, open: http://127\.0\.0\.1:\d+")
    piped = computer.host("--new")
    eventually(lambda: "On a phone, open" in piped.err, lambda: piped.err)
    assert "▀" not in piped.err and "\x1b" not in piped.err
