"""Views of the room's screen through one real game, with each of its moments."""

from fifteen_client.languages import ENGLISH
from fifteen_client.model.inputs import FromHost
from fifteen_protocol.messages import Total, Totals
from tests.support.person import wait
from tests.support.phone import Phone
from tests.support.room import scripted
from tests.support.scenes import GUEST, LOT

FRIENDS = ["Mira", "Dima", "Sam", "Оля", "Priya", "Tom"]
# The first bluffs on 17, and the second then goes over. The third and fourth tie on 14.
FIRST_HAND = "Kc 9d 4h 8s 2d 3c  7h 3s Qd Th 6c"
SECOND_HAND = "5c 5d 5h 5s 6d 6h"
THIRD_HAND = "7c 7d 9h 8d 9c 9s  8h"


async def open_room_screen(room, language=ENGLISH):
    model = GUEST | {"is_room_screen": True, "language": language}
    return await Phone.join(room, "Screen", model=model, screen=True)


def some_totals(names):
    nets = (212, 60, 8, -35, -95, -150)
    rows = [Total(name, at + 1, nets[at], 2, at == 0) for at, name in enumerate(names)]
    return FromHost(Totals(evening=tuple(rows), league=tuple(rows)))


async def play_party(room, names=FRIENDS, language=ENGLISH):
    """Returns the views by name."""
    cards = scripted(f"{LOT} {FIRST_HAND} {SECOND_HAND} {THIRD_HAND}")
    options = {"ante": 2, "hands": 3, "turn_time": 30, "pace": 1, "exits_when_over": False}
    await room.open(pick=cards, players=None, waits_for_owner=True, **options)
    screen, scenes = await open_room_screen(room, language), {}

    async def keep(name, after=0):
        await wait(after)
        scenes[name] = await screen.look()

    await keep("empty")
    people = [await room.join(name) for name in names[:4]]
    screen.client.dispatch(some_totals(names))
    await keep("lobby")
    people += [await room.join(name) for name in names[4:]]
    await people[0].send("start")
    await room.play("bet 5, call, bet 12")
    await people[1].send("say", text="Someone is feeling lucky tonight")
    await people[4].send("say", text="😂")
    await keep("bets")
    await room.play("call, call, call, call, call")
    await room.play("pass, pass, pass, pass, pass, play, play, play, play, play, pass")
    await keep("clock", after=20)
    await room.play("bet 20, call, call, call, pass")
    await room.play("draw")
    await keep("drawer")
    await room.play("enough")
    await keep("enough")
    await room.play("draw, draw, enough, draw, enough, draw, enough")
    await keep("first card", after=1.5)
    await keep("bluff", after=1)
    await keep("tie", after=3.5)

    await room.play_until(lambda: people[0].table["hand"] == 2)
    await room.play("bet 6, pass, pass, pass, pass, pass")
    await keep("uncalled")
    await wait(3.1)
    await room.play(f"bet {room.mover.turn['legal'][-1]['max']}")
    await keep("all-in")
    await people[0].send("pause")
    await keep("paused", after=3)
    await people[0].send("resume")
    while people[0].table["phase"] != "draw":
        await room.play("play" if people[0].table["phase"] == "declare" else _cheapest(room))
    await room.play("draw")
    await room.play_until(lambda: people[0].table["phase"] == "result")
    await keep("side pots", after=7.5)
    await wait(6)
    screen.client.dispatch(some_totals(names))
    await keep("end")
    return scenes


def _cheapest(room):
    legal = {offer["action"]: offer for offer in room.mover.turn["legal"]}
    return "call" if "call" in legal else f"bet {legal['bet']['min']}"
