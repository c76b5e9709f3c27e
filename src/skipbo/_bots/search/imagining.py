"""Turns up the cards that a line reveals, in a state built from a view. Numba can compile it.

A future is a number. For each step ahead it names a hand, a stock card and the card that restarts a pile.
Lines that are compared in the same futures thus meet the same luck. Each card is picked from all those
unseen, as if the others had been put back.
"""

from random import Random

import numpy as np

from skipbo._bots.evaluation.evaluator import count_sides
from skipbo._engine import kernel, layout
from skipbo._engine.layout import DRAW, FACE, FULL_HAND, TOP, UNKNOWN, WILD, Buffer

FEWEST_FUTURES, MOST_FUTURES = 4, 64
STEPS_PER_SEAT = 4  # a turn with more reveals goes on with the next seat's cards

_STOCK_CARD, _RESTART_CARD, _CARDS = range(FULL_HAND, FULL_HAND + 3)  # of a step, after those of the hand
_STEPS = STEPS_PER_SEAT * layout.MAX_PLAYERS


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
_PLACES = np.array([_even_order(Random(card)) for card in range(_STEPS * _CARDS)], np.uint8)


def reveal(state: Buffer, unseen: Buffer, future: int, step: int) -> None:
    """Do all that the last move left to chance. `unseen` counts each card that could come."""
    seat, first = state[layout.TURN], step % _STEPS * _CARDS
    for owner in range(seat % count_sides(state), state[layout.PLAYERS], count_sides(state)):
        if layout.stock_card(state, owner) == UNKNOWN:
            face = _pick(unseen, first + _STOCK_CARD, future, 0)
            _show(state, TOP + layout.seat_piles(owner) + layout.STOCK, face)
    while True:
        slot = TOP + DRAW
        if state[layout.RESTART_DUE]:
            slot = _show(state, slot, _pick(unseen, first + _RESTART_CARD, future, state[layout.LAST_NUMBER]))
        for card in range(state[layout.HAND_SIZE + seat], FULL_HAND if state[layout.DRAW_DUE] else 0):
            slot = _show(state, slot, _pick(unseen, first + card, future, 0))
        if not kernel.advance(state):  # no shuffle is needed, as the next cards are named afresh
            return


def show_hand(state: Buffer, weights: Buffer, future: int, step: int) -> None:
    """Name the cards that the seat to move kept from its last turn."""
    seat = state[layout.TURN]
    kept, state[layout.HAND_SIZE + seat] = state[layout.HAND_SIZE + seat], 0
    for card in range(kept):
        _show(state, TOP + layout.UNSEEN_HANDS, _pick(weights, step * _CARDS + card, future, 0))
        layout.put_in_hand(state, seat, layout.take(state, layout.UNSEEN_HANDS))


def _pick(weights: Buffer, which: int, future: int, barred: int) -> int:
    total = 0
    for card in range(1, WILD + 1):
        total += weights[card] if card != barred else 0
    rank = (2 * int(_PLACES[which, future]) + 1) * total // (2 * MOST_FUTURES)
    for card in range(1, WILD + 1):
        rank -= weights[card] if card != barred else 0
        if rank < 0:
            return card
    return 1 + (which + future) % 7  # with nothing unseen, cards on show are reshuffled: any will do


def _show(state: Buffer, slot: int, face: int) -> int:
    """Give a face to the card that a slot links to, if there is one. Returns the slot of the next."""
    if not state[slot]:
        return slot
    state[slot] = state[slot] & ~FACE | face
    return layout.BELOW + (state[slot] >> layout.FACE_BITS)
