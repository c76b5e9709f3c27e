"""Counts and lists in English."""

from collections.abc import Sequence


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}" + "s" * (count != 1)


def listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
