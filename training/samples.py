"""What the networks learn from. Numba can compile `write_sample`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skipbo._bots.evaluation import features
from skipbo._bots.evaluation.evaluator import Evaluator, count_sides, kind_of_table
from skipbo._engine.layout import MAX_PLAYERS, Buffer


class Samples(NamedTuple):
    """One row for each line: a described position, and the chances that a network should give it."""

    rows: NDArray[np.int16]
    stocks: NDArray[np.int16]
    kinds: NDArray[np.int16]
    sides: NDArray[np.int16]
    targets: NDArray[np.float32]
    chances: NDArray[np.float32]  # what the network gave each side then
    outcomes: NDArray[np.float32]  # how the round ended for the mover, less the luck that followed
    # A comparison is a run of rows whose targets say only how they differ. These are 0 for any other row.
    compared: NDArray[np.int16]  # its length, in its first row
    precisions: NDArray[np.float32]  # its weight, against that of a line played

    def head(self, count: int) -> "Samples":
        return Samples._make(column[:count] for column in self)


def new_samples(count: int) -> Samples:
    return Samples(
        rows=np.zeros((count, features.MOST_ENTRIES), np.int16),
        stocks=np.zeros((count, MAX_PLAYERS), np.int16),
        kinds=np.zeros(count, np.int16),
        sides=np.zeros(count, np.int16),
        targets=np.zeros((count, MAX_PLAYERS), np.float32),
        chances=np.zeros((count, MAX_PLAYERS), np.float32),
        outcomes=np.zeros(count, np.float32),
        compared=np.zeros(count, np.int16),
        precisions=np.zeros(count, np.float32),
    )


def joined(*parts: Samples) -> Samples:
    return Samples._make(np.concatenate(column) for column in zip(*parts, strict=True))


def write_sample(samples: Samples, row: int, evaluator: Evaluator, state: Buffer) -> None:
    for entry in range(evaluator.rows[0] + 1):
        samples.rows[row, entry] = evaluator.rows[entry]
    for side in range(MAX_PLAYERS):
        samples.stocks[row, side] = evaluator.stocks[side]
    samples.kinds[row] = kind_of_table(state)
    samples.sides[row] = count_sides(state)
