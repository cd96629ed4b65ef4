"""What a phone says has happened, and what its player can do."""

import pytest

from fifteen_client.model import commands
from fifteen_client.model.inputs import Do
from fifteen_client.view.why_not import why_not
from fifteen_client.view.words import Voice
from tests.support.person import Person, wait
from tests.support.phone import Phone
from tests.support.saving import SavingHost
from tests.support.scenes import GUEST, play_scenes

TIE_RULE = "A tie goes to the player nearest the dealer's left, clockwise from the D."


async def bob_and_ann(room, cards="", model=GUEST, **options):
    """Ann has the phone. Bob owns the table, moves first, and wins a tie."""
    await room.open(cards, players=2, **options)
    bob = await room.join("Bob")
    return bob, await Phone.join(room, "Ann", model=model)


async def all_in(room, ann):
    await room.play("bet 100")
    await ann.tap("call", "yes")
    await room.play("play")
    await ann.tap("play", "enough")
    await room.play("enough")


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        ("9c 9d", f"Bob wins a pot of 200, with a total of 9. You have 9 too. {TIE_RULE}"),
        ("9c 5d", "Bob wins a pot of 200, with a total of 9. With 5, you are down 100."),
        ("5c 9d", "You win a pot of 200, with a total of 9. You are up 100."),
    ],
)
async def test_a_showdown_is_explained_once_its_cards_have_turned(room, cards, said):
    _, ann = await bob_and_ann(room, cards, pace=1)
    await all_in(room, ann)
    assert await ann.news() == ""
    await wait(3.5)
    assert said in await ann.news()
    await wait(60)
    assert said in await ann.news()  # no hand has followed


async def test_side_pots_are_explained_one_by_one(room):
    news = " ".join(line["text"] for line in (await play_scenes(room))["side pots"]["news"])
    assert "Alexandria Richardson wins a pot of 398, with a total of 9. Another 2 players" in news
    assert "Alexandria Montgomery wins a side pot of 20" in news and TIE_RULE in news


async def test_a_result_stays_until_i_move_and_is_then_one_tap_away(room):
    await room.open(players=3, ante=1, pace=1)
    await room.join("Bob")
    await room.join("Cy")
    ann = await Phone.join(room, "Ann", model=GUEST)
    await room.play("bet 5, pass")
    await ann.tap("pass")
    await wait(30)
    assert (
        ann.model.table.hand == 2
        and "Everyone else passed, so Bob wins a pot of 3" in await ann.news()
    )
    await room.play("check")
    assert ann.model.legal and "Bob wins a pot of 3" in await ann.news()
    await ann.tap("check")
    assert "Bob wins" not in await ann.news()
    await ann.tap("last result")
    assert "Bob wins 3" in str((await ann.look())["page"]["lines"])


async def test_missed_turns_are_told_until_they_stop_mattering(room):
    _, ann = await bob_and_ann(room, turn_time=10, pace=1)
    await room.play("check")
    await wait(11)
    assert "Your time ran out, so the host checked for you." in await ann.news()
    await room.play("play")
    await wait(60)
    assert "You missed two turns, so you sit out" in await ann.news()
    assert (await ann.look())["headline"] == "Waiting for you to sit in"
    await ann.tap("sit in")
    assert "time ran out" not in await ann.news() and "missed" not in await ann.news()


@pytest.mark.parametrize(
    ("rebuy", "said"), [(True, "Rebuy to get a new stack"), (False, "this game has no rebuys")]
)
async def test_going_broke_says_what_can_be_done(room, rebuy, said):
    _, ann = await bob_and_ann(room, "9c 5d", rebuy=rebuy, pace=1)
    await all_in(room, ann)
    await wait(4)
    assert said in await ann.news()
    if not rebuy:
        late = await Phone.join(room, "Late")
        assert "You can play in the next game." in await late.news()


async def test_the_seventh_is_told_of_the_queue_in_a_lobby_too(room):
    await room.open(players=None, waits_for_owner=True)
    for name in "ABCDEF":
        await room.join(name)
    news = await (await Phone.join(room, "Gus")).news()
    assert "you are in the queue" in news and "It is up to A to start." in news


async def test_the_seventh_is_told_of_the_queue(room):
    await room.seat("A", "B", "C", "D", "E", "F")
    assert "you are in the queue" in await (await Phone.join(room, "Gus")).news()


async def test_the_other_of_two_is_told_who_has_to_sit_in(room):
    bob, ann = await bob_and_ann(room)
    await bob.send("sit_out")
    await room.play("bet 5")
    await ann.tap("pass")
    await wait(10)
    assert (await ann.look())["headline"] == "Waiting for Bob to sit in"


async def test_sitting_out_on_my_turn_and_auto_both_show(room):
    _, ann = await bob_and_ann(room)
    await room.play("bet 5")
    await ann.tap("menu", "your seat", "sit out", "menu", "turn auto on")
    assert "You sit out from the next hand." in await ann.news()
    assert "auto on" in (await ann.look())["facts"]


async def test_an_owners_change_is_news_for_a_while(room):
    bob, ann = await bob_and_ann(room)
    await bob.send("adjust", turn_time=30)
    await bob.send("say", text="hello")
    assert "Bob sets the clock to 30 seconds a turn." in await ann.news()
    await wait(9)
    assert "clock" not in await ann.news()


async def test_a_tool_that_is_not_offered_says_why_and_a_hint_can_be_put_away(room):
    _, ann = await bob_and_ann(room, hints=True)
    view = await ann.look()
    await ann.send(view, view["tools"]["hint"]["id"])
    assert (await ann.look())["notice"] == "A hint is for your own turn."
    await room.play("check")
    await ann.tap("hint")
    assert "Hint." in await ann.news()
    await ann.tap("hint")
    assert "Hint." not in await ann.news()


async def test_each_command_that_is_not_offered_has_a_reason_of_its_own(room):
    await room.open(players=2, chips=4)
    ann, _ = await Person.join(room, "Ann"), await room.join("Bob")
    ann.client.dispatch(Do(commands.REBUY))
    assert ann.view.notice.text == "You can rebuy when you have no chips, and you have 4 chips."
    missing = set(commands.COMMANDS) - set(commands.offered(ann.model))
    reasons = {each.name: why_not(each, ann.model, Voice()) for each in missing}
    assert reasons["start"] == "The game has begun already."
    assert reasons["pass"] == "Checking is free, so there is no need to pass."
    assert len(set(reasons.values())) >= len(reasons) - 1  # draw and enough share one


async def test_chat_has_a_history_that_the_log_does_not_push_out(room):
    bob, ann = await bob_and_ann(room, pace=0)
    await bob.send("say", text="good luck")
    await ann.tap("menu", "turn auto on")
    for _ in range(120):
        await bob.send("adjust", pace=0)
        await bob.send("adjust", hints=True)
        await wait(1)
    await ann.say("you too")
    chat = [(line["name"], line["text"], line["isMine"]) for line in (await ann.look())["chat"]]
    assert chat == [("Bob", "good luck", False), ("Ann", "you too", True)]


async def test_names_that_begin_alike_keep_the_part_that_differs(room):
    await room.open(players=6)
    me = await Person.join(room, "Me")
    for name in ("Alexandria Montgomery", "Alexandria Richardson", *["Bartholomew the Great"] * 2):
        await room.join(name)
    ends = [s.name[s.name_differs_at :] for s in me.view.table.seats if s.name_differs_at]
    assert ends == ["Montgomery", "Richardson", "2"]
    for size in (40, 20), (80, 24):
        assert all(part in me.screen(*size) for part in ("Mon", "Ric", "…2"))


async def test_a_game_that_is_replaced_shows_its_winner_until_that_is_read(room):
    bob, ann = await bob_and_ann(room, exits_when_over=False)
    await bob.send("new_game")
    await room.play("bet 5")
    await ann.tap("call")
    await room.play("play")
    await ann.tap("pass")
    await wait(40)
    view = await ann.look()
    assert ann.model.table.hand == 1 and view["page"]["banner"] == "Bob wins the game."
    assert [row["score"] for row in view["standings"]] == ["+5", "-5"]
    await ann.dismiss()
    assert (await ann.look())["page"] is None


async def test_the_large_number_sets_the_order_and_a_rebuy_is_marked(room):
    _, ann = await bob_and_ann(room, "9c 5d")
    await all_in(room, ann)
    await wait(10)
    await ann.tap("rebuy")
    await wait(2)
    rows = [(row["score"], row["detail"], row["record"]) for row in (await ann.look())["standings"]]
    assert rows == [("+100", "200 chips", "1 won, top pot 200"), ("-100", "100 chips", "1 rebuy")]


@pytest.mark.parametrize("hands", [0, 1], ids=["in a game", "by exiting after it"])
async def test_a_host_that_quits_leaves_the_standings_and_one_true_message(room, hands):
    _, ann = await bob_and_ann(room, model=GUEST | {"waits_for_host": True}, hands=hands)
    await room.play("bet 5")
    await ann.tap("pass")
    await wait(5)
    room.host.close()
    await wait(5)
    view = await ann.look()
    assert view["page"]["showsStandings"] and "farewell" not in view
    assert [line["text"] for line in view["news"]] == [view["ifOffline"]]
    assert ("Thank you for playing" if hands else "has saved the game") in view["ifOffline"]


async def test_changing_table_says_first_what_stays_behind(room):
    await room.open(players=6, tables=2)
    ann = await Phone.join(room, "Ann")
    await room.join("Bob")
    for name in "CDEFGH":
        await room.join(name, table="blue")
    await ann.tap("start", "menu", "your seat", "tables")
    assert (await ann.look())["question"]["options"][1]["note"].startswith("full")
    await ann.tap("blue")
    text = (await ann.look())["question"]["text"]
    assert "Your chips stay at this table" in text and "Someone else will run" in text


async def test_a_lobby_says_when_it_will_start_and_keeps_choices_that_came_too_late(room):
    await room.open(players=2)
    ann = await Phone.join(room, "Ann")
    assert "The game starts by itself once 2 seats are taken." in await ann.news()
    await ann.tap("settings")
    await ann.send(view := await ann.look(), view["question"]["fields"][0]["next"])
    await room.join("Bob")
    await ann.tap("save")
    assert "your choices are kept" in (await ann.look())["notice"]
    await ann.dismiss()
    await ann.tap("menu", "run the table", "new game")
    assert (await ann.look())["question"]["fields"][0]["value"] == "club"


async def test_a_newcomer_to_a_resumed_game_is_greeted_as_one(room, tmp_path):
    host = SavingHost(room, tmp_path)
    await host.start()
    bob, _ = await room.join("Bob"), await room.join("Cy")
    await host.start()
    dan = await Phone.join(room, "Dan")
    back = await Phone.join(room, "Bob", token=bob.token)
    assert "Resumed" not in str((await dan.look())["log"]) and "You are Dan" in await dan.news()
    assert "Resumed the saved game" in await back.news()
    await host.kill()
