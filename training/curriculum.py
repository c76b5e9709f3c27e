"""Which rules the network trains on: mostly the presets as people play them, and some of everything."""

from typing import Any

import numpy as np

from skipbo._engine.rules import Rules


def draw_rules(generator: np.random.Generator) -> Rules:
    players = int(generator.choice([2, 3, 4, 5, 6], p=[0.76, 0.04, 0.14, 0.02, 0.04]))
    options: dict[str, Any] = {"players": players, "teams": players in (4, 6) and generator.random() < 0.4}
    if generator.random() < 0.3:
        options["stock"] = int(generator.integers(5, 31))
    if generator.random() < 0.05:
        options["stock"] = generator.integers(1, 31, players).tolist()
    if generator.random() < 0.08:
        start = str(generator.choice(["any", "one"]))
        options |= {
            "start": start,
            "completed": str(generator.choice(["aside", "shuffle"] + ["restart"] * (start == "any"))),
            "discard": str(generator.choice(["required", "optional"])),
            "first_turn_piles": int(generator.integers(1, 5)),
            "wild_discard": generator.random() < 0.7,
        }
    is_classic = generator.random() < (0.72 if players == 2 else 0.5)
    return Rules.preset("classic" if is_classic else "open", **options)
