"""Writes docs/phone.png: three moments of one hand on the real page, from a real host.

The cards and the moves are set, and time is virtual. It needs Chromium.

Usage: python -m scripts.make_phone_picture
"""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from tests.support.browser import chromium, load, open_tab, page_without_host, show
from tests.support.person import wait
from tests.support.phone import Phone
from tests.support.room import scripted
from tests.support.scenes import in_a_room

CARDS = "2c 2d 2h 2s As  7h Kc 9d 4s 6c  5d 3c Qh 8s"
GAP, CORNER, COLOURS = 24, 22, 255


async def play_a_hand(room):
    """Returns three of Ann's views: a bet, the drawing, and the result."""
    await room.open(pick=scripted(CARDS), players=5, ante=2, turn_time=30, pace=1, hints=True)
    ann = await Phone.join(room, "Ann")
    boris, _, dasha, _ = [await room.join(name) for name in ("Boris", "Cleo", "Dasha", "Lee")]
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


def photograph(views):
    with page_without_host() as address, chromium() as browser:
        tab = open_tab(browser, reduced_motion="reduce")
        load(tab, address)
        for view in views:
            show(tab, view)
            yield Image.open(BytesIO(tab.screenshot()))


def side_by_side(screens):
    width, height = screens[0].size
    outline = Image.new("1", (width, height))
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, width - 1, height - 1), CORNER, fill=1)
    picture = Image.new("RGB", (len(screens) * (width + GAP) - GAP, height))
    gaps = Image.new("1", picture.size, 1)
    for number, screen in enumerate(screens):
        picture.paste(screen, (number * (width + GAP), 0))
        gaps.paste(0, (number * (width + GAP), 0), outline)
    palette = picture.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=8)
    picture = picture.quantize(palette=palette)  # again, since only this way dithers
    picture.putpalette([*picture.getpalette(), 0, 0, 0])
    picture.paste(COLOURS, mask=gaps)  # the one colour that is left is for transparency
    return picture


if __name__ == "__main__":
    picture = side_by_side([*photograph(in_a_room(play_a_hand))])
    picture.save(Path(__file__).parents[1] / "docs/phone.png", optimize=True, transparency=COLOURS)
