"""Writes docs/party.png: a bluff on the room's screen and on two phones, from a real host.

The cards and the moves are set, and time is virtual. It needs Chromium.

Usage: python -m scripts.make_party_picture
"""

from PIL import Image
from playwright.sync_api import Browser

from scripts.make_phone_picture import PageView, photograph, photograph_phones, save_side_by_side
from tests.support.browser import SIZES, chromium, open_tab, page_without_host
from tests.support.party import open_room_screen
from tests.support.person import wait
from tests.support.phone import Phone
from tests.support.room import Room, scripted
from tests.support.scenes import in_a_room

# Dima stops on 17, Sam then goes over, and Mira wins with exactly 15.
CARDS = "2c 2d 2h 2s As  7h Kc 9d 4s 6c  7d 3c Qh 8s"


async def play_a_bluff(room: Room) -> tuple[PageView, PageView, PageView]:
    """Returns the views of the room's screen, of the winner's phone and of the bluffer's."""
    await room.open(pick=scripted(CARDS), players=5, ante=2, hands=20, pace=1)
    screen = await open_room_screen(room)
    mira, dima = [await Phone.join(room, name) for name in ("Mira", "Dima")]
    _, priya, _ = [await room.join(name) for name in ("Sam", "Priya", "Tom")]
    await wait(10)  # for the greetings to go
    for move in ("check", "play"):
        await mira.tap(move)
        await dima.tap(move)
        await room.play(f"{move}, {move}, {move}")
    await mira.tap("bet")
    await mira.answer("20")
    await dima.tap("call")
    await room.play("call, pass, pass")
    await dima.tap("draw", "enough")
    await room.play("draw, draw, enough")
    await mira.tap("draw", "enough")
    await wait(5)
    await priya.send("say", text="😂")
    return await screen.look(), await mira.look(), await dima.look()


def photograph_room(browser: Browser, address: str, view: PageView) -> Image.Image:
    _, height = SIZES["phone"]
    tab = open_tab(browser, reduced_motion="reduce")
    tab.set_viewport_size({"width": height * 16 // 9, "height": height})
    tab.goto(f"{address}room.html")
    tab.evaluate("view => onState({ stage: 'playing', view, isOnline: true })", view)
    return photograph(tab)


def main() -> None:
    room_view, *phone_views = in_a_room(play_a_bluff)
    with page_without_host() as address, chromium() as browser:
        room = photograph_room(browser, address, room_view)
        save_side_by_side([room, *photograph_phones(browser, address, phone_views)], "party.png")


if __name__ == "__main__":
    main()
