"""Keeps cards and tokens in a saved file out of sight of grep, an editor or a database viewer.

A box is a random key, and then a NaCl secret box made with that key. So a file that is copied alone
still opens whole. This stops someone who looks, and not someone who programs.
"""

import secrets

_KEY_SIZE = 32


def box(data: bytes) -> bytes:
    """Encrypt the data under a new key, and return the key followed by the secret box."""
    from nacl.secret import SecretBox  # not needed for the start screen

    key = secrets.token_bytes(_KEY_SIZE)
    return key + SecretBox(key).encrypt(data)


def unbox(boxed: bytes) -> bytes:
    """Return the data that `box` was given. Raises ValueError if the box is damaged."""
    from nacl.exceptions import CryptoError
    from nacl.secret import SecretBox

    key = boxed[:_KEY_SIZE]
    secret_box = boxed[_KEY_SIZE:]
    try:
        return SecretBox(key).decrypt(secret_box)
    except CryptoError as problem:
        raise ValueError("the box is damaged") from problem
