"""What the author of a client meets: the examples, `fifteen check`, the API and the arena."""

import importlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

import fifteen
import fifteen_client
from fifteen.authors.check.scenes import SCENES
from fifteen_protocol.decoding import EVENTS, MESSAGES, REQUESTS
from tests.support.processes import FIFTEEN, Caller, eventually

DOCS = Path(__file__).parents[2] / "docs"
PYTHON_EXAMPLE = DOCS / "examples/client.py"


@pytest.fixture(params=["python", "node"])
def example(request, tmp_path):
    if request.param == "python":
        return [sys.executable, PYTHON_EXAMPLE]
    if not (shutil.which("node") and (npm := shutil.which("npm"))):
        pytest.skip("needs Node and npm")
    folder = shutil.copytree(DOCS / "examples", tmp_path / "examples")
    install = [npm, "install", "--no-audit", "--no-fund", "--cache", tmp_path / "npm"]
    subprocess.run(install, cwd=folder, check=True, capture_output=True)
    return ["node", folder / "client.mjs"]


def test_an_example_plays_a_whole_game_and_passes_the_check(computer, example):
    host = computer.host("--bots", 2, "--players", 3, "--hands", 20, "--chips", 10_000)
    player = computer.spawn(*example, host.address)
    assert (player.wait(), host.wait()) == (0, 0) and "Hand 20:" in player.out
    checked = computer.run("check", "--timeout", 30, "--", *example)
    assert checked.status == 0 and checked.out.count("ok   ") == len(SCENES) - 3, checked.out


def test_check_starts_our_own_bot_and_masks_its_token_in_a_trace(computer):
    options = "--trace", "--timeout", 30, "--scene", "by token"
    checked = computer.run("check", *options, "--", *FIFTEEN, "bot", "{host}:{port}")
    assert checked.status == 0 and checked.out.startswith("ok   "), checked.out
    frames = [json.loads(line) for line in checked.err.splitlines()]
    assert {frame["sent"]["token"] for frame in frames if "token" in frame.get("sent", {})} == {
        "***"
    }


def test_check_can_wait_for_a_client_started_by_hand(computer):
    check = computer.start("check", "--port", 0)
    computer.spawn(sys.executable, PYTHON_EXAMPLE, check.expect(r"listening on (\S+)")[1])
    check.expect("ok +hello")


def test_the_bot_on_the_api_page_plays_a_game(computer, tmp_path):
    programs = re.findall(
        r"```python\n(.*?)```", (DOCS / "PYTHON.md").read_text("utf-8"), re.DOTALL
    )
    host = computer.host("--bots", 1, "--hands", 5, "--chips", 10_000)
    watcher = computer.spawn(sys.executable, "-uc", programs[2], host.address)
    watcher.expect("Hand 0")
    bot = computer.spawn(sys.executable, "-c", programs[0], host.address)
    assert (bot.wait(), watcher.wait(), host.wait()) == (0, 0, 0) and "Hand 5" in watcher.out
    measured = computer.spawn(sys.executable, "-c", programs[1])
    assert measured.wait() == 0 and "normal beats timid." in measured.out


def test_the_api_page_names_every_event_class():
    named = re.findall(r"`([A-Z]\w+)` \| `(\w+)`", (DOCS / "PYTHON.md").read_text("utf-8"))
    assert dict(named) == {event.__name__: kind for kind, event in EVENTS.items()}


def test_the_api_page_says_where_to_import_every_name_from():
    page, imports = (DOCS / "PYTHON.md").read_text("utf-8").split("## Imports")
    imported = {}
    for module, names in re.findall(r"^\| `([\w.]+)` \| (.+) \|$", imports, re.MULTILINE):
        for name in re.findall(r"`(\w+)`", names):
            imported[name] = getattr(importlib.import_module(module), name)

    mentioned = set(re.findall(r"`([A-Z][a-z]\w+)[`(]", page)) - {"None", "Path", "ValueError"}
    on_the_wire = {each.__name__ for each in (*EVENTS.values(), *MESSAGES.values())}
    on_the_wire |= {each.__name__ for each in REQUESTS.values()}
    sessions_own = {"Hello", "Step", "DeckEntry", "HandRecord"}
    assert (mentioned | on_the_wire | set(fifteen_client.__all__)) - set(imported) <= sessions_own


def test_the_arena_shows_its_progress_only_on_a_terminal(computer):
    screen = computer.screen("arena", "easy", "guest", "--hands", 7, "--port", 0)
    address = screen.expect(r"(?m)^listening on (\S+)\n")[1]
    computer.spawn(sys.executable, PYTHON_EXAMPLE, address)
    assert screen.wait() == 0 and b"3/7" in screen.raw
    screen.expect(r"Hands .* 7/7.*\nWinnings")
    assert computer.run("arena", "easy", "easy", "--hands", 7).err == ""


@pytest.fixture
def stubborn(tmp_path):
    """A client that never connects or exits, and a function that waits for its process id."""
    if sys.platform == "win32":
        pytest.skip("needs signals")
    file = tmp_path / "pid"
    file.touch()
    script = f"import os, time; open({str(file)!r}, 'w').write(str(os.getpid())); time.sleep(40)"
    return [sys.executable, "-c", script], lambda: int(eventually(file.read_text))


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize(("words", "status"), [(["arena", "easy", "guest"], 1), (["check"], 130)])
def test_a_signal_ends_the_client_too(computer, stubborn, words, status, name):
    client, wait_for_pid = stubborn
    command = computer.start(*words, "--", *client)
    pid = wait_for_pid()
    command.process.send_signal(getattr(signal, name))
    assert command.process.wait(30) == status
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
    command.wait()
    assert "Traceback" not in command.err


def test_under_nohup_a_hangup_leaves_the_match_running(computer):
    if not shutil.which("nohup"):
        pytest.skip("needs nohup")
    arena = computer.spawn("nohup", *FIFTEEN, "arena", "easy", "guest", "--hands", 3, "--port", 0)
    address = arena.expect(r"listening on (\S+)")[1]
    arena.process.send_signal(signal.SIGHUP)
    computer.spawn(sys.executable, PYTHON_EXAMPLE, address)
    assert arena.wait() == 0 and "over 3 hands" in arena.out


def test_a_seed_repeats_a_match_and_nothing_is_saved(computer):
    match = ("arena", "normal", "easy", "easy", "--hands", 60, "--seed", 7, "--json")
    first, second = computer.run(*match), computer.run(*match)
    report = json.loads(first.out)
    assert first.out == second.out and report["hands"] == 60
    assert sum(row["mean"] for row in report["contestants"]) == pytest.approx(0)
    assert not computer.home.exists()
    in_process = fifteen.match("normal", "easy", "easy", hands=60, seed=7)
    assert report == json.loads(msgspec.json.encode(in_process.ranked()))


def test_a_guest_plays_a_match_over_the_ordinary_protocol(computer):
    arena = computer.start("arena", "guest", "normal", "--hands", 40, "--port", 0)
    guest = computer.spawn(sys.executable, PYTHON_EXAMPLE, arena.expect(r"listening on (\S+)")[1])
    assert (arena.wait(), guest.wait()) == (0, 0)
    assert re.search(r"over 40 hands.*\n.*± .*\n.*± .*\n.*(beats|too small to call)", arena.out)


def test_the_arena_starts_its_guests_and_writes_their_hands(computer, tmp_path):
    match = "guest", "easy", "guest", "--hands", 30, "--style", "club", "--json"
    file = tmp_path / "hands.jsonl"
    arena = computer.run(
        "arena", *match, "--write-hands", file, "--", sys.executable, PYTHON_EXAMPLE
    )
    scores = {row["name"]: row for row in json.loads(arena.out)["contestants"]}
    hands = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    assert arena.status == 0 and [hand["number"] for hand in hands] == list(range(1, 31))
    assert [scores[name]["kind"] for name in sorted(scores)] == ["guest", "guest", "easy"]
    for name, score in scores.items():
        won, luck = (sum(hand[key][name] for hand in hands) / 60 for key in ("won", "luck"))
        assert (score["won"], score["mean"]) == pytest.approx((won, won - luck))


@pytest.mark.parametrize(
    ("words", "status", "says"),
    [
        (["guest", "--", sys.executable, "-c", "1 / 0"], 1, "(?s)ZeroDivision.*with status 1"),
        (["guest", "--", "./no-such-program"], 1, "^Cannot run ./no-such-program"),
        (["easy", "--", sys.executable], 2, "^A command needs a guest"),
        (["easy", "--ante", 101], 2, "^An ante of 101 is more than a stack"),
        (["easy", "--write-hands", "no/such/folder"], 1, "^Cannot write no"),
    ],
)
def test_an_arena_that_cannot_begin_says_why(computer, words, status, says):
    arena = computer.run("arena", "easy", *words)
    assert arena.status == status and re.search(says, arena.err), arena.err


@pytest.mark.parametrize(("crashes", "says"), [(True, "closed its"), (False, "no legal move")])
def test_a_guest_that_crashes_or_hangs_ends_the_match(computer, crashes, says):
    arena = computer.start("arena", "easy", "guest", "--port", 0, "--turn-time", 2)
    guest = Caller(int(arena.expect(r"listening on \S+:(\d+)")[1]), "Guest")
    with guest.socket:
        guest.play_until(lambda: guest.table["hand"] >= 4 and guest.is_asked)
        assert all(s["chips"] == 100 for hand in guest.events("hand") for s in hand["stacks"])
        if not crashes:
            arena.wait()
    assert arena.wait() == 1 and f"Guest {says}" in arena.err.replace("made ", "")
    assert f"over {guest.table['hand'] - 1} hands" in arena.out
