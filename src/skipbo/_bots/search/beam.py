"""Beam search for the best line of a turn, up to its next reveal. Numba can compile it.

The search goes one card deeper at a time, merges lines that reach the same position, and keeps the most
promising positions when there are too many. A line ends where a hidden card would show, or with the turn.
"""

from skipbo._bots import lines
from skipbo._bots.evaluation import reach
from skipbo._bots.evaluation.evaluator import CERTAIN, Evaluator, begin_search, count_sides, evaluate
from skipbo._bots.heuristics import discards
from skipbo._bots.search import forced_wins
from skipbo._bots.tree import ANY_MOVE, FINALISTS, Budget, Tree, clear_seen, copy_state, play_into, slots_for
from skipbo._engine import kernel, layout
from skipbo._engine.layout import WILD, Buffer

NO_LINE = -4 * CERTAIN  # in place of a score

_NO_ENDING = 4 * CERTAIN  # a node where the turn cannot end ranks first, so that it is searched on
_STALLED = 10  # times round the table without a stock card
_LOW_SUPPLY = 12
_TEAM_BAR = 10  # times the bar for holding: with two stocks it would go on for turns, to little gain
_PRIME = 1_000_003


def search(tree: Tree, evaluator: Evaluator, budget: Budget, first: int) -> int:
    """Search from `tree.states[0]`, a state built from a view, among the lines that start with `first`.

    Leaves the best line in `tree.line` and its chances in `evaluator`, and returns its length. The next best,
    if the search had to choose, are in `tree.finalists`.
    """
    root, finalists = tree.states[0], tree.finalists
    _begin(tree, evaluator)
    length = forced_wins.find_win(tree, first, budget.forced_win)
    if length:
        evaluate(evaluator, tree.states[length], root[layout.TURN])
        return length

    nodes = _grow(tree, evaluator, budget, first)
    _rank(tree, 0, nodes, budget.endings)
    for rank in range(min(nodes, budget.endings)):
        node = tree.ranking[rank]
        if first == ANY_MOVE and tree.scores[node] < finalists.scores[0] - budget.doubt:
            break
        _try_endings(tree, evaluator, budget, node, nodes, first if node == 0 else ANY_MOVE)

    if finalists.scores[0] == NO_LINE:
        return _plain_line(tree, evaluator, first)
    node, move = finalists.nodes[0], finalists.moves[0]
    play_into(tree, node, move, nodes)
    evaluate(evaluator, tree.states[nodes], root[layout.TURN])
    return write_line(tree, node, move)


def _plain_line(tree: Tree, evaluator: Evaluator, first: int) -> int:
    """For when a duty outlasts the budget: build with whatever is listed first until the turn can end."""
    state, move, length = tree.states[1], first, 0
    copy_state(tree.states[0], state)
    while True:
        if length or first == ANY_MOVE:
            move = discards.cheapest_ending(state, tree.legal, kernel.legal_moves(state, tree.legal))
            move = tree.legal[0] if move < 0 else move
        kernel.apply(state, move)
        tree.line[length] = move
        length += 1
        if kernel.ends_turn(move) or lines.reveals(state, move):
            evaluate(evaluator, state, tree.states[0][layout.TURN])
            return length


def _grow(tree: Tree, evaluator: Evaluator, budget: Budget, first: int) -> int:
    """Add the positions that building can reach, and return their count. Enters the lines to a reveal."""
    keys_left = 2 * budget.nodes
    slots = slots_for(keys_left)
    clear_seen(tree, slots)
    tree.scores[0] = _score_node(tree, evaluator, budget, 0, 1)
    start, nodes = 0, 1
    while start < nodes:
        end = nodes
        _rank(tree, start, end, end - start)
        for rank in range(start, end):
            node = tree.ranking[rank]
            state = tree.states[node]
            only = first if node == 0 else ANY_MOVE
            for index in range(kernel.legal_moves(state, tree.legal)):
                move = tree.legal[index]
                if kernel.ends_turn(move):
                    break
                if not (_is_worth_trying(state, move) if only == ANY_MOVE else move == only):
                    continue
                has_room = nodes - end < budget.width and nodes < budget.nodes and keys_left > 0
                if not has_room and not kernel.is_stock(kernel.source_of(move)):
                    continue
                play_into(tree, node, move, nodes)
                if keys_left > 0:
                    if not lines.remember(tree.seen, slots, lines.position_key(tree.states[nodes])):
                        continue
                    keys_left -= 1
                if lines.reveals(tree.states[nodes], move):
                    _enter(tree, _score_line(tree, evaluator, budget, node, move, nodes), node, move)
                elif has_room:
                    tree.parents[nodes], tree.moves[nodes] = node, move
                    nodes += 1
        for node in range(end, nodes):
            tree.scores[node] = _score_node(tree, evaluator, budget, node, nodes)
        start = end
    for node in range(nodes):
        if tree.scores[node] == _NO_ENDING or (node == 0 and first != ANY_MOVE and nodes > 1):
            tree.scores[node] = NO_LINE
    return nodes


def _is_worth_trying(state: Buffer, move: int) -> bool:
    """Leaves out repeats, and the numbers for a starting wild that lead nowhere."""
    if lines.is_repeat(state, move):
        return False
    number = kernel.number_of(move)
    if number <= 1 or number == state[layout.LAST_NUMBER] or kernel.is_stock(kernel.source_of(move)):
        return True
    seat = state[layout.TURN]
    hand = layout.SIZE + layout.seat_piles(seat) + layout.HAND
    for owner in range(seat % count_sides(state), state[layout.PLAYERS], count_sides(state)):
        goal = layout.stock_card(state, owner)
        next_is_on_top = reach.discard_tops(state, owner)[0] >> number & 1
        if next_is_on_top or 0 < goal - number <= max(1, state[hand + WILD]):
            return True
    return state[hand + number + 1] > 0


def _score_node(tree: Tree, evaluator: Evaluator, budget: Budget, node: int, spare: int) -> float:
    state = tree.states[node]
    count = kernel.legal_moves(state, tree.legal)
    # In teams a line goes on past a stock's last card, and has then taken the offer.
    still_open = node > 0 and not kernel.is_stock(kernel.source_of(tree.moves[node]))
    tree.offered[node] = tree.offered[tree.parents[node]] if still_open else 0
    for index in range(count):
        tree.offered[node] |= kernel.is_stock(kernel.source_of(tree.legal[index]))
    move = discards.cheapest_ending(state, tree.legal, count)
    if move < 0:
        return _NO_ENDING
    play_into(tree, node, move, spare)
    return _score_line(tree, evaluator, budget, node, move, spare)


def rank_endings(tree: Tree, evaluator: Evaluator, budget: Budget) -> None:
    """Make the best ways to end the turn at once the finalists. `search` keeps one for each position."""
    _begin(tree, evaluator)
    root = tree.states[0]
    for index in range(kernel.legal_moves(root, tree.legal)):
        move = tree.legal[index]
        if kernel.ends_turn(move) and not lines.is_repeat(root, move):
            play_into(tree, 0, move, 1)
            _enter(tree, _score_line(tree, evaluator, budget, 0, move, 1), 0, move)


def _begin(tree: Tree, evaluator: Evaluator) -> None:
    for rank in range(FINALISTS):
        tree.finalists.scores[rank] = NO_LINE
    begin_search(evaluator, tree.states[0])


def _try_endings(tree: Tree, evaluator: Evaluator, budget: Budget, node: int, spare: int, only: int) -> None:
    state, best, ending = tree.states[node], NO_LINE, 0
    for index in range(kernel.legal_moves(state, tree.legal)):
        move = tree.legal[index]
        wanted = not lines.is_repeat(state, move) if only == ANY_MOVE else move == only
        if kernel.ends_turn(move) and wanted:
            play_into(tree, node, move, spare)
            score = _score_line(tree, evaluator, budget, node, move, spare)
            if score > best:
                best, ending = score, move
    _enter(tree, best, node, ending)


def _enter(tree: Tree, score: float, node: int, move: int) -> None:
    """Keep a line if it is among the finalists."""
    scores, nodes, moves = tree.finalists
    for rank in range(FINALISTS):
        if score > scores[rank]:
            for lower in range(FINALISTS - 1, rank, -1):
                scores[lower], nodes[lower], moves[lower] = (
                    scores[lower - 1],
                    nodes[lower - 1],
                    moves[lower - 1],
                )
            scores[rank], nodes[rank], moves[rank] = score, node, move
            return


def _score_line(tree: Tree, evaluator: Evaluator, budget: Budget, node: int, move: int, leaf: int) -> float:
    root, state = tree.states[0], tree.states[node]
    score = evaluate(evaluator, tree.states[leaf], root[layout.TURN])
    built: int = state[layout.PLAYED] - root[layout.PLAYED] + (not kernel.ends_turn(move))
    score += _stall_bonus(root) * built
    # Drawing first is no holding, as the card can still follow. But a level that misjudges might forget it.
    holds = tree.offered[node] and not kernel.is_stock(kernel.source_of(move))
    if holds and (kernel.ends_turn(move) or budget.noise):
        bar = budget.holding * (_TEAM_BAR if root[layout.TEAMS] else 1)
        score -= bar * (1 + root[layout.QUIET] // root[layout.PLAYERS])
    if budget.noise:
        score += budget.noise * _bias(root, state, move, tree.states[leaf])
    return score


def _bias(root: Buffer, state: Buffer, move: int, leaf: Buffer) -> float:
    """From 0 to 1, how much a line is overrated. People love a stock card and hate to lose a wild."""
    if kernel.is_stock(kernel.source_of(move)):
        return 1.0
    wilds = layout.SIZE + layout.seat_piles(root[layout.TURN]) + layout.HAND + WILD
    if leaf[wilds] < root[wilds]:
        return 0.0
    # Tied to the line's end, so that the misjudgement holds while the line is played out.
    return (lines.position_key(state) % _PRIME + 1) * (move * move + 7919) % _PRIME / _PRIME


def _stall_bonus(root: Buffer) -> float:
    """A bonus for each card built once a round stands still, so that the bot does not sit on a lead."""
    overdue = max(0, root[layout.QUIET] // root[layout.PLAYERS] - _STALLED)
    supply = root[layout.SIZE + layout.DRAW] + root[layout.SIZE + layout.COMPLETED]
    if supply < _LOW_SUPPLY:
        overdue += root[layout.QUIET] // root[layout.PLAYERS]
    return 0.02 * overdue


def _rank(tree: Tree, start: int, end: int, wanted: int) -> None:
    """Put the best `wanted` of the nodes start..end, best first, at the same place in `tree.ranking`."""
    for node in range(start, end):
        rank = min(node, start + wanted)
        while rank > start and tree.scores[tree.ranking[rank - 1]] < tree.scores[node]:
            tree.ranking[rank] = tree.ranking[rank - 1]
            rank -= 1
        tree.ranking[rank] = node


def write_line(tree: Tree, last_node: int, last_move: int) -> int:
    length = 1
    node = last_node
    while node:
        node = tree.parents[node]
        length += 1
    tree.line[length - 1] = last_move
    node = last_node
    for index in range(length - 2, -1, -1):
        tree.line[index] = tree.moves[node]
        node = tree.parents[node]
    return length
