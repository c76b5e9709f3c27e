"""Times a long history on a real server: reading a page of it, and others' moves while it is deleted.

Run as `python -m benchmarks.history`. Half of the rounds are against bots, and half among two to six of eight
people. Those on the pages that are read have whole stocks. The older ones are short, to save time. A tenth
are games at one table, with chat.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import httpx

from skipbo._app.history import GAMES_LISTED
from skipbo._bots.levels import BOT_NAMES
from skipbo._store import erasing
from skipbo._store.database import Store
from skipbo._tables.commands import play
from tests.support.client import Api, good_move
from tests.support.planting import Draft
from tests.support.server import Server

PLAYER = "Ann"
FAMILY = ["Ben", "Cy", "Di", "Eve", "Finn", "Gus", "Hal"]
PAGES = 5
REQUESTS = 30


def played(rng: random.Random, rules: dict[str, int]) -> Draft:
    if rng.random() < 0.5:
        names, bots = [PLAYER], {seat + 1: rng.choice(BOT_NAMES) for seat in range(rng.randint(1, 3))}
    else:
        names, bots = [PLAYER, *rng.sample(FAMILY, rng.randint(1, 5))], {}
        rng.shuffle(names)
    draft: Draft = Draft(names, bots=bots, players=names, rules=rules).deal(rng.getrandbits(64)).play_out()
    return draft


def fill(store: Store, rounds: int) -> None:
    rng = random.Random(1)
    family = Draft(
        [PLAYER, FAMILY[0]], players=[PLAYER, FAMILY[0]], rules={"stock": 3}, title="Sundays"
    ).deal()
    for game in range(rounds // 10):
        (family.do(0, play.ready) if game else family).do(0, play.say, "Good luck").play_out().save(store)
    for left in reversed(range(rounds - rounds // 10)):
        played(rng, {} if left < PAGES * GAMES_LISTED else {"stock": 1}).save(store)


def moves(server: Server, while_: Callable[[], bool]) -> list[float]:
    """The milliseconds that each takes, at a table of strangers."""
    times = []
    with Api(server.url) as api:
        seats = [host := api.create("Stranger", target=10_000), api.join(host.code)]
        host.do("/start")
        while while_():
            state = seats[0].state()
            if state["result"]:
                seats[0].do("/next")
                continue
            mover = seats[state["view"]["turn"]]
            move = good_move(mover.state())
            began = time.perf_counter()
            mover.do("/moves", version=state["version"], move=move)
            times.append(1000 * (time.perf_counter() - began))
    return times


def time_deleting(server: Server, client: httpx.Client) -> None:
    def delete() -> float:
        time.sleep(1)
        began = time.perf_counter()
        client.delete("/api/history").raise_for_status()
        return 1000 * (time.perf_counter() - began)

    def is_under_way() -> bool:
        with store.reading() as connection:
            return not deleting.done() or erasing.has_ids_to_drop(connection)

    until = time.monotonic() + 10
    before = moves(server, lambda: time.monotonic() < until)
    with server.open_store() as store, ThreadPoolExecutor(1) as thread:
        began, deleting = time.monotonic(), thread.submit(delete)
        during = moves(server, is_under_way)
    print(f"deleted in {deleting.result():.0f} ms, and cleared up in {time.monotonic() - began - 1:.0f} s")
    for when, times in (("before", before), ("meanwhile", during)):
        print(f"{len(times):,} moves {when}: median {median(times):.0f} ms, slowest {max(times):.0f} ms")
    print("(target: no move over 100 ms)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--database", help="the URL of an empty PostgreSQL database (default: SQLite)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), database=options.database) as server:
        with server.open_store() as store:
            fill(store, options.rounds)
        with httpx.Client(base_url=server.url, headers={"X-Player": PLAYER}, trust_env=False) as client:
            client.get("/api/history", headers={"X-Player": "nobody"})  # A server's first request is slow.
            times, older = [], None
            for number in range(1, REQUESTS + 1):
                began = time.perf_counter()
                answer = client.get("/api/history", params={"before": older} if older else None)
                times.append(1000 * (time.perf_counter() - began))
                older = answer.raise_for_status().json()["older"] if number % PAGES else None
            print(f"{answer.json()['rounds']:,} rounds, {REQUESTS} requests for {PAGES} pages")
            print(f"first {times[0]:.0f} ms, median {median(times):.0f} ms, slowest {max(times):.0f} ms")
            print("(target: under 100 ms)")
            time_deleting(server, client)


if __name__ == "__main__":
    main()
