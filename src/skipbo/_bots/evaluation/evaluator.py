"""Puts a chance of winning on the end of a line. Numba can compile it."""

import math
from typing import Any, NamedTuple

from skipbo._bots.evaluation import features, network
from skipbo._bots.evaluation.network import Activations, Network
from skipbo._engine import kernel, layout
from skipbo._engine.layout import Buffer

CERTAIN = 1000.0  # the score of a won round


class Evaluator(NamedTuple):
    network: Network
    activations: Activations
    unseen: Buffer  # see `features.grade_unseen`
    rows: Buffer  # the active features
    stocks: Buffer  # cards left for each side, counted from the seat that is evaluated
    chances: Any  # floats, in the same order


def kind_of_table(state: Buffer) -> int:
    """Which later layers judge it: see `network.KINDS`."""
    if state[layout.TEAMS]:
        return 3
    if state[layout.PLAYERS] > 2:
        return 4 if state[layout.START_ANY] else 2
    if state[layout.START_ANY]:
        return 1
    if state[layout.PLACES_USED] < layout.PLACES:
        return 5
    return 6 if state[layout.HAND_LIMIT] < layout.FULL_HAND else 0


def count_sides(state: Buffer) -> int:
    return state[layout.PLAYERS] >> state[layout.TEAMS]


def begin_search(evaluator: Evaluator, root: Buffer) -> None:
    """Get ready for the lines that start from one position."""
    features.grade_unseen(root, evaluator.unseen)
    network.reset(evaluator.activations)


def evaluate(evaluator: Evaluator, state: Buffer, seat: int) -> float:
    """The log-odds that `seat`'s side wins. Leaves every side's chance in `evaluator.chances`."""
    sides = count_sides(state)
    if state[layout.OUTCOME]:
        share_result(state, seat, evaluator.chances)
        return CERTAIN * (2 * float(evaluator.chances[0]) - 1)
    for side in range(sides):
        evaluator.stocks[side] = layout.side_stock_size(state, (seat + side) % state[layout.PLAYERS])
    features.describe(state, seat, evaluator.unseen, evaluator.rows)
    return predict(evaluator, kind_of_table(state), sides)


def predict(evaluator: Evaluator, kind: int, sides: int) -> float:
    """`evaluate`, for the position already described in `evaluator.rows` and `evaluator.stocks`."""
    network.forward(evaluator.network, kind, evaluator.rows, evaluator.activations)
    stocks, chances, advantages = evaluator.stocks, evaluator.chances, evaluator.activations.advantages
    scale, race = advantage_scale(stocks, sides), float(evaluator.network.race[kind])
    upsets = float(evaluator.network.upsets[kind]) * (sides - 2)
    plain_total = total = rivals = 0.0
    for side in range(sides):
        chances[side] = math.exp(scale * float(advantages[side]) - race * distance(stocks[side]))
        plain_total += chances[side]
    for side in range(sides):
        chances[side] /= 1 + upsets * (chances[side] / plain_total) ** 3
        total += chances[side]
        rivals += chances[side] if side else 0.0
    log_odds = math.log(chances[0] / rivals)
    for side in range(sides):
        chances[side] /= total
    return log_odds


def distance(stock: int) -> float:
    """Luck in a race grows with the root of its length, so a lead counts for more near the end."""
    return math.sqrt(stock + 1)


def advantage_scale(stocks: Buffer, sides: int) -> float:
    total = 0.0
    for side in range(sides):
        total += distance(stocks[side])
    return sides / total


def share_result(state: Buffer, seat: int, chances: Any) -> None:
    """The chances in a finished round: certainty, split between the winners."""
    winners = 0
    for side in range(count_sides(state)):
        chances[side] = kernel.has_won(state, (seat + side) % state[layout.PLAYERS])
        winners += int(chances[side])
    for side in range(count_sides(state)):
        chances[side] /= winners
