"""Mixes of the rule options, the same on every run."""

import random
from dataclasses import replace
from itertools import product

from skipbo import Rules
from skipbo._engine.rules import ALWAYS_WRITTEN, OPTIONS

LATER_OPTIONS = [name for name in OPTIONS if name not in ALWAYS_WRITTEN]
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


def house_mixes(count, *, seed=0, largest_stock=30, options=LATER_OPTIONS):
    """`rule_mixes`, with the later options drawn from the seed. One time in three, each is left alone."""
    rng = random.Random(seed)
    return [
        replace(rules, **{name: rng.choice(OPTIONS[name].values) for name in options if rng.randrange(3)})
        for rules in rule_mixes(count, seed=seed, largest_stock=largest_stock)
    ]


def mix_id(rules):
    """A short name for pytest's `ids`."""
    seating = f"{rules.players}{'teams' if rules.teams else 'p'}"
    nowild, house = (
        "-nowild" * (not rules.wild_discard),
        "-house" * (len(rules.to_dict()) > len(ALWAYS_WRITTEN)),
    )
    return f"{seating}-{rules.start}-{rules.completed}-{rules.discard}{nowild}{house}"
