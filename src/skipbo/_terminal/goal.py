"""How a game is scored and when it ends, and that in words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self

from skipbo._engine.match import Scoring
from skipbo._text.words import counted


class Goal(NamedTuple):
    """The table's settings of these names."""

    target: int | None = None
    rounds: int | None = None
    minutes: int | None = None
    scoring: Scoring = "winner"

    @classmethod
    def read(cls, settings: Mapping[str, Any]) -> Self:
        """The first release's servers and files have only a target."""
        return cls(**{name: settings[name] for name in cls._fields if name in settings})

    @property
    def is_match(self) -> bool:
        return bool(self.target) or (self.rounds or 1) > 1

    @property
    def lowest_wins(self) -> bool:
        return self.scoring == "cards_left"

    def round_name(self, number: int) -> str:
        return f"Round {number}" + f" of {self.rounds}" * bool(self.rounds)

    def in_brief(self) -> Iterator[str]:
        if self.target:
            yield f"{'to' if self.lowest_wins else 'first to'} {self.target}"
        elif self.is_match:
            yield f"{self.rounds} rounds"
        if self.lowest_wins:
            yield "lowest wins"
        if self.minutes:
            yield counted(self.minutes, "minute") + " a round" * self.is_match

    def in_full(self) -> Iterator[str]:
        best = "lowest" if self.lowest_wins else "highest"
        if self.lowest_wins:
            yield "Everyone scores the cards left in their own stock."
        else:
            yield "The winner scores 25, and 5 for each card left in the losers' stocks."
        if self.target and self.lowest_wins:
            yield f"Once someone has {self.target}, the lowest total wins the match."
        elif self.target:
            yield f"The first to {self.target} wins the match."
        elif self.is_match:
            yield f"After {self.rounds} rounds, the {best} total wins the match."
        if self.minutes:
            yield (
                f"After {counted(self.minutes, 'minute')}, a round is counted as soon as its starter is next "
                "to move, and the smallest stock wins it."
            )
