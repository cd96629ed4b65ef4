"""One declaration of each setting serves typed text, requests and the rules that clients get."""

import time
from datetime import datetime

import pytest
from msgspec.structs import replace

from fifteen_protocol.messages import Rules
from fifteen_protocol.requests import Adjust, NewGame
from fifteen_protocol.setting_kinds import SettingError, Until
from fifteen_protocol.settings import (
    SETTINGS,
    GameSettings,
    adjust_request,
    new_game_request,
    requested,
)

NOW = datetime(2030, 5, 17, 20).timestamp()
UNUSUAL = GameSettings(
    style="tournament",
    bots=2,
    bot_level="easy",
    chips=7000,
    ante=3,
    limit="pot",
    values="ochko",
    rebuy=False,
    hands=15,
    minutes=1200,
    turn_time=0,
    pace=0.5,
    hints=True,
)


def test_every_setting_has_its_field_on_the_wire():
    live = {name for name, row in SETTINGS.items() if row.changes == "during_a_game"}
    assert set(Adjust.__struct_fields__) == live
    assert set(NewGame.__struct_fields__) == {*SETTINGS, "last_hand_in"}
    assert set(SETTINGS) - set(Rules.__struct_fields__) == {"bots"}  # the seats show those


@pytest.mark.parametrize("settings", [GameSettings(), UNUSUAL])
def test_values_survive_text_requests_and_rules(settings):
    for name, row in SETTINGS.items():
        assert row.parse(row.format(getattr(settings, name)), NOW) == getattr(settings, name)
    assert GameSettings.at_table(settings.rules(hand=25)) == replace(settings, bots=0)
    for current in (GameSettings(), UNUSUAL, GameSettings.of({"style": "club"}, solo=True)):
        assert current.changed(requested(new_game_request(current, settings, NOW), NOW)) == settings


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("style", " Tourn.", "tournament"),
        ("chips", "$1,000 chips", 1000),
        ("hands", "15 hands", 15),
        ("rebuy", "No", False),
        ("turn_time", "1:30", 90),
        ("pace", "Very  Fast", 0.25),
        ("pace", "1,5 s", 1.5),
        ("minutes", "1h 30", 90),
        ("minutes", "until 10:30pm", Until(NOW + 9000)),
    ],
)
def test_what_people_type_is_understood(name, typed, value):
    assert SETTINGS[name].parse(typed, NOW) == value


@pytest.mark.parametrize(
    ("name", "typed", "problem"),
    [
        ("style", "t", "unknown_word"),
        ("hints", "", "unknown_word"),
        ("chips", "lots", "not_a_number"),
        ("turn_time", "1", "out_of_range"),
        ("pace", "11", "out_of_range"),
        ("pace", "warp", "unknown_word"),
        ("minutes", "90s", "not_whole_minutes"),
        ("minutes", "19:00", "past"),
    ],
)
def test_a_refusal_says_which_problem_it_is(name, typed, problem):
    with pytest.raises(SettingError) as refusal:
        SETTINGS[name].parse(typed, NOW)
    assert refusal.value.problem == problem


def test_a_style_and_solo_play_bring_their_defaults():
    assert [SETTINGS["ante"].default(style) for style in ("traditional", "club")] == [0, 2]
    assert [SETTINGS["rebuy"].default("club", solo=solo) for solo in (False, True)] == [True, False]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs a time zone to be set")
def test_a_finishing_time_is_true_on_the_night_that_the_clocks_change(monkeypatch):
    try:
        with monkeypatch.context() as berlin:
            berlin.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
            time.tzset()
            now = datetime(2030, 3, 31, 1, 30).timestamp()
            finish = SETTINGS["minutes"].parse("03:30", now)
    finally:
        time.tzset()
    assert adjust_request({"minutes": finish}, now) == Adjust(minutes=60)
