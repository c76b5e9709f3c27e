"""The browser client's files, read once, so that a running server always serves one whole build."""

import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from skipbo._server.errors import not_found

WEB_FOLDER = Path(__file__).parent.parent / "_web"

# Not `mimetypes`, which asks the Windows registry and can be told that scripts are plain text.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
}
_COMMENT_LINES = re.compile(rb"^ *(?://[^\n]*|/\*(?:(?!\*/).)*\*/)$", re.MULTILINE | re.DOTALL)


def _read(path: Path) -> bytes:
    """Lines that hold only a comment are served empty, so an error's line number is still the source's."""
    content = path.read_bytes()
    if path.suffix not in (".js", ".css"):
        return content
    return _COMMENT_LINES.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)


@dataclass(frozen=True)
class _File:
    content: bytes
    media_type: str

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.content, mtime=0)

    def answer(self, request: Request, caching: str) -> Response:
        headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("accept-encoding", "") and len(self.compressed) < len(self.content):
            return Response(self.compressed, 200, {**headers, "Content-Encoding": "gzip"}, self.media_type)
        return Response(self.content, 200, headers, self.media_type)


class Assets:
    def __init__(self, folder: Path = WEB_FOLDER) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES and path.is_file())
        self._files = {
            path.relative_to(folder).as_posix(): _File(_read(path), _TYPES[path.suffix]) for path in paths
        }
        fingerprint = hashlib.sha256()
        for name, file in self._files.items():
            fingerprint.update(f"{name}\0{len(file.content)}\0".encode() + file.content)
        self.build = fingerprint.hexdigest()[:12]
        self._pages: dict[str, _File] = {}

    def page(self, request: Request, root: str) -> Response:
        """`root` is the relative way from the page's address to the site's root."""
        if root not in self._pages:
            html = self._file("index.html").content.replace(b"{{root}}", root.encode())
            self._pages[root] = _File(html.replace(b"{{build}}", self.build.encode()), "text/html")
        return self._pages[root].answer(request, "no-cache")

    def static(self, request: Request, build: str, name: str) -> Response:
        if build != self.build:
            raise not_found()
        return self._file(name).answer(request, "public, max-age=31536000, immutable")

    def _file(self, name: str) -> _File:
        if name not in self._files:
            raise not_found()
        return self._files[name]
