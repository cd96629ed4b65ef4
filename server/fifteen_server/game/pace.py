"""How long a table lingers.

Among people, a bot's pause gives everyone time to follow. Someone who is alone with bots only
waits through it, so the table is quicker for them, and quicker still once they have passed.
Only public facts set the time, so it tells nothing of a closed card.
"""

from fifteen_server.game.game import Game

# Shares of the pace, for someone alone. A drawn card and a showdown are worth watching.
_SHARE_IN = {"ante": 0.2, "declare": 0.1, "bet": 0.2, "draw": 0.3, "result": 0.6}
_SHARE_WHEN_OUT = 0.1


def quickened_pace(game: Game) -> float | None:
    """How long a bot should pause, where that is less than the game's own pace."""
    pace = game.settings.pace
    if not pace or game.hand is None:
        return None
    if game.hurried:
        return 0.0
    if not _plays_alone(game):
        return None
    if _only_person_is_out(game):
        return pace * (_SHARE_IN["draw"] if game.hand.result else _SHARE_WHEN_OUT)
    return pace * _SHARE_IN[game.hand.phase]


def result_seconds(game: Game) -> float:
    """How long the result of the hand stays on show."""
    assert game.hand is not None and game.hand.result is not None
    shown = sum(outcome.card is not None for outcome in game.hand.result.outcomes)
    if not _plays_alone(game):
        return game.settings.pace * (3 + shown)
    return game.settings.pace * (2 if _only_person_is_out(game) else 2 + shown / 4)


def _plays_alone(game: Game) -> bool:
    """Whether the only person is seated. One who only watches wants time to follow the play."""
    person = game.only_person
    return person is not None and person.seat is not None


def _only_person_is_out(game: Game) -> bool:
    person = game.only_person
    if person is None or game.hand is None:
        return False
    return any(entrant.name == person.name and not entrant.live for entrant in game.hand.entrants)
