"""All that a training run needs to go on, and its files."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from skipbo._bots.evaluation.network import aligned, save_network
from training.learning import Optimiser, as_network, new_optimiser
from training.selfplay import Lessons, new_lessons


class Pupil(NamedTuple):
    """A network in training, with the latest lessons for it."""

    optimiser: Optimiser
    lessons: Lessons


class Run(NamedTuple):
    generations: int  # done so far
    rounds: int
    player: Pupil
    forecaster: Pupil


def save_run(folder: Path, run: Run) -> None:
    arrays = {"progress": np.array([run.generations, run.rounds])}
    for name, pupil in (("player", run.player), ("forecaster", run.forecaster)):
        for field, array in (pupil.optimiser._asdict() | pupil.lessons._asdict()).items():
            arrays[f"{name}_{field}"] = array
    np.savez(folder / "next.npz", allow_pickle=False, **arrays)
    (folder / "next.npz").replace(folder / "checkpoint.npz")
    save_network(as_network(run.player.optimiser.average), folder / "next.npz")
    (folder / "next.npz").replace(folder / "weights.npz")


def load_run(folder: Path, seed: int) -> Run:
    """The run saved in a folder, or a new one."""
    if not (folder / "checkpoint.npz").exists():
        return Run(0, 0, *(Pupil(new_optimiser(seed), new_lessons(0).head(0)) for _ in range(2)))
    with np.load(folder / "checkpoint.npz", allow_pickle=False) as saved:
        player, forecaster = (
            Pupil(
                Optimiser(*(aligned(saved[f"{name}_{field}"]) for field in Optimiser._fields)),
                Lessons(*(saved[f"{name}_{field}"] for field in Lessons._fields)),
            )
            for name in ("player", "forecaster")
        )
        generations, rounds = saved["progress"].tolist()
    return Run(generations, rounds, player, forecaster)
