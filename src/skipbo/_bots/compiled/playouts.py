"""Playouts: a built-in bot plays on without a view for each move. Numba can compile this."""

from skipbo._bots.evaluation.evaluator import Evaluator
from skipbo._bots.heuristics import simple_levels
from skipbo._bots.search.lookahead import search
from skipbo._bots.tree import ANY_MOVE, Budget, Tree, copy_state
from skipbo._engine import kernel, layout
from skipbo._engine.layout import Buffer


def play_turn(
    state: Buffer, level: int, tree: Tree, evaluator: Evaluator, budget: Budget, moves: Buffer
) -> int:
    """Play for the seat to move until its turn ends or a shuffle is due. Returns how many `moves` it made."""
    count = 0
    while True:
        hide(state, tree.states[0])
        if level <= simple_levels.CASUAL:
            move = simple_levels.simple_move(tree, level)
        else:
            search(tree, evaluator, budget, ANY_MOVE)
            move = tree.line[0]
        moves[count] = move
        count += 1
        kernel.apply(state, move)
        if state[layout.OUTCOME] or kernel.ends_turn(move) or kernel.advance(state):
            return count


def hide(state: Buffer, seen: Buffer) -> None:
    """Copy a state as the seat to move sees it: the compiled form of `state_of(game.view(seat))`."""
    copy_state(state, seen)
    for seat in range(seen[layout.PLAYERS]):
        own = layout.seat_piles(seat)
        if layout.stock_size(seen, seat):
            _turn_face_down(seen, layout.BELOW + (seen[layout.TOP + own + layout.STOCK] >> layout.FACE_BITS))
        if seat != seen[layout.TURN]:
            for card in range(1, layout.WILD + 1):
                layout.move_pile(seen, own + layout.HAND + card, layout.UNSEEN_HANDS)
    _turn_face_down(seen, layout.TOP + layout.UNSEEN_HANDS)
    _turn_face_down(seen, layout.TOP + layout.DRAW)


def _turn_face_down(state: Buffer, slot: int) -> None:
    while state[slot]:
        state[slot] = state[slot] & ~layout.FACE | layout.UNKNOWN
        slot = layout.BELOW + (state[slot] >> layout.FACE_BITS)
