"""The rule of thumb for discarding: stack equal or descending cards. Numba can compile it."""

from skipbo._bots.lines import card_of
from skipbo._engine import kernel, layout
from skipbo._engine.layout import PLACES, WILD, Buffer

_KEEP_HAND = 60  # ending without a discard draws fewer cards: worse than any stack, better than a lost wild


def discard_cost(state: Buffer, move: int) -> int:
    """How much a way of ending the turn spoils the player's piles. Lower is better."""
    if move == kernel.END:
        return _KEEP_HAND
    own = layout.seat_piles(state[layout.TURN])
    pile = own + layout.DISCARDS + kernel.target_of(move) - PLACES
    card = card_of(state, move)
    under = layout.top_card(state, pile)
    if card == WILD:
        return 70 if under else 65
    spare = 3 if state[layout.SIZE + own + layout.HAND + card] > 1 else 0
    if under == card:
        return -spare
    if under == WILD:
        return 59
    if under == card + 1:
        return 5 - spare
    if not under:
        return 14 - card // 2 - spare
    depth = min(state[layout.SIZE + pile], 8)
    return (14 + 2 * (under - card) if under > card else 30 + card - under) + depth - spare


def cheapest_ending(state: Buffer, moves: Buffer, count: int) -> int:
    """The best of the listed moves that end the turn, or -1 if none does."""
    best = -1
    lowest = 1000
    for index in range(count):
        if kernel.ends_turn(moves[index]):
            cost = discard_cost(state, moves[index])
            if cost < lowest:
                best, lowest = moves[index], cost
    return best
