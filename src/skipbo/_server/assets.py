"""The browser client's files, read once, so that a running server always serves one whole build."""

import hashlib
import json
from collections.abc import Awaitable, Callable
from functools import partial
from html import escape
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
# The same for every code, so that a link's preview tells nothing of a table.
_INVITATION = "You are invited to a game of Skip-Bo"


class Assets:
    def __init__(self, folder: Path = WEB_FOLDER) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES and path.is_file())
        self.files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        fingerprint = hashlib.sha256()
        for name, content in self.files.items():
            fingerprint.update(f"{name}\0{len(content)}\0".encode() + content)
        self.build = fingerprint.hexdigest()[:12]

    def notices(self) -> dict[str, dict[str, str]]:
        """The words of notifications, by language."""
        names = (name for name in self.files if name.endswith("/notices.json"))
        return {Path(name).parent.name: json.loads(self.files[name])["notices"] for name in names}

    def endpoints(self, public_url: str | None) -> dict[str, Callable[[Request], Awaitable[Response]]]:
        return {
            "/static/{build}/{name:path}": self.static,
            **dict.fromkeys(("/", "/t/{name}", "/p/{name}"), partial(self.page, public_url)),
            "/t/{name}/": self.without_slash,
            "/push-worker.js": self.push_worker,
        }

    async def static(self, request: Request) -> Response:
        name = request.path_params["name"]
        if request.path_params["build"] != self.build or name not in self.files:
            raise not_found()
        # No charset, to keep the first load small: modules are always UTF-8, and styles follow the page.
        headers = {"Cache-Control": "max-age=31536000,immutable", "Content-Type": _TYPES[Path(name).suffix]}
        return Response(self.files[name], 200, headers)

    async def page(self, public_url: str | None, request: Request) -> Response:
        root = "../" if request.path_params else "./"  # relative, so that a sub-path needs no setting
        html = self.files["index.html"].decode().replace("{{root}}", root).replace("{{build}}", self.build)
        if request.scope["path"].startswith("/t/"):
            html = html.replace('"og:title" content="Skip-Bo"', f'"og:title" content="{_INVITATION}"')
        site = public_url or f"{request.scope['scheme']}://{request.headers.get('host', '')}"
        html = html.replace("{{site}}", escape(site.rstrip("/")))
        return Response(html, 200, _FRESH, "text/html")

    async def without_slash(self, request: Request) -> Response:
        return RedirectResponse(f"../{quote(request.path_params['name'], safe='')}")

    async def push_worker(self, _: Request) -> Response:
        """A service worker keeps one address through upgrades."""
        return Response(self.files["push-worker.js"], 200, _FRESH, _TYPES[".js"])
