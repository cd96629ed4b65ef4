"""A place at a table that outlasts any one connection.

Messages come from the host through `reconnector.py`, then through the keeper if there is one, and
then out of `Session.receive`.
"""

import math
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from fifteen_client.address import Address, parse_address
from fifteen_client.net.keeper.notices import Notice
from fifteen_client.net.keeper.runner import KeeperRunner
from fifteen_client.net.reconnector import Dial, LinkLost, Reconnector
from fifteen_client.net.seat_file import SavedSeat
from fifteen_client.net.seat_folder import FolderTokens
from fifteen_client.net.standings import StandingsFollower
from fifteen_client.net.tokens import UNPLACED, SeatNotice, Tokens
from fifteen_protocol import VERSION
from fifteen_protocol.deal import REPLAYING
from fifteen_protocol.frames import Tracer
from fifteen_protocol.messages import (
    DeckEntry,
    HandRecord,
    Message,
    NewRules,
    Standings,
    Welcome,
)
from fifteen_protocol.requests import Act, GetStandings, Hello, Leave, Request


class Session:
    """A player's connection to a table. Keep calling `receive`, which also pings and reconnects.

    A *keeper* holds its own card in the sealed deal. By default that is any session that crosses a
    network, and is not a room's `screen`. Tokens are saved in `seats_dir`, if there is one, and if
    several saved seats could be meant, `seat` names the one to take. A program that saves them
    elsewhere gives its own `tokens`.
    """

    def __init__(
        self,
        address: str | Address | Dial,
        name: str,
        *,
        password: str | None = None,
        table: str | None = None,
        watch: bool = False,
        screen: bool = False,
        bot: bool = False,
        browse: bool = False,
        token: str | None = None,
        seats_dir: Path | None = None,
        seat: str | None = None,
        tokens: Tokens | None = None,
        keeper: bool | None = None,
        patience: float = math.inf,
        trace: Tracer | None = None,
    ) -> None:
        if isinstance(address, str):
            address = parse_address(address)
        if keeper is None:
            keeper = isinstance(address, Address) and not screen
        hello = Hello(
            VERSION,
            name,
            watch=watch,
            screen=screen,
            bot=bot,
            table=table,
            browse=browse,
            deck=REPLAYING if keeper else 0,
        )
        self.welcome: Welcome | None = None
        given = {UNPLACED: SavedSeat(token)} if token else {}
        if seats_dir:
            tokens = FolderTokens(seats_dir, name, given, seat=seat, watch=watch, asks=not bot)
        self._tokens = tokens or Tokens(given)
        self._reconnector = Reconnector(
            address, hello, self._tokens, password=password, patience=patience, trace=trace
        )
        self._keeper: KeeperRunner | None = None
        if keeper:
            self._keeper = KeeperRunner(self._reconnector, self._tokens)
            self._reconnector.missed_hand = self._keeper.missed_hand
        self._follower: StandingsFollower | None = None

    @property
    def address(self) -> Address | Dial:
        """Where the next connection goes. It follows a host that has moved."""
        return self._reconnector.address

    @address.setter
    def address(self, address: Address | Dial) -> None:
        self._reconnector.address = address

    @property
    def fingerprint(self) -> str | None:
        """The fingerprint of the host's certificate, once one has been seen."""
        return self._reconnector.fingerprint

    def follow_standings(self) -> None:
        """From now on, ask for the standings whenever they may have changed, and on leaving."""
        self._follower = StandingsFollower()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        if self._keeper:
            await self._keeper.stop()
        self._tokens.close()
        await self._reconnector.hang_up()

    async def receive(self) -> Message | LinkLost:
        """Return the host's next message, or `LinkLost`. Raises SessionEnded."""
        while True:
            item = await (self._keeper or self._reconnector).receive()
            match item:
                case DeckEntry() | HandRecord():  # only a keeper has a use for them
                    continue
                case Welcome():
                    self.welcome = item
                case NewRules(rules) if self.welcome:
                    self.welcome = replace(self.welcome, rules=rules)
            if self._follower and self._follower.should_ask(item):
                await self._reconnector.send(GetStandings())
            return item

    def take_notices(self) -> list[Notice | SeatNotice]:
        """Return and clear what a person should hear about their seat and the sealed deal."""
        notices: list[Notice | SeatNotice] = [*self._tokens.notices]
        self._tokens.notices.clear()
        if self._keeper:
            notices += self._keeper.reporter.take()
        return notices

    async def send(self, request: Request) -> None:
        """Send a request. If the link is down it is dropped, and the next state tells."""
        # Taken first, so that a move which waits for the keeper never goes out on a later link.
        link = self._reconnector.welcomed_link
        if link is None:
            if self._keeper and isinstance(request, Act) and request.action == "pass":
                await self._keeper.allow_move(request)  # it is not sent, but guards the card
            return
        if isinstance(request, Act):
            self._tokens.note_move()
            if self._keeper and not await self._keeper.allow_move(request):
                return
        elif isinstance(request, Leave) and self._keeper:
            await self._keeper.on_leave()
        await link.send(request)

    def wait_for_host(self) -> None:
        """Make `receive` try again after `host_closed`, for as long as it takes to be welcomed."""
        self._reconnector.wait_for_host()

    async def move_to(self, table: str) -> None:
        """Leave this table, if any, for another on the same host."""
        if self._keeper:
            await self._keeper.on_leave()
        await self._reconnector.move_to(table)

    async def leave(self) -> Standings | None:
        """Give up the seat, so that nobody waits for it. Stop calling `receive` first.

        Returns the last standings, for a session that follows them.
        """
        if self._keeper:
            await self._keeper.stop()
            await self._keeper.on_leave()
        if self._follower:
            await self._reconnector.send(GetStandings())
        return await self._reconnector.leave()
