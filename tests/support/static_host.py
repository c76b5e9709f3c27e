"""The static site, and a plain file server that holds it under a sub-path, as GitHub Pages does."""

import gzip
import io
import json
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[2]
SUB_PATH = "/family/skipbo/"


def build_site(folder, *options):
    subprocess.run([sys.executable, ROOT / "scripts/site", folder, *options], check=True)
    return Path(folder)


def packed_files(site):
    """What Python is given, by name."""
    bundles = [io.BytesIO(gzip.decompress(path.read_bytes())) for path in site.glob("python/*.bin")]
    return {name: each.read(size) for each in bundles for name, size in json.loads(each.readline()).items()}


class StaticHost(ThreadingHTTPServer):
    """`folder` may be changed. Halfway through a file, it hangs up if `cuts` and falls silent if `stalls`."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.cuts, self.down = folder, lambda path: False, False
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.sent, self.stalls, self.closed = [], lambda path: False, threading.Event()

    def __enter__(self):
        threading.Thread(target=partial(self.serve_forever, 0.05), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closed.set()
        self.shutdown()
        self.server_close()

    def verify_request(self, *_):
        return not self.down

    def handle_error(self, *_):
        """A browser may hang up at any time."""


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if not self.server.down:  # A browser opens connections before it needs them.
            super().do_GET()

    def translate_path(self, path):
        self.directory = str(self.server.folder)
        return super().translate_path(path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "none")

    def send_head(self):
        del self.headers["If-Modified-Since"]  # The folder published next may have been built first.
        return super().send_head()

    def send_error(self, code, *_):
        page = (self.server.folder / "404.html").read_bytes()
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page)

    def copyfile(self, source, out):
        content = source.read()
        self.server.sent.append((self.path.removeprefix(SUB_PATH), content))
        stalls = self.server.stalls(self.path)
        out.write(content[: len(content) // 2] if stalls or self.server.cuts(self.path) else content)
        if stalls:
            self.server.closed.wait()

    def log_message(self, *_):
        pass
