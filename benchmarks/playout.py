"""Rounds a second through `playout`, and the time of `analyse`: `python -m benchmarks.playout`.

Each run plays whole rounds from the deal of its own seed, on one core. Time is the processor's.
"""

import time
from statistics import median

from skipbo import Game, Rules, analyse, make_bot, playout

RUNS = 9
ROUNDS = {"beginner": 2000, "casual": 2000, "expert": 20}


def rounds_per_second(rules: Rules, bot: str, seed: int) -> float:
    view = Game(rules, seed).view(0)
    playout(view, 1, bot=bot)
    start = time.process_time()
    playout(view, ROUNDS[bot], seed, bot)
    return ROUNDS[bot] / (time.process_time() - start)


def analysis_times(rules: Rules, seed: int) -> list[float]:
    game, times = Game(rules, seed), []
    while not game.result:
        view = game.view(game.turn)
        move = make_bot("expert").choose(view)
        start = time.process_time()
        analyse(view)
        times.append(1000 * (time.process_time() - start))
        game.play(move)
    return times


def main() -> None:
    for preset in ("open", "classic"):
        rules = Rules.preset(preset)
        for bot in ROUNDS:
            rates = sorted(rounds_per_second(rules, bot, seed) for seed in range(RUNS))
            print(f"{preset}, {bot}: {median(rates):,.0f} rounds/s ({rates[0]:,.0f} to {rates[-1]:,.0f})")
        times = [ms for seed in range(RUNS) for ms in analysis_times(rules, seed)]
        print(f"{preset}, analyse: median {median(times):.1f} ms, longest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
