"""How long the worst tables, requests and outages hold up a real server on loopback.

    python -m benchmarks.stalls

"Longest stall" is the slowest answer of /healthz, asked without a break meanwhile.
"""

import random
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import psutil

from skipbo._tables.commands import play
from tests.support.client import Api
from tests.support.planting import Draft
from tests.support.postgres import Postgres
from tests.support.server import Server


def report(name: str, server: Any, work: Callable[[], object]) -> None:
    worker, longest = threading.Thread(target=work), 0.0
    with Api(server.url) as probe:
        probe.http.get("/healthz")
        began = time.perf_counter()
        worker.start()
        while worker.is_alive():
            asked = time.perf_counter()
            probe.http.get("/healthz")
            longest = max(longest, time.perf_counter() - asked)
            worker.join(0.002)
    print(f"{name} | {1000 * (time.perf_counter() - began):.0f} | {1000 * longest:.0f}", flush=True)


def many_undos() -> Any:
    """600 moves that spare the stocks, and then a move and its undo 600 times."""
    draft = Draft(["Ann"], bots={1: "casual"}, players=["key"]).deal()
    rng = random.Random(1)
    while len(draft.table.round.events) < 600 or draft.table.turn != 0:
        legal = [str(move) for move in draft.table.round.game.legal_moves()]
        spared = [move for move in legal if not move.startswith("S")]
        draft.play(rng.choice([move for move in spared if "-B" in move] or spared or legal))
    for _ in range(600):
        draft.play_out(1).do(0, play.undo, draft.table.version, turn=True)
    return draft


def many_rounds(rounds: int) -> Any:
    draft = Draft(rules={"stock": 1}, target=10_000).deal()
    for _ in range(rounds):
        draft.play_out().do(0, play.ready)
    return draft


def on_sqlite(folder: str) -> None:
    for rounds in (150, 300, 600):
        server = Server(f"{folder}/{rounds}")
        long_match = server.save(many_rounds(rounds))
        print(f"{rounds} rounds at one table: {(server.data / 'skipbo.db').stat().st_size / 1e6:.1f} MB")
    undone, finished = server.save(many_undos()), server.plant(rules={"players": 2}, play_out=9999)
    print("what | ms | longest stall, ms")
    with server, Api(server.url, headers={"X-Player": "key"}) as api:
        for name, path in {
            "list the games": "/games",
            "load 600 moves and 600 undos": f"/tables/{undone.code}",
            "its events": f"/tables/{undone.code}/log",
            "load 600 rounds": f"/tables/{long_match.code}",
            "the API's description": "/openapi.json",
            "a replay": f"/tables/{finished.code}/replays/1",
            "the first review, which loads the search": f"/tables/{finished.code}/reviews/1",
            "a hard puzzle": "/puzzles/2026-01-01/hard",
        }.items():
            report(name, server, partial(lambda path: api.http.get(f"/api{path}").raise_for_status(), path))


def on_frozen_postgres(folder: str) -> None:
    with Postgres() as postgres, Server(folder, database=postgres.new_database()) as server:
        main = psutil.Process(postgres.process.pid)
        processes = [main, *main.children()]
        for process in processes:
            process.suspend()
        try:
            with Api(server.url) as api:
                for attempt in range(3):
                    report(
                        f"/readyz with PostgreSQL frozen, {attempt + 1}",
                        server,
                        partial(api.http.get, "/readyz"),
                    )
                    time.sleep(1.2)
            began = time.perf_counter()
            server.stop()
            print(f"shutdown with PostgreSQL frozen | {1000 * (time.perf_counter() - began):.0f} |")
        finally:
            for process in processes:
                process.resume()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        on_sqlite(temporary)
        on_frozen_postgres(temporary)
