"""The start screen: play, host, or join a game that is nearby or at an address."""

from collections.abc import Callable
from functools import partial

import trio

from fifteen_client.net import discovery
from fifteen_client.net.address import parse_address
from fifteen_client.ui.parser import Misunderstood, valid_name
from fifteen_client.ui.questions import Entry, Option
from fifteen_client.ui.screen.cards import draw_cards
from fifteen_client.ui.screen.dialog import edited, pasted, text_field
from fifteen_client.ui.screen.rows import Frame, Row, beside, fit, joined, key_hint, padded, wrap
from fifteen_client.ui.screen.terminal import Terminal
from fifteen_client.ui.start import TAGLINE, Plan

_WIDTH = 68
_GAMES_SHOWN = 6
_LONGEST_TEXT = 200


class StartScreen:
    """When it has run, `plan` holds the choice, or None if the person quit."""

    def __init__(self, name: str, *, join_only: bool, notice: str = "") -> None:
        self.name = name
        self.plan: Plan | None = None
        self._join_only, self._notice = join_only, notice
        self._games: list[discovery.NearbyGame] = []
        self._selected: str | None = None  # by label, so that a new game does not move the mark
        self._entry: Entry | None = None
        self._text = ""
        self._choosing = trio.CancelScope()

    async def run(self, terminal: Terminal) -> None:
        with self._choosing:
            async with discovery.watch() as found:
                while True:
                    if (games := list(found.copy().values())) != self._games:
                        self._games = games
                        terminal.redraw()
                    await trio.sleep(0.2)

    def press(self, key: str) -> None:
        self._notice = ""
        if key == "interrupt":
            self._choosing.cancel()
        elif self._entry:
            self._edit(self._entry, key)
        elif key in ("up", "down", "tab"):
            options = self._options()
            step = -1 if key == "up" else 1
            self._selected = _identity(options[(self._index() + step) % len(options)])
        elif key == "enter":
            self._options()[self._index()].choose()
        elif option := next((o for o in self._options() if o.key == key.lower()), None):
            option.choose()

    def paste(self, text: str) -> None:
        if not self._entry:
            self._ask("Address", self._join)
        self._text = pasted(self._text, text, _LONGEST_TEXT)

    def draw(self, width: int, height: int) -> Frame:
        cards = draw_cards(["7h", "8s"], 5, 20)
        title: list[Row] = [[], [("strong", "F I F T E E N")], [], [("quiet", TAGLINE)]]
        rows = [*beside([cards, title], gap=3), []]
        marked = None if self._entry else self._index()
        for index, option in enumerate(self._options()):
            mark = "▶ " if index == marked else "  "
            rows.append([("turn", mark), *key_hint(option.key, option.label)])
        rows.append([])
        if discovery.is_enabled() and not self._games:
            rows += [[("quiet", "Looking for games nearby…")], [("quiet", discovery.NONE_FOUND)]]
        if self._entry:
            rows.append(text_field(self._entry.text, self._text, _WIDTH))
            rows.append(joined([key_hint("Enter", "done"), key_hint("Esc", "back")]))
        rows += [[("warning", line)] for line in wrap(self._notice, _WIDTH + 3, indent=0)]
        top: list[Row] = [[]] * max((height - max(len(rows), 18)) // 2, 0)
        shown = [fit(fit(row, _WIDTH + 3), width, "centre") for row in top + rows[-height:]]
        return Frame(padded(shown, height))

    def _options(self) -> list[Option]:
        def go(what: Plan) -> Callable[[], None]:
            return partial(self._finish, what)

        own = [Option("p", "Play against bots", go("play")), Option("h", "Host a game", go("host"))]
        nearby = [
            Option(str(number), f"Join {game.describe()}", go(game.address))
            for number, game in enumerate(self._games[:_GAMES_SHOWN], 1)
        ]
        return [
            *nearby,
            *([] if self._join_only else own),
            Option("j", "Join by address", partial(self._ask, "Address", self._join)),
            Option("n", f"Change your name: {self.name}", partial(self._ask, "Name", self._rename)),
            Option("q", "Quit", self._choosing.cancel),
        ]

    def _index(self) -> int:
        identities = [_identity(option) for option in self._options()]
        return identities.index(self._selected) if self._selected in identities else 0

    def _ask(self, label: str, submit: Callable[[str], None]) -> None:
        self._entry, self._text = Entry(label, submit), ""

    def _edit(self, entry: Entry, key: str) -> None:
        if key == "escape":
            self._entry = None
        elif key == "enter":
            try:
                entry.submit(self._text)
                self._entry = None
            except (Misunderstood, ValueError) as problem:
                self._notice = str(problem)
        else:
            self._text = edited(self._text, key, _LONGEST_TEXT)

    def _join(self, text: str) -> None:
        self._finish(parse_address(text))

    def _rename(self, text: str) -> None:
        self.name, self._selected = valid_name(text), None

    def _finish(self, what: Plan) -> None:
        self.plan = what
        self._choosing.cancel()


def _identity(option: Option) -> str:
    """A game's address, which stays the same as players come and go."""
    return option.label.split()[1] if option.key.isdigit() else option.key
