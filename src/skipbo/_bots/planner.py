"""Runs the bots on a view, compiled where that is ready and interpreted otherwise."""

import threading
from typing import NamedTuple

from skipbo._bots.compiled import loader
from skipbo._bots.heuristics import simple_levels
from skipbo._bots.tree import ANY_MOVE, EXPERT, SMALLER, Budget, Search, new_tree
from skipbo._engine.errors import SkipBoError
from skipbo._engine.moves import MOVES, Move, code_of
from skipbo._engine.view import View, state_of

_per_thread = threading.local()


class BestLine(NamedTuple):
    """A line up to its next reveal. A forced win runs to the end, since no reveal can spoil it."""

    moves: tuple[Move, ...]
    chances: tuple[float, ...]  # of winning after the line, as its player sees them, in `rules.sides` order


def plan(view: View, first: Move | None = None, budget: Budget = EXPERT, wait: bool = False) -> BestLine:
    """The best line for the seat to move, or the best that starts with `first`."""
    if not view.legal or (first and first not in view.legal):
        raise SkipBoError("a line needs the view of the seat to move, and a legal first move")
    line, chances = best_search(wait).run(state_of(view), budget, code_of(first) if first else ANY_MOVE)
    sides = len(view.rules.sides)
    return BestLine(
        tuple(MOVES[code] for code in line),
        tuple(chances[(side - view.turn) % sides] for side in range(sides)),
    )


def best_search(wait: bool) -> Search:
    """While the compiled search is warming up this is a smaller one, unless told to `wait`."""
    if compiled := loader.compiled_search(wait):
        return compiled
    from skipbo._bots.workspace import INTERPRETED  # It loads NumPy.

    return INTERPRETED


def heuristic_move(view: View, level: int) -> Move:
    """The move of one of the simple levels, which are quick enough without compiling."""
    if not hasattr(_per_thread, "tree"):
        _per_thread.tree = new_tree(SMALLER)
    tree = _per_thread.tree
    tree.states[0][:] = state_of(view)
    return MOVES[simple_levels.simple_move(tree, level)]
