"""The browser's console, at a real host, with no browser."""

import msgspec
import pytest
import trio
from msgspec.structs import replace

from fifteen_client.model import commands
from fifteen_client.model.inputs import FromHost
from fifteen_client.web.fitting import VIEW_BYTES
from fifteen_protocol import messages
from tests.support.person import wait
from tests.support.phone import Phone, buttons_in
from tests.support.scenes import GUEST, play_scenes


async def ann_and_bob(room, cards="7h Kd", **options):
    """Ann has the phone, owns the table, and moves first."""
    await room.open(cards, players=2, **options)
    ann = await Phone.join(room, "Ann", model=GUEST)
    return ann, await room.join("Bob")


async def reach_the_drawing(room, ann):
    """Bob has said enough, so it is Ann's turn."""
    await ann.tap("check")
    await room.play("check")
    await ann.tap("play")
    await room.play("play")
    await ann.tap("bet")
    await ann.answer("5")
    await room.play("call, enough")


def button(view, label):
    return next(each["id"] for each in buttons_in(view) if each["label"].startswith(label))


async def views_for(phone, seconds):
    """Each view that a page would get, with when it came."""
    views, number, began = [], (await phone.look())["number"], trio.current_time()
    with trio.move_on_after(seconds):
        while True:
            view = await phone.console.next_view(number, 3600)
            number = view["number"]
            views.append((round(trio.current_time() - began, 2), view))
    return views


async def test_a_late_or_repeated_tap_does_nothing(room):
    ann, bob = await ann_and_bob(room, "2h Kd 3c 4c")
    await reach_the_drawing(room, ann)
    seen = await ann.look()
    for view in (seen, seen, await ann.look()):
        await ann.send(view, button(seen, "draw"))
    await ann.send(await ann.look(), button(seen, "enough"))
    assert bob.seat("Ann")["open"] == ["3c"] and ann.model.legal and not ann.model.notice

    seen = await ann.look()
    for _ in range(2):
        await ann.send(seen, button(seen, "hide"))
        await ann.send(seen, button(seen, "hide"))
    assert ann.model.hidden


async def test_an_answer_fits_only_its_own_question(room):
    ann, bob = await ann_and_bob(room)
    await ann.tap("menu", "settings")
    await ann.send(form := await ann.look(), form["question"]["fields"][0]["edit"])
    setting = await ann.look()
    await ann.tap("bet")
    await ann.send(setting, setting["question"]["answer"], "50")
    assert bob.seat("Ann")["bet"] == 0
    await ann.answer("100")
    assert bob.seat("Ann")["bet"] == 0 and "all-in" in (await ann.look())["question"]["text"]
    await ann.tap("yes")
    assert bob.seat("Ann")["bet"] == 100


@pytest.mark.parametrize("text", [None, 5, [], {}, "", "\ud800", "9" * 20_000], ids=range(7))
async def test_any_json_object_is_a_harmless_tap(room, text):
    ann, bob = await ann_and_bob(room)
    for control_id in (text, "restore", "touch"):
        ann.console.tap({"id": control_id, "text": text, "view": text})
    ann.console.tap({})
    await ann.say(text)
    await ann.tap("bet")
    await ann.answer(text)
    await ann.tap("menu", "settings")
    view = await ann.look()
    await ann.send(view, view["question"]["fields"][0]["edit"])
    await ann.answer(text)
    await ann.tap("check")
    assert bob.is_asked


async def test_every_command_that_is_offered_can_be_reached(room):
    ann, _ = await ann_and_bob(room, hints=True)
    reached = {each["command"] for each in buttons_in(await ann.look())}
    await ann.tap("menu")
    for option in (await ann.look())["question"]["options"]:
        reached.add(option["command"])
        if option["command"] == "menu":
            await ann.tap("menu", option["label"])
            reached |= {each["command"] for each in (await ann.look())["question"]["options"]}
    offered = {command.name for command in commands.offered(ann.model)}
    assert offered - reached == {"all_in"}  # which is on the slider


async def test_the_owner_sets_up_a_game_by_taps(room):
    await room.open(players=6)
    ann = await Phone.join(room, "Ann")

    async def touch(label, part):
        view = await ann.look()
        [field] = [field for field in view["question"]["fields"] if field["label"] == label]
        await ann.send(view, field[part])

    await ann.tap("settings", "more")
    await touch("Bots", "next")
    await touch("Rebuys", "edit")
    await touch("Chips", "edit")
    await ann.answer("many")
    assert "many" in (await ann.look())["notice"]
    await ann.answer("250")
    await ann.tap("save")
    await wait(1)
    assert [seat.chips for seat in ann.model.table.seats] == [250, 250]
    assert not ann.model.rules.rebuy


async def test_a_reaction_is_chat_and_shows_at_the_seat(room):
    ann, bob = await ann_and_bob(room)
    await wait(10)  # for the greeting to go
    await ann.tap("😂")
    assert [chat["text"] for chat in bob.all("chat")] == ["😂"]
    assert (await ann.look())["table"]["seats"][0]["says"] == "😂"
    [(_, later)] = await views_for(ann, 20)
    assert later["table"]["seats"][0]["says"] == ""


async def test_a_hidden_card_is_only_in_the_peek(room):
    ann, _ = await ann_and_bob(room, "9h Kd")
    await reach_the_drawing(room, ann)
    await ann.tap("hide")
    view = await ann.look()
    assert view.pop("peek") == {"card": "9h", "total": "total 9"}
    assert not any(spelling in str(view) for spelling in ("9h", "9♥", "nine"))


async def test_the_browser_restores_its_switches_once(room):
    ann, bob = await ann_and_bob(room)
    assert (await ann.look())["switches"] == {"on": [], "areRestored": False}
    await ann.send(await ann.look(), "restore", "auto_play")
    await ann.send(await ann.look(), "restore", "auto_play hide")
    assert (await ann.look())["switches"] == {"on": ["auto_play"], "areRestored": True}
    assert bob.is_asked  # since it has checked for her


async def test_a_touch_anywhere_shows_that_someone_is_there(room):
    ann, _ = await ann_and_bob(room)
    assert ann.model.hands_untouched
    await ann.send(await ann.look(), "touch")
    assert not ann.model.hands_untouched


async def test_neither_a_flight_nor_the_turn_clock_costs_a_view(room):
    ann, _ = await ann_and_bob(room, turn_time=30, pace=1)
    await wait(10)  # for the greeting to go
    await ann.tap("bet")
    await ann.answer("5")
    assert (await ann.look())["table"]["seats"][0]["bet"] == 5
    assert await views_for(ann, 20) == []
    assert (await ann.look())["secondsLeft"] == pytest.approx(10, abs=0.2)


@pytest.mark.parametrize("cards", ["7h Kd 8c", "Th Kd 8c"], ids=["wins", "is over"])
async def test_a_showdown_takes_one_view_a_card_whatever_the_cards(room, cards):
    ann, _ = await ann_and_bob(room, cards, pace=1)
    await reach_the_drawing(room, ann)
    await ann.tap("draw", "enough")
    assert (await ann.look())["table"]["seats"][1]["cards"] == [None]
    (first, turned), (second, decided) = await views_for(ann, 4)
    assert (first, second) == pytest.approx((2, 3), abs=0.02)
    assert turned["table"]["seats"][1]["cards"] == ["Kd"]
    assert [row["score"] for row in turned["standings"]] == ["+0", "+0"]
    assert sorted(row["score"] for row in decided["standings"]) == ["+5", "-5"]


async def test_a_screen_that_watches_gets_no_closed_card(room):
    scenes = await play_scenes(room)
    for phase in ("declare", "bets", "draw"):
        view = scenes[f"watching {phase}"]
        closed = [seat["cards"][0] for seat in view["table"]["seats"] if seat["cards"]]
        assert closed and set(closed) == {None} and view["peek"] is None
        assert view["isWatching"] and view["qr"] and not view["ruleCards"]
    assert all("…" not in str(view) for view in scenes.values())  # none had to be cut to fit


async def test_a_view_fits_whatever_the_names_chat_and_standings(room):
    def name(number):
        return "🂡" * 21 + f"{number:03}"

    async def assert_fits():
        view = await phone.look()
        assert len(msgspec.json.encode(view)) < VIEW_BYTES
        return view

    await room.open(players=6, chips=10_000_000)
    phone = await Phone.join(room, name(0), model=GUEST)
    peers = [await room.join(name(n), f"10.0.0.{n}", watch=n > 5) for n in range(1, 50)]
    for peer in peers[:30]:
        await peer.send("say", text="🂡" * 200)
    rows = [
        messages.Standing(name(n), 10**9, (-1) ** n * (n // 2 + 1), 999, 10**9, (10**9,) * 60)
        for n in reversed(range(200))
    ]
    phone.client.dispatch(FromHost(messages.Standings(tuple(rows))))
    assert any(row["isMine"] for row in (await assert_fits())["standings"])
    for labels in (["details", "state"], ["run the table", "kick"]):
        await phone.tap("menu", *labels)
        await assert_fits()
    phone.client.dispatch(FromHost(messages.Over(tuple(rows))))
    assert (await assert_fits())["page"]["banner"]

    phone.client.model = replace(phone.model, welcome=replace(phone.model.welcome, tables=99))
    await phone.tap("menu", "your seat", "tables")
    players = tuple(map(name, range(6)))
    tables = tuple(messages.TableSummary(name(n), players, 1) for n in range(99))
    phone.client.dispatch(FromHost(messages.Tables(tables, 100)))
    assert len((await assert_fits())["question"]["options"]) > 30


async def test_the_last_view_has_the_farewell(room):
    ann, _ = await ann_and_bob(room)
    assert "farewell" not in await ann.look()
    await ann.tap("menu", "quit", "yes")
    await wait(2)
    assert ann.has_quit and "Your chips wait for you" in (await ann.look())["farewell"][0]
