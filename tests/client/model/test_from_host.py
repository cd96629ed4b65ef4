"""What messages from the host change."""

from msgspec.structs import replace

from fifteen_client.model.inputs import FromHost
from tests.support.places import ann_at


async def test_two_players_in_one_seat_do_not_break_the_screen(room):
    ann, _ = await ann_at(room, "drawing")
    state = ann.model.recent[-1].state
    mine, bobs = state.table.seats
    seats = mine, replace(bobs, open=("2c", "3c")), replace(bobs, name="Cy")
    ann.client.dispatch(FromHost(replace(state, table=replace(state.table, seats=seats))))
    assert [seat.name for seat in ann.view.table.seats] == ["You", "Cy"] and "Cy" in ann.screen()


async def test_open_standings_follow_the_game(room):
    ann, bob = await ann_at(room, "the ante")
    await ann.give("5", "l")
    before = ann.view.page
    await bob.act("call")
    await room.play_until(lambda: ann.model.legal)
    await ann.give("p", "l")
    await bob.act("pass")
    await room.wait(1)
    assert ann.view.page.title == before.title and ann.view.page.lines != before.lines
