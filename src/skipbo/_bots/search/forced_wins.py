"""Looks for a forced win this turn, whatever is drawn on the way. Numba can compile it."""

from skipbo._bots import lines
from skipbo._bots.tree import Tree, clear_seen, play_into, slots_for
from skipbo._engine import kernel, layout
from skipbo._engine.layout import Buffer

_USUAL_BUDGET = 500
_OUT_OF_BUDGET = -1


def find_win(tree: Tree, first: int, budget: int) -> int:
    """Put a winning line from the root in `tree.line` and return its length, or 0.

    Unless `first` is negative, the line has to start with that move.
    """
    root = tree.states[0]
    seat = root[layout.TURN]
    if max(layout.stock_size(root, seat), layout.stock_size(root, layout.partner_of(root, seat))) > 1:
        return 0
    # Nearly every turn is settled by the small budget, which spares clearing the large set.
    length = _search(tree, first, min(budget, _USUAL_BUDGET))
    return max(0, _search(tree, first, budget)) if length == _OUT_OF_BUDGET else length


def _search(tree: Tree, first: int, budget: int) -> int:
    """Depth first. `tree.ranking` holds how many moves have been tried at each depth."""
    slots = slots_for(budget)
    clear_seen(tree, slots)
    depth = 0
    tree.ranking[0] = 0
    while depth >= 0:
        move = _next_build(tree, depth, first if depth == 0 else -1)
        if move < 0:
            depth -= 1
            continue
        play_into(tree, depth, move, depth + 1)
        tree.line[depth] = move
        child = tree.states[depth + 1]
        if child[layout.OUTCOME] == layout.WON:
            return depth + 1
        lines.pass_over_restart(child)
        if lines.remember(tree.seen, slots, lines.position_key(child)):
            budget -= 1
            if not budget:
                return _OUT_OF_BUDGET
            depth += 1
            tree.ranking[depth] = 0
    return 0


def _next_build(tree: Tree, depth: int, only: int) -> int:
    """The next untried building move, stock cards before the rest, or -1."""
    state: Buffer = tree.states[depth]
    count = kernel.legal_moves(state, tree.legal)
    while tree.ranking[depth] < 2 * count:
        tried = tree.ranking[depth]
        tree.ranking[depth] += 1
        move = tree.legal[tried % count]
        if kernel.ends_turn(move) or kernel.is_stock(kernel.source_of(move)) != (tried < count):
            continue
        if move == only or (only < 0 and not lines.is_repeat(state, move)):
            return move
    return -1
