"""Quitting, as a guest and as the host, and what the others then see."""

import pytest
from fifteen_client.ui.leaving import farewell, recap
from fifteen_client.ui.presenter import Preferences
from tests.client.screen.test_meant_keys import ann_at

from fifteen_server.storage.folder import latest_unfinished, open_journal
from tests.support.person import Person, Reader
from tests.support.room import settings_of


def changes(peer):
    return [event["change"] for event in peer.events("player") if event["name"] == "Ann"]


async def hosted(room, guest=Person, journal=None, **options):
    await room.open(own_name="Ann", journal=journal, pace=0)
    ann = await Person.join(room, "Ann", role="host", token=room.host.own_token)
    return ann, await guest.join(room, "Bob", **options)


async def test_quitting_in_a_hand_says_what_it_costs_and_can_wait_for_its_end(room):
    ann, bob = await ann_at(room, "facing 40")
    await ann.press("c", "q")
    assert "you cannot win this hand, with 40 chips of yours in it" in ann.screen()
    await ann.press("w", "p")
    assert "You leave when this hand is over." in ann.screen() and not ann.has_quit
    await bob.act("pass")
    await room.wait(1)
    assert ann.has_quit and changes(bob)[-1] == "left"
    assert "80 chips" in " ".join(recap(ann.presenter))


async def test_leaving_a_tournament_says_that_the_antes_go_on(room):
    ann, _ = await ann_at(room, "the result", style="tournament", ante=2)
    await ann.press("m")
    assert "sit out" not in ann.screen() and "stand up" not in ann.screen()
    await ann.press("q")
    assert "goes on paying antes" in ann.screen()


async def test_a_plan_to_leave_can_be_dropped(room):
    ann, _ = await ann_at(room, "facing 40")
    await ann.press("q", "w", "q", "n", "f")
    assert not ann.has_quit


@pytest.mark.parametrize("sealed", [True, False])
async def test_ctrl_c_leaves_unless_the_card_is_sealed(room, sealed):
    await room.open(sealed_deal=sealed)
    ann, bob = await Person.join(room, "Ann", keeper=True), await room.join("Bob")
    await ann.press("k")
    await bob.act("check")
    await room.wait(20)
    await ann.press("interrupt")
    assert ann.has_quit and ("left" in changes(bob)) != sealed
    assert ("within 39 seconds" if sealed else "chips wait") in farewell(ann.presenter)[-1]


@pytest.mark.parametrize("sealed", [True, False])
async def test_a_guest_sees_that_the_host_does_not_seal_even_if_a_hand_begins_at_once(room, sealed):
    await room.open(sealed_deal=sealed)
    await room.join("Bob")
    ann = await Person.join(room, "Ann", keeper=True)
    assert ("does not seal the deal" in ann.screen()) != sealed


async def test_a_host_who_ends_the_game_plays_out_the_hand_even_from_a_pause(room):
    ann, bob = await hosted(room)
    await ann.press("z", "q", "e", "5", "enter")
    assert "The game ends when this hand is over." in ann.screen() and not ann.has_quit
    await bob.press("f")
    assert ann.has_quit and "Final standings" in bob.screen()
    assert "tie the game" in recap(ann.presenter)[0] and not farewell(ann.presenter)


async def test_after_a_save_a_guest_sees_the_standings_and_is_seated_again(room, tmp_path):
    journal, _ = open_journal(tmp_path, "hosted", settings_of(), resume=None, chosen={})
    ann, bob = await hosted(room, journal=journal, preferences=Preferences(waits_for_host=True))
    await ann.press("5", "enter", "q", "s")
    assert ann.has_quit and "host again to resume it" in farewell(ann.presenter)[0]
    room.host.close()
    await room.wait(600)
    journal.close()
    assert "Standings" in bob.screen() and "The host has saved the game" in bob.screen()

    path = latest_unfinished(tmp_path, "hosted")[0].path
    journal, _ = open_journal(tmp_path, "hosted", settings_of(), resume=path, chosen={})
    await room.open(own_name="Ann", journal=journal)
    ann = await Person.join(room, "Ann", role="host", token=room.host.own_token)
    assert "until Bob comes back" in ann.screen() and "[G] go on" in ann.screen()
    assert "new game" not in ann.screen()
    bob.presenter._session.address = room.host.dial
    await room.wait(5)
    journal.close()
    assert "[C] call 5" in bob.screen() and "Standings" not in bob.screen()


async def test_a_program_does_not_wait_for_a_host_that_has_saved(room):
    _, bob = await hosted(room, Reader)
    room.host.close()
    await room.wait(1)
    assert bob.has_quit and "Standings" in bob.heard()
