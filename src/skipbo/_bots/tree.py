"""A search's budget and its tree, allocated once. Numba can compile the functions that use it."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from skipbo._engine import kernel, layout
from skipbo._engine.layout import Buffer

FINALISTS = 8
ANY_MOVE = -1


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


EXPERT = Budget(width=60, nodes=1200, endings=4, forced_win=200_000, noise=0.0, doubt=0.15, holding=0.1)
BUDGETS = {
    "strong": EXPERT._replace(width=10, nodes=60, endings=3, noise=0.35, holding=10.0),
    "expert": EXPERT,
    "master": EXPERT._replace(futures=32, replies=64),
}
# Upper limits, for when the search is not compiled.
SMALLER = Budget(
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


class Search(NamedTuple):
    """`lookahead.search` with its network and its room, however it is run."""

    # From a state, a budget and a first move: the best line, and the chances counted from the seat to move.
    run: Callable[[list[int], Budget, int], tuple[list[int], list[float]]]
    judge: str  # the start of the weights' SHA-256, marked if the search is the smaller one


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


def zero_lists(shape: Any, dtype: str) -> Any:
    """In place of NumPy's `zeros`. The interpreter reads lists faster than arrays."""
    if isinstance(shape, int):
        return [0.0 if dtype == "float64" else 0] * shape
    return [zero_lists(shape[1], dtype) for _ in range(shape[0])]


def new_tree(budget: Budget, zeros: Callable[[Any, str], Any] = zero_lists) -> Tree:
    nodes = max(budget.nodes, layout.MAX_CARDS) + 2  # a forced win goes one node deeper with each card
    return Tree(
        states=zeros((nodes, layout.STATE_SIZE), "int32"),
        parents=zeros(nodes, "int64"),
        moves=zeros(nodes, "int64"),
        scores=zeros(nodes, "float64"),
        offered=zeros(nodes, "int64"),
        ranking=zeros(nodes, "int64"),
        seen=zeros(slots_for(max(2 * budget.nodes, budget.forced_win)), "int64"),
        legal=zeros(kernel.MAX_MOVES, "int64"),
        line=zeros(nodes, "int64"),
        finalists=Finalists(*(zeros(FINALISTS, kind) for kind in ("float64", "int64", "int64"))),
        futures=Futures(
            root=zeros(layout.STATE_SIZE, "int32"),
            ends=zeros((FINALISTS, layout.STATE_SIZE), "int32"),
            lines=zeros((FINALISTS, nodes), "int64"),
            scores=zeros(FINALISTS, "float64"),
            chances=zeros(FINALISTS, "float64"),
            surprises=zeros(FINALISTS, "float64"),
            racing=zeros(FINALISTS, "int64"),
            imagined=zeros(layout.STATE_SIZE, "int32"),
            unseen=zeros(layout.FACE + 1, "int64"),
            kept=zeros((layout.MAX_PLAYERS, layout.FACE + 1), "int64"),
        ),
    )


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
