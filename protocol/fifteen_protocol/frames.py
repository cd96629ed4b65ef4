"""Bytes to maps and back. A frame is a 4-byte big-endian length, then one msgpack map."""

from collections.abc import Callable
from typing import Any, cast

import msgpack
import msgspec

from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.messages import Message, TableState
from fifteen_protocol.requests import Request

Frame = dict[str, Any]
Tracer = Callable[[str, Frame], None]
"""Is called with each frame, with "sent" or "received"."""
_HEADER = 4
_MAP_FIRST_BYTES = (*range(0x80, 0x90), 0xDE, 0xDF)  # msgpack's fixmap, map 16 and map 32


def pack(frame: Frame) -> bytes:
    """A frame's bytes, from a plain map."""
    return _with_length(msgpack.packb(frame))


def encode(message: Message | Request) -> bytes:
    """A frame's bytes, from a typed message."""
    return _with_length(msgspec.msgpack.encode(message))


def packed_once(table: TableState) -> TableState:
    """Pack a table ahead, so that `encode` only copies it into each receiver's State."""
    return cast(TableState, msgspec.Raw(msgspec.msgpack.encode(table)))


def _with_length(body: bytes) -> bytes:
    return len(body).to_bytes(_HEADER, "big") + body


class FrameReader:
    """Collects bytes as they arrive and gives back whole frames."""

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self._buffer = bytearray()

    def feed(self, data: bytes | bytearray) -> None:
        self._buffer += data

    def next_frame(self) -> Frame | None:
        """The next frame, or None until all of it has come. Raises ProtocolError."""
        if len(self._buffer) < _HEADER:
            return None
        length = int.from_bytes(self._buffer[:_HEADER], "big")
        if length > self.max_bytes:
            raise self._explain_length(bytes(self._buffer[:_HEADER]))
        end = _HEADER + length
        if len(self._buffer) < end:
            return None
        body = bytes(self._buffer[_HEADER:end])
        del self._buffer[:end]
        return _unpack(body)

    def _explain_length(self, header: bytes) -> ProtocolError:
        """Refuse a wild length. It is usually a mistake in framing, so name the likely one."""
        mistake = "send less, and check that the length prefix is 4 bytes, binary and big-endian"
        if header.startswith((b'{"', b"{ ", b"{\n", b"{'")):
            mistake = "this looks like JSON; send msgpack, with a 4-byte length prefix before it"
        elif int.from_bytes(header, "little") <= self.max_bytes:
            mistake = "the length prefix looks little-endian, or stray bytes follow the last frame"
        elif header[0] in _MAP_FIRST_BYTES:
            mistake = "this looks like msgpack with no length prefix; send 4 bytes of length first"
        return ProtocolError(
            "frame_too_long",
            f"The frame claims {int.from_bytes(header, 'big'):,} bytes and the limit is "
            f"{self.max_bytes:,}: {mistake}.",
        )


class Extension:
    """Stands for any msgpack extension value, so that an error can call it by its name."""

    def __init__(self, code: int, data: bytes) -> None:
        pass


def _unpack(body: bytes) -> Frame:
    if body.startswith(b"{"):
        raise ProtocolError("bad_frame", "The frame holds JSON: encode the message as msgpack.")
    try:
        # Without these bounds, nested headers make a small frame allocate tens of megabytes.
        frame = msgpack.unpackb(
            body,
            max_array_len=limits.ITEMS,
            max_map_len=limits.ITEMS,
            strict_map_key=False,
            ext_hook=Extension,
        )
    except (ValueError, TypeError, RecursionError):
        frame = None
    if not isinstance(frame, dict) or not all(isinstance(key, str) for key in frame):
        raise ProtocolError(
            "bad_frame",
            "A frame must hold exactly one msgpack map, with string keys, valid UTF-8, "
            f"and at most {limits.ITEMS} items in any array or map.",
        )
    return frame
