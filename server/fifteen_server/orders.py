"""The owner's powers. Each is announced, and none touches a card or a pot."""

from fifteen_protocol import limits, requests
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import Ordered
from fifteen_protocol.text import excerpt
from fifteen_server.clock import Clock
from fifteen_server.game import Game
from fifteen_server.ledger import Player
from fifteen_server.wishes import require


def give_order(game: Game, clock: Clock, owner: Player, order: requests.OwnerRequest) -> None:
    ledger, by = game.ledger, owner.name
    if by != ledger.owner:
        ask = f": ask {ledger.owner}" if ledger.owner else ""
        raise ProtocolError("not_owner", f"Only the table's owner can do that{ask}.")
    announce = game.events.append
    match order:
        case requests.Start():
            require(
                ledger.stage == "lobby", "This game has begun already: call a new game for another."
            )
            require(len(ledger.ready()) >= 2, "A game needs two players: wait, or add a bot.")
            ledger.stage = "running"
            announce(Ordered(by, "start"))
        case requests.Pause():
            require(ledger.stage in ("running", "last_hand"), "No game is running.")
            require(not ledger.paused, "The game is already paused.")
            ledger.paused = True
            announce(Ordered(by, "pause"))
        case requests.Resume():
            require(ledger.paused, "The game is not paused.")
            ledger.paused = False
            announce(Ordered(by, "resume"))
        case requests.AddBot(level):
            require(game.seating.free_seats(), "Every seat is taken: remove someone first.")
            require(len(ledger.players) < limits.PLAYERS_IN_GAME, "Start a new game first.")
            game.seating.add_bot(level or game.settings.terms.bot_level)
        case requests.Kick(name):
            player = _other_player(game, owner, name)
            player.kicked = True
            announce(Ordered(by, "kick", player.name))
        case requests.Skip(turn):
            mover = game.mover
            require(mover and turn == game.turn_id and not game.paused, "That turn is not open.")
            assert mover is not None
            clock.skip()
            announce(Ordered(by, "skip", mover.name))
        case requests.HandOver(name, to):
            absent, heir = _other_player(game, owner, name), _other_player(game, owner, to)
            require(not absent.connected, f"{absent.name} is connected, so keeps the seat.")
            require(heir.connected and not heir.bot, "A seat goes only to a person who is here.")
            absent.hand_over_to = heir.name
            announce(Ordered(by, "hand_over", absent.name, heir.name))
        case requests.LastHand():
            require(ledger.stage == "running", "No game is running, or its last hand is called.")
            ledger.stage = "last_hand"
            announce(Ordered(by, "last_hand"))
        case requests.NewGame():
            require(ledger.stage != "lobby", "This game has not started, so it is still new.")
            if game.resumed and owner.is_host:
                game.abandon_hand()
            game.call_new_game()
            announce(Ordered(by, "new_game"))


def _other_player(game: Game, owner: Player, name: str) -> Player:
    player = game.seating.find(name)
    if player is None or (player.seat is None and not player.connected):
        raise ProtocolError("not_now", f"Nobody at this table is called {excerpt(name)}.")
    require(player is not owner, "The owner cannot do that to themselves.")
    return player
