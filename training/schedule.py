"""How fast each network learns, as training goes on."""

from training.learning import Pace


def player_pace(generation: int, generations: int) -> Pace:
    """Large steps find the shape of the game. Luck dwarfs the gaps between lines, so small ones follow."""
    warm_up = min(1, (generation + 1) / 3)
    cooling = min(1, 0.1 + 3 * (1 - generation / generations))
    rate = 6e-4 * warm_up * cooling / (1 + generation / 20) ** 0.5
    return Pace(rate, shrinking=0.08, averaging=0.05 / (1 + generation), lessons=96_000)


def forecaster_pace(generation: int) -> Pace:
    """Its lessons hold no luck, so it takes larger steps and needs fewer."""
    rate = 1.5e-3 / (1 + generation / 10) ** 0.5
    return Pace(rate, shrinking=0.02, averaging=0.01, lessons=48_000)
