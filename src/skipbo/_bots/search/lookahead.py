"""Chooses among the best lines of a turn by playing them on in imagined futures. Numba can compile it.

The lines race: all meet the same futures, those that fall behind drop out, and the number of futures doubles
while the next move is still open. There are up to three races, as each kind of choice has its own noise.
"""

from skipbo._bots.evaluation import features
from skipbo._bots.evaluation.evaluator import Evaluator, begin_search, evaluate
from skipbo._bots.search import beam, imagining, kept_cards, replies
from skipbo._bots.search.beam import ANY_MOVE
from skipbo._bots.tree import FINALISTS, Budget, Futures, Tree, copy_state
from skipbo._engine import kernel, layout
from skipbo._engine.layout import Buffer

# Whether to reveal a card, and how: each line that does is searched on from there.
_REVEALS = 0
# What to build before the turn ends: the other seats reply, and the mover's next turn is searched.
_BUILDS = 1
# What to discard: the same, but all lines share one reply, which leaves a tenth of the variance.
_DISCARDS = 2

# In log-odds, and for each race.
_CLOSE = (0.15, 0.12, 0.07)  # how far behind the best a line may be, and still enter
_NOISE = (0.11, 0.09, 0.04)  # the same after one future; it falls with the root of their number
_DECIDED = 4.0  # a round that is this far won or lost is not worth the time

_GUESS = 5  # futures that the network's own guess counts as
_WEIGHT = 0.75  # of a surprise; the rest is the same network's error further on


def search(tree: Tree, evaluator: Evaluator, budget: Budget, first: int) -> int:
    """`beam.search`, and then the races. The chances stay those of the line's end."""
    length = beam.search(tree, evaluator, budget, first)
    if not budget.futures or first != ANY_MOVE or abs(tree.finalists.scores[0]) > _DECIDED:
        return length

    futures, root = tree.futures, tree.futures.root
    copy_state(tree.states[0], root)
    features.count_unseen(root, futures.unseen)
    for seat in range(root[layout.PLAYERS]):
        kept_cards.weigh(root, seat, futures.unseen, futures.kept[seat])
    count, best = _keep_finalists(tree, evaluator), 0
    if _shared_move(futures, best) < 0:
        best = _race(tree, evaluator, budget, _REVEALS, count)
        if budget.replies and _ends_turn(futures, best):
            best = _race(tree, evaluator, budget, _BUILDS, count)
    if budget.replies and kernel.ends_turn(futures.lines[best][1]) and not root[layout.TEAMS]:
        copy_state(root, tree.states[0])
        beam.rank_endings(tree, evaluator, budget)
        best = _race(tree, evaluator, budget, _DISCARDS, _keep_finalists(tree, evaluator))

    copy_state(root, tree.states[0])
    begin_search(evaluator, root)
    evaluate(evaluator, futures.ends[best], root[layout.TURN])
    line, shared = futures.lines[best], max(0, _shared_move(futures, best))
    tree.line[0] = line[1 + shared]
    for index in range(1, line[0]):
        tree.line[index] = line[index + (index > shared)]
    return int(line[0])


def _keep_finalists(tree: Tree, evaluator: Evaluator) -> int:
    """Copy the close finalists to `tree.futures`, and return how many they are."""
    (scores, nodes, moves), futures = tree.finalists, tree.futures
    count = 0
    for line in range(FINALISTS):
        futures.racing[line] = scores[line] >= scores[0] - _CLOSE[_REVEALS]
        if futures.racing[line]:
            copy_state(tree.states[nodes[line]], futures.ends[line])
            kernel.apply(futures.ends[line], moves[line])
            evaluate(evaluator, futures.ends[line], futures.root[layout.TURN])
            futures.scores[line], futures.chances[line] = scores[line], evaluator.chances[0]
            futures.lines[line][0] = beam.write_line(tree, nodes[line], moves[line])
            for index in range(futures.lines[line][0]):
                futures.lines[line][index + 1] = tree.line[index]
            count += 1
    return count


def _race(tree: Tree, evaluator: Evaluator, budget: Budget, race: int, count: int) -> int:
    """Returns the best line."""
    futures, best, ending = tree.futures, -1, False
    for line in range(count):
        # Of the lines that end the turn, the best stands for all in the first race.
        enters = not (ending and _ends_turn(futures, line)) if race == _REVEALS else _ends_turn(futures, line)
        ending = ending or _ends_turn(futures, line)
        best = line if enters and best < 0 else best
        futures.racing[line] = enters and futures.scores[line] >= futures.scores[best] - _CLOSE[race]
        futures.surprises[line] = 0.0

    players = futures.root[layout.PLAYERS]
    most = (budget.futures, budget.replies // (players - 1), budget.replies // players)[race]
    done, wanted = 0, imagining.FEWEST_FUTURES
    while wanted <= most and _shared_move(futures, best) < 0:
        for future in range(done, wanted):
            _add_surprises(tree, evaluator, budget, race, count, future)
        done, wanted = wanted, 2 * wanted
        for line in range(count):
            if futures.racing[line] and _estimate(futures, line, done) > _estimate(futures, best, done):
                best = line
        for line in range(count):
            if _estimate(futures, line, done) < _estimate(futures, best, done) - _NOISE[race] / done**0.5:
                futures.racing[line] = False
    return best


def _add_surprises(
    tree: Tree, evaluator: Evaluator, budget: Budget, race: int, count: int, future: int
) -> None:
    """How much better than the network's guess each line comes out in one future."""
    futures, state, seat = tree.futures, tree.states[0], tree.futures.root[layout.TURN]
    width = 8 if race == _REVEALS else 3
    own, others = _quick(budget, width, 2 if race == _REVEALS else 1), _quick(budget, width, 0)
    answered, luck = -1, 0.0
    for turn in range(count):
        line = (future + turn) % count  # a shared reply is aimed at each line in turn
        if not futures.racing[line] or (race == _REVEALS and _ends_turn(futures, line)):
            continue
        if race != _DISCARDS or answered < 0:
            copy_state(futures.ends[line], futures.imagined)
            answered, luck = line, 0.0 if race == _REVEALS else replies.play(tree, evaluator, others, future)
        copy_state(futures.imagined, state)
        if line != answered:
            replies.change_ending(state, seat, futures.lines[answered][1], futures.lines[line][1])
        if not state[layout.OUTCOME]:
            imagining.reveal(state, futures.unseen, future, 0)
        if state[layout.OUTCOME]:
            evaluate(evaluator, state, seat)
        else:
            beam.search(tree, evaluator, own, ANY_MOVE)
        futures.surprises[line] += evaluator.chances[0] - luck - futures.chances[line]


def _quick(budget: Budget, width: int, endings: int) -> Budget:
    return Budget(width, 8 * width, endings, 50, 0.0, 0.03, budget.holding, 0, 0)


def _estimate(futures: Futures, line: int, done: int) -> float:
    """A line's score in log-odds, as far as the futures have corrected it."""
    slope = futures.chances[0] * (1 - futures.chances[0]) + 1e-3
    return float(futures.scores[line] + _WEIGHT * futures.surprises[line] / (done + _GUESS) / slope)


def _ends_turn(futures: Futures, line: int) -> bool:
    return kernel.ends_turn(futures.lines[line][futures.lines[line][0]])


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
