"""The little that the host itself knows of SSH: how it begins, and how to say no (RFC 4253)."""

import struct

FIRST_BYTE = b"S"  # of "SSH-2.0-". A frame that began so would be over a gigabyte long
_DISCONNECT, _NOT_ALLOWED_TO_CONNECT = 1, 1


def refusal(why: str) -> bytes:
    """A greeting and then a goodbye, whose text `ssh` shows. It needs no keys."""
    text = why.encode()
    payload = struct.pack(
        f">BII{len(text)}sI", _DISCONNECT, _NOT_ALLOWED_TO_CONNECT, len(text), text, 0
    )
    padding = 4 + -(len(payload) + 9) % 8  # at least 4 bytes, and the packet is a multiple of 8
    packet = struct.pack(">IB", 1 + len(payload) + padding, padding) + payload + bytes(padding)
    return b"SSH-2.0-Fifteen\r\n" + packet
