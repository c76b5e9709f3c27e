"""Reads values out of JSON that nobody has checked, and names the one that is wrong."""

from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

from skipbo._engine.errors import SkipBoError, quoted
from skipbo._engine.layout import MAX_CARDS, WILD

_INTEGERS = (int, Integral)  # int comes first only because that check is far quicker


class Fields:
    """Checks that raise one kind of error."""

    def __init__(self, error: type[SkipBoError]) -> None:
        self._error = error

    def mapping(self, value: object, name: str, *required: str) -> Mapping[str, Any]:
        if not isinstance(value, Mapping):
            raise self._error(f"{name} must be an object, not {quoted(value)}")
        for key in required:
            if key not in value:
                raise self._error(f'{name} has no "{key}"')
        return value

    def sequence(self, value: object, name: str, length: int | None = None) -> Sequence[Any]:
        if not isinstance(value, list | tuple):
            raise self._error(f"{name} must be a list, not {quoted(value)}")
        if length is not None and len(value) != length:
            raise self._error(f"{name} must have {length} entries, not {len(value)}")
        return value

    def integer(self, value: object, name: str, low: int, high: int) -> int:
        # NumPy's integers count; True and False do not.
        if isinstance(value, _INTEGERS) and not isinstance(value, bool) and low <= int(value) <= high:
            return int(value)
        raise self._error(f"{name} must be a whole number from {low} to {high}, not {quoted(value)}")

    def flag(self, value: object, name: str) -> bool:
        if not isinstance(value, bool):
            raise self._error(f"{name} must be true or false, not {quoted(value)}")
        return value

    def choice(self, value: object, name: str, choices: Sequence[str]) -> str:
        if not isinstance(value, str) or value not in choices:
            raise self._error(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}")
        return value

    def cards(self, value: object, name: str, most: int = MAX_CARDS) -> tuple[int, ...]:
        cards = self.sequence(value, name)
        if len(cards) > most:
            raise self._error(f"{name} holds {len(cards)} cards, and can hold at most {most}")
        each = f"a card in {name}"
        return tuple([self.integer(card, each, 1, WILD) for card in cards])
