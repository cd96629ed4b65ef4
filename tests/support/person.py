"""The real client at a Room's host, on the full screen or in plain mode, with no terminal."""

import math

import trio
from prompt_toolkit.utils import get_cwidth
from trio.testing import wait_all_tasks_blocked as settle

from fifteen_client import Session
from fifteen_client.ui.plain.console import PlainConsole
from fifteen_client.ui.plain.stdio import Stdio
from fifteen_client.ui.presenter import Presenter
from fifteen_client.ui.screen.game.game_screen import GameScreen
from fifteen_client.ui.screen.rows import fit, key_at


class _Someone:
    spoken = False

    def __init__(self, room, name, role="guest", preferences=None, lesson=None, **options):
        self.room = room
        session = Session(room.host.dial, name, **options)
        self.presenter = Presenter(
            session, role, spoken=self.spoken, preferences=preferences, lesson=lesson
        )
        self.situation = self.presenter.situation
        self.has_quit = False

    @classmethod
    async def join(cls, room, name, **options):
        person = cls(room, name, **options)
        room.nursery.start_soon(person._run)
        await room.wait(0.01)
        return person


class Person(_Someone):
    """At the full screen. It stands in for the terminal."""

    size = 80, 24

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.game_screen = GameScreen(self.presenter)
        self.rings = 0

    async def _run(self):
        await self.game_screen.run(self)
        self.has_quit = True

    def ring(self):
        self.rings += 1

    def redraw(self):
        pass

    def rows(self, *size):
        width, height = size or self.size
        return [fit(row, width) for row in self.game_screen.draw(width, height).rows]

    def screen(self, *size):
        return "\n".join("".join(text for _, text in row) for row in self.rows(*size))

    def styled(self, style):
        """All the text on the screen that is in this style."""
        return "".join(text for row in self.rows() for name, text in row if name == style).strip()

    async def hit(self, *keys):
        """At once, each as soon as the host has answered the one before."""
        for key in keys:
            self.game_screen.press(key)
            await settle()

    async def press(self, *keys):
        """As someone who looks first, and waits for each key to count."""
        for key in keys:
            await self.room.wait(0.4)
            await self.hit(key)
            if self.game_screen._display.lit:
                await self.room.wait(0.26)

    async def type(self, keys, gap=0.1):
        """In one burst, after a pause."""
        await self.room.wait(0.4)
        for key in keys:
            await self.hit(key)
            await trio.sleep(gap)
        await self.room.wait(0.3)

    async def click(self, text, after=0.4):
        """On the last place where the screen shows this."""
        await self.room.wait(after)
        for row, line in reversed([*zip(self.rows(), self.screen().splitlines(), strict=True)]):
            if text in line:
                self.game_screen.click(key_at(row, get_cwidth(line[: line.rindex(text)])))
                return await settle()
        raise AssertionError(f"{text} is not on the screen:\n{self.screen()}")


class Reader(_Someone):
    """In plain mode."""

    spoken = True

    def __init__(self, *arguments, is_terminal=True, **options):
        super().__init__(*arguments, **options)
        self.keyboard, typed = trio.open_memory_channel(math.inf)
        self._written = []
        stdio = Stdio(typed.receive, self._written.append, is_terminal)
        self.console = PlainConsole(self.presenter, stdio)

    async def _run(self):
        await self.console.run()
        self.has_quit = True

    def heard(self):
        """What has been printed since this was last called."""
        text = "".join(self._written)
        self._written.clear()
        return text

    async def type(self, *lines, after=0.4):
        for line in lines:
            await self.room.wait(after)
            self.keyboard.send_nowait(f"{line}\n".encode())
            await settle()
