"""Observations and rewards from a state. Written like the kernel, so that Numba can compile it."""

from skipbo._engine import kernel, layout
from skipbo._engine.layout import DISCARD_PILES, FACE, MAX_PLAYERS, SIZE, TOP, WILD, Buffer
from skipbo._engine.rules import MAX_STOCK

DISCARD_DEPTH = 8
MAX_CARDS = 324  # two of the boxed decks
FIELDS: dict[str, slice] = {}
HIGHS: list[int] = []  # the most that each number of an observation can be


def _field(name: str, length: int, most: int) -> int:
    """Add a field to the observation, and return where it begins."""
    FIELDS[name] = slice(len(HIGHS), len(HIGHS) + length)
    HIGHS.extend([most] * length)
    return len(HIGHS) - length


OPTIONS = _field("options", 8, MAX_PLAYERS)  # the state's first slots
TO_MOVE = _field("to_move", 1, MAX_PLAYERS - 1)
FIRST_TURN = _field("first_turn", 1, 1)
PLAYED = _field("played", 1, kernel.REFILL_LIMIT + MAX_CARDS)
STARTED = _field("started", 1, kernel.REFILL_LIMIT + MAX_CARDS)
PASSES = _field("passes", 1, MAX_PLAYERS)
QUIET = _field("quiet", 1, kernel.QUIET_LIMIT)
DRAW_COUNT = _field("draw_count", 1, MAX_CARDS)
COMPLETED_COUNT = _field("completed_count", 1, MAX_CARDS)
BUILDING = _field("building", layout.PLACES, layout.HIGHEST)
HAND = _field("hand", WILD, layout.FULL_HAND)
FACE_UP = _field("face_up", WILD, 2 * layout.COPIES_OF_WILD)
STOCK_TOP = _field("stock_top", MAX_PLAYERS, WILD)
STOCK_COUNT = _field("stock_count", MAX_PLAYERS, MAX_STOCK)
HAND_COUNT = _field("hand_count", MAX_PLAYERS, layout.FULL_HAND)
DISCARD_COUNT = _field("discard_count", MAX_PLAYERS * DISCARD_PILES, MAX_CARDS)
DISCARDS = _field("discards", MAX_PLAYERS * DISCARD_PILES * DISCARD_DEPTH, WILD)
OBSERVATION_SIZE = len(HIGHS)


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
    for place in range(layout.PLACES):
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
            link = state[layout.BELOW + (link >> layout.FACE_BITS)]


def _count_face_up(state: Buffer, link: int, out: Buffer) -> None:
    while link:
        out[FACE_UP - 1 + (link & FACE)] += 1
        link = state[layout.BELOW + (link >> layout.FACE_BITS)]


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
