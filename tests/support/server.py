"""A real `skipbo serve` process on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from skipbo._store.database import Store
from tests.support.planting import Draft, Planted

SKIPBO = (sys.executable, "-c", "from skipbo._cli.main import main; main()")
PATIENCE = 90  # seconds; only a failing test waits that long


def wait_for(condition, what="the condition"):
    """Return the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return value


def hear_ctrl_c():
    """Tests started in the background ignore it, and would pass that on."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def clean_environment(**variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SKIPBO_")}
    return {**inherited, **variables}


def run_skipbo(*arguments, **variables):
    command = [*SKIPBO, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE, env=clean_environment(**variables)
    )


class Port:
    """A free port that stays ours while its server is down: bound, but not listening."""

    def __init__(self):
        self._socket = socket.socket()
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._socket.bind(("127.0.0.1", 0))
        self.number = self._socket.getsockname()[1]
        if sys.platform != "linux":  # Only Linux lets the server bind beside us.
            self.close()

    def close(self):
        self._socket.close()


class Server:
    """Use it in a `with` block. It keeps its port across restarts, and has no rate limits unless asked."""

    def __init__(self, data, *flags, database=None, rate_limit=False, program=SKIPBO):
        self.data = Path(data)
        self.database = database
        self.flags = [*flags, *(() if rate_limit else ["--no-rate-limit"])]
        self.program = program
        self.process = None
        self._port = Port()
        self.port = self._port.number
        self.url = f"http://127.0.0.1:{self.port}"
        self._folder = tempfile.TemporaryDirectory()
        self._output = Path(self._folder.name, "output")
        self._output.touch()
        self._starts = 0

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    @property
    def output(self):
        """All that it has printed and logged, over all its starts."""
        return self._output.read_text()

    def launch(self):
        where = ("--database", self.database) if self.database else ("--data", str(self.data))
        command = [*self.program, "serve", "--port", str(self.port), *where, *self.flags]
        self._starts = self._times_ready()
        with self._output.open("a") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=output, env=clean_environment())

    def wait_until_ready(self):
        wait_for(lambda: self._times_ready() > self._starts or self.process.poll() is not None, "the server")
        assert self.process.poll() is None, self.output
        return self

    def start(self):
        if self.process is None or self.process.poll() is not None:
            self.launch()
        return self.wait_until_ready()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def restart(self):
        self.kill()
        return self.start()

    def close(self):
        self.kill()
        self._port.close()
        self._folder.cleanup()

    def open_store(self):
        return closing(Store.at_url(self.database) if self.database else Store.in_folder(self.data))

    def save(self, draft):
        with self.open_store() as store:
            draft.save(store)
        return Planted(draft.code, draft.tokens, self.url)

    def plant(self, names=("Ann", "Ben"), *, seed=7, starter=0, moves=(), play_out=0, deal=True, **settings):
        """Store a dealt table, with `moves` made and then `play_out` more. Other settings are Draft's."""
        draft = Draft(names, **settings)
        if deal:
            draft.deal(seed, starter).play(*moves).play_out(play_out)
        return self.save(draft)

    def _times_ready(self):
        return len(re.findall(r"(?:running|Serving) at http", self.output))


def with_timing(**seconds):
    """A server program whose tables wait other times than usual."""
    code = f"from skipbo._runtime.jobs import Timing; Timing.__init__.__kwdefaults__.update({seconds})"
    return (*SKIPBO[:2], f"{code}; {SKIPBO[2]}")


_NO_NUMBA = str(Path(__file__).with_name("no_numba"))
_HIDE = f"import os, sys; os.environ['PYTHONPATH'] = {_NO_NUMBA!r}; sys.path.insert(0, {_NO_NUMBA!r})"
WITHOUT_NUMBA = (*SKIPBO[:2], f"{_HIDE}; {SKIPBO[2]}")


def compiling_until(file):
    """A program whose search is not ready before this file exists."""
    code = f"""
import os, time
from skipbo._bots.compiled import loader
def slowly(load=loader._load):
    while not os.path.exists({str(file)!r}):
        time.sleep(0.01)
    return load()
loader._load = slowly
"""
    return (*SKIPBO[:2], code + SKIPBO[2])
