"""Cards, counts and lists in English."""

from collections.abc import Sequence

from skipbo._engine.layout import WILD


def card_name(card: int) -> str:
    return "wild" if card == WILD else str(card)


def a_card(card: int) -> str:
    return f"{'an' if card in (8, 11) else 'a'} {card_name(card)}"


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}" + "s" * (count != 1)


def listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
