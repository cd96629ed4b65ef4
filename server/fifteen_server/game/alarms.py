"""What a game does when one of its deadlines passes. clock.py says when that is."""

from fifteen_server.game import devices
from fifteen_server.game.clock import Alarm, ClockReading, TableClock
from fifteen_server.game.game import Game


def handle_alarm(game: Game, alarm: Alarm, clock: TableClock, now: ClockReading) -> None:
    """Act on an alarm. `new_game` is left to the table, since it replaces the game."""
    match alarm:
        case "turn":
            game.force_move()
        case "result":
            game.clear_result()
        case "too_few":
            game.give_up_on_players()
        case "owner_gone":
            game.give_up_on_owner()
        case "silence":
            for player in game.ledger.players.values():
                devices.note_silence(player, clock.silence_due(player, now))
        case "time_warning":
            game.warn_of_the_time()
        case "time_up":
            game.call_time()
