"""The scenes. Each is something that a real host or a real network does."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import trio

from fifteen_protocol.frames import Frame
from fifteen_server.check.stage import Stage, agreeable
from fifteen_server.game.game import Game
from fifteen_server.net.connection import Connection
from fifteen_server.rules.inputs import Decision


class Scene(NamedTuple):
    name: str
    section: str  # of docs/PROTOCOL.md
    play: Callable[[Stage], Awaitable[None]]
    optional: bool = False
    must_exit: bool = False


async def _plain_hands(stage: Stage) -> None:
    await stage.open("Ada", hands=2)
    await stage.admit()
    await stage.play()


async def _split_frames(stage: Stage) -> None:
    async def write(connection: Connection, frames: list[bytes]) -> None:
        for frame in frames:
            for piece in (frame[:2], frame[2:9], frame[9:-1], frame[-1:]):
                connection.send(piece)
                await trio.sleep(0.01)

    stage.write = write
    await _plain_hands(stage)


async def _joined_frames(stage: Stage) -> None:
    async def write(connection: Connection, frames: list[bytes]) -> None:
        connection.send(b"".join(frames))

    stage.write = write
    await _plain_hands(stage)


async def _unknown_things(stage: Stage) -> None:
    def with_news(value: Any, key: str = "") -> Any:
        if isinstance(value, list | tuple):
            return [with_news(item) for item in value]
        if isinstance(value, dict) and key != "values":
            return {"new_field": [1, None], **{k: with_news(v, k) for k, v in value.items()}}
        return value

    def dress(frame: Frame) -> list[Frame]:
        if frame["type"] != "state":
            return [with_news(frame)]
        frame = frame | {"events": [{"kind": "new_kind"}, *frame["events"]]}
        return [with_news(frame), {"type": "new_type", "text": "from a later version"}]

    stage.dress = dress
    await _plain_hands(stage)


async def _repeated_turn(stage: Stage) -> None:
    await stage.open("Ada", hands=2)
    await stage.admit()
    await stage.reach_turn()
    await stage.seat_rival("Boris", watch=True)
    await stage.play()


async def _redeal(stage: Stage) -> None:
    def pass_at_first(game: Game) -> Decision:
        hand = game.hand
        first_deal = hand and hand.phase == "declare" and hand.deals == 1 and hand.opener is None
        return Decision("pass") if first_deal else agreeable(game)

    # The client may never pass, so it comes late, and first sees the rivals redeal without it.
    stage.rival_move = pass_at_first
    await stage.open("Ada", "Boris", hands=3, late=True)
    await stage.admit()
    await stage.play()


async def _short_all_in(stage: Stage) -> None:
    def bet_big(game: Game) -> Decision:
        hand = game.hand
        opening = hand and hand.phase == "ante" and not hand.highest_bet
        return Decision("bet", 20) if opening else agreeable(game)

    stage.rival_move = bet_big
    # The deal moves on from seat 1 to the client, who is therefore asked last.
    await stage.open("Ada", "Boris", hands=1, chips=4, dealer=1)
    for rival in stage.game.ledger.seated():
        stage.game.ledger.buy_in(rival, 96)
    await stage.admit()
    await stage.play()


async def _six_seats(stage: Stage) -> None:
    await stage.open("Zoë", "焼き鳥", "Даша", "🦊", "سارة", hands=2)
    await stage.admit()
    await stage.play()


async def _refused_move(stage: Stage) -> None:
    await stage.open("Ada", hands=2)
    await stage.admit()
    await stage.reach_turn()
    act = await stage.answer()
    await stage.move_for_client()  # as when the clock runs out with the move on its way
    await stage.pass_on(act)
    await stage.play()


async def _rejoin(stage: Stage) -> None:
    await stage.open("Ada", hands=1)
    await stage.admit()
    await stage.reach_turn()
    await stage.answer()  # lost with the connection, so the client must answer again
    await stage.readmit()
    await stage.play()


SCENES = (
    Scene("hello, and two plain hands", "Quick start", _plain_hands),
    Scene("frames split across reads", "Frames", _split_frames),
    Scene("frames joined in one read", "Frames", _joined_frames),
    Scene("unknown fields and types", "Versions", _unknown_things),
    Scene("a turn repeated in a second state", "Turns", _repeated_turn),
    Scene("a redeal", "Phases", _redeal),
    Scene("a short all-in", "Turns", _short_all_in),
    Scene("six seats with non-ASCII names", "state", _six_seats),
    Scene("a refused move", "Errors", _refused_move),
    Scene("the end of the game", "over", _plain_hands, must_exit=True),
    Scene("rejoining by token", "Rejoining", _rejoin, optional=True),
)
