"""Carries rules, counters and piles between Python values and the kernel's state."""

from collections.abc import Iterable

from skipbo._engine import layout
from skipbo._engine.layout import Buffer
from skipbo._engine.rules import COMPLETED_CHOICES, Rules

COUNTER_SLOTS = {
    "turn": layout.TURN,
    "turns": layout.TURNS,
    "played": layout.PLAYED,
    "started": layout.STARTED,
    "passes": layout.PASSES,
    "quiet": layout.QUIET,
}


def empty_state(rules: Rules) -> list[int]:
    """A state with the options set and no cards."""
    state = [0] * layout.STATE_SIZE
    state[layout.PLAYERS] = rules.players
    state[layout.DECKS] = rules.decks
    state[layout.START_ANY] = int(rules.start == "any")
    state[layout.ON_COMPLETE] = COMPLETED_CHOICES.index(rules.completed)
    state[layout.DISCARD_OPTIONAL] = int(rules.discard == "optional")
    state[layout.FIRST_TURN_PILES] = rules.first_turn_piles
    state[layout.WILD_DISCARD] = int(rules.wild_discard)
    state[layout.TEAMS] = int(rules.teams)
    state[layout.DEALT_STOCK : layout.DEALT_STOCK + rules.players] = rules.stock_sizes
    return state


def read_counters(state: Buffer) -> dict[str, int]:
    return {name: state[slot] for name, slot in COUNTER_SLOTS.items()}


def read_pile(state: Buffer, pile: int) -> list[int]:
    """A pile's cards, bottom first."""
    cards = []
    link = state[layout.TOP + pile]
    while link:
        cards.append(link & layout.FACE)
        link = state[layout.BELOW + (link >> layout.FACE_BITS)]
    cards.reverse()
    return cards


def read_hand(state: Buffer, seat: int) -> list[int]:
    sizes = layout.SIZE + layout.seat_piles(seat) + layout.HAND
    return [card for card in range(1, layout.WILD + 1) for _ in range(state[sizes + card])]


def read_discards(state: Buffer, seat: int) -> list[list[int]]:
    first = layout.seat_piles(seat) + layout.DISCARDS
    return [read_pile(state, pile) for pile in range(first, first + layout.DISCARD_PILES)]


def fill_pile(state: Buffer, pile: int, cards: Iterable[int]) -> None:
    for card in cards:
        layout.put(state, pile, layout.make_card(state, card))


def fill_hand(state: Buffer, seat: int, cards: Iterable[int]) -> None:
    for card in cards:
        layout.put_in_hand(state, seat, layout.make_card(state, card))
