"""A finishing time, as people type it."""

from datetime import datetime

import pytest

from fifteen_protocol.times import parse_time_of_day

EVENING = datetime(2030, 5, 17, 20, 15)


@pytest.mark.parametrize(
    "typed",
    [
        "22:30",
        "22.30",
        "2230",
        "22h30",
        "10:30pm",
        " 10.30 PM",
        "10:30 p.m.",
        "10:30",
        "２２：３０",
    ],
)
def test_half_past_ten_in_the_evening(typed):
    assert parse_time_of_day(typed, EVENING) == datetime(2030, 5, 17, 22, 30)


@pytest.mark.parametrize(
    ("typed", "hour"),
    [("midnight", 0), ("24:00", 0), ("12am", 0), ("12", 0), ("0:00", 0), ("1am", 1), ("01:00", 1)],
)
def test_a_time_after_midnight_is_tomorrows(typed, hour):
    assert parse_time_of_day(typed, EVENING) == datetime(2030, 5, 18, hour)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        *((past, "is past") for past in ("20:00", "8pm", "20:15", "noon")),
        *((doubtful, "morning or evening") for doubtful in ("8", "7:30", "5.00")),
        *((bad, "not a time") for bad in ("", "soon", "25:00", "22:60", "13pm", "22:3", "-1")),
    ],
)
def test_a_time_that_cannot_be_meant_is_explained(typed, says):
    with pytest.raises(ValueError, match=says):
        parse_time_of_day(typed, EVENING)
