"""The one set-up form: on the start screen, in the lobby, and for a new game."""

import json
from datetime import datetime
from types import SimpleNamespace

import pytest
import trio
from msgspec.structs import asdict

from fifteen.home import home
from fifteen.person.storage import store
from fifteen_client.model import start
from fifteen_client.model.form import PASSWORD, Form
from fifteen_client.model.inputs import Pick, SetField
from fifteen_client.model.state import AtStart
from fifteen_client.run import Services, client_for
from fifteen_client.screen.rows import target_at, width_of
from fifteen_client.view.form import WORDING, form_question
from fifteen_client.view.words import Voice
from fifteen_protocol.setting_kinds import Switch, Until, Words
from fifteen_protocol.settings import SETTINGS, GameSettings
from tests.support.person import Person, Reader, wait
from tests.support.saving import SavingHost

EIGHT_PM = datetime(2026, 3, 6, 20, 0).timestamp()
KEY_NAMES = ("enter", "escape", "up", "down", "left", "right")


@pytest.fixture
def start_screen(room, monkeypatch):
    """Opens the start screen at eight in the evening, and picks a game to set up."""
    clock = SimpleNamespace(monotonic=trio.current_time, time=lambda: EIGHT_PM)
    monkeypatch.setattr("fifteen_client.run.time", clock)

    async def open_it(game="host", kind=Person, size=(80, 24), model=None):
        client = client_for(model or AtStart(name="Ann"), kind.voice, Services(store=store))
        person = await kind(client).begin(room.nursery)
        person.size = size
        if game:
            client.dispatch(Pick(game))
        return person

    return open_it


async def press(person, keys):
    """Words such as "enter" are keys, and any other is typed. Returns the plan, if there is one."""
    for word in keys.split():
        await person.press(*([word] if word in KEY_NAMES else word))
    rows, (width, height) = person.frame().rows, person.size
    assert len(rows) <= height and max(map(width_of, rows)) <= width
    return getattr(person.model, "plan", None)


async def click(person, line_with, text):
    await wait(1)
    lines = person.screen().split("\n")
    number = next(number for number, line in enumerate(lines) if line_with in line)
    column = lines[number].index(text)
    person.game_screen.click(target_at(person.rows()[number], column), (column, number))


def running_game(seconds_left):
    return Form("running_game", GameSettings(minutes=Until(EIGHT_PM + seconds_left)), is_solo=False)


@pytest.mark.parametrize(
    ("minutes_left", "by", "text"),
    [(43, 1, "45"), (43, -1, "30"), (44.8, 1, "60"), (10, -1, "off"), (200, 1, "23:20")],
)
def test_a_finishing_time_is_stepped_from_the_minutes_that_are_left(minutes_left, by, text):
    assert running_game(60 * minutes_left).stepped("minutes", by, EIGHT_PM).text("minutes") == text


@pytest.mark.parametrize("error", [-2, -0.01, 2])
def test_a_finishing_time_that_comes_back_a_little_off_reads_as_it_was_set(error):
    form = running_game(45 * 60 + error)
    length = form_question(form, AtStart(name="Ann", wall_time=EIGHT_PM), Voice()).all_fields[0]
    assert length.text == "20:45" and "at 20:45" in length.note


def test_every_setting_has_its_words_and_its_own_key():
    assert set(WORDING) == {*SETTINGS, PASSWORD}
    assert len({wording.key for wording in WORDING.values()} | {"m"}) == len(WORDING) + 1
    for name, row in SETTINGS.items():
        if isinstance(row.kind, Words | Switch):
            assert tuple(WORDING[name].choices) == row.kind.words


@pytest.mark.parametrize(
    ("name", "typed", "means"),
    [
        *[("minutes", text, "after 1 hour and 30 minutes") for text in ("90", "90 min", "1.5h")],
        *[("minutes", t, "after 1 hour and 30 minutes") for t in ("1h30", "1 hour 30 minutes")],
        *[("minutes", t, "at 22:30, in 2 hours") for t in ("22:30", "10:30pm", "22.30", "2230")],
        *[("minutes", text, "at 22:30") for text in ("until 10:30", "22h30", "２２：３０")],
        ("minutes", "19:30", "19:30 is past"),
        ("minutes", "7:30", "could be morning or evening"),
        ("minutes", "1.5", "Give whole minutes"),
        ("minutes", "99999", "The longest is 24 hours"),
        ("turn_time", "1:30", "90 seconds"),
        ("turn_time", "2m", "120 seconds"),
        ("turn_time", "3", "at least 10 seconds"),
        ("chips", "0", "from 1 to 10,000,000"),
        ("chips", "1.000", 'not "1.000"'),
        ("ante", "1,000", "An ante of 1000 is more than a stack of 100"),
        ("style", "TOUR", "Last with chips wins"),
        ("style", "t", "Say traditional, club or tournament"),
        ("pace", "warp", 'very fast or instant, not "warp"'),
    ],
)
def test_what_people_type_is_understood_or_explained(name, typed, means):
    form = Form("host", GameSettings(), is_solo=False).with_text(name, typed, EIGHT_PM)
    fields = form_question(form, AtStart(name="Ann", wall_time=EIGHT_PM), Voice()).all_fields
    field = next(field for field in fields if field.name == name)
    assert means in (field.problem or field.note)


# On the start screen


@pytest.mark.parametrize(("keys", "ante"), [("s enter", 2), ("a5 enter s enter", 5)])
async def test_a_style_brings_its_ante_unless_one_was_typed(start_screen, keys, ante):
    assert (await press(await start_screen(), keys)).chosen["ante"] == ante


@pytest.mark.parametrize("size", [(40, 20), (60, 20), (80, 24)])
async def test_keys_arrows_and_clicks_each_set_up_a_tournament(start_screen, size):
    by_keys, by_arrows, by_clicks = [await start_screen(size=size) for _ in range(3)]
    await press(by_keys, "3 b2 enter e l90 enter")
    assert "…" not in by_keys.screen()
    await press(by_keys, "enter")
    await press(by_arrows, "left down right right down right " + "down " * 4 + "right " * 5)
    await press(by_arrows, "enter")
    for line, text, times in [
        *[("tournament", "tournament", 1), ("Bots", "›", 2), ("Level", "›", 1)],
        *[("Length", "›", 5), ("begin", "begin", 1)],
    ]:
        for _ in range(times):
            await click(by_clicks, line, text)
    assert by_keys.model.plan == by_arrows.model.plan == by_clicks.model.plan
    wanted = {"style": "tournament", "bots": 2, "bot_level": "expert", "minutes": 90}
    assert by_keys.model.plan.chosen == asdict(GameSettings.of(wanted))


@pytest.mark.parametrize("size", [(40, 20), (80, 24)])
async def test_a_wrong_setting_is_refused_in_its_field_and_the_rest_is_kept(start_screen, size):
    ann = await start_screen(size=size)
    assert not await press(ann, "a50 enter c20 enter l7:30 down down sesame enter enter")
    text = ann.screen()
    assert "sesame" not in text
    assert "An ante of 50 is more than" in text.partition("Ante ")[2].partition("Values")[0]
    await press(ann, "5 enter enter")
    text = ann.screen()
    assert "could be morning" in text.partition("Length")[2].partition("Password")[0]
    assert "Style" in text
    plan = await press(ann, "9pm enter enter")
    assert (plan.chosen["chips"], plan.chosen["ante"], plan.password) == (20, 5, "sesame")
    assert plan.chosen["minutes"] == Until(EIGHT_PM + 3600)


async def test_choices_are_remembered_except_the_password_and_what_no_longer_works(
    start_screen, monkeypatch
):
    first = await press(await start_screen(), "2 c500 enter psesame enter enter")
    assert "sesame" not in (home() / "host.json").read_text()
    again = await press(await start_screen(), "enter")
    assert (again.chosen, again.password) == (first.chosen, None)
    assert (await press(await start_screen("play"), "enter")).chosen["chips"] == 100

    (home() / "host.json").write_text('{"Chips": 50, "length": "19:30", "style": []}', "utf-8-sig")
    monkeypatch.setenv("FIFTEEN_PASSWORD", "open up")
    plan = await press(await start_screen(), "enter")
    assert (plan.chosen["chips"], plan.chosen["minutes"], plan.password) == (50, 0, "open up")
    (home() / "host.json").write_text("[1")
    assert "host.json is not a JSON object" in (await start_screen(size=(40, 20))).screen()


@pytest.mark.parametrize("game", ["host", "play"])
async def test_choices_that_the_second_release_remembered_still_open(start_screen, game):
    saved = {"style": "tournament", "bots": "2", "level": "expert", "chips": "1,000", "ante": "5"}
    saved |= {"values": "ochko", "clock": "30", "length": "1.5h"}
    home().mkdir()
    (home() / f"{game}.json").write_text(json.dumps(saved))
    wanted = {"style": "tournament", "bots": 2, "bot_level": "expert", "chips": 1000, "ante": 5}
    wanted |= {"values": "ochko", "turn_time": 30, "minutes": 90}
    wanted["hands"] = 15 if game == "play" else 0  # which that release did not remember
    plan = await press(await start_screen(game), "enter")
    assert plan.chosen == asdict(GameSettings.of(wanted, solo=game == "play"))


async def test_an_unfinished_game_comes_first_and_asks_for_its_password(room, start_screen):
    saving = SavingHost(room, home())
    await saving.start(players=2, ante=5, has_password=True)
    await room.join("Ann")
    await room.join("Bob")
    await room.play("bet 5, pass")
    await saving.kill()

    ann = await start_screen(size=(40, 20))
    assert "Ann 105 chips +5" in " ".join(ann.screen().split())
    assert not await press(ann, "enter enter") and "has a password" in ann.screen()
    plan = await press(ann, "secret enter")
    assert (plan.chosen, plan.password, plan.resumed_tables) == ({}, "secret", 1)
    assert not (await press(await start_screen(), "n enter")).resumed_tables
    assert "unfinished" not in (await start_screen("play")).screen()

    reader = await start_screen(kind=Reader)
    await reader.type("", "secret")
    assert reader.model.plan == plan and "Ann has 105 chips and Bob has 95 chips" in reader.heard()


async def test_plain_mode_has_the_same_form(start_screen):
    reader, other, on_screen = [await start_screen(kind=kind) for kind in (Reader, Reader, Person)]
    await reader.type("tournament", "bots 2", "LEVEL", "exp", "ante 900", "colour red")
    await reader.type("length: 90", "")
    assert reader.model.plan == await press(on_screen, "3 b2 enter e l90 enter enter")
    said = reader.heard()
    assert "Or club: Ante and pot limit" in said and "Ante: 2." in said
    assert "An ante of 900 is more than a stack of 100." in said
    assert '"colour" is not a setting' in said and said.isascii()
    await other.type("ante 50", "chips 20", "", "back")
    assert other.model.plan is None and not other.view.asked
    assert other.heard().count("An ante of 50 is more than a stack of 20") == 2


async def test_a_field_that_has_gone_wrong_can_be_asked_for(start_screen):
    reader = await start_screen(kind=Reader)
    reader.client.dispatch(SetField("minutes", "19:30"))  # as if that time had passed meanwhile
    await reader.type("length", "45", "")
    assert reader.model.plan.chosen["minutes"] == 45


async def test_a_port_in_use_brings_the_offer_of_another_and_loses_nothing(start_screen):
    ann = await start_screen()
    plan = await press(ann, "c500 enter psesame enter enter")
    offered = start.offer_port(ann.model, 1515, 1517)

    ann = await start_screen(None, model=offered)
    assert "Port 1515 is in use" in ann.screen() and "Host on port 1517?" in ann.screen()
    moved = await press(ann, "y")
    assert (moved.chosen, moved.password, moved.port) == (plan.chosen, "sesame", 1517)

    reader = await start_screen(None, Reader, model=offered)
    await reader.type("perhaps", "no")
    assert "Host on port 1517? Type yes or no." in reader.heard() and not reader.has_quit
    await reader.type("host", "")
    assert reader.model.plan == plan


# At a table


async def lobby(room, kind=Person):
    await room.open(own_name="Ann", players=3)
    ann = await kind.join(room, "Ann", role="host", token=room.host.own_token)
    return ann, await Person.join(room, "Bob")


async def test_the_owner_changes_the_settings_in_the_lobby_and_guests_see_them(room):
    ann, bob = await lobby(room)
    assert "J=10 Q=10 K=10 A=1" in bob.screen() and "settings" not in bob.screen()
    await press(ann, ", enter 2 c500 enter v enter")
    assert bob.model.table.stage == "lobby" and "Ann changes the game's settings" in bob.screen()
    assert [(seat.name, seat.chips) for seat in bob.model.table.seats] == [
        *(("Ann", 500), ("Bob", 500))
    ]
    assert "J=2 Q=3 K=4 A=11" in bob.screen() and "club" in bob.screen()


async def test_the_lobbys_form_cannot_end_a_game_that_began_while_it_was_open(room):
    ann, bob = await lobby(room, Reader)
    await ann.type("settings", "chips 500")
    await room.join("Cy")
    await ann.type("")
    assert bob.model.table.stage == "running" and "The game has begun" in ann.heard()


async def test_a_setting_that_cannot_be_sent_says_so_and_is_still_asked_for(room):
    async def nobody_answers():
        await trio.sleep_forever()

    ann, _ = await lobby(room, Reader)
    await ann.type("clock")
    ann.session.address = nobody_answers
    for connection in list(room.host._connections):
        connection.close(None)
    await ann.type("30")
    assert "That was not sent" in ann.heard() and ann.view.asked


async def test_the_owner_sets_up_the_next_game_and_the_guests_stay(room):
    await room.open(players=2, ante=1, turn_time=None)
    ann, bob = await Person.join(room, "Ann"), await room.join("Bob")
    await press(ann, "n enter 3 c40 enter a41 enter")
    assert "more than a stack of 40" in ann.screen()
    await press(ann, "a1 enter escape n enter b1 enter l90 enter")
    assert "● tournament" in ann.screen(), "closing the form loses nothing"
    assert "90" in ann.screen(40, 20).partition("Length")[2].partition("\n")[0]
    await ann.press("enter")
    first = bob.table["game"]
    await ann.give("5")
    await room.play("pass")
    await room.play_until(lambda: bob.table["game"] != first)
    rules = bob.all("rules")[-1]["rules"]
    assert (rules["style"], rules["chips"], rules["ante"]) == ("tournament", 40, 1)
    assert bob.names == ["Ann", "Bob", "Ada"] and 5300 < bob.table["last_hand_in"] <= 5400


async def test_enter_alone_begins_the_same_game_again(room):
    await room.open(players=2, style="tournament", ante=2, limit="pot", turn_time=5)
    ann, bob = await Reader.join(room, "Ann"), await room.join("Bob")
    await ann.type("last hand", "yes", "bet 1")
    await room.play("pass")
    await room.wait(10)
    rules, first = ann.model.rules, bob.table["game"]
    await ann.type("new game", "chips", "lots", "100", "")
    assert 'not "lots"' in ann.heard()
    await room.wait(1)
    assert bob.table["game"] != first and ann.model.rules == rules
