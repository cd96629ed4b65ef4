"""Which saved seat a name means, and files of tokens that are old, busy or damaged."""

import os
import shutil
import stat
import sys
from itertools import count
from pathlib import Path

import pytest

from fifteen_client.net.endings import WhichSeat
from fifteen_client.net.seat_file import SeatFile, StorageError
from fifteen_client.net.seat_folder import FolderTokens

HOST = "ab" * 32
RELEASED = Path(__file__).parent / "saved" / "seats-0.1.0"


@pytest.fixture
def join(tmp_path):
    """Opens the tokens as a terminal would, and is seated if `seated_as` is given."""
    opened, seconds = [], count(1)

    def join(name, seated_as=None, *, moves=False, game="tonight", host=HOST, **options):
        opened.append(tokens := FolderTokens(tmp_path / "seats", name, **options))
        tokens.open(host)
        if seated_as:
            tokens.keep("main", f"{seated_as} {game}", seated_as)
            tokens.note_game(game, wants_seat=True)
            if moves:
                tokens.note_move()
            os.utime(tokens.file.path, (0, next(seconds)))  # a file's own clock is too coarse
        return tokens

    yield join
    for tokens in opened:
        tokens.close()


def is_new(token):
    return len(token) == 32


def close(*terminals):
    for tokens in terminals:
        tokens.close()


def test_a_token_is_used_only_by_its_name_and_by_one_client_at_a_time(join, tmp_path):
    first = join("Ann", "Ann")
    assert is_new(join("Ann").token_for(None))
    first.close()
    others = [join("Bob"), join("Ann", host="cd"), join("ANN")]
    bob, elsewhere, ann = (tokens.token_for(None) for tokens in others)
    assert is_new(bob) and is_new(elsewhere) and ann == "Ann tonight"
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
    assert is_new(join("Sasha 2").token_for(None))


def test_a_file_of_the_first_release_keeps_working(join, tmp_path):
    shutil.copytree(RELEASED, tmp_path / "seats")
    tokens = join("АННА")
    assert [tokens.token_for(table) for table in ("main", None)] == ["first-token", "second-token"]
    tokens.keep("Main", "first-token", "Анна")
    tokens.close()
    again = join("Анна")
    assert [again.token_for(table) for table in ("side", None)] == ["second-token", "first-token"]


def test_a_bot_is_asked_no_question(join):
    close(join("Ann", "Ann", moves=True), join("Ann", "Ann 2", moves=True))
    taken = [join("Ann", asks=False).token_for(None) for _ in range(2)]
    assert taken == ["Ann 2 tonight", "Ann tonight"]


def test_a_token_that_was_never_welcomed_does_not_hide_a_seat(join):
    seated, refused = join("Ann", "Ann"), join("Ann")
    refused.token_for(None)
    close(seated, refused)
    assert join("Ann").token_for(None) == "Ann tonight"


def test_a_seat_that_two_terminals_have_had_goes_with_the_file_of_the_last_to_sit(join):
    first = join("Ann", "Ann")
    first.keep("blue", "blue token", "Ann")
    second = join("Ann")
    second.keep("main", second.token_for("main"), "Ann")
    assert is_new(join("Ann").token_for("main"))  # a third terminal is another player
    os.utime(first.file.path, (0, 2**31 - 1))
    close(first, second)
    (again := FolderTokens(first.file.path.parent, "Ann")).open(HOST, "main")
    again.close()
    assert (again.file.path, again.token_for("main")) == (second.file.path, "Ann tonight")


def test_an_empty_file_is_used_as_a_new_one(join):
    (tokens := join("Ann", "Ann")).close()
    tokens.file.path.write_bytes(b"")
    (again := join("Ann", "Ann", game="tomorrow")).close()
    assert again.notices == [] and join("Ann").token_for(None) == "Ann tomorrow"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"rubbish" * 1000,
        lambda data: data[:5000],
        lambda data: data[:4096] + bytes(4096) + data[8192:],
    ],
)
def test_a_damaged_file_is_named_and_left_as_it_is(join, damage):
    (tokens := join("Ann", "Ann")).close()
    path = tokens.file.path
    path.write_bytes(damaged := damage(path.read_bytes()))
    (again := join("Ann", "Ann 2")).close()
    [notice] = again.notices
    assert notice.kind == "seat_unreadable" and f"{path} is damaged" in notice.text
    assert path.read_bytes() == damaged and not again.is_unsaved
    assert (later := join("Ann")).token_for(None) == "Ann 2 tonight" and later.notices == []


def test_a_file_that_cannot_be_opened_is_not_called_damaged(join):
    (tokens := join("Ann", "Ann")).close()
    tokens.file.path.unlink()
    tokens.file.path.mkdir()
    assert "cannot be used (" in join("Ann").notices[0].text


def test_a_read_only_file_still_gives_its_seat_and_only_a_new_seat_is_warned_of(join, monkeypatch):
    def refuse(file, seats):
        raise StorageError("it is read-only")

    join("Ann", "Ann").close()
    with monkeypatch.context() as patch:
        patch.setattr(SeatFile, "write", refuse)
        tokens = join("Ann")
        tokens.keep("main", tokens.token_for(None), "Ann")
        tokens.note_game("tomorrow", wants_seat=True)
        assert tokens.notices == [] and not tokens.is_unsaved
        tokens.keep("blue", token := tokens.token_for("blue"), "Ann")
        tokens.note_move()
        assert [notice.kind for notice in tokens.notices] == ["seat_unsaved"] and tokens.is_unsaved
    tokens.close()  # by when the cause is mended
    assert not tokens.is_unsaved and join("Ann").token_for("blue") == token


def test_a_lock_full_of_rubbish_does_no_harm(join):
    (tokens := join("Ann", "Ann")).close()
    tokens.file.path.with_suffix(".lock").write_bytes(b"rubbish")
    assert join("Ann").token_for(None) == "Ann tonight"


def test_with_nowhere_to_save_the_seat_lasts_as_long_as_the_program(join, tmp_path):
    (tmp_path / "seats").write_text("not a folder")
    tokens = join("Ann")
    tokens.keep("main", "secret", "Ann")
    assert tokens.token_for("main") == "secret" and tokens.is_unsaved
