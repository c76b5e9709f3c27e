"""Samples from `master`'s races: how the best lines of one position differ. Numba can compile it.

Lines that meet the same futures differ with far less noise than either result has, and those differences are
all that a choice depends on.
"""

from typing import NamedTuple

import numpy as np

from skipbo._bots.compiled.rng import Rng, randrange
from skipbo._bots.evaluation.evaluator import Evaluator, begin_search, evaluate
from skipbo._bots.search import beam, races
from skipbo._bots.search.imagining import FEWEST_FUTURES, MOST_FUTURES
from skipbo._bots.tree import ANY_MOVE, Budget, Tree, copy_state
from skipbo._engine import kernel, layout
from skipbo._engine.layout import Buffer
from training.samples import Samples, new_samples, write_sample

_LINES = (4, 3, 6)  # for each race, at most
_DECIDED = 3.0  # in log-odds
_PRECISIONS = (1.0, 0.64, 4.0)  # for each race: the less noise, the more weight


class Comparisons(NamedTuple):
    samples: Samples
    written: Buffer  # how many rows


def new_comparisons(rows: int) -> Comparisons:
    return Comparisons(new_samples(rows), np.zeros(1, np.int64))


def compare_lines(tree: Tree, evaluator: Evaluator, budget: Budget, rng: Rng, found: Comparisons) -> None:
    """Compare the best lines from `tree.states[0]` and, if the best ends the turn, its discards."""
    beam.search(tree, evaluator, budget, ANY_MOVE)
    if abs(tree.finalists.scores[0]) > _DECIDED or found.written[0] + sum(_LINES) > len(found.samples.rows):
        return
    futures, count = tree.futures, races.keep_finalists(tree, evaluator)
    ends_turn = races.ends_turn(futures, 0)
    _compare(tree, evaluator, budget, rng, found, races.BUILDS if ends_turn else races.REVEALS, count)
    if ends_turn and not futures.root[layout.TEAMS]:
        copy_state(futures.root, tree.states[0])
        for index in range(1, futures.lines[0][0]):
            kernel.apply(tree.states[0], futures.lines[0][index])
        beam.rank_endings(tree, evaluator, budget)
        _compare(tree, evaluator, budget, rng, found, races.DISCARDS, races.keep_finalists(tree, evaluator))


def _compare(
    tree: Tree, evaluator: Evaluator, budget: Budget, rng: Rng, found: Comparisons, race: int, count: int
) -> None:
    futures, samples, entered = tree.futures, found.samples, 0
    races.enter(futures, race, count)
    for line in range(count):
        # A line that ends the turn meets no future in the race of reveals, so it would share no luck.
        apart = races.ends_turn(futures, line) == (race == races.REVEALS)
        if apart or futures.ends[line][layout.OUTCOME] or entered == _LINES[race]:
            futures.racing[line] = False
        entered += futures.racing[line]
    if entered < 2:
        return
    first = FEWEST_FUTURES * randrange(rng, MOST_FUTURES // FEWEST_FUTURES)
    for future in range(first, first + FEWEST_FUTURES):
        races.add_surprises(tree, evaluator, budget, race, count, future)

    begin_search(evaluator, futures.root)
    samples.compared[found.written[0]] = entered
    for line in range(count):
        if futures.racing[line]:
            row = found.written[0]
            evaluate(evaluator, futures.ends[line], futures.root[layout.TURN])
            write_sample(samples, row, evaluator, futures.root)
            samples.targets[row, 0] = futures.chances[line] + futures.surprises[line] / FEWEST_FUTURES
            samples.precisions[row] = _PRECISIONS[race]
            found.written[0] += 1
