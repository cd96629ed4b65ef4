"""Starts and stops a party, at which this computer hosts and shows the table, and has no seat."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import trio

from fifteen import log
from fifteen.game_options import GameChoice
from fifteen.hosting import WaysIn, open_host, serve_until_stopped
from fifteen.party import choices
from fifteen.party.browser import open_in_browser
from fifteen.party.display import Display
from fifteen.party.keyboard import LineReader, can_ask
from fifteen.party.resuming import ask_for_password, wants_to_resume
from fifteen.party.terminal import PartyTerminal, room_url
from fifteen_client.address import Address, Invitation
from fifteen_protocol.events import Event, HandBegan
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import name_key
from fifteen_server.host import Host
from fifteen_server.server import Server
from fifteen_server.settings import HostOptions
from fifteen_server.storage.folder import latest_unfinished
from fifteen_server.storage.savefile import SavedGame


def hold_party(
    game: GameChoice,
    ways: WaysIn,
    *,
    plain: bool,
    opens_browser: bool = True,
    tables: int = 1,
    sealed_deal: bool = True,
) -> None:
    """Host with no seat until Ctrl-C. Takes the command's options. Raises StartError."""
    display = Display(plain=plain)
    saved = _games_to_ask_about(game)
    if saved and wants_to_resume(saved[0], display):
        tables = max(tables, len(saved))
        had_password = any(table.ledger.had_password for table in saved)
        if had_password and not ways.password:
            ways = ways._replace(password=ask_for_password(display))
    elif saved:
        game = replace(game, new=True)
    remembered, troubles = choices.recall(game)
    display.show(*troubles)
    game = replace(game, remembered=remembered)
    options = HostOptions(
        players=None,
        tables=tables,
        sealed_deal=sealed_deal,
        waits_for_owner=True,
        has_terminal=can_ask(),
    )

    def remember_choices(table: str, events: Sequence[Event]) -> None:
        if any(isinstance(event, HandBegan) and event.number == 1 for event in events):
            choices.remember(server.host.tables[name_key(table)].game.settings)

    with (
        log.to_stderr(warnings_only=True),
        open_host(game, options, ways, report=remember_choices, keeps_screen_on=True) as hosting,
    ):
        server, invite = hosting
        attend = partial(_attend, server, invite, display, opens_browser)
        trio.run(serve_until_stopped, server, attend)
    stopped = Phrase("The party has stopped, and its games are saved. Run fifteen party to go on.")
    display.show("", stopped)


def _games_to_ask_about(game: GameChoice) -> Sequence[SavedGame]:
    """The unfinished game of each table, unless the options chose a game or nobody can be asked."""
    if game.new or game.number is not None or not can_ask():
        return []
    return latest_unfinished(game.data_dir, "hosted")


async def _attend(
    server: Server, invite: Callable[[], Invitation], display: Display, opens_browser: bool
) -> None:
    """Open the room's screen, and then run the terminal."""
    assert server.listener is not None
    if opens_browser:
        open_in_browser(room_url(Address(server.listener.own_ip, server.listener.port)))
    await PartyTerminal(server.host, invite, display, LineReader()).run(_greeting(server.host))


def _greeting(host: Host) -> Phrase:
    for table in host.tables.values():
        if table.game.resumed:
            return Phrase(
                "The saved game goes on at hand {hand}, once its players are back.",
                hand=table.game.ledger.hand_number,
            )
    return Phrase("The first person to sit chooses the game and starts it, on their phone.")
