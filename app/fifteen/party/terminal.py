"""A party's terminal: it shows how to join, and asks about the claims that no player can answer.

It prints nothing else, so that the code stays in sight for a room that has no other screen.
"""

from collections.abc import Callable

import trio

from fifteen.party import words
from fifteen.party.display import Display
from fifteen.party.keyboard import LOOK_SECONDS, Keyboard
from fifteen_client.address import Address, Invitation
from fifteen_client.view.invitation import SSH_USER, QrCode, qr_code
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.messages import Claim
from fifteen_server.host import Host

_SECONDS_BETWEEN_QUESTIONS = 3.0  # so that a late answer to one cannot land on the next


def room_url(address: Address) -> str:
    return f"http://{address}/room"


class PartyTerminal:
    """Runs on the host's loop. It prints from a thread, so a stuck terminal holds up no table."""

    def __init__(
        self, host: Host, invite: Callable[[], Invitation], display: Display, keyboard: Keyboard
    ) -> None:
        self._host, self._invite, self._display, self._keyboard = host, invite, display, keyboard
        self._invitation = invite()  # as last seen, before the code was moved
        self._steps = 0  # how many addresses the code has been moved on

    async def run(self, greeting: str) -> None:
        """Attend to the terminal for ever. The `greeting` goes under the first code."""
        await self._show_how_to_join(greeting)
        while True:
            await trio.sleep(LOOK_SECONDS)
            if await self._follow_address():
                continue
            if claims := self._host.terminal_claims():
                await self._show_how_to_join(await self._settle(*claims[0]))
                await trio.sleep(_SECONDS_BETWEEN_QUESTIONS)
            elif (line := self._keyboard.take_line()) is not None:
                if line == words.NEXT_ADDRESS:
                    self._steps += 1
                await self._show_how_to_join()

    async def _follow_address(self) -> bool:
        """Show how to join again if this computer's addresses have changed. Returns whether so."""
        before, now = self._invitation, self._invite()
        if now == before:
            return False
        in_use = before.moved_on(self._steps).addresses[0]
        # An address that someone chose keeps the code for as long as it lasts.
        is_kept = in_use != before.addresses[0] and in_use in now.addresses
        self._invitation, self._steps = now, now.addresses.index(in_use) if is_kept else 0
        has_moved = not is_kept and now.addresses[0] != in_use
        is_news = has_moved and before.has_network and now.has_network
        await self._show_how_to_join(*([words.ADDRESS_CHANGED] if is_news else []))
        return True

    async def _settle(self, table: str, claim: Claim) -> str:
        """Ask about a claim until it is answered or has gone. Returns a sentence for the result."""
        await self._ask_about(claim)
        while (table, claim) in self._host.terminal_claims():
            line = self._keyboard.take_line()
            if line in (*words.YES, *words.NO):
                return await self._answer(table, claim, allow=line in words.YES)
            if line is not None or await self._follow_address():
                await self._ask_about(claim)
            await trio.sleep(LOOK_SECONDS)
        return words.CLAIM_GONE.format(name=claim.name)

    async def _ask_about(self, claim: Claim) -> None:
        name = claim.name
        await self._show("", words.CLAIM.format(name=name), words.ALLOW.format(name=name))
        self._keyboard.discard()

    async def _answer(self, table: str, claim: Claim, *, allow: bool) -> str:
        try:
            await self._host.answer_claim(table, claim.id, allow=allow)
        except ProtocolError as problem:
            has_gone = problem.code == "not_now"
            return words.CLAIM_GONE.format(name=claim.name) if has_gone else str(problem)
        return (words.ALLOWED if allow else words.REFUSED).format(name=claim.name)

    async def _show_how_to_join(self, *news: str) -> None:
        await self._show("", *self._how_to_join(), words.LEAVE_IT, *news)

    def _how_to_join(self) -> list[str | QrCode]:
        """What matters least comes first, since a small window loses its top lines."""
        invitation = self._invitation.moved_on(self._steps)
        (address, _), *others = invitation.addresses
        if not invitation.has_network:
            return [words.NO_NETWORK, words.ROOM_HERE.format(url=room_url(address))]
        room = words.ROOM.format(url=room_url(address))
        parts: list[str | QrCode] = [words.JOIN.format(command=f"fifteen join {address.short()}")]
        if invitation.ssh:
            command = f"ssh -p {address.port} {SSH_USER}@{address.host}"
            parts.append(words.SSH.format(command=command))
        if self._display.draws_codes and (code := qr_code(invitation)):
            parts += [code, words.SCAN.format(url=code.address), room]
        else:
            parts += [words.OPEN.format(url=f"http://{address}"), room]
        if others and self._host.options.has_terminal:
            other, network = others[0]
            parts.append(words.OTHER_ADDRESS.format(address=other, network=network))
        return parts

    async def _show(self, *parts: str | QrCode) -> None:
        await trio.to_thread.run_sync(self._display.show, *parts, abandon_on_cancel=True)
