"""Seeded random walks in which phones lock, die, lose their secret, move and claim seats, while
the owner gives orders and the host restarts.

The guests' lobby and clients are real. The page is left out for speed: a phone does what link.js
would, and its person's requests are written straight to its client's link.

The long mode, which prints how many claims of each kind were granted:
WALKS=300 pytest -s tests/app/guests/test_phones_in_any_order.py
"""

import os
from collections import Counter
from itertools import count, pairwise
from random import Random

import pytest
import trio

from fifteen.guests.web.entry import Join
from fifteen.guests.web.guest import POLL_SECONDS
from fifteen.guests.web.lobby import Lobby
from fifteen_protocol.errors import ProtocolError
from fifteen_server.audience import hash_token
from fifteen_server.game.player import Silence
from tests.support.room import Peer, agreeable
from tests.support.saving import SavingHost
from tests.support.web_guests import INVITATION

WALKS = int(os.environ.get("WALKS", 8))
STEPS_IN_A_WALK = 100
PEOPLE = "Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus"
ORDERS = "start", "start", "pause", "resume", "resume", "kick", "let_back", "let_back", "new_game"
KINDS_OF_CLAIM = {"same address", "player is here", "cut off", "dropped", "dropped with a card"}
LONGEST_STALL = 300  # seconds: to lend the table, to end a game of too few, and for a turn


class Link(Peer, trio.abc.Stream):
    """A guest's link to the host, which the walk can read and write to as well."""

    async def receive_some(self, max_bytes=None):
        data = await self.stream.receive_some(max_bytes)
        self.feed(data)
        self.closed = not data
        return data

    async def send_all(self, data):
        await self.stream.send_all(data)

    async def wait_send_all_might_not_block(self):
        await self.stream.wait_send_all_might_not_block()

    async def aclose(self):
        self.closed = True
        await self.stream.aclose()


class Phone:
    """One browser, with one secret. `name` is what its person types at the door."""

    def __init__(self, name, address, secret):
        self.name, self.address, self.secret = name, address, secret
        self.token_hash = hash_token(secret)
        self.is_awake = True
        self.guest = self.link = None
        self.heard_at = self.heard_from = self.claimed_from = None
        self.allowed_as = None  # the kind of its claim, once someone has allowed that
        self.forbidden_deal = None  # whose card it must never see

    @property
    def is_running(self):
        return self.guest is not None and not self.guest.has_ended

    @property
    def is_playing(self):
        return self.is_awake and self.is_running and self.guest.is_admitted

    @property
    def is_claiming(self):
        return self.is_running and self.guest.claim_prompt is not None

    def poll(self):
        if self.is_awake and self.is_running:
            self.guest.note_heard(self.address)
            self.heard_at, self.heard_from = trio.current_time(), self.address


class Walk:
    def __init__(self, room, web, folder, seed, own_name):
        self.room, self.web, self.saving = room, web, SavingHost(room, folder)
        self.random, self.own_name = Random(seed), own_name
        self.options = {
            "style": self.random.choice(["traditional", "tournament"]),
            "chips": self.random.choice([4, 30]),
            "ante": 1,
            "turn_time": self.random.choice([None, 20]),
            "bot_level": "easy",
        }
        self.numbers = count(1)
        self.people = PEOPLE if seed % 4 == 3 else PEOPLE[:5]  # with seven, some must queue
        self.phones, self.dead_phones = [], []
        self.links = []  # each with its phone
        self.holders = {}  # the phone that last held each name
        self.address_of = {}  # each name, as of the last check
        self.granted = Counter()
        self.guests_process = trio.CancelScope()

    @property
    def game(self):
        return self.room.host.tables["main"].game

    @property
    def ledger(self):
        return self.game.ledger

    @property
    def deal(self):
        """Which deal's cards are on the table. Its number in the hand is 0 if there are none."""
        hand = self.game.hand
        return self.ledger.id, self.ledger.hand_number, hand.deals if hand else 0

    @property
    def all_phones(self):
        return self.phones + self.dead_phones

    # The host, and the guests' process

    async def start(self, **options):
        self.guests_process.cancel()
        for phone in self.all_phones:
            phone.guest = None
        await self.saving.start(own_name=self.own_name, **options)
        self.saving.journal._database.execute("PRAGMA synchronous = OFF")
        self.guests_process = trio.CancelScope()
        self.lobby = await self.room.nursery.start(self.run_lobby, self.guests_process)
        self.terminals = []
        if self.own_name:
            token = self.room.host.own_token
            self.terminals.append(await self.room.join(self.own_name, None, token=token))
        self.screen = await self.room.join(f"Screen {next(self.numbers)}", None, watch=True)

    async def run_lobby(self, scope, task_status):
        with scope:
            async with trio.open_nursery() as nursery:
                lobby = Lobby(self, nursery)
                lobby.invitation = INVITATION
                task_status.started(lobby)
                await trio.sleep_forever()

    async def dial(self, address, relay):
        link = Link(await self.web.dial(address, relay))
        self.links.append(link)
        return link

    async def report_phone(self, token, heard_at):
        await self.web.report_phone(token, heard_at)

    # What people do

    def new_address(self):
        return "10.0.{}.{}".format(*divmod(next(self.numbers), 256))

    def new_phone(self, name, address=None):
        phone = Phone(name, address or self.new_address(), f"{next(self.numbers):032}")
        self.phones.append(phone)
        return phone

    def throw_away(self, phone):
        phone.is_awake = False
        self.phones.remove(phone)
        self.dead_phones.append(phone)

    async def ask(self, phone, intent):
        try:
            join = Join(phone.secret, phone.name, intent=intent)
            phone.guest = self.lobby.join(join, phone.address)
        except ProtocolError as refusal:
            assert refusal.code == "busy"
            return
        phone.poll()
        await self.pass_time(0.01)

    async def open_page(self, phone):
        """Come back by the secret, or else give the name and say "Yes, I am"."""
        phone.is_awake = True
        if not phone.is_running:
            await self.ask(phone, "resume")
        # Someone who was removed could come as a newcomer, with a new secret and address.
        if not phone.is_running and phone.name not in self.screen.table["barred"]:
            await self.ask(phone, "enter")
            if phone.guest.claim_prompt and not phone.is_running:
                phone.claimed_from = phone.address
                await self.ask(phone, "claim")
        await self.pass_time(0.01)

    async def pass_time(self, seconds):
        while seconds > 0:
            for phone in self.phones:
                phone.poll()
            await self.room.wait(min(seconds, POLL_SECONDS))
            seconds -= POLL_SECONDS
            self.check()

    def peer_of(self, name):
        """The link by which this person can act now, if they are here."""
        links = [phone.link for phone in self.phones if phone.is_playing and phone.link]
        return next((p for p in self.terminals + links if not p.closed and p.name == name), None)

    def mover(self):
        return self.peer_of(self.game.mover.name) if self.screen.turn else None

    # The steps

    async def step(self):
        weights = {
            self.move: 20,
            self.wait: 14,
            self.give_order: 12,
            self.answer_claim: 14,
            self.unlock: 14,
            self.lock: 7,
            self.request: 3,
            self.die: 3,
            self.die_with_a_card: 2,
            self.lose_secret: 2,
            self.take_second_phone: 2,
            self.give_another_name: 2,
            self.change_address: 2,
            self.change_network: 1,
            self.restart: 2,
            self.make_the_game_go_on: 2,
        }
        [step] = self.random.choices([*weights], weights.values())
        await step()
        await self.pass_time(0.1)

    async def move(self):
        if mover := self.mover():
            offer = self.random.choice(mover.turn["legal"])
            await mover.act(offer["action"], offer.get(self.random.choice(["min", "max"])))

    async def wait(self):
        await self.pass_time(self.random.choices([2, 8, 25, 65, 310], [6, 8, 4, 6, 0.5])[0])

    async def give_order(self):
        if owner := self.peer_of(self.ledger.owner):
            order, choose = self.random.choice(ORDERS), self.random.choice
            names = owner.table["barred"] if order == "let_back" else self.people
            fields = {"name": choose(names or self.people)}
            if order == "new_game":
                fields = {"style": choose(["traditional", "tournament"])}
            await owner.send(order, **fields)

    async def answer_claim(self):
        for claim in self.screen.table["claims"]:
            answerer = self.peer_of(self.random.choice(claim["asked"]))
            if answerer is None:  # who has locked their phone just now
                continue
            [phone] = [p for p in self.all_phones if p.name == claim["name"] and p.is_claiming]
            allow, cut_off = self.random.random() < 0.85, self.cut_off()
            if allow:
                self.note_allowed(phone, answerer.name)
            await answerer.send("answer_claim", claim=claim["id"], allow=allow)
            if allow and phone.allowed_as == "cut off":
                others = cut_off.intersection(self.ledger.in_hand) - {phone.name}
                assert others <= set(self.screen.table["awaited"]), "the pause ended too soon"
            return

    def cut_off(self):
        """Those who are awaited, and those in a hand in which no guest is heard."""
        ledger, names = self.ledger, set(self.screen.table["awaited"])
        guests = [p for p in ledger.players.values() if not (p.is_host or p.bot)]
        is_a_guest_heard = any(p.is_here and p.status != "watching" for p in guests)
        has_owner_gone_on = self.game.absences._goes_on_in_hand == ledger.hand_number
        if not (is_a_guest_heard or has_owner_gone_on):
            expected = self.game.seating.expected()
            names.update(p.name for p in guests if p in expected and p.name in ledger.in_hand)
        return names

    def note_allowed(self, phone, answerer):
        """Work out from the rules, and not from the host's code, which kind of claim this is."""
        phone.forbidden_deal = None
        if answerer == phone.name:
            phone.allowed_as = "player is here"
        elif phone.name in self.cut_off():
            phone.allowed_as = "cut off"
        else:
            assert not self.ledger.players[phone.name].connected, "the table was asked too soon"
            entrants = self.game.hand.entrants if self.game.hand else ()
            if any(entrant.name == phone.name and entrant.closed for entrant in entrants):
                phone.allowed_as = "dropped with a card"
                phone.forbidden_deal = self.deal
            else:
                phone.allowed_as = "dropped"

    async def unlock(self):
        waiting = [phone for phone in self.phones if not phone.is_playing]
        await self.open_page(self.random.choice(waiting or self.phones))

    async def lock(self):
        self.random.choice(self.phones).is_awake = False

    async def request(self):
        phone = self.random.choice(self.phones)
        if phone.is_playing:
            request = self.random.choice(["sit", "sit", "rebuy", "sit_out", "stand", "leave"])
            await phone.link.send(request)
            if request == "leave":
                phone.guest.stop()

    async def die(self):
        self.throw_away(old := self.random.choice(self.phones))
        await self.open_page(self.new_phone(old.name))

    async def die_with_a_card(self):
        """The owner pauses, and a minute later is asked. Chance alone would seldom get this far."""
        for _ in range(6):
            if self.screen.table["phase"] == "ante":
                await self.make_the_game_go_on()
        await self.pass_time(0.01)
        holding = [p for p in self.phones if p.is_playing and p.link.you and p.link.you["card"]]
        if not holding:
            return
        if owner := self.peer_of(self.ledger.owner):
            await owner.send("pause")
        self.throw_away(old := self.random.choice(holding))
        await self.open_page(self.new_phone(old.name))
        await self.pass_time(65)
        await self.answer_claim()
        if self.random.random() < 0.3:
            await self.give_another_name()

    async def lose_secret(self):
        self.throw_away(old := self.random.choice(self.phones))
        await self.open_page(self.new_phone(old.name, old.address))

    async def take_second_phone(self):
        await self.open_page(self.new_phone(self.random.choice(self.people)))

    async def give_another_name(self):
        """Someone tires of waiting for their claim, and comes in under a new name."""
        if waiting := [phone for phone in self.phones if phone.is_claiming]:
            phone = self.random.choice(waiting)
            phone.guest.stop()
            await self.pass_time(0.01)
            phone.name, phone.is_awake = f"Guest{next(self.numbers)}", True
            phone.allowed_as = phone.forbidden_deal = None
            await self.ask(phone, "enter")

    async def change_address(self):
        """One phone or all of them. The host's address stays, so the page keeps its secret."""
        for phone in self.random.choice([self.phones, [self.random.choice(self.phones)]]):
            phone.address = self.new_address()

    async def change_network(self):
        """The host moves too. A page at a new address cannot read the old one's secret."""
        for phone in list(self.phones):
            self.throw_away(phone)
        await self.pass_time(self.random.choice([8, 25, 65]))
        for name in self.people:
            await self.open_page(self.new_phone(name))

    async def restart(self):
        hand = self.game.hand if self.game.mover else None
        was_saved = self.ledger.hand_number and self.ledger.stage != "over"
        await self.start(**({} if was_saved else self.options))
        assert hand is None or self.game.hand == hand
        if not was_saved:
            self.holders.clear()
        for phone in list(self.phones):
            if phone.is_awake:
                await self.open_page(phone)

    async def make_the_game_go_on(self):
        """Those who are here get a move made, with no help from anyone who is not."""
        turn, deadline = (self.ledger.id, self.game.turn_id), trio.current_time() + LONGEST_STALL
        while here := self.seated_and_here():
            if self.ledger.hand_number and (self.ledger.id, self.game.turn_id) != turn:
                return
            assert trio.current_time() < deadline, f"the game is stuck: {self.screen.table}"
            if mover := self.mover():
                await mover.act(**agreeable(mover.turn))
                continue
            for peer in here:
                await self.get_ready(peer)
            if owner := self.peer_of(self.ledger.owner):
                await self.clear_the_way(owner)
            await self.pass_time(5)

    def seated_and_here(self):
        staying = [player for player in self.ledger.seated() if not player.leaving]
        return [peer for player in staying if (peer := self.peer_of(player.name))]

    async def get_ready(self, peer):
        """Ask only for what can be granted, since the host sends away one who is often refused."""
        if peer.seat()["sitting_out"]:
            await peer.send("sit")
        is_broke = not self.ledger.players[peer.name].chips
        if is_broke and self.game.settings.rebuy and self.ledger.is_under_way:
            await peer.send("rebuy")

    async def clear_the_way(self, owner):
        table = owner.table
        if table["paused"]:
            await owner.send("resume")
        elif table["stage"] == "over":
            await owner.send("new_game")
        elif table["phase"] == "waiting" and len(self.game.seating.ready()) < 2:
            if not self.game.seating.free_seats():
                await owner.send("kick", name=next(n for n in owner.names if n != owner.name))
            await owner.send("add_bot")
        elif table["stage"] == "lobby":
            await owner.send("start")

    # What must hold after every step

    def check(self):
        assert self.ledger.is_balanced(), "the chips do not add up"
        self.check_rows()
        self.check_cards()
        self.check_moved_seats()
        self.check_presence()
        self.check_pauses()
        self.check_owner()

    def check_rows(self):
        players = [player for player in self.ledger.players.values() if not player.bot]
        tokens = [player.token_hash for player in players if player.token_hash]
        assert len(tokens) == len(set(tokens)), "one phone holds two places"
        assert not any(player.asked_name for player in players), "someone has two rows"

    def check_cards(self):
        by_secret = {phone.secret: phone for phone in self.all_phones}
        for link in self.links:
            if not link.all("welcome"):
                assert not link.all("state"), "a claimant was shown the table"
                continue
            phone = by_secret[link.token]
            phone.link = link
            for state in link.all("state"):
                self.check_state(phone, state)
            holder = self.ledger.holder_of(phone.token_hash)
            assert link.closed or holder.name == phone.name, "a phone is at another's place"
            link.messages = [link.all("welcome")[-1], *link.all("state")[-1:]]
        self.links = [link for link in self.links if not link.closed]

    def check_state(self, phone, state):
        table, you = state["table"], state["you"]
        shows_others = any(seat["card"] for seat in table["seats"])
        assert table["phase"] == "result" or not shows_others, "a closed card is public"
        if you and you["card"]:
            [seat] = [seat for seat in table["seats"] if seat["seat"] == you["seat"]]
            assert seat["name"] == phone.name, "a card reached another person"
            assert phone.forbidden_deal != self.deal, "a card moved too soon"

    def check_moved_seats(self):
        """A place goes to another phone only by a claim that the rules grant."""
        players = self.ledger.players
        self.holders = {name: phone for name, phone in self.holders.items() if name in players}
        for phone in self.all_phones:
            if (player := self.ledger.holder_of(phone.token_hash)) is None:
                continue
            old, self.holders[player.name] = self.holders.get(player.name, phone), phone
            if old is phone:
                continue
            if player.move_allowed_by is None:
                assert phone.claimed_from in self.addresses_of(player.name), "a wrong address"
                self.granted["same address"] += 1
            else:
                assert phone.allowed_as, "nobody allowed the move"
                self.granted[phone.allowed_as] += 1
            phone.allowed_as = None
            if old in self.phones and len(self.phones) > len(self.people):
                self.throw_away(old)
        self.address_of = {name: player.address for name, player in players.items()}

    def addresses_of(self, name):
        """Where this place was at the last check, and where an allowed claim may have put it."""
        allowed = [phone for phone in self.all_phones if phone.name == name and phone.allowed_as]
        return [self.address_of[name], *(phone.claimed_from for phone in allowed)]

    def check_presence(self):
        for phone in self.all_phones:
            player = self.ledger.holder_of(phone.token_hash)
            if not (player and phone.is_running and phone.guest.is_admitted):
                continue
            silent_for = trio.current_time() - phone.heard_at
            for stage in Silence.QUIET, Silence.AWAY, Silence.GONE, Silence.LONG_GONE:
                if abs(silent_for - stage) > 0.001:
                    assert (player.silence >= stage) == (silent_for > stage), "a wrong silence"
            assert not player.is_here or player.address == phone.heard_from

    def check_pauses(self):
        states = self.screen.all("state")
        for before, state in pairwise(states):
            moves = [event for event in state["events"] if event["kind"] == "move"]
            is_forced = any(move["forced"] for move in moves)
            assert not (before["table"]["paused"] and is_forced), "a move was forced in a pause"
        self.screen.messages = states[-1:]

    def check_owner(self):
        """While the game needs an order, whoever may give it is here, or soon lends the table."""
        ledger = self.ledger
        needs_order = self.game.paused or ledger.stage in ("lobby", "over")
        if needs_order and any(p.is_here and not (p.bot or p.leaving) for p in ledger.seated()):
            assert ledger.owner, "nobody can make the game go on"
            assert ledger.players[ledger.owner].silence < Silence.GONE, "the owner is long gone"


async def walk_once(room, web, folder, seed, own_name):
    """Returns how many claims of each kind were granted."""
    walk = Walk(room, web, folder, seed, own_name)
    await walk.start(**walk.options)
    try:
        for name in walk.people:
            await walk.open_page(walk.new_phone(name))
        for _ in range(STEPS_IN_A_WALK):
            await walk.step()
        await walk.make_the_game_go_on()
    finally:
        walk.guests_process.cancel()
        await walk.saving.kill()
    return walk.granted


@pytest.fixture(scope="module")
def walks():
    """The claims that each walk granted. If all have run, they must have reached every kind."""
    granted = []
    yield granted
    total = sum(granted, Counter())
    print(f"\nClaims granted in {len(granted)} walks: {dict(total)}")
    if len(granted) == 2 * WALKS:
        assert total.keys() == KINDS_OF_CLAIM


@pytest.mark.parametrize("own_name", ["Hal", None])
@pytest.mark.parametrize("seed", range(WALKS))
async def test_no_sequence_loses_a_chip_doubles_a_person_leaks_a_card_or_stalls(
    room, web, walks, tmp_path, caplog, monkeypatch, seed, own_name
):
    monkeypatch.setattr("fifteen_server.host_clock.HEARTBEAT_SECONDS", 1000)
    walks.append(await walk_once(room, web, tmp_path / "data", seed, own_name))
    assert "bug" not in caplog.text
