"""What is likely in another seat's hand, given that it chose to keep those cards. Numba can compile it.

Each factor says how much more often a card is kept than its share of the unseen cards would suggest.
"""

from skipbo._bots.evaluation import reach
from skipbo._engine import layout
from skipbo._engine.layout import PLACES, WILD, Buffer

# By how many cards lie between a number and the seat's stock card. The last is the stock card's own number.
_BELOW_GOAL = (1.4, 1.3, 1.15, 1.0, 0.9, 0.85, 0.8, 0.8, 0.9, 0.9, 1.2, 0.5)
_SOON = 1.2  # a number that a pile will take after one to three more cards
_WILD, _WILD_OF_USE = 1.5, 0.9  # the second, if it would take the seat to its stock card
# The first of each pair holds while the piles are as the seat left them.
_FITS = (0.5, 0.75)
_OUT = (0.4, 0.75)  # the one number that the seat lacks for its stock card


def weigh(state: Buffer, seat: int, unseen: Buffer, weights: Buffer) -> None:
    """Fill `weights` with whole numbers in proportion to each card's chance of being one that `seat` kept."""
    goal, wilds = layout.stock_card(state, seat), reach.discard_tops(state, seat)[1]
    moved = int(state[layout.PLAYED] > 0 or (seat + 1) % state[layout.PLAYERS] != state[layout.TURN])
    paths = reach.paths_of_discards(state, seat)
    due = outs = 0
    for place in range(PLACES):
        value, steps = reach.value_at(state, place), reach.steps_to(state, place, goal or WILD)
        gaps = reach.gaps(reach.path_at(paths, place), steps)
        due |= 1 << value
        if steps != reach.OUT_OF_REACH and reach.count_bits(gaps) == wilds + 1:
            outs |= reach.wrapped(state, gaps << value)
    soon = reach.wrapped(state, due << 1 | due << 2 | due << 3)
    for card in range(1, WILD):
        bit = 1 << card - 1
        factor = _FITS[moved] if due & bit else _SOON if soon & bit else 1.0
        factor *= _OUT[moved] if outs & bit else 1.0
        factor *= _BELOW_GOAL[(goal - card - 1) % len(_BELOW_GOAL)] if 0 < goal < WILD else 1.0
        weights[card] = int(100 * factor * unseen[card])
    weights[WILD] = int(100 * (_WILD_OF_USE if outs else _WILD) * unseen[WILD])
