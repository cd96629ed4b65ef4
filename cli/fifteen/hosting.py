"""`fifteen host` and `fifteen play`."""

import gc
import signal
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import click
import trio
from click.core import ParameterSource

from fifteen import log
from fifteen.home import usual_name
from fifteen.sitting import sit
from fifteen_client import Address, Session, SessionEnded, play
from fifteen_client.net import discovery
from fifteen_client.ui.presenter import Invitation
from fifteen_client.ui.situation import Role
from fifteen_protocol import SEATS
from fifteen_protocol.fields import Level
from fifteen_protocol.trust import short_code
from fifteen_server.archive import Kind, open_journal
from fifteen_server.host import Host
from fifteen_server.journal import Journal
from fifteen_server.net.admission import Admission
from fifteen_server.net.certificate import load_certificate
from fifteen_server.net.listener import Listener, allow_many_sockets
from fifteen_server.service import Service
from fifteen_server.settings import Settings, Terms


def play_solo(name: str | None, plain: bool, **chosen: Any) -> None:
    with _saved("solo", rebuy=False, hints=True, **chosen) as (journal, settings):
        host = Host(settings, run_house_bot, journal=journal, own_name=name or usual_name())
        _sit_at(Service(host), "solo", plain, None)


def host_game(
    *,
    name: str | None,
    plain: bool,
    headless: bool,
    bind: str | None,
    port: int,
    password: str | None,
    players: int | None,
    **chosen: Any,
) -> None:
    if not headless and chosen["bots"] == SEATS:
        raise click.UsageError(f"{SEATS} bots leave you no seat: ask for fewer, or add --headless.")
    allow_many_sockets()
    # Play leaves no cycles, and at the usual threshold the search for them stalls a busy host.
    gc.set_threshold(20_000)
    with ExitStack() as stack:
        listener = stack.enter_context(closing(Listener(bind, port)))
        certificate = load_certificate(chosen["data_dir"])
        players = players or (2 if headless else None)
        saved = _saved("hosted", players=players, has_password=bool(password), **chosen)
        journal, settings = stack.enter_context(saved)
        host = Host(
            settings,
            run_house_bot,
            door=Admission(certificate, password, settings.tables),
            journal=journal,
            report=log.report if headless else None,
            own_name=None if headless else name or usual_name(),
        )
        service = Service(host, listener, announce=discovery.is_enabled())
        addresses = [(Address(a.ip, listener.port), a.label()) for a in listener.addresses()]
        invitation = Invitation(addresses, certificate.fingerprint)
        if headless:
            with log.to_stderr():
                trio.run(_serve_headless, service, invitation, journal)
        else:
            _sit_at(service, "host", plain, invitation)


@contextmanager
def _saved(
    kind: Kind, *, data_dir: Path, new: bool, turn_time: float, **chosen: Any
) -> Iterator[tuple[Journal, Settings]]:
    terms = {name: chosen.pop(name) for name in Terms.__struct_fields__}
    source = click.get_current_context().get_parameter_source
    typed = {name: terms[name] for name in terms if source(name) is ParameterSource.COMMANDLINE}
    settings = Settings(Terms(**terms), turn_time=turn_time or None, **chosen)
    journal, settings = open_journal(data_dir, kind, settings, chosen=typed, new=new)
    with closing(journal):
        yield journal, settings


def _sit_at(service: Service, role: Role, plain: bool, invitation: Invitation | None) -> None:
    host = service.host
    with log.held_back(), service.in_background() as dial:
        sit(Session(dial, host.own_name or "", token=host.own_token), role, plain, invitation)


async def _serve_headless(service: Service, invitation: Invitation, journal: Journal) -> None:
    def on_ready() -> None:
        assert service.listener is not None
        log.listening(service.listener)
        for address, label in invitation.addresses[1:]:
            log.note(f"Also at {address} ({label}).")
        log.note(f"Players should see the code {short_code(invitation.fingerprint)}.")
        for game, _ in journal.unfinished:
            ledger = game.ledger
            log.note(f"{ledger.table}: resumed the saved game at hand {ledger.hand_number}.")

    async def stop_on_signal(signals: Any) -> None:
        await anext(signals)
        service.host.close()

    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(stop_on_signal, signals)
            await service.run(on_ready)
            nursery.cancel_scope.cancel()


async def run_house_bot(host: Host, name: str, token: str, level: Level) -> None:
    from fifteen_client.bots import strategy_for

    strategy = strategy_for(level)
    with suppress(SessionEnded):
        async with Session(host.dial, name, bot=True, token=token) as session:
            while True:  # it stays for the next game
                await play(strategy, session)
