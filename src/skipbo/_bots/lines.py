"""What every search of a turn shares. Written like the kernel, so that Numba can compile it."""

import hashlib

from skipbo._engine import kernel, layout
from skipbo._engine.kernel import card_of as card_of
from skipbo._engine.layout import DISCARDS, PLACES, SIZE, VALUE, WILD, Buffer

# Zobrist numbers: one for each source, each pile value and the count of piles started.
_SALTS = tuple(int.from_bytes(hashlib.sha256(bytes([index])).digest()[:6]) for index in range(64))
_VALUE_SALTS = kernel.SOURCES + 1


def _place_key(state: Buffer, place: int) -> int:
    """Equal for places that take the same cards."""
    refuses_wild = not state[layout.WILD_ON_WILD] and layout.top_card(state, layout.BUILDING + place) == WILD
    return min(state[VALUE + place], layout.UNKNOWN) + 16 * refuses_wild


def position_key(state: Buffer) -> int:
    """Equal for lines of one turn that reach the same position, whichever place holds which pile."""
    key = 1
    for source in range(kernel.SOURCES if state[layout.TEAMS] else kernel.PARTNER_SOURCES):
        key += state[SIZE + kernel.source_pile(state, source)] * _SALTS[source]
    for place in range(PLACES):
        key += _SALTS[_VALUE_SALTS + _place_key(state, place)]
    if state[layout.TURNS] < state[layout.PLAYERS]:
        key += state[layout.STARTED] * _SALTS[kernel.SOURCES]
    return key


def is_repeat(state: Buffer, move: int) -> bool:
    """Whether an earlier target does the same: an equal place, or another empty discard pile."""
    if move == kernel.END:
        return False
    target = kernel.target_of(move)
    if target < PLACES:
        for place in range(target):
            if _place_key(state, place) == _place_key(state, target):
                return True
        return False
    sizes = SIZE + layout.seat_piles(state[layout.TURN]) + DISCARDS
    for pile in range(target - PLACES):
        if state[sizes + pile] == 0 and state[sizes + target - PLACES] == 0:
            return True
    return False


def value_of(state: Buffer, move: int) -> int:
    """The value that a building move leaves its pile at."""
    return kernel.value_after(state, kernel.target_of(move), card_of(state, move), kernel.number_of(move))


def steps_between(value: int, goal: int, highest: int) -> int:
    """How many cards a pile needs before it takes `goal`, going round past `highest` if it has to."""
    return 0 if goal == WILD else (goal - value - 1) % highest


def remember(table: Buffer, slots: int, key: int) -> bool:
    """Add a key to an open-addressed set that is never full. False if it was there already."""
    slot = key % slots
    while table[slot]:
        if table[slot] == key:
            return False
        slot = (slot + 1) % slots
    table[slot] = key
    return True


def pass_over_restart(state: Buffer) -> None:
    """Let a line go on past a restart without relying on it: only a wild fits the unknown card."""
    if state[layout.RESTART_DUE]:
        place = state[layout.RESTART_DUE] - 1
        state[VALUE + place] = layout.UNKNOWN
        if not state[layout.WILD_ON_WILD]:
            state[layout.TOP + layout.BUILDING + place] = WILD  # as it may be: then nothing is sure to fit
        state[layout.RESTART_DUE] = 0


def reveals(state: Buffer, move: int) -> bool:
    """Whether the building move just made ends a line, in a state built from a view."""
    if state[layout.OUTCOME] or state[layout.DRAW_DUE] or state[layout.RESTART_DUE]:
        return True
    return layout.top_card(state, kernel.source_pile(state, kernel.source_of(move))) == layout.UNKNOWN
