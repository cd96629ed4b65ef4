"""Starting a game that others can join, with a screen or headless."""

import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import NamedTuple

import trio
from msgspec.structs import replace

from fifteen import log
from fifteen.awake import staying_awake
from fifteen.game_options import GameChoice
from fifteen.guests.door import Door
from fifteen.guests.process import Way
from fifteen.guests.ssh import seat_file
from fifteen.guests.ssh.seats import Seats
from fifteen.history.totals import hosted_totals
from fifteen.language import own_language
from fifteen.own_game import run_house_bot, saved_game, sit_at_own_table
from fifteen.person.sit import player_name
from fifteen_client import Address
from fifteen_client.address import Invitation
from fifteen_client.net import discovery
from fifteen_client.screen.qr import qr_for_printing
from fifteen_client.view.invitation import directions, qr_code
from fifteen_client.view.words import Voice
from fifteen_protocol import DEFAULT_PORT
from fifteen_protocol.trust import short_code
from fifteen_server.host import Host, Report
from fifteen_server.net.admission import Admission
from fifteen_server.net.certificate import load_certificate
from fifteen_server.net.listener import NO_NETWORK, Listener, allow_many_sockets
from fifteen_server.server import Server
from fifteen_server.settings import HostOptions

_ADDRESS_SECONDS = 2.0  # between looks at this computer's address


class WaysIn(NamedTuple):
    """Where a host listens, and whom it lets in."""

    bind: str | None = None
    port: int = DEFAULT_PORT
    password: str | None = None
    ssh: bool = True
    web: bool = True


def host_game(
    game: GameChoice,
    *,
    name: str | None,
    plain: bool,
    password: str | None = None,
    port: int = DEFAULT_PORT,
    bind: str | None = None,
    headless: bool = False,
    players: int | None = None,
    tables: int = 1,
    sealed_deal: bool = True,
    ssh: bool = True,
    web: bool = True,
    exits_when_over: bool = False,
) -> None:
    """Host a game until it is stopped. Takes the command's options. Raises StartError."""
    if headless and not players:
        players = 2  # since there is nobody to start the game
    options = HostOptions(
        players=players,
        tables=tables,
        sealed_deal=sealed_deal,
        exits_when_over=exits_when_over,
    )
    ways = WaysIn(bind=bind, port=port, password=password, ssh=ssh, web=web)
    # The log comes first, since opening the saved files may bring warnings.
    if headless:
        with (
            log.to_stderr(),
            open_host(game, options, ways, report=log.report, needs_a_seat=False) as hosting,
        ):
            server, invite = hosting
            trio.run(serve_until_stopped, server, partial(_log_how_to_join, server, invite))
    else:
        own_name = player_name(name, plain)
        with (
            log.held_back() as take_warnings,
            open_host(game, options, ways, own_name=own_name) as (server, invite),
        ):
            sit_at_own_table(server, "host", plain, invite, take_warnings)


@contextmanager
def open_host(
    game: GameChoice,
    options: HostOptions,
    ways: WaysIn,
    *,
    report: Report | None = None,
    own_name: str | None = None,
    needs_a_seat: bool = True,
    keeps_screen_on: bool = False,
) -> Iterator[tuple[Server, Callable[[], Invitation]]]:
    """Open a host's port, its saved game and its doors for guests. Raises StartError.

    Yields the server, which is not yet running, and a function that gives the current invitation.
    """
    options = replace(options, has_password=bool(ways.password))
    allow_many_sockets()
    with ExitStack() as stack:
        listener = stack.enter_context(closing(Listener(ways.bind, ways.port)))
        certificate = load_certificate(game.data_dir)
        journal, options = stack.enter_context(
            saved_game("hosted", game, options, needs_a_seat=needs_a_seat)
        )
        Seats(game.data_dir / seat_file.FILE_NAME).check()
        host = Host(
            options,
            run_house_bot,
            admission=Admission(certificate, ways.password, options.tables),
            journal=journal,
            report=report,
            own_name=own_name,
            totals=hosted_totals(game.data_dir),
        )

        def invite() -> Invitation:
            found = listener.addresses()
            addresses = tuple((Address(each.ip, listener.port), each.label()) for each in found)
            has_network = found != [NO_NETWORK]
            return Invitation(addresses, certificate.fingerprint, ways.ssh, ways.web, has_network)

        def open_door(way: Way) -> Door:
            return stack.enter_context(closing(Door(way, host, game.data_dir, invite)))

        host.admission.take_ssh = open_door("ssh").take if ways.ssh else None
        host.admission.take_browser = open_door("web").take if ways.web else None
        stack.enter_context(staying_awake(host, keeps_screen_on=keeps_screen_on))
        yield Server(host, listener, announce=discovery.is_enabled()), invite


async def serve_until_stopped(server: Server, meanwhile: Callable[[], Awaitable[None]]) -> None:
    """Run the server until it closes, or Ctrl-C closes it. `meanwhile` runs for as long."""

    async def stop_on_signal(signals: AsyncIterator[int]) -> None:
        await anext(signals)
        server.host.close()

    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        async with trio.open_nursery() as waiting:
            async with trio.open_nursery() as serving:
                await serving.start(server.run)
                waiting.start_soon(stop_on_signal, signals)
                waiting.start_soon(meanwhile)
            waiting.cancel_scope.cancel()


async def _log_how_to_join(server: Server, invite: Callable[[], Invitation]) -> None:
    """Tell whoever started a headless host how to join it, and again if its address changes."""
    voice = Voice(language=own_language())
    shown = invite()
    _say_started(server, shown, voice)
    while True:
        await trio.sleep(_ADDRESS_SECONDS)
        invitation = invite()
        if invitation.addresses[0] != shown.addresses[0]:
            _say_how_to_join(invitation, voice)
            shown = invitation


def _say_started(server: Server, invitation: Invitation, voice: Voice) -> None:
    assert server.listener is not None
    log.listening(server.listener)
    _say_how_to_join(invitation, voice)
    code = short_code(invitation.fingerprint)
    log.note(voice.say("Players should see the code {code}.", code=code))
    for table in server.host.tables.values():
        if table.game.resumed:
            resumed = voice.say(
                "{table}: resumed the saved game at hand {hand}.",
                table=table.name,
                hand=table.game.ledger.hand_number,
            )
            log.note(resumed)


def _say_how_to_join(invitation: Invitation, voice: Voice) -> None:
    code = qr_code(invitation) if sys.stderr.isatty() else None
    if code:
        caption = voice.say("Phones scan this code:")
        log.note(f"{caption}\n{qr_for_printing(code.rows)}")
    for way in directions(invitation, voice):
        if way.is_way_in:
            log.note(str(way))
    for address, network in invitation.addresses[1:]:
        log.note(voice.say("Also at {address} ({network}).", address=address, network=network))
