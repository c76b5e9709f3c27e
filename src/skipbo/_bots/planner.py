"""Runs the bots on a view, compiled where that is ready and interpreted otherwise."""

import functools
import threading
from typing import NamedTuple

from skipbo._bots import habits, search, warming
from skipbo._bots.judge import Judge
from skipbo._bots.network import load_network
from skipbo._bots.tree import Effort, Tree, new_workspace
from skipbo._engine.errors import SkipBoError
from skipbo._engine.moves import MOVES, Move, code_of
from skipbo._engine.view import View, state_of

EXPERT = Effort(width=60, nodes=1200, tidied=4, proof=200_000, blur=0.0)
EFFORTS = {"strong": EXPERT._replace(width=10, nodes=60, tidied=3, blur=0.35), "expert": EXPERT}
_INTERPRETED = Effort(width=20, nodes=200, tidied=2, proof=5_000, blur=0.0)

_network = functools.cache(load_network)
_per_thread = threading.local()


class Plan(NamedTuple):
    """A line up to its next reveal. A certain win runs to the end, since no reveal can spoil it."""

    moves: tuple[Move, ...]
    chances: tuple[float, ...]  # of winning after the line, as its player sees them, in `rules.sides` order


def plan(view: View, first: Move | None = None, effort: Effort = EXPERT, wait: bool = False) -> Plan:
    """The best line for the seat to move, or the best that starts with `first`.

    While the compiled search is warming up this uses a smaller one, unless told to `wait`.
    """
    if not view.legal or (first and first not in view.legal):
        raise SkipBoError("a line needs the view of the seat to move, and a legal first move")
    compiled = warming.compiled_search(wait)
    if not compiled:
        effort = _INTERPRETED._replace(blur=effort.blur)
    tree, judge = workspace(bool(compiled))
    tree.states[0][:] = state_of(view)
    length = (compiled or search.search)(tree, judge, effort, code_of(first) if first else search.ANY_MOVE)
    sides = len(view.rules.sides)
    return Plan(
        tuple(MOVES[tree.line[index]] for index in range(length)),
        tuple(float(judge.chances[(side - view.turn) % sides]) for side in range(sides)),
    )


def habitual_move(view: View, casual: bool) -> Move:
    """The move of `casual` or `beginner`, which are quick enough without compiling."""
    tree, _ = workspace(compiled=False)
    tree.states[0][:] = state_of(view)
    return MOVES[habits.casual_move(tree) if casual else habits.beginner_move(tree)]


def workspace(compiled: bool) -> tuple[Tree, Judge]:
    """Room for the largest search, made once for each thread."""
    spaces: dict[bool, tuple[Tree, Judge]] = vars(_per_thread).setdefault("spaces", {})
    if compiled not in spaces:
        spaces[compiled] = new_workspace(_network(), EXPERT if compiled else _INTERPRETED, compiled)
    return spaces[compiled]
