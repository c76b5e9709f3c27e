"""Measures the luck of each reveal, so that training targets can leave it out. Numba can compile it.

A second network, the forecaster, guesses what the search will find in a position. The luck of a reveal is
its guess for the cards that came, less its mean guess for others that could as well have come. That is zero
on average however poor the guesses are, so taking it out of a training target removes noise and adds no bias.
"""

from typing import Any, NamedTuple

import numpy as np

from skipbo._bots.compiled.rng import Rng, randrange, resolve_chance
from skipbo._bots.evaluation.evaluator import Evaluator, count_sides, evaluate
from skipbo._bots.tree import copy_state
from skipbo._engine import kernel, layout
from skipbo._engine.layout import BELOW, FACE, FACE_BITS, TOP, Buffer

_ALTERNATIVES = 12


class LuckMeter(NamedTuple):
    forecaster: Evaluator
    other: Buffer  # a state in which other cards come
    draw_slots: Buffer  # where the state links to each face-down card
    stock_slots: Buffer


def new_meter(forecaster: Evaluator) -> LuckMeter:
    sizes = layout.STATE_SIZE, layout.MAX_CARDS, layout.MAX_CARDS
    return LuckMeter(forecaster, *(np.zeros(size, np.int32) for size in sizes))


def play_and_measure(meter: LuckMeter, state: Buffer, move: int, rng: Rng, luck: Any) -> None:
    """Make the last move of a line, and leave each side's gain from what it reveals in `luck`."""
    for side in range(layout.MAX_PLAYERS):
        luck[side] = 0
    in_draw = _list_slots(state, TOP + layout.DRAW, meter.draw_slots, 0)
    in_stocks = 0
    for seat in range(state[layout.PLAYERS]):
        if layout.stock_size(state, seat):
            under = _slot_under_top(state, layout.seat_piles(seat) + layout.STOCK)
            in_stocks = _list_slots(state, under, meter.stock_slots, in_stocks)

    source = kernel.source_of(move)
    turns_up = not kernel.ends_turn(move) and kernel.is_stock(source)
    turns_up = turns_up and state[layout.SIZE + kernel.source_pile(state, source)] > 1
    for _ in range(_ALTERNATIVES):
        copy_state(state, meter.other)
        for index in range(min(in_draw, layout.FULL_HAND)):
            picked = index + randrange(rng, in_draw - index)
            _swap_faces(meter.other, meter.draw_slots[index], meter.draw_slots[picked])
        if turns_up:
            under = _slot_under_top(state, kernel.source_pile(state, source))
            _swap_faces(meter.other, under, meter.stock_slots[randrange(rng, in_stocks)])
        _add_forecast(meter.forecaster, meter.other, move, rng, -1 / _ALTERNATIVES, luck)
    _add_forecast(meter.forecaster, state, move, rng, 1.0, luck)


def _add_forecast(
    forecaster: Evaluator, state: Buffer, move: int, rng: Rng, weight: float, luck: Any
) -> None:
    kernel.apply(state, move)
    resolve_chance(state, rng)
    seat, sides = state[layout.TURN], count_sides(state)
    evaluate(forecaster, state, seat)
    for side in range(sides):
        luck[(seat + side) % sides] += weight * forecaster.chances[side]


def _slot_under_top(state: Buffer, pile: int) -> int:
    return BELOW + (state[TOP + pile] >> FACE_BITS)


def _list_slots(state: Buffer, slot: int, slots: Buffer, count: int) -> int:
    while state[slot]:
        slots[count] = slot
        count += 1
        slot = BELOW + (state[slot] >> FACE_BITS)
    return count


def _swap_faces(state: Buffer, one: int, other: int) -> None:
    difference = (state[one] ^ state[other]) & FACE
    state[one] ^= difference
    state[other] ^= difference
