"""Observations and rewards from a state. Written like the kernel, so that Numba can compile it."""

from skipbo._engine import kernel, layout
from skipbo._engine.layout import (
    BELOW,
    DISCARD_PILES,
    FACE,
    FACE_BITS,
    MAX_PLAYERS,
    PLACES,
    SIZE,
    TOP,
    WILD,
    Buffer,
)

DISCARD_DEPTH = 8

# Where each field of an observation begins. The options come in the order of the state's first slots.
OPTIONS = 0
TO_MOVE, FIRST_TURN, PLAYED, STARTED, PASSES, QUIET, DRAW_COUNT, COMPLETED_COUNT = range(8, 16)
BUILDING = 16
HAND = BUILDING + PLACES
FACE_UP = HAND + WILD
STOCK_TOP = FACE_UP + WILD
STOCK_COUNT = STOCK_TOP + MAX_PLAYERS
HAND_COUNT = STOCK_COUNT + MAX_PLAYERS
DISCARD_COUNT = HAND_COUNT + MAX_PLAYERS
DISCARDS = DISCARD_COUNT + MAX_PLAYERS * DISCARD_PILES
OBSERVATION_SIZE = DISCARDS + MAX_PLAYERS * DISCARD_PILES * DISCARD_DEPTH


def write_observation(state: Buffer, seat: int, out: Buffer) -> None:
    """Fill a zeroed `out` with what `seat` may know.

    It reads only what a view holds, so a state and the state built from its view give the same numbers.
    """
    players = state[layout.PLAYERS]
    for option in range(TO_MOVE):
        out[OPTIONS + option] = state[option]
    out[TO_MOVE] = (state[layout.TURN] - seat) % players
    out[FIRST_TURN] = state[layout.TURNS] < players
    out[PLAYED] = state[layout.PLAYED]
    out[STARTED] = state[layout.STARTED]
    out[PASSES] = state[layout.PASSES]
    out[QUIET] = state[layout.QUIET]
    out[DRAW_COUNT] = state[SIZE + layout.DRAW]
    out[COMPLETED_COUNT] = state[SIZE + layout.COMPLETED]
    _count_face_up(state, state[TOP + layout.COMPLETED], out)
    for place in range(PLACES):
        out[BUILDING + place] = state[layout.VALUE + place]
        _count_face_up(state, state[TOP + layout.BUILDING + place], out)
    hand = SIZE + layout.seat_piles(seat)
    for index in range(WILD):
        out[HAND + index] = state[hand + index]
    for row in range(players):
        _write_seat(state, (seat + row) % players, row, out)


def _write_seat(state: Buffer, seat: int, row: int, out: Buffer) -> None:
    own = layout.seat_piles(seat)
    stock_top = state[TOP + own + layout.STOCK] & FACE
    out[STOCK_TOP + row] = stock_top
    if stock_top:
        out[FACE_UP - 1 + stock_top] += 1
    out[STOCK_COUNT + row] = state[SIZE + own + layout.STOCK]
    out[HAND_COUNT + row] = state[layout.HAND_SIZE + seat]
    for pile in range(DISCARD_PILES):
        index = row * DISCARD_PILES + pile
        size = state[SIZE + own + layout.DISCARDS + pile]
        link = state[TOP + own + layout.DISCARDS + pile]
        out[DISCARD_COUNT + index] = size
        first = DISCARDS + index * DISCARD_DEPTH
        for depth in range(size):
            card = link & FACE
            if depth < DISCARD_DEPTH:
                out[first + depth] = card
            out[FACE_UP - 1 + card] += 1
            link = state[BELOW + (link >> FACE_BITS)]


def _count_face_up(state: Buffer, link: int, out: Buffer) -> None:
    while link:
        out[FACE_UP - 1 + (link & FACE)] += 1
        link = state[BELOW + (link >> FACE_BITS)]


def reward_of(state: Buffer, seat: int) -> float:
    """1 for a win and -1 for a loss. 0 until the round is over, and if it is blocked with all sides level."""
    if not state[layout.OUTCOME]:
        return 0.0
    if not kernel.has_won(state, seat):
        return -1.0
    for other in range(state[layout.PLAYERS]):
        if not kernel.has_won(state, other):
            return 1.0
    return 0.0
