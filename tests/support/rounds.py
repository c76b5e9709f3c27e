"""Cheap ways to play a round through: each picks a move from a list of legal ones."""

import random


def eager(moves, rng):
    """Plays a stock card if it can, else builds, else ends the turn. Its rounds are short."""
    builds = [move for move in moves if not move.ends_turn]
    return rng.choice([move for move in builds if move.source in ("S", "PS")] or builds or moves)


def erratic(moves, rng):
    """Mostly eager, so that the round moves on, but now and then anything at all."""
    return rng.choice(moves) if rng.random() < 0.2 else eager(moves, rng)


def hoarding(moves, rng):
    """Builds only when it has to."""
    return rng.choice([move for move in moves if move.ends_turn] or moves)


def never_discarding(moves, rng):
    """Builds from anywhere but a stock for as long as it can, 12s first, and discards only when it has to."""
    builds = [move for move in moves if not move.ends_turn and move.source not in ("S", "PS")]
    twelves = [move for move in builds if move.source == "H12" or move.number == 12]
    return rng.choice(twelves or builds or [move for move in moves if str(move) == "end"] or moves)


def moves_of(game, policy=eager, seed=0):
    """Play a game to its end, and yield each move just before it is made."""
    rng = random.Random(seed)
    while moves := game.legal_moves():
        move = policy(moves, rng)
        yield move
        game.play(move)


def played_out(game, policy=eager, seed=0):
    for _ in moves_of(game, policy, seed):
        pass
    return game
