"""Checks that a bot playing as a person is matched to its own level after ten rounds.

Run as `python -m benchmarks.rating`. With `--fit`, it prints the tables of `_coach/rating.py` instead, from
other deals. All intervals are 95%.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from itertools import accumulate, pairwise
from math import log10
from statistics import fmean, median

from skipbo import Game, Rules, arena
from skipbo._arena.intervals import win_interval
from skipbo._arena.players import BuiltInPlayer
from skipbo._bots.names import BOT_NAMES
from skipbo._coach.decisions import evaluate, segments
from skipbo._coach.rating import RATINGS, Play, Rating, ends_rated_turn, loss, rate
from skipbo._engine.moves import Move
from skipbo._engine.presets import closest_preset
from skipbo._engine.rules import PRESET_NAMES

ROUNDS = 10
FIRST_SEED, FIRST_SEED_TO_FIT = 6 * 10**12, 7 * 10**12  # used for nothing else
_player = cache(partial(BuiltInPlayer, compiled=True))


def play(rules: Rules, bots: Sequence[str], seed: int) -> tuple[Game, list[tuple[int, Move]]]:
    """A whole round, and each move with its seat."""
    game, moves = Game(rules, seed), []
    while not game.result:
        for move in _player(bots[game.turn]).next_moves(game):
            moves.append((game.turn, move))
            game.play(move)
    return game, moves


def judged(rules: Rules, seed: int, moves: Sequence[tuple[int, Move]]) -> Play:
    """As a review does, but for the first seat alone."""
    every = segments(Game(rules, seed), [move for _, move in moves])
    own = [evaluate(segment, wait=True) for segment in every if segment.views[0].turn == 0]
    return Play(closest_preset(rules), sum(map(loss, own)), sum(map(ends_rated_turn, own)))


def one_round(rules: Rules, level: str, opponent: str, seed: int) -> Play:
    return judged(rules, seed, play(rules, [level] + [opponent] * (rules.players - 1), seed)[1])


def person(rules: Rules, level: str, first_seed: int) -> Rating | None:
    """They begin against `casual`, and then play whoever is suggested."""
    plays: list[Play] = []
    for seed in range(first_seed, first_seed + ROUNDS):
        so_far = rate(plays)
        plays.append(one_round(rules, level, so_far["level"] if so_far else "casual", seed))
    return rate(plays)


def share(hits: Sequence[bool]) -> str:
    low, high = win_interval(hits)
    return f"{fmean(hits):.0%} ({low:.0%} to {high:.0%})"


def check(pool: Executor, people: int, players: int) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + ROUNDS * people, ROUNDS)
    matched: dict[tuple[str, str], list[bool]] = {}
    for level in BOT_NAMES:
        found: list[Rating] = []
        for preset in PRESET_NAMES:
            rules = Rules.preset(preset, players=players)
            ratings = [each for each in pool.map(partial(person, rules, level), seeds) if each]
            matched[level, preset] = [each["level"] == level for each in ratings]
            found += ratings
        print(f"{level}: matched {share([each['level'] == level for each in found])}")
        print(f"  as {dict(Counter(each['level'] for each in found))}")
        print(
            "  rating {}, margin {}".format(
                *(median(each[key] for each in found) for key in ("value", "margin"))
            )
        )
        if level in RATINGS:
            within = [abs(each["value"] - RATINGS[level]) <= each["margin"] for each in found]
            print(f"  {RATINGS[level]} is within the margin: {share(within)}", flush=True)
    for name, presets in [*((preset, [preset]) for preset in PRESET_NAMES), ("all", PRESET_NAMES)]:
        every, but_master = (
            share([hit for level in levels for preset in presets for hit in matched[level, preset]])
            for levels in (BOT_NAMES, RATINGS)
        )
        print(f"{name}: {every}; without master {but_master} (target 80%)")


def lead(preset: str, rounds: int, pair: tuple[str, str]) -> float:
    """Of the second over the first, in Elo points."""
    report = arena({level: level for level in pair}, Rules.preset(preset), rounds, FIRST_SEED_TO_FIT)
    weaker, stronger = (each["win_rate"] for each in report.to_dict()["bots"])
    return 400 * log10(stronger / weaker)


def fit(pool: Executor, rounds: int) -> None:
    seeds, ladders = range(FIRST_SEED_TO_FIT, FIRST_SEED_TO_FIT + rounds), []
    for preset in PRESET_NAMES:
        ladders.append(
            [*accumulate(pool.map(partial(lead, preset, 4 * rounds), pairwise(RATINGS)), initial=1000)]
        )
        rules = Rules.preset(preset)
        plays = [list(pool.map(partial(one_round, rules, level, level), seeds)) for level in RATINGS]
        losses = [sum(each.loss for each in all_) / sum(each.turns for each in all_) for all_ in plays]
        print(f"{preset}: loss a turn {[round(each, 3) for each in losses]}")
        print(f"  arena {[round(each) for each in ladders[-1]]}", flush=True)
    print("RATINGS =", {level: round(fmean(each)) for level, *each in zip(RATINGS, *ladders, strict=True)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=20, help="for each level and preset (default 20)")
    parser.add_argument(
        "--players", type=int, default=2, choices=range(2, 7), help="at those people's tables"
    )
    parser.add_argument("--fit", type=int, nargs="?", const=300, metavar="ROUNDS", help="(default 300)")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        if options.fit:
            fit(pool, options.fit)
        else:
            check(pool, options.people, options.players)


if __name__ == "__main__":
    main()
