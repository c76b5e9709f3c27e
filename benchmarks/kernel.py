"""Moves a second of compiled play on one core: `python -m benchmarks.kernel`.

A greedy policy (the stock card, else the first card that fits, else the first discard) plays classic
two-player rounds. Dealing, shuffling and listing every legal move are all counted.
"""

import statistics
import time

import numpy as np

from skipbo._bots import tree
from skipbo._bots.compiled import jit
from skipbo._bots.compiled.entry_points import MODULES
from skipbo._bots.compiled.rng import Rng, new_rng, resolve_chance
from skipbo._engine import kernel, layout
from skipbo._engine.layout import Buffer
from skipbo._engine.rules import Rules
from skipbo._engine.states import empty_state

ROUNDS = 5000
RUNS = 5


def play_greedily(empty: Buffer, state: Buffer, moves: Buffer, rng: Rng, rounds: int) -> int:
    made = 0
    for _ in range(rounds):
        tree.copy_state(empty, state)
        kernel.open_deck(state)
        resolve_chance(state, rng)
        while not state[layout.OUTCOME]:
            count = kernel.legal_moves(state, moves)
            move = moves[0]
            for index in range(count):
                if kernel.source_of(moves[index]) == layout.STOCK:
                    move = moves[index]
                    break
            kernel.apply(state, move)
            resolve_chance(state, rng)
            made += 1
    return made


def main() -> None:
    play = jit.compile_entry(play_greedily, *MODULES)
    empty = np.array(empty_state(Rules.preset("classic")), np.int32)
    room = empty, empty.copy(), np.zeros(kernel.MAX_MOVES, np.int32), new_rng(1)
    play(*room, 1)
    speeds = []
    for _ in range(RUNS):
        start = time.perf_counter()
        speeds.append(play(*room, ROUNDS) / (time.perf_counter() - start) / 1e6)
    print(f"{statistics.median(speeds):.1f} million moves/s (from {min(speeds):.1f} to {max(speeds):.1f})")


if __name__ == "__main__":
    main()
