"""Positions in a few words.

    position("classic", building="3|8 9", hand="2 7 W", discards="6 8 9|4", stock1="5 1", played=1)

Cards are listed bottom first, W is a wild, and `|` separates piles. `hand`, `stock` and `discards` are seat
0's; `hand1`, `stock2` and so on belong to the other seats. A building pile's value is its top card, or
follows `=` ("W=8"). Unless told otherwise, each stock is "4 9", the draw pile is 11 down to 2 with the 2 on
top, and all other piles are empty.
"""

from skipbo import Game, Rules

WILD = 13
COUNTERS = ("turn", "turns", "played", "started", "passes", "quiet")


def cards(text):
    return [WILD if word == "W" else int(word) for word in text.split()]


def position(rules="open", **given):
    """A position as a dict. `rules` is a preset's name, a Rules, or a dict for `Rules.from_dict`."""
    if not isinstance(rules, Rules):
        rules = Rules.from_dict({"preset": rules} if isinstance(rules, str) else rules)
    built = {
        "rules": rules.to_dict(),
        **{name: given.pop(name, 0) for name in COUNTERS},
        "building": [_building_pile(text) for text in _piles(given.pop("building", ""), rules.places)],
        "draw": cards(given.pop("draw", "11 10 9 8 7 6 5 4 3 2")),
        "completed": cards(given.pop("completed", "")),
        "seats": [
            {
                "stock": cards(given.pop(f"stock{seat}", "4 9")),
                "hand": sorted(cards(given.pop(f"hand{seat}", ""))),
                "discards": [cards(text) for text in _piles(given.pop(f"discards{seat}", ""), 4)],
            }
            for seat in ("", *range(1, rules.players))
        ],
    }
    assert not given, f"not part of this position: {', '.join(given)}"
    return built


def game_at(rules="open", seed=7, **given):
    """A game that goes on from `position(rules, **given)`."""
    return Game.from_position(position(rules, **given), seed=seed)


def all_cards(position):
    """Every card of a position, sorted."""
    piles = [position["draw"], position["completed"], *(pile["cards"] for pile in position["building"])]
    for seat in position["seats"]:
        piles += [seat["stock"], seat["hand"], *seat["discards"]]
    return sorted(card for pile in piles for card in pile)


def with_hidden_cards_swapped(position, seat, rng):
    """The same position to `seat`'s eyes (None for a spectator's), with all it cannot see dealt afresh."""
    seats = position["seats"]
    hidden = position["draw"] + [card for entry in seats for card in entry["stock"][:-1]]
    hidden += [card for other, entry in enumerate(seats) if other != seat for card in entry["hand"]]
    rng.shuffle(hidden)

    def redealt(pile):
        return [hidden.pop() for _ in pile]

    return {
        **position,
        "draw": redealt(position["draw"]),
        "seats": [
            {
                **entry,
                "stock": redealt(entry["stock"][:-1]) + entry["stock"][-1:],
                "hand": entry["hand"] if other == seat else sorted(redealt(entry["hand"])),
            }
            for other, entry in enumerate(seats)
        ],
    }


def _piles(text, count):
    piles = text.split("|")
    return piles + [""] * (count - len(piles))


def _building_pile(text):
    listed, _, value = text.partition("=")
    pile = cards(listed)
    return {"value": int(value) if value else pile[-1] if pile else 0, "cards": pile}
