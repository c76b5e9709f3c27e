"""A static host behind a slow link. The browser's own throttling would miss what its workers fetch."""

import gzip
import mimetypes
import threading
import time
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from tests.support.static_host import SUB_PATH, StaticHost

BYTES_A_SECOND = 10e6 / 8
LATENCY = 0.02  # seconds, for each request
PIECE = 16384


class SlowHost(StaticHost):  # type: ignore[misc]
    """`files` are compressed beforehand, so that serving takes no time from the browser."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.RequestHandlerClass = _Handler
        paths = [path for path in folder.rglob("*") if path.is_file()]
        self.files = {
            path.relative_to(folder).as_posix(): gzip.compress(path.read_bytes(), 6) for path in paths
        }
        self._link, self._free_at = threading.Lock(), 0.0

    def carry(self, size: int) -> None:
        """Wait until the link, which all connections share, has carried so many more bytes."""
        with self._link:
            # A sleep ends a little late, which must not count as time that the link stood idle.
            self._free_at = done = max(self._free_at, time.monotonic() - 0.005) + size / BYTES_A_SECOND
        time.sleep(max(0, done - time.monotonic()))


class _Handler(BaseHTTPRequestHandler):
    server: SlowHost
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        time.sleep(LATENCY)
        name = self.path.partition("?")[0].removeprefix(SUB_PATH) or "index.html"
        if (body := self.server.files.get(name)) is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")  # as on GitHub Pages
        self.end_headers()
        for at in range(0, len(body), PIECE):
            self.server.carry(len(piece := body[at : at + PIECE]))
            self.wfile.write(piece)

    def log_message(self, *_: object) -> None:
        pass
