"""A fast generator for training, benchmarks and batches. Real rounds use `_engine.shuffle`."""

import numpy as np
from numpy.typing import NDArray

from skipbo._engine import kernel, layout
from skipbo._engine.layout import MAX_CARDS, Buffer

Rng = NDArray[np.int64]  # the generator's state, then room for the rolls and cards of one shuffle

_ROLLS = 1
_LINKS = _ROLLS + MAX_CARDS


def new_rng(*seed: int) -> Rng:
    rng = np.zeros(_LINKS + MAX_CARDS, np.int64)
    rng[0] = np.random.SeedSequence(seed).generate_state(1, np.uint64).view(np.int64)[0]
    return rng


def randrange(rng: Rng, bound: int) -> int:
    """A number in 0..bound-1, from SplitMix64. For compiled code only: it relies on integers wrapping."""
    rng[0] += -0x61C8864680B583EB
    bits = np.uint64(rng[0])
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(bits >> np.uint64(32))) * bound >> 32


def resolve_chance(state: Buffer, rng: Rng) -> None:
    """Do all that the last move, or `kernel.open_deck`, left to chance."""
    while kernel.advance(state):
        for index in range(state[layout.SIZE + layout.DRAW]):
            rng[_ROLLS + index] = randrange(rng, index + 1)
        kernel.shuffle_draw(state, rng[_ROLLS:_LINKS], rng[_LINKS:])
