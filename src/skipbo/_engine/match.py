"""A series of rounds played to a target score."""

from dataclasses import dataclass, replace
from typing import Self

from skipbo._engine.result import Result
from skipbo._engine.rules import Rules

DEFAULT_TARGET = 500


@dataclass(frozen=True, slots=True)
class Match:
    """The rounds played so far. Without a target, one round decides."""

    rules: Rules
    starter: int
    target: int | None = None
    results: tuple[Result, ...] = ()

    def after(self, result: Result) -> Self:
        return replace(self, results=(*self.results, result))

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score. Partners both show their team's."""
        seats = range(self.rules.players)
        return tuple(
            sum(result.points for result in self.results if seat in result.winners) for seat in seats
        )

    @property
    def next_starter(self) -> int:
        return (self.starter + len(self.results)) % self.rules.players

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats; empty while another round has to be played."""
        if not self.results:
            return ()
        if self.target is None:
            return self.results[-1].winners
        scores = self.scores
        leaders = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
        return leaders if max(scores) >= self.target and leaders in self.rules.sides else ()
