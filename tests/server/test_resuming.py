"""A host that is killed and started again."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from fifteen_server.settings import StartError
from fifteen_server.storage import savefile
from fifteen_server.storage.folder import saved_files
from tests.support.saving import open_latest

SAVED = Path(__file__).parent / "saved"
HAND = "bet 2, call, pass, pass, play, play, bet 1, call, draw, enough, enough"


@pytest.mark.parametrize("moves", range(11))
async def test_a_killed_host_resumes_the_same_hand_cards_and_turn(room, saving, moves):
    await saving.start("7h 8h 5c Kd 3s")
    before = [await room.join("Ann"), await room.join("Bob")]
    for move in HAND.split(",")[:moves]:
        await room.play(move)
    last = [peer.state for peer in before]
    await saving.start()
    after = [await room.join("?", token=peer.token) for peer in before]
    assert [peer.you for peer in after] == [state["you"] for state in last]
    assert after[0].table == last[0]["table"] | {"resumed": True}
    assert after[0].all("state")[0]["seq"] > last[0]["seq"]
    await room.play(",".join(HAND.split(",")[moves:]))
    assert after[0].table["phase"] == "result"


async def test_bots_and_stacks_come_back(room, saving):
    await saving.start(bots=2, players=3, chips=500)
    ann = await room.join("Ann")
    await room.play_until(lambda: ann.table["hand"] >= 3 and ann.is_asked)
    before = ann.table
    await saving.start(players=3)
    again = await room.join("Ann", token=ann.token)
    assert again.table["seats"] == before["seats"] and again.turn["id"] == before["turn"]["id"]
    assert again.messages[0]["rules"]["chips"] == 500
    await room.play_until(lambda: again.table["hand"] == before["hand"] + 2)
    assert not any(move["forced"] for move in again.events("move"))


@pytest.mark.parametrize("killed_in_the_next_hand", [False, True])
async def test_a_carried_pot_comes_back_and_can_be_won(room, saving, killed_in_the_next_hand):
    await saving.start("Kc Kd Qc Qd")
    before = [await room.join("Ann"), await room.join("Bob")]
    await room.play("bet 5, call, play, play, bet 1, call, draw, enough, draw, enough")
    await room.wait(10 if killed_in_the_next_hand else 0)
    await saving.start()
    ann, _ = [await room.join("?", token=peer.token) for peer in before]
    assert (ann.table["hand"], ann.table["carried"]) == (2, 12)
    await room.play("bet 1, pass")
    assert ann.stacks == {"Ann": 94, "Bob": 106}


async def test_a_pause_and_the_hosts_own_table_survive_a_restart(room, saving):
    await saving.start(own_name="Host", tables=2, bots=1)
    ann, _ = await room.join("Ann", table="other"), await room.join("Bob", table="other")
    await room.join("Host", token=room.host.own_token)
    await ann.send("pause")
    await saving.start(own_name="Host", tables=2)
    host = await room.join("Host", token=room.host.own_token)
    assert host.messages[0]["table"] == "main"
    assert (await room.join("Ann", token=ann.token)).table["paused"] == "owner"


@pytest.mark.parametrize("own_name", ["Ann", None])
async def test_no_order_voids_a_resumed_hand(room, saving, own_name):
    await saving.start("Kc 9d", own_name=own_name)
    ann, bob = await room.join("Ann", token=room.host.own_token), await room.join("Bob")
    await room.play("bet 100, call, play, play, enough")
    await saving.start(own_name=own_name, pick=lambda left: "Qc")
    ann = await room.join("Ann", token=room.host.own_token or ann.token)
    await room.join("Bob", token=bob.token)
    await ann.act("draw")
    await ann.send("new_game")
    assert (ann.table["pot"], ann.you["total"]) == (200, 20)
    await room.play_until(lambda: ann.all("over"))
    assert [(r["name"], r["chips"]) for r in ann.all("over")[0]["standings"]] == [
        *(("Bob", 200), ("Ann", 0)),
    ]


@pytest.mark.parametrize("owner_goes_on", [False, True])
async def test_a_host_with_a_screen_waits_for_its_guests(room, saving, owner_goes_on):
    await saving.start(own_name="Host", players=3)
    await room.join("Host", token=room.host.own_token)
    ann, bob = await room.join("Ann"), await room.join("Bob")
    await room.play("check")
    await saving.start(own_name="Host")
    host = await room.join("Host", token=room.host.own_token)
    await room.wait(600)
    assert (host.table["paused"], host.table["awaited"]) == ("deserted", ["Ann", "Bob"])
    await room.join("Ann", token=ann.token)
    assert (host.turn, host.table["awaited"]) == (None, ["Bob"])
    await (host.send("resume") if owner_goes_on else room.join("Bob", token=bob.token))
    assert (host.turn["id"], host.turn["seconds"], host.events("move")) == (2, 60, [])


async def test_a_tournament_resumes_as_one_without_being_told_again(room, saving):
    await saving.start(style="tournament", ante=2, limit="pot", pace=0)
    ann, bob = await room.join("Ann"), await room.join("Bob")
    await room.play_until(lambda: ann.table["hand"] == 11 and ann.table["phase"] == "bet")
    await saving.start(pace=0)
    again, _ = [await room.join("?", token=peer.token) for peer in (ann, bob)]
    assert again.table == ann.table | {"resumed": True}
    rules = again.messages[0]["rules"]
    assert (rules["ante"], rules["rebuy"], rules["style"]) == (3, False, "tournament")


@pytest.mark.parametrize(("down_for", "left"), [(600, 4800), (5500, 0), (86_400, 5400)])
async def test_a_finishing_time_lasts_the_evening(room, saving, monkeypatch, down_for, left):
    await saving.start(minutes=90)
    ann, _ = await room.join("Ann"), await room.join("Bob")
    later = time.time() + down_for
    monkeypatch.setattr(time, "time", lambda: later)
    await saving.start(minutes=90)
    await room.wait(0.01)
    table = (await room.join("Ann", token=ann.token)).table
    assert table["last_hand_in"] == pytest.approx(left, abs=20)


async def test_a_new_game_keeps_the_old_one_as_it_was_saved(room, saving):
    old = (await saving.start()).path
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await room.play("bet 9, call")
    await saving.kill()
    before = old.read_bytes()
    await saving.start(new=True)
    assert (await room.join("Ann", token=ann.token)).table["hand"] == 0
    assert old.read_bytes() == before


async def test_a_game_with_a_password_does_not_resume_without_one(room, saving):
    await saving.start(has_password=True)
    await room.join("Ann"), await room.join("Bob")
    with pytest.raises(StartError, match="--password"):
        await saving.start()
    assert (await saving.start(has_password=True)).resumed


async def test_a_game_that_had_no_hand_is_not_resumed(room, saving):
    await saving.start()
    await room.join("Ann")
    assert not (await saving.start(chips=7)).resumed


def test_the_latest_unfinished_game_that_nobody_is_running_is_resumed(tmp_path):
    shutil.copytree(SAVED / "format-1", tmp_path / "games")
    first, second = tmp_path / "games/hosted-00001.db", tmp_path / "games/hosted-00002.db"
    shutil.copy(first, second)
    open_latest(tmp_path, new=True)[0].close()  # a later file, with no hand
    journals = [open_latest(tmp_path)[0] for _ in range(3)] + [open_latest(tmp_path, "solo")[0]]
    names = [journal.path.stem for journal in journals]
    assert names == ["hosted-00002", "hosted-00001", "hosted-00004", "solo-00001"]
    for journal in journals:
        journal.close()


def test_options_that_contradict_the_saved_game_are_refused(tmp_path):
    shutil.copytree(SAVED / "format-1", tmp_path / "games")
    with pytest.raises(StartError, match=r"--chips 100, not 50.*--new"):
        open_latest(tmp_path, chips=50)
    with closing(open_latest(tmp_path, chips=100)[0]) as journal:
        assert journal.resumed


@pytest.mark.parametrize("fixture", ["format-1", "format-2"])
def test_a_game_of_each_format_opens_whole_and_opens_again(tmp_path, fixture):
    shutil.copytree(SAVED / fixture, tmp_path / "games")
    [path] = saved_files(tmp_path, "hosted")
    [untouched] = savefile.read_games(path)
    for _ in range(2):
        with closing(open_latest(tmp_path)[0]) as journal:
            [(game, seq)] = journal.resumed
        assert (game.ledger.hand_number, game.turn_id, game.mover.name) == (3, 38, "Ann")
        assert [(e.name, e.chips, e.closed, e.open) for e in game.hand.entrants] == [
            ("焼き鳥", 85, "4h", ()),
            ("Ann", 75, "6s", ("3d",)),
            ("Zoë", 104, "Tc", ()),
        ]
        assert (game.ledger.carried_chips(), seq) == (9, untouched.seq)
        assert game.standings()[0].chart == (100, 116, 113)
        assert savefile.read_games(path) == [untouched]
    results = [events[-1] for _, events in savefile.read_hands(untouched)]
    assert [(r.slices[0].chips, r.slices[0].winner) for r in results] == [(29, "Zoë"), (9, None)]


def test_a_game_of_format_3_opens_whole_from_its_file_alone(tmp_path):
    shutil.copytree(SAVED / "format-3", tmp_path / "games")
    with closing(open_latest(tmp_path)[0]) as journal:
        [(game, _)] = journal.resumed
    assert (game.ledger.hand_number, game.mover.name) == (2, "Ann")
    assert [(e.name, e.chips, e.closed, e.open) for e in game.hand.entrants] == [
        ("Bob", 94, "5c", ()),
        ("Ann", 98, "Kd", ("3s",)),
    ]


@pytest.mark.parametrize("left_a_log", [False, True])
@pytest.mark.parametrize("fixture", ["format-1", "format-1-every-phase", "format-2"])
def test_resuming_an_older_format_leaves_no_card_in_sight(tmp_path, fixture, left_a_log):
    old = shutil.copytree(SAVED / fixture, tmp_path / "old") / "hosted-00001.db"
    with closing(sqlite3.connect(old, isolation_level=None)) as database:
        rows = [inputs for (inputs,) in database.execute("SELECT inputs FROM inputs")]
        if left_a_log:
            database.executescript("PRAGMA secure_delete = ON; UPDATE inputs SET seq = seq + 1000")
        games = shutil.copytree(old.parent, tmp_path / "games")  # as a crash would leave it
    path = games / old.name
    before = savefile.read_games(path)
    assert not left_a_log or rows[0] in Path(f"{path}-wal").read_bytes()

    with closing(open_latest(tmp_path, tables=len(before))[0]):
        on_disk = b"".join(file.read_bytes() for file in games.glob("*.db*"))
    assert not any(inputs in on_disk for inputs in rows)
    assert b'"closed"' not in on_disk
    assert savefile.read_games(path) == before


async def test_format_1_resumes_in_every_phase_with_the_same_turn_cards_and_tokens(room, saving):
    """`told.json` is what the host of 0.1.0 last told each table, before it was killed."""
    fixture = shutil.copytree(SAVED / "format-1-every-phase", saving.folder / "games")
    told = json.loads((fixture / "told.json").read_text("utf-8"))
    await saving.start(tables=len(told), turn_time=None)
    for before in told.values():
        room.peers.clear()
        peers = [await room.join("?", token=token) for token in before["you"]]
        table = peers[0].table
        if before["phase"] == "result":
            assert peers[0].stacks == {seat["name"]: seat["chips"] for seat in before["seats"]}
            continue
        assert [peer.you for peer in peers] == list(before["you"].values())
        assert [table[key] for key in ("phase", "turn", "pot")] == list(before.values())[:3]
        added = {"sealed": False, "forfeit": False, "away": False, "character": None}
        assert table["seats"] == [seat | added for seat in before["seats"]]
        await room.play_until(lambda peer=peers[0]: peer.table["phase"] == "result")
    assert {before["phase"] for before in told.values()} == {
        *("ante", "declare", "bet", "draw", "result"),
    }


async def test_a_screen_hosts_paused_game_can_go_on_headless(room, saving):
    await saving.start(own_name="Hal", players=3)
    hal = await room.join("Hal", token=room.host.own_token)
    guests = [await room.join("Ann"), await room.join("Bob")]
    await hal.send("pause")
    await saving.start()
    ann, _ = [await room.join(g.name, token=g.token) for g in guests]
    await room.wait(3600)
    await ann.send("resume")
    assert (ann.table["owner"], ann.table["paused"], ann.errors) == ("Ann", None, [])


async def test_the_same_command_resumes_after_a_new_game(room, saving):
    await saving.start(chips=200)
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await ann.send("new_game", chips=500)
    await room.play("bet 1, pass")
    await room.wait(10)
    assert ann.stacks == {"Ann": 500, "Bob": 500}
    [(game, _)] = (await saving.start(chips=200)).resumed
    assert game.rules.chips == 500


async def test_a_called_new_game_keeps_its_terms_through_a_kill(room, saving):
    await saving.start()
    old = [await room.join("Ann"), await room.join("Bob")]
    await old[0].send("new_game", style="tournament")
    await saving.start()
    ann, _ = [await room.join(p.name, token=p.token) for p in old]
    game = ann.table["game"]
    await room.play("bet 1, pass")
    await room.wait(10)
    assert ann.table["game"] != game
    assert room.host.tables["main"].game.rules.style == "tournament"


async def test_the_host_keeps_its_table_when_killed_just_before_a_new_game(room, saving):
    await saving.start(own_name="Hal")
    hal = await room.join("Hal", token=room.host.own_token)
    await room.join("Ann")
    await hal.send("new_game")
    await room.play("bet 1, pass")
    await saving.start(own_name="Hal")
    await room.wait(0.1)
    await room.join("Ann")
    hal = await room.join("Hal", token=room.host.own_token)
    assert hal.table["owner"] == "Hal"


@pytest.mark.parametrize(
    ("flags", "state"),
    [
        ({"seat": 0}, ("playing", "dropped", None)),
        ({"seat": 0, "kicked": True}, ("playing", "dropped", "kick")),
        ({"seat": 0, "standing_up": True, "quit": True}, ("playing", "left", "stand")),
        ({"seat": 0, "sitting_out": True, "timeouts": 2}, ("sitting_out", "dropped", None)),
        ({"seat": 0, "timeouts": 2}, ("timed_out", "dropped", None)),
        ({"token_hash": "ab", "queued": True}, ("watching", "dropped", None)),
        ({}, ("removed", "dropped", None)),
    ],
)
def test_each_flag_of_a_format_1_player_keeps_its_meaning(tmp_path, flags, state):
    path = shutil.copy(SAVED / "format-1/hosted-00001.db", tmp_path)
    with closing(sqlite3.connect(path)) as database, database:
        [(saved,)] = database.execute("SELECT ledger FROM games")
        ledger = json.loads(saved)
        ledger["players"]["Dee"] = {"name": "Dee", **flags}
        database.execute("UPDATE games SET ledger = ?", [json.dumps(ledger).encode()])
    player = savefile.read_games(Path(path))[0].ledger.players["Dee"]
    assert (player.status, player.presence, player.leaving) == state
