"""How long a table lingers.

Times here are in paces. One pace is the game's `pace` setting: the seconds for which a bot pauses
among people, which is 1 at normal speed.

Among people, a bot's pause gives everyone time to follow. Someone who is alone with bots only
waits through it, so the table is quicker for them, and quicker still once they have passed.
Only public facts set the time, so it tells nothing of a closed card.
"""

from fifteen_protocol.rules.inputs import Decision
from fifteen_server.game.game import Game

# How long a bot pauses for someone alone, as a share of one pace.
_SHARE_BY_PHASE = {"ante": 0.15, "declare": 0.1, "bet": 0.15, "draw": 0.25, "result": 0.6}
_SHARE_WHEN_OUT = 0.1
_SHARE_AFTER_BET_OR_CARD = 0.5  # these must stay long enough to be seen, even by one who is out

# How long a result stays, in paces.
_PACES_WITH_NO_SHOWDOWN_AMONG_PEOPLE = 3
_PACES_WITH_NO_SHOWDOWN_ALONE = 2
_PACES_FOR_A_SHOWDOWN_AMONG_PEOPLE = 6  # and one for each card, as every screen turns one a pace

# For someone alone, a showdown stays while its cards are turned, and then long enough to be read.
# The shortest has two cards, and stays for 4 paces: 0.9 to turn them, and 3.1 to read.
_PACES_TO_TURN_A_CARD = 0.3  # our consoles take this long over each
_PACES_TO_READ_A_SHOWDOWN = 3.1


def quickened_pace(game: Game) -> float | None:
    """How long a bot should pause, where that is less than the game's own pace."""
    pace = game.settings.pace
    if not pace or game.hand is None:
        return None
    if game.hurried:
        return 0.0
    if not _plays_alone(game):
        return None
    if _follows_a_bet_or_card(game):
        return pace * _SHARE_AFTER_BET_OR_CARD
    if _only_person_is_out(game) and not game.hand.result:
        return pace * _SHARE_WHEN_OUT
    return pace * _SHARE_BY_PHASE[game.hand.phase]


def result_seconds(game: Game) -> float:
    """How long the result of the hand stays on show."""
    assert game.hand is not None and game.hand.result is not None
    pace = game.settings.pace
    shown = sum(outcome.card is not None for outcome in game.hand.result.outcomes)
    is_alone = _plays_alone(game)
    if is_alone and shown:
        # After the last card, a console waits as long as for one more before it shows who won.
        turning = (shown + 1) * _PACES_TO_TURN_A_CARD
        return pace * (turning + _PACES_TO_READ_A_SHOWDOWN)
    if is_alone:
        return pace * _PACES_WITH_NO_SHOWDOWN_ALONE
    if shown:
        return pace * (_PACES_FOR_A_SHOWDOWN_AMONG_PEOPLE + shown)
    return pace * _PACES_WITH_NO_SHOWDOWN_AMONG_PEOPLE


def _follows_a_bet_or_card(game: Game) -> bool:
    """Whether the latest move put chips or an open card on the table."""
    for given in reversed(game.inputs):
        if isinstance(given, Decision):
            return given.action in ("bet", "call", "draw")
    return False


def _plays_alone(game: Game) -> bool:
    """Whether the only person is seated. One who only watches wants time to follow the play."""
    person = game.only_person
    return person is not None and person.seat is not None


def _only_person_is_out(game: Game) -> bool:
    person = game.only_person
    if person is None or game.hand is None:
        return False
    return any(entrant.name == person.name and not entrant.live for entrant in game.hand.entrants)
