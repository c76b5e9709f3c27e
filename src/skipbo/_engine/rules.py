"""The one table of options. Checks, presets, the kernel's slots, JSON, flags and forms all read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal, NotRequired, Self, TypedDict

from skipbo._engine.errors import RulesError, quoted
from skipbo._engine.fields import Fields, described
from skipbo._engine.layout import DECK_SIZE, FULL_HAND, HIGHEST, MAX_PLAYERS, PLACES
from skipbo._engine.options import Need, option, options_of

PRESET_NAMES = ("open", "classic")
MAX_STOCK = 30

_check = Fields(RulesError)
_RESTART_NEEDS = "completed=restart needs start=any; choose completed=aside or shuffle"
_TEAMS_NEED = "teams need four or six players, not {}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The options of a game. `Rules()` is the open preset."""

    players: int = option(2, "How many play.", values=range(2, MAX_PLAYERS + 1))
    stock: int | Sequence[int] = option(
        20,
        "Stock cards, or a size for each seat as in 10,20.",
        values=range(1, MAX_STOCK + 1),
        presets={"classic": lambda players: 20 if players in (5, 6) else 30},
    )
    start: Literal["any", "one"] = option(
        "any", "What starts a pile: any card, or only a 1.", presets={"classic": "one"}, codes=("one", "any")
    )
    completed: Literal["aside", "shuffle", "restart"] = option(
        "restart",
        "What becomes of a pile at 12.",
        presets={"classic": "aside"},
        needs=[Need(value="restart", other="start", allowed=["any"], message=_RESTART_NEEDS)],
    )
    discard: Literal["required", "optional"] = option(
        "optional", "Whether every turn ends with a discard.", presets={"classic": "required"}
    )
    first_turn_piles: int = option(
        1, "Piles one may start on a first turn.", values=range(1, PLACES + 1), presets={"classic": PLACES}
    )
    wild_discard: bool = option(True, "Whether a wild may be discarded.")
    teams: bool = option(
        False,
        "Play in pairs, with partners opposite.",
        needs=[Need(value=True, other="players", allowed=[4, 6], message=_TEAMS_NEED)],
    )

    def __post_init__(self) -> None:
        # Stored as plain, immutable values, so that equal rules hash alike and turn into JSON.
        for name, row in OPTIONS.items():
            value = getattr(self, name)
            if name == "stock" and isinstance(value, list | tuple):
                sizes = _check.sequence(value, "stock, with one size for each player,", self.players)
                value = tuple(row.checked(size, "each stock") for size in sizes)
            else:
                value = row.checked(value, name)
            object.__setattr__(self, name, value)
        for name, row in OPTIONS.items():
            for need in row.needs:
                other = getattr(self, need["other"])
                if getattr(self, name) == need["value"] and other not in need["allowed"]:
                    raise RulesError(need["message"].format(other))

    @classmethod
    def preset(cls, name: str, /, **options: Any) -> Self:
        """The `open` or `classic` rules, with any options changed."""
        _check.choice(name, "preset", PRESET_NAMES)
        for given in options:
            _check.choice(given, "an option's name", tuple(OPTIONS))
        usual = {key: row.in_preset(name, options.get("players")) for key, row in OPTIONS.items()}
        return cls(**usual | options)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Read what `to_dict` writes. Missing options come from `data["preset"]`, or the open preset."""
        options = dict(_check.mapping(data, "rules"))
        for given in options:
            if not isinstance(given, str):
                raise RulesError(f"an option's name must be text, not {quoted(given)}")
        return cls.preset(options.pop("preset", "open"), **options)

    def to_dict(self) -> "RulesDict":
        data = {}
        for key, row in OPTIONS.items():
            if (value := getattr(self, key)) != row.default or key in ALWAYS_WRITTEN:
                data[key] = value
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


OPTIONS = options_of(Rules)
# Later options are written only where they are not the default, so that old games' records stay as they are.
ALWAYS_WRITTEN = tuple(OPTIONS)[:8]

if TYPE_CHECKING:  # A type checker cannot follow keys that are read from the table.
    RulesDict = dict[str, Any]
else:
    _keys = {f.name: f.type if f.name in ALWAYS_WRITTEN else NotRequired[f.type] for f in fields(Rules)}
    RulesDict = described(TypedDict("RulesDict", _keys))


def checked_rules(rules: object) -> Rules:
    """The given rules, or the open preset for None."""
    if rules is not None and not isinstance(rules, Rules):
        raise RulesError(f"rules must be a Rules, such as Rules.preset('classic'), not {quoted(rules)}")
    return rules or Rules()
