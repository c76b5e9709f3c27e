"""A Monte Carlo bot: it tries the most promising lines of a turn, and plays each on to the end many times.

python examples/monte_carlo.py
skipbo arena examples.monte_carlo:MonteCarlo casual --games 20
"""

import argparse

from skipbo import Game, Move, Rules, View, analyse, arena, make_bot, playout

LINES = 3  # candidates that are tried
WORLDS = 4  # guesses at the hidden cards, the same for every candidate
ROUNDS = 25  # playouts in each world


class MonteCarlo:
    def choose(self, view: View) -> Move:
        lines = analyse(view)[:LINES]
        # Playouts are noisy, so the network's estimate keeps half the say.
        best = max(lines, key=lambda line: line.chance + self.win_rate(view, line.moves))
        return best.moves[0]

    def win_rate(self, view: View, moves: tuple[Move, ...]) -> float:
        side = view.turn % len(view.rules.sides)
        total = 0.0
        for world in range(WORLDS):
            game = Game.from_view(view, seed=world)
            for move in moves:
                game.play(move)
            total += playout(game.view(view.seat), rounds=ROUNDS, seed=world)[side]
        return total / WORLDS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Enters the Monte Carlo bot against casual.")
    parser.add_argument("--games", type=int, default=20)
    bots = {"monte carlo": MonteCarlo(), "casual": make_bot("casual")}
    print(arena(bots, Rules(stock=10), games=parser.parse_args().games, seed=1))
