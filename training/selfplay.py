"""Plays compiled rounds of the network against itself, and writes down their lessons."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skipbo._bots import autoplay, features, jit, network
from skipbo._bots import dice as chance
from skipbo._bots import judge as judging
from skipbo._bots.compiled import SEARCH_MODULES
from skipbo._bots.judge import Judge
from skipbo._bots.search import ANY_MOVE, search
from skipbo._bots.tree import Effort, Tree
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
    judge: Judge,
    effort: Effort,
    gauge: luck.Gauge,
    dice: chance.Dice,
    lessons: Lessons,
    forecasts: Lessons,
    first: int,
    trail: Trail,
    trace: float,
) -> int:
    """Deal and play one round, write both networks' lessons from row `first` on, and return how many."""
    kernel.open_deck(state)
    chance.settle(state, dice)
    network.forget(gauge.forecaster.memory)
    judging.score(gauge.forecaster, state, state[layout.TURN])
    count = 0
    while not state[layout.OUTCOME] and count < _LONGEST_ROUND:
        autoplay.hide(state, tree.states[0])
        length = search(tree, judge, effort, ANY_MOVE)
        best = forecasts.targets[first + count]
        for side in range(MAX_PLAYERS):
            best[side] = judge.chances[side]
        _note_lesson(forecasts, first + count, gauge.forecaster, state)
        if not chance.roll(dice, _EXPLORE_ONE_IN) and 0 < judge.chances[0] < 1:
            # The coach has to judge people's moves too, so the network must meet poor ones.
            move = tree.legal[chance.roll(dice, kernel.legal_moves(tree.states[0], tree.legal))]
            length = search(tree, judge, effort, move)
        trail.seats[count] = state[layout.TURN]
        for side in range(MAX_PLAYERS):
            trail.chances[count, side] = judge.chances[side]
            trail.regrets[count, side] = judge.chances[side] - best[side]
        _note_lesson(lessons, first + count, judge, state)
        for index in range(length - 1):
            kernel.apply(state, tree.line[index])
            chance.settle(state, dice)
        luck.play_and_measure(gauge, state, tree.line[length - 1], dice, trail.luck[count])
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
    """TD(lambda) returns, without luck and exploring.

    Each seat follows its own later lines, since only those know its hand.
    """
    sides = judging.count_sides(state)
    for seat in range(state[layout.PLAYERS]):
        judging.share_result(state, seat, trail.returns[seat])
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


practise = jit.compile_entry(_practise, luck, chance, autoplay, *SEARCH_MODULES)
