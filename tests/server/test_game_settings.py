"""A game's settings: changed by its owner, saved with it, and given again on the command line."""

import shutil
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path

import click
import pytest

from fifteen.game_options import GameChoice
from fifteen.own_game import saved_game
from fifteen_server.game.sealed import SealedDeal
from fifteen_server.settings import HostOptions
from fifteen_server.storage.folder import latest_unfinished
from tests.support.room import frame
from tests.support.saving import open_latest

SAVED = Path(__file__).parent / "saved"


def rules_of(peer):
    return next(m["rules"] for m in peer.messages[::-1] if "rules" in m)


async def test_the_owner_changes_any_setting_in_the_lobby_and_every_guest_stays(room):
    await room.open(own_name="Hal", players=None, bots=1)
    hal = await room.join("Hal", token=room.host.own_token)
    ann, bob = await room.join("Ann"), await room.join("Bob")
    await bob.drop()
    new = {"chips": 30, "limit": "pot", "rebuy": False, "hands": 4, "pace": 2, "hints": True}
    new |= {"minutes": 45, "bot_level": "easy"}
    await hal.send("new_game", bots=2, **new)
    assert rules_of(ann) == rules_of(ann) | new and ann.table["stage"] == "lobby"
    assert len(ann.names) == 5 and set(ann.stacks.values()) == {30} and not ann.all("over")
    assert (await room.join("?", token=bob.token)).name == "Bob"
    await hal.send("start")
    assert ann.table["last_hand_in"] == 45 * 60


async def test_guests_see_a_set_finishing_time_in_the_lobby(room):
    await room.open(players=3)
    ann = await room.join("Ann")
    await ann.send("new_game", last_hand_in=600)
    await ann.send("new_game", chips=5)
    assert ann.table["last_hand_in"] == 600


async def test_an_ante_over_the_stack_is_refused_by_the_host_and_the_command(room, tmp_path):
    ann, _ = await room.seat("Ann", "Bob")
    await ann.send("new_game", ante=500)
    assert ann.errors == ["bad_message"]
    choice = GameChoice({"ante": 500}, data_dir=tmp_path)
    with (
        pytest.raises(click.BadParameter, match="more than a stack"),
        saved_game("solo", choice, HostOptions()),
    ):
        pass


async def test_a_number_of_hands_ends_the_game_but_not_the_host(room):
    ann, _ = await room.seat("Ann", "Bob", hands=1, exits_when_over=False)
    await room.play_until(lambda: ann.all("over"))
    await ann.send("new_game")
    await room.play_until(lambda: len(ann.all("over")) == 2)
    assert not room.stopped.is_set()


async def test_a_game_keeps_its_settings_except_those_that_are_given_again(room, saving):
    await saving.start(rebuy=False, hints=True, hands=9)
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await ann.send("adjust", turn_time=25, pace=3)
    await saving.start(pace=0.5)
    kept = {"rebuy": False, "hints": True, "hands": 9, "turn_time": 25, "pace": 0.5}
    rules = rules_of(await room.join("Ann", token=ann.token))
    assert rules == rules | kept


async def test_a_change_after_a_new_game_is_called_holds_in_it(room):
    ann, _ = await room.seat("Ann", "Bob")
    await ann.send("new_game", chips=50)
    await ann.send("adjust", turn_time=25)
    await room.play_until(lambda: rules_of(ann)["chips"] == 50)
    assert rules_of(ann)["turn_time"] == 25


@pytest.mark.parametrize("fixture", ["format-1", "format-2"])
def test_an_old_solo_game_keeps_the_settings_of_solo_play(tmp_path, fixture):
    (tmp_path / "games").mkdir()
    shutil.copy(SAVED / fixture / "hosted-00001.db", tmp_path / "games/solo-00001.db")
    for _ in range(2):
        with closing(open_latest(tmp_path, "solo")[0]) as journal:
            [(game, _)] = journal.resumed
        assert (game.rules.turn_time, game.rules.rebuy, game.rules.hints) == (None, False, True)


def test_the_proofs_of_a_resumed_hand_are_checked_once(tmp_path, monkeypatch):
    shutil.copytree(SAVED / "format-2-sealed", tmp_path / "games")
    replays, replay = [], SealedDeal.replay
    monkeypatch.setattr(SealedDeal, "replay", lambda *a: replays.append(a) or replay(*a))
    with closing(open_latest(tmp_path)[0]) as journal:
        assert journal.resumed[0][0].sealed and len(replays) == 1


@pytest.mark.parametrize("minutes_late", [3, 120])
async def test_the_same_until_resumes_a_game_after_that_time(
    room, saving, monkeypatch, minutes_late
):
    until = (time.time() // 60 + 10) * 60
    await saving.start(until=until)
    await room.join("Ann"), await room.join("Bob")
    await saving.kill()
    monkeypatch.setattr(time, "time", lambda: until + 60 * minutes_late)
    typed = f"{datetime.fromtimestamp(until):%I:%M%p}"
    choice = GameChoice(data_dir=saving.folder, until=typed)
    with saved_game("hosted", choice, HostOptions()) as (journal, _):
        assert journal.resumed[0][0].ledger.finish_at == until


async def test_a_game_that_was_set_aside_resumes_only_when_asked_for(room, saving):
    old = (await saving.start(has_password=True)).path
    await room.join("Ann"), await room.join("Bob")
    await saving.start(new=True, hands=1, exits_when_over=False)
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await room.play_until(lambda: ann.all("over"))
    assert not (await saving.start()).resumed
    assert (await saving.start(game=old, has_password=True)).resumed
    await saving.kill()
    assert latest_unfinished(saving.folder, "hosted")[0].path == old


async def test_a_missing_folder_is_a_failure_to_save(room, saving):
    await saving.start()
    ann, _ = await room.join("Ann"), await room.join("Bob")
    moved = (saving.folder / "games").rename(saving.folder / "elsewhere")
    await ann.act("bet", 5)
    assert (ann.errors, ann.table["pot"]) == (["cannot_save"], 0)
    moved.rename(saving.folder / "games")
    await room.wait(2)
    assert ann.table["pot"] == 5


async def test_bots_that_are_replaced_before_they_connect_stay_away(room):
    await room.open(own_name="Hal", players=None)
    hal = await room.join("Hal", token=room.host.own_token)
    await hal.write(b"".join(frame({"type": "new_game", "bots": n}) for n in (3, 2, 1)))
    await room.wait(5)
    assert len(hal.names) == 2


async def test_a_finishing_time_of_another_evening_ends_no_further_table(room, saving, monkeypatch):
    until = time.time() + 600
    await saving.start(until=until)
    await room.join("Ann"), await room.join("Bob")
    monkeypatch.setattr(time, "time", lambda: until + 86_400)
    await saving.start(tables=2)
    cy, _ = await room.join("Cy", table="red"), await room.join("Dee", table="red")
    assert (cy.table["stage"], cy.table["last_hand_in"]) == ("running", None)
