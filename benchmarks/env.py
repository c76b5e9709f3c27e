"""Steps a second of each environment, beside PettingZoo's own Connect Four, on one core.

Run as `python -m benchmarks.env`. A step is an observation and a move, with resets counted in and the choice
of move left out. The clock is processor time, and the environments take turns to share any noise.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from pettingzoo.classic import connect_four_v3

from skipbo import Rules
from skipbo.env import skipbo_v0

BATCH_SIZE = 1024
BUILDS = np.array([not move.ends_turn for move in skipbo_v0.ACTIONS])
rng = np.random.default_rng(0)


def any_column(mask: Any) -> Any:
    return (mask * (1 + rng.random(mask.shape))).argmax(-1)


def build_if_possible(mask: Any) -> Any:
    """Random moves would only discard until the round is blocked, which is not what training looks like."""
    return (mask * (1 + BUILDS + rng.random(len(BUILDS))).astype(np.float32)).argmax(-1)


def aec_rate(env: Any, choose: Callable[[Any], Any], steps: int) -> float:
    seconds = 0.0
    for _ in range(steps):
        start = time.thread_time()
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
            observation, *_ = env.last()
        seconds += time.thread_time() - start
        action = choose(observation["action_mask"])
        start = time.thread_time()
        env.step(action)
        seconds += time.thread_time() - start
    return steps / seconds


def batch_rate(batch: Any, latest: list[Any], calls: int) -> float:
    seconds = 0.0
    for _ in range(calls):
        actions = build_if_possible(latest[0].action_mask)
        start = time.thread_time()
        latest[0] = batch.step(actions)
        seconds += time.thread_time() - start
    return calls * BATCH_SIZE / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    runs = parser.parse_args().runs

    measures: dict[str, Callable[[], float]] = {}
    envs = {"connect_four_v3.env": (connect_four_v3.env(), any_column)}
    envs["connect_four_v3.raw_env"] = connect_four_v3.raw_env(), any_column
    for preset in ("classic", "open"):
        envs[f"skipbo_v0.env, {preset}"] = skipbo_v0.env(Rules.preset(preset)), build_if_possible
    for name, (env, choose) in envs.items():
        env.reset(seed=0)
        measures[name] = partial(aec_rate, env, choose, 3000)
    for preset in ("classic", "open"):
        batch = skipbo_v0.batch(BATCH_SIZE, Rules.preset(preset))
        measures[f"skipbo_v0.batch, {preset}"] = partial(batch_rate, batch, [batch.reset(seed=0)], 100)

    rates = [{name: measure() for name, measure in measures.items()} for _ in range(runs)]
    for name in measures:
        is_batch = "batch" in name
        yardstick = name.replace("batch", "env") if is_batch else "connect_four_v3.env"
        rate = statistics.median(run[name] for run in rates)
        ratio = statistics.median(run[name] / run[yardstick] for run in rates)
        print(f"{name:<26}{rate:>12,.0f} steps/s {ratio:6.1f} times {yardstick}")


if __name__ == "__main__":
    main()
