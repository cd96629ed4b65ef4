"""Whole numbers in place of the curve. The same laws hold, far faster, and nothing is secret.

It is for tests of who says what when. Tests of the proofs use the real curve.
"""

from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from fifteen_protocol.deal import group, log
from fifteen_protocol.deal.shuffle import Shuffle


def _number(data):
    return int.from_bytes(data, "little")


def _times(scalar, point=group.BASE):
    return group.write_scalar(_number(scalar) * _number(point))


_TOY = SimpleNamespace(
    crypto_scalarmult_ed25519_noclamp=_times,
    crypto_scalarmult_ed25519_base_noclamp=_times,
    crypto_core_ed25519_add=lambda a, b: group.write_scalar(_number(a) + _number(b)),
    crypto_core_ed25519_sub=lambda a, b: group.write_scalar(_number(a) - _number(b)),
    crypto_core_ed25519_is_valid_point=lambda point: 0 < _number(point) < group.ORDER,
)


@contextmanager
def toy_group():
    _forget_points()
    try:
        with (
            patch.object(group, "_sodium", lambda: _TOY),
            patch.object(Shuffle, "read", _reading_once(Shuffle.read)),
        ):
            yield
    finally:
        _forget_points()


def _reading_once(read):
    """Every keeper in a test checks the same shuffles, so they share the work."""
    accepted = {}

    def read_once(shuffle, data, *, check_proof):
        key = shuffle.head, data, check_proof
        if key not in accepted:
            accepted[key] = read(shuffle, data, check_proof=check_proof)
        return accepted[key]

    return read_once


def _forget_points():
    group.named_point.cache_clear()
    log._faces.cache_clear()
