"""Compiled play between networks, in which each seat sees only what a view would show it."""

from skipbo._bots import dice as chance
from skipbo._bots.judge import Judge
from skipbo._bots.search import ANY_MOVE, search
from skipbo._bots.tree import Effort, Tree, copy_state
from skipbo._engine import kernel, layout
from skipbo._engine.layout import Buffer


def hide(state: Buffer, seen: Buffer) -> None:
    """Copy a state as the seat to move sees it: the compiled twin of `state_of(game.view(seat))`."""
    copy_state(state, seen)
    for seat in range(seen[layout.PLAYERS]):
        own = layout.seat_piles(seat)
        if layout.stock_size(seen, seat):
            _turn_over(seen, layout.BELOW + (seen[layout.TOP + own + layout.STOCK] >> layout.FACE_BITS))
        if seat != seen[layout.TURN]:
            for card in range(1, layout.WILD + 1):
                layout.move_pile(seen, own + layout.HAND + card, layout.UNSEEN_HANDS)
    _turn_over(seen, layout.TOP + layout.UNSEEN_HANDS)
    _turn_over(seen, layout.TOP + layout.DRAW)


def _turn_over(state: Buffer, slot: int) -> None:
    while state[slot]:
        state[slot] = state[slot] & ~layout.FACE | layout.UNKNOWN
        slot = layout.BELOW + (state[slot] >> layout.FACE_BITS)


def think(state: Buffer, tree: Tree, judge: Judge, effort: Effort) -> int:
    """Search for the seat to move, and return the length of the line in `tree.line`."""
    hide(state, tree.states[0])
    return search(tree, judge, effort, ANY_MOVE)


def play_line(state: Buffer, line: Buffer, length: int, dice: chance.Dice) -> None:
    for index in range(length):
        kernel.apply(state, line[index])
        chance.settle(state, dice)
