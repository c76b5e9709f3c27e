"""Plays compiled rounds of the network against itself, and writes down their lessons."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skipbo._bots import autoplay, features, jit
from skipbo._bots import dice as chance
from skipbo._bots import judge as judging
from skipbo._bots.compiled import SEARCH_MODULES
from skipbo._bots.judge import Judge
from skipbo._bots.search import ANY_MOVE, search
from skipbo._bots.tree import Effort, Tree
from skipbo._engine import kernel, layout
from skipbo._engine.layout import MAX_PLAYERS, Buffer

_LONGEST_ROUND = 1500  # lines; a round is cut off here, and goes to the fewest stock cards


class Lessons(NamedTuple):
    """One row for each line played: its described end, and the chances that the network should have given."""

    rows: NDArray[np.int16]
    stocks: NDArray[np.int16]
    kinds: NDArray[np.int16]
    sides: NDArray[np.int16]
    targets: NDArray[np.float32]


class Trail(NamedTuple):
    """What one round has to remember about its lessons until their targets are known."""

    seats: NDArray[np.int16]
    chances: NDArray[np.float32]  # the network's verdict on each line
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
        returns=np.zeros((MAX_PLAYERS, MAX_PLAYERS), np.float64),
    )


def _practise(
    state: Buffer,
    tree: Tree,
    judge: Judge,
    effort: Effort,
    dice: chance.Dice,
    lessons: Lessons,
    first: int,
    trail: Trail,
    explore_one_in: int,
    trace: float,
) -> int:
    """Deal and play one round, write its lessons from row `first` on, and return how many there are."""
    kernel.open_deck(state)
    chance.settle(state, dice)
    count = 0
    while not state[layout.OUTCOME] and count < _LONGEST_ROUND:
        autoplay.hide(state, tree.states[0])
        length = search(tree, judge, effort, ANY_MOVE)
        trail.seats[count] = state[layout.TURN]
        if not chance.roll(dice, explore_one_in) and 0 < judge.chances[0] < 1:
            # The coach has to judge people's moves too, so the network must meet poor ones.
            move = tree.legal[chance.roll(dice, kernel.legal_moves(tree.states[0], tree.legal))]
            length = search(tree, judge, effort, move)
        for side in range(MAX_PLAYERS):
            trail.chances[count, side] = judge.chances[side]
        _note_lesson(lessons, first + count, judge, state)
        for index in range(length):
            kernel.apply(state, tree.line[index])
            chance.settle(state, dice)
        count += 1
    _set_targets(lessons, first, count, trail, state, trace)
    return count


def _note_lesson(lessons: Lessons, row: int, judge: Judge, state: Buffer) -> None:
    for entry in range(judge.rows[0] + 1):
        lessons.rows[row, entry] = judge.rows[entry]
    for side in range(MAX_PLAYERS):
        lessons.stocks[row, side] = judge.stocks[side]
    lessons.kinds[row] = judging.kind_of_table(state)
    lessons.sides[row] = judging.count_sides(state)


def _set_targets(lessons: Lessons, first: int, count: int, trail: Trail, state: Buffer, trace: float) -> None:
    """TD(lambda) returns. Each seat follows its own later lines, since only those know its hand."""
    sides = judging.count_sides(state)
    for seat in range(state[layout.PLAYERS]):
        judging.share_result(state, seat, trail.returns[seat])
    for index in range(count - 1, -1, -1):
        later: Any = trail.returns[trail.seats[index]]
        for side in range(sides):
            lessons.targets[first + index, side] = later[side]
            later[side] = trace * later[side] + (1 - trace) * trail.chances[index, side]
    if state[layout.OUTCOME]:
        lessons.sides[first + count - 1] = 0  # the last line ended the round, so the network did not judge it


practise = jit.compile_entry(_practise, chance, autoplay, *SEARCH_MODULES)
