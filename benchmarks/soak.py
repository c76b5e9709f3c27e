"""Kills the server 1,000 times during play, and checks every move that was answered or shown.

python -m benchmarks.soak
"""

import tempfile
from collections import Counter

from tests.support.killing import kill_during_play

MATCHES, KILLS_EACH = 20, 50


def main() -> None:
    kills, moves = Counter[str](), 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(MATCHES):
            more_kills, more_moves = kill_during_play(folder, KILLS_EACH, seed)
            kills, moves = kills + more_kills, moves + more_moves
            print(f"{kills.total()} kills {dict(kills)}; {moves} moves, none lost or doubled", flush=True)


if __name__ == "__main__":
    main()
