"""The first release's network, which later bots are measured against."""

from pathlib import Path

import numpy as np

from skipbo._bots.evaluation.network import SHAPES, Network, aligned

WEIGHTS = Path(__file__).with_name("baseline.npz")
_KINDS = [0, 1, 2, 3, 2, 0, 0]  # for each kind of table, the one that it was counted under


def load_baseline() -> Network:
    """In today's shape, and judging as it did: the features that it never had get no weight."""
    with np.load(WEIGHTS, allow_pickle=False) as arrays:
        embedding = np.zeros(SHAPES["embedding"])
        embedding[: len(arrays["embedding"])] = arrays["embedding"]
        return Network(aligned(embedding), *(aligned(arrays[name][_KINDS]) for name in Network._fields[1:]))
