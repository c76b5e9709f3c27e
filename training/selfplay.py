"""Plays compiled rounds of the network against itself, and records training samples."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skipbo._bots.compiled import jit, playouts
from skipbo._bots.compiled.entry_points import MODULES
from skipbo._bots.compiled.rng import Rng, randrange, resolve_chance
from skipbo._bots.evaluation import network
from skipbo._bots.evaluation.evaluator import Evaluator, count_sides, evaluate, share_result
from skipbo._bots.search.beam import search
from skipbo._bots.tree import ANY_MOVE, Budget, Tree
from skipbo._engine import kernel, layout
from skipbo._engine.layout import MAX_PLAYERS, Buffer
from training import comparisons, luck
from training import samples as sampling
from training.samples import Samples, write_sample

LONGEST_ROUND = 1500  # lines; a round is cut off here, and goes to the fewest stock cards
_EXPLORE_ONE_IN = 50
_SEEN_LUCK = 0.85  # of another seat's luck; the rest stays hidden in its hand for a while


class Trajectory(NamedTuple):
    """What one round has to remember about its samples until their targets are known."""

    seats: NDArray[np.int16]
    regrets: NDArray[np.float32]  # what exploring did to each line's chances
    luck: NDArray[np.float32]  # of the reveal after each line, for each side of the table
    returns: NDArray[np.float64]  # for each seat


def new_trajectory() -> Trajectory:
    regrets, luck = np.zeros((2, LONGEST_ROUND, MAX_PLAYERS), np.float32)
    returns = np.zeros((MAX_PLAYERS, MAX_PLAYERS))
    return Trajectory(np.zeros(LONGEST_ROUND, np.int16), regrets, luck, returns)


def _play_round(
    state: Buffer,
    tree: Tree,
    evaluator: Evaluator,
    budget: Budget,
    meter: luck.LuckMeter,
    rng: Rng,
    samples: Samples,
    forecasts: Samples,
    first: int,
    played: Trajectory,
    trace: float,
    compared: comparisons.Comparisons,
) -> int:
    """Deal and play one round, write both networks' samples from row `first` on, and return how many."""
    kernel.open_deck(state)
    resolve_chance(state, rng)
    network.reset(meter.forecaster.activations)
    evaluate(meter.forecaster, state, state[layout.TURN])
    count = 0
    while not state[layout.OUTCOME] and count < LONGEST_ROUND:
        if not randrange(rng, state[layout.PLAYERS] - 1):  # each reply makes a comparison dearer
            playouts.hide(state, tree.states[0])
            comparisons.compare_lines(tree, evaluator, budget, rng, compared)
        playouts.hide(state, tree.states[0])
        length = search(tree, evaluator, budget, ANY_MOVE)
        best = forecasts.targets[first + count]
        for side in range(MAX_PLAYERS):
            best[side] = evaluator.chances[side]
        write_sample(forecasts, first + count, meter.forecaster, state)
        if not randrange(rng, _EXPLORE_ONE_IN) and 0 < evaluator.chances[0] < 1:
            # The coach has to evaluate people's moves too, so the network must meet poor ones.
            move = tree.legal[randrange(rng, kernel.legal_moves(tree.states[0], tree.legal))]
            length = search(tree, evaluator, budget, move)
        played.seats[count] = state[layout.TURN]
        for side in range(MAX_PLAYERS):
            samples.chances[first + count, side] = evaluator.chances[side]
            played.regrets[count, side] = evaluator.chances[side] - best[side]
        write_sample(samples, first + count, evaluator, state)
        for index in range(length - 1):
            kernel.apply(state, tree.line[index])
            resolve_chance(state, rng)
        luck.play_and_measure(meter, state, tree.line[length - 1], rng, played.luck[count])
        count += 1
    _set_targets(samples, first, count, played, state, 1.0)
    for index in range(count):
        samples.outcomes[first + index] = samples.targets[first + index, 0]
    _set_targets(samples, first, count, played, state, trace)
    return count


def _set_targets(
    samples: Samples, first: int, count: int, played: Trajectory, state: Buffer, trace: float
) -> None:
    """TD(lambda) returns, without luck and exploring.

    Each seat follows its own later lines, since only those know its hand.
    """
    sides = count_sides(state)
    for seat in range(state[layout.PLAYERS]):
        share_result(state, seat, played.returns[seat])
    for index in range(count - 1, -1, -1):
        mover = played.seats[index]
        for seat in range(state[layout.PLAYERS]):
            later: Any = played.returns[seat]
            share = 1.0 if index + 1 == count or played.seats[index + 1] == seat else _SEEN_LUCK
            for side in range(sides):
                later[side] -= share * played.luck[index, (seat + side) % sides]
                if seat == mover:
                    samples.targets[first + index, side] = later[side]
                    later[side] = trace * later[side] + (1 - trace) * samples.chances[first + index, side]
                later[side] -= played.regrets[index, (seat - mover + side) % sides]
    if state[layout.OUTCOME]:
        samples.sides[first + count - 1] = 0  # the network never sees the line that ends a round


play_round = jit.compile_entry(_play_round, comparisons, luck, sampling, *MODULES)
