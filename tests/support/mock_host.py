"""A scripted host for one real keeper, with no sockets.

Left alone it is honest. Ann (seat 0) is the keeper, and Bob (seat 1, the dealer) is the host's own
player. To cheat, call the small steps out of order, `rewrite` the record, or give `show` an `edit`.
A keeper that refuses raises Cheat out of whichever call sent the message.
"""

from base64 import b64decode
from random import Random

from msgspec.structs import replace

from fifteen_client.net.keeper.keeper import Keeper
from fifteen_client.net.keeper.notices import Reporter
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.deal import REPLAYING
from fifteen_protocol.deal.log import Log
from fifteen_protocol.events import Share
from fifteen_protocol.messages import DeckState, HandStart, Rules, State, TableState, Welcome, You
from fifteen_protocol.requests import Act
from fifteen_protocol.rules.inputs import ClosedCards, Decision, OpenCard, Showing
from fifteen_protocol.rules.replay import EDITION, Replay
from fifteen_server.game.hand_record import HandRecorder
from fifteen_server.game.sealed import Entry, entry_messages

ANN, BOB = 0, 1
RULES = Rules(VALUE_TABLES["quinze"], 2, 100)
FIRST_HAND = HandStart(
    EDITION,
    "game",
    1,
    1,
    (Share("Ann", 100), Share("Bob", 100)),
    (0, 1),
    (),
    2,
    "none",
    RULES.values,
)
TO_THE_DRAW = "play, play, bet 5, call"
TO_THE_SHOWDOWN = f"{TO_THE_DRAW}, enough, enough"


class Declined(Exception):
    """Ann's keeper said "I cannot"."""


def decision(words):
    """A move such as "call" or "bet 5". With "!" at its end, it is forced."""
    action, *amount = words.rstrip("!").split()
    return Decision(action, *map(int, amount), forced=words.endswith("!"))


def with_table(state, **changes):
    return replace(state, table=replace(state.table, **changes))


class MockHost:
    def __init__(self, path=None):
        self.path, self.notices = path, []
        self.reporter = Reporter()
        self.ann = Keeper(path, self.reporter)
        self.handed_on = []  # all that Ann's keeper has given to her program
        self.replay, self.log, self.entries = None, None, []
        self.keepers = [ANN]  # in each new log
        self.random = Random(0)
        self.welcome()

    # What Ann has had

    @property
    def seen(self):
        return [item for item in self.handed_on if isinstance(item, State)][-1]

    @property
    def told(self):
        self.notices += self.reporter.take()
        return [notice.kind for notice in self.notices]

    # Messages

    def send(self, *messages):
        for message in messages:
            self.handed_on.append(self.ann.take(message))

    def welcome(self, name="Ann", rules=RULES, deck=REPLAYING):
        self.send(Welcome(1, name, "token", "main", rules, deck=deck))
        self.inputs_told, self.entries_told = None, 0
        self.events_told = len(self.replay.events) if self.replay else 0

    def send_record(self):
        record = HandRecorder(self.replay.start)
        record.inputs += self.replay.inputs
        self.send(*record.messages(self.inputs_told))
        self.inputs_told = len(record.inputs)

    def send_entries(self):
        first, self.entries_told = self.entries_told, len(self.entries)
        self.send(*entry_messages(self.entries, first))

    def show(self, edit=lambda state: state):
        """Send what is new in the record and the log, and then the state, changed by `edit`."""
        self.send_record()
        self.send_entries()
        table = self.replay.table()
        seats = tuple(replace(seat, sealed=seat.name == "Ann") for seat in table.seats)
        deck = DeckState(self.log.id, self.log.length) if self.log else None
        events, self.events_told = self.replay.events[self.events_told :], len(self.replay.events)
        seat = self.replay.seat_of("Ann")
        you = None if seat is None else You(seat)
        self.send(edit(State(1, events, replace(table, seats=seats, deck=deck), you)))

    def show_no_hand(self, last_number, game="game"):
        """Send the state of a table that is between hands."""
        self.send(State(1, (), TableState(last_number, "waiting", 0, (), game=game)))

    def rejoin(self, edit=lambda state: state, **welcome):
        self.welcome(**welcome)
        self.show(edit)

    def restart_ann(self, *, on_another_computer=False):
        self.notices += self.reporter.take()
        self.reporter = Reporter()
        self.ann = Keeper(None if on_another_computer else self.path, self.reporter)

    # The record. These send nothing.

    def record(self, *inputs):
        for given in inputs:
            self.replay = self.replay.after(decision(given) if isinstance(given, str) else given)

    def rewrite(self, length=None, **changes):
        """Keep only so many inputs, and change these fields of the start."""
        start = replace(self.replay.start, **changes)
        self.replay = Replay.begin(start, self.replay.inputs[:length])

    def record_showing(self):
        players = self.replay.players
        self.record(Showing({players[seat].name: card for seat, card in self.log.shown.items()}))

    # The log

    def start_log(self):
        start = self.random.randbytes(16) + bytes(self.keepers)
        self.log, self.entries, self.entries_told = Log.start(start), [Entry("start", start)], 0

    def enter(self, kind, data=b""):
        """Add an entry, and send nothing."""
        self.log = self.log.after(kind, data)
        self.entries.append(Entry(kind, data))

    def run_steps(self, up_to=None):
        """Take steps until the log is idle, or `up_to` is due. The last are not sent yet."""
        while (due := self.log.due) != up_to:
            if due != ANN:
                self.enter("step", self.log.make_step(bytes([due])))
                continue
            self.send_entries()
            step = self.ann.answer() if self.ann.is_due else None
            if step is None or step.data is None:
                raise Declined
            self.enter("step", b64decode(step.data))

    def job(self, kind, *seats, up_to=None):
        self.enter(kind, bytes(seats))
        self.send_entries()
        self.run_steps(up_to)

    # Honest play

    def begin(self, **changes):
        """Begin the next hand, with the stacks that the last one left, and shuffle."""
        start = FIRST_HAND
        if last := self.replay:
            stacks = tuple(Share(e.name, e.chips) for e in last.hand.entrants)
            start = replace(last.start, number=last.start.number + 1, turn=last.turn)
            start = replace(start, stacks=stacks, carried=last.hand.carried)
        self.replay = Replay.begin(replace(start, **changes))
        self.inputs_told, self.events_told = None, 0
        self.shuffle()

    def shuffle(self):
        self.start_log()
        self.show()
        self.run_steps()
        self.send_entries()

    def deal(self):
        """Begin a hand, check the ante through, and deal."""
        self.begin()
        self.play("check, check")

    def answer(self, words):
        """Have Ann send a move, which the host has yet to act on."""
        move = decision(words)
        assert self.ann.allow_move(Act(self.replay.turn, move.action, move.amount))

    def play(self, moves, *, with_cards=True):
        """Make these moves in turn, and then give the hand any cards that each calls for."""
        for words in moves.split(", "):
            if self.replay.hand.mover.name == "Ann" and not words.endswith("!"):
                self.answer(words)
            deal_number = self.replay.deal_number
            self.record(words)
            self.shuffle() if self.replay.deal_number > deal_number else self.show()
            if self.replay.hand.phase == "draw" and self.log.stage == "dealt":
                self.job("stay", ANN, BOB)
            if with_cards:
                self.give_cards()

    def give_cards(self):
        hand = self.replay.hand
        if hand.waits_for == "deal":
            self.job("deal", ANN, BOB)
            self.record(ClosedCards((None, None)))
        elif hand.waits_for == "draw":
            self.job("draw", self.replay.seat_of(hand.mover.name))
            self.record(OpenCard(self.log.open[-1][1]))
        elif hand.waits_for == "showing":
            self.job("show")
            self.record_showing()
        else:
            return
        self.show()
        self.give_cards()
