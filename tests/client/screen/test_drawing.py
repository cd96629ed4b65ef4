"""What the full screen shows."""

import re
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from fifteen_client.address import Address, Invitation
from fifteen_client.model.inputs import FromHost, InvitationChanged
from fifteen_client.screen.rows import width_of, wrap
from fifteen_client.view import pages
from fifteen_client.view.seats import seat_status
from fifteen_client.view.waits import is_brief_wait
from fifteen_client.view.words import Voice
from fifteen_protocol.cards import DECK
from fifteen_protocol.events import Result, Share, Slice
from fifteen_protocol.fields import Phase
from fifteen_protocol.messages import AnteRise, Chat, DeckState, Error, NewRules, State
from fifteen_protocol.text import printable
from tests.support.person import Person

NAMES = ["焼き鳥", "Zoë", "Даша", "🦊", "Wolfeschlegelsteinhausen"]
LONGEST_DRAW = "Ac Ad Ah As 2c 2d 2h 2s 3c"
SIZES = [(40, 20), (72, 20), (80, 24), (160, 45), (60, 30), (100, 30), (120, 40), (480, 154)]


async def six_seats(room, draws):
    """Five have drawn, or are drawing. Ann is last."""
    await room.open(players=6, cards=f"9c 9d 9h 9s 8c 8d {draws}")
    ann = await Person.join(room, "Ann")
    for name in NAMES:
        await room.join(name)
    await ann.give("k")
    await room.play("check, check, check, check, check")
    await ann.give("p")
    await room.play("play, play, play, play, play")
    await ann.give("1")
    await room.play("call, call, call, call, call")
    return ann


def ranks_on_cards(rows):
    """Left to right and top to bottom. A whole card shows its rank twice, in opposite corners."""
    faces = (text for row in rows for style, text in row if re.search("(red|black)-card", style))
    return re.findall("10|[2-9JQKA]", " ".join(faces))


def alter(person, seats=None, **fields):
    """Send a state that differs from the last in these fields. `seats` has changes by name."""
    table, changes = person.model.table, seats or {}
    seats = tuple(replace(seat, **changes.get(seat.name, {})) for seat in table.seats)
    state = State(99, (), replace(table, seats=seats, **fields), person.model.you)
    person.client.dispatch(FromHost(state))


def words(person, width=80, height=24):
    return re.sub(r"\s+", " ", person.screen(width, height))


@pytest.mark.parametrize("size", SIZES)
async def test_six_seats_and_the_longest_draw_fit(room, size):
    ann = await six_seats(room, LONGEST_DRAW)
    await room.play(", ".join(["draw"] * 9 + ["enough"] * 4))
    await room.wait(1)
    rows = ann.frame(*size).rows
    assert len(rows) == size[1] and max(map(width_of, rows)) == size[0]
    assert any("".join(ranks_on_cards([row])).startswith("AAAA22223") for row in rows)
    for text in ("pot 6", "total 9", "Your turn", "draw", "焼き鳥", "Wolfes", "enough"):
        assert text in ann.screen(*size)
    assert re.search(r"shows 15|\+15", ann.screen(*size))


@pytest.mark.parametrize("size", SIZES[:4])
async def test_my_own_longest_draw_fits(room, size):
    ann = await six_seats(room, LONGEST_DRAW)
    await room.play(", ".join(["enough"] * 5))
    await ann.give(*"d" * 8)
    await room.wait(1)
    assert any("".join(ranks_on_cards([row])) == "9AAAA2222" for row in ann.rows(*size))
    assert "total 21, over" in ann.screen(*size)


async def test_being_over_is_explained_unless_the_card_is_hidden(room):
    ann = await six_seats(room, "Kc")
    await room.play(", ".join(["enough"] * 5))
    await ann.give("d")
    await room.wait(1)
    assert "You are over 15, but nobody knows. You may bluff on" in ann.screen()
    await ann.give("h")
    await room.wait(1)
    assert not re.search("are over|total 19|9♣", ann.screen())


async def test_a_huge_stack_leaves_room_for_the_name_on_a_phone(room):
    ann = await six_seats(room, "")
    alter(ann, {"Даша": {"chips": 12_345_678}})
    assert "Даша 12M" in words(ann, 40, 20) and "12345678" in words(ann)


@pytest.mark.parametrize("size", SIZES[:4])
async def test_a_flag_in_a_name_shifts_nothing(room, size):
    ann, screens = await six_seats(room, ""), []
    await room.wait(1)
    for old, new in (("Zoë", "Zo焼焼"), ("Zo焼焼", "Zo🇺🇦🇯🇵")):
        alter(ann, {old: {"name": new}})
        screens.append(ann.screen(*size))
    assert "Zo🇺🇦🇯🇵" in screens[1] and screens[0].replace("焼焼", "🇺🇦🇯🇵") == screens[1]


async def test_cards_grow_with_the_terminal(room):
    ann = await six_seats(room, "")
    await room.wait(1)
    backs = [ann.screen(*size).count("▒") for size in ((40, 20), (80, 24), (120, 40), (160, 45))]
    assert backs == sorted(set(backs))


async def test_a_showdown_says_who_had_what_and_why(room):
    ann = await six_seats(room, "Kc 5c 5d")
    await room.play("draw, enough, draw, enough, draw, enough, enough, enough")
    await ann.give("e")
    await room.wait(8)
    screen = words(ann)
    assert "焼き鳥 19, over (9♦ K♣); Zoë 14 (9♥ 5♣)" in screen
    assert all(text in screen for text in ("★ Zoë", "up 5", "Zoë wins 6"))
    assert "Zoë and Даша tie on 14: Zoë wins 6 chips, being nearest the dealer's left." in screen


async def test_a_page_on_a_phone_leaves_my_hand_in_sight(room):
    ann = await six_seats(room, "")
    await ann.press("?")
    await room.wait(1)
    for size in SIZES:
        assert "How to play" in ann.screen(*size) and "total 9" in ann.screen(*size)


async def test_each_card_is_marked_as_sealed_or_held_on_the_state_page_alone(room):
    ann = await six_seats(room, "")
    alter(ann, {"Ann": {"sealed": True}, "Zoë": {"sealed": True}, "Даша": {"sealed": False}})
    for size in SIZES:
        assert not {"■", "□"} & set(ann.screen(*size))
    page = " ".join(pages.state_page(ann.model, Voice("Ann")).lines)
    assert all(text in page for text in ("■ Zoë", "□ Даша", "Даша's card", "■ marks a sealed card"))


async def test_a_late_computer_is_named_and_counted_down(room):
    ann = await six_seats(room, "")
    alter(ann, turn=None, phase="declare", deck=DeckState("log", 3))
    assert "Shuffling" in ann.screen() and is_brief_wait(ann.model)
    alter(ann, phase="draw", deck=DeckState("log", 3, seat=2, seconds=60))
    await room.wait(1.5)
    assert "Waiting for Zoë's computer" in ann.screen()
    assert "In 59 seconds, Zoë will count as over 15." in ann.screen()
    assert 0.4 < ann.frame(80, 24).seconds_to_redraw < 0.6


async def test_a_pause_says_for_whom(room):
    players = await room.seat("Bob", "Chen")
    ann = await Person.join(room, "Ann", watch=True)
    for player in players:
        await player.drop()
    assert "Paused until Bob and Chen come back" in ann.screen()


async def test_a_game_that_is_short_of_players_counts_down(room):
    _, chen = await room.seat("Bob", "Chen", hands=5)
    ann = await Person.join(room, "Ann", watch=True)
    await chen.send("sit_out")
    await room.play_until(lambda: ann.model.table.ends_in)
    await room.wait(10)
    assert "The game ends in 50 seconds, unless two can play." in " ".join(ann.screen().split())


async def test_those_whose_carried_chips_go_back_are_neither_down_nor_broke(room):
    await room.seat("Bob", "Chen", chips=6, cards="Kc Kd Ks Kh")
    ann = await Person.join(room, "Ann", watch=True)
    await room.play("bet 6, call, play, play, draw, enough, draw, enough")
    await room.wait(4)
    assert "Nobody wins" in ann.screen() and not re.search(r"down \d|no chips", ann.screen(80, 40))


async def test_the_header_keeps_what_matters_most(room):
    ann = await six_seats(room, "")
    rules = replace(ann.model.rules, style="tournament", limit="pot")
    ann.client.dispatch(FromHost(NewRules(rules)))
    alter(ann, rise=AnteRise(11, 3), last_hand_in=5400)
    wide, narrow = (ann.screen(*size).splitlines()[0] for size in ((120, 40), (40, 20)))
    assert "tournament · pot limit · ante 3 from hand 11 · 90 min left" in wide
    assert "hand 1" in narrow and "90 min left" in narrow
    told = " ".join(pages.help_page(ann.model, Voice("Ann")).lines)
    assert "rises to 3 at hand 11. The last hand is called in 1 hour and 30 minutes." in told


async def test_nobody_is_broke_while_carried_chips_may_come_back(room):
    ann = await six_seats(room, "")
    paid = (Share("Ann", 3), Share("Даша", 3))
    result = Result("showdown", (), (Slice(6, paid, (), "all_over"),))
    ann.client.model = replace(ann.model, last_result=(result,))
    broke = {"chips": 0, "status": "waiting"}
    alter(ann, {"Ann": broke, "Zoë": broke}, carried=6)
    assert "Your chips are in the carried pot" in words(ann) and words(ann).count("no chips") == 1
    alter(ann, carried=0)
    assert "You have no chips." in words(ann)


async def test_the_state_is_told_in_whole_sentences(room):
    ann = await six_seats(room, "")
    alter(ann, {"Ann": {"bet": 5}, "Zoë": {"status": "passed", "connected": False}}, dealer=0)
    lines = pages.state_page(ann.model, Voice("Ann")).lines
    assert "□ You: 99 chips, the dealer, bet 5." in lines
    assert "Zoë: 99 chips, offline, passed." in lines
    assert "You run the table." in lines


async def test_the_lobby_has_room_for_two_ways_to_join(room):
    await room.open(players=6)
    ann = await Person.join(room, "Ann")
    for name in NAMES[:4]:
        await room.join(name)
    ways = ["fifteen join 192.168.1.20", "ssh -p 1515 play@192.168.1.20"]
    others = [(Address("172.17.0.1", 1515), "docker0, virtual")] * 9
    invitation = Invitation(((Address("192.168.1.20", 1515), ""), *others), "ab" * 32, ssh=True)
    ann.client.dispatch(InvitationChanged(invitation))
    for size in SIZES:
        assert all(text in ann.screen(*size) for text in (*ways, "Даша"))
        assert "ABAB" not in ann.screen(*size)
    assert "ABAB-ABAB-ABAB" in " ".join(pages.state_page(ann.model, Voice("Ann")).lines)


async def test_any_table_that_a_host_can_send_is_drawn_within_the_screen(room):
    ann, random = await six_seats(room, ""), Random(1)
    seats = ann.model.table.seats
    for _ in range(60):
        some = tuple(
            replace(
                seat,
                name=random.choice([*NAMES, "焼" * 24, "e\u0301" * 12]),
                chips=random.choice([0, 7, 10**9]),
                bet=random.choice([0, 7, 10**9]),
                open=tuple(random.sample(DECK, random.choice([0, 1, 4, 30]))),
                card=random.choice([None, *DECK[30:36]]),
                status=random.choice(["playing", "playing", "passed", "waiting"]),
            )
            for seat in random.sample(seats, random.randint(0, 6))
        )
        phase, pot = random.choice(get_args(Phase)), random.choice([0, 9, 10**10])
        table = replace(ann.model.table, seats=some, phase=phase, pot=pot, turn=None)
        ann.client.dispatch(FromHost(State(99, (), table, ann.model.you)))
        width, height = random.randint(40, 170), random.randint(20, 50)
        rows = ann.frame(width, height).rows
        assert len(rows) == height and max(map(width_of, rows)) == width


async def test_a_spectator_sees_all_six_seats_and_no_card(room):
    await six_seats(room, "")
    watcher = await Person.join(room, "Watcher", watch=True)
    assert all(name[:6] in watcher.screen() for name in ["Ann", *NAMES])
    assert not re.search("[♣♦♥♠]", watcher.screen())


async def test_text_from_a_foreign_host_stays_text(room):
    ann = await six_seats(room, "")
    nasty = "x\x1b]0;t\x07\x9b2J\r\n\u202ey"
    table = ann.model.table
    seats = tuple(replace(seat, name=nasty) for seat in table.seats)
    state = State(99, (), replace(table, seats=seats, owner=nasty), ann.model.you)
    for message in (state, Chat(nasty, nasty), Error(nasty, nasty)):
        ann.client.dispatch(FromHost(message))
    for key in ("=", "enter", "m", "enter", "escape"):
        assert all(line == printable(line) for line in ann.screen().split("\n"))
        assert "x]0;t2Jy" in ann.screen()
        await ann.press(key)


def test_a_line_never_breaks_inside_a_hand():
    assert wrap("Showdown: Dad 12 (9♦ 3♥); Ada 11 (A♥ 10♣).", 38) == [
        "Showdown: Dad 12 (9♦ 3♥);",
        "  Ada 11 (A♥ 10♣).",
    ]


async def test_a_player_whose_open_cards_are_too_many_is_marked_as_over(room):
    ann = await six_seats(room, "Tc 4c Td 5c")
    await room.play("draw, draw, enough, draw, draw")
    table = ann.model.table
    doing = {seat.name: seat_status(ann.model, seat, Voice()) for seat in table.seats}
    assert [doing[name] for name in NAMES[:2]] == ["enough", "over"]


async def test_the_advice_gives_the_aim_and_what_a_pass_costs(room):
    await room.open(players=2)
    ann, bob = await Person.join(room, "Ann"), await Person.join(room, "Bob")
    await ann.give("k")
    await bob.give("k")
    assert "Aim for 15, not over. Playing is free; if all pass, all get new cards." in ann.screen()
    await ann.give("p")
    assert "if you pass, you are out." in bob.screen()
    await bob.give("p")
    assert "before the drawing: bet to stay in, or pass to drop out." in ann.screen()
    await ann.give("5")
    assert "call to stay in, raise, or pass to drop out." in bob.screen()
