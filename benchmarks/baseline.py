"""The first release's network, which later bots are measured against."""

from pathlib import Path

import numpy as np

from skipbo._bots.evaluation.features import CROWD
from skipbo._bots.evaluation.network import SHAPES, Network, aligned
from skipbo._bots.tree import Budget
from skipbo._bots.workspace import new_evaluator
from training.rounds import Searcher, level_searcher

BASELINE = "baseline"  # the first release's `expert`
WEIGHTS = Path(__file__).with_name("baseline.npz")
_KINDS = [0, 1, 2, 3, 2, 0, 0]  # for each kind of table, the one that it was counted under


def searcher(name: str) -> Searcher:
    """The baseline, or one of today's levels."""
    if name != BASELINE:
        return level_searcher(name)
    budget = Budget(width=60, nodes=1200, endings=4, forced_win=200_000, noise=0.0)
    return Searcher(new_evaluator(load_baseline(), compiled=True), budget)


def load_baseline() -> Network:
    """In today's shape, and judging as it did: the features that it never had get no weight."""
    with np.load(WEIGHTS, allow_pickle=False) as arrays:
        embedding = np.zeros(SHAPES["embedding"])
        for first in (0, CROWD):
            embedding[first : first + len(arrays["embedding"])] = arrays["embedding"]
        later = {name: aligned(arrays[name][_KINDS]) for name in arrays if name != "embedding"}
    return Network(aligned(embedding), **later, upsets=aligned(np.zeros(SHAPES["upsets"])))
