"""Changing a hidden card changes no byte that anyone else gets."""

from random import Random

import pytest

from fifteen_protocol.cards import DECK
from tests.support.room import Room

pytestmark = pytest.mark.usefixtures("room")


@pytest.fixture(autouse=True)
def one_game_id(monkeypatch):
    monkeypatch.setattr("fifteen_server.host.new_game_id", lambda: "the same in both hands")


async def others_bytes(nursery, seed, secret):
    """Plays one random hand in which Bob is dealt `secret`. Stops if his card is shown."""
    random, room = Random(seed), Room(nursery)
    cards = random.sample([card for card in DECK if card not in ("5c", "Ks")], 50)

    def pick(left):
        hand = room.host.tables["main"].game.hand
        if hand and hand.waits_for == "deal":
            receiver = hand.entrants[hand.live()[len(DECK) - len(left)]]
            if receiver.name == "Bob":
                return secret
        return next(card for card in cards if card in left)

    await room.open(players=3, pick=pick)
    ann, bob, chen = [await room.join(name) for name in ("Ann", "Bob", "Chen")]
    others = [ann, chen]
    while bob.table["phase"] != "result":
        if random.random() < 0.2:
            others.append(await room.join(f"Late {len(others)}", watch=True))
            await others[-1].send("get_standings")
        if random.random() < 0.2:
            await chen.drop()
            others.append(chen := await room.join("Chen", token=chen.token))
        legal = room.mover.turn["legal"]
        offer = random.choices(legal, [1 if o["action"] == "pass" else 4 for o in legal])[0]
        before = [peer.received.replace(peer.token.encode(), b"") for peer in others]
        await room.mover.act(offer["action"], offer.get("min"))
    room.running.cancel()
    assert bob.you["card"] in (secret, None)
    if bob.seat()["card"]:
        return before
    return [peer.received.replace(peer.token.encode(), b"") for peer in others]


@pytest.mark.parametrize("seed", range(40))
async def test_nobody_else_can_tell_a_five_from_a_king(nursery, seed):
    assert await others_bytes(nursery, seed, "5c") == await others_bytes(nursery, seed, "Ks")


async def test_going_over_with_the_closed_card_is_neither_marked_nor_stopped(room):
    ann, bob = await room.seat("Ann", "Bob", cards="2h Ks Qd")
    await room.play("check, check, play, play, bet 1, call, draw")
    assert bob.you["total"] == 20
    assert ann.turn["seat"] == 1
    assert ann.turn["legal"] == [{"action": "draw"}, {"action": "enough"}]


async def test_a_card_that_is_passed_or_wins_alone_is_never_shown(room):
    ann, bob = await room.seat("Ann", "Bob", cards="7h 8s")
    watcher = await room.join("Watcher", watch=True)
    await room.play("check, check, play, pass")
    await room.wait(10)
    assert b"\xa28s" not in ann.received + watcher.received
    assert b"\xa27h" not in bob.received + watcher.received
    assert b"\xa27h" in ann.received and watcher.you is None


async def test_whoever_takes_over_a_seat_never_sees_its_last_card(room):
    ann, bob, _ = await room.seat("Ann", "Bob", "Chen", cards="7h 8s 9d")
    await room.play("check, check, check, play, pass")
    await bob.drop()
    heir = await room.join("Heir", watch=True)
    await ann.send("hand_over", name="Bob", to="Heir")
    await room.play_until(lambda: heir.name == "Bob")
    assert b"\xa28s" not in heir.received
