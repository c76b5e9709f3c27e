"""A row of the table of options. The table itself is the class `Rules`."""

from collections.abc import Mapping, Sequence
from dataclasses import field, fields
from typing import Any, NamedTuple, get_args

from typing_extensions import TypedDict

from skipbo._engine.errors import RulesError
from skipbo._engine.fields import Fields

Value = bool | int | str

# Each preset, with the one that it follows wherever a row does not name it.
PRESET_BASES = {"open": "open", "classic": "classic", "short": "classic", "spite": "classic"}

_check = Fields(RulesError)


class Need(TypedDict):
    """An option may have `value` only while the `other` option has one of `allowed`."""

    value: Value
    other: str
    allowed: list[Value]
    message: str  # `{}` stands for the other option's value


class Option(NamedTuple):
    default: Any
    values: Sequence[Any]
    help: str
    presets: Mapping[str, Any] = {}  # where not the default: a value, or a function of `players`
    needs: Sequence[Need] = ()
    only_with: Mapping[str, Sequence[Any]] = {}  # it has no effect unless other options have these values
    codes: Sequence[str] = ()  # the words as the kernel numbers them, if not in the order of `values`

    def checked(self, value: object, name: str) -> Any:
        if isinstance(self.default, bool):
            return _check.flag(value, name)
        if isinstance(self.default, int):
            return _check.integer(value, name, self.values[0], self.values[-1])
        return _check.choice(value, name, self.values)

    def in_preset(self, preset: str, players: object = 2) -> Any:
        value = self.presets.get(preset, self.presets.get(PRESET_BASES[preset], self.default))
        return value(players) if callable(value) else value


def option(default: Any, help: str, **row: Any) -> Any:
    """A field with the rest of its `Option`. A number needs `values`; other values follow from the type."""
    return field(default=default, metadata={"help": help, **row})


def options_of(table: Any) -> dict[str, Option]:
    return {
        row.name: Option(row.default, **{"values": get_args(row.type) or (False, True), **row.metadata})
        for row in fields(table)
    }
