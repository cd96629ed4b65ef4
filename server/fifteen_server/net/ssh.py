"""The little that the host itself knows of SSH: how it begins, and how to say no (RFC 4253)."""

import struct

FIRST_BYTE = b"S"  # of "SSH-2.0-". A frame that began so would be over a gigabyte long
_DISCONNECT = 1  # a message's number
_NOT_ALLOWED_TO_CONNECT = 1  # a reason's code
_HEADER_BYTES = 5  # the packet's length, and the padding's
_LEAST_PADDING = 4
_BLOCK_BYTES = 8  # a packet's size is a multiple of this


def refusal(why: str) -> bytes:
    """A greeting and then a goodbye, whose text `ssh` shows. It needs no keys."""
    text = why.encode()
    payload = struct.pack(
        f">BII{len(text)}sI", _DISCONNECT, _NOT_ALLOWED_TO_CONNECT, len(text), text, 0
    )
    least_size = _HEADER_BYTES + len(payload) + _LEAST_PADDING
    padding = _LEAST_PADDING + (-least_size % _BLOCK_BYTES)
    packet = struct.pack(">IB", 1 + len(payload) + padding, padding) + payload + bytes(padding)
    return b"SSH-2.0-Fifteen\r\n" + packet
