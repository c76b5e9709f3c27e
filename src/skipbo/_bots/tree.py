"""The workspace of a search, allocated once. Numba can compile the functions that use it."""

from typing import Any, NamedTuple

import numpy as np

from skipbo._bots.evaluation import features
from skipbo._bots.evaluation.evaluator import Evaluator
from skipbo._bots.evaluation.network import Network, new_activations
from skipbo._engine import kernel, layout
from skipbo._engine.layout import Buffer


class Budget(NamedTuple):
    """Budgets are counts of positions, never times, so that a search always gives the same answer."""

    width: int  # positions kept at each depth: the beam
    nodes: int  # positions kept in all
    endings: int  # the most promising positions, from which every discard is tried
    forced_win: int  # positions tried when looking for a forced win
    noise: float  # how far a score may be misjudged, in log-odds


class Tree(NamedTuple):
    states: Any  # one for each node; the root is first
    parents: Buffer
    moves: Buffer  # the move that led to each node
    scores: Any  # of ending the turn at each node with the cheapest discard
    ranking: Buffer
    seen: Buffer
    legal: Buffer
    line: Buffer  # the answer


def slots_for(positions: int) -> int:
    """The size of a set that holds this many keys and stays fast."""
    return 2 * positions + 1


def new_workspace(network: Network, budget: Budget, compiled: bool) -> tuple[Tree, Evaluator]:
    zeros: Any = np.zeros if compiled else _zero_lists
    nodes = max(budget.nodes, layout.MAX_CARDS) + 2  # a forced win goes one node deeper with each card
    tree = Tree(
        states=zeros((nodes, layout.STATE_SIZE), np.int32),
        parents=zeros(nodes, np.int64),
        moves=zeros(nodes, np.int64),
        scores=zeros(nodes, np.float64),
        ranking=zeros(nodes, np.int64),
        seen=zeros(slots_for(max(2 * budget.nodes, budget.forced_win)), np.int64),
        legal=zeros(kernel.MAX_MOVES, np.int64),
        line=zeros(nodes, np.int64),
    )
    return tree, new_evaluator(network, compiled)


def new_evaluator(network: Network, compiled: bool) -> Evaluator:
    zeros: Any = np.zeros if compiled else _zero_lists
    return Evaluator(
        network=network,
        activations=new_activations(features.MOST_ENTRIES),
        unseen=zeros(layout.FACE + 1, np.int64),
        rows=zeros(features.MOST_ENTRIES, np.int64),
        stocks=zeros(layout.MAX_PLAYERS, np.int64),
        chances=zeros(layout.MAX_PLAYERS, np.float64),
    )


def _zero_lists(shape: Any, dtype: Any) -> Any:
    """The interpreter reads lists faster than arrays."""
    return np.zeros(shape, dtype).tolist()


def copy_state(source: Any, target: Any) -> None:
    """Compiled code runs `copy_state_by_slot` instead, since assigning to a slice may allocate."""
    target[:] = source


def copy_state_by_slot(source: Any, target: Any) -> None:
    for slot in range(layout.STATE_SIZE):
        target[slot] = source[slot]


def play_into(tree: Tree, node: int, move: int, child: int) -> None:
    copy_state(tree.states[node], tree.states[child])
    kernel.apply(tree.states[child], move)


def clear_seen(tree: Tree, slots: int) -> None:
    for slot in range(slots):
        tree.seen[slot] = 0
