"""The room's screen and the party's phones, at a real host, with no browser."""

import re

import pytest

from fifteen_client.view.awards import awards
from fifteen_client.view.words import Voice
from fifteen_protocol.messages import Standing
from tests.support.party import FRIENDS, open_room_screen, play_party
from tests.support.person import Person, Reader, wait
from tests.support.phone import Phone
from tests.support.room import scripted
from tests.support.saving import SavingHost
from tests.support.scenes import GUEST, NAMES

TO_THE_DRAWING = "check, check, play, play, bet 10, call"
BLUFF = "draw, enough, draw, enough"  # the second to sit draws first


def stamps(view):
    return [hand["stamp"] and hand["stamp"]["kind"] for hand in view["spotlight"]["hands"]]


async def timeline(room, cards, pace=1):
    """Each view of the room's screen from the last "enough" on, with when it came."""
    await room.seat("Ann", "Bob", cards=cards, pace=pace)
    screen = await open_room_screen(room)
    await room.play(f"{TO_THE_DRAWING}, {BLUFF}")
    views = [(0, await screen.look())]
    for tenths in range(1, 40):
        await wait(0.1)
        if (view := await screen.look())["number"] != views[-1][1]["number"]:
            views.append((tenths, view))
    return views


async def test_each_moment_of_a_party_has_the_centre(room):
    scenes = await play_party(room)
    centres = {name: view["spotlight"] for name, view in scenes.items() if view["spotlight"]}
    titles = {name: centre["title"] for name, centre in centres.items()}
    assert (titles["drawer"], titles["enough"]) == ("Mira draws", "Mira stops")
    assert (titles["bluff"], titles["tie"]) == ("Showdown", "Sam wins 164")
    assert (titles["all-in"], titles["uncalled"]) == ("All-in!", "Dima wins 12")
    assert stamps(scenes["first card"]) == ["over", None, None, None]
    assert not centres["first card"]["bluff"] and not centres["uncalled"]["bluff"]
    assert centres["bluff"]["bluff"] == "A bluff! Mira stopped on 17, and fooled Dima."
    assert stamps(scenes["tie"]) == ["bluff", "over", "nearest", None]
    assert 0 == centres["bluff"]["celebration"] < centres["uncalled"]["celebration"] < 1
    assert centres["tie"]["celebration"] > 1
    assert scenes["lobby"]["lobby"]["whoStarts"].startswith("Mira starts the game")
    ending = scenes["end"]["ending"]
    assert [row["place"] for row in ending["podium"]] == [1, 2, 3]
    assert (ending["awards"][0]["title"], ending["awards"][0]["names"]) == (
        "The best bluff",
        "Mira",
    )
    assert [seat["avatar"]["initial"] for seat in scenes["bets"]["seats"]] == [
        n[0] for n in FRIENDS
    ]


async def test_long_names_fit_in_a_reply_uncut(room):
    assert "…" not in str(await play_party(room, NAMES))


async def test_a_closed_card_reaches_the_room_only_as_it_is_turned(room):
    views = await timeline(room, "Kc 9d 7h 8s")
    first_seen = {
        card: next(at for at, view in views if card in str(view)) for card in ("'Kc'", "'9d'")
    }
    assert first_seen == {"'Kc'": 11, "'9d'": 21}
    for at, view in views:
        is_decided = re.search("wins|Everyone is over|up \\d|down \\d", str(view))
        assert bool(is_decided) == (at > 30)


async def test_the_times_of_a_showdown_do_not_depend_on_its_cards(room):
    bluff, plain = [await timeline(room, cards) for cards in ("Kc Td 7h 8s", "2c 3d 7h 8s")]
    assert [at for at, _ in bluff] == [at for at, _ in plain]
    assert bluff[-1][1]["spotlight"]["bluff"] and not plain[-1][1]["spotlight"]["bluff"]


async def test_at_a_pace_of_0_no_moment_is_held(room):
    await room.seat("Ann", "Bob", pace=0)
    screen = await open_room_screen(room)
    await room.play("bet 100")
    assert (await screen.look())["spotlight"]["kind"] == "pot"


async def test_a_phone_a_terminal_and_plain_mode_all_name_a_bluff_and_an_all_in(room):
    await room.seat("Ann", "Bob", cards="Kc Td 7h 8s", pace=1)
    phone, person = (
        await Phone.join(room, "Cy", watch=True),
        await Person.join(room, "Di", watch=True),
    )
    reader = await Reader.join(room, "Ed", watch=True)
    await room.play("bet 100")
    assert "Ann is all-in!" in await phone.news() and "Ann is all-in!" in person.screen()
    await room.play(f"call, play, play, {BLUFF}")
    assert "bluff" not in await phone.news() + person.screen()
    await wait(3.1)
    said = "A bluff! Bob stopped on 17, and fooled Ann."
    assert said in await phone.news() and said in person.screen() and said in reader.heard()


async def test_a_claim_that_only_the_terminal_can_answer_is_put_up_with_a_large_code(room):
    await room.open(players=2, has_terminal=True)
    players, screen = (
        [await room.join(name) for name in ("Ann", "Bob")],
        await open_room_screen(room),
    )
    for player in players:
        await player.drop()
    claimant = await room.connect("192.168.1.77", relay="phone")
    await claimant.send("hello", protocol=1, name="Ann", token="x" * 32, claim="make")
    view = await screen.look()
    assert (
        "Answer in the host's terminal" in view["notice"] and "scan" in view["lobby"]["whoStarts"]
    )


async def test_the_owners_phone_chooses_a_style_and_a_length_with_a_tap_each(room):
    await room.open(players=None, waits_for_owner=True)
    ann, bob = await Phone.join(room, "Ann"), await Phone.join(room, "Bob")

    async def choose(group, label):
        view = await ann.look()
        [option] = [each for each in view["gameChoices"][group] if each["label"] == label]
        await ann.send(view, option["id"])

    async def chosen():
        groups = (await ann.look())["gameChoices"].values()
        return [each["label"] for group in groups for each in group if each["isChosen"]]

    assert await chosen() == ["Traditional", "No end"] and not (await bob.look())["gameChoices"]
    await choose("lengths", "1 hour")
    await choose("styles", "Club")
    assert await chosen() == ["Club", "1 hour"]
    await ann.tap("start")
    assert (ann.model.rules.ante, ann.model.table.last_hand_in) == (2, 3600)


async def test_the_last_hand_can_be_one_more(room):
    await room.open(players=2, pace=1)
    ann, bob = await Phone.join(room, "Ann"), await room.join("Bob")
    await ann.tap("menu", "run the table", "last hand")
    assert (await ann.look())["question"]["options"][0]["label"] == "one more"
    await ann.tap("one more", "check")
    await bob.act("bet", 5)
    await ann.tap("pass")
    await wait(4)
    assert (bob.table["hand"], bob.table["stage"]) == (2, "last_hand")


async def test_a_phone_reads_earlier_hands_a_page_at_a_time(room, tmp_path):
    host = SavingHost(room, tmp_path)
    await host.start(players=2, ante=1)
    bob, _ = await room.join("Bob"), await room.join("Cy")
    await room.play_until(lambda: bob.table["hand"] == 8)
    ann = await Phone.join(room, "Ann", model=GUEST)

    async def turn_to(label):
        view = await ann.look()
        await ann.send(view, next(b["id"] for b in view["page"]["buttons"] if b["label"] == label))
        page = (await ann.look())["page"]
        numbers = re.findall(r"Hand (\d+)\.", " ".join(page["lines"]))
        return "".join(numbers), [button["label"] for button in page["buttons"]]

    await ann.tap("menu", "details", "earlier hands")
    assert await turn_to("earlier") == ("432", ["earlier", "later"])
    assert await turn_to("earlier") == ("1", ["later"])
    assert await turn_to("later") == ("432", ["earlier", "later"])
    assert await turn_to("later") == ("765", ["earlier"])
    await host.kill()


def row(name, chips=100, **figures):
    return Standing(name, chips, chips - 100, chart=(100, chips), **figures)


@pytest.mark.parametrize(
    ("earned", "nearly", "title"),
    [
        (row("A", bluffs=1, best_bluff=40), row("B", bluffs=3, best_bluff=39), "The best bluff"),
        (row("A", biggest_pot=50), row("B", biggest_pot=49), "The biggest pot"),
        (row("A", fifteens=2), row("B", fifteens=1), "The most exact 15s"),
        (row("A", 91, lowest=80), row("B", 150, lowest=81), "The comeback"),
        (row("A", 51, lowest=0), row("B", 60, lowest=20), "The comeback"),
    ],
)
def test_an_award_goes_to_whoever_earned_it_and_not_to_one_who_nearly_did(earned, nearly, title):
    assert [(award.title, award.names) for award in awards([nearly, earned], Voice())] == [
        (title, ("A",))
    ]


async def test_a_shared_award_shows_each_face(room):
    await room.open(pick=scripted("2c As Kc Kd 5c 5d"), players=2, hands=1, exits_when_over=False)
    screen = await open_room_screen(room)
    await room.join("Ann")
    await room.join("Bob")
    await room.play("check, check, play, play, bet 5, call, draw, enough, draw, enough")
    await wait(10)
    exact = (await screen.look())["ending"]["awards"][-1]
    assert exact["title"] == "The most exact 15s"
    assert sorted(avatar["initial"] for avatar in exact["avatars"]) == ["A", "B"]


def test_no_award_is_given_for_nothing_or_for_a_comeback_that_was_bought():
    rebought = Standing("B", 150, -50, chart=(100, 0, 150), lowest=0)
    assert awards([row("A", lowest=100), rebought], Voice()) == []
