"""The round at a table, as an unchanging value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from skipbo._engine.events import Event, play_observed
from skipbo._engine.game import Game, stock_counts, stop
from skipbo._engine.match import cards_left_in
from skipbo._engine.result import POINTS_PER_CARD, Result
from skipbo._engine.shuffle import seed_hash
from skipbo._tables.model.entries import Clock, Moved
from skipbo._tables.model.setup import Setup

_MOVES_BETWEEN_SAVES = 16


@dataclass(frozen=True, slots=True)
class Round:
    """Its games are shared by every reader: copy one before playing on it."""

    seed: int
    seed_hash: str
    timed_from: float  # the deal, and later by as long as its clock has stood still
    saves: tuple[Game, ...]  # from the deal on, as far as an undo has needed, so that the next is quick
    game: Game
    events: tuple[Event, ...] = ()
    result: Result | None = None
    helped: frozenset[int] = frozenset()
    stood_in: frozenset[int] = frozenset()  # seats, even if their stand-in's moves were undone
    stand_in_moves: frozenset[int] = frozenset()  # places in `events`
    stopped_at: float | None = None
    resigned: frozenset[int] = frozenset()  # during this round
    clock: Clock = "wall"
    clocked_at: float = 0  # when that was last said

    @classmethod
    def deal(cls, setup: Setup, seed: int, starter: int, at: float) -> Self:
        game = (
            Game.from_position(setup.position, seed) if setup.position else Game(setup.rules, seed, starter)
        )
        return cls(seed, seed_hash(seed), at, (game,), game)

    @property
    def dealt(self) -> Game:
        return self.saves[0]

    def clock_time(self, now: float) -> float:
        return self.clocked_at if self.clock == "paused" else now

    def after(self, moves: Sequence[Moved]) -> "Round":
        game = self.game.copy()
        events = (*self.events, *(play_observed(game, entry.move) for entry in moves))
        relieved = {at for at, entry in enumerate(moves, len(self.events)) if entry.by_stand_in}
        return replace(
            self,
            game=game,
            events=events,
            result=game.result,
            stood_in=self.stood_in.union(events[at].seat for at in relieved),
            stand_in_moves=self.stand_in_moves | relieved,
        )

    def stopped(self, at: float) -> Self:
        game = self.game.copy()
        stop(game)
        return replace(self, game=game, result=game.result, stopped_at=self.clock_time(at))

    def won_among(self, contenders: Sequence[int]) -> Self:
        """A round that a resigned side would win goes to the smallest stock of the others."""
        if not self.result or set(self.result.winners) <= set(contenders):
            return self
        left = cards_left_in(self.game)
        fewest = min(left[seat] for seat in contenders)
        winners = tuple(seat for seat in contenders if left[seat] == fewest)
        cards = sum(count for seat, count in enumerate(stock_counts(self.game)) if seat not in winners)
        return replace(self, result=replace(self.result, winners=winners, points=POINTS_PER_CARD * cards))

    def rewound(self, keep: int) -> Self:
        saves = list(self.saves[: keep // _MOVES_BETWEEN_SAVES + 1])
        game = saves[-1].copy()
        for index in range((len(saves) - 1) * _MOVES_BETWEEN_SAVES, keep):
            game.play(self.events[index].move)
            if (index + 1) % _MOVES_BETWEEN_SAVES == 0:
                saves.append(game.copy())
        relieved = frozenset(at for at in self.stand_in_moves if at < keep)
        return replace(
            self, saves=tuple(saves), game=game, events=self.events[:keep], stand_in_moves=relieved
        )

    def with_help_for(self, *seats: int) -> Self:
        return replace(self, helped=self.helped.union(seats))
