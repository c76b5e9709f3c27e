"""Trains a small agent for two-player classic by self-play, with NumPy alone, to beat `beginner`.

    python examples/train_agent.py

The agent gives each action a score, the sum of two looked-up weights, and picks by softmax. It learns by
REINFORCE, and is rewarded for every stock card that it plays and penalised for every one its opponent does.
"""

import argparse

import numpy as np

from skipbo import Rules
from skipbo.env import skipbo_v0
from skipbo.env.skipbo_v0 import ACTIONS, FIELDS

RULES = Rules.preset("classic")
MOVES = 125  # under these rules, no later action is ever legal
WEIGHTS = 5 * 64  # five tables of features
STOCK_MOVES = np.array([move.source == "S" for move in ACTIONS])


def features(observation):
    """Two indices into the weights for every action, for a whole batch: shape (rounds, MOVES, 2)."""
    rounds = len(observation)
    needs = observation[:, FIELDS["building"]] + 1
    mine, theirs = (observation[:, FIELDS["stock_top"]][:, [seat]] for seat in (0, 1))
    tops = observation[:, FIELDS["discards"]].reshape(rounds, 6, 4, 8)[:, 0, :, 0]
    hand = observation[:, FIELDS["hand"]]

    # Building: where the card is from, how many cards the pile then lacks on the way to the player's stock
    # card once wilds are counted, and how far it is from the opponent's.
    origin = 16 * np.array([0] * 12 + [1, 2] + [3] * 4)[:, None]
    numbers = np.arange(1, 13)
    absent = (hand[:, :12] == 0) & (tops[:, :, None] != numbers).all(axis=1)
    on_the_way = (numbers - needs[:, :, None]) % 12 < ((mine - needs) % 12)[:, :, None]
    lacking = (on_the_way & absent[:, None, :]).sum(axis=2) - hand[:, 12:]
    to_mine = origin + lacking.clip(0)[:, None, :]
    to_theirs = origin + ((theirs - needs) % 12)[:, None, :]
    builds = np.stack([to_mine, 64 + to_theirs], axis=-1).reshape(rounds, -1, 2)

    # Discarding: how the card sits on the one below, and how far it is from the player's stock card.
    card = np.arange(1, 14)[:, None]
    step_down = np.where(tops[:, None, :] == 0, 0, tops[:, None, :] - card + 13)
    use = np.where(card == 13, 12, (mine[:, None, :] - card) % 12) + 0 * step_down
    discards = np.stack([128 + step_down, 192 + use], axis=-1).reshape(rounds, -1, 2)
    return np.concatenate([builds, discards, np.full((rounds, 1, 2), 256)], axis=1)


def scores(weights, indices, mask):
    return np.where(mask[:, :MOVES], weights[indices[..., 0]] + weights[indices[..., 1]], -np.inf)


def train(steps, seed=0, rounds=128, rate=2.0, memory=0.97):
    rng = np.random.default_rng(seed)
    weights = np.zeros(WEIGHTS)
    traces = np.zeros((rounds, WEIGHTS))  # which weights lately spoke for seat 0's moves, less seat 1's
    rows = np.arange(rounds)
    batch = skipbo_v0.batch(rounds, RULES)
    now = batch.reset(seed)
    for _ in range(steps):
        indices = features(now.observation)
        score = scores(weights, indices, now.action_mask)
        chances = np.exp(score - score.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        actions = (chances.cumsum(axis=1) > 0.999999 * rng.random((rounds, 1))).argmax(axis=1)

        side = 1 - 2 * now.seat
        surprise = ((np.arange(MOVES) == actions[:, None]) - chances) * side[:, None]
        cells = (indices + WEIGHTS * rows[:, None, None]).ravel()
        gradient = np.bincount(cells, surprise.repeat(2), rounds * WEIGHTS).reshape(rounds, WEIGHTS)
        traces = memory * traces + gradient
        weights += rate * (side * STOCK_MOVES[actions]) @ traces / rounds

        now = batch.step(actions)
        traces[now.terminated | now.truncated] = 0
    return weights


def win_rate(weights, rounds, opponent="beginner"):
    env = skipbo_v0.gym_env(RULES, opponent=opponent)
    wins = 0
    for seed in range(rounds):
        seen, _ = env.reset(seed=seed)
        terminated = truncated = False
        while not (terminated or truncated):
            score = scores(weights, features(seen["observation"][None]), seen["action_mask"][None])
            seen, reward, terminated, truncated, _ = env.step(score.argmax())
        wins += reward > 0
    return wins / rounds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--steps", type=int, default=3000, help="steps of the batch to train for")
    parser.add_argument("--rounds", type=int, default=500, help="rounds to test on")
    options = parser.parse_args()
    share = win_rate(train(options.steps), options.rounds)
    margin = 1.96 * np.sqrt(share * (1 - share) / options.rounds)
    print(f"The agent wins {share:.1%} ± {margin:.1%} of {options.rounds} rounds against beginner.")
