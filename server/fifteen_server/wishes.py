"""What a player may ask about their own seat. `Seating.arrange` grants it when the time comes."""

from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.requests import Rebuy, SeatRequest, Sit, SitOut, Stand
from fifteen_server.game import Game
from fifteen_server.ledger import Player


def make_wish(game: Game, player: Player, request: SeatRequest) -> None:
    seating, seated = game.seating, player.seat is not None
    require(not game.settings.arena, "Seats do not change during a match.")
    match request:
        case Sit() if not seated:
            require(not player.queued, "You are already waiting for a seat.")
            seating.ask_for_seat(player)
        case Sit():
            require(player.away or player.standing_up, "You are already seated and playing.")
            player.sitting_out, player.standing_up, player.timeouts = False, False, 0
            seating.note(player, "sitting_in")
        case SitOut():
            require(seated, "You have no seat to sit out of.")
            require(not player.sitting_out, "You are already sitting out.")
            player.sitting_out = True
            seating.note(player, "sitting_out")
        case Stand():
            require(seated or player.queued, "You have no seat to give up.")
            player.standing_up = True
        case Rebuy():
            full = game.ledger.bought() >= limits.CHIPS_IN_GAME
            require(game.settings.rebuy and not full, "This table allows no rebuys.")
            require(game.ledger.stage != "over", "The game is over: wait for a new one.")
            require(seated and not player.chips, "Only a seated player with no chips may rebuy.")
            player.wants_chips = True
            if game.hand:
                seating.note(player, "wants_chips")


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise ProtocolError("not_now", otherwise)
