"""The start screen: play, host, or join a game that is nearby or at an address."""

from collections.abc import Callable
from functools import partial

import trio

from fifteen_client.net import discovery
from fifteen_client.net.address import parse_address
from fifteen_client.text.words import Page
from fifteen_client.ui.keyboard_layouts import layout_trouble
from fifteen_client.ui.questions import Entry, Misunderstood, Option
from fifteen_client.ui.screen.field import TextField
from fifteen_client.ui.screen.menu import Menu, button
from fifteen_client.ui.screen.paging import leaf_after, page_rows
from fifteen_client.ui.screen.rows import (
    Frame,
    Row,
    beside,
    box,
    fit,
    joined,
    padded,
    paragraph,
)
from fifteen_client.ui.screen.start.set_up import SetUpPage
from fifteen_client.ui.screen.table.cards import draw_cards
from fifteen_client.ui.screen.terminal import Terminal
from fifteen_client.ui.start import (
    TAGLINE,
    TITLES,
    GamePlan,
    OwnGame,
    OwnGames,
    Plan,
    traditional_rules,
)
from fifteen_client.ui.typed import valid_name

_WIDEST, _WIDEST_FORM = 71, 80
_USUAL_HEIGHT = 20  # so that the title stays still as rows come and go below it
_GAMES_SHOWN = 6
_LONGEST_TEXT = 200


class StartScreen:
    """When it has run, `plan` holds the choice, or None if the person quit.

    With no `own_games`, it offers only to join.
    """

    def __init__(
        self, name: str, own_games: OwnGames | None, rename: Callable[[str], None], notice: str = ""
    ) -> None:
        self.plan: Plan | None = None
        self._name, self._own_games, self._keep_name = name, own_games, rename
        self._notice, self._league_line = notice, ""
        self._drawn, self._renamed = trio.Event(), trio.Event()
        self._set_up: SetUpPage | None = None
        self._games: list[discovery.NearbyGame] = []
        self._choosing = trio.CancelScope()
        self._menu = Menu(self._options(), mark_first=True)
        self._entry: Entry | None = None
        self._field = TextField(limit=_LONGEST_TEXT)
        self._page: Page | None = None
        self._leaf = 0
        self._terminal: Terminal

    async def run(self, terminal: Terminal) -> None:
        self._terminal = terminal
        with self._choosing:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._follow_games)
                if self._own_games:
                    nursery.start_soon(self._follow_league, self._own_games.league_line)

    async def _follow_games(self) -> None:
        async with discovery.watch() as found:
            while True:
                if (games := list(found.copy().values())) != self._games:
                    self._games = games
                    self._menu.options = self._options()
                    self._terminal.redraw()
                await trio.sleep(0.2)

    async def _follow_league(self, line_for: Callable[[str], str]) -> None:
        await self._drawn.wait()  # reading the games must not make the first screen later
        while True:
            self._renamed = trio.Event()
            line = await trio.to_thread.run_sync(line_for, self._name, abandon_on_cancel=True)
            self._league_line = line
            self._terminal.redraw()
            await self._renamed.wait()

    def press(self, key: str) -> None:
        self._notice = ""
        if key == "interrupt":
            self._choosing.cancel()
        elif self._set_up:
            self._set_up.press(key)
        elif self._page:
            leaf = leaf_after(self._leaf, key, self.draw(*self._terminal.size).rows)
            self._page, self._leaf = (None, 0) if leaf is None else (self._page, leaf)
        elif self._entry:
            self._edit(self._entry, key)
        elif option := self._menu.press(key):
            option.choose()
        elif len(key) == 1:
            self._notice = layout_trouble(key) or ""

    def click(self, key: str) -> None:
        if self._set_up:
            self._set_up.click(key)
            return
        if self._entry and key not in ("enter", "escape"):
            self._entry = None
        self.press(key)

    def paste(self, text: str) -> None:
        if self._set_up:
            self._set_up.paste(text)
            return
        if not self._entry:
            self._ask("Address", self._join)
        self._field.paste(text)

    def draw(self, width: int, height: int) -> Frame:
        self._drawn.set()
        inner = min(width - 2, _WIDEST)
        if self._set_up:
            inner = min(width, _WIDEST_FORM)
            rows = self._set_up.rows(inner, height)
        elif self._page:
            lines = page_rows(self._page, self._leaf, inner - 4, height - 3)
            rows = [
                *box([("strong", self._page.title)], [], lines, inner),
                button("escape", "back"),
            ]
        else:
            title, below = _title(inner), self._below_the_menu(inner)
            room = max(height - len(title) - len(below), 3)
            rows = [*title, *self._menu.rows(inner, room, columns=False), *below]
        top = padded([], (height - max(len(rows), _USUAL_HEIGHT)) // 2)
        return Frame([fit(fit(row, inner), width, "centre") for row in top + rows[-height:]])

    def _below_the_menu(self, width: int) -> list[Row]:
        rows: list[Row] = [[]]
        if self._entry:
            rows.append(self._field.row(self._entry.text, width))
            rows.append(joined([button("enter", "done"), button("escape", "back")]))
        elif not self._notice:
            if self._league_line:
                rows += [*paragraph("chat", self._league_line, width), []]
            if discovery.is_enabled() and not self._games:
                rows += paragraph("quiet", "Looking for games nearby…", width)
                rows += paragraph("quiet", discovery.NONE_FOUND, width)
        return rows + paragraph("warning", self._notice, width)

    def _options(self) -> list[Option]:
        def go(what: Plan) -> Callable[[], None]:
            return partial(self._finish, what)

        own = [
            Option("p", TITLES["play"], partial(self._open_set_up, "play")),
            Option("l", "Learn to play, in two minutes", go("learn")),
            Option("h", TITLES["host"], partial(self._open_set_up, "host")),
        ]
        nearby = [
            Option(str(number), f"Join {game.describe()}", go(game.address), identity=game.address)
            for number, game in enumerate(self._games[:_GAMES_SHOWN], 1)
        ]
        return [
            *nearby,
            *(own if self._own_games else []),
            Option("j", "Join by address", partial(self._ask, "Address", self._join)),
            Option("n", "Change your name", partial(self._ask, "Name", self._rename), self._name),
            Option("?", "Read the rules", self._show_rules),
            Option("q", "Quit", self._choosing.cancel),
        ]

    def _open_set_up(self, command: OwnGame) -> None:
        def finish(plan: GamePlan | None) -> None:
            if plan:
                self._finish(plan)
            else:
                self._set_up = None

        assert self._own_games is not None
        self._set_up = SetUpPage(self._own_games.set_up(command), finish)

    def _show_rules(self) -> None:
        self._page = traditional_rules()

    def _ask(self, label: str, submit: Callable[[str], None]) -> None:
        self._entry, self._field.text = Entry(label, submit), ""

    def _edit(self, entry: Entry, key: str) -> None:
        if key == "escape":
            self._entry = None
        elif key == "enter":
            try:
                entry.submit(self._field.text)
                self._entry = None
            except (Misunderstood, ValueError) as problem:
                self._notice = str(problem)
        else:
            self._field.press(key)

    def _join(self, text: str) -> None:
        self._finish(parse_address(text))

    def _rename(self, text: str) -> None:
        self._name = valid_name(text)
        self._keep_name(self._name)
        self._renamed.set()
        self._menu = Menu(self._options(), mark_first=True)

    def _finish(self, what: Plan) -> None:
        self.plan = what
        self._choosing.cancel()


def _title(width: int) -> list[Row]:
    cards = draw_cards(["7h", "8s"], 5, 19)
    tagline = paragraph("quiet", TAGLINE, width - 21)
    name: Row = [("strong", "F I F T E E N")]
    words = [[], name, [], *tagline] if len(tagline) == 1 else [name, [], *tagline]
    return [*beside([cards, words], gap=2), []]
