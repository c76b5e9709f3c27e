"""Mixes of the rule options, the same on every run."""

import random
from itertools import product

from skipbo import Rules

_PILE_RULES = [*product(("any", "one"), ("aside", "shuffle")), ("any", "restart")]
_SEATINGS = [(2, False), (3, False), (4, False), (5, False), (6, False), (4, True), (6, True)]


def rule_mixes(count=None, *, seed=0, largest_stock=30):
    """All 140 mixes of seating, start, completed, discard and wild_discard, or the first `count` of them.

    Any seven in a row hold every seating, and any five every way to start and complete a pile. Stock sizes,
    handicaps and first_turn_piles are drawn from the seed.
    """
    rng = random.Random(seed)
    endings = list(product(("required", "optional"), (True, False)))
    mixes = []
    # The three lengths share no factor, so counting through them together meets every combination.
    for index in range(count or len(_SEATINGS) * len(_PILE_RULES) * len(endings)):
        players, teams = _SEATINGS[index % len(_SEATINGS)]
        start, completed = _PILE_RULES[index % len(_PILE_RULES)]
        discard, wild_discard = endings[index % len(endings)]
        handicap = [rng.randint(1, largest_stock) for _ in range(players)]
        rules = Rules(
            players=players,
            teams=teams,
            stock=rng.choice([handicap, handicap[0], largest_stock]),
            start=start,
            completed=completed,
            discard=discard,
            wild_discard=wild_discard,
            first_turn_piles=rng.randint(1, 4),
        )
        mixes.append(rules)
    return mixes


def mix_id(rules):
    """A short name for pytest's `ids`."""
    seating = f"{rules.players}{'teams' if rules.teams else 'p'}"
    return (
        f"{seating}-{rules.start}-{rules.completed}-{rules.discard}{'' if rules.wild_discard else '-nowild'}"
    )
