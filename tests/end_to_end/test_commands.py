"""The commands, through pipes."""

import json
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from wcwidth import wcswidth

from fifteen.main import main
from tests.support.processes import FIFTEEN, Caller, play_until
from tests.support.room import frame

SAVED = Path(__file__).parents[1] / "server/saved/format-1"
RECORD = Path(__file__).parents[1] / "app/saved/record-format-1/record.db"


@pytest.fixture
def run_here(computer, monkeypatch, capsys):
    """Runs a command on the computer's files, without the cost of starting a process."""
    monkeypatch.setenv("FIFTEEN_HOME", str(computer.home))

    def run_here(*arguments):
        monkeypatch.setattr(sys, "argv", ["fifteen", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return run_here


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("host --chips 0", "--chips.*from 1 to"),
        ("host --turn-time nan", "--turn-time.*seconds"),
        ("host --values poker", "quinze"),
        ("host --bind 127.0.0.1 --bots 6", "no seat"),
        ("host --seed 1", "No such option"),
        ("join 192.168.1", "not an address"),
        ("join 127.0.0.1:1 --name " + "x" * 25, "24 characters"),
        ("jion", "No such command"),
        ("arena expert", "2 to 6"),
        ("arena expert guest --seed 1", "--seed"),
        ("check -- no-such-program", "Cannot run no-such-program"),
        ("history 4", "no game 4"),
        ("play --game 4", "no game 4"),
        ("play --game 4 --new", "only one"),
        ("play --until teatime", "--until.*not a time"),
        ("play --style wild", "tournament"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(run_here, arguments, says):
    status, out, err = run_here(*arguments.split())
    assert status != 0 and out == ""
    assert re.fullmatch(f".*{says}.*\n", err), err


def test_a_port_in_use_gets_one_line_that_names_the_cause(computer):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = computer.run("host", "--headless", "--bind", "127.0.0.1", "--port", port)
    assert ran.status != 0 and ran.out == ""
    assert re.fullmatch(".*in use.*--port.*\n", ran.err), ran.err


def test_a_refused_connection_gets_one_line_that_names_the_cause(computer):
    ran = computer.run("join", "127.0.0.1:1")
    assert ran.status != 0 and ran.out == ""
    assert re.fullmatch(".*refused.*check the address.*\n", ran.err), ran.err


def test_plain_mode_plays_a_whole_game_in_words(computer):
    ann = computer.start("play", "--name", "Ann", "--pace", 0, "--hands", 3, "--bots", 2)
    ann.expect("Your turn")
    for line, answer in [
        ("HELP", "jack 10"),
        ("state", r"Ada: \d+ chips"),
        ("hint", "Hint"),
        ("menu", "l: standings"),
        ("l", "biggest pot"),
        ("xyzzy", "is not a command. Your choices"),
        ("all in", "Go all-in with your last"),
        ("no", ""),
    ]:
        ann.type(line)
        ann.expect(answer)
    ann.answered = 0
    ann.type("state")
    ann.expect("Your turn")
    play_until(lambda: ann.process.poll() is not None, ann)
    assert ann.wait() == 0 and ann.err == ""
    assert re.search(r"Your closed card is the \w+ of \w+s\. Your total is \d+", ann.out)
    assert (
        "Final standings" in ann.out
        and ann.out.replace("язык", "").isascii()
        and "\x1b" not in ann.out
    )


def test_plain_mode_never_carries_a_line_over_to_a_later_turn(computer):
    host = computer.host()
    ann = computer.start("join", host.address, "--name", "Ann")
    ann.expect("You sit down")
    bob = computer.call(host, "Bob")
    bob.play_until(lambda: not bob.is_asked)
    ann.expect("Your turn")
    ann.type("check\ncheck\nplay")
    ann.expect("(not your turn|came before your turn)(.|\n)*(not your turn|came before your turn)")
    bob.until(lambda: bob.is_asked or bob.table["phase"] == "declare")
    assert [move["action"] for move in bob.events("move") if move["name"] == "Ann"] == ["check"]


def test_the_start_screen_works_through_a_pipe(computer):
    ann = computer.start()
    ann.type("name Ann\nplay\n\nstate")
    ann.process.stdin.close()
    assert ann.wait() == 0 and "You: " in ann.out and "The game is saved" in ann.out
    assert (computer.home / "name.txt").read_text() == "Ann\n"


def test_a_trace_is_json_with_secrets_masked(computer):
    host = computer.host("--bots", 1, "--hands", 1, "--password", "sesame")
    bot = computer.run("bot", host.address, "--trace", "--password", "sesame", "--level", "easy")
    frames = [json.loads(line) for line in bot.err.splitlines()]
    assert (frames[0]["sent"]["proof"], frames[1]["received"]["token"]) == ("***", "***")
    assert frames[-1]["received"]["type"] == "over" and (bot.status, host.wait()) == (0, 0)


def test_a_bot_at_a_full_table_says_so_and_ctrl_c_ends_it_quietly(computer):
    host = computer.host("--bots", 6, "--pace", 1)
    bot = computer.start("bot", host.address)
    bot.expect("watches until a seat is free, as the table is full")
    if sys.platform != "win32":
        bot.process.send_signal(signal.SIGINT)
        assert bot.wait() == 130 and not bot.err.strip()


def test_history_lists_retells_and_exports_only_what_was_public(computer):
    shutil.copytree(SAVED, computer.home / "games")
    assert "2 hands, unfinished: Zoë +13" in computer.run("history").out
    assert "Hand 1: Ann -13, Zoë +16, 焼き鳥 -3" in computer.run("history", 1).out
    retold = computer.run("history", 1, 1).out
    assert "Ann bets 3.\nZoë calls 3." in retold and "Zoë draws 5♣." in retold
    exported = computer.run("history", "--json").out
    assert [json.loads(line)["hand"] for line in exported.splitlines()] == [1, 2]
    assert '"7h"' in exported and not re.search('"(9d|4h|6s|Tc)"|token', exported)


@pytest.mark.parametrize("command", ["history", "history 1", "history 1 1", "league", "review"])
def test_a_report_wraps_in_a_narrow_window_and_splits_no_word_or_number(
    computer, run_here, command
):
    shutil.copytree(SAVED, computer.home / "games")
    shutil.copy(RECORD, computer.home)
    whole = run_here(*command.split())[1] + run_here(*command.split(), "--plain")[1]
    assert max(map(len, whole.splitlines())) > 30
    narrow = computer.screen(*command.split(), size=(30, 200))
    assert narrow.wait() == 0 and re.search(r"[-+ ]\d", narrow.text)
    assert max(map(wcswidth, narrow.raw.decode().splitlines())) <= 30
    assert set(narrow.text.split()) <= set(whole.split())


def test_a_game_with_no_rebuys_ends_early_and_the_host_exits(computer):
    host = computer.host("--hands", 500, "--no-rebuy", "--chips", 2, "--ante", 1, "--bots", 1)
    ann = computer.call(host, "Ann", bot=True)
    ann.play_until(lambda: ann.closed)
    assert ann.messages[-1]["type"] == "over" and host.wait() == 0


def test_a_killed_host_resumes_and_its_clients_rejoin_by_themselves(computer):
    host = computer.host("--players", 3, "--bots", 1)
    computer.start("bot", host.address)
    ann = computer.start("join", host.address, "--name", "Ann")
    play_until(lambda: "Your closed card" in ann.out, ann)
    card = ann.expect(r"closed card is the \w+ of \w+")[0]
    host.kill()
    ann.expect("Reconnecting")
    assert "--bots 1, not 2" in computer.run(*host.process.args[3:], "--bots", 2).err
    again = computer.host("--players", 3, "--bots", 1, port=host.port)
    ann.expect("Connected again")
    ann.type("state")
    ann.expect(card)
    play_until(lambda: "Hand 3." in ann.out, ann)
    assert "resumed the saved game at hand 1" in again.err and "With no answer" not in ann.out


def test_a_timed_tournament_outlasts_a_kill_and_any_game_can_be_picked(computer):
    host = computer.host("--style", "tournament", "--minutes", 90, "--chips", 50)
    ann, _ = computer.call(host, "Ann"), computer.call(host, "Bob")
    ann.until(lambda: ann.turn)
    host.kill()
    other = computer.host("--new", "--bots", 2, "--pace", 1)
    computer.call(other, "Watcher", watch=True)
    other.kill()
    assert "fifteen host --game 1" in computer.run("play", "--game", 1).err
    again = computer.call(computer.host("--game", 1), "Ann", token=ann.token)
    assert again.messages[0]["rules"] == ann.messages[0]["rules"]
    assert (again.table["game"], again.table["pot"]) == (ann.table["game"], 4)
    assert 5000 < again.table["last_hand_in"] < ann.table["last_hand_in"] <= 5400


@pytest.mark.skipif(sys.platform == "win32", reason="stops a process")
def test_a_host_that_was_suspended_times_nobody_out(computer):
    host = computer.host("--turn-time", 2)
    ann, _ = computer.call(host, "Ann"), computer.call(host, "Bob")
    ann.until(lambda: ann.turn)
    seq = ann.state["seq"]
    host.process.send_signal(signal.SIGSTOP)
    time.sleep(2.5)
    host.process.send_signal(signal.SIGCONT)
    ann.until(lambda: ann.state["seq"] > seq)
    after = next(state for state in ann.all("state") if state["seq"] == seq + 1)
    assert after["events"] == [] and 1 < after["table"]["turn"]["seconds"] <= 2


@pytest.mark.skipif(sys.platform == "win32", reason="limits a process's files")
def test_a_disk_that_really_refuses_pauses_play_until_it_has_room(computer):
    import resource

    if not hasattr(resource, "prlimit"):
        pytest.skip("needs prlimit")
    host = computer.host()
    ann, bob = computer.call(host, "Ann"), computer.call(host, "Bob")
    ann = bob if bob.is_asked else ann
    ann.until(lambda: ann.is_asked)
    unlimited = resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (1, unlimited[1]))
    turn = ann.turn
    ann.send("act", turn=turn["id"], action="bet", amount=50)
    ann.until(lambda: ann.errors)
    assert (ann.errors, ann.turn) == (["cannot_save"], turn)
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, unlimited)
    ann.until(lambda: ann.turn != turn)
    assert any(move["amount"] == 50 for move in ann.events("move"))


def test_a_log_that_nobody_reads_holds_up_nobody(computer):
    command = [*FIFTEEN, "host", "--headless", "--bind", "127.0.0.1", "--port", "0"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=computer.env, stdout=pipe, stderr=pipe) as host:
        try:
            port = int(host.stdout.readline().rpartition(b":")[2])
            for _ in range(500):  # each visit logs some 300 bytes, and a pipe holds 65,536
                with Caller(port, "焼" * 24).socket as visit:
                    visit.sendall(frame({"type": "leave"}))
                    while visit.recv(4096):
                        pass
            host.terminate()
            assert host.wait(30) == 0 or sys.platform == "win32"
        finally:
            host.kill()
