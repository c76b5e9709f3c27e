"""`analyse`: the search's best line after each first move. NumPy is loaded on the first call."""

from dataclasses import dataclass

from skipbo._bots import lines
from skipbo._bots.planner import plan
from skipbo._engine import kernel, layout, states
from skipbo._engine.errors import SkipBoError
from skipbo._engine.moves import Move, code_of
from skipbo._engine.view import View, checked_view, state_of


@dataclass(frozen=True, slots=True)
class Line:
    """Moves up to the end of the turn or the next hidden card, and the mover's side's chance after them."""

    moves: tuple[Move, ...]
    chance: float


def analyse(view: View) -> list[Line]:
    """The candidate lines for the seat to move, best first. No two end in the same position."""
    view = checked_view(view)
    if not view.legal:
        raise SkipBoError("there is no move to analyse: it is not this seat's turn, or the round is over")
    state, side = state_of(view), view.turn % len(view.rules.sides)
    firsts = [move for move in view.legal if not lines.is_repeat(state, code_of(move))]
    found: dict[object, Line] = {}
    for first in (None, *firsts):  # the search's own choice leads, so that its order of moves is kept
        best = plan(view, first=first, wait=True)
        found.setdefault(_ending(state[:], best.moves), Line(best.moves, best.chances[side]))
    return sorted(found.values(), key=lambda line: -line.chance)


def _ending(state: list[int], moves: tuple[Move, ...]) -> object:
    """Equal for lines that differ only in their order, or in which place holds which pile."""
    seat = state[layout.TURN]
    for move in moves:
        lines.pass_over_restart(state)
        kernel.apply(state, code_of(move))
    if state[layout.OUTCOME] == layout.WON:
        return layout.WON
    side = [
        (layout.stock_size(state, own), *sorted(states.read_discards(state, own)))
        for own in (seat, layout.partner_of(state, seat))
    ]
    places = sorted(lines._place_key(state, place) for place in range(layout.PLACES))
    return state[layout.TURN], states.read_hand(state, seat), *side, *places
