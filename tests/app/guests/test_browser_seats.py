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
    web.stop()
    await start()
    ann = await room.join("Ann", token=ann.token)
    bob = await web.join("", ELSEWHERE, bob.secret, intent="resume")
    [game] = (table.game for table in room.host.tables.values())
    assert bob.reply["stage"] == "playing" and ann.seat("Bob")["connected"]
    assert ann.names == ["Ann", "Bob"] and game.hand == hand
    saved = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"Bob" in saved and bob.secret.encode() not in saved
    await host.kill()


async def test_an_unknown_secret_alone_leads_to_the_door_and_seats_nobody(room, web):
    await web.open(players=6, password="pw")
    ann = await room.join("Ann", password="pw")
    stranger = await web.join("Bob", intent="resume")
    assert stranger.reply == {"stage": "ask", "needsPassword": True, "problem": ""}
    assert ann.names == ["Ann"]


async def test_a_page_from_another_version_is_told_to_load_again(room, web):
    await web.open()
    old = await web.join("Bob", page="")
    assert old.reply["isOutdated"] and "load this page again" in old.text


async def test_another_name_in_a_spare_tab_changes_nothing_even_after_a_restart(room, web):
    await web.open(players=6)
    ann, bob = await room.join("Ann"), await web.join("Bob")
    await web.join("Robert", secret=bob.secret)
    web.stop()
    await web.let_browsers_in()
    assert "view" in (await web.join("Robert", secret=bob.secret)).reply
    assert ann.names == ["Ann", "Bob"]


async def test_a_phone_that_quit_is_not_seated_by_a_reload_and_can_be_passed_on(room, web):
    await web.open(players=3, ante=5)
    ann, _, bob = await room.join("Ann"), await room.join("Cy"), await web.join("Bob")
    await bob.choose("menu", "quit", "yes")
    await room.play_until(lambda: ann.table["hand"] == 2)
    assert (await web.join("Bob", secret=bob.secret, intent="resume")).reply["stage"] == "ask"
    dee = await web.join("Dee", secret=bob.secret)
    assert ann.stacks["Dee"] == 100 and "Bob" not in ann.names
    await dee.choose("menu", "quit")
    await room.wait(10)
    await web.join("Bob", secret=bob.secret, intent="claim")
    assert ann.stacks["Bob"] == 95


async def test_watching_from_a_seated_browser_shows_no_card_and_touches_no_seat(room, web):
    await web.open("9d Qs", players=2)
    ann, bob = await room.join("Ann"), await web.join("Bob")
    await ann.act("check")
    await bob.press("check")
    screen = await web.join("Bob", secret=bob.secret, watch=True)
    assert bob.card == "Qs" and screen.view["isWatching"] and "Qs" not in screen.text
    assert [each["name"] for each in ann.table["spectators"]] == ["Screen"]
    bob.lock()
    await room.wait(100)
    await ann.send("hand_over", name="Bob", to="Screen")
    assert ann.errors == ["not_now"]
    await screen.choose("sit down")  # which leads to the door, for a name
    assert screen.reply["stage"] == "gone" and ann.names == ["Ann", "Bob"]


async def test_a_phone_that_changes_table_has_one_seat_and_finds_it_again(room, web):
    await web.open(players=6, tables=2)
    ann, bob = await room.join("Ann"), await web.join("Bob")
    cy = await room.join("Cy", table="blue")
    await bob.choose("menu", "your seat", "tables", "blue")
    web.stop()
    await web.let_browsers_in()
    bob = await web.join("", secret=bob.secret, intent="resume")
    assert (ann.names, cy.names) == (["Ann"], ["Cy", "Bob"]) and "Cy" in bob.text


async def test_a_kicked_phone_is_told_and_stays_out_until_it_is_let_back(room, web):
    await web.open(players=6)
    ann = await room.join("Ann")
    bob = await web.join("Bob")
    await ann.send("kick", name="Bob")
    await room.wait(1)
    assert bob.reply["stage"] == "gone" and bob.text.count("has removed you") == 1
    assert "ask to be let back" in (await web.join("Robert")).reply["problem"]
    assert (await web.join("Cy", ELSEWHERE)).reply["stage"] == "playing"
    assert "ask to be let back" in (await web.join("Cy", intent="claim")).reply["problem"]
    await ann.send("let_back", name="Bob")
    assert "view" in (await web.join("Bob", secret=bob.secret)).reply
    assert sorted(ann.names) == ["Ann", "Bob", "Cy"]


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
    await room.wait(10)  # she is silent, so loses nothing by making room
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
