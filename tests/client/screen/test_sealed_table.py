"""What the screen shows of a real sealed deal, when a player's computer goes silent."""

import re

import pytest

from fifteen_client.view.pages import state_page
from fifteen_client.view.words import Voice
from fifteen_server.game.sealed import SealedDeal
from tests.support.keepers import Guest
from tests.support.person import Person
from tests.support.toy_group import toy_group


@pytest.fixture(autouse=True)
def quick_arithmetic():
    with toy_group():
        yield


async def through_the_ante(room, folder, *, silent):
    """Ann and Bob keep their own cards. Chen's client cannot."""
    await room.open(players=3, ante=1)
    ann = await Person.join(room, "Ann", keeper=True)
    bob = await Guest(room, "Bob", folder).start()
    if silent:
        bob.go_silent()
    chen = await room.join("Chen")
    await ann.give("k")
    await room.wait(0.5)
    await bob.act("check")
    await chen.act("check")
    await room.wait(3)
    return ann, bob, chen


def marks(person):
    return re.findall(
        r"^[■□] (?!marks)\w+", "\n".join(state_page(person.model, Voice("Ann")).lines), re.M
    )


async def test_a_computer_that_misses_the_shuffle_is_waited_for_and_unsealed(room, tmp_path):
    ann, _, _ = await through_the_ante(room, tmp_path, silent=True)
    assert "Waiting for Bob's computer" in ann.screen() and "▒" not in ann.screen()
    assert re.search(r"In \d seconds, the table goes on without it", ann.screen())
    assert "Shuffling" in ann.screen() and "not answering" in ann.screen()
    await room.wait(10)
    assert "the host holds that card" in ann.screen() and marks(ann)[:2] == ["■ You", "□ Bob"]


async def test_a_computer_that_misses_the_showdown_counts_as_over(room, tmp_path):
    ann, bob, chen = await through_the_ante(room, tmp_path, silent=False)
    assert marks(ann) == ["■ You", "■ Bob", "□ Chen"]
    for line, move in (("p", "play"), ("1", "call")):
        await ann.give(line)
        await room.wait(0.5)
        await bob.act(move)
        await chen.act(move)
    await room.wait(0.5)
    await bob.act("enough")
    bob.go_silent()
    await chen.act("enough")
    await ann.give("e")
    await room.wait(5)
    assert re.search(r"In 5\d seconds, Bob will count as over 15", ann.screen())
    while ann.model.table.phase == "draw":
        await room.wait(1)
    await room.wait(4)
    assert "Bob counts as over, with no card shown" in re.sub(r"\s+", " ", ann.screen())
    assert "▒" in ann.screen() and "★" in ann.screen()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"keeper": True}, "only you see the"),
        ({"keeper": False}, "the host can see it"),
        ({"keeper": False, "role": "host"}, "only you see the"),
        ({"keeper": False, "role": "solo"}, "only you see the"),
    ],
)
async def test_my_card_says_who_can_see_it(room, options, words):
    await room.open()
    ann = await Person.join(room, "Ann", **options)
    bob = await Person.join(room, "Bob", keeper=True)
    await ann.give("k")
    await bob.give("k")
    await room.wait(3)
    assert words in ann.screen() and "only you see the" in bob.screen()


async def test_a_deal_that_does_not_check_out_ends_the_screen_with_an_account(room, monkeypatch):
    add = SealedDeal.add

    def add_spoiled(deal, entry, log):
        add(deal, entry._replace(data=entry.data[::-1]) if entry.kind == "step" else entry, log)

    monkeypatch.setattr(SealedDeal, "add", add_spoiled)
    await room.open()
    ann = await Person.join(room, "Ann", keeper=True)
    await Person.join(room, "Bob", keeper=True)
    await room.wait(5)
    assert ann.has_quit and ann.client.ending.code == "bad_deal"
    assert str(ann.client.ending).startswith("The deal does not check out: ")
    assert not ann.view.farewell  # which would invite her to join again
