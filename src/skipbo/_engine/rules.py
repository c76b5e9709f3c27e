"""The one table of options. Checks, presets, the kernel's slots, JSON, flags and forms all read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from math import ceil
from typing import TYPE_CHECKING, Any, Literal, NotRequired, Self

from typing_extensions import TypedDict

from skipbo._engine.errors import RulesError, quoted
from skipbo._engine.fields import Fields
from skipbo._engine.layout import COPIES_OF_NUMBER, COPIES_OF_WILD, FULL_HAND, HIGHEST, MAX_PLAYERS, PLACES
from skipbo._engine.options import PRESET_BASES, Need, option, options_of

PRESET_NAMES = tuple(PRESET_BASES)
MAX_STOCK = 30

_check = Fields(RulesError)
_RESTART_NEEDS = "completed=restart needs start=any; choose completed=aside or shuffle"
_TEAMS_NEED = "teams need four or six players, not {}"
_SOME_WILDS = {"wilds": range(1, COPIES_OF_WILD + 1)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The options of a game. `Rules()` is the open preset."""

    players: int = option(2, "How many play.", values=range(2, MAX_PLAYERS + 1))
    stock: int | Sequence[int] = option(
        20,
        "Stock cards, or a size for each seat as in 10,20.",
        values=range(1, MAX_STOCK + 1),
        presets={"classic": lambda players: 20 if players in (5, 6) else 30, "short": 10, "spite": 20},
    )
    start: Literal["any", "one"] = option(
        "any", "What starts a pile: any card, or only a 1.", presets={"classic": "one"}, codes=("one", "any")
    )
    completed: Literal["aside", "shuffle", "restart"] = option(
        "restart",
        "What becomes of a complete pile.",
        presets={"classic": "aside", "spite": "shuffle"},
        needs=[Need(value="restart", other="start", allowed=["any"], message=_RESTART_NEEDS)],
    )
    discard: Literal["required", "optional"] = option(
        "optional", "Whether every turn ends with a discard.", presets={"classic": "required"}
    )
    first_turn_piles: int = option(
        1, "Piles one may start on a first turn.", values=range(1, PLACES + 1), presets={"classic": PLACES}
    )
    wild_discard: bool = option(True, "Whether a wild may be discarded.", only_with=_SOME_WILDS)
    teams: bool = option(
        False,
        "Play in pairs, with partners opposite.",
        needs=[Need(value=True, other="players", allowed=[4, 6], message=_TEAMS_NEED)],
    )
    must_start: bool = option(
        True, "Whether a player with nothing that fits has to start a pile.", only_with={"start": ["any"]}
    )
    must_play: Literal["nothing", "one_card", "ones"] = option(
        "nothing", "What has to be played if it fits: nothing, one card each turn, or every 1."
    )
    restart_waits: bool = option(
        True, "Whether a place stays empty while a stock shows a 1.", only_with={"completed": ["restart"]}
    )
    wild_on_wild: bool = option(True, "Whether a wild may be played on a wild.", only_with=_SOME_WILDS)
    wild_completes: bool = option(True, "Whether a wild may be a pile's last card.", only_with=_SOME_WILDS)
    fill_discards: bool = option(False, "Empty discard piles have to be filled first.")
    highest: int = option(
        HIGHEST, "The number that completes a pile.", values=range(8, HIGHEST + 1), presets={"short": 10}
    )
    hand: int = option(
        FULL_HAND, "Cards in a full hand.", values=range(3, FULL_HAND + 1), presets={"short": 3}
    )
    places: int = option(PLACES, "Building piles.", values=range(3, PLACES + 1), presets={"spite": 3})
    copies: int = option(
        COPIES_OF_NUMBER,
        "Of each number in a deck.",
        values=range(8, COPIES_OF_NUMBER + 1),
        presets={"spite": 8},
    )
    wilds: int = option(
        COPIES_OF_WILD, "Wilds in a deck.", values=range(COPIES_OF_WILD + 1), presets={"spite": 8}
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
        """The `open`, `classic`, `short` or `spite` rules, with any options changed."""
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
        """The fewest decks that leave every hand and one whole pile to draw, after the stocks."""
        return ceil((sum(self.stock_sizes) + self.hand * self.players + self.highest) / deck_size(self))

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
    RulesDict = TypedDict("RulesDict", _keys)


def deck_size(rules: Rules) -> int:
    return rules.highest * rules.copies + rules.wilds


def checked_rules(rules: object) -> Rules:
    """The given rules, or the open preset for None."""
    if rules is not None and not isinstance(rules, Rules):
        raise RulesError(f"rules must be a Rules, such as Rules.preset('classic'), not {quoted(rules)}")
    return rules or Rules()
