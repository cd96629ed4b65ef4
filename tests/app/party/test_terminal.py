"""A party's terminal, typed at through a real pseudo-terminal."""

import os
import sys
import time

import pytest

from fifteen.party.keyboard import LineReader
from fifteen.party.terminal import PartyTerminal
from fifteen_client.address import Address, Invitation
from fifteen_client.languages import best_language
from fifteen_client.view.words import Voice
from tests.support.marked_language import MARKED, unmarked_words

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

CABLE, HOTSPOT, VPN = ((Address(f"10.0.{n}.1"), f"net{n}") for n in (1, 2, 3))


class Party:
    """Stands in for the display, and for the computer's network."""

    draws_codes = True
    voice = Voice()

    def __init__(self, room, keys):
        self.room, self._keys, self._parts = room, keys, []
        self.invitation = Invitation((CABLE, HOTSPOT), "ab" * 32, web=True)

    async def open(self):
        await self.room.open(players=None, waits_for_owner=True, has_terminal=True)
        terminal = PartyTerminal(self.room.host, lambda: self.invitation, self, LineReader())
        self.room.nursery.start_soon(terminal.run, "Hello.")

    def show(self, *parts):
        self._parts += [self._shown(part) for part in parts]

    def _shown(self, part):
        return self.voice.say(part) if isinstance(part, str) else f"[code for {part.address}]"

    async def read(self, seconds=1):
        """What has been printed since the last call, once these seconds have passed."""
        await self.room.wait(seconds)
        text, self._parts = "\n".join(self._parts), []
        return text

    def type(self, keys):
        os.write(self._keys, keys.encode())
        time.sleep(0.05)  # of real time, for the system to pass them on

    async def phone(self, name, network, **hello):
        peer = await self.room.connect(f"192.168.{network}.{ord(name[0])}", relay="phone")
        token = f"{name}-on-network-{network}".ljust(24, "x")
        await peer.send("hello", protocol=1, name=name, token=token, adopt=True, **hello)
        return peer

    async def lose_everyone_in_mid_hand(self):
        await self.open()
        phones = [await self.phone(name, 1) for name in ("Ann", "Bob")]
        await phones[0].send("start")
        for phone in phones:
            await phone.drop()
        await self.read(90)


@pytest.fixture
def party(room, monkeypatch):
    keys, terminal = os.openpty()
    with open(terminal) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        monkeypatch.setattr("fifteen.party.keyboard.can_ask", lambda: True)
        yield Party(room, keys)
    os.close(keys)


def status_of(claimant):
    return claimant.all("claim_status")[-1]["status"]


async def test_the_code_moves_on_and_stays_while_its_address_lasts(room, party):
    await party.open()
    assert "move the code to 10.0.2.1:1515 (net2)" in await party.read()
    party.type("A\n")
    shown = await party.read()
    assert "[code for http://10.0.2.1:1515]" in shown and "http://10.0.2.1:1515/room" in shown
    party.invitation = party.invitation._replace(addresses=(CABLE, VPN, HOTSPOT))
    shown = await party.read()
    assert "[code for http://10.0.2.1:1515]" in shown and "changed" not in shown
    party.invitation = party.invitation._replace(addresses=(CABLE, VPN))
    shown = await party.read()
    assert "[code for http://10.0.1.1:1515]" in shown and "has changed" in shown


async def test_the_code_appears_when_a_network_comes(room, party):
    online = party.invitation
    party.invitation = Invitation(((Address("127.0.0.1"), ""),), "", web=True, has_network=False)
    await party.open()
    shown = await party.read()
    assert "no network" in shown and "[code" not in shown
    party.invitation = online
    assert "[code for http://10.0.1.1:1515]" in await party.read()


@pytest.mark.parametrize(
    ("answer", "status", "said"), [("Yes", "yours", "let Ann have"), ("n", "refused", "refused")]
)
async def test_a_claim_is_answered_and_the_code_comes_back(room, party, answer, status, said):
    await party.lose_everyone_in_mid_hand()
    claimant = await party.phone("Ann", 2, claim="make")
    assert "Is it really Ann?" in await party.read()
    party.type("\n")
    assert "Is it really Ann?" in await party.read()
    party.type(f"{answer}\n")
    shown = await party.read()
    assert status_of(claimant) == status
    assert said in shown and "[code" in shown


@pytest.mark.parametrize(
    ("answer", "status"),
    # On a Russian keyboard, the key of "y" gives "н", which must not pass for a no.
    [("Да", "yours"), ("нет", "refused"), ("y", "yours"), ("no", "refused"), ("н", "asked")],
)
async def test_russian_and_english_answers_work_in_russian(room, party, answer, status):
    party.voice = Voice(language=best_language(["ru"]))
    await party.lose_everyone_in_mid_hand()
    claimant = await party.phone("Ann", 2, claim="make")
    assert "«да» или «нет»" in await party.read()
    party.type(f"{answer}\n")
    await party.read()
    assert status_of(claimant) == status


async def test_every_word_is_translated(room, party):
    party.voice = Voice(language=MARKED)
    await party.lose_everyone_in_mid_hand()
    await party.phone("Ann", 2, claim="make")
    shown = await party.read()
    party.type("y\n")
    shown += await party.read()
    not_messages = ["Ann", "[code for", "http", "/room", "fifteen join", "net2"]
    assert "Ann" in shown and not unmarked_words(shown, not_messages)


@pytest.mark.parametrize(("before", "after"), [("y\ny\n", ""), ("y", "\n")])
async def test_what_was_typed_before_a_question_does_not_answer_it(room, party, before, after):
    await party.lose_everyone_in_mid_hand()
    claimant = await party.phone("Ann", 2, claim="make")
    party.type(before)
    assert "Is it really Ann?" in await party.read()
    party.type(after)
    await party.read()
    assert status_of(claimant) == "asked"


async def test_a_late_answer_to_a_claim_that_has_gone_does_not_answer_the_next(room, party):
    await party.lose_everyone_in_mid_hand()
    first = await party.phone("Ann", 2, claim="make")
    second = await party.phone("Bob", 2, claim="make")
    assert "Bob" not in await party.read()
    await first.drop()
    assert "seat of Ann no longer needs your answer" in await party.read()
    party.type("y\n")
    assert "Is it really Bob?" in await party.read(10)
    assert status_of(second) == "asked"
