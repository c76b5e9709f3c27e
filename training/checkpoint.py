"""All that a training run needs to go on, and its files."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from skipbo._bots.evaluation.network import aligned, save_network
from training.learning import Optimiser, as_network, new_optimiser
from training.selfplay import Samples, new_samples


class Learner(NamedTuple):
    """A network in training, with the latest samples for it."""

    optimiser: Optimiser
    samples: Samples


class Run(NamedTuple):
    generations: int  # done so far
    rounds: int
    player: Learner
    forecaster: Learner


def save_run(folder: Path, run: Run) -> None:
    arrays = {"progress": np.array([run.generations, run.rounds])}
    for name, learner in (("player", run.player), ("forecaster", run.forecaster)):
        for field, array in (learner.optimiser._asdict() | learner.samples._asdict()).items():
            arrays[f"{name}_{field}"] = array
    np.savez(folder / "next.npz", allow_pickle=False, **arrays)
    (folder / "next.npz").replace(folder / "checkpoint.npz")
    save_network(as_network(run.player.optimiser.average), folder / "next.npz")
    (folder / "next.npz").replace(folder / "weights.npz")


def load_run(folder: Path, seed: int) -> Run:
    """The run saved in a folder, or a new one."""
    if not (folder / "checkpoint.npz").exists():
        return Run(0, 0, *(Learner(new_optimiser(seed), new_samples(0).head(0)) for _ in range(2)))
    with np.load(folder / "checkpoint.npz", allow_pickle=False) as saved:
        player, forecaster = (
            Learner(
                Optimiser(*(aligned(saved[f"{name}_{field}"]) for field in Optimiser._fields)),
                Samples(*(saved[f"{name}_{field}"] for field in Samples._fields)),
            )
            for name in ("player", "forecaster")
        )
        generations, rounds = saved["progress"].tolist()
    return Run(generations, rounds, player, forecaster)
