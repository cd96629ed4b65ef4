"""A party's terminal: it shows how to join, and asks about the claims that no player can answer.

It prints nothing else, so that the code stays in sight for a room that has no other screen. Nor
does it tell how a hand or a game went, since the room's screen may still be turning the cards.
"""

from collections.abc import Callable

import trio

from fifteen.party import answers
from fifteen.party.display import Display
from fifteen.party.keyboard import POLL_SECONDS, LineReader
from fifteen_client.address import Address, Invitation
from fifteen_client.view.invitation import SSH_USER, QrCode, qr_code
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.messages import Claim
from fifteen_protocol.phrases import Phrase
from fifteen_server.host import Host

_SECONDS_BETWEEN_QUESTIONS = 3.0  # so that a late answer to one cannot land on the next


def room_url(address: Address) -> str:
    return f"http://{address}/room"


class PartyTerminal:
    """Runs on the host's loop. It prints from a thread, so a stuck terminal holds up no table."""

    def __init__(
        self, host: Host, invite: Callable[[], Invitation], display: Display, keyboard: LineReader
    ) -> None:
        self._host = host
        self._invite = invite
        self._display = display
        self._keyboard = keyboard
        self._invitation = invite()  # as last seen, before the code was moved
        self._steps = 0  # how many addresses the code has been moved on

    async def run(self, greeting: str) -> None:
        """Attend to the terminal for ever. The `greeting` goes under the first code."""
        await self._show_how_to_join(greeting)
        while True:
            await trio.sleep(POLL_SECONDS)
            if await self._follow_address():
                continue
            claims = self._host.terminal_claims()
            if claims:
                table, claim = claims[0]
                outcome = await self._settle(table, claim)
                await self._show_how_to_join(outcome)
                await trio.sleep(_SECONDS_BETWEEN_QUESTIONS)
            else:
                await self._take_typing()

    async def _take_typing(self) -> None:
        """Show how to join again after any line, at the next address if the line asks for that."""
        line = self._keyboard.take_line()
        if line is None:
            return
        if answers.means(line, answers.NEXT_ADDRESS, self._display.voice):
            self._steps += 1
        await self._show_how_to_join()

    async def _follow_address(self) -> bool:
        """Show how to join again if this computer's addresses have changed. Returns whether so."""
        before = self._invitation
        now = self._invite()
        if now == before:
            return False
        in_use = before.moved_on(self._steps).addresses[0]
        was_chosen = in_use != before.addresses[0]
        self._invitation = now
        # An address that someone chose keeps the code for as long as it lasts.
        if was_chosen and in_use in now.addresses:
            self._steps = now.addresses.index(in_use)
        else:
            self._steps = 0

        has_moved = now.addresses[self._steps] != in_use
        if has_moved and before.has_network and now.has_network:
            await self._show_how_to_join(
                Phrase("This computer's address has changed, so everyone must use the new one.")
            )
        else:
            await self._show_how_to_join()
        return True

    async def _settle(self, table: str, claim: Claim) -> str:
        """Ask about a claim until it is answered or has gone. Returns a sentence for the result."""
        await self._ask_about(claim)
        while (table, claim) in self._host.terminal_claims():
            line = self._keyboard.take_line()
            if line is not None:
                allow = answers.yes_or_no(line, self._display.voice)
                if allow is not None:
                    return await self._answer(table, claim, allow=allow)
                await self._ask_about(claim)
            elif await self._follow_address():
                await self._ask_about(claim)
            await trio.sleep(POLL_SECONDS)
        return _has_gone(claim)

    async def _ask_about(self, claim: Claim) -> None:
        news = Phrase(
            "Someone on another phone says that they are {name}, and asks for that seat.",
            name=claim.name,
        )
        question = Phrase(
            "Is it really {name}? Type {yes} or {no}, and Enter.",
            name=claim.name,
            yes=answers.YES,
            no=answers.NO,
        )
        await self._show("", news, question)
        self._keyboard.discard()

    async def _answer(self, table: str, claim: Claim, *, allow: bool) -> str:
        try:
            await self._host.answer_claim(table, claim.id, allow=allow)
        except ProtocolError as problem:
            if problem.code == "not_now":
                return _has_gone(claim)
            return str(problem)
        if allow:
            return Phrase("You have let {name} have the seat.", name=claim.name)
        return Phrase("You have refused the request for the seat of {name}.", name=claim.name)

    async def _show_how_to_join(self, *news: str) -> None:
        reminder = Phrase("Keep the lid open. Ctrl-C saves the game and stops the party.")
        await self._show("", *self._how_to_join(), reminder, *news)

    def _how_to_join(self) -> list[str | QrCode]:
        """The ways in. What matters least comes first, since a small window loses its top lines."""
        invitation = self._invitation.moved_on(self._steps)
        address, _ = invitation.addresses[0]
        url = room_url(address)
        if not invitation.has_network:
            return [
                Phrase(
                    "This computer has no network. Join a Wi-Fi network or a hotspot to get a code."
                ),
                Phrase("The room's screen is at {url} in this computer's browser.", url=url),
            ]

        parts: list[str | QrCode] = [
            *_from_a_terminal(invitation),
            *self._from_a_phone(invitation),
            Phrase("The room's screen is at {url} for any browser or TV.", url=url),
        ]
        if len(invitation.addresses) > 1 and self._host.options.has_terminal:
            other, network = invitation.addresses[1]
            offer = Phrase(
                "Type {key} and Enter to move the code to {address} ({network}).",
                key=answers.NEXT_ADDRESS,
                address=other,
                network=network,
            )
            parts.append(offer)
        return parts

    def _from_a_phone(self, invitation: Invitation) -> list[str | QrCode]:
        code = qr_code(invitation) if self._display.draws_codes else None
        if code:
            caption = Phrase("Scan the code with a phone, or open {url} on it.", url=code.address)
            return [code, caption]
        address, _ = invitation.addresses[0]
        return [Phrase("On a phone, open {url} to play.", url=f"http://{address}")]

    async def _show(self, *parts: str | QrCode) -> None:
        await trio.to_thread.run_sync(self._display.show, *parts, abandon_on_cancel=True)


def _from_a_terminal(invitation: Invitation) -> list[Phrase]:
    address, _ = invitation.addresses[0]
    join = f"fifteen join {address.short()}"
    ways = [Phrase("In a terminal, friends can join with: {command}", command=join)]
    if invitation.ssh:
        ssh = f"ssh -p {address.port} {SSH_USER}@{address.host}"
        ways.append(Phrase("With nothing installed, they can join with: {command}", command=ssh))
    return ways


def _has_gone(claim: Claim) -> Phrase:
    return Phrase(
        "The request for the seat of {name} no longer needs your answer.", name=claim.name
    )
