"""Spares `casual` its fruitless searches for a chain, which take most of its time. Numba can compile it."""

from skipbo._engine import kernel, layout
from skipbo._engine.layout import DISCARD_PILES, DISCARDS, FACE, WILD, Buffer


def may_chain(state: Buffer) -> bool:
    """False only if no cards in sight lead to the stock card, nor empty a hand that has no wild.

    It is generous, since a card counts for every pile at once. Sets of numbers are bits.
    """
    if state[layout.TEAMS]:
        return True
    own = layout.seat_piles(state[layout.TURN])
    hand, wilds_in_hand = 0, state[layout.SIZE + own + layout.HAND + WILD]
    for card in range(1, WILD):
        hand |= (state[layout.SIZE + own + layout.HAND + card] > 0) << card
    playable, before = 0, -1
    while playable != before:  # each pass digs further into the discard piles
        cards, wilds = hand, wilds_in_hand
        for pile in range(own + DISCARDS, own + DISCARDS + DISCARD_PILES):
            link = state[layout.TOP + pile]
            while link:
                cards |= 1 << (link & FACE)
                wilds += link & FACE == WILD
                link = layout.link_below(state, link) if playable >> (link & FACE) & 1 else 0
        before, playable = playable, _playable(state, cards, wilds)
    goal = layout.stock_card(state, state[layout.TURN])
    return playable >> goal & 1 == 1 or not (wilds_in_hand or hand & ~playable)


def _playable(state: Buffer, cards: int, wilds: int) -> int:
    """The cards that some pile could come to take."""
    values = 0
    for place in range(state[layout.PLACES_USED]):
        values |= 1 << state[layout.VALUE + place]
    complete = 1 << state[layout.LAST_NUMBER]
    for spent in range(wilds + 1):
        if spent:
            values |= values << 1 & 2 * complete - 1
        before = -1
        while values != before:
            before = values
            values |= values << 1 & cards
            if values & complete and not kernel.restarts(state):
                values |= 1
    return kernel.ANY_CARD if values & 1 and state[layout.START_ANY] else values << 1 | 1 << WILD
