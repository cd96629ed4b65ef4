"""What the full screen shows."""

import re

import pytest
from msgspec.structs import replace
from prompt_toolkit.utils import get_cwidth

from fifteen_client.ui.screen.rows import wrap
from fifteen_protocol.messages import Chat, Error, State
from fifteen_protocol.text import printable
from tests.support.person import Person

NAMES = ["焼き鳥", "Zoë", "Даша", "🦊", "Wolfeschlegelsteinhausen"]
LONGEST_DRAW = "Ac Ad Ah As 2c 2d 2h 2s 3c"
SIZES = [(74, 20), (80, 23), (80, 24), (100, 30), (120, 40), (149, 50), (200, 60), (480, 154)]


async def six_seats(room, draws):
    """Five have drawn, or are drawing. Ann is last."""
    await room.open(players=6, cards=f"9c 9d 9h 9s 8c 8d {draws}")
    ann = await Person.join(room, "Ann")
    for name in NAMES:
        await room.join(name)
    await ann.press("k")
    await room.play("check, check, check, check, check")
    await ann.press("p")
    await room.play("play, play, play, play, play")
    await ann.press("b", "enter")
    await room.play("call, call, call, call, call")
    return ann


@pytest.mark.parametrize("size", SIZES)
async def test_six_seats_and_the_longest_draw_fit_and_line_up(room, size):
    ann = await six_seats(room, LONGEST_DRAW)
    await room.play(", ".join(["draw"] * 9 + ["enough"] * 4))
    screen = ann.screen(*size)
    lines = screen.splitlines()
    assert len(lines) == size[1] and {get_cwidth(line) for line in lines} == {size[0]}
    assert re.search(r"A♣.*A♦.*A♥.*A♠.*2♣.*2♦.*2♥.*2♠.*3♣", screen)
    for text in ("pot 6", "total 9", "shows 15", "▶ Your turn", "[D] draw", "焼き鳥", "Wolfes"):
        assert text in screen
    tops, bottoms = (
        {get_cwidth(line[: corner.start()]) for line in lines for corner in re.finditer(edge, line)}
        for edge in (r"(?<=[ ─━])[╮┓]", r"(?<=[─━])[╯┛]")
    )
    assert tops == bottoms


async def test_my_own_longest_draw_fits_at_80_by_24(room):
    ann = await six_seats(room, LONGEST_DRAW)
    await room.play(", ".join(["enough"] * 5))
    await ann.press(*"d" * 8)
    assert re.search(r"9♣.*A♣.*A♦.*A♥.*A♠.*2♣.*2♦.*2♥.*2♠", ann.screen())
    assert "total 21, over 15" in ann.screen()


async def test_cards_grow_with_the_terminal(room):
    ann = await six_seats(room, "")
    heights = [ann.screen(*size).count("▒▒") for size in ((80, 24), (200, 60))]
    assert heights[0] == 5 and heights[1] > 25


async def test_a_showdown_says_who_had_what_and_why(room):
    ann = await six_seats(room, "Kc 5c 5d")
    await room.play("draw, enough, draw, enough, draw, enough, enough, enough")
    await ann.press("e")
    screen = re.sub(r"\s+", " ", ann.screen())
    assert "焼き鳥 19, over (9♦ K♣); Zoë 14 (9♥ 5♣)" in screen and "★ up 5" in screen
    assert "Zoë and Даша tie on 14: Zoë wins 6 chips, being nearest the dealer's left." in screen


async def test_a_spectator_sees_all_six_seats_and_no_card(room):
    await six_seats(room, "")
    watcher = await Person.join(room, "Watcher", watch=True)
    assert all(name[:6] in watcher.screen() for name in ["Ann", *NAMES])
    assert not re.search("[♣♦♥♠]", watcher.screen())


async def test_text_from_a_foreign_host_stays_text(room):
    ann = await six_seats(room, "")
    nasty = "x\x1b]0;t\x07\x9b2J\r\n\u202ey"
    table = ann.situation.table
    seats = tuple(replace(seat, name=nasty) for seat in table.seats)
    state = State(99, (), replace(table, seats=seats, owner=nasty), ann.situation.you)
    for message in (state, Chat(nasty, nasty), Error(nasty, nasty)):
        ann.presenter._take(message, ann.game_screen)
    for key in ("escape", "=", "m"):
        assert all(line == printable(line) for line in ann.screen().split("\n"))
        assert "x]0;t2Jy" in ann.screen()
        await ann.press(key)


def test_a_line_never_breaks_inside_a_hand():
    assert wrap("Showdown: Dad 12 (9♦ 3♥); Ada 11 (A♥ 10♣).", 38) == [
        "Showdown: Dad 12 (9♦ 3♥); Ada",
        "  11 (A♥ 10♣).",
    ]
