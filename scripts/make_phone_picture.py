"""Writes docs/phone.png: three moments of one hand on the real page, from a real host.

The cards and the moves are set, and time is virtual. It needs Chromium.

Usage: python -m scripts.make_phone_picture
"""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page

from tests.support.browser import chromium, load, open_tab, page_without_host, show
from tests.support.person import wait
from tests.support.phone import Phone
from tests.support.room import Room, scripted
from tests.support.scenes import in_a_room

CARDS = "2c 2d 2h 2s As  7h Kc 9d 4s 6c  5d 3c Qh 8s"
GAP, CORNER, COLOURS = 24, 22, 255

PageView = dict[str, Any]  # a view as the page gets it, decoded from JSON


async def play_a_hand(room: Room) -> list[PageView]:
    """Returns three of Ann's views: a bet, the drawing, and the result."""
    await room.open(pick=scripted(CARDS), players=5, ante=2, turn_time=30, pace=1, hints=True)
    ann = await Phone.join(room, "Ann")
    boris, _, dasha, _ = [await room.join(name) for name in ("Boris", "Cleo", "Dasha", "Lee")]
    await wait(10)  # for the greeting to go
    await ann.tap("check")
    await room.play("check, check, check, check")
    await ann.tap("play")
    await room.play("play, play, play, play")
    await ann.tap("bet")
    await ann.answer("4")
    await room.play("pass, bet 12, call, pass")
    await ann.tap("raise")
    views = [await ann.look()]
    await ann.tap("call")
    await room.play("draw, enough, draw, draw, enough")
    await boris.send("say", text="Go on, one more!")
    views.append(await ann.look())
    await wait(7)
    await ann.tap("draw", "enough")
    await wait(4.2)
    await dasha.send("say", text="😮")
    return [*views, await ann.look()]


def photograph(tab: Page) -> Image.Image:
    return Image.open(BytesIO(tab.screenshot()))


def photograph_phones(
    browser: Browser, address: str, views: Iterable[PageView]
) -> Iterator[Image.Image]:
    tab = open_tab(browser, reduced_motion="reduce")
    load(tab, address)
    for view in views:
        show(tab, view)
        yield photograph(tab)


def save_side_by_side(screens: Sequence[Image.Image], name: str) -> None:
    """Write screens of one height into docs/, with round corners and clear gaps."""
    width = sum(screen.width + GAP for screen in screens) - GAP
    picture = Image.new("RGB", (width, screens[0].height))
    gaps, left = Image.new("1", picture.size, 1), 0
    for screen in screens:
        picture.paste(screen, (left, 0))
        outline = left, 0, left + screen.width - 1, screen.height - 1
        ImageDraw.Draw(gaps).rounded_rectangle(outline, CORNER, fill=0)
        left += screen.width + GAP
    palette = picture.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=8)
    picture = picture.quantize(palette=palette)  # again, since only this way dithers
    channels = picture.getpalette()
    assert channels is not None
    picture.putpalette([*channels, 0, 0, 0])
    picture.paste(COLOURS, mask=gaps)  # the one colour that is left is for transparency
    picture.save(Path(__file__).parents[1] / "docs" / name, optimize=True, transparency=COLOURS)


def main() -> None:
    views = in_a_room(play_a_hand)
    with page_without_host() as address, chromium() as browser:
        save_side_by_side([*photograph_phones(browser, address, views)], "phone.png")


if __name__ == "__main__":
    main()
