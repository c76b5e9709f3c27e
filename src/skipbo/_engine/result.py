"""How a round ended, and what it scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from skipbo._engine import kernel, layout
from skipbo._engine.shapes import ResultDict

POINTS_FOR_WINNING = 25
POINTS_PER_CARD = 5


@dataclass(frozen=True, slots=True)
class Result:
    """The winning seats (ascending), each winning side's points, and whether play was blocked or stopped."""

    winners: tuple[int, ...]
    points: int
    blocked: bool
    stopped: bool = False

    def to_dict(self) -> ResultDict:
        data: ResultDict = {"winners": list(self.winners), "points": self.points, "blocked": self.blocked}
        if self.stopped:
            data["stopped"] = True
        return data

    def __repr__(self) -> str:
        stopped = ", stopped=True" if self.stopped else ""
        return f"Result(winners={self.winners!r}, points={self.points!r}, blocked={self.blocked!r}{stopped})"


def read_result(data: Mapping[str, Any]) -> Result:
    """Reads what `Result.to_dict` wrote."""
    return Result(tuple(data["winners"]), data["points"], data["blocked"], data.get("stopped", False))


def result_of(state: layout.Buffer) -> Result | None:
    if not (outcome := state[layout.OUTCOME]):
        return None
    seats = range(state[layout.PLAYERS])
    winners = tuple(seat for seat in seats if kernel.has_won(state, seat))
    cards_left = sum(layout.stock_size(state, seat) for seat in seats if seat not in winners)
    points = POINTS_PER_CARD * cards_left + (POINTS_FOR_WINNING if outcome == layout.WON else 0)
    return Result(winners, points, outcome == layout.BLOCKED, outcome == layout.STOPPED)
