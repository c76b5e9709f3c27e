"""Plays the best lines of a turn on in imagined futures, the same for each. Numba can compile it.

There are three races, as each kind of choice has its own noise. `lookahead` and training both run them.
"""

from skipbo._bots.evaluation import features
from skipbo._bots.evaluation.evaluator import Evaluator, evaluate
from skipbo._bots.search import beam, imagining, kept_cards, replies
from skipbo._bots.tree import ANY_MOVE, FINALISTS, Budget, Futures, Tree, copy_state
from skipbo._engine import kernel, layout

# Whether to reveal a card, and how: each line that does is searched on from there.
REVEALS = 0
# What to build before the turn ends: the other seats reply, and the mover's next turn is searched.
BUILDS = 1
# What to discard: the same, but all lines share one reply, which leaves a tenth of the variance.
DISCARDS = 2

_CLOSE = (0.15, 0.12, 0.07)  # for each race: how far behind the best a line may enter, in log-odds


def keep_finalists(tree: Tree, evaluator: Evaluator) -> int:
    """Copy the last search's root and close finalists to `tree.futures`, and return how many they are."""
    (scores, nodes, moves), futures = tree.finalists, tree.futures
    copy_state(tree.states[0], futures.root)
    features.count_unseen(futures.root, futures.unseen)
    count = 0
    for line in range(FINALISTS):
        futures.racing[line] = scores[line] >= scores[0] - _CLOSE[REVEALS]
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


def enter(futures: Futures, race: int, count: int) -> int:
    """Get a race ready: mark the lines that run in it, and return the best of them."""
    for seat in range(futures.root[layout.PLAYERS]):
        if race != REVEALS and seat != futures.root[layout.TURN]:
            kept_cards.weigh(futures.root, seat, futures.unseen, futures.kept[seat])
    best, ending = -1, False
    for line in range(count):
        # Of the lines that end the turn, the best stands for all in the first race.
        enters = not (ending and ends_turn(futures, line)) if race == REVEALS else ends_turn(futures, line)
        ending = ending or ends_turn(futures, line)
        best = line if enters and best < 0 else best
        futures.racing[line] = enters and futures.scores[line] >= futures.scores[best] - _CLOSE[race]
        futures.surprises[line] = 0.0
    return best


def add_surprises(
    tree: Tree, evaluator: Evaluator, budget: Budget, race: int, count: int, future: int
) -> None:
    """How much better than the network's guess each line comes out in one future."""
    futures, state, seat = tree.futures, tree.states[0], tree.futures.root[layout.TURN]
    width = 8 if race == REVEALS else 3
    own, others = _quick(budget, width, 2 if race == REVEALS else 1), _quick(budget, width, 0)
    answered, luck = -1, 0.0
    for turn in range(count):
        line = (future + turn) % count  # a shared reply is aimed at each line in turn
        if not futures.racing[line] or (race == REVEALS and ends_turn(futures, line)):
            continue
        if race != DISCARDS or answered < 0:
            copy_state(futures.ends[line], futures.imagined)
            answered, luck = line, 0.0 if race == REVEALS else replies.play(tree, evaluator, others, future)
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


def ends_turn(futures: Futures, line: int) -> bool:
    return kernel.ends_turn(futures.lines[line][futures.lines[line][0]])
