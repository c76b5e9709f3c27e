import shlex
import sys
from itertools import count
from textwrap import dedent

import pytest


@pytest.fixture
def program(tmp_path):
    """Makes a `cmd:` bot from Python source. Each start adds its process id to the file `pids`."""
    numbers = count()

    def make(source):
        script = tmp_path / f"my bot {next(numbers)}.py"
        opening = (
            "import json, os, subprocess, sys, time\n"
            f"os.chdir({str(tmp_path)!r})\n"
            "def note(pid):\n    with open('pids', 'a') as file: file.write(f'{pid}\\n')\n"
            "note(os.getpid())\n"
        )
        script.write_text(opening + dedent(source), encoding="utf-8")
        return "cmd:" + shlex.join([sys.executable, "-S", str(script)])

    return make


@pytest.fixture
def started(tmp_path):
    """Gives the ids of the processes that `program`'s bots have noted."""
    pids = tmp_path / "pids"
    pids.touch()
    return lambda: [int(line) for line in pids.read_text().split()]
