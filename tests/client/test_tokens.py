"""Which saved seat a name means, and files of tokens that are old, busy or damaged."""

import os
import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from fifteen_client.net.endings import SessionEnded, WhichSeat
from fifteen_client.net.tokens import Tokens

HOST = "ab" * 32
RELEASED = Path(__file__).parent / "saved" / "seats-0.1.0"


@pytest.fixture
def join(tmp_path):
    """Opens the tokens as a terminal would, and is seated if `seated_as` is given."""
    opened, seconds = [], count(1)

    def join(name, seated_as=None, *, moves=False, game="tonight", host=HOST, **options):
        opened.append(tokens := Tokens(name, tmp_path / "seats", **options))
        tokens.open(host)
        if seated_as:
            tokens.keep("main", f"{seated_as} {game}", seated_as)
            tokens.note_game(game)
            if moves:
                tokens.note_move()
            os.utime(tokens.file.path, (0, next(seconds)))  # a file's own clock is too coarse
        return tokens

    yield join
    for tokens in opened:
        tokens.close()


def close(*terminals):
    for tokens in terminals:
        tokens.close()


def test_a_token_is_used_only_by_its_name_and_by_one_client_at_a_time(join, tmp_path):
    first = join("Ann", "Ann")
    assert join("Ann").token_for(None) is None
    first.close()
    others = [join("Bob"), join("Ann", host="cd"), join("ANN")]
    assert [tokens.token_for(None) for tokens in others] == [None, None, "Ann tonight"]
    if sys.platform != "win32":
        modes = {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "seats").iterdir()}
        assert modes == {0o600}


@pytest.mark.parametrize(
    ("played", "meant"), [("Ann", "Ann"), ("Ann 2", "Ann 2"), ("neither", "Ann")]
)
def test_after_joining_twice_by_mistake_the_seat_that_was_played_is_meant(join, played, meant):
    close(*[join("Ann", name, moves=name == played) for name in ["Ann", "Ann 2"]])
    assert join("Ann").token_for(None) == f"{meant} tonight"


def test_where_two_seats_were_played_it_asks(join):
    close(join("Ann", "Ann", moves=True), join("Ann", "Ann 2", moves=True))
    with pytest.raises(WhichSeat) as question:
        join("Ann")
    assert question.value.names == ("Ann 2", "Ann")
    assert join("Ann", seat="Ann").token_for(None) == "Ann tonight"
    assert join("Ann").token_for(None) == "Ann 2 tonight"


def test_a_seat_from_an_earlier_game_raises_no_question(join):
    close(*[join("Ann", name, moves=True, game="last week") for name in ["Ann", "Ann 2"]])
    join("Ann", "Ann", seat="Ann").close()
    assert join("Ann").token_for(None) == "Ann tonight"


@pytest.mark.parametrize("typed", ["Sasha", "sasha 2"])
def test_a_numbered_seat_answers_to_both_names(join, typed):
    join("Sasha", "Sasha 2").close()
    assert join(typed).token_for(None) == "Sasha 2 tonight"


def test_a_name_that_a_seat_no_longer_has_does_not_take_it(join):
    join("Sasha", "Sasha 2", game="last week").close()
    join("Sasha", "Sasha").close()
    assert join("Sasha 2").token_for(None) is None


def test_a_file_of_the_first_release_keeps_working(join, tmp_path):
    shutil.copytree(RELEASED, tmp_path / "seats")
    tokens = join("АННА")
    assert [tokens.token_for(table) for table in ("main", None)] == ["first-token", "second-token"]
    tokens.keep("Main", "first-token", "Анна")
    tokens.close()
    again = join("Анна")
    assert [again.token_for(table) for table in ("side", None)] == ["second-token", "first-token"]


def test_a_file_that_the_first_release_is_using_is_left_to_it(join, tmp_path):
    [path] = shutil.copytree(RELEASED, tmp_path / "seats").iterdir()
    with closing(sqlite3.connect(path)) as theirs:
        theirs.execute("BEGIN EXCLUSIVE")
        assert join("Анна").token_for(None) is None


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"rubbish" * 1000,
        lambda data: data[:5000],
        lambda data: data[:4096] + bytes(4096) + data[8192:],
    ],
)
def test_a_damaged_file_is_named_and_left_as_it_is(join, damage):
    (tokens := join("Ann", "Ann")).close()
    path = tokens.file.path
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(SessionEnded, match="is damaged: delete it") as ending:
        join("Ann")
    assert str(path) in str(ending.value) and path.read_bytes() == damaged
    path.unlink()
    assert join("Ann").token_for(None) is None


def test_a_file_that_cannot_be_opened_is_not_called_damaged(join):
    (tokens := join("Ann", "Ann")).close()
    tokens.file.path.unlink()
    tokens.file.path.mkdir()
    with pytest.raises(SessionEnded, match=r"cannot be used: (Is a directory|Permission denied)"):
        join("Ann")


def test_a_lock_full_of_rubbish_does_no_harm(join):
    (tokens := join("Ann", "Ann")).close()
    tokens.file.path.with_suffix(".lock").write_bytes(b"rubbish")
    assert join("Ann").token_for(None) == "Ann tonight"


def test_with_nowhere_to_save_the_seat_lasts_as_long_as_the_program(join, tmp_path):
    (tmp_path / "seats").write_text("not a folder")
    tokens = join("Ann")
    tokens.keep("main", "secret", "Ann")
    assert tokens.token_for("main") == "secret"
