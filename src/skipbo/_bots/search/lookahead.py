"""Chooses among the best lines of a turn by looking through their reveals. Numba can compile it.

The network can only guess what a new stock card or hand will allow. Here each close line is followed into
imagined futures, and searched again in each. The number of futures doubles while the choice stays open.
"""

from skipbo._bots.evaluation import features
from skipbo._bots.evaluation.evaluator import Evaluator, begin_search, evaluate
from skipbo._bots.search import beam, imagining
from skipbo._bots.search.beam import ANY_MOVE, NO_LINE
from skipbo._bots.tree import FINALISTS, Budget, Futures, Tree, copy_state
from skipbo._engine import kernel, layout

_ROOT = FINALISTS  # in `Futures.states`

# In log-odds.
_CLOSE = 0.15  # how far behind the best a line may be, and still be looked into
_NOISE = 0.25  # the same after one future; it falls in step with their number
_DECIDED = 4.0  # a round that is this far won or lost is not worth the time

_GUESS = 4  # futures that the network's own guess counts as


def search(tree: Tree, evaluator: Evaluator, budget: Budget, first: int) -> int:
    """`beam.search`, and then a look into `budget.futures`. The chances stay those of the line's end."""
    length = beam.search(tree, evaluator, budget, first)
    scores = tree.finalists.scores
    if not budget.futures or abs(scores[0]) > _DECIDED or scores[1] < scores[0] - _CLOSE:
        return length

    futures, seat = tree.futures, tree.states[0][layout.TURN]
    count = _keep_close_lines(tree, evaluator)
    quick = Budget(
        width=8, nodes=64, endings=2, forced_win=50, noise=0.0, doubt=0.03, holding=budget.holding, futures=0
    )
    best, done, wanted = 0, 0, imagining.FEWEST_FUTURES
    while wanted <= budget.futures and _is_open(futures, count, best):
        for line in range(count):
            if futures.scores[line] != NO_LINE:
                for future in range(done, wanted):
                    futures.surprises[line] += _surprise(tree, evaluator, quick, line, future)
        done, wanted = wanted, 2 * wanted
        best = _drop_beaten(futures, count, done)

    copy_state(futures.states[_ROOT], tree.states[0])
    begin_search(evaluator, tree.states[0])
    evaluate(evaluator, futures.states[best], seat)
    for index in range(futures.lines[best][0]):
        tree.line[index] = futures.lines[best][index + 1]
    return int(futures.lines[best][0])


def _keep_close_lines(tree: Tree, evaluator: Evaluator) -> int:
    """Copy the close finalists to `tree.futures`, and return how many they are."""
    (scores, nodes, moves), futures, root = tree.finalists, tree.futures, tree.states[0]
    copy_state(root, futures.states[_ROOT])
    features.count_unseen(root, futures.unseen)
    count = 0
    while count < FINALISTS and scores[count] >= scores[0] - _CLOSE:
        copy_state(tree.states[nodes[count]], futures.states[count])
        kernel.apply(futures.states[count], moves[count])
        evaluate(evaluator, futures.states[count], root[layout.TURN])
        futures.scores[count], futures.chances[count] = scores[count], evaluator.chances[0]
        futures.surprises[count] = 0.0
        line = futures.lines[count]
        line[0] = beam.write_line(tree, nodes[count], moves[count])
        for index in range(line[0]):
            line[index + 1] = tree.line[index]
        count += 1
    return count


def _is_open(futures: Futures, count: int, best: int) -> bool:
    """Only the first move has to be settled now: the bot searches again after it."""
    for line in range(count):
        if futures.scores[line] != NO_LINE and futures.lines[line][1] != futures.lines[best][1]:
            return True
    return False


def _surprise(tree: Tree, evaluator: Evaluator, quick: Budget, line: int, future: int) -> float:
    """How much better a line's chance is in one future. A line that ends the turn is taken at its word."""
    futures, state = tree.futures, tree.states[0]
    seat = futures.states[_ROOT][layout.TURN]
    if futures.states[line][layout.TURN] != seat or futures.states[line][layout.OUTCOME]:
        return 0.0
    copy_state(futures.states[line], state)
    imagining.reveal(state, futures.unseen, future)
    if state[layout.OUTCOME]:
        evaluate(evaluator, state, seat)
    else:
        beam.search(tree, evaluator, quick, ANY_MOVE)
    return float(evaluator.chances[0] - futures.chances[line])


def _drop_beaten(futures: Futures, count: int, done: int) -> int:
    """Rule out the lines that more futures would hardly save, and return the best."""
    best = 0
    for line in range(count):
        if _estimate(futures, line, done) > _estimate(futures, best, done):
            best = line
    for line in range(count):
        if _estimate(futures, line, done) < _estimate(futures, best, done) - _NOISE / done:
            futures.scores[line] = NO_LINE
    return best


def _estimate(futures: Futures, line: int, done: int) -> float:
    """A line's score in log-odds, as far as the futures have corrected it."""
    slope = futures.chances[0] * (1 - futures.chances[0]) + 1e-3
    return float(futures.scores[line] + futures.surprises[line] / (done + _GUESS) / slope)
