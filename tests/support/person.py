"""The real client at a Room's host, on the full screen or in plain mode, with no terminal."""

import math

import trio
from trio.testing import wait_all_tasks_blocked as settle

from fifteen.hints import find_hint
from fifteen_client import Session
from fifteen_client.model.state import Connecting
from fifteen_client.plain.console import PlainConsole
from fifteen_client.plain.stdio import Stdio
from fifteen_client.run import Services, client_for
from fifteen_client.screen.rows import fit, target_at, width_of
from fifteen_client.screen.screen import Screen
from fifteen_client.view.words import Voice

LOOK_SECONDS = 1.1  # before each key: longer than anything that the screen's guard waits for
HINTS = Services(work=lambda work, progress: find_hint(work))


class _Someone:
    voice = Voice()

    def __init__(self, client):
        self.client, self.has_quit = client, False

    @classmethod
    async def join(cls, room, name, role="guest", services=HINTS, model=None, **options):
        """`model` has more fields for the first model, and `options` are the session's."""
        own = {key: options.pop(key) for key in ["is_terminal"] if key in options}
        session = Session(room.host.dial, name, **options)
        first = Connecting(role=role, **(model or {}))
        person = cls(client_for(first, cls.voice, services, session), **own)
        person.session = session
        return await person.begin(room.nursery)

    async def begin(self, nursery):
        nursery.start_soon(self._run)
        await wait(0.01)
        return self

    @property
    def view(self):
        return self.client.view()

    @property
    def model(self):
        self.client.view()  # which brings its time up to date
        return self.client.model


class Person(_Someone):
    """At the full screen. It stands in for the terminal."""

    size = 80, 24

    def __init__(self, client):
        super().__init__(client)
        self.game_screen = Screen(client)
        self.rings = 0

    @property
    def screen_state(self):
        return self.game_screen.state

    def paste(self, text):
        self.game_screen.paste(text)

    async def _run(self):
        await self.game_screen.run(self._redraw)
        self.has_quit = True

    def _redraw(self):
        """A terminal draws after each change. Only a new turn needs that here, for the bell."""
        if getattr(self.view, "turn", None):
            self.frame()

    def frame(self, *size):
        frame = self.game_screen.draw(*(size or self.size))
        self.rings += frame.rings
        return frame

    def rows(self, *size):
        return [fit(row, (size or self.size)[0]) for row in self.frame(*size).rows]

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
        """As someone who looks at the screen before each key."""
        for key in keys:
            await wait(LOOK_SECONDS)
            self.frame()
            await self.hit(key)

    async def give(self, *lines):
        """Each of these, and then Enter: the one habit that works at any table."""
        for line in lines:
            await self.type([*line, "enter"])

    async def type(self, keys, gap=0.1):
        """Steadily, after a look at the screen."""
        await wait(LOOK_SECONDS)
        for key in keys:
            await self.hit(key)
            await wait(gap)

    async def click(self, text, after=LOOK_SECONDS):
        """On the last place where the screen shows this."""
        await wait(after)
        for number, row in reversed([*enumerate(self.rows())]):
            if text in (line := "".join(part for _, part in row)):
                column = width_of([("", line[: line.rindex(text)])])
                self.game_screen.click(target_at(row, column), (column, number))
                return await settle()
        raise AssertionError(f"{text} is not on the screen:\n{self.screen()}")


class Reader(_Someone):
    """In plain mode."""

    voice = Voice(spoken=True)

    def __init__(self, client, is_terminal=True):
        super().__init__(client)
        self.keyboard, typed = trio.open_memory_channel(math.inf)
        self._written = []
        self.console = PlainConsole(client, Stdio(typed.receive, self._written.append, is_terminal))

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
            await wait(after)
            self.keyboard.send_nowait(f"{line}\n".encode())
            await settle()


async def wait(seconds):
    await trio.sleep(seconds)
    await settle()
