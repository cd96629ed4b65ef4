"""Each mistake that docs/PROTOCOL.md warns of fails a scene of `fifteen check`."""

import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from fifteen.authors.check.scenes import SCENES
from fifteen.commands.check import command
from tests.support.forked import running_forked

CLIENT = Path(__file__).parents[2] / "support/flawed_client.py"


def check(flaw, *options):
    words = [*options, "--", sys.executable, str(CLIENT), flaw]
    return CliRunner().invoke(command, words, standalone_mode=False)


def test_the_client_passes_every_scene_that_applies_when_it_has_no_flaw():
    checked = check("none", "--timeout", "30")
    assert checked.output.count("ok   ") == len(SCENES) - 1, checked.output
    assert checked.return_value == 0 and checked.output.splitlines()[-2:] == [
        "skipped rejoining where another certificate answers (it does not use TLS)",
        "The client passes, with 1 scene skipped.",
    ]


def test_our_own_bot_passes_every_scene(monkeypatch):
    monkeypatch.setattr("fifteen.authors.check.runner.running", running_forked)
    checked = CliRunner().invoke(command, ["--timeout", "30", "bot"], standalone_mode=False)
    assert checked.return_value == 0, checked.output
    assert checked.output.count("ok   ") == len(SCENES), checked.output


@pytest.mark.parametrize(
    ("habit", "scene", "says"),
    [
        ("is a person", "stays open", "it is not a bot"),
        ("never rejoins", "by token", "optional, and the command exited with status 0"),
        ("forgets its token", "marked retry", "optional, and it came back without its token"),
    ],
)
def test_a_scene_that_does_not_apply_is_skipped(habit, scene, says):
    checked = check(habit, "--scene", scene, "--timeout", "30")
    assert checked.return_value == 0 and checked.output.startswith("skipped"), checked.output
    assert says in checked.output


@pytest.mark.parametrize(
    ("flaw", "scene", "says"),
    [
        ("little-endian", "hello, and", "looks little-endian"),
        ("says hello twice", "hello, and", "a second `hello`"),
        ("expects a card", "hello, and", "TypeError"),
        ("gives a call an amount", "hello, and", "`amount` goes with `bet`"),
        ("reads a frame at one go", "frames split", '"Frames"'),
        ("drops what follows a frame", "frames joined", "nothing"),
        ("has a small buffer", "a long frame", "incomplete input"),
        ("has signed 32-bit numbers", "large numbers", "AssertionError"),
        ("knows only today's types", "unknown fields", "KeyError"),
        ("stops at an unknown code", "unknown fields", "Play on."),
        ("expects a dealer", "lobby", "TypeError"),
        ("expects a clock", "lobby", "TypeError"),
        ("expects a seat", "a full table", "TypeError"),
        ("expects a seat", "after the end", "TypeError"),
        ("indexes seats", "gaps", "IndexError"),
        ("keeps the name that it asked for", "taken", "an `act` for turn"),
        ("expects ASCII", "non-ASCII", "'ascii' codec"),
        ("expects a slice", "void", "IndexError"),
        ("expects a winner", "no winner", "TypeError"),
        ("expects a showdown", "no showdown", "AssertionError"),
        ("raises when it cannot", "short all-in", "`bet` is not legal now"),
        ("ignores the limit", "pot limit", "needs an `amount` from"),
        ("knows only the types of a plain game", "new rules", "KeyError"),
        ("stops at any error", "a refused move", "is not open"),
        ("repeats a refused move", "a refused move", "`flood`"),
        ("remembers its turn after an error", "asked again", "`cannot_save`"),
        ("exits with an error", "end of the game", "exit status 3"),
        ("comes back after over", "end of the game", "it connected again"),
        ("waits for the close", "stays open", "it kept running"),
        ("comes back after full", "refused hello", "it connected again"),
        ("comes back after replaced", "replaced", "it connected again"),
        ("comes back after host_closed", "host stops", "it connected again"),
        ("hangs after a final error", "host stops", "it kept running"),
        ("comes back after new_code", "an unknown code", "it connected again"),
        ("remembers its turn after a welcome", "by token", "lost with the connection"),
        ("gives its token to any certificate", "certificate", "did not issue it"),
    ],
)
def test_a_flaw_fails_its_scene_for_the_right_reason(flaw, scene, says):
    checked = check(flaw, "--scene", scene, "--timeout", "1")
    assert checked.return_value == 1 and checked.output.startswith("FAIL"), checked.output
    assert says in checked.output and "fails 1 scene." in checked.output, checked.output


def test_a_scene_that_does_not_exist_is_refused():
    assert 'No scene has "poker"' in str(check("none", "--scene", "poker").exception)
