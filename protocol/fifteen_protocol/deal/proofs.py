"""The one proof: "I know secrets that make these equations true". It tells nothing more.

It is Schnorr's. Take the single equation T = w·P, with the secret w:

1. The prover picks a random nonce, and works out the *mask* nonce·P.
2. The *challenge* c is a hash of the equation and the mask, so the prover cannot choose it.
3. The prover sends c, and the *response* s = nonce + c·w. The nonce hides w.
4. The verifier works out s·P − c·T. If T is w·P, that is the mask again, and it hashes to c.

Without w, one would have to know c before choosing the mask that c is the hash of. With several
secrets, each has a nonce and a response. With several equations, each has a mask. A secret that
stands in two equations has only one response, which proves that it is the same in both.
"""

from collections.abc import Sequence
from typing import NamedTuple

from fifteen_protocol.deal.group import (
    SIZE,
    Cheat,
    Point,
    add,
    digest,
    hash_to_scalar,
    multiply,
    read_points,
    read_scalars,
    subtract,
    write_scalar,
)


class Equation(NamedTuple):
    """`total` is the sum of secrets[index]·point over `terms`. None stands for zero."""

    total: Point | None
    terms: Sequence[tuple[int, Point]]


def prove(seed: bytes, head: bytes, equations: Sequence[Equation], secrets: Sequence[int]) -> bytes:
    """Make the proof. `head` ties it to one place in one log, so that it cannot be used again."""
    statement = _statement(head, equations)
    # One nonce used for two statements would give the secret away, so it is hashed from its own.
    nonces = [hash_to_scalar(b"nonce", seed, statement, bytes([i])) for i in range(len(secrets))]
    masks = [_right_side(equation, nonces) for equation in equations]
    challenge = hash_to_scalar(b"challenge", statement, *masks)
    responses = [nonce + challenge * secret for nonce, secret in zip(nonces, secrets, strict=True)]
    return b"".join(map(write_scalar, [challenge, *responses]))


def verify(head: bytes, equations: Sequence[Equation], proof: Sequence[int]) -> None:
    """Raise Cheat unless the proof holds."""
    challenge, *responses = proof
    masks = []
    for equation in equations:
        mask = _right_side(equation, responses)
        if equation.total is not None:
            mask = subtract(mask, multiply(challenge, equation.total))
        masks.append(mask)
    if challenge != hash_to_scalar(b"challenge", _statement(head, equations), *masks):
        raise Cheat("its proof is false")


def read_step(data: bytes, *, points: int, secrets: int) -> tuple[list[Point], list[int]]:
    """Split a step into its points, and its proof about so many secrets. Raises Cheat."""
    if len(data) != SIZE * (points + 1 + secrets):
        raise Cheat("it has the wrong length")
    return read_points(data[: SIZE * points]), read_scalars(data[SIZE * points :])


def _right_side(equation: Equation, scalars: Sequence[int]) -> Point:
    return add(*(multiply(scalars[index], point) for index, point in equation.terms))


def _statement(head: bytes, equations: Sequence[Equation]) -> bytes:
    """A hash of what is being proved, and of where in the log."""
    written = []
    for total, terms in equations:
        right_side = b"".join(bytes([index]) + point for index, point in terms)
        written.append((total or b"") + right_side)
    return digest(b"statement", head, *written)
