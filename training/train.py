"""Train by self-play: `python -m training.train`. Run it again to go on from the last checkpoint."""

import argparse
import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from skipbo._bots.dice import new_dice
from skipbo._bots.network import HIDDEN, WIDTH, Network, save_network
from skipbo._bots.tree import Effort, new_workspace
from skipbo._engine.states import empty_state
from training import learning, selfplay
from training.curriculum import draw_rules
from training.learning import Optimiser, Pace, as_network
from training.selfplay import Lessons

EFFORT = Effort(width=30, nodes=400, tidied=2, proof=500, blur=0.0)
ROUGH_EFFORT = EFFORT._replace(width=7, nodes=40)  # quicker, but it misses long chains
ROUGH_GENERATIONS = 220
SHARES = 8  # of a generation; fixed, so that the result does not depend on the number of cores
LESSONS_PER_SHARE = 6000
EXPLORE_ONE_IN = 100
REMEMBERED = 5 * SHARES * LESSONS_PER_SHARE  # the latest lessons, from which each generation learns
CHECKPOINT_EVERY = 20


def play_share(network: Network, effort: Effort, trace: float, seed: tuple[int, ...]) -> tuple[Lessons, int]:
    """Some rounds of self-play: their lessons, and how many rounds they were."""
    generator, dice = np.random.default_rng(seed), new_dice(*seed)
    tree, judge = new_workspace(network, effort, compiled=True)
    lessons, trail = selfplay.new_lessons(LESSONS_PER_SHARE), selfplay.new_trail()
    count = rounds = 0
    while count < LESSONS_PER_SHARE:
        state = np.array(empty_state(draw_rules(generator)), np.int32)
        count += selfplay.practise(
            state, tree, judge, effort, dice, lessons, count, trail, EXPLORE_ONE_IN, trace
        )
        rounds += 1
    return Lessons._make(column[:count] for column in lessons), rounds


def pace_at(generation: int, generations: int) -> Pace:
    """Large steps find the shape of the game. Luck dwarfs the gaps between lines, so small ones follow."""
    if generation < ROUGH_GENERATIONS:
        rate = 6e-4 * min((generation + 1) / 3, 1) / (1 + generation / 30)
        return Pace(rate, shrinking=0.15, averaging=0.04 / (1 + generation))
    done = generation - ROUGH_GENERATIONS
    rate = 2e-4 * min(1, 0.1 + 5 * (1 - generation / generations)) / (1 + done / 60)
    return Pace(rate, shrinking=0.15, averaging=0.025 / (20 + done))


def learn(optimiser: Optimiser, lessons: Lessons, generation: int, options: argparse.Namespace) -> float:
    """Returns the mean squared error."""
    generator = np.random.default_rng((options.seed, generation))
    judged = np.flatnonzero(lessons.sides)
    order = generator.permutation(judged)[: 2 * SHARES * LESSONS_PER_SHARE]
    order = order[: len(order) - len(order) % options.batch]
    pace = pace_at(generation, options.generations)
    _, judge = new_workspace(as_network(optimiser.weights), EFFORT, compiled=True)
    back = np.zeros(WIDTH + HIDDEN, np.float32)
    gradient = as_network(optimiser.gradient)
    return learning.study(optimiser, judge, gradient, lessons, order, options.batch, pace, back)


def save_checkpoint(
    folder: Path, generation: int, rounds: int, optimiser: Optimiser, lessons: Lessons
) -> None:
    arrays = {"progress": np.array([generation, rounds]), **optimiser._asdict(), **lessons._asdict()}
    np.savez(folder / "next.npz", allow_pickle=False, **arrays)
    (folder / "next.npz").replace(folder / "checkpoint.npz")
    save_network(as_network(optimiser.average), folder / "next.npz")
    (folder / "next.npz").replace(folder / "weights.npz")


def load_checkpoint(folder: Path, seed: int) -> tuple[int, int, Optimiser, Lessons | None]:
    if not (folder / "checkpoint.npz").exists():
        return 0, 0, learning.new_optimiser(seed), None
    with np.load(folder / "checkpoint.npz", allow_pickle=False) as saved:
        generation, rounds = saved["progress"].tolist()
        optimiser = Optimiser(*(saved[name] for name in Optimiser._fields))
        return generation, rounds, optimiser, Lessons(*(saved[name] for name in Lessons._fields))


def train(options: argparse.Namespace) -> None:
    options.folder.mkdir(parents=True, exist_ok=True)
    first, rounds, optimiser, lessons = load_checkpoint(options.folder, options.seed)
    began = time.monotonic()
    with ThreadPoolExecutor(options.jobs) as pool:
        for generation in range(first, options.generations):
            # One generation is played while those before it are learned.
            player = as_network(optimiser.average.copy())
            error = pool.submit(learn, optimiser, lessons, generation, options) if lessons else None
            seeds = [(options.seed, generation, share) for share in range(SHARES)]
            effort = ROUGH_EFFORT if generation < ROUGH_GENERATIONS else EFFORT
            shares = list(pool.map(partial(play_share, player, effort, options.trace), seeds))
            parts = ([lessons] if lessons else []) + [share for share, _ in shares]
            lessons = Lessons._make(np.concatenate(part)[-REMEMBERED:] for part in zip(*parts, strict=True))
            rounds += sum(count for _, count in shares)
            squared_error = error.result() if error else 0.0
            done = generation + 1
            if done % CHECKPOINT_EVERY == 0 or done == options.generations:
                save_checkpoint(options.folder, done, rounds, optimiser, lessons)
                minutes = (time.monotonic() - began) / (done - first) * (options.generations - done) / 60
                print(
                    f"generation {done}/{options.generations}: {rounds:,} rounds, "
                    f"error {squared_error**0.5:.4f}, about {minutes:.0f} minutes to go",
                    flush=True,
                )
    print(f"The weights are in {options.folder / 'weights.npz'}")


def parse_options(arguments: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--folder", type=Path, default=Path("training/runs/main"), help="for checkpoints")
    parser.add_argument("--seed", type=int, default=1, help="the same seed and options repeat a run")
    parser.add_argument("--generations", type=int, default=420, help="of about 48,000 lines each")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="threads")
    parser.add_argument("--trace", type=float, default=0.6, help="lambda of TD(lambda)")
    parser.add_argument("--batch", type=int, default=512, help="lessons for each step")
    return parser.parse_args(arguments)


if __name__ == "__main__":
    train(parse_options())
