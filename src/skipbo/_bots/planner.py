"""Runs the bots on a view, compiled where that is ready and interpreted otherwise."""

import functools
import math
import threading
from typing import NamedTuple

from skipbo._bots.compiled import loader
from skipbo._bots.evaluation.evaluator import Evaluator
from skipbo._bots.evaluation.network import load_network
from skipbo._bots.heuristics import simple_levels
from skipbo._bots.search import beam, lookahead
from skipbo._bots.tree import Budget, Tree, new_workspace
from skipbo._engine.errors import SkipBoError
from skipbo._engine.moves import MOVES, Move, code_of
from skipbo._engine.view import View, state_of

EXPERT = Budget(width=60, nodes=1200, endings=4, forced_win=200_000, noise=0.0, doubt=0.15, holding=0.1)
BUDGETS = {
    "strong": EXPERT._replace(width=10, nodes=60, endings=3, noise=0.35, holding=10.0),
    "expert": EXPERT,
    "master": EXPERT._replace(futures=32, replies=64),
}
# Upper limits, for when the search is not compiled.
_INTERPRETED = Budget(
    width=20,
    nodes=200,
    endings=2,
    forced_win=5_000,
    noise=math.inf,
    doubt=math.inf,
    holding=math.inf,
    futures=8,
    replies=0,
)

_network = functools.cache(load_network)
_per_thread = threading.local()


class BestLine(NamedTuple):
    """A line up to its next reveal. A forced win runs to the end, since no reveal can spoil it."""

    moves: tuple[Move, ...]
    chances: tuple[float, ...]  # of winning after the line, as its player sees them, in `rules.sides` order


def plan(view: View, first: Move | None = None, budget: Budget = EXPERT, wait: bool = False) -> BestLine:
    """The best line for the seat to move, or the best that starts with `first`.

    While the compiled search is warming up this uses a smaller one, unless told to `wait`.
    """
    if not view.legal or (first and first not in view.legal):
        raise SkipBoError("a line needs the view of the seat to move, and a legal first move")
    compiled = loader.compiled_search(wait)
    if not compiled:
        budget = Budget._make(map(min, budget, _INTERPRETED))
    tree, evaluator = workspace(bool(compiled))
    tree.states[0][:] = state_of(view)
    length = (compiled or lookahead.search)(
        tree, evaluator, budget, code_of(first) if first else beam.ANY_MOVE
    )
    sides = len(view.rules.sides)
    return BestLine(
        tuple(MOVES[tree.line[index]] for index in range(length)),
        tuple(float(evaluator.chances[(side - view.turn) % sides]) for side in range(sides)),
    )


def heuristic_move(view: View, casual: bool) -> Move:
    """The move of `casual` or `beginner`, which are quick enough without compiling."""
    tree, _ = workspace(compiled=False)
    tree.states[0][:] = state_of(view)
    return MOVES[simple_levels.casual_move(tree) if casual else simple_levels.beginner_move(tree)]


def workspace(compiled: bool) -> tuple[Tree, Evaluator]:
    """Room for the largest search, made once for each thread."""
    spaces: dict[bool, tuple[Tree, Evaluator]] = vars(_per_thread).setdefault("spaces", {})
    if compiled not in spaces:
        spaces[compiled] = new_workspace(_network(), EXPERT if compiled else _INTERPRETED, compiled)
    return spaces[compiled]
