"""Turns up the cards that a line reveals, in a state built from a view. Numba can compile it.

A future is a number, which names the next stock card, the card that restarts a pile and the next hand. Lines
that are compared in the same futures thus meet the same luck. Each card is picked from all those unseen, as
if the others had been put back.
"""

from random import Random

import numpy as np

from skipbo._bots.evaluation.evaluator import count_sides
from skipbo._engine import kernel, layout
from skipbo._engine.layout import DRAW, FACE, FULL_HAND, TOP, UNKNOWN, WILD, Buffer

FEWEST_FUTURES, MOST_FUTURES = 4, 64

_STOCK_CARD, _RESTART_CARD = FULL_HAND, FULL_HAND + 1  # a future's cards, after those of the hand


def _even_order(chance: Random) -> list[int]:
    """The numbers below `MOST_FUTURES`, shuffled so that the first 4, 8, 16 and 32 are each spread evenly."""
    step = MOST_FUTURES // FEWEST_FUTURES
    order: list[int] = []
    more = list(range(int(chance.random() * step), MOST_FUTURES, step))
    while step:
        order += sorted(more, key=lambda _: chance.random())  # `shuffle` may change with Python's release
        step //= 2
        more = [place ^ step for place in order]
    return order


# Where each card of each future lies among the unseen cards, when those are sorted: a Latin hypercube.
_PLACES = np.array([_even_order(Random(card)) for card in range(_RESTART_CARD + 1)])


def reveal(state: Buffer, unseen: Buffer, future: int) -> None:
    """Do all that the last building move left to chance. `unseen` counts each card that could come."""
    seat = state[layout.TURN]
    for owner in range(seat % count_sides(state), state[layout.PLAYERS], count_sides(state)):
        if layout.stock_card(state, owner) == UNKNOWN:
            _show(state, TOP + layout.seat_piles(owner) + layout.STOCK, _pick(unseen, _STOCK_CARD, future, 0))
    while True:
        slot = TOP + DRAW
        if state[layout.RESTART_DUE]:
            slot = _show(state, slot, _pick(unseen, _RESTART_CARD, future, state[layout.LAST_NUMBER]))
        for card in range(state[layout.HAND_SIZE + seat], FULL_HAND if state[layout.DRAW_DUE] else 0):
            slot = _show(state, slot, _pick(unseen, card, future, 0))
        if not kernel.advance(state):  # no shuffle is needed, as the next cards are named afresh
            return


def _pick(unseen: Buffer, which: int, future: int, barred: int) -> int:
    total = 0
    for card in range(1, WILD + 1):
        total += unseen[card] if card != barred else 0
    rank = (2 * int(_PLACES[which, future]) + 1) * total // (2 * MOST_FUTURES)
    for card in range(1, WILD + 1):
        rank -= unseen[card] if card != barred else 0
        if rank < 0:
            return card
    return 1 + (which + future) % 7  # with nothing unseen, cards on show are reshuffled: any will do


def _show(state: Buffer, slot: int, face: int) -> int:
    """Give a face to the card that a slot links to, if there is one. Returns the slot of the next."""
    if not state[slot]:
        return slot
    state[slot] = state[slot] & ~FACE | face
    return layout.BELOW + (state[slot] >> layout.FACE_BITS)
