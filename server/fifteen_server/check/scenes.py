"""The scenes. Each is something that a real host or a real network does."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import trio

from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.frames import Frame
from fifteen_server.check.stage import Stage, agreeable
from fifteen_server.game import Game
from fifteen_server.ledger import Player
from fifteen_server.net.connection import Connection
from fifteen_server.rules.moves import Move


class Scene(NamedTuple):
    name: str
    section: str  # of docs/PROTOCOL.md
    play: Callable[[Stage], Awaitable[None]]
    optional: bool = False
    must_exit: bool = False


async def _plain_hands(stage: Stage) -> None:
    stage.seat_rivals("Ada")
    await stage.admit()
    await stage.play(hands=2)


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
    stage.seat_rivals("Ada")
    await stage.admit()
    await stage.reach_turn(last_hand=1)
    stage.game.seating.admit(Player("Boris"), watch=True)
    stage.tell_state()
    await stage.play(hands=2)


async def _redeal(stage: Stage) -> None:
    def pass_at_first(game: Game) -> Move:
        hand = game.hand
        first_deal = hand and hand.phase == "declare" and hand.deals == 1 and hand.opener is None
        return Move("pass") if first_deal else agreeable(game)

    # The client may never pass, so it comes late, and first sees the rivals redeal without it.
    stage.rival_move = pass_at_first
    stage.seat_rivals("Ada", "Boris")
    stage.game.proceed()
    await stage.admit()
    await stage.play(hands=3)


async def _short_all_in(stage: Stage) -> None:
    def bet_big(game: Game) -> Move:
        hand = game.hand
        opening = hand and hand.phase == "ante" and not hand.highest_bet
        return Move("bet", 20) if opening else agreeable(game)

    stage.rival_move = bet_big
    stage.seat_rivals("Ada", "Boris")
    stage.game.ledger.dealer = 1  # so the client deals, and is asked last
    await stage.admit(chips=4)
    await stage.play(hands=1)


async def _six_seats(stage: Stage) -> None:
    stage.seat_rivals("Zoë", "焼き鳥", "Даша", "🦊", "سارة")
    await stage.admit()
    await stage.play(hands=2)


async def _refused_move(stage: Stage) -> None:
    stage.seat_rivals("Ada")
    await stage.admit()
    await stage.reach_turn(last_hand=1)
    act = await stage.answer()
    stage.game.force_move()  # as when the clock runs out with the move on its way
    stage.tell_state()
    stage.tell(ProtocolError("stale_turn", f"Turn {act.turn} is not open.").as_message())
    await stage.play(hands=2)


async def _rejoin(stage: Stage) -> None:
    stage.seat_rivals("Ada")
    await stage.admit()
    await stage.reach_turn(last_hand=1)
    await stage.answer()  # lost with the connection, so the client must answer again
    await stage.readmit()
    await stage.play(hands=1)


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
