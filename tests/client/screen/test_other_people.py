"""The consoles, when someone else needs something: a seat, or a look at the code."""

import pytest

from tests.support.person import Person, Reader
from tests.support.web_guests import INVITATION


async def claim(room, name):
    claimant = await room.connect("192.168.1.77", relay="phone")
    await claimant.send("hello", protocol=1, name=name, token="x" * 32, claim="make")
    return claimant


async def test_a_claim_catches_no_key_that_was_meant_for_a_move(room):
    await room.open(players=2)
    ann, bob = await Person.join(room, "Ann"), await room.join("Bob")
    claimant = await claim(room, "Ann")
    assert "Another device asks for your seat. Press @" in ann.screen()
    await ann.give("k")
    assert bob.events("move")[0]["action"] == "check" and bob.table["claims"]
    await ann.give("@")
    assert "says that they are you" in ann.screen()
    await ann.press("n")
    assert claimant.messages[-1]["status"] == "refused"


async def test_plain_mode_announces_a_claim_and_answers_it(room):
    await room.open(players=6)
    ann, bob = await Reader.join(room, "Ann"), await room.join("Bob")
    await bob.drop()
    claimant = await claim(room, "Bob")
    assert ann.heard().count("A new device asks for Bob's seat. Type claim to answer.") == 1
    await ann.type("claim", "yes")
    assert claimant.messages[-1]["status"] == "yours"
    assert "Bob is back, on another device, as you allowed." in ann.heard()


async def test_a_silent_phone_is_marked_away_with_no_line_in_the_log(room):
    await room.open(players=6)
    ann, phone = await Person.join(room, "Ann"), await room.connect(relay="phone")
    await phone.send("hello", protocol=1, name="Bob")
    log = ann.view.log
    await phone.drop()
    await room.wait(20)
    assert ann.view.table.seats[1].status.text == "away" and ann.view.log == log
    assert "Bob is away, and still in the game." in ann.view.advice.text


@pytest.mark.parametrize("size", [(40, 20), (80, 24), (160, 48)])
async def test_the_screen_that_shows_the_code_shows_no_card_total_or_hint(room, size):
    await room.open("Qs 9d 4h", players=2, hints=True)
    ann = await Person.join(room, "Ann", "host", model={"invitation": INVITATION})
    bob = await room.join("Bob")
    for key, move in ("k", "check"), ("p", "play"), ("1", "call"):
        await ann.give(key)
        await bob.act(move)
    await bob.act("enough")
    await ann.give("d", "i", "/")
    await room.wait(2)
    shown = ann.screen(*size)
    for secret in ("Q", "14", "%", "Hint"):
        assert secret not in shown.replace("Q quit", "")
    await ann.press("escape")
    assert "Q" in ann.screen(*size).replace("Q quit", "") and "14" in ann.screen(*size)
