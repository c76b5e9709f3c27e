"""Asks the search that scripts/site has compiled to WebAssembly.

Question and answer pass through one box of numbers. The budget, the first move and the state go in. The
chances, the line's length and its moves come out, in the same three places.
"""

from array import array
from collections.abc import Callable

from skipbo._bots.tree import Budget, Search
from skipbo._engine.layout import MAX_PLAYERS, STATE_SIZE

FIRST = LENGTH = len(Budget._fields)
STATE = LINE = FIRST + 1
BOX_SIZE = STATE + STATE_SIZE

Module = Callable[["array[float]"], object]  # It writes its answer over the question.


def through(module: Module, judge: str) -> Search:
    def run(state: list[int], budget: Budget, first: int) -> tuple[list[int], list[float]]:
        module(box := array("d", [*budget, first, *state]))
        return [int(move) for move in box[LINE : LINE + int(box[LENGTH])]], box[:MAX_PLAYERS].tolist()

    return Search(run, judge)
