"""Deals the cards that a view hides, so that a search has a whole game to play on."""

from collections import Counter
from itertools import chain, islice

from skipbo._engine import layout, shuffle, states
from skipbo._engine.shapes import PositionDict
from skipbo._engine.view import View


def unseen_cards(view: View) -> list[int]:
    """The decks without the cards that a view shows. Any that a position left out are among them."""
    state = states.empty_state(view.rules)
    cards = Counter({card: layout.copies_of(state, card) for card in range(1, layout.WILD + 1)})
    cards.subtract(chain(view.hand, view.completed, *(pile.cards for pile in view.building)))
    for seat in view.seats:
        cards.subtract(chain([seat.stock_top] if seat.stock_top else [], *seat.discards))
    return list(cards.elements())


def position_behind(view: View, seed: int) -> PositionDict:
    """One of the positions that give a view, each as likely as any other."""
    cards = unseen_cards(view)
    for index, other in enumerate(shuffle.hidden_rolls(seed, len(cards))):
        cards[index], cards[other] = cards[other], cards[index]
    deck, seen = iter(cards), view.to_dict()
    return {
        "rules": seen["rules"],
        "turn": view.turn,
        "turns": view.turns,
        "played": view.played,
        "started": view.started,
        "passes": view.passes,
        "quiet": view.quiet,
        "building": seen["building"],
        "completed": seen["completed"],
        "draw": list(islice(deck, view.draw_count)),
        "seats": [
            {
                "stock": [*islice(deck, seat["stock_count"] - 1), top] if (top := seat["stock_top"]) else [],
                "hand": seen["hand"] if number == view.seat else list(islice(deck, seat["hand_count"])),
                "discards": seat["discards"],
            }
            for number, seat in enumerate(seen["seats"])
        ],
    }
