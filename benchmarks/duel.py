"""One searching bot against a table of another: `python -m benchmarks.duel master baseline`.

`baseline` is the first release's `expert`. A name can change parts of its `Budget`, as in `expert,holding=0`.
Each deal is played from every seat. Training never uses these seeds; tune on another --seed.
"""

import argparse
import sys
from itertools import groupby

import numpy as np

from benchmarks.baseline import searcher
from skipbo._engine.rules import PRESET_NAMES, Rules
from training.rounds import Floats, Searcher, play_round

REPORT_EVERY = 240  # rounds; whole deals at any table


def named(text: str) -> Searcher:
    name, *changes = text.split(",")
    evaluator, budget = searcher(name)
    for field, value in (change.split("=") for change in changes):
        budget = budget._replace(**{field: type(getattr(budget, field))(value)})
    return Searcher(evaluator, budget)


def measure(rules: Rules, first: Searcher, others: Searcher, rounds: int, seed: int) -> str:
    sides = len(rules.sides)
    play_round(rules, [others] * rules.players, seed)  # so that compiling is not timed
    results = np.zeros((-(-rounds // sides), 2))  # for each deal: the wins, and those less luck
    seconds, held, longest = [], [], 0
    for deal, result in enumerate(results):
        for seat in range(sides):
            table = [first if at % sides == seat else others for at in range(rules.players)]
            wins, luck, turns = play_round(rules, table, seed, deal)
            result += np.array([wins[seat], wins[seat] - luck[seat]]) / sides
            seconds += [turn.seconds for turn in turns if turn.seat == seat]
            holds = [turn.held for turn in turns if turn.seat == seat]
            held.append(any(holds))
            longest = max([longest, *(sum(run) for _, run in groupby(holds))])
        if len(held) % REPORT_EVERY == 0:
            print(f"after {len(held)} rounds:", *rates(results[: deal + 1]), sep="  ", file=sys.stderr)
    times = f"{1000 * np.mean(seconds):.1f} ms, {1000 * np.quantile(seconds, 0.99):.0f} ms"
    holding = f"{np.mean(held):.1%}, {longest}"
    return " | ".join([str(len(held)), *rates(results), times, holding])


def rates(results: Floats) -> list[str]:
    means, margins = results.mean(axis=0), 1.96 * results.std(axis=0, ddof=1) / len(results) ** 0.5
    return [f"{mean:.1%} ± {100 * margin:.1f}" for mean, margin in zip(means, margins, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=named)
    parser.add_argument("others", type=named)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--presets", nargs="+", choices=PRESET_NAMES, default=PRESET_NAMES[:2])
    parser.add_argument("--players", nargs="+", type=int, choices=range(2, 7), default=[2, 4])
    parser.add_argument("--teams", action="store_true", help="play as pairs; give --players 4 or 6")
    options = parser.parse_args()
    print(
        "| rules | rounds | the first wins | less luck | its turn: mean, p99 "
        "| it holds a stock card back: in rounds, most turns running |"
    )
    for players in options.players:
        for preset in options.presets:
            rules = Rules.preset(preset, players=players, teams=options.teams)
            row = measure(rules, options.first, options.others, options.rounds, options.seed)
            print(f"| {preset}, {players} players | {row} |", flush=True)


if __name__ == "__main__":
    main()
