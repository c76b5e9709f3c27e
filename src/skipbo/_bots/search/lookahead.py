"""Chooses among the best lines of a turn by `races`. Numba can compile it.

The lines that fall behind drop out, and the number of futures doubles while the next move is still open.
"""

from skipbo._bots.evaluation.evaluator import Evaluator, begin_search, evaluate
from skipbo._bots.search import beam, imagining, races
from skipbo._bots.search.races import BUILDS, DISCARDS, REVEALS
from skipbo._bots.tree import ANY_MOVE, FINALISTS, Budget, Futures, Tree, copy_state
from skipbo._engine import kernel, layout
from skipbo._engine.layout import Buffer

# In log-odds.
_NOISE = (0.11, 0.09, 0.04)  # for each race: how far a line may trail, times the root of the futures so far
_DECIDED = 4.0  # a round that is this far won or lost is not worth the time

_GUESS = 5  # futures that the network's own guess counts as
_WEIGHT = 0.75  # of a surprise; the rest is the same network's error further on


def search(tree: Tree, evaluator: Evaluator, budget: Budget, first: int) -> int:
    """`beam.search`, and then the races. The chances stay those of the line's end."""
    length = beam.search(tree, evaluator, budget, first)
    if not budget.futures or first != ANY_MOVE or abs(tree.finalists.scores[0]) > _DECIDED:
        return length

    futures, root = tree.futures, tree.futures.root
    count, best = races.keep_finalists(tree, evaluator), 0
    if _shared_move(futures, best) < 0:
        best = _race(tree, evaluator, budget, REVEALS, count)
        if budget.replies and races.ends_turn(futures, best):
            best = _race(tree, evaluator, budget, BUILDS, count)
    if budget.replies and kernel.ends_turn(futures.lines[best][1]) and not root[layout.TEAMS]:
        copy_state(root, tree.states[0])
        beam.rank_endings(tree, evaluator, budget)
        best = _race(tree, evaluator, budget, DISCARDS, races.keep_finalists(tree, evaluator))

    copy_state(root, tree.states[0])
    begin_search(evaluator, root)
    evaluate(evaluator, futures.ends[best], root[layout.TURN])
    line, shared = futures.lines[best], max(0, _shared_move(futures, best))
    tree.line[0] = line[1 + shared]
    for index in range(1, line[0]):
        tree.line[index] = line[index + (index > shared)]
    return int(line[0])


def _race(tree: Tree, evaluator: Evaluator, budget: Budget, race: int, count: int) -> int:
    """Returns the best line."""
    futures = tree.futures
    best, players = races.enter(futures, race, count), futures.root[layout.PLAYERS]
    most = (budget.futures, budget.replies // (players - 1), budget.replies // players)[race]
    done, wanted = 0, imagining.FEWEST_FUTURES
    while wanted <= most and _shared_move(futures, best) < 0:
        for future in range(done, wanted):
            races.add_surprises(tree, evaluator, budget, race, count, future)
        done, wanted = wanted, 2 * wanted
        for line in range(count):
            if futures.racing[line] and _estimate(futures, line, done) > _estimate(futures, best, done):
                best = line
        for line in range(count):
            if _estimate(futures, line, done) < _estimate(futures, best, done) - _NOISE[race] / done**0.5:
                futures.racing[line] = False
    return best


def _estimate(futures: Futures, line: int, done: int) -> float:
    """A line's score in log-odds, as far as the futures have corrected it."""
    slope = futures.chances[0] * (1 - futures.chances[0]) + 1e-3
    return float(futures.scores[line] + _WEIGHT * futures.surprises[line] / (done + _GUESS) / slope)


def _shared_move(futures: Futures, best: int) -> int:
    """Where the best line has a move that every line in the race could start with, or -1.

    The bot searches again after each move, so such a move puts off the choice at no cost.
    """
    for index in range(futures.lines[best][0]):
        shared = True
        for line in range(FINALISTS):
            if futures.racing[line] and not _can_lead(futures.lines[line], futures.lines[best][1 + index]):
                shared = False
        if shared:
            return index
    return -1


def _can_lead(line: Buffer, move: int) -> bool:
    """Whether a line has this move, and would end the same with it first."""
    for index in range(1, line[0]):
        source, target = kernel.source_of(line[index]), kernel.target_of(line[index])
        if source == kernel.source_of(move) or target == kernel.target_of(move) or kernel.is_stock(source):
            return line[index] == move and (index == 1 or not kernel.is_stock(source))
    return line[1] == move
