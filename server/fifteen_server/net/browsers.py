"""The little that the host itself knows of browsers: how they begin, and how to say no."""

from html import escape
from http import HTTPStatus

# The first four bytes of a request. A frame that began so would be over a gigabyte long.
METHODS = (b"GET ", b"POST", b"HEAD", b"PUT ", b"DELE", b"OPTI", b"PATC", b"CONN", b"TRAC")
SAFETY_HEADERS = (
    (
        "Content-Security-Policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
)

TLS_HEADER_BYTES = 5
_LONGEST_TLS_RECORD = 16_384
_RANDOM_ENDS = TLS_HEADER_BYTES + 4 + 2 + 32  # after the handshake's header, and a version
_TLS_MAJOR_VERSION = 3  # in the header of every record, from SSL 3 to TLS 1.3
_EXTENSION_HEADER_BYTES = 4  # two for its type, and two for its length
_ALPN = b"\x00\x10"  # the type of the extension that lists a client's protocols


def refusal(status: HTTPStatus, why: str) -> bytes:
    """A whole HTTP response, with a page that says why. The connection ends after it."""
    page = (
        '<!doctype html><html><meta name="viewport" content="width=device-width">'
        f"<title>Fifteen</title><h1>Fifteen</h1><p>{escape(why)}</p></html>\n"
    ).encode()
    headers = (
        ("Content-Type", "text/html; charset=utf-8"),
        ("Content-Length", len(page)),
        ("Connection", "close"),
        *SAFETY_HEADERS,
    )
    head = "".join(f"{name}: {value}\r\n" for name, value in headers)
    return f"HTTP/1.1 {status.value} {status.phrase}\r\n{head}\r\n".encode() + page


def tls_record_size(header: bytes) -> int:
    """The size of the record that begins so, or just the header's if no TLS record can."""
    length = int.from_bytes(header[3:TLS_HEADER_BYTES])
    if header[1] != _TLS_MAJOR_VERSION or length > _LONGEST_TLS_RECORD:
        return TLS_HEADER_BYTES
    return TLS_HEADER_BYTES + length


def is_browsers_hello(record: bytes) -> bool:
    """Whether a TLS ClientHello offers both `h2` and `http/1.1` (RFC 8446 4.1.2, RFC 7301)."""
    rest = record[_RANDOM_ENDS:]
    for length_bytes in (1, 2, 1):  # the session's id, the ciphers and the compression methods
        _, rest = _split_vector(rest, length_bytes)
    extensions, _ = _split_vector(rest, 2)
    start = 0
    while start < len(extensions) and extensions[start : start + 2] != _ALPN:
        body = start + _EXTENSION_HEADER_BYTES
        start = body + int.from_bytes(extensions[start + 2 : body])
    names, _ = _split_vector(extensions[start + _EXTENSION_HEADER_BYTES :], 2)
    return b"\x02h2" in names and b"\x08http/1.1" in names  # each name follows its length


def _split_vector(data: bytes, length_bytes: int) -> tuple[bytes, bytes]:
    """The field that `data` begins with, without its length, and what follows it."""
    end = length_bytes + int.from_bytes(data[:length_bytes])
    return data[length_bytes:end], data[end:]
