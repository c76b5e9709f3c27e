"""Checks the coach over many rounds: luck, the order of the levels, hints against `expert`, and speed.

Run as `python -m benchmarks.coach`. Each level plays against `expert`, who fills the other seats, and every
deal is played once from each seat. All intervals are 95%.
"""

import argparse
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from math import sqrt
from statistics import fmean, median, stdev
from typing import NamedTuple

from skipbo import Game, Rules
from skipbo._arena.intervals import win_interval
from skipbo._bots.levels import make_bot
from skipbo._bots.planner import best_search
from skipbo._coach.decisions import least_shrinkage
from skipbo._coach.hints import hint
from skipbo._coach.review import review
from skipbo._engine.game import record_of
from skipbo._engine.record import default_names
from skipbo._engine.rules import PRESET_NAMES

LEVELS = ("beginner", "casual", "strong", "expert")  # the coach cannot judge a better player than itself
HINTS = "hints"  # in place of a level: someone who plays every hint's whole line
FIRST_SEED = 5 * 10**12  # used for nothing else


class Measured(NamedTuple):
    """One player's means over the rounds of one deal."""

    won: float
    luck: float
    given_away: float
    mistakes: float
    slowest_review: float


def play(rules: Rules, seed: int, player: str, seat: int) -> Game:
    game = Game(rules, seed, starter=0)
    while not game.result:
        view = game.view(game.turn)
        if game.turn == seat and player == HINTS:
            line = hint(view, default_names(rules), wait=True).line
        else:
            line = (make_bot(player if game.turn == seat else "expert").choose(view),)
        for move in line:
            game.play(move)
    return game


def measure(rules: Rules, player: str, seed: int) -> Measured:
    rounds, slowest = [], 0.0
    for seat in range(rules.players):
        game = play(rules, seed, player, seat)
        began = time.perf_counter()
        reviewed = review(record_of(game))
        slowest = max(slowest, time.perf_counter() - began)
        side = reviewed["sides"][seat]
        rounds.append((side["end"], side["luck"], side["given_away"], reviewed["seats"][seat]["mistakes"]))
    won, luck, given_away, mistakes = map(fmean, zip(*rounds, strict=True))
    return Measured(won, luck, given_away, mistakes, slowest)


def points(chances: Sequence[float]) -> str:
    return f"{100 * fmean(chances):+.1f} ± {196 * stdev(chances) / sqrt(len(chances)):.1f}"


def report(rules: Rules, results: dict[str, list[Measured]]) -> None:
    print(f"{'player':<10}{'wins':>24}{'luck, points':>16}{'given away':>16}{'mistakes':>10}")
    for player, deals in results.items():
        low, high = win_interval([deal.won for deal in deals])
        wins = f"{fmean(deal.won for deal in deals):.1%} ({low:.1%} to {high:.1%})"
        lucky, lost = points([deal.luck for deal in deals]), points([deal.given_away for deal in deals])
        print(f"{player:<10}{wins:>24}{lucky:>16}{lost:>16}{fmean(deal.mistakes for deal in deals):>10.1f}")
    lost_by_level = [fmean(deal.given_away for deal in results[level]) for level in LEVELS]
    in_order = all(weaker > stronger for weaker, stronger in pairwise(lost_by_level))
    print(f"levels in order by chance given away: {'yes' if in_order else 'NO'}")
    print(f"a player as good as expert wins {1 / rules.players:.1%}")
    times = [deal.slowest_review for deals in results.values() for deal in deals]
    print(f"slowest review of each deal: median {median(times):.2f} s, most {max(times):.2f} s (target 3 s)")

    # Between equals luck cancels whatever the coach does, so only the weaker levels can show a bias.
    weaker = [deal for level in LEVELS[:-1] for deal in results[level]]
    luck, given_away = [deal.luck for deal in weaker], fmean(deal.given_away for deal in weaker)
    now = least_shrinkage(rules)
    print(f"mean luck of the weaker levels: {points(luck)} points")
    print(f"t is {now:.2f}; about {now * (1 - fmean(luck) / given_away):.2f} would make that zero")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400, help="for each player and preset (default 400)")
    parser.add_argument("--players", type=int, default=2, choices=range(2, 7))
    parser.add_argument("--preset", choices=PRESET_NAMES, help="only this one")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    parser.add_argument("--seed", type=int, default=0, help="picks another set of deals")
    options = parser.parse_args()
    first = FIRST_SEED + options.seed * 10**6
    seeds = range(first, first + max(2, options.rounds // options.players))
    judge = best_search(wait=True).judge
    print(f"judge {judge}, {len(seeds) * options.players} rounds for each player and preset\n")

    with ProcessPoolExecutor(options.jobs, initializer=best_search, initargs=(True,)) as pool:
        for preset in [options.preset] if options.preset else PRESET_NAMES:
            rules = Rules.preset(preset, players=options.players)
            results = {
                player: list(pool.map(partial(measure, rules, player), seeds)) for player in (*LEVELS, HINTS)
            }
            print(f"{preset}, {rules.players} players")
            report(rules, results)
            print(flush=True)


if __name__ == "__main__":
    main()
