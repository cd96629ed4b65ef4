"""A stand-in for a phone's browser, written from the format in fifteen/guests/web/box.py."""

import json
import re
import secrets
import socket
from contextlib import suppress
from typing import NamedTuple

import trio
from nacl.public import Box, PrivateKey, PublicKey
from trio.testing import wait_all_tasks_blocked as settle

from fifteen.guests.process import Arrival
from fifteen.guests.web.files import PageFiles
from fifteen.guests.web.serve import Site
from fifteen_client.address import Address, Invitation
from fifteen_server.net.admission import Admission

PAGE_VERSION = PageFiles().version
INVITATION = Invitation(((Address("192.168.1.20"), ""),), "ab" * 32, web=True)


class Response(NamedTuple):
    status: int
    head: str
    body: bytes


def request(path="/", body=None, method=None, **headers):
    headers = {"Host": "192.168.1.20:1515", "Content-Length": len(body or b"")} | {
        name.replace("_", "-"): value for name, value in headers.items()
    }
    lines = [f"{method or ('GET' if body is None else 'POST')} {path} HTTP/1.1"]
    lines += [f"{name}: {value}" for name, value in headers.items() if value is not None]
    return "\r\n".join([*lines, "", ""]).encode() + (body or b"")


async def exchange(stream, data):
    """Send these bytes, and read one response. Raises EOFError if none comes."""
    received = b""
    with suppress(trio.BrokenResourceError):
        await stream.send_all(data)
        async for more in stream:
            head, ends, body = (received := received + more).partition(b"\r\n\r\n")
            if ends and len(body) >= int(re.search(rb"Content-Length: (\d+)", head)[1]):
                return Response(int(head.split()[1]), head.decode(), body)
    raise EOFError


class HttpPhone:
    """`connect` opens a stream to the host. `traffic` is what someone on the Wi-Fi would see."""

    def __init__(self, connect, nursery, secret=None):
        self.connect, self.secret = connect, secret or secrets.token_hex(24)
        self.replies, self.traffic = [], []  # the latter of (time, request, response)
        self.changed = trio.Event()
        self._nursery, self._polling = nursery, trio.CancelScope()
        self._idle_streams, self._counter = [], 0

    reply = property(lambda self: self.replies[-1])
    view = property(lambda self: next(r["view"] for r in self.replies[::-1] if "view" in r))
    text = property(lambda self: json.dumps(self.reply, ensure_ascii=False))

    async def send(self, data):
        while True:
            is_reused = bool(self._idle_streams)
            stream = self._idle_streams.pop() if is_reused else await self.connect()
            try:
                response = await exchange(stream, data)
            except BaseException as problem:
                await trio.aclose_forcefully(stream)
                if is_reused and isinstance(problem, EOFError):  # as a browser does
                    continue
                raise
            if "Connection: close" in response.head:
                await stream.aclose()
            else:
                self._idle_streams.append(stream)
            self.traffic.append((trio.current_time(), data, response))
            return response

    async def load(self):
        secret = PrivateKey.generate()
        self._host_key = (await self.send(request("/hello", bytes(secret.public_key)))).body
        self._box = Box(secret, PublicKey(self._host_key))

    def boxed(self, message):
        """The bytes of a request for this message."""
        self._counter += 1
        counter = self._counter.to_bytes(8)
        text = message if isinstance(message, bytes) else json.dumps(message).encode()
        box = self._box.encrypt(text.ljust(2048), bytes(16) + counter).ciphertext
        return request("/box", self._host_key + counter + box)

    async def ask(self, kind, **fields):
        data, counter = self.boxed({"type": kind, **fields}), self._counter
        response = await self.send(data)
        assert response.status == 200, response
        return json.loads(self._box.decrypt(response.body, b"\1" + bytes(15) + counter.to_bytes(8)))

    async def join(self, name, **fields):
        """Load the page, join, and go on polling."""
        self.lock()
        await self.load()
        fields = {"secret": self.secret, "name": name, "page": PAGE_VERSION} | fields
        self.replies.append(await self.ask("join", **fields))
        self.unlock()
        return self

    def lock(self):
        self._polling.cancel()

    def unlock(self):
        self._polling = trio.CancelScope()
        self._nursery.start_soon(self._poll, self._polling)

    async def _poll(self, scope):
        with scope, suppress(EOFError, OSError):
            while self.reply["stage"] in ("connecting", "playing") or self.reply.get("isOpen"):
                after = self.reply.get("view", {}).get("number", -1)
                self.replies.append(await self.ask("poll", after=after))
                self.changed.set()
                self.changed = trio.Event()

    async def until(self, condition):
        with trio.fail_after(30):
            while not condition():
                await self.changed.wait()

    def button(self, *words):
        """The first button that says one of these words."""
        buttons = {button["label"].split()[0].lower(): button for button in self.view["buttons"]}
        return next((buttons[word] for word in words if word in buttons), None)

    async def tap(self, control, **fields):
        tap = {"id": control, "view": self.view["number"], **fields}
        await self.ask("tap", serial=self._counter, tap=tap)

    async def choose(self, *labels):
        """Tap each of these in turn: a tool, a button, or an option of the open question."""
        for label in labels:
            view = self.view
            question, claim = view["question"] or {}, view["claim"] or {}
            buttons = [*question.get("options", ()), *claim.get("answers", ())]
            buttons += [*view["buttons"], *view["tools"].values()]
            ids = [each["id"] for each in buttons if each["label"].startswith(label)]
            assert ids, f"no {label} among {[each['label'] for each in buttons]}"
            await self.tap(ids[0])
            await trio.sleep(0.1)
            await settle()

    @property
    def card(self):
        """The closed card that this phone shows as its own, if any."""
        seats = self.view["table"]["seats"] if "view" in self.reply else ()
        return next((seat["cards"][0] for seat in seats if seat["isMine"] and seat["cards"]), None)

    async def press(self, *words):
        await self.until(lambda: self.button(*words))
        await self.tap(self.button(*words)["id"])


class WebRoom:
    """A Room whose host lets browsers in, with their side in this process too."""

    def __init__(self, room):
        self.room, self.phones = room, []

    async def open(self, cards="", *, password=None, certificate=None, **options):
        await self.room.open(cards, admission=Admission(certificate, password), **options)
        await self.let_browsers_in()

    async def let_browsers_in(self):
        self.running, admission = trio.CancelScope(), self.room.host.admission

        async def run(task_status):
            with self.running:
                async with trio.open_nursery() as nursery:
                    site = Site(self, nursery, has_password=admission.has_password)
                    task_status.started(site)
                    await trio.sleep_forever()

        site = await self.room.nursery.start(run)
        admission.take_browser = lambda peer, at: site.let_in(peer, Arrival(at, INVITATION))

    async def connect(self, address="192.168.1.50", **how):
        near, far = socket.socketpair()
        self.room.host.accept(far, address, **how)
        return trio.SocketStream(trio.socket.from_stdlib_socket(near))

    def phone(self, address="192.168.1.50", secret=None):
        self.phones.append(HttpPhone(lambda: self.connect(address), self.room.nursery, secret))
        return self.phones[-1]

    def stop(self):
        """End the browsers' process. Every page must be loaded again."""
        for phone in self.phones:
            phone.lock()
        self.running.cancel()

    async def join(self, name, address="192.168.1.50", secret=None, **fields):
        phone = await self.phone(address, secret).join(name, **fields)
        await trio.sleep(0.1)
        await settle()
        return phone

    async def seat(self, *names):
        """A phone for each, at addresses from 192.168.1.51 up."""
        return [await self.join(name, f"192.168.1.{at}") for at, name in enumerate(names, 51)]

    async def claim(self, name, address, **fields):
        """A new phone, whose user says that they are the player with this name."""
        phone = await self.join(name, address, **fields)
        assert f"Are you that {name}?" in phone.text
        return await self.join(name, address, phone.secret, intent="claim", **fields)

    # In place of the pipes to the host

    async def dial(self, address, relay):
        return await self.connect(address, relay=relay)

    async def report_phone(self, token, heard_at):
        self.room.host.note_phone(token, heard_at)
