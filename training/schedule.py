"""How fast each network learns, as training goes on."""

from training.learning import Rates


def player_rates(generation: int, generations: int, step: float, correction: float) -> Rates:
    """Luck dwarfs the gaps between lines, so large steps would replace what the weights know with noise."""
    warm_up = min(1, (generation + 1) / 5)
    decay = min(1, 0.2 + 2 * (1 - generation / generations))
    averaging = 0.05 / (10 + generation)
    # Decay wears away the luck that is learned from lines played, but also what only rare tables know.
    return Rates(step * warm_up * decay, weight_decay=0.1 * correction, averaging=averaging, samples=240_000)


def forecaster_rates(generation: int) -> Rates:
    """Its targets hold no luck, so it takes larger steps and needs fewer."""
    rate = 6e-4 * min(1, (generation + 1) / 5) / (1 + generation / 40) ** 0.5
    return Rates(rate, weight_decay=0.02, averaging=0.2 / (10 + generation), samples=64_000)
