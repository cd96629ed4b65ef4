"""The keeper's file: what reaches the disk before each send, and what a released version saved."""

import os
import shutil
import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from fifteen_client.net.keeper import memory
from fifteen_protocol.messages import You
from tests.deal.puppeteer import ANN, BOB

SAVED = Path(__file__).parent / "saved"
quickly = pytest.mark.usefixtures("quick_arithmetic")


@quickly
def test_the_file_is_private_outlasts_a_torn_write_and_holds_only_the_latest_deal(drawing):
    card, first = drawing.seen.you.card, drawing.log.id
    drawing.path.write_bytes(drawing.path.read_bytes()[:-20] + b"\xff\0")
    drawing.restart_ann()
    drawing.rejoin()
    assert drawing.seen.you.card == card and first in drawing.path.read_text("latin-1")
    drawing.phase = "ante"
    drawing.start(b"b")
    drawing.ann.answer()
    assert first not in drawing.path.read_text("latin-1")
    assert sys.platform == "win32" or stat.S_IMODE(drawing.path.stat().st_mode) == 0o600


@quickly
@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_the_seed_and_a_pass_are_synced_before_they_are_acted_on(host, monkeypatch, platform):
    synced = []

    def note(how):
        return lambda descriptor, *command: synced.append(
            (how, *command, os.fstat(descriptor).st_size)
        )

    monkeypatch.setattr(memory, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(memory, "os", SimpleNamespace(fsync=note("fsync")))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=note("fcntl"), F_FULLFSYNC=51))
    how = ("fcntl", 51) if platform == "darwin" else ("fsync",)
    host.start()
    assert host.anns_step() and synced == [(*how, host.path.stat().st_size)]
    host.deal(b"b")
    host.ask("play pass", "pass")
    assert synced[-1] == (*how, host.path.stat().st_size) != synced[-2]


@quickly
def test_no_step_goes_out_with_a_seed_that_is_not_saved(host):
    host.path.mkdir()
    host.start()
    assert host.anns_step() is None and host.kinds == ["unsaved"]


@quickly
def test_a_pass_that_could_not_be_saved_is_not_forgotten_by_a_restart(host, monkeypatch):
    def fail(*args, **options):
        raise OSError("No space left on device")

    host.deal()
    monkeypatch.setattr(memory, "_write", fail)
    host.ask("play pass", "pass")
    host.stay()
    host.call_showdown()
    assert host.anns_step() is None
    host.restart_ann()
    host.rejoin()
    assert host.anns_step() is None


def _restart_with(host, name, monkeypatch):
    """Release 0.2.0 wrote these files in this very deal, on the real curve."""
    with monkeypatch.context() as patch:
        patch.setattr("secrets.token_bytes", lambda size: b"\7" * size)
        host.deal()
    host.stay()
    shutil.copy(SAVED / f"0.2.0-{name}.deal", host.path)
    host.restart_ann()
    host.handed_on.clear()
    host.rejoin()
    assert host.seen.you == You(ANN, "2h", 2)


def test_a_released_file_goes_on_with_the_card_that_was_asked_for(host, monkeypatch):
    _restart_with(host, "asked-for-a-card", monkeypatch)
    host.draw(ANN)
    host.draw(BOB)
    host.call_showdown()
    host.end()
    host.show_table(events=[host.showdown_result()])
    assert host.seen.table.seats[ANN].card == "2h" and host.notices == []


def test_a_released_file_keeps_its_pass(host, monkeypatch):
    _restart_with(host, "passed", monkeypatch)
    host.call_showdown()
    assert host.anns_step() is None and host.kinds == ["refused"]
