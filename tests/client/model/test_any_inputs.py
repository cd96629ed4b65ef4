"""Seeded random mixes of every kind of input, and what must hold after each one.

Ann's model has no terminal, clock or session. Her messages come from a real host, where other
people come, go and give orders. Now and then a copy of her model is also fed states that no honest
host would send. For a long run, set FIFTEEN_INPUT_SEEDS to the number of seeds.
"""

import os
from contextlib import suppress
from random import Random

import msgspec
import pytest
import trio
from msgspec.structs import replace

from fifteen_client import Session, SessionEnded
from fifteen_client.model import commands, inputs
from fifteen_client.model.effects import FindHint, LoadSetUp, MakeReport, Send
from fifteen_client.model.questions import BetAmount, ConfirmMove, ConfirmOrder, PickPlayer
from fifteen_client.model.state import AtStart, AtTable, Connecting, ReportPage
from fifteen_client.model.update import update
from fifteen_client.plain.reading import Misread, Repeat, read_line
from fifteen_client.screen.line import TypedLine
from fifteen_client.screen.mark import Mark
from fifteen_client.screen.rows import target_at
from fifteen_client.screen.screen import Screen
from fifteen_client.view.types import GameView
from fifteen_client.view.view import view
from fifteen_client.view.wording import WORDING
from fifteen_client.view.words import Voice
from fifteen_protocol import requests
from fifteen_protocol.decoding import decode_message
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.frames import encode
from fifteen_protocol.messages import Error, State
from fifteen_protocol.settings import SETTINGS
from tests.support.room import agreeable

SEEDS = range(int(os.environ.get("FIFTEEN_INPUT_SEEDS", "6")))
STEPS = 300

SCREEN, SPOKEN = Voice(), Voice(spoken=True)
SIZES = [(40, 20), (80, 24), (160, 48)]
KEYS = [wording.key for wording in WORDING.values() if wording.key != "q"]
KEYS += [*"0123456789'yсн😀", "backspace", "tab", "pagedown", "c-u", "not-escape", "focus-in"]
KEYS += ["enter", "escape", "left", "right", "up", "down"] * 4
TALK = ["okay", "fine", "call me", "all in", "a b", "20 years", "fold", "да"]
TEXTS = ["", "yes", "no", "1", "2", "20", "60", "0", "-1", "pot", "all", "off", "on", "club", "Bob"]
TEXTS += ["tournament", "23:59", "1e9", "9" * 300, "²", "٣", "\x1b[2J\x00", "Bob to Cy", "cancel"]
WORDS = [wording.word for wording in WORDING.values()] + ["clock", "speed", "finish", "hints", ""]
WORDS += ["style", "chips", "ante", "bots", "length", "values", "password", "host", "name"]
OTHERS_REQUESTS = [
    *(requests.Sit(), requests.SitOut(), requests.Stand(), requests.Rebuy(), requests.Leave()),
    *(requests.Start(), requests.Pause(), requests.Resume(), requests.LastHand()),
    *(requests.AddBot(), requests.Say("c"), requests.Kick("Cy"), requests.NewGame(values="ochko")),
    requests.NewGame(style="tournament", chips=4),
]
ODD_VALUES = [None, 0, 1, 5, 86_400, 2**32 - 1, True, False, [], "", "Ann", "\x1b[2J", "As"]
ODD_VALUES += ["result", "waiting", "draw", "over", "lobby", "playing", "bet", "call"]

# What a host may refuse although it was offered, since no state tells a client of it.
UNFORESEEABLE = (
    "too many at once",
    "The last hand has been called.",  # for a new length, unless the clock called it
    "must stand up first",  # an heir who has played a hand
)
BY_NAME = requests.Kick | requests.LetBack | requests.HandOver


class Subject:
    """A model and its controls. `dispatch` checks each step that `update` takes."""

    def __init__(self, model, random):
        self.model, self.random, self.effects = model, random, []
        self.screen = Screen(self)
        self.may_move = False  # whether the gesture under way is one that can make a move

    def view(self):
        return view(self.model, SCREEN)

    def dispatch(self, given):
        before = self.model
        self.model, effects = update(before, given)
        self.effects += effects
        for effect in effects:
            if isinstance(effect, Send) and isinstance(effect.request, requests.Act):
                self._check_move(before, given, effect.request)

    def _check_move(self, before, given, act):
        is_by_hand = isinstance(given, inputs.Do) and given.command.kind == "move"
        if self.model.auto_plays and act.action in ("check", "play") and not is_by_hand:
            assert act.turn == self.model.table.turn.id and self.model.mover is self.model.me
            return
        turn = before.table.turn
        assert self.may_move, f"{given} moved by itself"
        assert (act.turn, before.you.seat, before.link) == (turn.id, turn.seat, "up")
        assert act.turn != before.answered_turn
        if isinstance(given, inputs.Do):
            assert given.turn == turn.id
            assert not (act.action == "call" and before.call_takes_all), "all-in, unasked"
            assert act.amount != before.me.bet + before.me.chips, "all-in, unasked"
        else:
            assert isinstance(given, inputs.Answer)
            assert isinstance(before.question, BetAmount | ConfirmMove)

    def check_views(self):
        """Both can be made, and with the card hidden, neither depends on what it is."""
        for voice in (SCREEN, SPOKEN):
            shown = view(self.model, voice)
            if isinstance(self.model, AtTable) and self.model.hidden:
                assert shown == view(with_another_card(self.model), voice)

    def pass_time(self, seconds):
        self.dispatch(inputs.Tick(self.model.now + seconds, self.model.wall_time + seconds))

    def make_a_gesture(self):
        self.pass_time(self.random.choice([0.01, 0.3, 1.2, 1.2]))
        gestures = [self.press, self.click, self.say_a_line, self.choose, self.talk, self.paste]
        gestures += [self.answer, self.move_too_late]
        self.random.choices(gestures, [6, 2, 3, 6, 1, 1, 1, 1])[0]()
        self.may_move = False

    def press(self):
        key, question = self.random.choice(KEYS), self.model.question
        is_confirming = isinstance(question, ConfirmMove) and question.act.action == "pass"
        acts_at_once = getattr(self.model, "role", "") == "solo" and not question
        self.may_move = key == "enter" or is_confirming or acts_at_once
        self.screen.press(key)

    def click(self):
        width, height = self.random.choice(SIZES)
        rows = self.screen.draw(width, height).rows
        places = [(x, y) for x in range(0, width, 4) for y in range(len(rows))]
        self.random.shuffle(places)
        for x, y in places:
            if target := target_at(rows[y], x):
                self.may_move = True
                return self.screen.click(target, (x, y))

    def talk(self):
        """At any speed, and then Enter."""
        if getattr(self.model, "role", "solo") == "solo" or self.model.question:
            return
        self.screen.state = replace(self.screen.state, line=TypedLine(), mark=Mark())
        for key in [*self.random.choice(TALK), "enter"]:
            self.pass_time(self.random.choice([0.05, 0.4, 2]))
            self.screen.press(key)

    def paste(self):
        self.screen.paste(self.random.choice([*TEXTS, *TALK, "c\r", "f\n"]))

    def say_a_line(self):
        shown, choice = view(self.model, SPOKEN), self.random.choice
        line = choice([choice(WORDS), choice(TEXTS), f"{choice(WORDS)} {choice(TEXTS)}"])
        turn = getattr(shown, "turn", None)
        with suppress(Misread):
            given = read_line(line, shown, choice([turn and turn.id, turn and turn.id, None, 1]))
            if not isinstance(given, Repeat):
                self.may_move = True
                self.dispatch(given)

    def choose(self):
        """One of the buttons in the view."""
        shown = view(self.model, SCREEN)
        question = shown.asked and shown.asked.question
        buttons = getattr(question, "options", None) or [getattr(question, "submit", None)]
        if not any(buttons):
            is_game = isinstance(shown, GameView)
            buttons = [*shown.commands, *shown.buttons * 4] if is_game else shown.options
        if buttons:
            self.may_move = True
            self.dispatch(self.random.choice(buttons).input)

    def move_too_late(self):
        """A move that was begun in the turn before, or in none."""
        if isinstance(self.model, AtTable) and self.model.legal:
            command = commands.BY_NAME[self.random.choice(list(self.model.legal))]
            turn = self.random.choice([None, self.model.my_turn - 1])
            self.dispatch(inputs.Do(command, turn=turn))

    def answer(self):
        text, name = self.random.choice(TEXTS), self.random.choice([*SETTINGS, "password"])
        edits = [inputs.SetField(name, text), inputs.StepField(name, self.random.choice([1, -1]))]
        edits += [inputs.AskSetting(name, text), inputs.Cancel(), inputs.UndoCancel()]
        self.may_move = self.random.random() < 0.5
        self.dispatch(inputs.Answer(text) if self.may_move else self.random.choice(edits))

    def take_requests(self):
        """Carries out the effects that need no host, and returns the requests among the rest."""
        effects, self.effects = self.effects, []
        for effect in effects:
            match effect:
                case FindHint(turn):
                    self.dispatch(inputs.HintFound(turn, "Pass."))
                case MakeReport():
                    self.dispatch(inputs.ReportMade(ReportPage("Review", ("Well played.",))))
                case LoadSetUp(game):
                    texts = {name: self.random.choice(TEXTS) for name in SETTINGS}
                    self.dispatch(inputs.SetUpLoaded(game, texts))
        if self.model.has_quit:
            self.check_views()
            self.model = replace(self.model, has_quit=False)  # so that the walk can go on
        return [effect.request for effect in effects if isinstance(effect, Send)]


def with_another_card(model):
    def changed(arrival):
        you = arrival.state.you
        if not (you and you.card):
            return arrival
        other = replace(you, card="Qd" if you.card != "Qd" else "2c", total=16)
        other = replace(other, total=7) if (you.total or 0) > 15 else other
        return arrival._replace(state=replace(arrival.state, you=other))

    return replace(model, recent=tuple(map(changed, model.recent)))


def made_odd(frame, random):
    """The message with a few of its values changed at random, or None if it no longer decodes."""
    frame = msgspec.json.decode(msgspec.json.encode(frame))

    def places(node):
        for key, value in node.items() if isinstance(node, dict) else enumerate(node):
            yield node, key
            if isinstance(value, dict | list):
                yield from places(value)

    message = None
    for node, key in random.choices(list(places(frame)), k=25):
        before, node[key] = node[key], random.choice(ODD_VALUES)
        try:
            message = decode_message(frame) or message
        except ProtocolError:
            node[key] = before
    return message


async def slow_bot(host, name, token, level):
    """It takes its time at any speed, or a table of bots would never let the test go on."""
    with suppress(SessionEnded):
        async with Session(host.dial, name, bot=True, token=token) as session:
            while True:
                state = await session.receive()
                turn = state.table.turn if isinstance(state, State) and state.you else None
                if turn and turn.seat == state.you.seat:
                    await trio.sleep(0.7)
                    move = agreeable({"legal": msgspec.to_builtins(turn.legal)})
                    await session.send(requests.Act(turn.id, **move))


class Evening:
    """Ann, a real host, and other people who do as they please."""

    def __init__(self, room, random):
        self.room, self.random, self.others, self.tokens = room, random, {}, {}
        role = random.choice(["guest", "guest", "host", "solo"])
        first = Connecting(role=role, waits_for_host=True, has_review=True, wall_time=1.8e9)
        self.ann, self.peer, self.heard = Subject(first, random), None, 0
        self.asked_in = None  # the state in which her open question was asked

    async def open(self):
        choice = self.random.choice
        is_guest = self.ann.model.role == "guest"
        await self.room.open(
            own_name=None if is_guest else "Ann",
            style=choice(["traditional", "club", "tournament"]),
            rebuy=choice([True, False]),
            chips=choice([3, 8, 100]),
            ante=choice([0, 1, 2]),
            limit=choice(["none", "pot"]),
            players=choice([2, 2, 4]),
            turn_time=choice([None, 20]),
            hints=True,
            pick=choice,
        )
        if not is_guest:
            self.tokens["Ann"] = self.room.host.own_token
        for name in choice([("Ann", "Bob"), ("Ann", "Bob", "Cy"), ("Bob", "Ann")]):
            await self.join(name)

    async def join(self, name):
        address = f"192.168.1.{ord(name[0])}"
        peer = await self.room.join(name, address, token=self.tokens.get(name))
        if peer.all("welcome"):
            self.tokens[name] = peer.token
        if name == "Ann":
            self.peer, self.heard = peer, 0
        else:
            self.others[name] = peer

    async def step(self):
        random = self.random
        kind = random.choices(["ann", "move", "other", "wait", "drop", "odd"], [24, 9, 3, 3, 1, 1])
        await getattr(self, f"_{kind[0]}")()
        self.hear()
        self.ann.check_views()

    def hear(self):
        """Passes on what the host has sent, and returns its refusals."""
        frames, self.heard = self.peer.messages[self.heard :], len(self.peer.messages)
        messages = [decode_message(frame) for frame in frames]
        for message in messages:
            self.ann.dispatch(inputs.FromHost(message))
            # `dispatch` has checked any free move. Here it is lost on its way, as any may be.
            assert all(isinstance(each, requests.Act) for each in self.ann.take_requests())
        if self.peer.closed and self.ann.model.link == "up":
            self.ann.dispatch(inputs.LinkDown("The link is lost."))
        return [m.message for m in messages if isinstance(m, Error) and not m.closing]

    async def _ann(self):
        can_come_back = isinstance(self.ann.model.cancelled[0], PickPlayer | ConfirmOrder)
        if not (self.ann.model.question or can_come_back):
            self.asked_in = self.peer.all("state")[-1:]
        self.ann.make_a_gesture()
        for request in self.ann.take_requests():
            assert not self.peer.closed, f"{request} was sent with the link down"
            is_outdated = self.asked_in != self.peer.all("state")[-1:]
            await self.peer.write(encode(request))
            refusals = self.hear()
            if is_outdated and isinstance(request, BY_NAME):
                continue  # whoever was on the list may have come or gone since
            for refusal in refusals:
                assert any(text in refusal for text in UNFORESEEABLE), f"{request}: {refusal}"

    async def _move(self):
        mover = self.room.mover
        if mover is None:
            await self._wait()
        elif mover is not self.peer:
            offer = self.random.choice(mover.turn["legal"])
            await mover.act(offer["action"], offer.get(self.random.choice(["min", "max"])))

    async def _other(self):
        name = self.random.choice(["Bob", "Cy", "Dee"])
        peer = self.others.get(name)
        if peer is None or peer.closed:
            await self.join(name)
        elif self.random.random() < 0.25:
            await peer.drop()
        else:
            await peer.write(encode(self.random.choice(OTHERS_REQUESTS)))

    async def _wait(self):
        seconds = self.random.choice([0.5, 2, 10, 25])
        await self.room.wait(seconds)
        self.ann.pass_time(seconds)
        if self.peer.closed:
            self.hear()
            await self.join("Ann")

    async def _drop(self):
        if not self.peer.closed and self.random.random() < 0.5:
            await self.peer.drop()

    async def _odd(self):
        copy = Subject(self.ann.model, self.random)
        for frame in self.peer.all("welcome")[-1:] + self.peer.messages[-3:]:
            if message := made_odd(frame, self.random):
                copy.dispatch(inputs.FromHost(message))
            for _ in range(2):
                copy.make_a_gesture()
                copy.take_requests()
            copy.check_views()
        copy.dispatch(inputs.Ended(self.random.choice(["host_closed", "removed"]), "Goodbye."))
        copy.check_views()
        copy.dispatch(self.random.choice([inputs.Interrupt(), inputs.Do(commands.QUIT)]))
        copy.check_views()


@pytest.mark.parametrize("seed", SEEDS)
async def test_any_mix_of_inputs_at_a_table(room, monkeypatch, seed):
    monkeypatch.setattr("tests.support.room.run_house_bot", slow_bot)
    evening = Evening(room, Random(seed))
    await evening.open()
    evening.hear()
    for _ in range(STEPS):
        await evening.step()


@pytest.mark.parametrize("seed", SEEDS)
def test_any_mix_of_inputs_on_the_start_screen(seed):
    ann = Subject(AtStart(name="Ann", wall_time=1.8e9), Random(seed))
    for _ in range(STEPS // 3):
        ann.make_a_gesture()
        assert not ann.take_requests()
        ann.check_views()
