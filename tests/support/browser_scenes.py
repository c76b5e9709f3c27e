"""Tables that are hard to lay out."""

import random
from collections import Counter

from tests.support.positions import WILD, all_cards, position

NAMES = ["Ann", "Grandpa Maximilian", "Chloé", "Dev", "Эмма", "Finn"]


def deep_piles(players, teams=False):
    """Late in a round, with a discard pile 40 deep for each of the first two seats."""
    piles = ["11 10 9|9 9 6 W 3||12 11", "6 9|12|W|5 4 3"] + ["10 9 6|W 2|7|12 12 8 8"] * 4
    seats = {}
    for seat in range(players):
        suffix = seat or ""
        seats[f"discards{suffix}"] = piles[seat]
        seats[f"hand{suffix}"] = "2 6 9 11 W" if seat == 0 else f"1 {seat + 1} 4 10"
        seats[f"stock{suffix}"] = f"7 3 {(9, 6, 'W', 12, 1, 10)[seat]}"
    rules = {"players": players, "teams": teams, "stock": 30}
    late = position(rules, building="4 5|W=8||10 11", turns=60, **seats)
    deck = Counter([*range(1, 13)] * 12 + [WILD] * 18)
    spare = list(((deck + deck if players > 4 else deck) - Counter(all_cards(late))).elements())
    random.Random(1).shuffle(spare)
    for pile in (late["seats"][0]["discards"][0], late["seats"][1]["discards"][1]):
        while len(pile) < 40:
            pile.insert(0, spare.pop())
    return late
