"""How far a side can drive each building pile with the cards that it shows. Numba can compile it.

A *path* is twelve bits for one place: bit i is set if the side can supply the card that the pile needs after
i others. The four places' paths are packed into one integer. With fewer numbers the ring is shorter, and a
place that the table lacks repeats the first, so that the network sees nothing in it that is not there.
"""

from skipbo._engine import kernel, layout
from skipbo._engine.layout import (
    DISCARD_PILES,
    DISCARDS,
    FACE,
    HIGHEST,
    LAST_NUMBER,
    PLACES,
    VALUE,
    WILD,
    Buffer,
)

ALL_STEPS = (1 << HIGHEST) - 1
OUT_OF_REACH = HIGHEST  # in place of a number of steps


def count_bits(bits: int) -> int:
    bits -= bits >> 1 & 0x555
    bits = (bits & 0x333) + (bits >> 2 & 0x333)
    return (bits & 15) + (bits >> 4 & 15) + (bits >> 8)


def real_place(state: Buffer, place: int) -> int:
    return place if place < state[layout.PLACES_USED] else 0


def value_at(state: Buffer, place: int) -> int:
    return state[VALUE + real_place(state, place)]


def wrapped(state: Buffer, numbers: int) -> int:
    """A set of numbers in which those past the top one begin again at 1."""
    return (numbers | numbers >> state[LAST_NUMBER]) & all_numbers(state)


def all_numbers(state: Buffer) -> int:
    return (1 << state[LAST_NUMBER]) - 1


def step_of(state: Buffer, card: int, value: int) -> int:
    """How many cards a pile needs before this number."""
    step = card - value - 1
    return step + state[LAST_NUMBER] if step < 0 else step


def path_at(paths: int, place: int) -> int:
    return paths >> HIGHEST * place & ALL_STEPS


def paths_of_numbers(state: Buffer, numbers: int) -> int:
    """The paths given by a set of numbers that are all at hand; bit 0 is the 1."""
    paths, twice = 0, numbers | numbers << state[LAST_NUMBER]
    for place in range(PLACES):
        paths |= (twice >> value_at(state, place) & all_numbers(state)) << HIGHEST * place
    return paths


def paths_of_discards(state: Buffer, seat: int) -> int:
    """The paths through a seat's discards, with the buried cards that a run up the pile would uncover."""
    paths = 0
    first = layout.TOP + layout.seat_piles(seat) + DISCARDS
    for pile in range(DISCARD_PILES):
        for place in range(PLACES):
            link = state[first + pile]
            previous = -1
            while link:
                if link & FACE != WILD:
                    step = step_of(state, link & FACE, value_at(state, place))
                    if step <= previous:
                        break
                    paths |= 1 << HIGHEST * place + step
                    previous = step
                link = layout.link_below(state, link)
    return paths


def discard_tops(state: Buffer, seat: int) -> tuple[int, int]:
    """The numbers on top of a seat's discard piles, as a set, and how many wilds lie on top."""
    numbers = 0
    wilds = 0
    for pile in range(DISCARD_PILES):
        link = state[layout.TOP + layout.seat_piles(seat) + DISCARDS + pile]
        numbers |= 1 << (link & FACE) >> 1
        while link & FACE == WILD:
            wilds += 1
            link = layout.link_below(state, link)
    return numbers & ALL_STEPS, wilds


def steps_to(state: Buffer, place: int, goal: int) -> int:
    """How many cards a place needs before it takes `goal`, or OUT_OF_REACH if only a restart can help."""
    value = value_at(state, place)
    if state[layout.RESTART_DUE] == real_place(state, place) + 1:
        return OUT_OF_REACH
    if goal == WILD or (state[layout.START_ANY] and not value):
        return 0
    if goal > value or not state[layout.START_ANY]:
        return step_of(state, goal, value)
    return OUT_OF_REACH if kernel.restarts(state) else state[LAST_NUMBER] - value


def gaps(path: int, steps: int) -> int:
    """The steps on the way that the path does not supply."""
    return ~path & (1 << steps) - 1


def run_length(path: int, wilds: int) -> int:
    """How many cards can go onto a pile in a row."""
    for _ in range(wilds):
        path |= path + 1
    return count_bits(path & ~(path + 1) & ALL_STEPS)
