"""Scenes about bytes, and about what a later host may add."""

from typing import Any

import trio

from fifteen.authors.check.stage import Stage
from fifteen_protocol import limits
from fifteen_protocol.frames import Frame, pack
from fifteen_protocol.settings import GameSettings
from fifteen_server.net.connection import Connection


async def plain_hands(stage: Stage, hands: int = 2) -> None:
    await stage.open("Ada", hands=hands)
    await stage.admit()
    await stage.play()


async def split(stage: Stage) -> None:
    async def write(connection: Connection, frames: list[bytes]) -> None:
        for frame in frames:
            for piece in (frame[:2], frame[2:9], frame[9:-1], frame[-1:]):
                connection.send(piece)
                await trio.sleep(0.01)

    stage.write = write
    await plain_hands(stage, hands=1)


async def joined(stage: Stage) -> None:
    async def write(connection: Connection, frames: list[bytes]) -> None:
        connection.send(b"".join(frames))

    stage.write = write
    await plain_hands(stage)


async def large(stage: Stage) -> None:
    def pad_the_welcome(frame: Frame) -> list[Frame]:
        if frame["type"] != "welcome":
            return [frame]
        # Nearly the longest frame allowed. Each line takes a few bytes more than its text.
        lines = (limits.MESSAGE_BYTES - len(pack(frame))) // 1100
        return [frame | {"new_field": ["." * 1090] * lines}]

    stage.rewrite = pad_the_welcome
    await stage.open(
        "Ada", hands=1, settings=GameSettings(chips=limits.CHIPS, ante=70_000), turns=2**31
    )
    await stage.admit()
    await stage.play()


async def unknown_things(stage: Stage) -> None:
    def with_new_fields(value: Any, key: str = "") -> Any:
        if isinstance(value, list | tuple):
            return [with_new_fields(item) for item in value]
        if isinstance(value, dict) and key != "values":
            return {"new_field": [1, None], **{k: with_new_fields(v, k) for k, v in value.items()}}
        return value

    def rewrite(frame: Frame) -> list[Frame]:
        if frame["type"] == "welcome":
            error = {"type": "error", "code": "new_code", "message": "Play on.", "closing": False}
            return [with_new_fields(frame), error]
        if frame["type"] != "state":
            return [with_new_fields(frame)]
        frame = frame | {"events": [{"kind": "new_kind"}, *frame["events"]]}
        return [with_new_fields(frame), {"type": "new_type", "text": "from a later version"}]

    stage.rewrite = rewrite
    await plain_hands(stage, hands=1)
