"""Tables that are hard to lay out."""

from tests.support.positions import position

NAMES = ["Ann", "Grandpa Maximilian", "Chloé", "Dev", "Эмма", "Finn"]


def deep_piles(players, teams=False):
    """Late in a round, with a discard pile 40 deep for the first two seats."""
    deep = " ".join(str(12 - index % 12) for index in range(40))
    piles = [f"{deep}|9 9 6 W 3||12 11", f"6 9|{deep}|W|5 4 3"] + ["10 9 6|W 2|7|12 12 8 8"] * 4
    seats = {}
    for seat in range(players):
        suffix = seat or ""
        seats[f"discards{suffix}"] = piles[seat]
        seats[f"hand{suffix}"] = "2 6 9 11 W" if seat == 0 else f"1 {seat + 1} 10 12"
        seats[f"stock{suffix}"] = f"7 7 {(9, 6, 'W', 12, 1, 10)[seat]}"
    rules = {"players": players, "teams": teams, "stock": 30}
    return position(rules, building="4 5|W=8||10 11", turns=60, **seats)
