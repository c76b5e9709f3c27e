"""How fast each network learns, as training goes on."""

from training.learning import Rates


def player_rates(generation: int, generations: int) -> Rates:
    """Large steps find the shape of the game. Luck dwarfs the gaps between lines, so small ones follow."""
    warm_up = min(1, (generation + 1) / 3)
    decay = min(1, 0.1 + 3 * (1 - generation / generations))
    rate = 6e-4 * warm_up * decay / (1 + generation / 20) ** 0.5
    return Rates(rate, weight_decay=0.08, averaging=0.05 / (1 + generation), samples=96_000)


def forecaster_rates(generation: int) -> Rates:
    """Its targets hold no luck, so it takes larger steps and needs fewer."""
    rate = 1.5e-3 / (1 + generation / 10) ** 0.5
    return Rates(rate, weight_decay=0.02, averaging=0.01, samples=48_000)
