"""Runs a keeper in the background: every message from the host passes through it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

import trio

from fifteen_client.net.endings import SessionEnded
from fifteen_client.net.keeper.notices import Notice
from fifteen_client.net.keeper.read_ahead import ReadAhead
from fifteen_client.net.reconnector import LinkLost, Reconnector
from fifteen_client.net.tokens import Tokens
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.messages import DeckEntry, Message
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.requests import Act

if TYPE_CHECKING:
    from fifteen_client.net.keeper.keeper import Keeper

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class KeeperRunner:
    """Feeds a keeper from the first `receive` on. Whoever makes one must `stop` it."""

    def __init__(self, reconnector: Reconnector, tokens: Tokens) -> None:
        self._reconnector, self._tokens = reconnector, tokens
        self._ahead = ReadAhead(self._read)
        self._keeper: Keeper | None = None
        self._keeper_busy = trio.Lock()
        self._ending: SessionEnded | None = None  # raised once its notices are handed on
        self._bad_deal: SessionEnded | None = None
        self._shown: Notice | None = None  # the latest of that kind

    async def receive(self) -> Message | LinkLost | Notice:
        """The next thing that the keeper has checked. Raises SessionEnded."""
        try:
            item = await self._ahead.next()
        except SessionEnded as ending:
            # A screen closes with its session, so a host could hide this notice by ending it.
            if self._shown and ending.code != "bad_deal":
                text = Phrase("{first} {second}", first=str(ending), second=self._shown.text)
                raise SessionEnded(ending.code, text) from None
            raise
        if isinstance(item, Notice) and item.kind == "shown":
            self._shown = item
        return item

    async def allow_move(self, act: Act) -> bool:
        """Tell the keeper of a move before it is sent. Returns False if it must be held back."""
        return self._keeper is None or await self._in_thread(self._keeper.allow_move, act)

    async def on_leave(self) -> None:
        if self._keeper:
            await self._in_thread(self._keeper.on_leave)

    def missed_hand(self) -> str | None:
        """The hand whose result the next hello asks for. Call it once the seat's file is chosen."""
        return self._get_keeper().missed_hand()

    async def stop(self) -> None:
        await self._ahead.stop()

    async def _read(self) -> Sequence[Message | LinkLost | Notice]:
        """Send the keeper's step if one is due, and then give it the host's next message."""
        if self._bad_deal:
            raise self._bad_deal
        if ending := self._ending:
            self._ending = None  # a session may go on to wait for its host
            raise ending
        if self._keeper and self._keeper.is_due:
            await self._reconnector.send(await self._in_thread(self._keeper.answer))
            if notices := self._keeper.take_notices():
                return notices
        try:
            message = await self._reconnector.receive()
        except SessionEnded as problem:
            if self._keeper is None:
                raise
            self._ending = problem
            await self._in_thread(self._keeper.on_end)
            return self._keeper.take_notices()
        if isinstance(message, LinkLost):
            return [message]
        keeper = self._get_keeper()
        try:
            if isinstance(message, DeckEntry):
                return await self._in_thread(keeper.take, message)
            async with self._keeper_busy:
                return keeper.take(message)
        except Cheat as cheat:
            was_shown = await self._in_thread(keeper.give_up)
            self._bad_deal = SessionEnded("bad_deal", _accusation(cheat, was_shown=was_shown))
            await self._reconnector.hang_up()
            return keeper.take_notices()  # the next call raises

    def _get_keeper(self) -> "Keeper":
        """The keeper. Its memory lies beside the seat's file, which the first link chose."""
        from fifteen_client.net.keeper.keeper import Keeper  # not needed for the first screen

        if self._keeper is None:
            file = self._tokens.file
            self._keeper = Keeper(file.path.with_suffix(".deal") if file else None)
        return self._keeper

    async def _in_thread(self, work: Callable[[*Arguments], Result], *args: *Arguments) -> Result:
        """Run the keeper in a thread, since its arithmetic and writes would stall a screen."""
        async with self._keeper_busy:
            return await trio.to_thread.run_sync(work, *args)


def _accusation(cheat: Cheat, *, was_shown: bool) -> Phrase:
    """What the player is told. The finding stays in English, so that everyone quotes it alike."""
    if was_shown:
        return Phrase(
            "The deal does not check out: {finding}. Fifteen has stopped playing at this table. "
            "Your card had already been shown. Show this to the other players.",
            finding=str(cheat),
        )
    return Phrase(
        "The deal does not check out: {finding}. Fifteen has stopped playing at this table, "
        "to keep your card safe. Show this to the other players.",
        finding=str(cheat),
    )
