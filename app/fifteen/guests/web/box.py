"""The encryption between one load of the page and the host. `box.js` is the other side.

Each side makes an X25519 key for this load alone, and the rest is NaCl's box. The host's public key
is thus a one-time value, so nothing that was recorded fits a later load. It also names the box.

    a request    the host's public key (32 bytes), a counter (8), and the boxed message
    its reply    the boxed message

A message is JSON, padded with spaces. Its nonce is the direction (1 byte), 15 zeros and the
counter, so a counter cannot be altered, and a reply fits only its own request.
"""

from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey

KEY_BYTES = 32
REPLY_BYTES = 16 * 1024  # a view is under 16,000 bytes
_COUNTER_BYTES = 8
_WINDOW = 64  # how far a request may be overtaken by later ones, on other connections
_TO_HOST, _TO_PAGE = b"\x00" + bytes(15), b"\x01" + bytes(15)


class BadBox(Exception):
    """The request was altered, has been seen before, or was never a box."""


class HostBox:
    def __init__(self, page_key: bytes) -> None:
        """Make a one-time key, and a box with the page's. Raises BadBox."""
        secret = PrivateKey.generate()
        self.public_key = bytes(secret.public_key)
        try:
            self._box = Box(secret, PublicKey(page_key))
        except CryptoError:
            raise BadBox from None
        self._latest = 0
        self._seen: set[int] = set()  # the counters within the window

    def open(self, request: bytes) -> tuple[int, bytes]:
        """The request's counter and its message. Raises BadBox."""
        start = KEY_BYTES + _COUNTER_BYTES
        try:
            message = self._box.decrypt(request[start:], _TO_HOST + request[KEY_BYTES:start])
        except CryptoError:
            raise BadBox from None
        counter = int.from_bytes(request[KEY_BYTES:start])
        if counter in self._seen or counter <= self._latest - _WINDOW:
            raise BadBox
        self._latest = max(self._latest, counter)
        self._seen = {seen for seen in self._seen if seen > self._latest - _WINDOW} | {counter}
        return counter, message

    def seal(self, counter: int, message: bytes) -> bytes:
        """The one reply to the request with this counter. Its size never tells what it holds."""
        if len(message) > REPLY_BYTES:
            raise ValueError(f"a reply of {len(message)} bytes does not fit its box")
        nonce = _TO_PAGE + counter.to_bytes(_COUNTER_BYTES)
        return self._box.encrypt(message.ljust(REPLY_BYTES), nonce).ciphertext
