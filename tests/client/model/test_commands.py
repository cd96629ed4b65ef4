"""Only what can be done is offered."""

from fifteen_client.model import commands
from tests.support.person import Person

SEAT_COMMANDS = {commands.SIT, commands.SIT_OUT, commands.HIDE, commands.REBUY}


async def knock_out_ann(room):
    """She loses all in a tournament's first hand, and Bob and Cy play on."""
    await room.open(players=3, style="tournament", ante=1, cards="2h 9s", turn_time=None)
    ann, bob, _ = await Person.join(room, "Ann"), await room.join("Bob"), await room.join("Cy")
    assert commands.HIDE in commands.offered(ann.model)
    await ann.give("a", "y")
    await room.play("call, pass")
    while not bob.events("result"):
        await ann.give("e" if "enough" in ann.model.legal else "p")
        await room.play_until(lambda: ann.model.legal or bob.events("result"))
    await room.play_until(lambda: bob.table["hand"] == 2)
    assert bob.seat("Ann")["chips"] == 0
    return ann


async def test_one_who_is_knocked_out_is_offered_nothing_that_needs_chips(room):
    ann = await knock_out_ann(room)
    assert not SEAT_COMMANDS & set(commands.offered(ann.model))


async def test_one_who_is_too_late_for_a_tournament_is_not_offered_a_seat(room):
    await knock_out_ann(room)
    late = await Person.join(room, "Dee")
    assert not SEAT_COMMANDS & set(commands.offered(late.model)) and "sit" not in late.screen()
    await late.give("j")
    assert "takes no more newcomers" in late.screen()
