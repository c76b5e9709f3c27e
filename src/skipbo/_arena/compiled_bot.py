"""The compiled path for built-in bots. It makes the moves that `make_bot` would, several times faster."""

import numpy as np

from skipbo._bots.compiled.entry_points import play_turn
from skipbo._bots.levels import BOT_NAMES
from skipbo._bots.tree import BUDGETS, EXPERT
from skipbo._bots.workspace import workspace
from skipbo._engine.game import Game
from skipbo._engine.layout import MAX_CARDS
from skipbo._engine.moves import MOVES, Move


class CompiledBot:
    """Importing this needs Numba."""

    def __init__(self, name: str) -> None:
        self._level = BOT_NAMES.index(name)
        self._budget = BUDGETS.get(name, EXPERT)
        self._tree, self._evaluator = workspace(compiled=True)
        self._moves = np.zeros(2 * MAX_CARDS, np.int64)

    def next_moves(self, game: Game) -> list[Move]:
        """The moves of the seat whose turn it is, up to the next shuffle. The game is left as it was."""
        state = np.array(game._state, np.int32)
        count = play_turn(state, self._level, self._tree, self._evaluator, self._budget, self._moves)
        return [MOVES[code] for code in self._moves[:count].tolist()]

    @property
    def chance(self) -> float:
        """The chance of winning that a level that searches gave its last line."""
        return float(self._evaluator.chances[0])
