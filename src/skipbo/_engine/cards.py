"""What cards are called in a refusal or a sentence."""

from skipbo._engine.layout import WILD


def card_name(card: int) -> str:
    return "wild" if card == WILD else str(card)


def a_card(card: int) -> str:
    return f"{'an' if card in (8, 11) else 'a'} {card_name(card)}"
