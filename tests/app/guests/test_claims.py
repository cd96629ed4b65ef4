"""Claiming a seat from a new device."""

import pytest

from fifteen_server.game.claims import MOST_REFUSALS
from tests.support.saving import SavingHost

ANNS, ELSEWHERE = "192.168.1.51", "192.168.1.77"
CARDS = {"Hal": "9d", "Ann": "Qs", "Bob": "4h"}


async def deal_to_hal_and_two_phones(room, web, host=None):
    """Hal hosts. It is his turn to say "play", and everyone has 10 chips in the pot."""
    options = {"cards": " ".join(CARDS.values()), "players": 3, "own_name": "Hal", "ante": 10}
    await (host.start(**options) if host else room.open(**options))
    await web.let_browsers_in()
    hal = await room.join("Hal", address=None, token=room.host.own_token)
    ann, bob = await web.seat("Ann", "Bob")
    await hal.act("check")
    for phone in ann, bob:
        await phone.press("check")
    await room.wait(1)
    assert (ann.card, bob.card) == (CARDS["Ann"], CARDS["Bob"])
    return hal, ann, bob


async def answer(room, peer, allow=True):
    [claim] = peer.table["claims"]
    await peer.send("answer_claim", claim=claim["id"], allow=allow)
    await room.wait(1)


async def rows(peer):
    await peer.send("get_standings")
    return sorted(row["name"] for row in peer.all("standings")[-1]["standings"])


async def test_a_known_name_is_asked_about_and_gives_no_seat_or_row(room, web):
    hal, _, _ = await deal_to_hal_and_two_phones(room, web)
    second = await web.join("ANN", ELSEWHERE)
    assert "Are you that Ann?" in second.text and not hal.table["claims"]
    await web.join("ANN", ELSEWHERE, second.secret, intent="claim")
    assert hal.names == ["Hal", "Ann", "Bob"] and not hal.table["spectators"]
    assert await rows(hal) == ["Ann", "Bob", "Hal"]
    await web.join("Ann", ELSEWHERE, second.secret, intent="newcomer")
    assert hal.names[-1] == "Ann 2" and not hal.table["claims"]


async def test_a_claim_needs_the_password(room, web):
    await web.open(players=6, password="pw")
    (await web.join("Bob", password="pw")).lock()
    await room.wait(10)
    for password, problem in (("", "has a password"), ("guess", "is wrong")):
        guesser = await web.join("Bob", password=password, intent="claim")
        assert problem in guesser.reply["problem"]
    assert "view" in (await web.claim("Bob", "192.168.1.50", password="pw")).reply


async def test_the_hosts_a_bots_and_a_removed_players_seats_cannot_be_claimed(room, web):
    hal, _, _ = await deal_to_hal_and_two_phones(room, web)
    await hal.send("kick", name="Bob")
    await room.join("Robot", bot=True)
    for name in "Hal", "Robot", "Bob":
        phone = await web.join(name, ELSEWHERE, intent="claim")
        assert f"You are {name} 2" in phone.text and phone.card is None


async def test_the_same_address_gets_a_silent_phones_seat_and_card_with_no_question(room, web):
    hal, ann, _ = await deal_to_hal_and_two_phones(room, web)
    ann.lock()
    again = await web.claim("Ann", ANNS)
    assert again.card is None
    await room.wait(7)
    assert again.card == CARDS["Ann"] and hal.names == ["Hal", "Ann", "Bob"]
    ann.unlock()
    await room.wait(1)
    assert ann.reply["stage"] == "gone" and "another browser at your address" in ann.text


async def test_the_address_is_where_the_phone_was_last_heard(room, web):
    _, ann, _ = await deal_to_hal_and_two_phones(room, web)
    ann.lock()
    (await web.join("Ann", ELSEWHERE, ann.secret)).lock()
    await room.wait(10)
    stranger = await web.claim("Ann", ANNS)
    assert "the table is asked in" in stranger.text
    await stranger.ask("withdraw")
    assert (await web.claim("Ann", ELSEWHERE)).card == CARDS["Ann"]


async def test_nothing_is_guessed_when_two_at_one_address_asked_for_the_name(room, web):
    await web.open(players=6)
    owner, first = await room.join("Owner"), await web.join("Kim")
    second = await web.join("Kim", intent="newcomer")
    first.lock()
    second.lock()
    await room.wait(70)
    for name in "Kim", "Kim 2":
        assert "Ask Owner" in (await web.claim(name, "192.168.1.50")).text
    assert not any(seat["connected"] for seat in owner.table["seats"][1:])


@pytest.mark.parametrize("choice", ["allow", "refuse"])
async def test_a_player_who_is_here_answers_on_the_old_device(room, web, choice):
    hal, ann, _ = await deal_to_hal_and_two_phones(room, web)
    await hal.act("play")
    new = await web.claim("Ann", ELSEWHERE)
    await answer(room, hal)
    assert hal.errors == ["not_now"] and ann.button("play") and not ann.view["question"]
    await ann.choose(choice)
    await room.wait(1)
    if choice == "allow":
        assert new.card == CARDS["Ann"] and new.button("play") and "as you allowed" in ann.text
    else:
        assert "Ann did not confirm" in new.text and ann.card and not ann.view["claim"]


async def test_a_dead_phones_seat_goes_to_a_borrowed_one_after_the_hand_with_no_card(room, web):
    hal, ann, bob = await deal_to_hal_and_two_phones(room, web)
    ann.lock()
    await hal.send("pause")
    await room.wait(20)
    borrowed = await web.claim("Ann", ELSEWHERE)
    assert "the table is asked in 39 seconds" in borrowed.text and not hal.table["claims"]
    await room.wait(41)
    await answer(room, hal)
    assert "when this hand ends" in borrowed.text and hal.table["paused"] == "owner"
    await hal.send("resume")
    await hal.act("play")
    await room.wait(1)
    await bob.press("pass")
    await room.wait(10)
    assert CARDS["Ann"] not in str(borrowed.replies) and "view" in borrowed.reply
    assert hal.table["hand"] == 2 and hal.stacks["Ann"] == 80
    assert await rows(hal) == ["Ann", "Bob", "Hal"]
    assert {"kind": "player", "name": "Ann", "change": "handed_over", "by": "Hal"} in hal.events(
        "player"
    )
    assert "as Hal allowed" in (await web.join("", ANNS, ann.secret, intent="resume")).text


async def test_the_old_phone_calls_off_a_move_by_coming_back_first(room, web):
    hal, ann, _ = await deal_to_hal_and_two_phones(room, web)
    ann.lock()
    await hal.send("pause")
    thief = await web.claim("Ann", ELSEWHERE)
    await room.wait(61)
    await answer(room, hal)
    ann.unlock()
    await room.wait(2)
    assert ann.card == CARDS["Ann"] and ann.view["claim"] and "another device" in thief.text


async def test_someone_who_has_passed_moves_at_once_and_the_card_stays_behind(room, web):
    hal, ann, _ = await deal_to_hal_and_two_phones(room, web)
    await hal.act("play")
    await ann.press("pass")
    ann.lock()
    await hal.send("pause")
    borrowed = await web.claim("Ann", ELSEWHERE)
    await room.wait(61)
    await answer(room, hal)
    assert "view" in borrowed.reply
    third = await room.join("Ann", token=borrowed.secret)  # which shows all that it is sent
    assert third.you == {"seat": 1, "card": None, "total": None}


@pytest.mark.parametrize("how", ["on the host's turn", "on a guest's turn", "resumed elsewhere"])
async def test_after_a_change_of_network_the_pause_holds_and_all_get_their_cards(
    room, web, tmp_path, how
):
    host = SavingHost(room, tmp_path)
    hal, *old_phones = await deal_to_hal_and_two_phones(room, web, host)
    for phone in old_phones:
        phone.lock()
    if how == "on a guest's turn":
        await hal.act("play")
    if how == "resumed elsewhere":
        web.stop()
        await host.start(own_name="Hal")
        await web.let_browsers_in()
        hal = await room.join("Hal", address=None, token=room.host.own_token)
    await room.wait(20)
    for name, address in ("Bob", "10.0.0.2"), ("Ann", "10.0.0.3"):
        phone = await web.claim(name, address)
        await answer(room, hal)
        assert phone.card == CARDS[name]
        if name == "Bob":
            await room.wait(600)
            assert hal.table["awaited"] == ["Ann"]
    assert not hal.table["paused"] and not any(move["forced"] for move in hal.events("move"))
    assert hal.names == ["Hal", "Ann", "Bob"]
    await host.kill()


async def test_a_newcomer_at_a_new_address_ends_no_pause_for_phones_that_are_cut_off(room, web):
    hal, ann, bob = await deal_to_hal_and_two_phones(room, web)
    ann.lock()
    bob.lock()
    await hal.act("play")
    await room.wait(10)
    await web.join("Zed", "10.0.0.9")
    await room.wait(600)
    assert hal.table["awaited"] == ["Ann", "Bob"]
    await hal.send("resume")
    assert not hal.table["paused"]


async def test_nobody_vouches_for_their_own_address_and_the_others_are_asked_instead(room, web):
    await web.open(players=6)
    ann, bob, cy = await web.seat("Ann", "Bob", "Cy")
    cy.lock()
    await room.wait(61)
    claimant = await web.claim("Cy", ANNS)
    assert "Ask Bob to" in claimant.text and not ann.view["claim"]
    bob.lock()
    await room.wait(10)
    assert "Nobody who could confirm" in claimant.text
    bob.unlock()
    await room.wait(1)
    await bob.choose("allow")
    await room.wait(1)
    assert "view" in claimant.reply and "as Bob allowed" in ann.text


async def test_the_host_does_not_vouch_for_a_browser_on_its_own_computer(room, web):
    hal, ann, bob = await deal_to_hal_and_two_phones(room, web)
    ann.lock()
    bob.lock()
    await room.wait(20)
    assert "Nobody who could" in (await web.claim("Ann", "127.0.0.1")).text
    assert not hal.table["claims"]


async def test_a_sealed_card_does_not_move_so_its_seat_follows_the_hand(room, web):
    await web.open(players=2)
    ann, keeper = await room.join("Ann"), await room.join("Kit", "192.168.1.60", deck=1)
    await ann.send("last_hand")
    phone = await web.claim("Kit", ELSEWHERE)
    await answer(room, keeper)
    assert "when this hand ends" in phone.text and not keeper.closed
    await room.play_until(lambda: keeper.closed)
    await room.wait(1)
    assert keeper.errors == ["replaced"] and "view" in phone.reply


async def test_a_terminal_whose_seat_has_moved_is_told_once(room, web):
    await web.open(players=6)
    ann, bob = await room.join("Ann"), await room.join("Bob", "192.168.1.60")
    await bob.drop()
    await web.claim("Bob", ELSEWHERE)
    await answer(room, ann)
    told = await room.join("Bob", token=bob.token)
    assert "as Ann allowed" in told.all("error")[0]["message"]
    assert (await room.join("Bob", token=bob.token)).name == "Bob 2"


async def test_claims_come_one_at_a_time_end_with_their_phone_and_cannot_go_on_for_ever(room, web):
    await web.open(players=6)
    ann = await room.join("Ann")
    first = await web.claim("Ann", ELSEWHERE)
    assert "Another device is asking" in (await web.claim("Ann", ANNS)).reply["problem"]
    first.lock()
    await room.wait(10)
    assert not ann.table["claims"]
    for _ in range(MOST_REFUSALS):
        await web.claim("Ann", ELSEWHERE)
        await answer(room, ann, allow=False)
    assert "refused too often" in (await web.claim("Ann", ELSEWHERE)).reply["problem"]


async def promise_anns_seat(room, web):
    """Hal has allowed a claim to Ann's seat, which moves when this hand ends."""
    hal, ann, bob = await deal_to_hal_and_two_phones(room, web)
    ann.lock()
    await hal.send("pause")
    borrowed = await web.claim("Ann", ELSEWHERE)
    await room.wait(61)
    await answer(room, hal)
    assert "when this hand ends" in borrowed.text
    return hal, bob, borrowed


async def test_a_claimant_who_comes_in_under_another_name_gives_up_the_seat(room, web):
    hal, bob, borrowed = await promise_anns_seat(room, web)
    borrowed.lock()
    await web.join("Zed", ELSEWHERE, borrowed.secret)
    await hal.send("resume")
    await hal.act("play")
    await room.wait(61)
    await bob.press("pass")
    await room.wait(10)
    assert hal.table["hand"] == 2 and hal.names == ["Hal", "Ann", "Bob", "Zed"]
    assert not hal.seat("Ann")["connected"]


async def test_removing_a_player_refuses_the_claim_to_their_seat_and_calls_off_its_move(room, web):
    hal, _, borrowed = await promise_anns_seat(room, web)
    await hal.send("kick", name="Ann")
    await room.wait(2)
    assert "Hal did not confirm" in borrowed.text and hal.names == ["Hal", "Ann", "Bob"]
    await hal.send("let_back", name="Ann")
    assert "Are you that Ann?" in (await web.join("Ann", ELSEWHERE, borrowed.secret)).text


async def test_a_browser_that_only_watches_makes_no_claim(room, web):
    hal, ann, _ = await deal_to_hal_and_two_phones(room, web)
    ann.lock()
    await room.wait(10)
    screen = await web.join("Ann", ANNS, watch=True, intent="claim")
    assert "view" in screen.reply and CARDS["Ann"] not in str(screen.replies)
    assert [each["name"] for each in hal.table["spectators"]] == ["Screen"]


async def test_a_phone_whose_seat_was_handed_over_is_told_and_is_not_seated_by_waking(room, web):
    await web.open(players=6)
    ann, bob = await room.join("Ann"), await web.join("Bob")
    await room.join("Cy", watch=True)
    bob.lock()
    await room.wait(61)
    await ann.send("hand_over", name="Bob", to="Cy")
    bob.unlock()
    await room.wait(10)
    assert ann.names == ["Ann", "Bob"]
    assert bob.reply["stage"] == "gone" and "as Ann allowed" in bob.text
