"""The arithmetic: the prime-order subgroup of edwards25519, on libsodium.

Points can be added, and multiplied by a whole number, called a scalar. Scalars wrap around at
ORDER. Everything rests on one fact: from P and k·P, nobody can work out k.
"""

import hashlib
from collections.abc import Iterable
from functools import cache, reduce
from types import ModuleType

Point = bytes

SIZE = 32  # the bytes in a point, and in a scalar
ORDER = 2**252 + 27742317777372353535851937790883648493
BASE: Point = bytes.fromhex("58" + "66" * 31)
DOMAIN = b"fifteen 1"  # keeps these hashes apart from those of any other program or version


class Cheat(ValueError):
    """Something that no honest party could have sent. The text says what, as a clause."""


def digest(*parts: bytes) -> bytes:
    """Hash the parts, each after its length, so that no two lists of parts hash alike."""
    return hashlib.sha512(b"".join(len(part).to_bytes(4, "big") + part for part in parts)).digest()


def hash_to_scalar(*parts: bytes) -> int:
    return int.from_bytes(digest(*parts), "little") % ORDER


@cache
def named_point(label: bytes, index: int) -> Point:
    """A point taken from a hash, so that nobody knows it as a multiple of any other point."""
    attempt = 0
    while True:  # about one hash in sixteen is a point of the group
        point = digest(DOMAIN, label, bytes([index]), write_scalar(attempt))[:SIZE]
        if is_valid(point):
            return point
        attempt += 1


def multiply(scalar: int, point: Point) -> Point:
    sodium, factor = _sodium(), write_scalar(scalar)
    try:
        if point == BASE:  # the same answer, sooner
            return bytes(sodium.crypto_scalarmult_ed25519_base_noclamp(factor))
        return bytes(sodium.crypto_scalarmult_ed25519_noclamp(factor, point))
    except RuntimeError:  # libsodium refuses a zero, which honest steps never meet
        raise Cheat("its numbers cancel out to nothing") from None


def divide(point: Point, scalar: int) -> Point:
    return multiply(inverse(scalar), point)


def inverse(scalar: int) -> int:
    return pow(scalar, -1, ORDER)


def add(*points: Point) -> Point:
    return reduce(_sodium().crypto_core_ed25519_add, points)


def subtract(point: Point, other: Point) -> Point:
    return bytes(_sodium().crypto_core_ed25519_sub(point, other))


def weighted_sum(weights: Iterable[int], points: Iterable[Point]) -> Point:
    return add(*(multiply(weight, point) for weight, point in zip(weights, points, strict=True)))


def is_valid(point: Point) -> bool:
    """Whether a point is in our group. The curve's other points would survive a lock as a mark."""
    return bool(_sodium().crypto_core_ed25519_is_valid_point(point))


def write_scalar(scalar: int) -> bytes:
    return (scalar % ORDER).to_bytes(SIZE, "little")


def read_points(data: bytes) -> list[Point]:
    points = _pieces(data)
    if not all(map(is_valid, points)):
        raise Cheat("it holds a point that is not in the group")
    return points


def read_scalars(data: bytes) -> list[int]:
    scalars = [int.from_bytes(piece, "little") for piece in _pieces(data)]
    if not all(0 < scalar < ORDER for scalar in scalars):
        raise Cheat("it holds a number that is out of range")
    return scalars


def _pieces(data: bytes) -> list[bytes]:
    return [data[start : start + SIZE] for start in range(0, len(data), SIZE)]


@cache
def _sodium() -> ModuleType:
    """libsodium, imported at the first sealed deal so that no program starts more slowly for it."""
    from nacl import bindings

    return bindings
