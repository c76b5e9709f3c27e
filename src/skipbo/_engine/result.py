"""How a round ended, and what it scores."""

from dataclasses import dataclass

from skipbo._engine import kernel, layout
from skipbo._engine.shapes import ResultDict

POINTS_FOR_WINNING = 25
POINTS_PER_CARD = 5


@dataclass(frozen=True, slots=True)
class Result:
    """The winning seats (ascending), the points for each winning side, and whether play was blocked."""

    winners: tuple[int, ...]
    points: int
    blocked: bool

    def to_dict(self) -> ResultDict:
        return {"winners": list(self.winners), "points": self.points, "blocked": self.blocked}


def result_of(state: layout.Buffer) -> Result | None:
    if not state[layout.OUTCOME]:
        return None
    seats = range(state[layout.PLAYERS])
    winners = tuple(seat for seat in seats if kernel.has_won(state, seat))
    cards_left = sum(layout.stock_size(state, seat) for seat in seats if seat not in winners)
    blocked = state[layout.OUTCOME] == layout.BLOCKED
    return Result(winners, POINTS_PER_CARD * cards_left + (0 if blocked else POINTS_FOR_WINNING), blocked)
