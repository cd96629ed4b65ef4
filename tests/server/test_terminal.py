"""A host that has no seat, but has someone at its terminal."""

import pytest
from trio.testing import wait_all_tasks_blocked as settle

from fifteen_protocol.errors import ProtocolError

PARTY = {"players": None, "waits_for_owner": True, "has_terminal": True}
NAMES = ("Ann", "Bob", "Cy")


def token_of(name, network):
    return f"{name}-on-network-{network}".ljust(24, "x")


async def phone(room, name, network, address=None, **hello):
    """A phone's connection. On another network it has another address and token."""
    peer = await room.connect(address or f"192.168.{network}.{ord(name[0])}", relay="phone")
    token = token_of(name, network)
    await peer.send("hello", protocol=1, name=name, token=token, adopt=True, **hello)
    room.peers.append(peer)
    return peer


async def deal_to_phones(room):
    phones = [await phone(room, name, 1) for name in NAMES]
    await phones[0].send("start")
    await room.play("check, check, check")
    return phones


async def lose_the_network(room, phones, seconds):
    for each in phones:
        await each.drop()
    await room.wait(seconds)


async def answer_at_terminal(room, *, allow):
    [(table, claim)] = room.host.terminal_claims()
    await room.host.answer_claim(table, claim.id, allow=allow)
    await settle()


def status_of(claimant):
    latest = claimant.all("claim_status")[-1]
    return latest["status"], latest["people"]


async def test_no_lobby_starts_before_its_owner_says_so(room):
    await room.open(**PARTY)
    ann, _ = await room.join("Ann"), await room.join("Bob")
    first_game = ann.table["game"]
    assert (ann.table["stage"], ann.table["starts_with"]) == ("lobby", None)
    await ann.send("start")
    await ann.send("new_game")
    await room.play_until(lambda: ann.table["game"] != first_game)
    await room.wait(600)
    assert (ann.table["stage"], ann.names) == ("lobby", ["Ann", "Bob"])


async def test_a_number_of_players_still_starts_a_lobby(room):
    ann, _ = await room.seat("Ann", "Bob", waits_for_owner=True)
    assert ann.table["stage"] == "running"


@pytest.mark.parametrize("first", ["Ann", "Bob"])
@pytest.mark.parametrize("seconds", [20, 90, 600])
async def test_after_a_change_of_network_the_pause_holds_until_all_are_back(room, first, seconds):
    await room.open(**PARTY)
    phones = await deal_to_phones(room)
    cards = {each.name: each.you["card"] for each in phones}
    screen = await room.join("", screen=True)
    await lose_the_network(room, phones, seconds)
    assert screen.table["owner"] == ("Ann" if seconds < 60 else None)

    claimant = await phone(room, first, 2, claim="make")
    assert status_of(claimant) == ("asked", [])
    assert screen.table["claims"] == [{"id": 1, "name": first, "asked": [], "asks_host": True}]
    await answer_at_terminal(room, allow=True)
    assert status_of(claimant) == ("yours", [])
    assert screen.events("player")[-1]["by"] == "the host"
    back = await phone(room, first, 2)
    assert back.you["card"] == cards[first]

    missing = [name for name in NAMES if name != first]
    while missing:
        await room.wait(200)
        assert (screen.table["paused"], screen.table["awaited"]) == ("deserted", missing)
        name = missing.pop()
        await phone(room, name, 2, claim="make")
        assert room.host.terminal_claims() == []  # a player can answer now
        [claim] = screen.table["claims"]
        answerer = next(p for p in room.peers[::-1] if p.all("state") and p.name in claim["asked"])
        await answerer.send("answer_claim", claim=claim["id"], allow=True)
        assert (await phone(room, name, 2)).you["card"] == cards[name]
    assert (screen.table["paused"], screen.table["hand"]) == (None, 1)
    assert not any(move["forced"] for move in screen.events("move"))


@pytest.mark.parametrize("network", [1, 2])
async def test_a_resumed_game_waits_for_everyone(room, saving, network):
    await saving.start(**PARTY)
    card = (await deal_to_phones(room))[1].you["card"]
    await saving.start(**PARTY)
    if network == 2:
        await phone(room, "Bob", 2, claim="make")
        await answer_at_terminal(room, allow=True)
    bob = await phone(room, "Bob", network)
    await room.wait(200)
    assert bob.you["card"] == card
    assert (bob.table["paused"], bob.table["awaited"]) == ("deserted", ["Ann", "Cy"])
    await bob.send("resume")
    assert bob.table["paused"] is None


async def test_a_refusal_is_the_hosts_and_cannot_be_taken_back(room):
    await room.open(**PARTY)
    await lose_the_network(room, await deal_to_phones(room), 90)
    claimant = await phone(room, "Bob", 2, claim="make")
    [(table, claim)] = room.host.terminal_claims()
    await answer_at_terminal(room, allow=False)
    assert status_of(claimant) == ("refused", ["the host"])
    with pytest.raises(ProtocolError, match="Nobody is asking"):
        await room.host.answer_claim(table, claim.id, allow=True)


async def test_the_terminal_cannot_answer_once_a_player_can(room):
    await room.open(**PARTY)
    await lose_the_network(room, await deal_to_phones(room), 90)
    claimant = await phone(room, "Bob", 2, claim="make")
    [(table, claim)] = room.host.terminal_claims()
    await phone(room, "Cy", 1)
    assert status_of(claimant) == ("asked", ["Cy"])
    with pytest.raises(ProtocolError, match="not for you"):
        await room.host.answer_claim(table, claim.id, allow=True)
    room.host.close()
    with pytest.raises(ProtocolError, match="has closed"):
        await room.host.answer_claim(table, claim.id, allow=True)


@pytest.mark.parametrize(("has_terminal", "address"), [(True, "127.0.0.1"), (False, None)])
async def test_nobody_is_asked_from_the_hosts_computer_or_with_no_terminal(
    room, has_terminal, address
):
    await room.open(**PARTY | {"has_terminal": has_terminal})
    await lose_the_network(room, await deal_to_phones(room), 90)
    claimant = await phone(room, "Bob", 2, address, claim="make")
    assert status_of(claimant) == ("nobody", [])
    assert room.host.terminal_claims() == []


async def test_no_player_is_called_the_host(room):
    await room.open(**PARTY)
    assert (await room.join("The Host")).name == "The Host 2"
