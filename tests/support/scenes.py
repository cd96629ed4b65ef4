"""Views of every phase of one real game, with six long names and a long draw."""

from fifteen_client.address import Address, Invitation
from tests.support.person import wait
from tests.support.phone import Phone
from tests.support.room import scripted

NAMES = [
    "Maximiliana Featherstone",
    "Wolfgang Amadeus Mozart",
    "Александра Константинова",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "عبد الرحمن بن عبد الله",
    "<b>Bartholomew</b> 🎩",
]
INVITATION = Invitation(((Address("192.168.100.120", 1515), ""),), "ab" * 32, web=True)
CLOSED = "2s Kh 7d 9c 5h Qs"
DRAWN = "Ac Ad Ah 2c 2d 2h 3c  8c  Jd  As 3d 3h 3s Ts"


async def play_scenes(room):
    """Returns the views by name. The phone is the table's owner, and moves first."""
    model = {"invitation": INVITATION, "runs_at_host": True}
    lot = "2c 2d 2h 2s 3c As"
    await room.open(
        pick=scripted(f"{lot} {CLOSED} {DRAWN}"), ante=2, hints=True, hands=1, rebuy=False,
        turn_time=30, pace=1, players=6, exits_when_over=False,
    )  # fmt: skip
    phone = await Phone.join(room, NAMES[0], model=model)
    screen = await Phone.join(room, "Screen", model=model, watch=True)
    scenes = {}

    async def keep(name):
        scenes[name], scenes[f"watching {name}"] = await phone.look(), await screen.look()

    async def keep_open(name, *labels):
        await phone.tap(*labels)
        scenes[name] = await phone.look()
        await phone.dismiss()

    await keep("alone")
    others = [await room.join(name) for name in NAMES[1:-1]]
    await keep("lobby")
    await keep_open("form", "settings")
    await keep_open("invitation", "menu", "invite")
    others.append(await room.join(NAMES[-1]))
    await wait(5)
    await keep("ante")
    await keep_open("menu", "menu")
    await keep_open("owner menu", "menu", "run the table")
    await keep_open("help", "help")
    await phone.tap("check")
    await room.play("check, check, check, check, check")
    await wait(1)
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
    await keep_open("chat", "chat")
    await wait(7)
    await keep("bets")
    await keep_open("amount", "raise")
    await phone.tap("raise")
    await phone.answer("98")
    scenes["all-in"] = await phone.look()
    await phone.tap("yes")
    await room.play("pass, call, call, call, call")
    await room.play("draw, draw, draw, draw, draw, draw, draw, enough")
    await room.play("draw, enough, draw, enough, enough")
    await phone.tap("draw", "draw", "draw", "draw")
    await wait(1)
    await keep("draw")
    await phone.tap("hint")
    scenes["hint"] = await phone.look()
    await phone.tap("hide")
    scenes["hidden"] = await phone.look()
    await phone.tap("show", "enough")
    await wait(1.2)
    await keep("showdown")
    await wait(2)
    await keep("result")
    await wait(20)
    await keep("winner")
    await phone.dismiss()
    await keep("over")
    return scenes
