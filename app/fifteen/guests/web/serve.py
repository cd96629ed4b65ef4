"""The browser guests' process: it takes connections from the host, and ends when the host does."""

import logging
import socket
from functools import partial
from http import HTTPStatus
from pathlib import Path

import trio

from fifteen.guests.crowd import oldest_of_busiest
from fifteen.guests.process import Arrival, HostPipes
from fifteen.guests.web.files import PageFiles
from fifteen.guests.web.http import HTTPError, Request, Response, serve_connection
from fifteen.guests.web.lobby import Lobby
from fifteen.guests.web.tabs import Tabs
from fifteen_client.view.words import Voice
from fifteen_server.net.rate_limits import RateLimit

MOST_CONNECTIONS, CONNECTIONS_FROM_ONE_ADDRESS = 512, 100
REQUEST_BURST, REQUESTS_PER_SECOND = 600, 200.0  # from one address
_LAST_WORDS_SECONDS = 0.5

log = logging.getLogger(__name__)


def serve(host: HostPipes, folder: Path, has_password: bool) -> None:
    """Serve browsers until the host ends. They need no file in `folder`."""
    trio.run(_let_guests_in, host, has_password)


async def _let_guests_in(host: HostPipes, has_password: bool) -> None:
    async with trio.open_nursery() as nursery:
        site = Site(host, nursery, has_password=has_password)

        def let_in() -> None:
            for arrival, peer in host.arrivals():
                trio.from_thread.run_sync(site.let_in, peer, arrival)

        await trio.to_thread.run_sync(let_in)
        # A host that stopped in good order has told the clients, and the pages are about to hear.
        nursery.cancel_scope.deadline = trio.current_time() + _LAST_WORDS_SECONDS


class Site:
    """All that browsers can reach. Connections and the guests' clients run in `nursery`."""

    def __init__(self, host: HostPipes, nursery: trio.Nursery, *, has_password: bool) -> None:
        self._nursery = nursery
        self._files = PageFiles()
        self._lobby = Lobby(host, nursery)
        self._tabs = Tabs(self._lobby, self._files.version, has_password=has_password)
        self._connections: dict[trio.CancelScope, str] = {}  # to the address, oldest first
        self._requests = RateLimit(REQUEST_BURST, REQUESTS_PER_SECOND)

    def let_in(self, peer: socket.socket, arrival: Arrival) -> None:
        address = arrival.address
        self._lobby.invitation = arrival.invitation
        scope = trio.CancelScope()
        self._connections[scope] = address
        self._nursery.start_soon(self._serve_peer, peer, address, scope)

        from_there = list(self._connections.values()).count(address)
        if from_there > CONNECTIONS_FROM_ONE_ADDRESS or len(self._connections) > MOST_CONNECTIONS:
            oldest = oldest_of_busiest(self._connections)
            del self._connections[oldest]
            oldest.cancel()

    async def _serve_peer(self, peer: socket.socket, address: str, scope: trio.CancelScope) -> None:
        try:
            with scope, trio.socket.from_stdlib_socket(peer) as connection:
                await serve_connection(
                    trio.SocketStream(connection), partial(self._answer, address)
                )
        except Exception:
            log.exception("A browser's connection hit a bug")
        finally:
            self._connections.pop(scope, None)

    async def _answer(self, address: str, request: Request) -> Response:
        voice = Voice(language=request.language)
        if not self._requests.allows(address):
            why = voice.say("That is too many requests at once: try again in a moment.")
            raise HTTPError(HTTPStatus.TOO_MANY_REQUESTS, why)
        match request.method, request.path:
            case "POST", "/hello":
                return Response(self._tabs.greet(request.body, address))
            case "POST", "/box":
                return Response(await self._tabs.answer(request.body, address))
            case "GET" | "HEAD", _:
                response = self._files.get(request)
                if response:
                    return response
        why = voice.say("There is no such page: open just the address on the host's screen.")
        raise HTTPError(HTTPStatus.NOT_FOUND, why)
