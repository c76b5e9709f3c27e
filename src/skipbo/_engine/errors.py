"""The errors that bad input raises."""

from collections.abc import Mapping

_LONGEST_QUOTE = 40


class SkipBoError(ValueError):
    """The base of every error that this package raises for bad input."""


class RulesError(SkipBoError):
    """The options, seed or starter do not describe a game."""


class MoveTextError(SkipBoError):
    """The text is not a move in any position."""


class PositionError(SkipBoError):
    """The position or view is malformed, or could not occur."""


class RecordError(SkipBoError):
    """The record is malformed, or does not play back."""


class IllegalMoveError(SkipBoError):
    """The move cannot be made now. `code` is stable; with `params` it lets a client translate the reason."""

    def __init__(self, message: str, code: str = "illegal_move", params: Mapping[str, int] | None = None):
        super().__init__(message)
        self.code = code
        self.params = dict(params or {})


def quoted(value: object) -> str:
    """Someone's input, made short and printable enough for an error message."""
    if isinstance(value, dict | list | tuple):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and value.bit_length() > 4 * _LONGEST_QUOTE:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"
