from dataclasses import replace

import pytest
from msgspec.structs import replace as changed

from fifteen_bots.moves import PASS
from fifteen_bots.normal import BOLD, CAREFUL, CURIOUS, character_of, normal
from fifteen_client.strategy import Move
from fifteen_server.game.names import bot_name
from tests.benchmarks.bot_company import company
from tests.support.views import view_after

CALL = Move("call")


def last_to_speak(name, card, bet, *, blind=4, chips=100):
    """The chance of each move for the third of three players, after a bet and a call."""
    dealt = f"A bet {blind}, B call, C call, deal 2d 2h {card}, A play, B play, C play"
    view = view_after(f"{dealt}, A bet {bet}, B call", 100, 100, chips, ante=0)
    seats = (*view.table.seats[:2], changed(view.me, name=name))
    return normal(replace(view, table=changed(view.table, seats=seats)))


def test_the_first_three_bots_at_a_table_have_a_character_each():
    names = []
    for _ in range(6):
        names.append(bot_name(names, names))
    assert [character_of(name) for name in names] == [CAREFUL, BOLD, CURIOUS] * 2


@pytest.mark.parametrize("person", ["Ada", "Boris", "cleo"])
async def test_a_person_with_a_bots_name_still_meets_every_character(room, person):
    await room.open(own_name=person, bots=3)
    bots = [player.name for player in room.host.tables["main"].game.ledger.seated() if player.bot]
    assert set(map(character_of, bots)) == {CAREFUL, BOLD, CURIOUS}


@pytest.mark.parametrize("name", ["Bot", "7", "ßen", "Женя", "🙂"])
def test_any_name_has_a_character_which_a_number_after_it_does_not_change(name):
    assert character_of(name) == character_of(f"{name} 2")


def test_with_a_poor_card_only_the_bold_one_raises_and_only_the_caller_pays_dearly():
    assert last_to_speak("Ada", "7c", 2) == last_to_speak("Cleo", "7c", 2) == {CALL: 1}
    assert last_to_speak("Boris", "7c", 2)[CALL] == pytest.approx(1 - BOLD.bluffs)
    assert last_to_speak("Ada", "7c", 40) == last_to_speak("Boris", "7c", 40) == {PASS: 1}
    assert last_to_speak("Cleo", "7c", 40) == {CALL: 1}


@pytest.mark.parametrize("name", ["Ada", "Boris", "Cleo"])
def test_a_bet_grows_with_the_pot_but_stays_a_small_part_of_the_stack(name):
    def amounts(**table):
        return [move.amount for move in last_to_speak(name, "5c", 1, **table)]

    assert max(amounts(blind=2)) < max(amounts(blind=8))
    assert max(amounts(blind=8, chips=28)) == 5


@pytest.mark.parametrize("ante", [0, 2])
def test_it_calls_only_a_small_blind_bet_from_the_seat_that_wins_ties(ante):
    assert normal(view_after("A bet 4", *[100] * 4, ante=ante)) == {CALL: 1}
    assert normal(view_after("A bet 10", *[100] * 4, ante=ante)) == {PASS: 1}
    assert normal(view_after("A check, B bet 10", 100, 100, ante=ante)) == {CALL: 1}


def test_a_solo_game_has_real_bets_and_raises_but_seldom_ruins_anyone():
    found = company(games=60)
    assert found.one_chip_rounds < 0.15 and found.raised_hands >= 0.2
    assert found.all_in_hands < 0.05 and found.broke_games < 0.2
    assert found.real_bets["Boris"] >= 2 * found.real_bets["Ada"]


async def test_only_the_hosts_normal_bots_have_a_character_on_their_seat(room):
    await room.open(bots=3, bot_level="normal", players=None, waits_for_owner=True)
    ann = await room.join("Ann")
    await room.join("Visitor", bot=True)
    await ann.send("add_bot", level="easy")
    characters = [seat["character"] for seat in ann.table["seats"]]
    assert characters == ["careful", "bold", "curious", None, None, None]
    assert [character_of(name) for name in ann.names[:3]] == [CAREFUL, BOLD, CURIOUS]
