"""Views of every phase of two real games, with six long names and a long draw."""

import time
from types import SimpleNamespace
from unittest.mock import patch

import trio
import trio.testing

from fifteen_client.address import Address, Invitation
from fifteen_client.languages import ENGLISH
from tests.conftest import run_at_once
from tests.support.person import wait
from tests.support.phone import Phone
from tests.support.room import Room, scripted

NAMES = [
    "Александра Константинова",
    "Alexandria Montgomery",
    "Alexandria Richardson",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "عبد الرحمن بن عبد الله",
    "<b>Bartholomew</b> 🎩",
]
INVITATION = Invitation(((Address("192.168.100.120", 1515), ""),), "ab" * 32, web=True)
GUEST = {"invitation": INVITATION, "runs_at_host": True}
LOT = "2c 2d 2h 2s 3c As"
CLOSED = "2s Kh 7d 9c 5h Qs"
DRAWN = "Ac Ad Ah 2c 2d 2h 3c  8c  Jd  As 3d 3h 3s"


def in_a_room(play):
    """The result of `play(room)` on virtual time, for where the `room` fixture cannot be used."""

    async def main():
        async with trio.open_nursery() as nursery:
            result = await play(Room(nursery))
            nursery.cancel_scope.cancel()
        return result

    clock = SimpleNamespace(monotonic=trio.current_time, time=time.time)
    with (
        patch("fifteen_client.run.time", clock),
        patch("fifteen_server.host_clock.GAP_SECONDS", float("inf")),
        patch("trio.to_thread.run_sync", run_at_once),
    ):
        return trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))


async def play_scenes(room, language=ENGLISH):
    """Returns the views by name. The phone is the table's owner, and moves first."""
    options = {"ante": 2, "hints": True, "hands": 1, "rebuy": False, "turn_time": 30, "pace": 1}
    cards = scripted(f"{LOT} {CLOSED} {DRAWN}")
    await room.open(pick=cards, players=6, exits_when_over=False, **options)
    guest = GUEST | {"language": language}
    phone = await Phone.join(room, NAMES[0], model=guest)
    screen = await Phone.join(room, "Screen", model=guest, watch=True)
    scenes = {}

    async def keep(name):
        scenes[name], scenes[f"watching {name}"] = await phone.look(), await screen.look()

    async def keep_open(name, *labels):
        await phone.tap(*labels)
        scenes[name] = await phone.look()
        await phone.dismiss()

    await keep("alone")
    others = [await room.join(name) for name in NAMES[1:4]]
    await keep("lobby")
    await keep_open("form", "settings")
    await keep_open("invitation", "menu", "details", "invite")
    others += [await room.join(name) for name in NAMES[4:]]
    await wait(5)
    await keep("ante")
    await keep_open("menu", "menu")
    await keep_open("owner menu", "menu", "run the table")
    await keep_open("help", "help")
    await phone.tap("check")
    await room.play("check, check, check, check, check")
    await keep("declare")
    await phone.tap("play")
    await room.play("play, play, play, play, play")
    await phone.tap("bet")
    await phone.answer("3")
    await room.play("call, call, bet 17, call, call")
    await others[0].send("say", text="I have a very good feeling about this one, you know. " * 3)
    await others[2].send("say", text="😂")
    await others[4].send("say", text="<img src=x> no way")
    await keep("talk")
    await wait(7)
    await keep("bets")
    await phone.tap("raise")
    scenes["amount"] = await phone.look()
    await phone.answer("98")
    scenes["all-in"] = await phone.look()
    await phone.tap("yes")
    await room.play("pass, call, call, call, call")
    await room.play("draw, draw, draw, draw, draw, draw, draw, enough")
    await room.play("draw, enough, draw, enough, enough")
    await phone.tap("draw", "draw", "draw", "draw")
    await keep("draw")
    await phone.tap("hint")
    scenes["hint"] = await phone.look()
    await phone.tap("hide")
    scenes["hidden"] = await phone.look()
    await phone.tap("show", "enough")
    await wait(3.2)
    await keep("showdown")
    await wait(4)
    await keep("result")
    await wait(20)
    await keep("winner")
    await phone.dismiss()
    await keep("over")
    return scenes | await _play_mishaps(Room(room.nursery), guest)


async def _play_mishaps(room, guest):
    """The phone sits last, with the shortest stack, and loses a tie for the main pot of four."""
    first_hand = "Kc Kd Kh Ks Qc Qd"
    second_hand = "9c 7d 8h 9d 6h 9h"
    await room.open(f"{first_hand} {second_hand}", players=6, ante=2, turn_time=30, pace=1)
    others = [await room.join(name) for name in NAMES[1:]]
    phone = await Phone.join(room, NAMES[0], model=guest)
    seventh = await Phone.join(room, "Seventh", model=guest)
    scenes = {"queued": await seventh.look()}
    await seventh.tap("menu", "quit")

    async def keep(name, *labels):
        await phone.tap(*labels)
        scenes[name] = await phone.look()

    await room.play("bet 10, call, call, call, call")
    await phone.tap("call")
    await room.play("play, play, play, play, play")
    await phone.tap("play")
    await room.play("pass, bet 10, bet 20, bet 30, bet 40")
    await phone.tap("call")
    await room.play("pass, pass, bet 50, pass")
    await wait(31)
    await keep("timeout")
    await wait(4)
    await keep("next hand")

    while room.mover or phone.model.legal:
        if room.mover is None:
            await phone.tap(*(["play"] if "play" in phone.model.legal else []))
            await _go_all_in(phone)
            continue
        legal = {offer["action"]: offer for offer in room.mover.turn["legal"]}
        action = next(a for a in ("play", "enough", "bet", "call") if a in legal)
        await room.mover.act(action, legal[action].get("max"))
    await wait(8)
    await keep("side pots")
    await keep("last result", "last result")
    await keep("standings", "menu", "standings")
    await phone.dismiss()
    await wait(9)
    await keep("broke")
    claimant = await room.connect("192.168.1.77", relay="phone")
    await claimant.send("hello", protocol=1, name=NAMES[0], token="x" * 32, claim="make")
    await keep("claim")
    assert not any(peer.errors for peer in others)
    return scenes


async def _go_all_in(phone):
    if "call" in phone.model.legal:
        await phone.tap("call", "yes")
    elif "enough" in phone.model.legal:
        await phone.tap("enough")
