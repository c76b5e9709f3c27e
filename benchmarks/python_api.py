"""Moves a second through `Game.legal_moves()` and `Game.play()`, deals and shuffles included.

Run as `python -m benchmarks.python_api`. The player builds whenever it can and otherwise discards at random.
"""

import argparse
import random
import statistics
import time

from skipbo import Game, Rules

TARGET = 70_000


def moves_per_second(rules: Rules, seeds: range) -> float:
    roll = random.Random(seeds.start).random
    count = 0
    start = time.perf_counter()
    for seed in seeds:
        game = Game(rules, seed)
        while moves := game.legal_moves():
            game.play(moves[int(roll() * len(moves))] if moves[0].ends_turn else moves[0])
            count += 1
    return count / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100, help="rounds in each of five runs")
    rounds = parser.parse_args().rounds
    for preset in ("classic", "open"):
        runs = [range(run * rounds, (run + 1) * rounds) for run in range(5)]
        rates = [moves_per_second(Rules.preset(preset), seeds) for seeds in runs]
        spread = f"runs from {min(rates):,.0f} to {max(rates):,.0f}"
        print(f"{preset}, two players: {statistics.median(rates):,.0f} moves/s ({spread})")
    print(f"target for classic: {TARGET:,} moves/s")


if __name__ == "__main__":
    main()
