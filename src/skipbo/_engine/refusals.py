"""Says, in a player's words, why the kernel did not list a move."""

from skipbo._engine import kernel, layout
from skipbo._engine.errors import IllegalMoveError
from skipbo._engine.layout import HAND, PLACES, STOCK, WILD, Buffer
from skipbo._engine.words import a_card, card_name

REASONS = {
    "round_over": "The round is over",
    "no_partner": "Only in a team game can you play a partner's cards",
    "not_in_hand": "There is no {card} in your hand",
    "stock_empty": "That stock is empty",
    "discard_pile_empty": "Discard pile {pile} is empty",
    "pile_needs": "Pile {pile} needs {needs}",
    "needs_one_to_start": "Only a 1 or a wild can start a pile",
    "first_turn_limit": "On your first turn you may start only {limit}",
    "name_the_wild": "Say which number the wild stands for, from 1 to 12",
    "number_not_allowed": "This card needs no number: name one only for a wild that may start at any number",
    "must_start_pile": "Nothing fits, so you have to start a pile first",
    "only_hand_discards": "Only a card from your hand can be discarded",
    "wild_discard": "Wilds cannot be discarded at this table",
    "must_discard": "Discard a card to end your turn",
    "must_play_or_discard": "Play or discard a card before you end your turn",
}


def refusal(state: Buffer, move: int, legal: list[int]) -> IllegalMoveError:
    code, params = _reason(state, move, legal)
    words = {name: _in_words(name, value) for name, value in params.items()}
    return IllegalMoveError(REASONS[code].format(**words), code, params)


def _in_words(name: str, value: int) -> str:
    if name == "needs":
        return a_card(value)
    if name == "limit":
        return "one pile" if value == 1 else f"{value} piles"
    return card_name(value)


def _reason(state: Buffer, move: int, legal: list[int]) -> tuple[str, dict[str, int]]:
    if state[layout.OUTCOME]:
        return "round_over", {}
    may_end = any(map(kernel.ends_turn, legal))
    must_start = state[layout.START_ANY] and not state[layout.PLAYED] and not may_end
    must_start = must_start and kernel.must_start_pile(state, legal, len(legal))
    if move == kernel.END:
        if must_start:
            return "must_start_pile", {}
        only_by_discard = may_end and not state[layout.DISCARD_OPTIONAL]
        return "must_discard" if only_by_discard else "must_play_or_discard", {}

    source = kernel.source_of(move)
    if source >= kernel.PARTNER_SOURCES and not state[layout.TEAMS]:
        return "no_partner", {}
    card = layout.top_card(state, kernel.source_pile(state, source))
    if not card:
        return _missing_card(source)
    if kernel.target_of(move) < PLACES:
        return _misfit(state, move, card)
    if source >= STOCK:
        return "only_hand_discards", {}
    return "must_start_pile" if must_start else "wild_discard", {}


def _missing_card(source: int) -> tuple[str, dict[str, int]]:
    if source < STOCK:
        return "not_in_hand", {"card": source - HAND}
    if kernel.is_stock(source):
        return "stock_empty", {}
    stock = STOCK if source < kernel.PARTNER_SOURCES else kernel.PARTNER_SOURCES
    return "discard_pile_empty", {"pile": source - stock}


def _misfit(state: Buffer, move: int, card: int) -> tuple[str, dict[str, int]]:
    place = kernel.target_of(move)
    value = state[layout.VALUE + place]
    if value and card not in (value + 1, WILD):
        return "pile_needs", {"pile": place + 1, "needs": value + 1}
    if not value and not state[layout.START_ANY] and card not in (1, WILD):
        return "needs_one_to_start", {}
    if not value and not kernel.may_start_pile(state):
        return "first_turn_limit", {"limit": state[layout.FIRST_TURN_PILES]}
    return "number_not_allowed" if kernel.number_of(move) else "name_the_wild", {}
