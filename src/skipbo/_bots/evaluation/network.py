"""The network that turns a described position into each side's chance of winning.

The described rows are summed, and pass through one hidden layer to an advantage for each side, counted from
the seat that is described. Adding that to the plain race between the stocks gives the logits.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skipbo._bots.evaluation.features import CROWD, ROWS
from skipbo._engine.errors import SkipBoError
from skipbo._engine.layout import MAX_PLAYERS, Buffer

WIDTH = 192
HIDDEN = 32
# Each kind of table has its own later layers: two players with start=one; two with start=any; more with
# start=one; teams; more with start=any; two with start=one and fewer places; the same with a smaller hand.
KINDS = 7
WEIGHTS = Path(__file__).with_name("weights.npz")
_CACHE_LINE = 64  # bytes
_LANES = 16  # floats in the widest vector
_FINEST_STEP = 5e-4  # far below the noise in a weight

Floats = NDArray[np.float32]


class Network(NamedTuple):
    embedding: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    race: Floats  # for each kind, the weight of the race
    upsets: Floats  # for each kind, how far more rivals cut a clear leader's odds; fitted, not trained


SHAPES = {
    "embedding": (ROWS, WIDTH),
    "hidden": (KINDS, HIDDEN, WIDTH),
    "hidden_bias": (KINDS, HIDDEN),
    "output": (KINDS, MAX_PLAYERS, HIDDEN),
    "output_bias": (KINDS, MAX_PLAYERS),
    "race": (KINDS,),
    "upsets": (KINDS,),
}


class Activations(NamedTuple):
    """What the compiled network keeps from one position to the next, and its answer."""

    applied: NDArray[np.int32]  # the description that `sums` holds
    changes: NDArray[np.uint32]  # pairs of a row to take out and a row to put in
    sums: Floats
    rectified: Floats
    lanes: Floats  # the parts of each hidden neuron's sum
    hidden: Floats
    advantages: Floats


def aligned(values: NDArray[np.floating]) -> Floats:
    """A copy that starts on a cache line, which makes the network a quarter faster."""
    buffer = np.empty(values.size + _CACHE_LINE, np.float32)
    start = -buffer.ctypes.data % _CACHE_LINE // buffer.itemsize
    copy = buffer[start : start + values.size].reshape(values.shape)
    copy[...] = values
    return copy


def new_activations(entries: int) -> Activations:
    layers = (aligned(np.zeros(size)) for size in (WIDTH, WIDTH, (HIDDEN, _LANES), HIDDEN, MAX_PLAYERS))
    return Activations(np.zeros(entries, np.int32), np.zeros(2 * entries + 8, np.uint32), *layers)


def load_network(path: Path = WEIGHTS) -> Network:
    """Compiled code checks no index, so weights of another shape must not get that far."""
    with np.load(path, allow_pickle=False) as arrays:
        layers = {name: aligned(arrays[name]) for name in SHAPES if name in arrays}
        steps = arrays["steps"]
    for name, shape in SHAPES.items():
        if name not in layers or layers[name].shape != shape:
            raise SkipBoError(f"{path} does not fit this network: {name} must have the shape {shape}")
    layers["embedding"] *= steps
    layers["embedding"][CROWD:] += layers["embedding"][:-CROWD]
    return Network(**layers)


def save_network(network: Network, path: Path) -> None:
    """The first layer is nearly all of the file, so it is kept in bytes, with a step size for each row.

    A crowd's rows are kept as their difference from the others, which is small and compresses well.
    """
    embedding = network.embedding.copy()
    embedding[CROWD:] -= np.multiply(*_in_steps(embedding[:-CROWD]))
    rounded, steps = _in_steps(embedding)
    later = {
        name: array.astype(np.float16) for name, array in network._asdict().items() if name != "embedding"
    }
    np.savez_compressed(path, allow_pickle=False, embedding=rounded, steps=steps, **later)


def _in_steps(rows: Floats) -> tuple[NDArray[np.int8], Floats]:
    steps = np.maximum(np.abs(rows).max(axis=1, keepdims=True) / 127, _FINEST_STEP)
    return np.rint(rows / steps).astype(np.int8), steps


def reset(layers: Activations) -> None:
    """Start the sums afresh, so that rounding cannot make one search depend on the last."""
    layers.applied.fill(0)
    layers.sums.fill(0)


def forward(network: Network, kind: int, rows: Buffer, layers: Activations) -> None:
    """Fill `layers.advantages`. Compiled code runs `forward_incrementally` instead."""
    sums = network.embedding[np.asarray(rows)[1 : rows[0] + 1]].sum(axis=0)
    hidden = np.maximum(network.hidden[kind] @ np.maximum(sums, 0) + network.hidden_bias[kind], 0)
    layers.advantages[:] = network.output[kind] @ hidden + network.output_bias[kind]


def forward_incrementally(network: Network, kind: int, rows: Buffer, layers: Activations) -> None:
    """As `forward`, but touching only the rows that differ from the last call's."""
    _update_sums(network.embedding, rows, layers)
    rectified, weights = layers.rectified, network.hidden[kind]
    for unit in range(WIDTH):
        rectified[unit] = max(layers.sums[unit], np.float32(0))
    # The compiler may not reorder a sum, so each is split into lanes that it can add side by side.
    for neuron in range(HIDDEN):
        for lane in range(_LANES):
            total = np.float32(0)
            for block in range(WIDTH // _LANES):
                total += weights[neuron, block * _LANES + lane] * rectified[block * _LANES + lane]
            layers.lanes[neuron, lane] = total
    for neuron in range(HIDDEN):
        total = network.hidden_bias[kind, neuron]
        for lane in range(_LANES):
            total += layers.lanes[neuron, lane]
        layers.hidden[neuron] = max(total, np.float32(0))
    for side in range(MAX_PLAYERS):
        total = network.output_bias[kind, side]
        for neuron in range(HIDDEN):
            total += network.output[kind, side, neuron] * layers.hidden[neuron]
        layers.advantages[side] = total


def _update_sums(embedding: Floats, rows: Buffer, layers: Activations) -> None:
    """Lists the changes without branching, then makes four in each pass over the sums."""
    changes, sums = layers.changes, layers.sums
    count = 0
    for entry in range(1, rows[0] + 1):
        changes[count], changes[count + 1] = layers.applied[entry], rows[entry]
        count += 2 * (layers.applied[entry] != rows[entry])
        layers.applied[entry] = rows[entry]
    for spare in range(count, count + 8):
        changes[spare] = 0
    for at in range(0, count, 8):
        old_1, new_1, old_2, new_2 = changes[at], changes[at + 1], changes[at + 2], changes[at + 3]
        old_3, new_3, old_4, new_4 = changes[at + 4], changes[at + 5], changes[at + 6], changes[at + 7]
        for unit in range(WIDTH):
            added = embedding[new_1, unit] + embedding[new_2, unit] + embedding[new_3, unit]
            taken = embedding[old_1, unit] + embedding[old_2, unit] + embedding[old_3, unit]
            sums[unit] += added + embedding[new_4, unit] - taken - embedding[old_4, unit]
