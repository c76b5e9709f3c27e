"""Describes a position to the network, from one seat's side, as binary features: rows of its first layer.

A description always has the same length and order for the same rules, with row 0 where there is nothing to
say, so that two similar positions differ in few entries. Entry 0 is the length. Numba can compile this.
Changing anything here means training again.
"""

from math import prod

from skipbo._bots.evaluation import reach
from skipbo._engine import layout
from skipbo._engine.layout import DISCARD_PILES, DISCARDS, FACE, HIGHEST, PLACES, SIZE, WILD, Buffer

MOST_ENTRIES = 200
ROWS = 1


def _table(*shape: int) -> int:
    global ROWS
    ROWS += prod(shape)
    return ROWS - prod(shape)


# What is about to be revealed: nothing (the turn has ended), or any mix of these bits.
_TURNED_UP, _REFILL, _RESTART = 1, 2, 4
_OWN, _NEXT = 0, 1  # the two sides described in full
_FAR = 7  # cards short, at most

_PHASE_AND_RULES = _table(8, 2, 3)
_SEATING = _table(7, 2, 2)
_OPENING = _table(3, 2)
_OWN_STOCK = _table(24)
_RIVAL_STOCK = _table(24)
_LEAD = _table(25)
_ENDGAME = _table(5, 5)
_SUPPLY = _table(12)
_WILDS_UNSEEN = _table(8)
_QUIET = _table(10)
_HAND_SIZES = _table(6, 6, 2)
_HAND_CARD = _table(2, HIGHEST)
_HAND_FIT = _table(3, 8)
_HAND_WILDS = _table(6)
_HAND_USE = _table(WILD, 7)
_PLACE = _table(2, HIGHEST, 2)
_BOTH_SHORT = _table(_FAR + 1, _FAR + 1, 2)
_GOALS_APART = _table(HIGHEST)

_PILE_ORDER = _table(3, 15, 15)
_PILE_DEPTH = _table(3, 11, 6)
_PILE_TOP = _table(3, 2, WILD)
_PILE_TWINS = _table(3)
_PILE_TOP_USE = _table(3, WILD, 7)
_PILE_SECOND_USE = _table(WILD, 7)
_PILE_DEEP_ORDER = _table(15)

_RUN = _table(2, 7, 7)
_WILDS = _table(2, 6)
_COVERAGE = _table(2, HIGHEST + 1, 8)
_VARIETY = _table(2, HIGHEST + 1)
_GOAL = _table(2, WILD)
_GOAL_PLACE = _table(2, HIGHEST + 1, _FAR + 1)
_SHORT = _table(2, _FAR + 1, 8)
_SHORT_AND_WILDS = _table(2, _FAR + 1, 4)
_SHORT_TWICE = _table(2, _FAR + 1, _FAR + 1)
_SHORT_AND_UNSEEN = _table(2, 4, 8)
_SHORT_AND_DRAWS = _table(5, 6)

_OTHER_SHORT = _table(4, _FAR + 1, 2)
_OTHER_LEAD = _table(5, 13)
_OTHER_THREAT = _table(5, 4, 4)
_OTHER_CLUTTER = _table(4, 8)

_HAND_STUCK = _table(6, 6, 4)
_TOPS_STUCK = _table(2, 5, 5)


def count_unseen(state: Buffer, unseen: Buffer) -> None:
    """Grade each card from 0 to 7 by its share of the cards that the seat to move cannot see; 3 is usual."""
    for card in range(FACE + 1):
        unseen[card] = layout.copies_of(state, card)
    for pile in range(layout.COMPLETED, layout.seat_piles(state[layout.PLAYERS])):
        link = state[layout.TOP + pile]
        while link and link & FACE != layout.UNKNOWN:
            unseen[link & FACE] -= 1
            link = layout.link_below(state, link)
    total = 1
    for card in range(1, WILD + 1):
        total += unseen[card]
    for card in range(1, WILD + 1):
        scale = 32 if card == WILD else 4 * state[layout.LAST_NUMBER] - 1
        unseen[card] = min(7, unseen[card] * scale // total)


def describe(state: Buffer, seat: int, unseen: Buffer, rows: Buffer) -> None:
    """Describe the end of one of `seat`'s lines: a turn that has ended, or a card about to be revealed."""
    rows[0] = 0
    partner = layout.partner_of(state, seat)
    rival = (seat + 1) % state[layout.PLAYERS]
    phase = 0
    if state[layout.TURN] == seat:
        phase = _REFILL * state[layout.DRAW_DUE] | (_RESTART if state[layout.RESTART_DUE] else 0)
        if layout.UNKNOWN in (layout.stock_card(state, seat), layout.stock_card(state, partner)):
            phase |= _TURNED_UP

    # Under start=one the numbers form a ring in which none is special, so they count from the rival's goal.
    origin = 0 if state[layout.START_ANY] else _goal(state, rival) % WILD
    _describe_table(state, seat, phase, unseen, rows)
    _describe_places(state, origin, rows)
    held = _describe_hand(state, seat, origin, rows)
    _describe_discards(state, seat, 0, origin, rows)
    _describe_discards(state, rival, 1, origin, rows)
    if partner != seat:
        _describe_discards(state, partner, 2, origin, rows)

    wilds = state[SIZE + layout.seat_piles(seat) + layout.HAND + WILD]
    short = _describe_side(state, seat, _OWN, held, wilds, phase, unseen, rows)
    rival_short = _describe_side(state, rival, _NEXT, 0, 0, phase, unseen, rows)
    _add(rows, _BOTH_SHORT + (short * (_FAR + 1) + rival_short) * 2 + (phase > 0))
    _add(rows, _SHORT_AND_DRAWS + min(short, 4) * 6 + state[layout.HAND_SIZE + seat])
    goal, rival_goal = _goal(state, seat), _goal(state, rival)
    both_numbers = 0 < goal < WILD and 0 < rival_goal < WILD
    _add(rows, _GOALS_APART + reach.step_of(state, goal, rival_goal) if both_numbers else 0)
    if state[layout.PLAYERS] > 2:
        _describe_others(state, seat, phase, rival_short, rows)


def _add(rows: Buffer, row: int) -> None:
    rows[0] += 1
    rows[rows[0]] = row


def _goal(state: Buffer, seat: int) -> int:
    """A seat's stock card, or else its partner's; 0 if that is not known."""
    card = layout.stock_card(state, seat) or layout.stock_card(state, layout.partner_of(state, seat))
    return 0 if card == layout.UNKNOWN else card


def _coarse(count: int) -> int:
    """0 to 23: exact for small stocks, in steps for large ones."""
    return count if count < 10 else min(23, 5 + count // 2)


def _describe_table(state: Buffer, seat: int, phase: int, unseen: Buffer, rows: Buffer) -> None:
    players = state[layout.PLAYERS]
    _add(rows, _PHASE_AND_RULES + (phase * 2 + state[layout.START_ANY]) * 3 + state[layout.ON_COMPLETE])
    _add(rows, _SEATING + (players * 2 + state[layout.TEAMS]) * 2 + state[layout.DISCARD_OPTIONAL])
    opening = state[layout.TURNS] < players and state[layout.FIRST_TURN_PILES] < PLACES
    spent = state[layout.STARTED] >= state[layout.FIRST_TURN_PILES]
    _add(rows, _OPENING + (1 + spent) * 2 + (phase > 0) if opening else 0)

    own = layout.side_stock_size(state, seat)
    rival = layout.MAX_CARDS
    for other in range(players):
        if other != seat and other != layout.partner_of(state, seat):
            rival = min(rival, layout.side_stock_size(state, other))
    _add(rows, _OWN_STOCK + _coarse(own))
    _add(rows, _RIVAL_STOCK + _coarse(rival))
    _add(rows, _LEAD + max(-12, min(12, rival - own)) + 12)
    _add(rows, _ENDGAME + (min(own, 5) - 1) * 5 + min(rival, 5) - 1)
    _add(rows, _SUPPLY + min(11, (state[SIZE + layout.DRAW] + state[SIZE + layout.COMPLETED]) // 8))
    _add(rows, _WILDS_UNSEEN + unseen[WILD])
    _add(rows, _QUIET + min(9, state[layout.QUIET] // players))
    hands = state[layout.HAND_SIZE + seat] * 6 + state[layout.HAND_SIZE + (seat + 1) % players]
    _add(rows, _HAND_SIZES + hands * 2 + (phase > 0))


def _describe_places(state: Buffer, origin: int, rows: Buffer) -> None:
    values = 0
    for place in range(PLACES):
        value = reach.value_at(state, place)
        needed = state[layout.START_ANY] * HIGHEST + reach.step_of(state, value + 1, origin)
        _add(rows, _PLACE + needed * 2 + (values >> value & 1))
        values |= 1 << value


def _use(state: Buffer, card: int, goal: int) -> int:
    """Where a number stands: how far below the stock card, and how far above the nearest pile."""
    wait = 6
    for place in range(PLACES):
        wait = min(wait, reach.step_of(state, card, reach.value_at(state, place)))
    return (reach.step_of(state, goal, card) if 0 < goal < WILD else HIGHEST) * 7 + wait


def _describe_hand(state: Buffer, seat: int, origin: int, rows: Buffer) -> int:
    """Returns the numbers in the hand, as a set."""
    tops, _ = reach.discard_tops(state, seat)
    goal = _goal(state, seat)
    counts = SIZE + layout.seat_piles(seat) + layout.HAND
    held = 0
    for card in range(1, HIGHEST + 1):
        count = state[counts + card]
        if count:
            held |= 1 << card - 1
            above = card % state[layout.LAST_NUMBER] + 1
            fit = (tops >> card - 1 & 1) + 2 * (tops >> above - 1 & 1) + 4 * (state[counts + above] > 0)
            _add(rows, _HAND_CARD + state[layout.START_ANY] * HIGHEST + reach.step_of(state, card, origin))
            _add(rows, _HAND_FIT + (min(count, 3) - 1) * 8 + fit)
            _add(rows, _HAND_USE + _use(state, card, goal))
        else:
            for _ in range(3):
                _add(rows, 0)
    _add(rows, _HAND_WILDS + state[counts + WILD])
    return held


def _order(state: Buffer, card: int, under: int) -> int:
    """0 to 14: how a card lies on the one under it."""
    if not under:
        return 14
    if WILD in (card, under):
        return 12 if card == WILD else 13
    return reach.step_of(state, under, card - 1)


def _describe_discards(state: Buffer, seat: int, role: int, origin: int, rows: Buffer) -> None:
    goal = _goal(state, seat)
    tops = 0
    for pile in range(layout.seat_piles(seat) + DISCARDS, layout.seat_piles(seat) + DISCARDS + DISCARD_PILES):
        link = state[layout.TOP + pile]
        cards = 0  # the top four, four bits each
        breaks = 0
        for depth in range(min(state[SIZE + pile], 10)):
            below = layout.link_below(state, link)
            if depth < 4:
                cards |= (link & FACE) << 4 * depth
            breaks += 2 < _order(state, link & FACE, below & FACE) < 12
            link = below
        top, second, third, fourth = cards & FACE, cards >> 4 & FACE, cards >> 8 & FACE, cards >> 12
        _add(rows, _PILE_DEPTH + (role * 11 + min(state[SIZE + pile], 10)) * 6 + min(breaks, 5))
        order = _order(state, top, second) * 15 + _order(state, second, third)
        _add(rows, _PILE_ORDER + role * 15 * 15 + order if top else 0)
        number = HIGHEST if top == WILD else reach.step_of(state, top, origin)
        _add(rows, _PILE_TOP + (role * 2 + state[layout.START_ANY]) * WILD + number if top else 0)
        _add(rows, _PILE_TWINS + role if top and tops >> top & 1 else 0)
        _add(rows, _PILE_TOP_USE + role * WILD * 7 + _use(state, top, goal) if 0 < top < WILD else 0)
        tops |= 1 << top
        if role == 0:
            _add(rows, _PILE_SECOND_USE + _use(state, second, goal) if 0 < second < WILD else 0)
            _add(rows, _PILE_DEEP_ORDER + _order(state, third, fourth) if fourth else 0)


def _describe_side(
    state: Buffer, seat: int, role: int, held: int, wilds: int, phase: int, unseen: Buffer, rows: Buffer
) -> int:
    """Returns how many cards the side is short of its nearest stock card."""
    partner = layout.partner_of(state, seat)
    tops, shown_wilds = reach.discard_tops(state, seat)
    wilds += shown_wilds
    paths = reach.paths_of_numbers(state, held) | reach.paths_of_discards(state, seat)
    if partner != seat:
        wilds += reach.discard_tops(state, partner)[1]
        paths |= reach.paths_of_discards(state, partner)

    covered = 0  # the numbers that could be played now
    by_numbers = 0  # those of them that need no wild
    for place in range(PLACES):
        path = reach.path_at(paths, place)
        nearby = reach.count_bits(path & 63)
        run = reach.run_length(path, 0)
        _add(rows, _RUN + (role * 7 + nearby) * 7 + min(run, 6))
        covered |= _within_run(state, place, reach.run_length(path, wilds))
        by_numbers |= _within_run(state, place, run)
    _add(rows, _COVERAGE + (role * (HIGHEST + 1) + reach.count_bits(covered)) * 8 + phase)
    _add(rows, _VARIETY + role * (HIGHEST + 1) + reach.count_bits(tops | held))
    _add(rows, _WILDS + role * 6 + min(wilds, 5))
    stuck = reach.count_bits(tops & ~by_numbers) * 5 + reach.count_bits(tops & ~covered)
    _add(rows, _TOPS_STUCK + role * 5 * 5 + stuck)
    if role == _OWN:
        stuck = reach.count_bits(held & ~by_numbers) * 6 + reach.count_bits(held & ~covered)
        _add(rows, _HAND_STUCK + stuck * 4 + min(wilds, 3))

    short = _describe_goal(state, layout.stock_card(state, seat), role, paths, wilds, phase, unseen, rows)
    if partner != seat:
        goal = layout.stock_card(state, partner)
        short = min(short, _describe_goal(state, goal, role, paths, wilds, phase, unseen, rows))
    return short


def _within_run(state: Buffer, place: int, length: int) -> int:
    """The numbers that a place would take, now or after any part of a run."""
    if state[layout.RESTART_DUE] == reach.real_place(state, place) + 1:
        return 0
    if state[layout.START_ANY] and not reach.value_at(state, place):
        return reach.all_numbers(state)
    span = (2 << length) - 1 << reach.value_at(state, place)
    if state[layout.ON_COMPLETE] == layout.RESTART:
        return span & reach.all_numbers(state)
    return reach.wrapped(state, span)


def _describe_goal(
    state: Buffer, goal: int, role: int, paths: int, wilds: int, phase: int, unseen: Buffer, rows: Buffer
) -> int:
    if not 0 < goal <= WILD:
        for _ in range(PLACES + 5):
            _add(rows, 0)
        return _FAR
    fewest = next_fewest = _FAR
    wanted = 0  # the numbers missing on the best way there
    for place in range(PLACES):
        steps = reach.steps_to(state, place, goal)
        gaps = reach.gaps(reach.path_at(paths, place), steps) << reach.value_at(state, place)
        gaps = reach.wrapped(state, gaps)
        missing = _FAR if steps == reach.OUT_OF_REACH else min(_FAR, reach.count_bits(gaps))
        _add(rows, _GOAL_PLACE + (role * (HIGHEST + 1) + steps) * (_FAR + 1) + missing)
        if missing < fewest:
            fewest, next_fewest, wanted = missing, fewest, gaps
        elif gaps & wanted != wanted:
            next_fewest = min(next_fewest, missing)
    short = _FAR if fewest == _FAR else max(0, fewest - wilds)
    chance = 0
    for card in range(HIGHEST):
        chance += (wanted >> card & 1) * unseen[card + 1]
    _add(rows, _GOAL + role * WILD + goal - 1 if state[layout.START_ANY] or goal == WILD else 0)
    _add(rows, _SHORT + (role * (_FAR + 1) + short) * 8 + phase)
    _add(rows, _SHORT_AND_WILDS + (role * (_FAR + 1) + fewest) * 4 + min(wilds, 3))
    _add(rows, _SHORT_TWICE + (role * (_FAR + 1) + fewest) * (_FAR + 1) + next_fewest)
    _add(rows, _SHORT_AND_UNSEEN + (role * 4 + short - 1) * 8 + chance // fewest if 0 < short <= 4 else 0)
    return short


def _describe_others(state: Buffer, seat: int, phase: int, rival_short: int, rows: Buffer) -> None:
    own = layout.side_stock_size(state, seat)
    for ahead in range(1, state[layout.PLAYERS]):
        other = (seat + ahead) % state[layout.PLAYERS]
        short = rival_short
        if ahead > 1:
            short = _roughly_short(state, other)
            clutter = 0
            for pile in range(DISCARD_PILES):
                clutter += state[SIZE + layout.seat_piles(other) + DISCARDS + pile]
            _add(rows, _OTHER_SHORT + ((ahead - 2) * (_FAR + 1) + short) * 2 + (phase > 0))
            _add(rows, _OTHER_CLUTTER + (ahead - 2) * 8 + min(7, clutter // 2))
        lead = max(-6, min(6, own - layout.side_stock_size(state, other)))
        _add(rows, _OTHER_LEAD + (ahead - 1) * 13 + lead + 6)
        left = min(3, (layout.side_stock_size(state, other) - 1) // 2)
        _add(rows, _OTHER_THREAT + ((ahead - 1) * 4 + left) * 4 + min(short, 3))


def _roughly_short(state: Buffer, seat: int) -> int:
    """For a seat further round the table only the top discards count, since the piles will have moved."""
    goal = _goal(state, seat)
    tops, wilds = reach.discard_tops(state, seat)
    paths = reach.paths_of_numbers(state, tops)
    fewest = _FAR
    for place in range(PLACES if goal else 0):
        steps = reach.steps_to(state, place, goal)
        if steps != reach.OUT_OF_REACH:
            missing = reach.count_bits(reach.gaps(reach.path_at(paths, place), steps))
            fewest = min(fewest, max(0, missing - wilds))
    return fewest
