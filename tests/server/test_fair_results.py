"""Nobody wins by the host's lost network, an uncalled bet, or a hand that they never played."""

import pytest

from fifteen_client.view.narration import narrate
from fifteen_client.view.standings import places as shown_places
from fifteen_client.view.words import Voice
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.events import Payout, Share, payouts
from fifteen_protocol.rules import hand as rules
from fifteen_protocol.rules.inputs import Decision


async def host_and_two_guests(room, **hello):
    await room.open(own_name="Hal", players=3)
    hal = await room.join("Hal", None, token=room.host.own_token)
    return hal, await room.join("Ann", **hello), await room.join("Bob", **hello)


async def test_the_table_waits_when_every_guest_has_dropped(room):
    hal, ann, bob = await host_and_two_guests(room)
    await ann.drop(), await bob.drop()
    assert hal.is_asked  # nobody is needed yet
    await hal.act("bet", 100)
    await room.wait(600)
    assert (hal.table["awaited"], len(hal.events("move"))) == (["Ann", "Bob"], 1)
    assert (await room.join("Ann", token=ann.token)).is_asked


async def test_the_owner_can_go_on_for_one_hand(room):
    hal, ann, bob = await host_and_two_guests(room)
    await ann.drop(), await bob.drop()
    await hal.act("bet", 5)
    await hal.send("resume")
    await room.wait(90)
    assert (hal.stacks["Hal"], hal.table["hand"], hal.table["paused"]) == (100, 2, "deserted")


async def test_one_guest_who_drops_among_others_holds_nobody_up(room):
    hal, ann, _ = await host_and_two_guests(room)
    await ann.drop()
    await hal.act("bet", 5)
    await room.wait(61)
    assert hal.events("move")[1]["forced"]


async def test_only_one_pause_adds_time_to_a_turn(room):
    ann, _ = await room.seat("Ann", "Bob")
    for wait in (59, 8):
        await room.wait(wait)
        await ann.send("pause")
        await ann.send("resume")
    assert ann.turn["seconds"] == 2


async def test_an_uncalled_bet_is_not_counted_as_won(room):
    mira, _ = await room.seat("Mira", "Otto", ante=2)
    await room.play("bet 90, pass")
    await mira.send("get_standings")
    assert mira.all("standings")[0]["standings"][0]["biggest_pot"] == 4
    result = room.host.tables["main"].game.hand.result
    assert [line.text for line in narrate(result, Voice())] == [
        "Everyone else passed, so Mira wins 4 chips without showing a card.",
        "Nobody matched 90 chips, so Mira takes that back.",
    ]


@pytest.mark.parametrize(
    ("ante", "carried", "paid"),
    [
        (0, {}, Payout(0, 90)),
        (0, {"Mira": 6, "Otto": 6}, Payout(12, 90)),
        (2, {"Mira": 50, "Gone": 7}, Payout(61, 90)),
    ],
)
def test_carried_chips_are_won_and_a_bet_comes_back(ante, carried, paid):
    stacks = Share("Mira", 100), Share("Otto", 100)
    shares = tuple(Share(*share) for share in carried.items())
    hand, _ = rules.begin(stacks, VALUE_TABLES["quinze"], ante, shares, pot_limit=False)
    for move in (Decision("bet", 90), Decision("pass")):
        hand, _ = rules.take(hand, move)
    assert payouts(hand.result) == {"Mira": paid, "Otto": Payout()}


async def test_one_who_was_never_dealt_in_has_no_place(room):
    ann, _ = await room.seat("Ann", "Bob", style="tournament", ante=2)
    await ann.send("last_hand")
    await room.join("Late")
    await room.play("bet 5, pass")
    await room.wait(10)
    places = [(row["name"], row["place"]) for row in ann.all("over")[0]["standings"]]
    assert places == [("Ann", 1), ("Bob", 2), ("Late", None)]
    standings = room.host.tables["main"].game.standings()
    assert shown_places(standings) == [1, 2, None]
