"""The computer stays awake while a game has people in it."""

import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from wakepy import keep

from fifteen.awake import staying_awake
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.player import Player
from tests.support.processes import eventually


@pytest.fixture
def asked(monkeypatch):
    """What the system has been asked for, in order."""
    calls = []

    def fake(name):
        @contextmanager
        def mode(on_fail):
            calls.append(name)
            yield
            calls.append("let go")

        return mode

    monkeypatch.setattr("fifteen.awake._POLL_SECONDS", 0.005)
    for name in ("running", "presenting"):
        monkeypatch.setattr(keep, name, fake(name))
    return calls


def host_of(ledger):
    return SimpleNamespace(tables={"main": SimpleNamespace(game=SimpleNamespace(ledger=ledger))})


def test_it_lasts_from_the_first_person_until_the_last_has_gone(asked):
    ledger = Ledger("main", players={"Bot": Player("Bot", bot=True, seat=0)})
    with staying_awake(host_of(ledger), keeps_screen_on=False):
        time.sleep(0.1)
        assert asked == []
        ann = ledger.players["Ann"] = Player("Ann", seat=1, on_phone=True)
        eventually(lambda: asked)
        ann.presence = "dropped"  # her phone is locked
        time.sleep(0.1)
        assert asked == ["running"]
        ledger.stage = "over"
        eventually(lambda: asked == ["running", "let go"])
        ann.presence = "connected"
        eventually(lambda: len(asked) == 3)
    assert asked == ["running", "let go"] * 2


def test_a_system_that_fails_is_asked_again_and_stops_nothing(asked, monkeypatch):
    def fail(on_fail):
        asked.append("failed")
        raise RuntimeError

    monkeypatch.setattr(keep, "presenting", fail)
    ledger = Ledger("main", players={"Ann": Player("Ann", seat=0)})
    with staying_awake(host_of(ledger), keeps_screen_on=True):
        eventually(lambda: len(asked) > 1)
    assert set(asked) == {"failed"}
