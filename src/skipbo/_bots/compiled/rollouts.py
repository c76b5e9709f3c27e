"""Whole rounds by one of the simple levels, from a view. Numba can compile this."""

from typing import Any

from skipbo._bots.compiled.rng import Rng, randrange, resolve_chance
from skipbo._bots.heuristics import simple_levels
from skipbo._bots.heuristics.chain_bound import may_chain
from skipbo._bots.tree import Tree, copy_state
from skipbo._engine import kernel, layout
from skipbo._engine.layout import Buffer


def play_rounds(seen: Buffer, unseen: Buffer, level: int, tree: Tree, rng: Rng, winners: Any) -> None:
    """Play a view's state to its end, once for each of `winners`, which gets a bit for each winning seat."""
    state = tree.states[0]  # these levels look at no hidden card, so none has to be turned over
    for index in range(len(winners)):
        copy_state(seen, state)
        _deal_hidden(state, unseen, rng)
        while not state[layout.OUTCOME]:
            if level == simple_levels.CASUAL and may_chain(state):
                kernel.apply(state, simple_levels.simple_move(tree, level))
            else:
                kernel.apply(state, simple_levels.cheapest(tree, level))
            resolve_chance(state, rng)
        for seat in range(state[layout.PLAYERS]):
            winners[index] |= kernel.has_won(state, seat) << seat


def _deal_hidden(state: Buffer, unseen: Buffer, rng: Rng) -> None:
    """Give each face-down card a face. `unseen` holds a count, then that many cards, which it reorders."""
    left = unseen[0]
    for pile in range(layout.PILES):
        slot = layout.TOP + pile
        while state[slot]:
            if state[slot] & layout.FACE == layout.UNKNOWN:
                drawn = 1 + randrange(rng, left)
                unseen[drawn], unseen[left] = unseen[left], unseen[drawn]
                state[slot] += unseen[left] - layout.UNKNOWN
                left -= 1
            slot = layout.BELOW + (state[slot] >> layout.FACE_BITS)
    for seat in range(state[layout.PLAYERS]):
        missing = state[layout.HAND_SIZE + seat]
        for card in range(1, layout.WILD + 1):
            missing -= state[layout.SIZE + layout.seat_piles(seat) + layout.HAND + card]
        state[layout.HAND_SIZE + seat] -= missing
        for _ in range(missing):
            layout.put_in_hand(state, seat, layout.take(state, layout.UNSEEN_HANDS))
