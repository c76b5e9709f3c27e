"""All that a training run needs to go on, and its files."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from skipbo._bots.evaluation.network import WEIGHTS, aligned, load_network, save_network
from training.learning import Optimiser, as_network, new_optimiser, untrained_network
from training.samples import Samples, new_samples

FORECASTER = Path(__file__).with_name("forecaster.npz")  # trained beside the weights that ship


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
    for path, learner in ((WEIGHTS, run.player), (FORECASTER, run.forecaster)):
        save_network(as_network(learner.optimiser.average), folder / "next.npz")
        (folder / "next.npz").replace(folder / path.name)


def load_run(folder: Path, seed: int, afresh: bool) -> Run:
    """The run saved in a folder, or a new one: `afresh`, or from the networks in the repository."""
    if not (folder / "checkpoint.npz").exists():
        starts = (untrained_network(seed) if afresh else load_network(path) for path in (WEIGHTS, FORECASTER))
        return Run(0, 0, *(Learner(new_optimiser(start), new_samples(0)) for start in starts))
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
