"""Browsers keep their seats in a game that 0.3.0 saved.

That release wrote the files, and was killed in mid-hand. Ann, Ann 2 and Bob are in browsers, and Cy
came by SSH. After a restart, Bob's browser gave another name, and so it also sits as Robert.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from fifteen_server.audience import hash_token
from fifteen_server.storage import savefile, web_seats
from tests.support.saving import open_latest

SAVED = Path(__file__).parent / "saved/0.3.0-guests"
SECRETS = {"Ann": "a1" * 24, "Ann 2": "a2" * 24, "Bob": "b0" * 24}
CARDS = {"Ann": "2h", "Ann 2": "3c", "Bob": "6s"}
SEATS = (SAVED / "web_seats.json").read_text("utf-8")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAVED, tmp_path / "data")


@pytest.fixture
def ledger(folder):
    [game] = savefile.read_games(folder / "games/hosted-00001.db")
    return game.ledger


def resumed_players(folder):
    with closing(open_latest(folder)[0]) as journal:
        [(game, _)] = journal.resumed
    return game.ledger.players


async def test_a_browsers_secret_fetches_its_card_and_its_old_token_does_not(room, saving, folder):
    await saving.start()
    for name, secret in SECRETS.items():
        peer = await room.join("?", token=secret)
        assert (peer.messages[0]["name"], peer.you["card"]) == (name, CARDS[name])
    for seat in json.loads(SEATS):
        peer = await room.join("Eve", token=seat["tables"]["main"]["token"])
        assert peer.messages[0]["name"].startswith("Eve")
    assert (folder / "web_seats.json").read_text("utf-8") == SEATS


async def test_once_the_game_is_saved_again_the_file_is_not_needed(room, saving, folder):
    await saving.start()
    await room.join("?", token=SECRETS["Ann"])
    (folder / "web_seats.json").unlink()
    await saving.start()
    assert (await room.join("?", token=SECRETS["Bob"])).you["card"] == CARDS["Bob"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_the_players_in_browsers_are_converted(folder, ledger, encoding):
    (folder / "web_seats.json").write_text(SEATS.replace("127.0.0.1", "10.0.0.7"), encoding)
    players = resumed_players(folder).values()
    assert {p.name: (p.token_hash, p.on_phone, p.address, p.asked_name) for p in players} == {
        "Ann": (hash_token(SECRETS["Ann"]), True, "10.0.0.7", None),
        "Ann 2": (hash_token(SECRETS["Ann 2"]), True, "10.0.0.7", "Ann"),
        "Bob": (hash_token(SECRETS["Bob"]), True, "10.0.0.7", None),
        "Robert": (None, True, "10.0.0.7", None),
        "Cy": (ledger.players["Cy"].token_hash, False, "127.0.0.1", None),
    }


@pytest.mark.parametrize(("field", "value"), [("presence", "left"), ("seat", None)])
def test_a_key_passes_over_a_player_who_left_or_has_no_seat(folder, ledger, field, value):
    setattr(ledger.players["Bob"], field, value)
    web_seats.convert_players(folder, [ledger])
    assert ledger.holder_of(hash_token(SECRETS["Bob"])).name == "Robert"
    assert ledger.players["Bob"].token_hash is None


def test_a_key_that_has_a_holder_gets_no_second_one(folder, ledger):
    key = ledger.players["Robert"].token_hash = hash_token(SECRETS["Bob"])
    web_seats.convert_players(folder, [ledger])
    assert [p.name for p in ledger.players.values() if p.token_hash == key] == ["Robert"]


@pytest.mark.parametrize("text", ["", SEATS[:400], "{}", "[7]"], ids=len)
def test_a_damaged_file_is_reported_and_kept_and_works_once_mended(folder, caplog, text):
    path = folder / "web_seats.json"
    path.write_text(text, "utf-8")
    assert not resumed_players(folder)["Ann"].on_phone
    assert "web_seats.json is damaged" in caplog.text
    assert path.read_text("utf-8") == text
    path.write_text(SEATS, "utf-8")
    assert resumed_players(folder)["Ann"].token_hash == hash_token(SECRETS["Ann"])
