"""Who a phone is: the answer to a hello that has `claim`, before it joins any table.

A phone has one token, which it brings to every table. The host alone decides whom that token
stands for, and whether a name that it gives belongs to someone in a game.
"""

from collections.abc import Collection

from fifteen_protocol.frames import encode
from fifteen_protocol.messages import ClaimStatus
from fifteen_protocol.requests import Hello
from fifteen_server.audience import hash_token, moved_away
from fifteen_server.game import roster
from fifteen_server.game.claims import Claimant, namesake
from fifteen_server.game.names import read_alike
from fifteen_server.game.player import Player
from fifteen_server.net.addresses import is_own_address
from fifteen_server.net.connection import Connection
from fifteen_server.table import Table

Place = tuple[Table, Player]


def places_held_by(token_hash: str, tables: Collection[Table]) -> list[Place]:
    """The players whom this token stands for. Those who have left their table come last."""
    places = []
    for table in tables:
        player = table.game.ledger.holder_of(token_hash)
        if player:
            places.append((table, player))
    return sorted(places, key=lambda place: place[1].presence == "left")


async def identify(connection: Connection, hello: Hello, tables: Collection[Table]) -> None:
    """Tell a phone who it is, and see any claim of its through. Raises ProtocolError."""
    token_hash = hash_token(hello.token or "")
    address = connection.address or ""
    if hello.claim == "resume":
        connection.send(encode(_resume(token_hash, hello.name, tables)))
        return
    await _free_token(token_hash, hello.name, tables)
    places = places_held_by(token_hash, tables)
    if places:
        _, player = places[0]
        connection.send(encode(ClaimStatus("yours", player.name)))
        return
    place = _likeliest_namesake(hello.name, address, tables)
    await _give_up_other_moves(token_hash, place, tables)
    if place is None:
        connection.send(encode(ClaimStatus("free", hello.name)))
        return
    table, player = place
    roster.check_not_kept_out(table.game.ledger, address, token_hash)
    is_claiming = hello.claim == "make" or player.is_moving_to(token_hash)
    if not is_claiming or connection.relay == "onlooker":
        connection.send(encode(ClaimStatus("taken", player.name)))
        return
    try:
        claimant = Claimant(token_hash, address, is_own_address(address))
        await table.claim(connection, player.name, claimant)
        await connection.receive()  # this wait ends when either side closes the connection
    finally:
        table.drop(connection)


def _resume(token_hash: str, name: str, tables: Collection[Table]) -> ClaimStatus:
    """Who a phone is by its token alone. One whose player has quit is nobody, until it asks."""
    for _, player in places_held_by(token_hash, tables):
        if player.presence != "left":
            return ClaimStatus("yours", player.name)
    for table in tables:
        moved = table.game.ledger.moved_from(token_hash)
        if moved:
            raise moved_away(moved)
    return ClaimStatus("free", name)


async def _free_token(token_hash: str, name: str, tables: Collection[Table]) -> None:
    """Release a token from places that have moved, and from any player who quit under another name.

    So a phone can be passed to a friend, and each of them can still claim their own chips.
    """
    places = places_held_by(token_hash, tables)
    if all(player.presence == "left" and not _answers_to(player, name) for _, player in places):
        for table, player in places:
            await table.disown(player, token_hash)
    for table in tables:
        moved = table.game.ledger.moved_from(token_hash)
        if moved:
            await table.disown(moved, token_hash)


async def _give_up_other_moves(
    token_hash: str, wanted: Place | None, tables: Collection[Table]
) -> None:
    """Call off the move of any other place to this token, so that it never comes to hold two."""
    for table in tables:
        for player in list(table.game.ledger.players.values()):
            is_wanted = wanted is not None and wanted[1] is player
            if player.is_moving_to(token_hash) and not is_wanted:
                await table.disown(player, token_hash)


def _answers_to(player: Player, name: str) -> bool:
    return read_alike(player.name, name) or read_alike(player.asked_name or "", name)


def _likeliest_namesake(name: str, address: str, tables: Collection[Table]) -> Place | None:
    """Of the players with this name, one at this address, or else one who is missing."""

    def unlikeliness(place: Place) -> tuple[bool, bool, bool]:
        _, player = place
        return player.address != address, player.presence == "left", player.is_here

    places = []
    for table in tables:
        player = namesake(table.game.ledger, name)
        if player:
            places.append((table, player))
    return min(places, key=unlikeliness, default=None)
