"""The host of a match that is played over the protocol."""

from collections.abc import Callable, Sequence

import trio
from msgspec.structs import replace

from fifteen.authors.arena.match import Match, PlayedHand
from fifteen_protocol.events import Event, Moved, PlayerChanged, Result
from fifteen_protocol.requests import Hello
from fifteen_protocol.rules.lot import Pick
from fifteen_server.host import Host
from fifteen_server.net.admission import Admission
from fifteen_server.settings import HostOptions
from fifteen_server.table import Table


class Arena(Host):
    """A host with one match, whatever table a guest asks for. It ends if a player fails."""

    game_type = Match

    def __init__(
        self,
        options: HostOptions,
        admission: Admission,
        pick: Pick,
        on_hand: Callable[[PlayedHand], None],
    ) -> None:
        super().__init__(options, admission=admission, report=self._on_events, pick=pick)
        self.names: list[str] = []  # in the order that they sat
        self.ended_early: str | None = None  # the reason
        self._on_hand = on_hand
        self._hands_left = options.settings.hands
        self._someone_sat = trio.Event()

    async def wait_until_seated(self, count: int) -> None:
        while len(self.names) < count:
            await self._someone_sat.wait()

    def abandon(self, why: str) -> None:
        """End the match early. Once its last hand is played, nothing can spoil it."""
        if self._hands_left:
            self.ended_early = self.ended_early or why
            self.close()

    def _choose_table(self, hello: Hello, address: str | None) -> Table:
        return super()._choose_table(replace(hello, table=None), address)

    def _on_events(self, table_name: str, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case PlayerChanged(name, "sat"):
                    self.names.append(name)
                    self._someone_sat.set()
                    self._someone_sat = trio.Event()
                case PlayerChanged(name, "dropped" | "left") if name in self.names:
                    self.abandon(f"{name} closed its connection")
                case Moved(name, forced=True):
                    self.abandon(f"{name} made no legal move in time")
                case Result() if not self.ended_early:
                    [table] = self.tables.values()
                    assert isinstance(table.game, Match) and table.game.last_played
                    self._on_hand(table.game.last_played)
                    self._hands_left -= 1
