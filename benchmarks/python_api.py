"""Moves a second through `Game.legal_moves()` and `Game.play()`, deals and shuffles included.

Run as `python -m benchmarks.python_api`. The player builds whenever it can and otherwise discards at random.
Time is the processor's. With --beside, another checkout plays the same rounds, in turns with this one.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from skipbo import Game, Rules

RUNS = 15


def moves_per_second(preset: str, seeds: range) -> float:
    rules, roll = Rules.preset(preset), random.Random(seeds.start).random
    count = 0
    start = time.process_time()
    for seed in seeds:
        game = Game(rules, seed)
        while moves := game.legal_moves():
            game.play(moves[int(roll() * len(moves))] if moves[0].ends_turn else moves[0])
            count += 1
    return count / (time.process_time() - start)


def measured_in(checkout: Path, preset: str, seeds: range) -> float:
    """`moves_per_second`, in a new process that takes `skipbo` from a checkout."""
    program = f"from python_api import moves_per_second; print(moves_per_second({preset!r}, {seeds}))"
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve() / "src")}
    here = Path(__file__).parent
    return float(subprocess.check_output([sys.executable, "-c", program], cwd=here, env=environment))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30, help=f"rounds in each of {RUNS} runs")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="another version, to compare with")
    options = parser.parse_args()
    if options.beside and not (options.beside / "src" / "skipbo").is_dir():
        parser.error(f"{options.beside} has no src/skipbo")
    for preset in ("classic", "open"):
        rates, ratios = [], []
        for run in range(RUNS):
            seeds = range(run * options.rounds, (run + 1) * options.rounds)
            rates.append(measured_in(Path(__file__).parents[1], preset, seeds))
            if options.beside:
                ratios.append(rates[-1] / measured_in(options.beside, preset, seeds))
        print(f"{preset}: {median(rates):,.0f} moves/s (runs from {min(rates):,.0f} to {max(rates):,.0f})")
        if ratios:
            print(f"  {median(ratios):.2f} times the other's (from {min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
