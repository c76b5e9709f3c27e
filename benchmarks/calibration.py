"""Whether the predicted chance of winning comes true: `python -m benchmarks.calibration`.

Experts play each other. The chance that each gives itself as it ends a turn goes into one of ten bins, and
each bin's mean is set against how often those seats went on to win, less the luck that followed.
"""

import argparse

import numpy as np

from benchmarks.baseline import searcher
from skipbo._engine.rules import PRESET_NAMES, Rules
from training.rounds import Floats, play_round

BINS = 10
WIDEST_MARGIN = 0.02  # a bin with a wider interval has too few rounds to tell


def measure(rules: Rules, name: str, rounds: int, seed: int) -> str:
    seats = [searcher(name)] * rules.players
    totals = np.zeros((3, rounds, BINS))  # predictions made; wins less predictions; the same, less luck
    for index in range(rounds):
        wins, luck, turns = play_round(rules, seats, seed, index)
        for turn in turns:
            gap, later_luck = wins[turn.seat] - turn.chance, luck[turn.seat] - turn.luck
            totals[:, index, min(BINS - 1, int(turn.chance * BINS))] += 1, gap, gap - later_luck

    counts, raw, corrected = totals
    gaps, margins = means(corrected, counts)
    each = " ".join(f"{100 * gap:+.1f}±{100 * wide:.1f}" for gap, wide in zip(gaps, margins, strict=True))
    worst = np.where(margins <= WIDEST_MARGIN, np.abs(gaps), 0).argmax()
    lean = means(-corrected.sum(axis=1), counts.sum(axis=1))
    raw_gaps, raw_margins = means(raw, counts)
    raw_worst = np.abs(raw_gaps).argmax()
    cells = (gaps[worst], margins[worst]), (raw_gaps[raw_worst], raw_margins[raw_worst]), lean
    return " | ".join([each, *(f"{100 * mean:+.1f} ± {100 * margin:.1f}" for mean, margin in cells)])


def means(sums: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """With their 95% margins. Predictions within a round share its outcome, so those count rounds."""
    total = np.maximum(counts.sum(axis=0), 1)
    mean = sums.sum(axis=0) / total
    return mean, 1.96 * np.sqrt(((sums - mean * counts) ** 2).sum(axis=0)) / total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--bot", choices=["expert", "baseline"], default="expert")
    parser.add_argument("--presets", nargs="+", choices=PRESET_NAMES, default=PRESET_NAMES)
    parser.add_argument("--players", nargs="+", type=int, choices=range(2, 7), default=[2, 4])
    options = parser.parse_args()
    print(
        "| rules | won less predicted in each bin, in points | largest gap | with the luck left in | lean |"
    )
    for players in options.players:
        for preset in options.presets:
            row = measure(Rules.preset(preset, players=players), options.bot, options.rounds, options.seed)
            print(f"| {preset}, {players} players | {row} |", flush=True)


if __name__ == "__main__":
    main()
