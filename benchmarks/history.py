"""Times `GET /api/history` for a player with many finished rounds, on a real server.

Run as `python -m benchmarks.history`. The rounds are drawn from a pool of whole games: half against bots, and
half among two to six of eight people, in any order of seats.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx
import sqlalchemy as sa

from skipbo._bots.levels import BOT_NAMES
from skipbo._tables.store import schema
from skipbo._tables.store.database import Store
from tests.support.planting import Draft
from tests.support.server import Server

PLAYER = "Ann"
FAMILY = ["Ben", "Cy", "Di", "Eve", "Finn", "Gus", "Hal"]
POOL = 500
REQUESTS = 30


def play(store: Store, rng: random.Random) -> None:
    if rng.random() < 0.5:
        names, bots = [PLAYER], {seat + 1: rng.choice(BOT_NAMES) for seat in range(rng.randint(1, 3))}
    else:
        names, bots = [PLAYER, *rng.sample(FAMILY, rng.randint(1, 5))], {}
        rng.shuffle(names)
    Draft(names, bots=bots, players=names).deal(rng.getrandbits(64)).play_out().save(store)


def fill(store: Store, rounds: int) -> None:
    """Play the pool, and store it over and over as later deals of the same tables."""
    rng = random.Random(1)
    for _ in range(min(POOL, rounds)):
        play(store, rng)
    with store.writing() as connection:
        for deal in range(2, rounds // POOL + 1):
            for table in (schema.rounds, schema.round_seats):
                changed = {"deal": sa.literal(deal), "finished": table.c.finished + 3600 * deal}
                copies = sa.select(*(changed.get(each.name, each) for each in table.c))
                connection.execute(table.insert().from_select([*table.c], copies.where(table.c.deal == 1)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--database", help="the URL of an empty PostgreSQL database (default: SQLite)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), database=options.database) as server:
        with server.open_store() as store:
            fill(store, options.rounds)
        with httpx.Client(base_url=server.url, headers={"X-Player": PLAYER}, trust_env=False) as client:
            times, older = [], None
            for _ in range(REQUESTS):
                began = time.perf_counter()
                answer = client.get("/api/history", params={"before": older} if older else None)
                times.append(1000 * (time.perf_counter() - began))
                older = answer.raise_for_status().json()["older"]
    print(f"{answer.json()['rounds']:,} rounds, {REQUESTS} pages in turn (target: under 100 ms)")
    print(f"first {times[0]:.0f} ms, median {median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
