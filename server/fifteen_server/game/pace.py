"""How long a table lingers. It is quicker for someone who is alone with bots and has no stake."""

from fifteen_server.game.game import Game

_SHARE_WHEN_OUT = 0.15  # of the pace, once the only person has passed


def quickened_pace(game: Game) -> float | None:
    """How long a bot should pause, where that is less than the game's own pace."""
    pace = game.settings.pace
    if pace and game.hurried:
        return 0.0
    return pace * _SHARE_WHEN_OUT if pace and _only_person_is_out(game) else None


def result_seconds(game: Game) -> float:
    assert game.hand is not None and game.hand.result is not None
    shown = sum(outcome.card is not None for outcome in game.hand.result.outcomes)
    return game.settings.pace * (2 if _only_person_is_out(game) else 3 + shown)


def _only_person_is_out(game: Game) -> bool:
    person = game.only_person
    if person is None or game.hand is None:
        return False
    return any(entrant.name == person.name and not entrant.live for entrant in game.hand.entrants)
