"""`--share`: a Cloudflare quick tunnel, which lives as long as the server."""

import ctypes
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from skipbo._server.settings import StartError

PATIENCE = 45  # seconds to connect

_HOW_TO_INSTALL = {
    "darwin": "run: brew install cloudflared",
    "win32": "run this, and open a new terminal: winget install --id Cloudflare.cloudflared",
}
_PACKAGES = "see https://pkg.cloudflare.com/"
_PR_SET_PDEATHSIG = 1


class Tunnel:
    address = ""

    def __init__(self, process: subprocess.Popen[bytes], log: Path) -> None:
        self._process, self._log = process, log

    def has_stopped(self) -> bool:
        return self._process.poll() is not None

    def failure(self, what: str) -> StartError:
        lines = self._log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
        errors = [line for line in lines if " ERR " in line]
        last = lines if self.has_stopped() else errors or lines
        said = f' It said: "{last[-1][:300]}".' if last else ""
        advice = "Check the internet connection and start again, or use --lan or --public-url instead."
        return StartError(f"cloudflared {what}.{said} {advice}")

    def connect(self, metrics_port: int) -> None:
        """It has its name some seconds before Cloudflare can reach it, so wait for both."""
        import httpx  # Only a tunnel needs it, and it is slow to import.

        give_up = time.monotonic() + PATIENCE
        with httpx.Client(base_url=f"http://127.0.0.1:{metrics_port}", trust_env=False) as metrics:
            while not self.has_stopped():
                with suppress(httpx.HTTPError, ValueError, LookupError, TypeError):
                    name = metrics.get("/quicktunnel").json()["hostname"]
                    if re.fullmatch(r"[\w.:-]+", name) and not metrics.get("/ready").is_server_error:
                        self.address = f"https://{name}/"
                        return
                if time.monotonic() > give_up:
                    raise self.failure(f"did not connect within {PATIENCE} s")
                time.sleep(0.1)
        raise self.failure("could not open a tunnel")


@contextmanager
def open_tunnel(server_address: str) -> Iterator[Tunnel]:
    program = shutil.which("cloudflared")
    if not program:
        how = _HOW_TO_INSTALL.get(sys.platform, _PACKAGES)
        raise StartError(f"--share needs cloudflared, which is free and needs no account. To get it, {how}")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        metrics_port = spare.getsockname()[1]
    print("Opening a tunnel through Cloudflare...", flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        config, log = Path(folder, "config.yml"), Path(folder, "log")
        config.write_text("no-autoupdate: true\n")  # The user's own file could send the traffic elsewhere.
        command = [program, "tunnel", "--config", str(config), "--metrics", f"127.0.0.1:{metrics_port}"]
        process = _start([*command, "--url", server_address.rstrip("/")], log)
        try:
            signal.signal(signal.SIGTERM, signal.default_int_handler)  # until the server takes it over
            tunnel = Tunnel(process, log)
            tunnel.connect(metrics_port)
            yield tunnel
        finally:
            process.kill()  # Asked nicely, it would wait half a minute for requests that cannot come.
            process.wait()


def _start(command: list[str], log: Path) -> subprocess.Popen[bytes]:
    tie = _die_with_parent if sys.platform == "linux" else None
    try:
        with log.open("wb") as output:
            return subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, preexec_fn=tie
            )
    except OSError as error:
        raise StartError(f"{command[0]} cannot be run: {error.strerror}. Install it again.") from None


def _die_with_parent() -> None:
    """So that even a server that is killed leaves no way in."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
