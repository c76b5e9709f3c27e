"""Compiled rounds among searching bots, with the luck of every reveal measured, for tighter estimates.

Luck is zero on average however well it is measured (see `training.luck`), so a result less its luck has the
same mean as the result, with far less noise.
"""

import functools
import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skipbo._bots import lines
from skipbo._bots.compiled import entry_points, jit, playouts
from skipbo._bots.compiled.rng import Rng, new_rng, resolve_chance
from skipbo._bots.evaluation import network
from skipbo._bots.evaluation.evaluator import Evaluator, begin_search
from skipbo._bots.tree import ANY_MOVE, BUDGETS, Budget
from skipbo._bots.workspace import new_evaluator, workspace
from skipbo._engine import kernel, layout
from skipbo._engine.layout import Buffer
from skipbo._engine.rules import Rules
from skipbo._engine.states import empty_state
from training import luck
from training.checkpoint import FORECASTER

Floats = NDArray[np.float64]


class Searcher(NamedTuple):
    evaluator: Evaluator
    budget: Budget


class Turn(NamedTuple):
    seat: int
    chance: float  # that the seat gave its side as it ended the turn
    luck: float  # its side's, up to then
    seconds: float
    held: bool  # whether it left a stock card that fitted


class Round(NamedTuple):
    wins: Floats  # each side's share
    luck: Floats
    turns: list[Turn]


def level_searcher(name: str) -> Searcher:
    return Searcher(workspace(compiled=True)[1], BUDGETS[name])


def play_round(rules: Rules, seats: Sequence[Searcher], *seed: int) -> Round:
    """The seed decides the deal. Seat 0 starts."""
    state, rng, sides = np.array(empty_state(rules), np.int32), new_rng(*seed), len(rules.sides)
    tree, _ = workspace(compiled=True)
    total, latest, turns, seconds = np.zeros(layout.MAX_PLAYERS), np.zeros(layout.MAX_PLAYERS), [], 0.0
    _step(_meter(), state, tree.states[0], ANY_MOVE, rng, latest)
    while not state[layout.OUTCOME]:
        seat, began = int(state[layout.TURN]), time.process_time()
        entry_points.search(tree, *seats[seat], ANY_MOVE)
        seconds += time.process_time() - began
        move = int(tree.line[0])
        if kernel.ends_turn(move):
            chance = float(seats[seat].evaluator.chances[0])
            turns.append(Turn(seat, chance, total[seat % sides], seconds, _stock_fits(state.tolist())))
            seconds = 0.0
        if _step(_meter(), state, tree.states[0], move, rng, latest):
            total += latest
    won = np.array([kernel.has_won(state, side) for side in range(sides)])
    return Round(won / won.sum(), total[:sides], turns)


def _stock_fits(state: Buffer) -> bool:
    moves = [0] * kernel.MAX_MOVES
    return any(kernel.is_stock(kernel.source_of(move)) for move in moves[: kernel.legal_moves(state, moves)])


@functools.cache
def _meter() -> luck.LuckMeter:
    return luck.new_meter(new_evaluator(network.load_network(FORECASTER), compiled=True))


def _step_and_hide(
    meter: luck.LuckMeter, state: Buffer, seen: Buffer, move: int, rng: Rng, gains: Floats
) -> bool:
    """Deal, or make a move, and leave what the next to move can see in `seen`. True if `gains` holds luck."""
    reveals = False
    if move == ANY_MOVE:
        kernel.open_deck(state)
    else:
        begin_search(meter.forecaster, seen)
        kernel.apply(seen, move)
        reveals = kernel.ends_turn(move) or lines.reveals(seen, move)
        if reveals:
            luck.play_and_measure(meter, state, move, rng, gains)
        else:
            kernel.apply(state, move)
    resolve_chance(state, rng)
    playouts.hide(state, seen)
    return reveals


_step = jit.compile_entry(_step_and_hide, luck, *entry_points.MODULES)
