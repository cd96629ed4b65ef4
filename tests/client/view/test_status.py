"""The chance of going over."""

from fifteen_client.view.status import chance_of_going_over
from tests.support.person import Reader


async def test_the_chance_of_going_over_leaves_out_every_card_that_i_can_see(room):
    await room.open("9c 2h 3d Kc 4s", players=2, hints=True, turn_time=None)
    ann = await Reader.join(room, "Ann")
    await room.join("Bob")
    await ann.type("check")
    await room.play("check")
    await ann.type("play")
    await room.play("play")
    await ann.type("bet 5")
    await room.play("call, draw, draw, enough")
    # With a 9, the 28 cards from 7 to king are too high. Ann sees her 9, and Bob's 3 and king.
    assert chance_of_going_over(ann.model) == (28 - 2) / (52 - 3)
    await ann.type("draw")
    # With 13, only the aces and twos are safe. Bob's closed two counts as unseen.
    assert chance_of_going_over(ann.model) == (44 - 4) / (52 - 4)
