"""The one table of a table's settings. Requests, states, the log, lists and the terminal all read it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Self, cast

from typing_extensions import TypedDict

from skipbo._engine.layout import MAX_PLAYERS
from skipbo._engine.match import MAX_MINUTES, MAX_ROUNDS, Scoring
from skipbo._engine.options import option

MAX_TARGET = 10_000
SLOW_TIMER = 3600  # From this many seconds on, people are not expected to be there together.


@dataclass(frozen=True, kw_only=True)
class Settings:
    """All that people agree on besides the rules. Only those with `any_time` can change after the deal."""

    target: int | None = option(None, "The score that ends a match.", between=(1, MAX_TARGET))
    rounds: int | None = option(None, "A number of rounds, in place of a target.", between=(1, MAX_ROUNDS))
    minutes: int | None = option(None, "A round is counted after this long.", between=(1, MAX_MINUTES))
    scoring: Scoring = option("winner", "With cards_left, each side scores its own stock; lowest wins.")
    timer: int | None = option(
        None, "Seconds without a move until a bot stands in.", between=(5, 7 * 24 * 3600), any_time=True
    )
    hints: bool | None = option(None, "Whether hints are allowed; null for only when solo.", any_time=True)
    starter: int | None = option(None, "The seat to begin; null to draw one.", between=(0, MAX_PLAYERS - 1))
    title: str | None = option(None, "With one, the table lasts from game to game.", any_time=True)
    rules_name: str | None = option(None, "What the players call these rules.", any_time=True)

    @classmethod
    def among(cls, data: Mapping[str, Any]) -> Self:
        """Other keys are passed over, and a setting that is missing takes its default."""
        return cls(**{name: data[name] for name in ROWS if name in data})

    def to_dict(self) -> "SettingsDict":
        return cast(SettingsDict, {name: getattr(self, name) for name in ROWS})

    @property
    def slow(self) -> bool:
        return (self.timer or 0) >= SLOW_TIMER

    @property
    def is_match(self) -> bool:
        return bool(self.target or (self.rounds or 1) > 1)

    @property
    def lowest_wins(self) -> bool:
        return self.scoring == "cards_left"


ROWS = {row.name: row for row in fields(Settings)}
ANY_TIME = {name for name, row in ROWS.items() if row.metadata.get("any_time")}

if TYPE_CHECKING:  # A type checker cannot follow keys that are read from the table.

    class SettingsDict(TypedDict): ...
else:
    SettingsDict = TypedDict("SettingsDict", {name: row.type for name, row in ROWS.items()})
