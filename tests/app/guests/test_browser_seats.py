"""Who gets in from a browser, and which seat they come back to."""

import pytest

from fifteen.guests.web import lobby
from fifteen_client.web.console import WebConsole
from fifteen_server.net.admission import Admission
from tests.support.saving import SavingHost

ELSEWHERE = "192.168.1.77"


async def test_a_reload_and_a_second_tab_are_the_same_player_from_any_address(room, web):
    await web.open(players=2, password="pw")
    ann = await room.join("Ann", password="pw")
    first = await web.join("Bob", password="pw")
    second = await web.join("Bob", ELSEWHERE, first.secret)
    await ann.act("bet", 5)
    await second.press("call")
    await room.wait(1)
    assert ann.names == ["Ann", "Bob"] and ann.events("move")[1]["action"] == "call"
    assert first.reply["stage"] == "playing" and not first.button("call")


async def test_a_killed_host_gives_the_seat_and_card_back_with_no_password(room, web, tmp_path):
    host = SavingHost(room, tmp_path / "games")

    async def start():
        await host.start(players=2, ante=1)
        room.host.admission = Admission(password="pw")
        await web.let_browsers_in()

    await start()
    ann = await room.join("Ann", password="pw")
    bob = await web.join("Bob", password="pw")
    [game] = (table.game for table in room.host.tables.values())
    await room.play("check")
    await bob.press("check")
    await room.wait(1)
    hand = game.hand
    assert all(entrant.closed for entrant in hand.entrants)
    bob.lock()
    web.running.cancel()
    await start()
    ann = await room.join("Ann", token=ann.token)
    bob = await web.join("Bob", ELSEWHERE, bob.secret)
    [game] = (table.game for table in room.host.tables.values())
    assert bob.reply["stage"] == "playing" and ann.seat("Bob")["connected"]
    assert ann.names == ["Ann", "Bob"] and game.hand == hand
    assert bob.secret not in (tmp_path / "web_seats.json").read_text()
    await host.kill()


async def test_a_browser_that_lost_its_secret_needs_the_name_address_and_password(room, web):
    await web.open(players=6, password="pw")
    ann = await room.join("Ann", password="pw")
    lost = await web.join("Bob", password="pw")
    lost.lock()
    for password, problem in (("", "has a password"), ("guess", "is wrong")):
        guesser = await web.join("Bob", password=password)
        assert guesser.reply["stage"] == "ask" and problem in guesser.reply["problem"]
    assert (await web.join("Bob", secret=guesser.secret)).reply["stage"] == "ask"
    found = await web.join("bob", password="pw")
    assert found.reply["stage"] == "playing" and ann.names == ["Ann", "Bob"]
    found.lock()
    web.running.cancel()
    await web.let_browsers_in()
    assert (await web.join("Bob", ELSEWHERE, found.secret)).reply["stage"] == "playing"
    assert ann.names == ["Ann", "Bob"]


@pytest.mark.parametrize(("address", "is_locked"), [("192.168.1.50", False), (ELSEWHERE, True)])
async def test_a_name_alone_takes_no_seat(room, web, address, is_locked):
    await web.open(players=6)
    ann = await room.join("Ann")
    bob = await web.join("Bob")
    if is_locked:
        bob.lock()
    await room.wait(30)
    await web.join("Bob", address)
    assert ann.names == ["Ann", "Bob", "Bob 2"]


async def test_a_kicked_phone_is_told_and_its_address_stays_out(room, web):
    await web.open(players=6)
    ann = await room.join("Ann")
    bob = await web.join("Bob")
    await ann.send("kick", name="Bob")
    await room.wait(1)
    assert bob.reply["stage"] == "gone" and bob.text.count("has removed you") == 1
    assert "ask to be let back" in (await web.join("Robert")).reply["problem"]
    assert (await web.join("Cy", ELSEWHERE)).reply["stage"] == "playing"


@pytest.mark.parametrize(("name", "problem"), [(" \u200b", "visible"), ("x" * 25, "shorter")])
async def test_a_bad_name_is_asked_again(room, web, name, problem):
    await web.open()
    assert problem in (await web.join(name)).reply["problem"]


async def test_guessing_the_password_is_slowed_by_the_phones_address(room, web):
    await web.open(password="pw")
    phone = web.phone()
    for _ in range(8):
        await phone.join("Bob", password="guess")
    assert phone.traffic[-1][0] - phone.traffic[0][0] >= 5
    other = await web.join("Cy", ELSEWHERE, password="pw")
    assert other.traffic[1][0] - other.traffic[0][0] < 0.1 and "view" in other.reply


async def test_guests_are_limited_for_each_address_and_in_all(room, web, monkeypatch):
    monkeypatch.setattr(lobby, "GUESTS_FROM_ONE_ADDRESS", 2)
    monkeypatch.setattr(lobby, "MOST_GUESTS", 3)
    await web.open(players=2, turn_time=60)
    ann, bob = await web.join("Ann"), await web.join("Bob")
    assert "2 browsers are here from your address" in (await web.join("Cy")).reply["problem"]
    await web.join("Cy", ELSEWHERE)
    assert "3 browsers are here already" in (await web.join("Dee", ELSEWHERE)).reply["problem"]
    assert "view" in (await web.join("Bob", secret=bob.secret)).reply
    ann.lock()
    await room.wait(10)  # it is her turn, so she has dropped
    assert "view" in (await web.join("Dee", ELSEWHERE)).reply


async def test_a_fault_in_one_client_ends_only_that_one(room, web, monkeypatch, caplog):
    await web.open(players=6)
    ann, bob = await web.join("Ann"), await web.join("Bob", ELSEWHERE)
    next_view = WebConsole.next_view

    async def fail_for_ann(console, after, seconds):
        assert console._client.model.name != "Ann"
        return await next_view(console, after, seconds)

    with monkeypatch.context() as patch:
        patch.setattr(WebConsole, "next_view", fail_for_ann)
        await room.wait(10)
    assert "hit a bug" in ann.text and "hit a bug" in caplog.text and "view" in bob.reply
    await ann.join("Ann")
    assert (await room.join("Cy")).names == ["Ann", "Bob", "Cy"] and "view" in ann.reply
