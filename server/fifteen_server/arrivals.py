"""Brings someone who has said hello into a game. A refusal is a ProtocolError."""

from fifteen_protocol.deal import LOG_ONLY, REPLAYING
from fifteen_protocol.requests import Hello
from fifteen_server.audience import Peer, hash_token, is_phone, new_token
from fifteen_server.game import roster
from fifteen_server.game.game import Game
from fifteen_server.game.player import Player


def admit_newcomer(game: Game, peer: Peer, hello: Hello) -> str:
    """Add a new player to the game, and return their token."""
    offered_hash = hash_token(hello.token) if hello.token else None
    roster.check_not_kept_out(game.ledger, peer.address, offered_hash)
    token = hello.token if hello.token and hello.adopt else new_token()
    is_onlooker = peer.relay == "onlooker"
    player = Player(
        hello.name,
        bot=hello.bot,
        is_onlooker=is_onlooker,
        token_hash=hash_token(token),
        address=peer.address,
        on_phone=is_phone(peer),
    )
    cut_off = game.cut_off_phones()
    game.seating.admit(player, watch=hello.watch or is_onlooker)
    game.absences.wait_for(cut_off)
    return token


def readmit(game: Game, player: Player, peer: Peer, hello: Hello) -> None:
    """Give a player their place back, on a new connection."""
    if is_phone(peer):
        if player.presence == "left":
            game.seating.rejoin(player, watch=hello.watch or player.is_onlooker)
        game.seating.note_phone_heard(player, peer.address)
    else:
        has_new_address = peer.address != player.address
        cut_off = game.cut_off_phones() if has_new_address else []
        game.seating.rejoin(player, watch=hello.watch)
        game.absences.wait_for(cut_off)


def granted_deck(game: Game, hello: Hello) -> int | None:
    """The part in the sealed deal that a client gets: the one that it asked for, or none."""
    # A game that is resumed with sealing off must still finish a sealed hand.
    is_sealing = game.options.sealed_deal or game.sealed is not None
    if is_sealing and hello.deck in (LOG_ONLY, REPLAYING):
        return hello.deck
    return None
