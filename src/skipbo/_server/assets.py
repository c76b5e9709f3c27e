"""The browser client's files, read once, so that a running server always serves one whole build."""

import hashlib
import re
from pathlib import Path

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


class Assets:
    def __init__(self, folder: Path = WEB_FOLDER) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES and path.is_file())
        self.files = {path.relative_to(folder).as_posix(): _read(path) for path in paths}
        fingerprint = hashlib.sha256()
        for name, content in self.files.items():
            fingerprint.update(f"{name}\0{len(content)}\0".encode() + content)
        self.build = fingerprint.hexdigest()[:12]

    def page(self, root: str) -> Response:
        """`root` is the relative way from the page's address to the site's root."""
        html = self.files["index.html"].decode().replace("{{root}}", root).replace("{{build}}", self.build)
        return Response(html, 200, {"Cache-Control": "no-cache"}, "text/html")

    def static(self, build: str, name: str) -> Response:
        if build != self.build or name not in self.files:
            raise not_found()
        caching = {"Cache-Control": "public, max-age=31536000, immutable"}
        return Response(self.files[name], 200, caching, _TYPES[Path(name).suffix])
