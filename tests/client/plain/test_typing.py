"""Addresses and commands, as people really type them."""

import pytest
from fifteen_client.plain.parser import parse
from fifteen_client.ui import commands
from fifteen_client.ui.questions import Misunderstood
from fifteen_client.ui.typed import parse_amount, parse_duration

from fifteen_client import Address, parse_address
from tests.support.person import Person


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("192.168.1.20", "192.168.1.20", 1515),
        (" 192.168.1.20:4000 \r\n", "192.168.1.20", 4000),
        ("192.168.1.20 : 4000", "192.168.1.20", 4000),
        ("192.168.1.20 4000", "192.168.1.20", 4000),
        ("１９２.１６８.１.２０：４０００", "192.168.1.20", 4000),
        ("tcp://Anns-PC.local:4000/", "Anns-PC.local", 4000),
        ('"http://192.168.1.20/".', "192.168.1.20", 1515),
        ("fifteen join 192.168.1.20.", "192.168.1.20", 1515),
        ("listening on 10.0.0.2:99", "10.0.0.2", 99),
        ("ssh -p 1516 yourname@10.0.0.2", "10.0.0.2", 1516),
        ("joinery", "joinery", 1515),
        ("::1", "::1", 1515),
        ("[fd00::7]", "fd00::7", 1515),
        ("fifteen://[fd00::7]:4000", "fd00::7", 4000),
        ("fe80::1%eth0", "fe80::1%eth0", 1515),
    ],
)
def test_an_address_is_read(typed, host, port):
    assert parse_address(typed) == Address(host, port)
    assert parse_address(str(Address(host, port))) == Address(host, port)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        *(
            (bad, "not an address")
            for bad in ("", "192.168.1", "192.168.1.300", "192,168,1,2", "1515")
        ),
        *((bad, "not an address") for bad in ("a..b", "[nonsense", "x" * 70, "my big laptop")),
        *((bad, "not a port") for bad in ("host:0", "host:70000", "host:abc", "host:-1")),
    ],
)
def test_a_bad_address_is_explained(typed, says):
    with pytest.raises(ValueError, match=says):
        parse_address(typed)


@pytest.fixture
async def facing_a_bet(room):
    await room.open(chips=2000)
    ann, bob = await Person.join(room, "Ann"), await room.join("Bob")
    await ann.press("k")
    await bob.act("bet", 10)
    return ann.situation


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
            command, text = parse(line, facing_a_bet)
            assert (command.word, text) == meant, line


async def test_what_is_ambiguous_or_not_legal_lists_what_is(facing_a_bet):
    problems = {
        "pa": "could be pass or pause",
        "check": "There is a bet to match",
        "play": '"Play" is not possible now',
        "hit": "The drawing comes after",
        "stand": "The drawing comes after",
        "basta": "The drawing comes after",
        "bust": "The drawing comes after",
        "dance\x1b[2J": '"dance[2J" is not a command',
        "pass the salt": "nothing after it",
    }
    for line, says in problems.items():
        with pytest.raises(Misunderstood) as problem:
            parse(line, facing_a_bet)
        assert says in str(problem.value)
        assert str(problem.value).endswith("Your choices: pass, call 10, raise 11–2000 or all-in.")


async def test_amounts(facing_a_bet):
    good = {"11": 11, "$25": 25, "1,500": 1500, "40 chips": 40, "Pot": 30, "min\r": 11, "２０": 20}
    assert {typed: parse_amount(typed, facing_a_bet) for typed in good} == good
    for bad in ("10", "2001", "-20", "12.5", "1,5", "1.500", "lots", "9" * 5000, "20 30"):
        with pytest.raises(Misunderstood, match="from 11 to 2000"):
            parse_amount(bad, facing_a_bet)


def test_durations():
    good = {"45": 45, "1.5 min": 90, "0,5": 0.5, "2 Minutes.": 120, "in 1h": 3600, "off": 0}
    assert {typed: parse_duration(typed, "seconds") for typed in good} == good
    assert parse_duration("90", "minutes") == parse_duration("1.5 hours", "minutes") == 90
    for bad in ("", "-5", "soon", "5 days", "nan", "1e9", "25 hours", "9" * 5000):
        with pytest.raises(Misunderstood, match=r"number of seconds|longest is 24 hours"):
            parse_duration(bad, "seconds")


def test_no_key_or_word_has_two_meanings():
    keys = [command.key for command in commands.COMMANDS]
    words = [word for c in commands.COMMANDS for word in (c.word, *c.also, *c.whole)]
    assert len(set(keys)) == len(keys) and len(set(words)) == len(words)
