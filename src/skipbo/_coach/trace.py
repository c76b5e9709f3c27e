"""Follows a line on a view, so that whatever is said of it rests on visible cards alone."""

from collections.abc import Sequence
from typing import NamedTuple

from skipbo._bots import lines
from skipbo._engine import kernel, layout
from skipbo._engine.layout import HIGHEST, WILD
from skipbo._engine.moves import MOVES, Move, code_of
from skipbo._engine.rules import Rules
from skipbo._engine.view import View, state_of, view_of

FAR = HIGHEST  # the gap to a card that no amount of building makes room for


class Build(NamedTuple):
    source: str  # as in a move, but plain `H` for the hand
    card: int
    place: int
    value: int
    starts: bool

    @property
    def from_stock(self) -> bool:
        return self.source.endswith("S")


class Discard(NamedTuple):
    card: int
    pile: int
    under: int | None


class Trace(NamedTuple):
    before: View
    builds: tuple[Build, ...]
    after: View  # once the building is done; a card that is still face down is UNKNOWN
    discard: Discard | None
    ends_turn: bool
    new_hand: bool
    wins: bool
    could_build: frozenset[str]  # the sources that had a legal build at some point of the line

    @property
    def stock_plays(self) -> list[Build]:
        return [build for build in self.builds if build.from_stock]


def trace(view: View, line: Sequence[Move]) -> Trace:
    """`line` has to be legal, and to rely on no hidden card."""
    state = state_of(view)
    builds, legal, offered = [], view.legal, set(view.legal)
    for move in line:
        if move.source and not move.ends_turn:
            code = code_of(move)
            place = kernel.target_of(code)
            source = "H" if move.source.startswith("H") else move.source
            starts = not state[layout.VALUE + place]
            builds.append(
                Build(source, lines.card_of(state, code), place, lines.value_of(state, code), starts)
            )
            kernel.apply(state, code)
            lines.pass_over_restart(state)
            legal = _legal_moves(state)
            offered.update(legal)
    after = view_of(view.rules, state, view.turn, legal)

    last, discard = line[-1], None
    if last.ends_turn and last.source:
        pile = kernel.target_of(code_of(last)) - layout.PLACES
        under = after.seats[view.turn].discards[pile][-1:]
        discard = Discard(lines.card_of(state, code_of(last)), pile, under[0] if under else None)
    can_draw = after.draw_count or after.completed or any(len(pile.cards) > 1 for pile in after.building)
    goes_on = not last.ends_turn and not kernel.is_blocked(state)
    new_hand = bool(state[layout.DRAW_DUE] and can_draw) and goes_on
    wins = state[layout.OUTCOME] == layout.WON
    could_build = frozenset(move.source for move in offered if move.source and not move.ends_turn)
    return Trace(view, tuple(builds), after, discard, last.ends_turn, new_hand, wins, could_build)


def _legal_moves(state: list[int]) -> tuple[Move, ...]:
    room = [0] * kernel.MAX_MOVES
    return tuple(MOVES[code] for code in room[: kernel.legal_moves(state, room)])


def wild_may_be(rules: Rules, number: int, *, on_wild: bool) -> bool:
    return (rules.wild_on_wild or not on_wild) and (rules.wild_completes or number < rules.highest)


def gap(view: View, place: int, card: int) -> int:
    """How many cards a place needs before it takes `card`."""
    value, starts_with_any = view.building[place].value, view.rules.start == "any"
    if card == WILD:
        if wild_may_be(view.rules, value + 1, on_wild=WILD in view.building[place].cards[-1:]):
            return 0
        return 1 if wild_may_be(view.rules, value + 2, on_wild=False) else gap(view, place, 1)
    if starts_with_any and not value:
        return 0
    if value > HIGHEST or card > WILD:
        return FAR
    if card > value or not starts_with_any:
        return lines.steps_between(value, card, view.rules.highest)
    return FAR if restarts(view) else view.rules.highest - value


def way(view: View, place: int, card: int) -> list[int]:
    """The numbers that fill that gap."""
    value = view.building[place].value
    return [(value + step) % view.rules.highest + 1 for step in range(gap(view, place, card))]


def restarts(view: View) -> bool:
    waits = view.rules.restart_waits and any(seat.stock_top == 1 for seat in view.seats)
    return view.rules.completed == "restart" and not waits


def least_gap(view: View, card: int) -> int:
    return min(gap(view, place, card) for place in range(view.rules.places))


def rivals(view: View) -> list[tuple[int, int]]:
    """The seat and stock card of each opponent who shows a number, the next to play first."""
    own_side = next(side for side in view.rules.sides if view.turn in side)
    seats = ((view.turn + step) % view.rules.players for step in range(1, view.rules.players))
    showing = ((seat, view.seats[seat].stock_top) for seat in seats if seat not in own_side)
    return [(seat, card) for seat, card in showing if card and card != WILD]


def discard_tops(view: View, seat: int) -> list[int]:
    return [pile[-1] for pile in view.seats[seat].discards if pile]
