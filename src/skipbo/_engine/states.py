"""Carries rules, counters and piles between Python values and the kernel's state."""

from collections.abc import Iterable
from typing import cast

from skipbo._engine import layout
from skipbo._engine.layout import BELOW, FACE, FACE_BITS, TOP, Buffer
from skipbo._engine.rules import ALWAYS_WRITTEN, OPTIONS, Rules
from skipbo._engine.shapes import Counters

COUNTER_SLOTS: dict[str, int] = {name: getattr(layout, name.upper()) for name in Counters.__annotations__}


def empty_state(rules: Rules) -> list[int]:
    """A state with the options set and no cards."""
    state = [0] * layout.STATE_SIZE
    for slot, (name, row) in zip(range(layout.OPTION_SLOTS), OPTIONS.items(), strict=True):
        value = rules.decks if slot == layout.DECKS else getattr(rules, name)
        state[slot] = (row.codes or row.values).index(value) if isinstance(value, str) else int(value)
        state[layout.UNUSUAL] |= name not in ALWAYS_WRITTEN and value != row.default
    state[layout.DEALT_STOCK : layout.DEALT_STOCK + rules.players] = rules.stock_sizes
    return state


def read_counters(state: Buffer) -> Counters:
    return cast(Counters, {name: state[slot] for name, slot in COUNTER_SLOTS.items()})


def read_pile(state: Buffer, pile: int) -> tuple[int, ...]:
    """A pile's cards, bottom first."""
    cards = []
    link = state[TOP + pile]
    while link:
        cards.append(link & FACE)
        link = state[BELOW + (link >> FACE_BITS)]
    cards.reverse()
    return tuple(cards)


def read_hand(state: Buffer, seat: int) -> tuple[int, ...]:
    sizes = layout.SIZE + layout.seat_piles(seat) + layout.HAND
    hand: tuple[int, ...] = ()
    for card in range(1, layout.WILD + 1):
        if copies := state[sizes + card]:
            hand += (card,) * copies
    return hand


def read_discards(state: Buffer, seat: int) -> tuple[tuple[int, ...], ...]:
    first = layout.seat_piles(seat) + layout.DISCARDS
    return tuple([read_pile(state, pile) for pile in range(first, first + layout.DISCARD_PILES)])


def fill_pile(state: Buffer, pile: int, cards: Iterable[int]) -> None:
    for card in cards:
        layout.put(state, pile, layout.make_card(state, card))


def fill_hand(state: Buffer, seat: int, cards: Iterable[int]) -> None:
    for card in cards:
        layout.put_in_hand(state, seat, layout.make_card(state, card))
