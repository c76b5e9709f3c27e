"""Kills a real server again and again while two pages and two bots play a match."""

import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from skipbo._store import log
from tests.support.autoplayer import Autoplayer, check_nothing_lost_or_doubled
from tests.support.server import Server, clean_environment, wait_for


@contextmanager
def respawning(server):
    """Yields a context manager that runs the server for the length of its block, and then kills it."""
    flags = ["serve", "--port", str(server.port), "--data", server.data, *server.flags]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    command = [sys.executable, Path(__file__).with_name("respawn.py"), *flags]
    with subprocess.Popen(command, bufsize=1, env=clean_environment(PYTHONSAFEPATH="1"), **pipes) as parent:

        @contextmanager
        def one_life():
            parent.stdin.write("\n")
            process = int(parent.stdout.readline())
            try:
                yield
            finally:
                os.kill(process, signal.SIGKILL)
                parent.stdout.readline()

        yield one_life


def kill_during_play(folder, times, seed):
    """Fails if a move that anyone was told of is lost. Returns the kills by moment, and the moves checked."""
    rng, kills = random.Random(seed), Counter()
    with ExitStack() as stack:
        server = stack.enter_context(closing(Server(folder)))
        table = server.plant(bots={1: "casual", 3: "beginner"}, rules={"stock": 2}, target=10_000)
        one_life = stack.enter_context(respawning(server))
        store = stack.enter_context(server.open_store())
        pages = [stack.enter_context(Autoplayer(server.url, table.code, t)) for t in table.tokens.values()]
        page, moments = pages[0], ["a person's turn", "a bot's turn", "between rounds"]

        def moment(phase, turn):
            return moments[turn % 2 if phase == "playing" else 2]

        version = 0
        while kills.total() < times or min(kills[name] for name in moments) < 5:
            aim = min(moments, key=lambda name: kills[name] * (2 if name == "between rounds" else 1))
            with one_life():
                wait_for(lambda v=version: page.state and page.state["version"] > v, "play to go on")
                for each in pages:
                    each.last_deal = 0 if aim == "between rounds" else None
                wait_for(lambda aim=aim: moment(page.state["phase"], page.state["view"]["turn"]) == aim, aim)
                time.sleep(rng.uniform(0, 0.003))  # to land at different points of a write
            for each in pages:
                each.last_deal = None
            with store.reading() as connection:
                on_disk = log.load(connection, table.code)
            store.engine.dispose()  # or it would keep the write-ahead log's index alive for the next server
            assert on_disk.version >= max(each.state["version"] for each in pages if each.state)
            version = on_disk.version
            kills[moment(on_disk.phase, on_disk.turn)] += 1

        with one_life():
            wait_for(lambda: page.state["version"] > version, "play to go on")
            for each in pages:
                each.stop()
            for each in pages:
                check_nothing_lost_or_doubled(each)
    return kills, len(set().union(*(each.told for each in pages)))
