"""What a view offers and says keeps up with the game."""

from tests.support.person import Person
from tests.support.places import ann_at

SEAT_COMMANDS = {"sit out", "hide", "sit down", "sit in", "rebuy"}


def offers(person):
    return {button.label for button in person.view.commands}


async def test_a_player_who_is_knocked_out_is_offered_nothing_that_needs_a_seat(room):
    await room.open(players=3, rebuy=False, turn_time=None, cards="2h Th")
    ann, _, _ = await Person.join(room, "Ann"), await room.join("Bob"), await room.join("Chen")
    assert offers(ann) & SEAT_COMMANDS == {"sit out", "hide"}
    await ann.give("a", "y")
    await room.play("call, pass")
    await ann.give("p")
    await room.play("play, enough")
    await ann.give("e")
    await room.wait(15)
    assert ann.model.table.hand == 2 and not offers(ann) & SEAT_COMMANDS


async def test_someone_who_is_too_late_for_a_tournament_is_not_offered_a_seat(room):
    bob, _ = await room.seat("Bob", "Chen", style="tournament", rebuy=False, ante=1)
    await room.play_until(lambda: not bob.table["takes_newcomers"])
    ann = await Person.join(room, "Ann")
    assert not ann.model.me and not offers(ann) & SEAT_COMMANDS
    await ann.give("j")
    assert "takes no more newcomers" in ann.screen()


async def test_open_standings_follow_the_game(room):
    await room.seat("Bob", "Chen", turn_time=None)
    ann = await Person.join(room, "Ann", watch=True)
    await ann.give("l")
    pages = set()
    for hand in (2, 3, 4):
        await room.play_until(lambda hand=hand: ann.model.table.hand == hand)
        pages.add(tuple(lines := ann.view.page.lines))
        shown = {line.split()[1]: int(line.split()[2]) for line in lines[1:]}
        assert shown == {seat.name: seat.chips + seat.stake for seat in ann.model.table.seats}
    assert len(pages) == 3


async def test_the_bet_box_does_not_call_a_limit_the_pot(room):
    ann, _ = await ann_at(room, "the bet box", style="club", ante=4, limit="pot")
    box = ann.view.asked.question
    assert ann.view.table.pot == 8
    assert [preset.label for preset in box.presets] == ["least 1", f"most {box.most}"]
