"""Cheap chance for compiled play: training, benchmarks and batches. Real rounds use `_engine.shuffle`."""

import numpy as np
from numpy.typing import NDArray

from skipbo._engine import kernel, layout
from skipbo._engine.layout import MAX_CARDS, Buffer

Dice = NDArray[np.int64]  # the generator's state, then room for the rolls and cards of one shuffle

_ROLLS = 1
_LINKS = _ROLLS + MAX_CARDS


def new_dice(*seed: int) -> Dice:
    dice = np.zeros(_LINKS + MAX_CARDS, np.int64)
    dice[0] = np.random.SeedSequence(seed).generate_state(1, np.uint64).view(np.int64)[0]
    return dice


def roll(dice: Dice, bound: int) -> int:
    """A number in 0..bound-1, from SplitMix64. For compiled code only: it relies on integers wrapping."""
    dice[0] += -0x61C8864680B583EB
    bits = np.uint64(dice[0])
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(bits >> np.uint64(32))) * bound >> 32


def settle(state: Buffer, dice: Dice) -> None:
    """Do all that the last move, or `kernel.open_deck`, left to chance."""
    while kernel.advance(state):
        for index in range(state[layout.SIZE + layout.DRAW]):
            dice[_ROLLS + index] = roll(dice, index + 1)
        kernel.shuffle_draw(state, dice[_ROLLS:_LINKS], dice[_LINKS:])
