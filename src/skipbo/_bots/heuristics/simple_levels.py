"""`novice`, `beginner` and `casual`: rules of thumb, as people play them. Numba can compile this."""

from skipbo._bots import lines
from skipbo._bots.heuristics.discards import discard_cost
from skipbo._bots.lines import card_of, steps_between, value_of
from skipbo._bots.tree import Tree, clear_seen, play_into, slots_for
from skipbo._engine import kernel, layout
from skipbo._engine.layout import PLACES, WILD, Buffer

NOVICE, BEGINNER, CASUAL = range(3)  # places in `BOT_NAMES`; the later levels search
POSITIONS_CONSIDERED = 100

_STALLED = 3  # times round the table with no stock card played, after which nothing is held back
_FEW_CARDS = 25
# Percent of its hand that `novice` misses: more where a slip costs less, so that it wins as often.
_OVERLOOKED, _OVERLOOKED_IF_CHEAP = 19, 36

# Each move gets a cost, and the cheapest is made. These are the kinds of move, most welcome first.
_STOCK, _WANTED, _ENDING, _UNWANTED, _LOST_WILD, _NO_MOVE = range(0, 6000, 1000)


def simple_move(tree: Tree, level: int) -> int:
    """`beginner` plays whatever fits, whoever it helps, and spends a wild only when it is of plain use.

    `novice` does the same with the cards that it notices. `casual` looks for a chain to the stock card or an
    empty hand, and keeps wilds and tidy piles for one.
    """
    move = _first_of_chain(tree) if level == CASUAL else -1
    return move if move >= 0 else cheapest(tree, level)


def cheapest(tree: Tree, level: int) -> int:
    state = tree.states[0]
    best, lowest = -1, _NO_MOVE
    for index in range(kernel.legal_moves(state, tree.legal)):
        move = tree.legal[index]
        cost = _casual_cost(state, move) if level == CASUAL else _beginner_cost(state, move)
        if level == NOVICE and _is_overlooked(state, move):
            cost = max(cost, _UNWANTED)
        if cost < lowest:
            best, lowest = move, cost
    return best


def _is_overlooked(state: Buffer, move: int) -> bool:
    """A child watches its stock, but misses some of its hand for a whole turn, and more of its discards."""
    source = kernel.source_of(move)
    if kernel.ends_turn(move) or kernel.is_stock(source) or _is_stalling(state):
        return False
    # In place of dice: numbers that are in sight, and stay the same all turn.
    beside = layout.stock_card(state, (state[layout.TURN] + 1) % state[layout.PLAYERS])
    roll = ((37 * state[layout.TURNS] + 101 * source + 211 * beside) % 1013) ** 3 % 1013 % 100
    is_cheap = state[layout.START_ANY] > 0 or state[layout.HAND_LIMIT] < layout.FULL_HAND
    share = _OVERLOOKED_IF_CHEAP if is_cheap else _OVERLOOKED
    return roll < (share if source < layout.STOCK else 2 * share)


def _beginner_cost(state: Buffer, move: int) -> int:
    if move == kernel.END:
        return _UNWANTED - 1
    card = card_of(state, move)
    if kernel.ends_turn(move):
        # A high card goes first, onto its equal or the next number up, or else onto the smallest pile.
        pile = layout.seat_piles(state[layout.TURN]) + layout.DISCARDS + kernel.target_of(move) - PLACES
        misfit = not 0 <= layout.top_card(state, pile) - card <= 1
        untidiness = 400 * misfit + 20 * (WILD - card) + min(state[layout.SIZE + pile], 19)
        return (_LOST_WILD if card == WILD else _ENDING) + untidiness
    if kernel.is_stock(kernel.source_of(move)):
        return _STOCK + _is_lone_highest(state, move)
    steps = _steps_left(state, move)
    wanted = (card != WILD or not steps or _is_stalling(state)) and not _is_lone_highest(state, move)
    return (_WANTED if wanted else _UNWANTED) + 20 * (card == WILD) + steps


def _casual_cost(state: Buffer, move: int) -> int:
    is_wild = move != kernel.END and card_of(state, move) == WILD
    if kernel.ends_turn(move):
        # A full hand of wilds would never draw again, so then one is better played than thrown away.
        is_full = state[layout.HAND_SIZE + state[layout.TURN]] == state[layout.HAND_LIMIT]
        return (_LOST_WILD if is_wild and is_full else _ENDING) + 10 + discard_cost(state, move)
    feeds = _feeds_next_player(state, move)
    wanted = (_is_stalling(state) or not (is_wild or feeds)) and not _is_lone_highest(state, move)
    return (_WANTED if wanted else _UNWANTED) + 40 * is_wild + 20 * feeds + _steps_left(state, move)


def _first_of_chain(tree: Tree) -> int:
    """Starts the chain to a stock card with the fewest wilds, else one with none to a new hand, else -1.

    `tree.scores` counts the wilds spent, and `tree.moves` holds each line's first move.
    """
    slots = slots_for(POSITIONS_CONSIDERED)
    clear_seen(tree, slots)
    tree.scores[0] = 0
    to_stock, to_new_hand, fewest_wilds = -1, -1, 99.0
    node, nodes = 0, 1
    while node < nodes:
        state, wilds = tree.states[node], tree.scores[node]
        for index in range(kernel.legal_moves(state, tree.legal) if wilds < fewest_wilds else 0):
            move = tree.legal[index]
            if kernel.ends_turn(move):
                break
            first = tree.moves[node] if node else move
            if kernel.is_stock(kernel.source_of(move)):
                if wilds < fewest_wilds:
                    to_stock, fewest_wilds = first, wilds
            elif nodes < POSITIONS_CONSIDERED and _extends_chain(state, move):
                play_into(tree, node, move, nodes)
                after = tree.states[nodes]
                lines.pass_over_restart(after)
                if lines.remember(tree.seen, slots, lines.position_key(after)):
                    tree.moves[nodes], tree.scores[nodes] = first, wilds + (card_of(state, move) == WILD)
                    if to_new_hand < 0 and after[layout.DRAW_DUE] and not tree.scores[nodes]:
                        to_new_hand = first
                    nodes += 1
        node += 1
    return to_stock if to_stock >= 0 else to_new_hand


def _extends_chain(state: Buffer, move: int) -> bool:
    return not (kernel.number_of(move) or lines.is_repeat(state, move) or _is_lone_highest(state, move))


def _is_lone_highest(state: Buffer, move: int) -> bool:
    """The top number on an empty place builds nothing, and could be drawn and played again without end."""
    starts = not state[layout.VALUE + kernel.target_of(move)]
    return starts and value_of(state, move) == state[layout.LAST_NUMBER]


def _is_stalling(state: Buffer) -> bool:
    supply = state[layout.SIZE + layout.DRAW] + state[layout.SIZE + layout.COMPLETED]
    return state[layout.QUIET] > _STALLED * state[layout.PLAYERS] + 6 or supply < _FEW_CARDS


def _steps_left(state: Buffer, move: int) -> int:
    """How far a pile is from this side's nearest stock card after a move."""
    own = layout.stock_card(state, state[layout.TURN])
    partners = layout.stock_card(state, layout.partner_of(state, state[layout.TURN]))
    value, highest = value_of(state, move), state[layout.LAST_NUMBER]
    return min(steps_between(value, own or partners, highest), steps_between(value, partners or own, highest))


def _feeds_next_player(state: Buffer, move: int) -> bool:
    """Whether a move brings a pile within two cards of the next player's stock card, and nearer than any."""
    goal = layout.stock_card(state, (state[layout.TURN] + 1) % state[layout.PLAYERS])
    nearest, highest = 3, state[layout.LAST_NUMBER]
    for place in range(state[layout.PLACES_USED]):
        nearest = min(nearest, steps_between(state[layout.VALUE + place], goal, highest))
    return goal > 0 and steps_between(value_of(state, move), goal, highest) < nearest
