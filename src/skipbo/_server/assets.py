"""The browser client's files, read once, so that a running server always serves one whole build."""

import hashlib
import json
import re
from collections.abc import Awaitable, Callable
from pathlib import Path
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from skipbo._tables.errors import not_found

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
_FRESH = {"Cache-Control": "no-cache"}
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

    def notices(self) -> dict[str, dict[str, str]]:
        """The words of notifications, by language."""
        names = (name for name in self.files if name.endswith("/notices.json"))
        return {Path(name).parent.name: json.loads(self.files[name]) for name in names}

    def endpoints(self) -> dict[str, Callable[[Request], Awaitable[Response]]]:
        return {
            "/static/{build}/{name:path}": self.static,
            **dict.fromkeys(("/", "/t/{name}", "/p/{name}"), self.page),
            "/t/{name}/": self.without_slash,
            "/push-worker.js": self.push_worker,
        }

    async def static(self, request: Request) -> Response:
        name = request.path_params["name"]
        if request.path_params["build"] != self.build or name not in self.files:
            raise not_found()
        caching = {"Cache-Control": "public, max-age=31536000, immutable"}
        return Response(self.files[name], 200, caching, _TYPES[Path(name).suffix])

    async def page(self, request: Request) -> Response:
        root = "../" if request.path_params else "./"  # relative, so that a sub-path needs no setting
        html = self.files["index.html"].decode().replace("{{root}}", root).replace("{{build}}", self.build)
        return Response(html, 200, _FRESH, "text/html")

    async def without_slash(self, request: Request) -> Response:
        return RedirectResponse(f"../{quote(request.path_params['name'], safe='')}")

    async def push_worker(self, _: Request) -> Response:
        """A service worker keeps one address through upgrades."""
        return Response(self.files["push-worker.js"], 200, _FRESH, _TYPES[".js"])
