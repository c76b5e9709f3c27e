"""The built-in bots, by name. NumPy and Numba are loaded only when a level needs them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from skipbo._bots import habits
from skipbo._engine.errors import SkipBoError, quoted
from skipbo._engine.moves import MOVES, Move
from skipbo._engine.view import View, state_of


class Bot(Protocol):
    """Anything that picks a move from a view."""

    def choose(self, view: View) -> Move:
        """One of `view.legal`."""


def _beginner(view: View) -> Move:
    return MOVES[habits.beginner_move(state_of(view))]


def _casual(view: View) -> Move:
    return MOVES[habits.casual_move(state_of(view))]


def _strong(view: View) -> Move:
    from skipbo._bots.planner import STRONG, plan

    return plan(view, effort=STRONG).moves[0]


def _expert(view: View) -> Move:
    from skipbo._bots.planner import plan

    return plan(view).moves[0]


_POLICIES: dict[str, Callable[[View], Move]] = {
    "beginner": _beginner,
    "casual": _casual,
    "strong": _strong,
    "expert": _expert,
}
BOT_NAMES = tuple(_POLICIES)


@dataclass(frozen=True)
class _BuiltInBot:
    name: str

    def choose(self, view: View) -> Move:
        if not view.legal:
            raise SkipBoError("there is no move to choose: it is not this seat's turn, or the round is over")
        return view.legal[0] if len(view.legal) == 1 else _POLICIES[self.name](view)


def make_bot(name: str) -> Bot:
    """A built-in bot. It keeps nothing between moves, so one can play many seats and games."""
    if name not in BOT_NAMES:
        raise SkipBoError(f"there is no bot called {quoted(name)}; choose from {', '.join(BOT_NAMES)}")
    return _BuiltInBot(name)


def warm_up() -> None:
    """Ready the compiled search in the background, so that no move waits for it."""
    from skipbo._bots import warming

    warming.warm_up()
