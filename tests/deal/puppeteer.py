"""A scripted host for one keeper, with no sockets and no rules."""

from base64 import b64decode, b64encode

from fifteen_client.net.keeper.keeper import Keeper
from fifteen_client.net.keeper.notices import Notice
from fifteen_protocol.cards import VALUE_TABLES, total
from fifteen_protocol.deal.log import Log
from fifteen_protocol.events import Outcome, Result, Share, Slice
from fifteen_protocol.messages import (
    DeckEntry,
    DeckState,
    Legal,
    Rules,
    Seat,
    State,
    TableState,
    Turn,
    Welcome,
    You,
)
from fifteen_protocol.requests import Act

ANN, BOB, CY = range(3)
NAMES = ["Ann", "Bob", "Cy"]
QUINZE = VALUE_TABLES["quinze"]


def _legal(action):
    return Legal(action, min=1, max=100) if action == "bet" else Legal(action)


class Puppeteer:
    """A host that says whatever the test likes. It works every lock but that of Ann, the keeper."""

    def __init__(self, folder):
        self.path = folder / "seat.deal"
        self.log, self.entries, self.handed_on = None, [], []
        self.phase, self.playing, self.last, self.opener = "ante", [ANN, BOB, CY], None, None
        self.turn, self.chips, self.game = 7, 100, "first"
        self.restart_ann()
        self.welcome()

    def restart_ann(self, *, forgetting=False):
        self.ann = Keeper(None if forgetting else self.path)

    def say(self, message):
        self.handed_on += self.ann.take(message)

    def welcome(self, values=QUINZE, deck=1):
        self.say(Welcome(1, "Ann", "token", "main", Rules(values, 0, 100), deck=deck))

    def rejoin(self, **fields):
        self.welcome()
        self.show_table(**fields)
        for entry in self.entries:
            self.say(entry)

    def table(self, asks=(), events=(), card=None):
        log = self.log
        seats = tuple(
            Seat(
                *(seat, name, self.chips, 0, "playing" if seat in self.playing else "passed"),
                open=log.open_cards(seat) if log else (),
                card=log.shown.get(seat) if log else None,
                last=self.last,
                sealed=True,
                forfeit=bool(log) and seat in log.forfeits,
            )
            for seat, name in enumerate(NAMES)
        )
        turn = Turn(self.turn, ANN, tuple(map(_legal, asks))) if asks else None
        deck = DeckState(log.id, log.length) if log else None
        table = TableState(
            1, self.phase, 0, seats, CY, turn, self.opener, game=self.game, deck=deck
        )
        return State(1, tuple(events), table, You(ANN, card))

    def show_table(self, **fields):
        self.say(self.table(**fields))

    def enter(self, kind, data=b""):
        """Ann hears even what the log refuses."""
        name = data[:16].hex() if kind == "start" else self.log.id
        number = 0 if kind == "start" else self.log.length
        self.entries[number:] = [DeckEntry(name, number, kind, b64encode(data).decode())]
        self.say(self.entries[-1])
        self.log = Log.start(data) if kind == "start" else self.log.after(kind, data)

    def run(self, up_to=None):
        while (due := self.log.due) != up_to:
            if due == ANN:
                self.enter("step", b64decode(self.anns_step()))
            else:
                self.enter("step", self.log.make_step(bytes([due])))

    def anns_step(self):
        """None if she will not take it."""
        assert self.ann.is_due
        step = self.ann.answer()
        self.handed_on += self.ann.take_notices()
        return step.data

    def ask(self, asks, *answers):
        """Offer Ann a new turn, which she answers with each of these."""
        self.turn += 1
        self.show_table(asks=asks.split())
        for action in answers:
            assert self.ann.allow_move(Act(self.turn, action))

    def start(self, name=b"a"):
        self.enter("start", name * 16 + bytes([ANN, BOB]))
        self.show_table()

    def deal(self, name=b"a"):
        self.start(name)
        self.run()
        self.phase = "declare"
        self.show_table()
        self.enter("deal", bytes(self.playing))
        self.run()
        self.show_table()

    def stay(self):
        self.phase, self.opener = "draw", BOB
        self.show_table()
        self.enter("stay", bytes(self.playing))

    def draw(self, seat):
        self.enter("draw", bytes([seat]))
        self.run()
        self.show_table()

    def call_showdown(self):
        self.last = "enough"
        self.show_table()
        self.enter("show")

    def end(self):
        self.run()
        self.phase = "result"

    def showdown_result(self):
        """The true result, with one slice."""
        log = self.log
        totals = {s: total([card, *log.open_cards(s)], QUINZE) for s, card in log.shown.items()}
        outcomes = [
            Outcome(NAMES[s], 0, log.open_cards(s), log.shown[s], totals[s]) for s in totals
        ]
        best = max((seat for seat in totals if totals[seat] <= 15), key=totals.get, default=None)
        names = tuple(NAMES[seat] for seat in self.playing)
        paid = tuple(Share(name, 5) for name in names)
        ending = ("all_over", None) if best is None else ("best", NAMES[best])
        return Result("showdown", tuple(outcomes), (Slice(5 * len(names), paid, names, *ending),))

    @property
    def kinds(self):
        return [kind for kind, _, _ in self.notices]

    @property
    def seen(self):
        return [item for item in self.handed_on if isinstance(item, State)][-1]

    @property
    def notices(self):
        return [(n.kind, n.name, n.count) for n in self.handed_on if isinstance(n, Notice)]
