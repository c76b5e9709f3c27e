"""Two-player tables at one move a second each, against real server processes on loopback.

    python -m benchmarks.load                          500 tables on SQLite
    python -m benchmarks.load --tables 1000 2000 3000  finds the knee
    python -m benchmarks.load --tables 50 500          cost by number of tables,
    python -m benchmarks.load --stage first last       by stage of a match to 500,
    python -m benchmarks.load --finished 1000 10000    and by finished games stored
    python -m benchmarks.load --processes 3            PostgreSQL, behind nginx

The generator shares the machine, so its own delays count against the server.
"""

import argparse
import asyncio
import gc
import itertools
import os
import random
import resource
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

import psutil
import uvloop

from benchmarks.load_players import Player, Tally, play
from benchmarks.load_tables import STAGES, Seating, fill
from tests.support.client import Api
from tests.support.nginx import Nginx
from tests.support.postgres import Postgres
from tests.support.server import Server

WARM_UP_SECONDS = 2
CONNECTING_AT_ONCE = 20
MOST_TABLES = 4000


@dataclass(frozen=True)
class Deployment:
    url: str
    seatings: list[Seating]
    parts: dict[str, list[psutil.Process]]

    def cpu_seconds(self) -> dict[str, float]:
        """A PostgreSQL child that has ended counts through its parent."""
        return {
            name: sum(sum(process.cpu_times()[:4]) for process in _with_children(processes))
            for name, processes in self.parts.items()
        }

    def megabytes(self) -> float:
        return sum(process.memory_info().rss for process in self.parts["server"]) / 1e6


def _with_children(processes: Sequence[psutil.Process]) -> list[psutil.Process]:
    return [each for process in processes for each in (process, *process.children())]


@contextmanager
def deployed(processes: int, by_table: bool, stage: str, tables: int, finished: int) -> Iterator[Deployment]:
    with ExitStack() as stack:
        folder, database, parts = stack.enter_context(tempfile.TemporaryDirectory()), None, {}
        if processes:
            postgres = stack.enter_context(Postgres())
            database = postgres.new_database()
        servers = [Server(folder, database=database) for _ in range(max(1, processes))]
        with servers[0].open_store() as store:
            seatings = fill(store, stage, tables, finished)
        os.sync()  # or the first commits would wait for all that was just written
        parts["server"] = [psutil.Process(stack.enter_context(server).process.pid) for server in servers]
        url = servers[0].url
        if processes:
            if not by_table:
                _load_everywhere(servers, seatings)
            nginx = stack.enter_context(Nginx(secure=False, by_table=by_table))
            nginx.serve(*servers)
            url = nginx.url
            parts["postgres"] = [psutil.Process(postgres.process.pid)]
            parts["nginx"] = [psutil.Process(nginx.process.pid)]
        yield Deployment(url, seatings, parts)


def _load_everywhere(servers: Sequence[Server], seatings: Sequence[Seating]) -> None:
    """With requests going round, each process soon holds every table. Start from there."""
    for server in servers:
        with Api(server.url) as api:
            for code, _ in seatings:
                api.seat(code).state()


async def measure(deployment: Deployment, seconds: float) -> dict[str, float]:
    pairs = [
        [Player(deployment.url, code, token) for token in tokens] for code, tokens in deployment.seatings
    ]
    players, empty, began = list(itertools.chain(*pairs)), deployment.megabytes(), time.perf_counter()
    for first in range(0, len(players), CONNECTING_AT_ONCE):
        await asyncio.gather(*(player.connect() for player in players[first : first + CONNECTING_AT_ONCE]))
    connecting = time.perf_counter() - began

    gc.disable()  # A pause in the generator would be taken for the server's.
    tally = Tally(counting_from=time.perf_counter() + WARM_UP_SECONDS)
    async with asyncio.timeout(seconds + 60), asyncio.TaskGroup() as tables:
        for seed, pair in enumerate(pairs):
            tables.create_task(play(pair, random.Random(seed), tally.counting_from + seconds, tally))
        await asyncio.sleep(tally.counting_from - time.perf_counter())
        before = deployment.cpu_seconds()
    after, full = deployment.cpu_seconds(), deployment.megabytes()
    gc.enable()
    for player in players:
        player.close()

    moves, percentiles = len(tally.delays), statistics.quantiles(tally.delays, n=100)
    return {
        "moves/s": moves / seconds,
        "p50 ms": 1000 * percentiles[49],
        "p99 ms": 1000 * percentiles[98],
        "max ms": 1000 * max(tally.delays),
        **{f"{name} CPU ms/move": 1000 * (after[name] - before[name]) / moves for name in after},
        "server MB": full,
        "KB/player": 1000 * (full - empty) / len(players),
        "s to connect": connecting,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, nargs="+", default=[500])
    parser.add_argument("--stage", choices=STAGES, nargs="+", default=["middle"])
    parser.add_argument("--finished", type=int, nargs="+", default=[0], help="finished games in the store")
    parser.add_argument(
        "--processes", type=int, default=0, help="this many on PostgreSQL; 0 is one on SQLite"
    )
    parser.add_argument("--by-table", action="store_true", help="nginx keeps each table on one process")
    parser.add_argument("--seconds", type=float, default=20, help="for each combination")
    options = parser.parse_args()
    if max(options.tables) > MOST_TABLES:
        parser.error(f"one generator can drive at most {MOST_TABLES} tables")
    with suppress(ValueError):
        hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))

    runs = itertools.product(options.tables, options.stage, options.finished)
    for index, (tables, stage, finished) in enumerate(runs):
        with deployed(options.processes, options.by_table, stage, tables, finished) as deployment:
            figures = uvloop.run(measure(deployment, options.seconds))
        if index == 0:
            print("tables", "stage", "finished", *figures, sep=" | ")
        shown = (f"{value:.{2 if 'CPU' in name else 1}f}" for name, value in figures.items())
        print(tables, stage, finished, *shown, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
