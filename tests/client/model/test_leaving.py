"""Quitting, as a guest and as the host, and what the others then see."""

import pytest

from fifteen_client.model.inputs import Warned
from fifteen_client.model.state import Connecting
from fifteen_client.model.update import update
from fifteen_client.net.link import LinkError
from fifteen_client.view.farewell import farewell
from fifteen_client.view.words import Voice
from fifteen_server.storage.folder import latest_unfinished, open_journal
from tests.support.person import Person, Reader
from tests.support.places import ann_at
from tests.support.room import settings_of


def changes(peer):
    return [event["change"] for event in peer.events("player") if event["name"] == "Ann"]


async def hosted(room, guest=Person, journal=None, **options):
    await room.open(own_name="Ann", journal=journal, pace=0)
    ann = await Person.join(room, "Ann", role="host", token=room.host.own_token)
    return ann, await guest.join(room, "Bob", **options)


async def test_quitting_in_a_hand_says_what_it_costs_and_can_wait_for_its_end(room):
    ann, bob = await ann_at(room, "facing 40")
    await ann.give("c", "q")
    assert "you cannot win this hand, with 40 chips of yours in it" in ann.screen()
    await ann.press("w")
    await ann.give("p")
    assert "You leave when this hand is over." in ann.screen() and not ann.has_quit
    await bob.act("pass")
    await room.wait(1)
    assert ann.has_quit and changes(bob)[-1] == "left"
    assert "80 chips" in " ".join(ann.view.farewell)


async def test_leaving_a_tournament_says_that_the_antes_go_on(room):
    ann, _ = await ann_at(room, "the result", style="tournament", ante=2)
    await ann.give("m")
    assert "sit out" not in ann.screen() and "stand up" not in ann.screen()
    await ann.press("q")
    assert "goes on paying antes" in ann.screen()


async def test_a_plan_to_leave_can_be_dropped(room):
    ann, _ = await ann_at(room, "facing 40")
    await ann.press("q", "enter", "w", "q", "enter", "n", "f", "enter")
    assert ann.model.is_at_result and not ann.has_quit


@pytest.mark.parametrize("sealed", [True, False])
async def test_ctrl_c_leaves_unless_the_card_is_sealed(room, sealed):
    await room.open(sealed_deal=sealed)
    ann, bob = await Person.join(room, "Ann", keeper=True), await room.join("Bob")
    await ann.give("k")
    await bob.act("check")
    await room.wait(20)
    await ann.press("interrupt")
    assert ann.has_quit and ("left" in changes(bob)) != sealed
    assert ("within 38 seconds" if sealed else "chips wait") in ann.view.farewell[-1]


@pytest.mark.parametrize("sealed", [True, False])
async def test_a_guest_sees_that_the_host_does_not_seal_even_if_a_hand_begins_at_once(room, sealed):
    await room.open(sealed_deal=sealed)
    await room.join("Bob")
    ann = await Person.join(room, "Ann", keeper=True)
    assert ("does not seal your card" in ann.screen()) != sealed


async def test_a_host_who_ends_the_game_plays_out_the_hand_even_from_a_pause(room):
    ann, bob = await hosted(room)
    await ann.give("z", "q")
    await ann.press("e")
    await ann.give("5")
    assert "The game ends when this hand is over." in ann.screen() and not ann.has_quit
    await bob.give("f")
    assert ann.has_quit and "Final standings" in bob.screen()
    assert "tie the game" in ann.view.farewell[0] and "saved" not in " ".join(ann.view.farewell)


async def test_after_a_save_a_guest_sees_the_standings_and_is_seated_again(room, tmp_path):
    journal, _ = open_journal(tmp_path, "hosted", settings_of(), resume=None, chosen={})
    ann, bob = await hosted(room, journal=journal, model={"waits_for_host": True})
    await ann.give("5", "q")
    await ann.press("s")
    assert ann.has_quit and "host again to resume it" in ann.view.farewell[0]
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
    bob.session.address = room.host.dial
    await room.wait(5)
    journal.close()
    assert "[C] call 5" in bob.screen() and "Standings" not in bob.screen()


async def test_a_program_does_not_wait_for_a_host_that_has_saved(room):
    _, bob = await hosted(room, Reader)
    room.host.close()
    await room.wait(1)
    assert bob.has_quit and bob.heard().count("Standings") == 1


async def quit_at_game_over(room, guest, says_goodbye, waits):
    """A released host sends nothing as it quits after a game: its links just close."""
    ann, bob = await hosted(room, guest, model={"waits_for_host": waits})
    await ann.press("w", "enter", "y")
    await ann.give("5")
    await (bob.give("f") if guest is Person else bob.type("f"))
    await room.wait(10)
    assert bob.model.is_over

    async def nobody_answers():
        raise LinkError("Nothing answers.")

    bob.session.address = nobody_answers
    if says_goodbye:
        room.host.close()
    else:
        for connection in list(room.host._connections):
            connection.close(None)
    await room.wait(60)
    return bob


@pytest.mark.parametrize("says_goodbye", [True, False])
async def test_the_standings_stay_with_a_goodbye_when_the_host_quits(room, says_goodbye):
    bob = await quit_at_game_over(room, Person, says_goodbye, waits=True)
    assert "Final standings" in bob.screen() and "The host has gone" in bob.screen()
    assert "econnecting" not in bob.screen()
    await bob.give("q")
    assert bob.has_quit and "tie the game" in bob.view.farewell[0]


@pytest.mark.parametrize("guest", [Person, Reader])
@pytest.mark.parametrize("says_goodbye", [True, False])
async def test_one_who_cannot_wait_leaves_with_the_standings_once(room, guest, says_goodbye):
    bob = await quit_at_game_over(room, guest, says_goodbye, waits=False)
    left_behind = (bob.heard() if guest is Reader else "") + "\n".join(bob.view.farewell)
    assert bob.has_quit and left_behind.count("tie the game") == 1
    assert left_behind.endswith("The host has gone. Thank you for playing!")


def test_a_warning_about_the_deal_outlasts_the_full_screen():
    model = Connecting(role="guest")
    for given in Warned("Your card was shown.", "shown"), Warned("Not sealed.", "not_offered"):
        model, _ = update(model, given)
    assert farewell(model, Voice()) == ("Your card was shown.",)
