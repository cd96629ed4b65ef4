"""Commands and amounts, as people really type them."""

import pytest

from fifteen_client.model.moves import parse_amount
from fifteen_client.model.notes import Refused
from fifteen_client.plain.reading import read_line
from fifteen_client.view.command_words import SETTING_PHRASES
from fifteen_client.view.wording import WORDING
from fifteen_protocol.setting_kinds import SettingError, parse_duration
from tests.support.person import Reader


@pytest.fixture
async def facing_a_bet(room):
    await room.open(chips=2000)
    ann, bob = await Reader.join(room, "Ann"), await room.join("Bob")
    await ann.type("k")
    await bob.act("bet", 10)
    return ann


async def test_commands_are_read_in_any_case_spacing_or_vocabulary(facing_a_bet):
    spellings = {
        ("pass", ""): ["pass", " PASS ", "f", "Fold.", "pas", "fo"],
        ("call", ""): ["c", "Call!", "cal", "ｃａｌｌ"],
        ("bet", "25"): ["25", "b25", "b 25", "BET   25", "raise 25", "raise to 25", "rai 25"],
        ("all-in", ""): ["a", "all in", "All-In", "allin", "all", "shove"],
        ("chat", "Call me, Bob?"): ["say Call me, Bob?", "t Call me, Bob?", "chat: Call me, Bob?"],
        ("kick", "Bob 2"): ["kick Bob 2", "! Bob 2"],
        ("stand up", ""): ["stand up", "stand u", "u"],
        ("sit out", ""): ["sit  out", "sit-out", "sit o"],
        ("add bot", "easy"): ["add bot easy", "+easy", "add a bot easy"],
        ("state", ""): ["", "state", "=", "repeat"],
        ("help", ""): ["?", "help", "/help"],
    }
    for meant, lines in spellings.items():
        for line in lines:
            given = read_line(line, facing_a_bet.view, None)
            assert (WORDING[given.command].word, given.text) == meant, line


async def test_what_is_ambiguous_or_not_legal_lists_what_is(facing_a_bet):
    problems = {
        "pa": "could be pass or pause",
        "check": "There is a bet to match",
        "play": "Play or pass comes with the deal",
        "hit": "The drawing comes after",
        "stand": "The drawing comes after",
        "basta": "The drawing comes after",
        "bust": "The drawing comes after",
        "dance\x1b[2J": '"dance[2J" is not a command',
        "pass the salt": "nothing after it",
    }
    for line, says in problems.items():
        facing_a_bet.heard()
        await facing_a_bet.type(line)
        said = facing_a_bet.heard()
        assert says in said
        assert said.endswith("Your choices: pass, call 10, raise 11 to 2000 or all-in.\n")


async def test_amounts(facing_a_bet):
    good = {"11": 11, "$25": 25, "1,500": 1500, "40 chips": 40, "Pot": 30, "min\r": 11, "２０": 20}
    assert {typed: parse_amount(facing_a_bet.model, typed) for typed in good} == good
    for bad in ("10", "2001", "-20", "12.5", "1,5", "1.500", "lots", "9" * 5000, "20 30"):
        with pytest.raises(Refused):
            parse_amount(facing_a_bet.model, bad)
        await facing_a_bet.type(f"raise {bad}")
        assert "a whole number from 11 to 2000" in facing_a_bet.heard()


def test_durations():
    good = {"45": 45, "1.5 min": 90, "0,5": 0.5, "2 Minutes.": 120, "in 1h": 3600, "off": 0}
    assert {typed: parse_duration(typed, "seconds") for typed in good} == good
    assert parse_duration("90", "minutes") == parse_duration("1.5 hours", "minutes") == 90
    for bad in ("-5", "soon", "5 days", "nan", "1e9", "25 hours", "9" * 5000):
        with pytest.raises(SettingError, match=r"number of seconds|longest is 24 hours"):
            parse_duration(bad, "seconds")


def test_no_key_or_word_has_two_meanings():
    keys = [wording.key for wording in WORDING.values()]
    words = [word for c in WORDING.values() for word in (c.word, *c.also, *c.whole)]
    words += [phrase for phrases in SETTING_PHRASES.values() for phrase in phrases.split(", ")]
    assert len(set(keys)) == len(keys) and len(set(words)) == len(words)
