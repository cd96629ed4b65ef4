"""Scenes about who sits where, and who has no seat."""

from fifteen.authors.check.stage import Stage, agreeable
from fifteen_protocol.requests import Stand
from fifteen_protocol.rules.inputs import Decision
from fifteen_server.game.game import Game

_NAMES = ("Ada", "Boris", "Cleo", "Dario", "Edith", "Felix")


async def lobby(stage: Stage) -> None:
    await stage.open(hands=1, players=2, has_clock=False)
    await stage.admit()
    await stage.flush()
    await stage.wait_until_quiet("the client to wait for a second player")
    await stage.seat_rival("Ada")
    await stage.play()


async def full_table(stage: Stage) -> None:
    stage.rival_move = _pass_if_leaving
    await stage.open(*_NAMES, hands=2, players=len(_NAMES))
    await stage.admit()
    await stage.flush()
    await stage.wait_until_quiet("the client to wait for a seat")
    # All but one rival stand up. That frees seat 0 for the client, beside the rival in seat 1.
    for name in (_NAMES[0], *_NAMES[2:]):
        await stage.rival_sends(name, Stand())
    await stage.play()


async def gaps(stage: Stage) -> None:
    """Leave seats empty: the client has seat 5, and in the second hand its rival has seat 3."""
    stage.rival_move = _pass_if_leaving
    await stage.open(*_NAMES[:5], hands=2)
    await stage.admit()
    for name in (*_NAMES[:3], _NAMES[4]):
        await stage.rival_sends(name, Stand())
    await stage.play()


async def name_taken(stage: Stage) -> None:
    hello = await stage.subject.greet()
    await stage.open(hello.name, hands=1)
    await stage.admit(hello)
    await stage.play()


async def six_names(stage: Stage) -> None:
    await stage.open("Zoë", "焼き鳥", "Даша", "🦊", "سارة", hands=1)
    await stage.admit()
    await stage.play()


def _pass_if_leaving(game: Game) -> Decision:
    assert game.hand is not None and game.mover is not None
    if game.mover.leaving and game.hand.phase == "bet":
        return Decision("pass")
    return agreeable(game)
