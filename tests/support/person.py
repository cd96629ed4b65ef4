"""The real client, screen and keys, at a Room's host, with no terminal."""

from trio.testing import wait_all_tasks_blocked as settle

from fifteen_client import Session
from fifteen_client.ui.presenter import Presenter
from fifteen_client.ui.screen.game_screen import GameScreen
from fifteen_client.ui.screen.rows import fit


class Person:
    def __init__(self, room, name, role="guest", **options):
        self.room = room
        self.presenter = Presenter(Session(room.host.dial, name, **options), role, spoken=False)
        self.situation = self.presenter.situation
        self.game_screen = GameScreen(self.presenter)
        self.rings, self.has_quit = 0, False

    @classmethod
    async def join(cls, room, name, **options):
        person = cls(room, name, **options)
        room.nursery.start_soon(person._run)
        await room.wait(0.01)
        return person

    async def _run(self):
        await self.game_screen.run(self)
        self.has_quit = True

    def ring(self):
        self.rings += 1

    def redraw(self):
        pass

    def rows(self, width=80, height=24):
        return [fit(row, width) for row in self.game_screen.draw(width, height).rows]

    def screen(self, width=80, height=24):
        return "\n".join("".join(text for _, text in row) for row in self.rows(width, height))

    async def hit(self, *keys):
        """At once, each as soon as the host has answered the one before."""
        for key in keys:
            self.game_screen.press(key)
            await settle()

    async def press(self, *keys):
        """As someone who looks first."""
        for key in keys:
            await self.room.wait(0.4)
            await self.hit(key)
