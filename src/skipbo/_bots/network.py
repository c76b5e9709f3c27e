"""The network that turns a described position into each side's chance of winning.

The described rows are summed, and pass through one hidden layer to a head start for each side, counted from
the seat that is described. Adding that to the plain race between the stocks gives the logits.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skipbo._engine.layout import MAX_PLAYERS, Buffer

WIDTH = 128
HIDDEN = 32
KINDS = 4  # of table, each with its own later layers: see `judge.kind_of_table`
WEIGHTS = Path(__file__).with_name("weights.npz")

Floats = NDArray[np.float32]


class Network(NamedTuple):
    embedding: Floats  # rows by WIDTH
    hidden: Floats  # KINDS by HIDDEN by WIDTH
    hidden_bias: Floats
    output: Floats  # KINDS by MAX_PLAYERS by HIDDEN
    output_bias: Floats
    race: Floats  # for each kind, the weight of the race


class Activations(NamedTuple):
    """What the compiled network keeps from one position to the next, and its answer."""

    applied: NDArray[np.int32]  # the description that `sums` holds
    sums: Floats
    rectified: Floats
    hidden: Floats
    head_starts: Floats


def new_activations(entries: int) -> Activations:
    sizes = (WIDTH, WIDTH, HIDDEN, MAX_PLAYERS)
    return Activations(np.zeros(entries, np.int32), *(np.zeros(size, np.float32) for size in sizes))


def load_network(path: Path = WEIGHTS) -> Network:
    with np.load(path, allow_pickle=False) as arrays:
        return Network(*(arrays[name].astype(np.float32) for name in Network._fields))


def save_network(network: Network, path: Path) -> None:
    halves = {name: array.astype(np.float16) for name, array in network._asdict().items()}
    np.savez_compressed(path, allow_pickle=False, **halves)


def forget(memory: Activations) -> None:
    """Start the sums afresh, so that rounding cannot make one search depend on the last."""
    memory.applied.fill(0)
    memory.sums.fill(0)


def forward(network: Network, kind: int, rows: Buffer, memory: Activations) -> None:
    """Fill `memory.head_starts`. Compiled code runs `forward_incrementally` instead."""
    sums = network.embedding[np.asarray(rows)[1 : rows[0] + 1]].sum(axis=0)
    hidden = np.maximum(network.hidden[kind] @ np.maximum(sums, 0) + network.hidden_bias[kind], 0)
    memory.head_starts[:] = network.output[kind] @ hidden + network.output_bias[kind]


def forward_incrementally(network: Network, kind: int, rows: Buffer, memory: Activations) -> None:
    """As `forward`, but touching only the rows that differ from the last call's."""
    sums, embedding = memory.sums, network.embedding
    for entry in range(1, rows[0] + 1):
        old, new = memory.applied[entry], rows[entry]
        if old != new:
            memory.applied[entry] = new
            for unit in range(WIDTH):
                sums[unit] += embedding[new, unit] - embedding[old, unit]
    rectified, weights = memory.rectified, network.hidden
    for unit in range(WIDTH):
        rectified[unit] = max(sums[unit], np.float32(0))
    for neuron in range(HIDDEN):
        total = network.hidden_bias[kind, neuron]
        for unit in range(WIDTH):
            total += weights[kind, neuron, unit] * rectified[unit]
        memory.hidden[neuron] = max(total, np.float32(0))
    for side in range(MAX_PLAYERS):
        total = network.output_bias[kind, side]
        for neuron in range(HIDDEN):
            total += network.output[kind, side, neuron] * memory.hidden[neuron]
        memory.head_starts[side] = total
