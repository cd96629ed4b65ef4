"""Runs a keeper in the background: every message from the host passes through it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

import trio

from fifteen_client.net.endings import SessionEnded
from fifteen_client.net.keeper.notices import Reporter
from fifteen_client.net.keeper.read_ahead import ReadAhead
from fifteen_client.net.reconnector import LinkLost, Reconnector
from fifteen_client.net.tokens import Tokens
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.messages import Message
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.requests import Act

if TYPE_CHECKING:
    from fifteen_client.net.keeper.keeper import Keeper

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class KeeperRunner:
    """Feeds a keeper from the first `receive` on. Whoever makes one must `stop` it."""

    def __init__(self, reconnector: Reconnector, tokens: Tokens) -> None:
        self.reporter = Reporter()
        self._reconnector = reconnector
        self._tokens = tokens
        self._ahead = ReadAhead(self._read)
        self._keeper: Keeper | None = None
        self._keeper_busy = trio.Lock()
        self._bad_deal: SessionEnded | None = None

    async def receive(self) -> Message | LinkLost:
        """The next thing that the keeper has checked. Raises SessionEnded."""
        try:
            return await self._ahead.next()
        except SessionEnded as ending:
            if self._keeper:
                self._keeper.on_end()
            # A screen closes with its session, so a host could hide this notice by ending it.
            if shown := self.reporter.latest.pop("shown", None):
                text = Phrase("{first} {second}", first=str(ending), second=shown.text)
                raise SessionEnded(ending.code, text) from None
            raise

    async def allow_move(self, act: Act) -> bool:
        """Tell the keeper of a move before it is sent. Returns False if it must be held back."""
        return self._keeper is None or await self._call(self._keeper.allow_move, act)

    async def on_leave(self) -> None:
        if self._keeper:
            await self._call(self._keeper.on_leave)

    def missed_hand(self) -> str | None:
        """The hand whose result the next hello asks for. Call it once the seat's file is chosen."""
        return self._get_keeper().missed_hand()

    async def stop(self) -> None:
        await self._ahead.stop()

    async def _read(self) -> Message | LinkLost:
        """Send the keeper's step if one is due, and then give it the host's next message."""
        if self._bad_deal:
            raise self._bad_deal
        if self._keeper and self._keeper.is_due:
            await self._reconnector.send(await self._call(self._keeper.answer))
        message = await self._reconnector.receive()
        if isinstance(message, LinkLost):
            return message
        keeper = self._get_keeper()
        try:
            return await self._call(keeper.take, message)
        except Cheat as cheat:
            # The finding stays in English, so that everyone quotes it alike.
            text = Phrase(
                "The deal does not check out: {finding}. Fifteen has stopped playing at this "
                "table. Show this to the other players.",
                finding=str(cheat),
            )
            self._bad_deal = SessionEnded("bad_deal", text)
            await self._call(keeper.give_up)
            await self._reconnector.hang_up()
            raise self._bad_deal from None

    def _get_keeper(self) -> "Keeper":
        """The keeper. Its memory lies beside the seat's file, which the first link chose."""
        from fifteen_client.net.keeper.keeper import Keeper  # not needed for the first screen

        if self._keeper is None:
            file = self._tokens.file
            self._keeper = Keeper(file.path.with_suffix(".deal") if file else None, self.reporter)
        return self._keeper

    async def _call(self, work: Callable[[*Arguments], Result], *args: *Arguments) -> Result:
        """Run the keeper in a thread, since a shuffle or a wait for the disk would stall a screen.

        The drawing has neither, and there each card waits for every keeper in turn.
        """
        async with self._keeper_busy:
            if self._get_keeper().is_drawing:
                return work(*args)
            return await trio.to_thread.run_sync(work, *args)
