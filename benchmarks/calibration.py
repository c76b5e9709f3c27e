"""Whether the predicted chance of winning comes true: `python -m benchmarks.calibration`.

Experts play each other. The chance that each gives itself as it ends a turn goes into one of ten bins, and
each bin's mean is set against how often those seats went on to win.
"""

import argparse

import numpy as np

from skipbo._arena.compiled_bot import CompiledBot
from skipbo._engine.game import Game
from skipbo._engine.rules import PRESET_NAMES, Rules

BINS = 10


def measure(rules: Rules, rounds: int, first_seed: int) -> str:
    expert = CompiledBot("expert")
    totals = np.zeros((rounds, 3, BINS))  # for each round: predictions made, their sum, and wins
    blocked = 0
    for index in range(rounds):
        game = Game(rules, first_seed + index)
        predictions = []
        while not (result := game.result):
            seat, moves = game.turn, expert.next_moves(game)
            if moves[-1].ends_turn:
                predictions.append((seat, expert.chance))
            for move in moves:
                game.play(move)
        blocked += result.blocked
        for seat, chance in predictions:
            totals[index, :, min(BINS - 1, int(chance * BINS))] += 1, chance, seat in result.winners

    counts, predicted, won = totals.sum(axis=0)
    gaps = (won - predicted) / counts
    # Predictions within a round share its outcome, so the interval counts rounds.
    margins = 1.96 * np.sqrt(((totals[:, 2] - totals[:, 1] - gaps * totals[:, 0]) ** 2).sum(axis=0)) / counts
    worst = np.abs(gaps).argmax()
    each = " ".join(f"{100 * gap:+.1f}" for gap in gaps)
    return f"{each} | {100 * abs(gaps[worst]):.1f} ± {100 * margins[worst]:.1f} | {blocked}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=2026_000_000)
    options = parser.parse_args()
    print("| rules | won minus predicted in each bin, in points | largest gap | blocked |")
    for preset in PRESET_NAMES:
        for players in (2, 4):
            row = measure(Rules.preset(preset, players=players), options.rounds, options.seed)
            print(f"| {preset}, {players} players | {row} |", flush=True)


if __name__ == "__main__":
    main()
