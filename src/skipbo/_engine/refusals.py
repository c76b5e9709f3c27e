"""Says, in a player's words, why the kernel did not list a move."""

from skipbo._engine import kernel, layout
from skipbo._engine.cards import a_card, card_name
from skipbo._engine.errors import IllegalMoveError
from skipbo._engine.layout import HAND, HIGHEST, PLACES, STOCK, WILD, Buffer

REASONS = {
    "round_over": "The round is over",
    "no_partner": "Only in a team game can you play a partner's cards",
    "not_in_hand": "There is no {card} in your hand",
    "stock_empty": "That stock is empty",
    "discard_pile_empty": "Discard pile {pile} is empty",
    "pile_needs": "Pile {pile} needs {needs}",
    "needs_one_to_start": "Only a 1 or a wild can start a pile",
    "first_turn_limit": "On your first turn you may start only {limit}",
    "name_the_wild": "Say which number the wild stands for, from 1 to {highest}",
    "number_not_allowed": "This card needs no number: name one only for a wild that may start at any number",
    "must_start_pile": "Nothing fits, so you have to start a pile first",
    "only_hand_discards": "Only a card from your hand can be discarded",
    "wild_discard": "Wilds cannot be discarded at this table",
    "must_discard": "Discard a card to end your turn",
    "must_play_or_discard": "Play or discard a card before you end your turn",
    "must_play_card": "One of your cards fits, so you have to play a card first",
    "must_play_one": "Play your 1 first",
    "no_such_pile": "There are only {places} building piles at this table",
    "wild_on_wild": "A wild cannot go on a wild at this table",
    "wild_completes": "A wild cannot be the last card of a pile at this table",
    "fill_discards": "Discard on an empty pile first",
}
_CODES = {
    kernel.START_PILE: "must_start_pile",
    kernel.PLAY_CARD: "must_play_card",
    kernel.PLAY_ONE: "must_play_one",
    kernel.NO_WILD_ON_WILD: "wild_on_wild",
    kernel.NO_WILD_LAST: "wild_completes",
    kernel.FILL_EMPTY_PILE: "fill_discards",
}


def refusal(state: Buffer, move: int, legal: list[int]) -> IllegalMoveError:
    code, params = _reason(state, move, legal)
    words = {name: _in_words(name, value) for name, value in ({"highest": HIGHEST} | params).items()}
    return IllegalMoveError(REASONS[code].format(**words), code, params)


def duty_in(state: Buffer, legal: list[int]) -> str | None:
    builds = [move for move in legal if not kernel.ends_turn(move)]
    return _CODES.get(kernel.duty(state, builds, len(builds)))


def _in_words(name: str, value: int) -> str:
    if name == "needs":
        return a_card(value)
    if name == "limit":
        return "one pile" if value == 1 else f"{value} piles"
    return card_name(value)


def _reason(state: Buffer, move: int, legal: list[int]) -> tuple[str, dict[str, int]]:
    if state[layout.OUTCOME]:
        return "round_over", {}
    duty = duty_in(state, legal)
    if move == kernel.END:
        only_by_discard = any(map(kernel.ends_turn, legal)) and not state[layout.DISCARD_OPTIONAL]
        return duty or ("must_discard" if only_by_discard else "must_play_or_discard"), {}

    source = kernel.source_of(move)
    if source >= kernel.PARTNER_SOURCES and not state[layout.TEAMS]:
        return "no_partner", {}
    card = kernel.card_of(state, move)
    if not card:
        return _missing_card(source)
    if kernel.target_of(move) < PLACES:
        return _misfit(state, move, card)
    if source >= STOCK:
        return "only_hand_discards", {}
    kept_wild = card == WILD and not state[layout.WILD_DISCARD]
    return duty or ("wild_discard" if kept_wild else _CODES[kernel.ban(state, move)]), {}


def _missing_card(source: int) -> tuple[str, dict[str, int]]:
    if source < STOCK:
        return "not_in_hand", {"card": source - HAND}
    if kernel.is_stock(source):
        return "stock_empty", {}
    stock = STOCK if source < kernel.PARTNER_SOURCES else kernel.PARTNER_SOURCES
    return "discard_pile_empty", {"pile": source - stock}


def _misfit(state: Buffer, move: int, card: int) -> tuple[str, dict[str, int]]:
    place = kernel.target_of(move)
    value, ban = state[layout.VALUE + place], kernel.ban(state, move)
    if ban == kernel.NO_SUCH_PLACE:
        return "no_such_pile", {"places": state[layout.PLACES_USED]}
    if value and card not in (value + 1, WILD):
        return "pile_needs", {"pile": place + 1, "needs": value + 1}
    if not value and not state[layout.START_ANY] and card not in (1, WILD):
        return "needs_one_to_start", {}
    if not value and not kernel.may_start_pile(state):
        return "first_turn_limit", {"limit": state[layout.FIRST_TURN_PILES]}
    needs_number = card == WILD and not value and state[layout.START_ANY]
    if kernel.number_of(move) and not needs_number:
        return "number_not_allowed", {}
    if ban in _CODES:
        return _CODES[ban], {}
    highest = state[layout.LAST_NUMBER] - (not state[layout.WILD_COMPLETES])
    return "name_the_wild", {} if highest == HIGHEST else {"highest": highest}
