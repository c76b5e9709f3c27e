"""What a side could get at by playing its top discards on other piles first. Numba can compile it.

Only a search could tell exactly, so this bounds it from each side. Sets of numbers are bits, as in `reach`.
"""

from skipbo._bots.evaluation import reach
from skipbo._engine import layout
from skipbo._engine.layout import DISCARD_PILES, DISCARDS, FACE, PLACES, VALUE, WILD, Buffer

_LINK_BITS = 13
_LINK = (1 << _LINK_BITS) - 1


def uncovered(state: Buffer, seat: int, playable: int) -> int:
    """The numbers that would come to the top, if all of a seat's `playable` discards could go."""
    numbers = 0
    for pile in range(DISCARD_PILES):
        link = state[layout.TOP + layout.seat_piles(seat) + DISCARDS + pile]
        while link:
            number = 1 << (link & FACE) >> 1
            numbers |= number
            if number & ~playable & reach.ALL_STEPS:
                break
            link = layout.link_below(state, link)
    return numbers & reach.ALL_STEPS


def play_greedily(state: Buffer, seat: int, with_hand: bool) -> tuple[int, int, int]:
    """Build with every number that fits, discards first, without touching the state.

    Returns the numbers that a pile took or waited for on the way, and how many discards and hand cards went.
    """
    waiting = tops = hand = 0  # how many places wait for each number; each pile's link; each number's copies
    for place in range(state[layout.PLACES_USED]):
        if state[VALUE + place] < layout.HIGHEST and (state[VALUE + place] or not state[layout.START_ANY]):
            waiting += 1 << 4 * state[VALUE + place] + 4
    for pile in range(DISCARD_PILES):
        tops |= state[layout.TOP + layout.seat_piles(seat) + DISCARDS + pile] << _LINK_BITS * pile
    for card in range(1, WILD if with_hand else 0):
        hand |= state[layout.SIZE + layout.seat_piles(seat) + layout.HAND + card] << 4 * card
    wanted = 0
    for place in range(PLACES):
        wanted |= 1 << reach.value_at(state, place)
    dug = played = 0
    while True:
        card = 0
        for pile in range(DISCARD_PILES):
            link = tops >> _LINK_BITS * pile & _LINK
            if waiting >> 4 * (link & FACE) & 15:
                card = link & FACE
                tops ^= (link ^ layout.link_below(state, link)) << _LINK_BITS * pile
                dug += 1
                break
        if not card:
            card = _lowest_shared(waiting, hand)
            if not card:
                return wanted & reach.ALL_STEPS, dug, played
            hand -= 1 << 4 * card
            played += 1
        waiting -= 1 << 4 * card
        if card < state[layout.LAST_NUMBER] or not state[layout.START_ANY]:
            card %= state[layout.LAST_NUMBER]
            waiting += 1 << 4 * card + 4
            wanted |= 1 << card


def _lowest_shared(one: int, other: int) -> int:
    """The lowest number that both hold, of two counts with four bits for each number; or 0."""
    shared = (one | one >> 1 | one >> 2) & (other | other >> 1 | other >> 2) & 0x1111111111110
    card = 0
    while shared and not shared >> 4 * card & 1:
        card += 1
    return card
