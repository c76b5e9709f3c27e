"""Where everything lives in a state: one flat buffer of integers, and how cards move within it.

A state is a list when interpreted and a NumPy array when compiled, so this module and `kernel` keep to what
Numba compiles: integers, indexing and plain functions. Every pile is a linked list, which lets any pile hold
the whole deck while a state stays small enough to copy at each node of a search.
"""

from typing import Any, Protocol


class Buffer(Protocol):
    """A list of integers, or a NumPy array of them."""

    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: Any, /) -> None: ...


# The game in the box. A state has room for this much, and its options may use less.
HIGHEST = 12
COPIES_OF_NUMBER = 12
COPIES_OF_WILD = 18
FULL_HAND = 5
PLACES = 4
DISCARD_PILES = 4
MAX_PLAYERS = 6
MAX_CARDS = 330  # three decks of 110, for six stocks of 30

WILD = 13
UNKNOWN = 14  # a face-down card in a state built from a view; it fits nowhere

# A seat's piles. A hand is one pile for each kind of card, so that it is always sorted.
HAND = -1  # plus the card
STOCK = WILD
DISCARDS = STOCK + 1
PILES_PER_SEAT = DISCARDS + DISCARD_PILES

# The table's piles, followed by each seat's.
DRAW = 0
COMPLETED = 1
UNSEEN_HANDS = 2  # only in a state built from a view
BUILDING = 3
SEATS = BUILDING + PLACES
PILES = SEATS + MAX_PLAYERS * PILES_PER_SEAT

# Slots. First one for each option, in the order of `Rules`; the stock's holds the number of decks.
PLAYERS, DECKS, START_ANY, ON_COMPLETE, DISCARD_OPTIONAL, FIRST_TURN_PILES, WILD_DISCARD, TEAMS = range(8)
MUST_START, MUST_PLAY, RESTART_WAITS, WILD_ON_WILD, WILD_COMPLETES, FILL_DISCARDS = range(8, 14)
LAST_NUMBER, HAND_LIMIT, PLACES_USED, COPIES, WILDS = range(14, 19)
OPTION_SLOTS = 19
UNUSUAL = OPTION_SLOTS  # whether any option after the first eight is not at its default
# Then the counters, and the work that the last move left for `kernel.advance`.
TURN, TURNS, PLAYED, STARTED, PASSES, QUIET, OUTCOME = range(UNUSUAL + 1, UNUSUAL + 8)
SHUFFLE_DUE, DEAL_DUE, RESTART_DUE, DRAW_DUE = range(OUTCOME + 1, OUTCOME + 5)
DEALT_STOCK = DRAW_DUE + 1  # plus the seat
HAND_SIZE = DEALT_STOCK + MAX_PLAYERS  # plus the seat
VALUE = HAND_SIZE + MAX_PLAYERS  # plus the place
CARDS_MADE = VALUE + PLACES
TOP = CARDS_MADE + 1  # plus the pile
SIZE = TOP + PILES  # plus the pile
BELOW = SIZE + PILES  # plus a card's serial number
STATE_SIZE = BELOW + MAX_CARDS + 1

ASIDE, SHUFFLE, RESTART = range(3)  # values of ON_COMPLETE
NOTHING, ONE_CARD, ONES = range(3)  # values of MUST_PLAY
PLAYING, WON, BLOCKED, STOPPED = range(4)  # values of OUTCOME

# A link names one physical card: its serial number, then its face in the low bits. 0 ends a pile.
FACE_BITS = 4
FACE = (1 << FACE_BITS) - 1


def seat_piles(seat: int) -> int:
    return SEATS + seat * PILES_PER_SEAT


def top_card(state: Buffer, pile: int) -> int:
    """The face of a pile's top card, or 0 if it is empty."""
    return state[TOP + pile] & FACE


def link_below(state: Buffer, link: int) -> int:
    return state[BELOW + (link >> FACE_BITS)]


def stock_size(state: Buffer, seat: int) -> int:
    return state[SIZE + seat_piles(seat) + STOCK]


def stock_card(state: Buffer, seat: int) -> int:
    return top_card(state, seat_piles(seat) + STOCK)


def partner_of(state: Buffer, seat: int) -> int:
    """The seat opposite in a team game; otherwise the seat itself."""
    if state[TEAMS]:
        return (seat + state[PLAYERS] // 2) % state[PLAYERS]
    return seat


def side_stock_size(state: Buffer, seat: int) -> int:
    """The stock cards that a seat, with its partner, still has to play."""
    if state[TEAMS]:
        return stock_size(state, seat) + stock_size(state, partner_of(state, seat))
    return stock_size(state, seat)


def copies_of(state: Buffer, card: int) -> int:
    """How many of a card the round is played with."""
    if card == WILD:
        return state[DECKS] * state[WILDS]
    return state[DECKS] * state[COPIES] if card <= state[LAST_NUMBER] else 0


def make_card(state: Buffer, face: int) -> int:
    state[CARDS_MADE] += 1
    return state[CARDS_MADE] << FACE_BITS | face


def take(state: Buffer, pile: int) -> int:
    link = state[TOP + pile]
    state[TOP + pile] = state[BELOW + (link >> FACE_BITS)]
    state[SIZE + pile] -= 1
    return link


def put(state: Buffer, pile: int, link: int) -> None:
    state[BELOW + (link >> FACE_BITS)] = state[TOP + pile]
    state[TOP + pile] = link
    state[SIZE + pile] += 1


def put_in_hand(state: Buffer, seat: int, link: int) -> None:
    put(state, SEATS + seat * PILES_PER_SEAT + HAND + (link & FACE), link)
    state[HAND_SIZE + seat] += 1


def move_pile(state: Buffer, source: int, target: int) -> None:
    """Set one pile on another, keeping its order."""
    if not state[TOP + source]:
        return
    bottom = TOP + source
    while state[bottom]:
        bottom = BELOW + (state[bottom] >> FACE_BITS)
    state[bottom] = state[TOP + target]
    state[TOP + target] = state[TOP + source]
    state[SIZE + target] += state[SIZE + source]
    state[TOP + source] = 0
    state[SIZE + source] = 0
