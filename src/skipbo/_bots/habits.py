"""`beginner` and `casual`: rules of thumb, as people play them."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from skipbo._bots.lines import card_of, is_repeat, pass_over_restart, position_key, steps_between, value_of
from skipbo._bots.stacking import tidiest_ending
from skipbo._engine import kernel, layout
from skipbo._engine.layout import HIGHEST, PLACES, WILD

State = list[int]

_POSITIONS_CONSIDERED = 150
_PATIENCE = 3  # times round the table with no stock card played, after which nothing is held back
_FEW_CARDS = 25


def beginner_move(state: State) -> int:
    """Plays whatever fits, whoever it helps, and spends a wild only when it is of plain use."""
    moves = _distinct_moves(state)
    builds = [move for move in moves if not kernel.ends_turn(move)]
    for move in builds:
        if kernel.is_stock(kernel.source_of(move)):
            return move
    hurried = _is_stalling(state)
    wanted = [move for move in builds if _is_plain(state, move, hurried) or _steps_left(state, move) == 0]
    endings = [move for move in moves if kernel.ends_turn(move) and not _discards_wild(move)]
    if wanted or not (endings or builds == []):
        return min(
            wanted or builds, key=lambda move: (card_of(state, move) == WILD, _steps_left(state, move))
        )
    return min(endings or moves, key=lambda move: _untidiness(state, move))


def casual_move(state: State) -> int:
    """Looks for a chain to the stock card or an empty hand, and keeps wilds and tidy piles for one."""
    chains = list(_chains(state))
    if to_stock := [chain for chain in chains if chain.reaches_stock]:
        return min(to_stock, key=lambda chain: chain.wilds).first_move
    if to_new_hand := [chain for chain in chains if not chain.wilds]:
        return to_new_hand[0].first_move

    moves = _distinct_moves(state)
    builds = [move for move in moves if not kernel.ends_turn(move)]
    hurried = _is_stalling(state)
    wanted = [
        move for move in builds if _is_plain(state, move, hurried) and (hurried or not _feeds(state, move))
    ]
    ending = tidiest_ending(state, moves, len(moves))
    if wanted or ending < 0 or (builds and _discards_wild(ending) and _hand_size(state) == layout.FULL_HAND):
        return min(
            wanted or builds,
            key=lambda move: (card_of(state, move) == WILD, _feeds(state, move), _steps_left(state, move)),
        )
    return ending


class _Chain(NamedTuple):
    first_move: int
    wilds: int
    reaches_stock: bool  # otherwise it empties the hand


def _chains(root: State) -> Iterator[_Chain]:
    """Lines that end on a stock card or a new hand, shortest first."""
    seen = {position_key(root)}
    queue = deque([(root, -1, 0)])
    while queue:
        state, first, wilds = queue.popleft()
        for move in _distinct_moves(state):
            if kernel.ends_turn(move):
                break
            opening = move if first < 0 else first
            if kernel.is_stock(kernel.source_of(move)):
                yield _Chain(opening, wilds, reaches_stock=True)
                continue
            if len(seen) >= _POSITIONS_CONSIDERED or kernel.number_of(move) or _is_lone_twelve(state, move):
                continue
            after = state[:]
            kernel.apply(after, move)
            spent = wilds + (card_of(state, move) == WILD)
            if after[layout.DRAW_DUE] and _hand_size(state):
                yield _Chain(opening, spent, reaches_stock=False)
            pass_over_restart(after)
            if (key := position_key(after)) not in seen:
                seen.add(key)
                queue.append((after, opening, spent))


def _distinct_moves(state: State) -> list[int]:
    room = [0] * kernel.MAX_MOVES
    return [move for move in room[: kernel.legal_moves(state, room)] if not is_repeat(state, move)]


def _hand_size(state: State) -> int:
    return state[layout.HAND_SIZE + state[layout.TURN]]


def _discards_wild(move: int) -> bool:
    return kernel.source_of(move) == layout.HAND + WILD


def _is_lone_twelve(state: State, move: int) -> bool:
    """A 12 on an empty place builds nothing, and could be drawn and played again without end."""
    return not state[layout.VALUE + kernel.target_of(move)] and value_of(state, move) == HIGHEST


def _is_plain(state: State, move: int, wilds_too: bool) -> bool:
    return (wilds_too or card_of(state, move) != WILD) and not _is_lone_twelve(state, move)


def _is_stalling(state: State) -> bool:
    supply = state[layout.SIZE + layout.DRAW] + state[layout.SIZE + layout.COMPLETED]
    return state[layout.QUIET] > _PATIENCE * state[layout.PLAYERS] + 6 or supply < _FEW_CARDS


def _steps_left(state: State, move: int) -> int:
    """How far a pile is from this side's nearest stock card after a move."""
    seat = state[layout.TURN]
    goals = [layout.stock_card(state, owner) for owner in (seat, layout.partner_of(state, seat))]
    return min(steps_between(value_of(state, move), goal) for goal in goals if goal)


def _feeds(state: State, move: int) -> bool:
    """Whether a move brings a pile within two cards of the next player's stock card, and nearer than any."""
    goal = layout.stock_card(state, (state[layout.TURN] + 1) % state[layout.PLAYERS])
    nearest = min(steps_between(state[layout.VALUE + place], goal) for place in range(PLACES))
    return bool(goal) and steps_between(value_of(state, move), goal) < min(nearest, 3)


def _untidiness(state: State, move: int) -> tuple[bool, bool, int, int]:
    """A beginner parts with a high card, onto its twin or else the smallest pile."""
    if move == kernel.END:
        return True, True, 0, 0
    pile = layout.seat_piles(state[layout.TURN]) + layout.DISCARDS + kernel.target_of(move) - PLACES
    card = card_of(state, move)
    return False, layout.top_card(state, pile) not in (card, card + 1), -card, state[layout.SIZE + pile]
