"""How rules stand to the presets, and the table of options as a client's form needs it."""

from collections.abc import Callable
from functools import partial

from typing_extensions import TypedDict

from skipbo._engine.options import Need, Value
from skipbo._engine.rules import OPTIONS, PRESET_NAMES, Rules

# The rest, which are about seats and stocks, leave a game what it is.
HOUSE_RULES = tuple(name for name in OPTIONS if name not in ("players", "stock", "teams"))


def has_effect(name: str, value_of: Callable[[str], object]) -> bool:
    """Whether an option makes any difference, given the values of the others."""
    return all(value_of(other) in values for other, values in OPTIONS[name].only_with.items())


def differences(rules: Rules, preset: str) -> list[str]:
    """The house rules that are not as the preset has them, and that have an effect."""
    changed = (name for name in HOUSE_RULES if getattr(rules, name) != OPTIONS[name].in_preset(preset))
    return [name for name in changed if has_effect(name, partial(getattr, rules))]


def closest_preset(rules: Rules) -> str:
    """The preset with the fewest differences. On a tie, agreeing on an earlier option counts for more."""
    differing = {preset: differences(rules, preset) for preset in PRESET_NAMES}
    return min(differing, key=lambda p: (len(differing[p]), [name in differing[p] for name in HOUSE_RULES]))


class OptionDict(TypedDict):
    name: str
    values: list[Value]
    default: Value
    presets: dict[str, Value]  # for two players
    needs: list[Need]
    only_with: dict[str, list[Value]]  # it has no effect unless these options have one of these values
    house_rule: bool


def describe_options() -> list[OptionDict]:
    return [
        {
            "name": name,
            "values": list(row.values),
            "default": row.default,
            "presets": {preset: row.in_preset(preset) for preset in PRESET_NAMES},
            "needs": list(row.needs),
            "only_with": {other: list(values) for other, values in row.only_with.items()},
            "house_rule": name in HOUSE_RULES,
        }
        for name, row in OPTIONS.items()
    ]
