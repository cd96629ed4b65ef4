"""Who gets in: the address, the password, and a bound on connections that have said nothing."""

import hashlib
import hmac
import socket
import ssl
from collections import Counter, OrderedDict
from collections.abc import Callable
from http import HTTPStatus

import trio
from msgspec.structs import replace

from fifteen_protocol import SEATS, limits
from fifteen_protocol.decoding import decode_hello
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.requests import Hello
from fifteen_protocol.text import checked_name
from fifteen_protocol.trust import password_bytes, password_proof
from fifteen_server.net import browsers, ssh
from fifteen_server.net.addresses import is_nearby
from fifteen_server.net.certificate import Certificate
from fifteen_server.net.connection import LINGER_SECONDS, Connection
from fifteen_server.net.rate_limits import RateLimit

FREE_GUESSES = 3
GUESS_SECONDS = 1.0
BROWSER_CONNECTION_BURST = 120  # from one address
BROWSER_CONNECTIONS_PER_SECOND = 20.0
_ADDRESSES_REMEMBERED = 1024
_TLS_FIRST_BYTE = b"\x16"
_OUTSIDER = Phrase("You are outside the host's network: the host must set a --password first.")


class Admission:
    """Takes each new connection up to its accepted hello."""

    def __init__(
        self, certificate: Certificate | None = None, password: str | None = None, tables: int = 1
    ) -> None:
        self._tls: ssl.SSLContext | None = certificate.context if certificate else None
        self.fingerprint = certificate.fingerprint if certificate else ""
        self.has_password = bool(password)
        self.take_ssh: Callable[[socket.socket, str], None] | None = None  # with the address
        self.take_browser: Callable[[socket.socket, str], None] | None = None
        self._browser_connections = RateLimit(
            BROWSER_CONNECTION_BURST, BROWSER_CONNECTIONS_PER_SECOND
        )
        self._password = _digest(password) if password else None
        self._proof = None
        if password and certificate:
            self._proof = _digest(password_proof(password, certificate.fingerprint))
        self._most_waiting = limits.UNGREETED + SEATS * tables
        self._waiting: dict[Connection, None] = {}  # oldest first
        self._silent: set[Connection] = set()  # from the network, and yet to send a byte
        self._guesses: OrderedDict[str, tuple[int, float]] = OrderedDict()  # count, next allowed

    async def greet(self, connection: Connection, is_token: Callable[[str], bool]) -> Hello:
        """The peer's hello, checked, with its names tidied. Raises ProtocolError or EOFError."""
        self._waiting[connection] = None
        if len(self._waiting) > self._most_waiting:
            self.turn_one_away()
        too_late = ProtocolError(
            "hello_timeout",
            f"No whole `hello` came in {limits.HELLO_SECONDS:.0f} seconds: check the length.",
        )
        try:
            with trio.move_on_after(limits.HELLO_SECONDS):
                hello = await self._receive_hello(connection)
                too_late = ProtocolError(
                    "busy", Phrase("Too many wrong passwords: try again shortly.")
                )
                if connection.address:
                    # A name and an address can be enough to get an SSH guest a seat's token.
                    token = None if connection.relay == "ssh" else hello.token
                    # A token that the host knows stands in for the password.
                    is_known = bool(token and is_token(token))
                    await self._check_access(connection.address, hello, is_known=is_known)
                return _with_checked_names(hello)
            self.dismiss(connection, too_late)
            raise EOFError
        finally:
            self._waiting.pop(connection, None)
            self._silent.discard(connection)

    def dismiss(
        self, connection: Connection, why: ProtocolError, linger: float = LINGER_SECONDS
    ) -> None:
        """Close a connection, and say why unless it has sent nothing.

        A browser opens sockets ahead of need, and would take a frame for its page.
        """
        connection.close(None if connection in self._silent else why, linger)

    def turn_one_away(self) -> None:
        """Close the oldest silent connection of the address with most, which is rarely a player."""
        if self._waiting:
            [(busiest, _)] = Counter(waiter.address for waiter in self._waiting).most_common(1)
            oldest = next(waiter for waiter in self._waiting if waiter.address == busiest)
            del self._waiting[oldest]
            self.dismiss(
                oldest, ProtocolError("busy", Phrase("Too many connections: try again.")), linger=0
            )

    async def _receive_hello(self, connection: Connection) -> Hello:
        if connection.address and not connection.relay:
            await self._detect_protocol(connection, connection.address)
        hello = decode_hello(await connection.receive())
        if hello.screen:  # it is nobody, so a token must not even spare it the password
            return replace(hello, token=None, claim=None)
        return hello

    async def _detect_protocol(self, connection: Connection, address: str) -> None:
        """Tell TLS, SSH, HTTP and bare frames apart. SSH and HTTP are passed on, with EOFError."""
        self._silent.add(connection)
        first = await connection.peek(1)
        self._silent.remove(connection)
        if first == _TLS_FIRST_BYTE and self._tls:
            if self.take_browser and await _is_browser_trying_https(connection):
                # As any plain web server would. It then tries http, with no warning page.
                connection.send(browsers.refusal(HTTPStatus.BAD_REQUEST, "Use http, not https."))
                raise EOFError
            connection.start_tls(self._tls)
        elif first == ssh.FIRST_BYTE:
            self._pass_on_ssh(connection, address)
            raise EOFError
        elif first.isupper() and await connection.peek(4) in browsers.METHODS:
            self._pass_on_browser(connection, address)
            raise EOFError

    def _pass_on_ssh(self, connection: Connection, address: str) -> None:
        if self.take_ssh is None:
            connection.send(ssh.refusal("This host has SSH turned off: use fifteen join."))
        elif self._is_outsider(address):
            connection.send(ssh.refusal(_OUTSIDER))
        else:
            self.take_ssh(connection.detach_socket(), address)

    def _pass_on_browser(self, connection: Connection, address: str) -> None:
        if self.take_browser is None:
            why = "This host has browsers turned off: use fifteen join."
            connection.send(browsers.refusal(HTTPStatus.FORBIDDEN, why))
        elif self._is_outsider(address):
            connection.send(browsers.refusal(HTTPStatus.FORBIDDEN, _OUTSIDER))
        elif not self._browser_connections.allows(address):
            why = "You have connected too often: try again in a moment."
            connection.send(browsers.refusal(HTTPStatus.TOO_MANY_REQUESTS, why))
        else:
            self.take_browser(connection.detach_socket(), address)

    def _is_outsider(self, address: str) -> bool:
        return not (self.has_password or is_nearby(address))

    async def _check_access(self, address: str, hello: Hello, *, is_known: bool) -> None:
        if self._is_outsider(address):
            raise ProtocolError("outsider", _OUTSIDER)
        if self.has_password and not is_known:
            await self._check_password(address, hello)

    async def _check_password(self, address: str, hello: Hello) -> None:
        if not (hello.password or hello.proof):
            raise ProtocolError(
                "password_needed", Phrase("This game has a password: ask the host for it.")
            )
        # Right guesses wait too, or a quick answer would give them away.
        while True:
            wrong_guesses, next_allowed = self._guesses.get(address, (0, 0.0))
            if wrong_guesses < FREE_GUESSES or trio.current_time() >= next_allowed:
                break
            await trio.sleep_until(next_allowed)
        if _matches(hello.password, self._password) or _matches(hello.proof, self._proof):
            self._guesses.pop(address, None)
            return
        self._guesses[address] = wrong_guesses + 1, trio.current_time() + GUESS_SECONDS
        if len(self._guesses) > _ADDRESSES_REMEMBERED:
            self._guesses.popitem(last=False)
        raise ProtocolError(
            "wrong_password", Phrase("That password is wrong: ask the host for it.")
        )


def _with_checked_names(hello: Hello) -> Hello:
    table = checked_name(hello.table, of_table=True) if hello.table else None
    name = "" if hello.screen else checked_name(hello.name)
    return replace(hello, name=name, table=table)


async def _is_browser_trying_https(connection: Connection) -> bool:
    size = browsers.tls_record_size(await connection.peek(browsers.TLS_HEADER_BYTES))
    return browsers.is_browsers_hello(await connection.peek(size))


def _digest(secret: str) -> bytes:
    """A secret's hash. Hashes have one length, so comparing them hides the password's."""
    return hashlib.sha256(password_bytes(secret)).digest()


def _matches(given: str | None, expected: bytes | None) -> bool:
    return bool(given and expected and hmac.compare_digest(_digest(given), expected))
