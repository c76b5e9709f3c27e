"""Train by self-play: `python -m training.train`. Run it again to go on from the last checkpoint."""

import argparse
import math
import os
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from skipbo._bots.compiled.rng import new_rng
from skipbo._bots.evaluation.network import HIDDEN, WIDTH, Network, aligned
from skipbo._bots.tree import Budget, new_evaluator, new_workspace
from skipbo._engine.states import empty_state
from training import learning, schedule, selfplay
from training.checkpoint import Pupil, Run, load_run, save_run
from training.curriculum import draw_rules
from training.learning import Pace, as_network
from training.luck import new_gauge
from training.selfplay import Lessons

BUDGET = Budget(width=30, nodes=400, endings=2, forced_win=500, noise=0.0)
SHARES = 8  # of a generation; fixed, so that the result does not depend on the number of cores
LESSONS_PER_SHARE = 6000
REMEMBERED = 5 * SHARES * LESSONS_PER_SHARE  # the latest lessons, from which each generation learns
CHECKPOINT_EVERY = 20


def play_share(
    player: Network, forecaster: Network, trace: float, seed: tuple[int, ...]
) -> tuple[Lessons, Lessons, int]:
    """Some rounds of self-play: the lessons for each network, and how many rounds they were."""
    generator, rng = np.random.default_rng(seed), new_rng(*seed)
    tree, evaluator = new_workspace(player, BUDGET, compiled=True)
    gauge = new_gauge(new_evaluator(forecaster, compiled=True))
    lessons, forecasts = selfplay.new_lessons(LESSONS_PER_SHARE), selfplay.new_lessons(LESSONS_PER_SHARE)
    trail = selfplay.new_trail()
    count = rounds = 0
    while count < LESSONS_PER_SHARE:
        state = np.array(empty_state(draw_rules(generator)), np.int32)
        count += selfplay.practise(
            state, tree, evaluator, BUDGET, gauge, rng, lessons, forecasts, count, trail, trace
        )
        rounds += 1
    return lessons.head(count), forecasts.head(count), rounds


def learn(pupil: Pupil, pace: Pace, batch: int, seed: tuple[int, ...]) -> float:
    """Returns the root of the mean squared error."""
    optimiser, lessons = pupil
    order = np.random.default_rng(seed).permutation(np.flatnonzero(lessons.sides))[: pace.lessons]
    order = order[: len(order) - len(order) % batch]
    if not len(order):
        return 0.0
    evaluator = new_evaluator(as_network(optimiser.weights), compiled=True)
    back = aligned(np.zeros(WIDTH + HIDDEN))
    gradient = as_network(optimiser.gradient)
    return math.sqrt(learning.study(optimiser, evaluator, gradient, lessons, order, batch, pace, back))


def remember(pupil: Pupil, shares: Iterable[Lessons]) -> Pupil:
    columns = zip(pupil.lessons, *shares, strict=True)
    return pupil._replace(lessons=Lessons._make(np.concatenate(parts)[-REMEMBERED:] for parts in columns))


def run_generation(run: Run, pool: ThreadPoolExecutor, options: argparse.Namespace) -> tuple[Run, float]:
    """Play one generation while those before it are learned. Also returns the player's error."""
    generation, seed = run.generations, (options.seed, run.generations)
    player, forecaster = (
        as_network(aligned(each.optimiser.average)) for each in (run.player, run.forecaster)
    )
    pace = schedule.player_pace(generation, options.generations)
    error = pool.submit(learn, run.player, pace, options.batch, seed)
    forecasting = pool.submit(
        learn, run.forecaster, schedule.forecaster_pace(generation), options.batch, seed
    )
    play = partial(play_share, player, forecaster, options.trace)
    lessons, forecasts, rounds = zip(
        *pool.map(play, [(*seed, share) for share in range(SHARES)]), strict=True
    )
    forecasting.result()
    pupils = remember(run.player, lessons), remember(run.forecaster, forecasts)
    return Run(generation + 1, run.rounds + sum(rounds), *pupils), error.result()


def train(options: argparse.Namespace) -> None:
    options.folder.mkdir(parents=True, exist_ok=True)
    run = load_run(options.folder, options.seed)
    first, began = run.generations, time.monotonic()
    with ThreadPoolExecutor(options.jobs) as pool:
        while run.generations < options.generations:
            run, error = run_generation(run, pool, options)
            left = options.generations - run.generations
            if run.generations % CHECKPOINT_EVERY == 0 or not left:
                save_run(options.folder, run)
                minutes = (time.monotonic() - began) / (run.generations - first) * left / 60
                print(
                    f"generation {run.generations}/{options.generations}: {run.rounds:,} rounds, "
                    f"error {error:.4f}, about {minutes:.0f} minutes to go",
                    flush=True,
                )
    print(f"The weights are in {options.folder / 'weights.npz'}")


def parse_options(arguments: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--folder", type=Path, default=Path("training/runs/main"), help="for checkpoints")
    parser.add_argument("--seed", type=int, default=1, help="the same seed and options repeat a run")
    parser.add_argument("--generations", type=int, default=440, help="of about 48,000 lines each")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="threads")
    parser.add_argument("--trace", type=float, default=0.65, help="lambda of TD(lambda)")
    parser.add_argument("--batch", type=int, default=512, help="lessons for each step")
    return parser.parse_args(arguments)


if __name__ == "__main__":
    train(parse_options())
