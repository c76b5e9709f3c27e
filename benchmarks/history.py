"""Times `GET /api/history` for a player with many finished rounds, on a real server.

Run as `python -m benchmarks.history`. Half of the rounds are against bots, and half among two to six of eight
people. Those on the pages that are read have whole stocks. The older ones are short, to save time.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx

from skipbo._bots.levels import BOT_NAMES
from skipbo._tables.services.history import GAMES_LISTED
from skipbo._tables.store.database import Store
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
    for left in reversed(range(rounds)):
        played(rng, {} if left < PAGES * GAMES_LISTED else {"stock": 1}).save(store)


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
    print(f"{answer.json()['rounds']:,} rounds, {REQUESTS} requests for {PAGES} pages (target: under 100 ms)")
    print(f"first {times[0]:.0f} ms, median {median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
