"""What the standings count besides chips: fifteens, bluffs and the lowest stack."""

import msgspec
import pytest

from fifteen_protocol.bluffs import Bluff, bluffs_in
from fifteen_protocol.events import Drew, HandBegan, Moved, Outcome, Result

# Bob draws first. With "Kc Kd Qc Qd" he stops on 20, and Ann then draws to 20 too.
TO_THE_DRAWING = "bet 5, call, play, play, bet 1, call"
ENOUGH, DRAWS = Moved("Ann", "draw", "enough"), Drew("Bob", "Kc", 10)


def shown(**totals):
    return Result("showdown", tuple(Outcome(n, 0, total=t) for n, t in totals.items()), ())


def test_a_bluff_names_each_who_was_fooled_once():
    events = [ENOUGH, DRAWS, DRAWS, Drew("Cy", "2c", 2), shown(Ann=17, Bob=22, Cy=9)]
    assert bluffs_in(events) == [Bluff("Ann", 17, ("Bob",))]


NEAR_MISSES = {
    "forced": [msgspec.structs.replace(ENOUGH, forced=True), DRAWS, shown(Ann=17, Bob=20)],
    "the bluffer forfeits": [ENOUGH, DRAWS, shown(Ann=None, Bob=20)],
    "the drawer forfeits": [ENOUGH, DRAWS, shown(Ann=17, Bob=None)],
    "the drawer stays under": [ENOUGH, DRAWS, shown(Ann=17, Bob=15)],
    "the drawer drew before": [DRAWS, ENOUGH, shown(Ann=17, Bob=20)],
    "the bluffer is not over": [ENOUGH, DRAWS, shown(Ann=15, Bob=20)],
    "nothing is shown yet": [ENOUGH, DRAWS],
    "another hand": [ENOUGH, HandBegan(2, "Ann", (), 0, 0), DRAWS, shown(Ann=17, Bob=20)],
}


@pytest.mark.parametrize("events", NEAR_MISSES.values(), ids=NEAR_MISSES)
def test_what_is_nearly_a_bluff_is_none(events):
    assert bluffs_in(events) == []


async def counts(peer):
    await peer.send("get_standings")
    return {
        row["name"]: (row["fifteens"], row["bluffs"], row["best_bluff"], row["lowest"])
        for row in peer.all("standings")[-1]["standings"]
    }


async def test_the_counts_outlast_a_restart_in_a_hand_and_after_it(room, saving):
    await saving.start("Kc Kd Qc")
    ann, bob = await room.join("Ann"), await room.join("Bob")
    await room.play(f"{TO_THE_DRAWING}, draw, enough")
    assert await counts(ann) == {"Ann": (0, 0, 0, None), "Bob": (0, 0, 0, None)}

    cards = iter(["Qd", "Kc", "9d", "5c"])
    await saving.start(pick=lambda left: next(cards))
    ann, bob = await room.join("Ann", token=ann.token), await room.join("Bob", token=bob.token)
    await room.play("draw, enough")
    assert await counts(ann) == {"Ann": (0, 0, 0, 94), "Bob": (0, 1, 12, 94)}

    # Bob wins the carried chips with a 15, and his lowest stack stays.
    await room.play_until(lambda: ann.table["hand"] == 2)
    await room.play("check, check, play, play, bet 1, call, enough, draw, enough")
    await saving.start()
    ann = await room.join("Ann", token=ann.token)
    assert await counts(ann) == {"Ann": (0, 0, 0, 93), "Bob": (1, 1, 12, 94)}


async def test_a_fifteen_does_not_count_before_it_is_shown(room):
    ann, _ = await room.seat("Ann", "Bob", cards="Kc Kd 5c")
    await room.play(f"{TO_THE_DRAWING}, draw")
    assert (await counts(ann))["Bob"] == (0, 0, 0, None)


async def test_a_bet_that_nobody_matched_is_no_part_of_a_bluffs_pot(room):
    ann, _ = await room.seat("Ann", "Bob", cards="5c Kd Kc Kh Qc Qd")
    await room.play("bet 49, call, play, play, bet 1, call, enough, enough")
    await room.play_until(lambda: ann.table["hand"] == 2)
    await room.play("bet 120, call, play, play, draw, enough, draw, enough")
    assert max(best_bluff for _, _, best_bluff, _ in (await counts(ann)).values()) == 100
