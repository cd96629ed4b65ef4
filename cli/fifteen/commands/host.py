"""`fifteen host`."""

import gc
import signal
from collections.abc import AsyncIterator
from contextlib import ExitStack, closing

import click
import trio

from fifteen import game_options, log, options
from fifteen.game_options import GameOptions
from fifteen.hosting import run_house_bot, saved_game, sit_at_own_table
from fifteen.options import Whole
from fifteen.person.name import player_name
from fifteen.ssh.door import Door
from fifteen_client import Address
from fifteen_client.net import discovery
from fifteen_client.ui.invitation import Invitation
from fifteen_protocol import DEFAULT_PORT, SEATS
from fifteen_protocol.trust import short_code
from fifteen_server.host import Host
from fifteen_server.net.admission import Admission
from fifteen_server.net.certificate import load_certificate
from fifteen_server.net.listener import Listener, allow_many_sockets
from fifteen_server.server import Server


@click.command("host")
@options.name
@options.plain
@click.option("--headless", is_flag=True, help="No screen and no seat; log to stderr.")
@click.option("--bind", metavar="ADDRESS", help="Listen here only.  [default: all interfaces]")
@options.port(DEFAULT_PORT)
@click.option(
    "--players",
    type=Whole(2, SEATS),
    help="Deal once N seats are taken.  [default: 2 if headless, else you start the game]",
)
@game_options.game(bots=Whole(0, SEATS), usual_bots=0, turn_time=60)
@options.password
@click.option("--tables", type=Whole(1, 10_000), default=1, help="The most tables open at once.")
@click.option(
    "--rebuy/--no-rebuy",
    default=None,
    help="Let a player with no chips buy more.  [default: yes, except in a tournament]",
)
@click.option("--hints", is_flag=True, help="Let players ask what the expert bot would do.")
@click.option(
    "--sealed-deal/--no-sealed-deal",
    default=True,
    help="Keep each guest's card from this computer too. Matches of bots are faster without.",
)
@click.option("--ssh/--no-ssh", default=True, help="Let guests join with ssh, on the same port.")
def command(
    name: str | None,
    plain: bool,
    headless: bool,
    bind: str | None,
    port: int,
    players: int | None,
    game: GameOptions,
    password: str | None,
    tables: int,
    rebuy: bool | None,
    hints: bool,
    sealed_deal: bool,
    ssh: bool,
) -> None:
    """Run a table, and sit at it."""
    if not headless and game.bots == SEATS:
        raise click.UsageError(f"{SEATS} bots leave you no seat: ask for fewer, or add --headless.")
    settings = game.settings(
        players=players or (2 if headless else None),
        tables=tables,
        rebuy=rebuy,
        hints=hints,
        has_password=bool(password),
        sealed_deal=sealed_deal,
    )
    own_name = None if headless else player_name(name, plain)
    allow_many_sockets()
    gc.set_threshold(20_000)  # play leaves few cycles, so looking for them less often saves time
    with ExitStack() as stack:
        listener = stack.enter_context(closing(Listener(bind, port)))
        certificate = load_certificate(game.data_dir)
        journal, settings = stack.enter_context(saved_game("hosted", game, settings))
        host = Host(
            settings,
            run_house_bot,
            admission=Admission(certificate, password, settings.tables),
            journal=journal,
            report=log.report if headless else None,
            own_name=own_name,
        )
        server = Server(host, listener, announce=discovery.is_enabled())
        if ssh:
            host.admission.take_ssh = stack.enter_context(closing(Door(host, game.data_dir))).take

        def invite() -> Invitation:
            addresses = [(Address(a.ip, listener.port), a.label()) for a in listener.addresses()]
            return Invitation(addresses, certificate.fingerprint, ssh)

        if headless:
            with log.to_stderr():
                trio.run(_serve_headless, server, invite())
        else:
            sit_at_own_table(server, "host", plain, invite)


async def _serve_headless(server: Server, invitation: Invitation) -> None:
    async def stop_on_signal(signals: AsyncIterator[int]) -> None:
        await anext(signals)
        server.host.close()

    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        async with trio.open_nursery() as waiting:
            async with trio.open_nursery() as serving:
                await serving.start(server.run)
                waiting.start_soon(stop_on_signal, signals)
                _say_where(server, invitation)
            waiting.cancel_scope.cancel()


def _say_where(server: Server, invitation: Invitation) -> None:
    assert server.listener is not None
    log.listening(server.listener)
    for way in invitation.ways_in():
        log.note(way)
    for address, label in invitation.addresses[1:]:
        log.note(f"Also at {address} ({label}).")
    log.note(f"Players should see the code {short_code(invitation.fingerprint)}.")
    for table in server.host.tables.values():
        if table.game.resumed:
            hand = table.game.ledger.hand_number
            log.note(f"{table.name}: resumed the saved game at hand {hand}.")
