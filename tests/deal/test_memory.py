"""The keeper's file: what reaches the disk before each send, and what a released version saved."""

import os
import shutil
import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest
from msgspec.structs import replace

from fifteen_client.net.keeper import memory
from fifteen_protocol import private_files
from fifteen_protocol.deal.log import Log
from fifteen_protocol.events import Share
from fifteen_protocol.messages import You
from fifteen_protocol.rules.inputs import ClosedCards
from fifteen_protocol.rules.replay import Replay
from fifteen_server.game.sealed import Entry
from tests.support.mock_host import ANN, BOB, FIRST_HAND, RULES, TO_THE_SHOWDOWN, Declined

SAVED = Path(__file__).parent / "saved"
quickly = pytest.mark.usefixtures("quick_arithmetic")


@quickly
def test_the_file_is_private_outlasts_a_torn_write_and_holds_only_the_latest_hand(host):
    host.deal()
    card, first = host.seen.you.card, host.log.id
    host.path.write_bytes(host.path.read_bytes()[:-20] + b"\xff\0")
    host.restart_ann()
    host.rejoin()
    assert host.seen.you.card == card and first in host.path.read_text("latin-1")
    host.play("play, pass")
    host.begin()
    assert first not in host.path.read_text("latin-1")
    assert sys.platform == "win32" or stat.S_IMODE(host.path.stat().st_mode) == 0o600


@quickly
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_a_file_that_is_deleted_in_a_hand_comes_back_private(host):
    host.deal()
    host.path.unlink()
    host.play("pass, pass")  # the redeal saves a new seed
    assert stat.S_IMODE(host.path.stat().st_mode) == 0o600


@quickly
def test_a_long_hand_saves_and_sends_only_what_is_new(host):
    rules = replace(RULES, chips=1000)
    host.welcome(rules=rules)
    host.begin(stacks=(Share("Ann", 1000), Share("Bob", 1000)))
    host.play(", ".join(f"bet {amount}" for amount in range(1, 401)))
    assert host.path.stat().st_size < 60_000
    host.restart_ann()
    host.rejoin(rules=rules)
    assert host.told == [] and host.seen.table.pot == 803


@quickly
@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_the_seed_is_synced_before_it_is_used(host, monkeypatch, platform):
    synced = []

    def note(how):
        return lambda descriptor, *command: synced.append(
            (how, *command, os.fstat(descriptor).st_size)
        )

    monkeypatch.setattr(private_files, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(os, "fsync", note("fsync"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=note("fcntl"), F_FULLFSYNC=51))
    how = ("fcntl", 51) if platform == "darwin" else ("fsync",)
    host.begin()
    assert synced[-1] == (*how, host.path.stat().st_size)


@quickly
def test_no_step_goes_out_with_a_seed_that_is_not_saved(host):
    host.path.mkdir()
    with pytest.raises(Declined):
        host.begin()
    assert host.told == ["unsaved"]


@quickly
def test_a_pass_that_could_not_be_saved_is_not_undone_by_a_restart(host, monkeypatch):
    def fail(*args, **options):
        raise OSError("No space left on device")

    host.deal()
    host.play("play, play, bet 5, bet 10")
    monkeypatch.setattr(memory, "_append", fail)
    monkeypatch.setattr(memory, "write_privately", fail)
    host.answer("pass")
    host.restart_ann()
    host.record("call", "enough", "enough!")
    host.rejoin()
    host.job("stay", ANN, BOB)
    with pytest.raises(Declined):
        host.job("show")


def _restart_with(host, name, *moves):
    """Each file was written in this very deal, on the real curve, with Ann's seed all sevens."""
    host.replay = Replay.begin(FIRST_HAND)
    start = b"a" * 16 + bytes([ANN, BOB])
    host.log, host.entries = Log.start(start), [Entry("start", start)]
    for order in None, bytes([ANN, BOB, 2]):
        if order:
            host.enter("deal", order)
        while (due := host.log.due) is not None:
            host.enter("step", host.log.make_step(b"\7" * 32 if due == ANN else bytes([due])))
    host.rewrite(stacks=(*FIRST_HAND.stacks, Share("Cy", 100)), seats=(0, 1, 2))
    host.record("check", "check", "check", ClosedCards((None,) * 3), *moves)
    host.enter("stay", bytes([ANN, BOB, 2]))
    shutil.copy(SAVED / f"{name}.deal", host.path)
    host.restart_ann()
    host.rejoin()
    assert host.seen.you == You(ANN, "2h", 2)


ALL_STAY = "play", "play", "play", "bet 5", "call", "call", "enough", "enough"


@pytest.mark.parametrize("name", ["0.2.0-asked-for-a-card", "with-a-record"])
def test_a_saved_file_goes_on_with_the_card_that_was_asked_for(host, name):
    _restart_with(host, name, *ALL_STAY, "draw")
    host.give_cards()
    host.restart_ann()
    host.rejoin()
    host.play("enough")
    assert host.seen.table.seats[ANN].card == "2h" and host.told == []


def test_a_released_file_keeps_its_pass(host):
    _restart_with(host, "0.2.0-passed", *ALL_STAY, "enough")
    with pytest.raises(Declined):
        host.job("show")
    assert host.told == ["refused"]


def _upgrade_from_0_3_0(host, **changes):
    """Restart Ann with the line that release 0.3.0 would have saved of the present deal."""
    deal = memory.MemoryFile(host.path).memories["game"].deal
    line = {"log": deal.log, "seat": ANN, "seed": deal.seed, "head": deal.head, "game": "game"}
    host.path.write_bytes(msgspec.json.encode(line | {"has_unlocked": True} | changes))
    host.restart_ann()
    host.welcome()


@quickly
def test_a_released_files_deal_waits_while_another_game_is_played(host):
    host.deal()
    host.play("play, play")
    card, set_aside = host.seen.you.card, (host.replay, host.log, host.entries)
    _upgrade_from_0_3_0(host)
    host.replay = None
    host.begin(game="another")
    host.play("bet 1, pass")
    host.replay, host.log, host.entries = set_aside
    host.restart_ann()
    host.rejoin()
    host.play("bet 5, call, enough, enough")
    assert host.seen.table.seats[ANN].card == card and host.told == []


@quickly
@pytest.mark.parametrize("why", ["it is over", "it was in another game", "a hand has come since"])
def test_a_released_files_deal_does_not_vouch_for_another_hand(host, why):
    host.deal()
    host.play(TO_THE_SHOWDOWN)
    old_deal = host.log, host.entries
    game = "another" if why == "it was in another game" else "game"
    _upgrade_from_0_3_0(host, is_over=why == "it is over", game=game)
    if why == "a hand has come since":
        host.begin()
    host.log, host.entries = old_deal
    host.rewrite(0, number=2)
    host.record("bet 50", "call", ClosedCards((None, None)), *TO_THE_SHOWDOWN.split(", "))
    host.record_showing()
    host.rejoin()
    assert "moved_elsewhere" in host.told


@quickly
@pytest.mark.parametrize("game", ["game", None])  # 0.2.0 saved none
def test_a_released_files_seed_goes_with_the_next_hand(host, game):
    host.deal()
    host.play("play, pass")
    old_log = host.log.id
    _upgrade_from_0_3_0(host, game=game)
    host.begin()
    assert old_log not in host.path.read_text()
