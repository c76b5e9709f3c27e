"""The options of a game, and the two presets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import partial
from typing import Any, Literal, Self

from skipbo._engine.errors import RulesError, quoted
from skipbo._engine.fields import Fields
from skipbo._engine.layout import DECK_SIZE, FULL_HAND, HIGHEST, MAX_PLAYERS, PLACES

PRESET_NAMES = ("open", "classic")
COMPLETED_CHOICES = ("aside", "shuffle", "restart")
MAX_STOCK = 30

_CLASSIC = {"start": "one", "completed": "aside", "discard": "required", "first_turn_piles": PLACES}
_check = Fields(RulesError)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The options of a game. `Rules()` is the open preset."""

    players: int = 2
    stock: int | Sequence[int] = 20
    start: Literal["any", "one"] = "any"
    completed: Literal["aside", "shuffle", "restart"] = "restart"
    discard: Literal["required", "optional"] = "optional"
    first_turn_piles: int = 1
    wild_discard: bool = True
    teams: bool = False

    def __post_init__(self) -> None:
        # Stored as plain, immutable values, so that equal rules hash alike and turn into JSON.
        keep = partial(object.__setattr__, self)
        keep("players", _check.integer(self.players, "players", 2, MAX_PLAYERS))
        keep("stock", self._checked_stock())
        keep("first_turn_piles", _check.integer(self.first_turn_piles, "first_turn_piles", 1, PLACES))
        _check.choice(self.start, "start", ("any", "one"))
        _check.choice(self.completed, "completed", COMPLETED_CHOICES)
        _check.choice(self.discard, "discard", ("required", "optional"))
        _check.flag(self.wild_discard, "wild_discard")
        _check.flag(self.teams, "teams")
        if self.completed == "restart" and self.start != "any":
            raise RulesError("completed=restart needs start=any; choose completed=aside or shuffle")
        if self.teams and self.players not in (4, 6):
            raise RulesError(f"teams need four or six players, not {self.players}")

    def _checked_stock(self) -> int | tuple[int, ...]:
        if not isinstance(self.stock, list | tuple):
            return _check.integer(self.stock, "stock", 1, MAX_STOCK)
        sizes = _check.sequence(self.stock, "stock, with one size for each player,", self.players)
        return tuple(_check.integer(size, "each stock", 1, MAX_STOCK) for size in sizes)

    @classmethod
    def preset(cls, name: str, /, **options: Any) -> Self:
        """The `open` or `classic` rules, with any options changed."""
        _check.choice(name, "preset", PRESET_NAMES)
        for option in options:
            _check.choice(option, "an option's name", OPTION_NAMES)
        if name == "classic":
            options = {**_CLASSIC, "stock": 20 if options.get("players") in (5, 6) else 30, **options}
        return cls(**options)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Read what `to_dict` writes. Missing options come from `data["preset"]`, or the open preset."""
        options = dict(_check.mapping(data, "rules"))
        for option in options:
            if not isinstance(option, str):
                raise RulesError(f"an option's name must be text, not {quoted(option)}")
        return cls.preset(options.pop("preset", "open"), **options)

    def to_dict(self) -> dict[str, Any]:
        data = {name: getattr(self, name) for name in OPTION_NAMES}
        if not isinstance(self.stock, int):
            data["stock"] = list(self.stock)
        return data

    @property
    def stock_sizes(self) -> tuple[int, ...]:
        """The stock dealt to each seat."""
        return (self.stock,) * self.players if isinstance(self.stock, int) else tuple(self.stock)

    @property
    def decks(self) -> int:
        """1, or 2 if one deck would leave too little to draw."""
        return 1 if DECK_SIZE - sum(self.stock_sizes) >= FULL_HAND * self.players + HIGHEST else 2

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that win together: pairs in a team game, otherwise each alone."""
        count = self.players // 2 if self.teams else self.players
        return tuple(tuple(range(first, self.players, count)) for first in range(count))


OPTION_NAMES = tuple(field.name for field in fields(Rules))


def checked_rules(rules: object) -> Rules:
    """The given rules, or the open preset for None."""
    if rules is not None and not isinstance(rules, Rules):
        raise RulesError(f"rules must be a Rules, such as Rules.preset('classic'), not {quoted(rules)}")
    return rules or Rules()
