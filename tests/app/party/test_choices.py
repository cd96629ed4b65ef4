"""A party's style and length are the next party's defaults."""

import json
import time

import pytest

from fifteen.game_options import GameChoice
from fifteen.home import home
from fifteen.party.choices import recall, remember
from fifteen_protocol.setting_kinds import Until
from fifteen_protocol.settings import GameSettings


def test_the_style_and_the_length_are_saved_as_they_would_be_typed():
    remember(GameSettings(style="club", minutes=45, hands=20, chips=500))
    saved = json.loads((home() / "party.json").read_text())
    assert saved == {"style": "club", "hands": "20", "length": "45"}
    assert recall(GameChoice()) == ({"style": "club", "hands": 20, "minutes": 45}, [])


def test_a_time_of_day_is_not_remembered():
    remember(GameSettings(minutes=Until(time.time() + 3600)))
    assert recall(GameChoice()) == ({"style": "traditional", "hands": 0, "minutes": 0}, [])


@pytest.mark.parametrize("given", [{"chosen": {"hands": 5}}, {"until": "23:00"}])
def test_a_length_of_any_kind_replaces_the_remembered_one(given):
    remember(GameSettings(style="club", minutes=45, hands=20))
    assert recall(GameChoice(**given)) == ({"style": "club"}, [])


@pytest.mark.parametrize(
    ("text", "remembered", "complaint"),
    [
        ('{"style": "club", "length": "soon"}', {"style": "club"}, '"soon"'),
        ('{"style": "club", "length": "22:30"}', {"style": "club"}, '"22:30"'),
        ('{"style": "poker", "length": 30}', {"minutes": 30}, '"poker"'),
        ('{"style": "cl', {}, "cannot be read"),
    ],
)
def test_damage_is_named_and_the_rest_is_used(text, remembered, complaint):
    home().mkdir()
    (home() / "party.json").write_text(text)
    values, [trouble] = recall(GameChoice())
    assert values == remembered
    assert complaint in trouble and "party.json" in trouble
