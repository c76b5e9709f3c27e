"""The workspace of a search, allocated once. Numba can compile the functions that use it."""

from typing import Any, NamedTuple

import numpy as np

from skipbo._bots.evaluation import features
from skipbo._bots.evaluation.evaluator import Evaluator
from skipbo._bots.evaluation.network import Network, new_activations
from skipbo._engine import kernel, layout
from skipbo._engine.layout import Buffer

FINALISTS = 8


class Budget(NamedTuple):
    """Budgets are counts of positions, never times, so that a search always gives the same answer."""

    width: int  # positions kept at each depth: the beam
    nodes: int  # positions kept in all
    endings: int  # the most promising positions, from which every discard is tried
    forced_win: int  # positions tried when looking for a forced win
    noise: float  # how far a score may be misjudged, in log-odds
    doubt: float = 1e9  # how far behind the best line a position may be, and still get every discard tried
    # What a line has to gain by leaving a stock card that fits, in log-odds. It counts once more for each
    # time round the table that no stock card has been played.
    holding: float = 0.0
    futures: int = 0  # imagined after the reveal of each of the best lines, at most
    replies: int = 0  # other seats' turns imagined after each of the best lines that end the turn, at most


class Finalists(NamedTuple):
    """The best few lines of a search, best first."""

    scores: Any
    nodes: Buffer  # where each line's last move is made
    moves: Buffer  # that move


class Futures(NamedTuple):
    """What looking ahead keeps while its searches use the rest of the tree."""

    root: Buffer
    ends: Any  # the state at the end of each finalist's line
    lines: Any  # each finalist's length and moves
    scores: Any  # from the search
    chances: Any  # at the end of each line
    surprises: Any  # how much better than that the line's futures came out, in all
    racing: Buffer  # whether each line is still in the race
    imagined: Buffer  # the state in which the other seats reply
    unseen: Buffer
    kept: Any  # for each seat, see `kept_cards.weigh`


class Tree(NamedTuple):
    states: Any  # one for each node; the root is first
    parents: Buffer
    moves: Buffer  # the move that led to each node
    scores: Any  # of ending the turn at each node with the cheapest discard
    offered: Buffer  # whether a stock card fitted at each node, or on the way to it
    ranking: Buffer
    seen: Buffer
    legal: Buffer
    line: Buffer  # the answer
    finalists: Finalists
    futures: Futures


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
        offered=zeros(nodes, np.int64),
        ranking=zeros(nodes, np.int64),
        seen=zeros(slots_for(max(2 * budget.nodes, budget.forced_win)), np.int64),
        legal=zeros(kernel.MAX_MOVES, np.int64),
        line=zeros(nodes, np.int64),
        finalists=Finalists(*(zeros(FINALISTS, kind) for kind in (np.float64, np.int64, np.int64))),
        futures=Futures(
            root=zeros(layout.STATE_SIZE, np.int32),
            ends=zeros((FINALISTS, layout.STATE_SIZE), np.int32),
            lines=zeros((FINALISTS, nodes), np.int64),
            scores=zeros(FINALISTS, np.float64),
            chances=zeros(FINALISTS, np.float64),
            surprises=zeros(FINALISTS, np.float64),
            racing=zeros(FINALISTS, np.int64),
            imagined=zeros(layout.STATE_SIZE, np.int32),
            unseen=zeros(layout.FACE + 1, np.int64),
            kept=zeros((layout.MAX_PLAYERS, layout.FACE + 1), np.int64),
        ),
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
