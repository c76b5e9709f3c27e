"""Checks that the tour gets harder, how long its stages take, and that every star can be had.

Run as `python -m benchmarks.tour`. `casual` is the yardstick. The stars are tried for by `strong`, which is
no match for the coach, so it earns the third as a person would. All intervals are 95%.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import groupby
from statistics import correlation, fmean, median

from benchmarks.rating import judged, play, share
from skipbo._people.tour import STAGES, Stage

FIRST_SEED = 8 * 10**12  # used for nothing else
# Seconds: a guess for a person's move and their pause before a turn, and the page's pace for a bot's move.
OWN_MOVE, OWN_TURN, BOTS_MOVE = 3, 6, 0.66


def yardstick(stage: Stage, seed: int) -> tuple[bool, float]:
    """Whether it won, and the minutes that a person would have taken."""
    game, moves = play(stage.rules, [bot or "casual" for bot in stage.bots], seed)
    seconds = sum(BOTS_MOVE if seat else OWN_MOVE + OWN_TURN * move.ends_turn for seat, move in moves)
    return bool(game.result and 0 in game.result.winners), seconds / 60


def stars(stage: Stage, seed: int) -> tuple[bool, bool]:
    """Whether it won, which a bot does without help, and whether it played well."""
    game, moves = play(stage.rules, [bot or "strong" for bot in stage.bots], seed)
    return bool(game.result and 0 in game.result.winners), judged(stage.rules, seed, moves).beats(stage.par)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=120, help="for each stage; a quarter as many for stars")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    options = parser.parse_args()
    seeds, wins = range(FIRST_SEED, FIRST_SEED + options.rounds), []
    with ProcessPoolExecutor(options.jobs) as pool:
        for name, stages in groupby(STAGES, lambda stage: stage.chapter):
            in_chapter: list[bool] = []
            for stage in stages:
                won, minutes = zip(*pool.map(partial(yardstick, stage), seeds), strict=True)
                tries = pool.map(partial(stars, stage), seeds[: len(seeds) // 4])
                wins.append(fmean(won))
                in_chapter += won
                earned = "wins {:.0%}, plays well {:.0%}".format(*map(fmean, zip(*tries, strict=True)))
                print(
                    f"{len(wins):>2} {stage.id:<36}{share(won)}, {median(minutes):4.1f} min; strong {earned}"
                )
            print(f"{name}: {share(in_chapter)}\n", flush=True)
    print(f"correlation of stage and wins: {correlation(range(len(STAGES)), wins):.2f}")


if __name__ == "__main__":
    main()
