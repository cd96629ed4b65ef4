"""The files that browsers load. They are read once, so no request ever reaches the disk."""

import gzip
import hashlib
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from fifteen.guests.web.http import Request, Response
from fifteen_client.languages import all_languages
from fifteen_client.web.page_words import html_in

# Not from `mimetypes`, which on Windows reads the registry, where a script may be plain text.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_PAGES = {"index.html": "/", "room.html": "/room"}


class _File(NamedTuple):
    plain: Response
    gzipped: Response


class PageFiles:
    """Every file by its path, and each of the two pages in every language.

    `version` is a hash of the files and the languages. Each page carries it, so that an old one
    can be told.
    """

    def __init__(self) -> None:
        folder = files("fifteen_client.web") / "page"
        bodies = {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}
        codes = [language.code.encode() for language in all_languages()]
        self.version = hashlib.sha256(b"".join(sorted(bodies.values()) + codes)).hexdigest()[:16]
        self._files: dict[str, _File] = {}  # by path
        self._pages: dict[tuple[str, str], _File] = {}  # by path, and the language's code
        for name, body in bodies.items():
            if name in _PAGES:
                self._add_page(name, body.decode())
            else:
                self._files[f"/{name}"] = _prepare(name, body)

    def get(self, request: Request) -> Response | None:
        page = self._pages.get((request.path, request.language.code))
        file = page or self._files.get(request.path)
        if file is None:
            return None
        return file.gzipped if request.takes_gzip else file.plain

    def _add_page(self, name: str, template: str) -> None:
        template = template.replace('data-version=""', f'data-version="{self.version}"')
        for language in all_languages():
            html = html_in(language, template)
            self._pages[_PAGES[name], language.code] = _prepare(name, html.encode())


def _prepare(name: str, body: bytes) -> _File:
    kind = _CONTENT_TYPES.get(Path(name).suffix, "application/octet-stream")
    return _File(Response(body, kind), Response(gzip.compress(body), kind, is_gzipped=True))
