"""Carries out a player's request about their seat, or an owner's order."""

from fifteen_protocol import requests
from fifteen_server.game import setting_changes
from fifteen_server.game.game import Game
from fifteen_server.game.ownership import require_owner
from fifteen_server.game.player import Player


def carry_out(
    game: Game, player: Player, request: requests.SeatRequest | requests.OwnerRequest, now: float
) -> None:
    """Do as the player asks, or raise ProtocolError. `now` is in seconds since 1970."""
    seating = game.seating
    if isinstance(request, requests.OwnerRequest):
        require_owner(game.ledger, player)
    match request:
        case requests.Sit():
            seating.sit(player)
        case requests.SitOut():
            seating.sit_out(player)
        case requests.Stand():
            seating.stand(player)
        case requests.Rebuy():
            seating.rebuy(player, hand_is_on=game.hand is not None)

        case requests.Start():
            game.start(player)
        case requests.Pause():
            game.pause(player)
        case requests.Resume():
            game.resume(player)
        case requests.Skip(turn):
            game.skip(player, turn)
        case requests.Adjust():
            setting_changes.adjust(game, player, request, now)
        case requests.LastHand(one_more):
            game.call_last_hand(player, one_more=one_more)
        case requests.NewGame():
            setting_changes.call_new_game(game, player, request, now)
        case requests.AddBot(level):
            seating.add_bot(level or game.settings.bot_level)
        case requests.Kick(name):
            seating.kick(player, name)
        case requests.LetBack(name):
            seating.let_back(player, name)
        case requests.HandOver(name, to):
            seating.hand_over(player, name, to)
