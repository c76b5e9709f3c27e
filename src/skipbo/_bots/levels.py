"""The built-in bots, by name."""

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


_POLICIES: dict[str, Callable[[list[int]], int]] = {
    "beginner": habits.beginner_move,
    "casual": habits.casual_move,
}
BOT_NAMES = tuple(_POLICIES)


@dataclass(frozen=True)
class _BuiltInBot:
    name: str

    def choose(self, view: View) -> Move:
        if not view.legal:
            raise SkipBoError("there is no move to choose: it is not this seat's turn, or the round is over")
        if len(view.legal) == 1:
            return view.legal[0]
        return MOVES[_POLICIES[self.name](state_of(view))]


def make_bot(name: str) -> Bot:
    """A built-in bot. It keeps nothing between moves, so one can play many seats and games."""
    if name not in BOT_NAMES:
        raise SkipBoError(f"there is no bot called {quoted(name)}; choose from {', '.join(BOT_NAMES)}")
    return _BuiltInBot(name)


def warm_up() -> None:
    """Ready the bots in the background, so that no move waits for them."""
