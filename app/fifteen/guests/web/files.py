"""The files that browsers load. They are read once, so no request ever reaches the disk."""

import gzip
import hashlib
from importlib.resources import files
from pathlib import Path

from fifteen.guests.web.http import Response

# Not from `mimetypes`, which on Windows reads the registry, where a script may be plain text.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_PAGES = {"index.html": "/", "room.html": "/room"}


class PageFiles:
    """`version` is a hash of them all. Each page carries it, so that an old one can be told."""

    def __init__(self) -> None:
        folder = files("fifteen_client.web") / "page"
        bodies = {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}
        self.version = hashlib.sha256(b"".join(sorted(bodies.values()))).hexdigest()[:16]
        self._responses: dict[tuple[str, bool], Response] = {}  # by path, and whether gzipped
        for name, body in bodies.items():
            if name in _PAGES:
                body = body.replace(b'data-version=""', f'data-version="{self.version}"'.encode())
            kind = _CONTENT_TYPES.get(Path(name).suffix, "application/octet-stream")
            path = _PAGES.get(name, f"/{name}")
            self._responses[path, False] = Response(body, kind)
            self._responses[path, True] = Response(gzip.compress(body), kind, is_gzipped=True)

    def get(self, path: str, gzipped: bool) -> Response | None:
        return self._responses.get((path, gzipped))
