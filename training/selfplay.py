"""Plays compiled rounds of the network against itself, and writes down their lessons."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skipbo._bots.compiled import jit, playouts
from skipbo._bots.compiled.entry_points import MODULES
from skipbo._bots.compiled.rng import Rng, randrange, resolve_chance
from skipbo._bots.evaluation import features, network
from skipbo._bots.evaluation.evaluator import (
    Evaluator,
    count_sides,
    evaluate,
    kind_of_table,
    share_result,
)
from skipbo._bots.search.beam import ANY_MOVE, search
from skipbo._bots.tree import Budget, Tree
from skipbo._engine import kernel, layout
from skipbo._engine.layout import MAX_PLAYERS, Buffer
from training import luck

_LONGEST_ROUND = 1500  # lines; a round is cut off here, and goes to the fewest stock cards
_EXPLORE_ONE_IN = 50
_SEEN_LUCK = 0.85  # of another seat's luck; the rest stays hidden in its hand for a while


class Lessons(NamedTuple):
    """One row for each line played: a described position, and the chances that a network should give it."""

    rows: NDArray[np.int16]
    stocks: NDArray[np.int16]
    kinds: NDArray[np.int16]
    sides: NDArray[np.int16]
    targets: NDArray[np.float32]

    def head(self, count: int) -> "Lessons":
        return Lessons._make(column[:count] for column in self)


class Trail(NamedTuple):
    """What one round has to remember about its lessons until their targets are known."""

    seats: NDArray[np.int16]
    chances: NDArray[np.float32]  # the network's verdict on each line
    regrets: NDArray[np.float32]  # what exploring did to those chances
    luck: NDArray[np.float32]  # of the reveal after each line, for each side of the table
    returns: NDArray[np.float64]  # for each seat


def new_lessons(count: int) -> Lessons:
    count += _LONGEST_ROUND
    return Lessons(
        rows=np.zeros((count, features.MOST_ENTRIES), np.int16),
        stocks=np.zeros((count, MAX_PLAYERS), np.int16),
        kinds=np.zeros(count, np.int16),
        sides=np.zeros(count, np.int16),
        targets=np.zeros((count, MAX_PLAYERS), np.float32),
    )


def new_trail() -> Trail:
    return Trail(
        seats=np.zeros(_LONGEST_ROUND, np.int16),
        chances=np.zeros((_LONGEST_ROUND, MAX_PLAYERS), np.float32),
        regrets=np.zeros((_LONGEST_ROUND, MAX_PLAYERS), np.float32),
        luck=np.zeros((_LONGEST_ROUND, MAX_PLAYERS), np.float32),
        returns=np.zeros((MAX_PLAYERS, MAX_PLAYERS), np.float64),
    )


def _practise(
    state: Buffer,
    tree: Tree,
    evaluator: Evaluator,
    budget: Budget,
    gauge: luck.Gauge,
    rng: Rng,
    lessons: Lessons,
    forecasts: Lessons,
    first: int,
    trail: Trail,
    trace: float,
) -> int:
    """Deal and play one round, write both networks' lessons from row `first` on, and return how many."""
    kernel.open_deck(state)
    resolve_chance(state, rng)
    network.reset(gauge.forecaster.activations)
    evaluate(gauge.forecaster, state, state[layout.TURN])
    count = 0
    while not state[layout.OUTCOME] and count < _LONGEST_ROUND:
        playouts.hide(state, tree.states[0])
        length = search(tree, evaluator, budget, ANY_MOVE)
        best = forecasts.targets[first + count]
        for side in range(MAX_PLAYERS):
            best[side] = evaluator.chances[side]
        _note_lesson(forecasts, first + count, gauge.forecaster, state)
        if not randrange(rng, _EXPLORE_ONE_IN) and 0 < evaluator.chances[0] < 1:
            # The coach has to judge people's moves too, so the network must meet poor ones.
            move = tree.legal[randrange(rng, kernel.legal_moves(tree.states[0], tree.legal))]
            length = search(tree, evaluator, budget, move)
        trail.seats[count] = state[layout.TURN]
        for side in range(MAX_PLAYERS):
            trail.chances[count, side] = evaluator.chances[side]
            trail.regrets[count, side] = evaluator.chances[side] - best[side]
        _note_lesson(lessons, first + count, evaluator, state)
        for index in range(length - 1):
            kernel.apply(state, tree.line[index])
            resolve_chance(state, rng)
        luck.play_and_measure(gauge, state, tree.line[length - 1], rng, trail.luck[count])
        count += 1
    _set_targets(lessons, first, count, trail, state, trace)
    return count


def _note_lesson(lessons: Lessons, row: int, evaluator: Evaluator, state: Buffer) -> None:
    for entry in range(evaluator.rows[0] + 1):
        lessons.rows[row, entry] = evaluator.rows[entry]
    for side in range(MAX_PLAYERS):
        lessons.stocks[row, side] = evaluator.stocks[side]
    lessons.kinds[row] = kind_of_table(state)
    lessons.sides[row] = count_sides(state)


def _set_targets(lessons: Lessons, first: int, count: int, trail: Trail, state: Buffer, trace: float) -> None:
    """TD(lambda) returns, without luck and exploring.

    Each seat follows its own later lines, since only those know its hand.
    """
    sides = count_sides(state)
    for seat in range(state[layout.PLAYERS]):
        share_result(state, seat, trail.returns[seat])
    for index in range(count - 1, -1, -1):
        mover = trail.seats[index]
        for seat in range(state[layout.PLAYERS]):
            later: Any = trail.returns[seat]
            share = 1.0 if index + 1 == count or trail.seats[index + 1] == seat else _SEEN_LUCK
            for side in range(sides):
                later[side] -= share * trail.luck[index, (seat + side) % sides]
                if seat == mover:
                    lessons.targets[first + index, side] = later[side]
                    later[side] = trace * later[side] + (1 - trace) * trail.chances[index, side]
                later[side] -= trail.regrets[index, (seat - mover + side) % sides]
    if state[layout.OUTCOME]:
        lessons.sides[first + count - 1] = 0  # the last line ended the round, so the network did not judge it


practise = jit.compile_entry(_practise, luck, *MODULES)
