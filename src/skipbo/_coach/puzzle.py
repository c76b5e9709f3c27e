"""The daily puzzle: play as many stock cards as you can this turn.

A candidate lays a long line through the stock and scatters its cards among decoys. Candidates are tried until
the exhaustive search finds one that suits the difficulty. Any change here changes every date's puzzle.
"""

import datetime
import functools
import hashlib
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from skipbo._coach.shapes import Difficulty, PuzzleDict
from skipbo._coach.turn_search import TurnSearch, UnsuitableError
from skipbo._engine.errors import PositionError
from skipbo._engine.layout import DISCARD_PILES, FULL_HAND, HIGHEST, PLACES, WILD
from skipbo._engine.position import read_position, write_position
from skipbo._engine.rules import Rules


class _Spec(NamedTuple):
    stock: int  # cards in the stock; the answer is always fewer
    planned: int  # stock cards in the line that is laid, and so the least that the answer can be
    from_hand: int  # cards of that line that go into the hand, and then into the new hand
    most_positions: int

    @property
    def refills(self) -> bool:
        return self.from_hand > FULL_HAND


_SPECS: dict[Difficulty, _Spec] = {
    "easy": _Spec(stock=5, planned=3, from_hand=2, most_positions=200),
    "medium": _Spec(stock=6, planned=4, from_hand=3, most_positions=600),
    "hard": _Spec(stock=8, planned=6, from_hand=6, most_positions=1500),
}
_GAPS = (1, 1, 1, 2, 2)  # cards needed before a stock card


class _Rng:
    """From a hash, since Python does not promise that `random` stays the same."""

    def __init__(self, stream: str) -> None:
        self._stream, self._drawn = stream, count()

    def below(self, bound: int) -> int:
        return int.from_bytes(hashlib.sha256(f"{self._stream}/{next(self._drawn)}".encode()).digest()) % bound

    def numbers(self, many: int) -> list[int]:
        return [1 + self.below(HIGHEST) for _ in range(many)]

    def pick(self, many: int, among: int) -> set[int]:
        left = list(range(among))
        return {left.pop(self.below(len(left))) for _ in range(min(many, among))}


@functools.lru_cache(maxsize=32)
def puzzle(date: datetime.date, difficulty: Difficulty) -> PuzzleDict:
    """The puzzle as in docs/build/coach-api.md. Callers share the answer, and must not change it."""
    spec, rng = _SPECS[difficulty], _Rng(f"puzzle/{date.isoformat()}/{difficulty}")
    while True:
        with suppress(PositionError, UnsuitableError):
            rules, state = read_position(_candidate(spec, rng))
            turn = TurnSearch(state, most_positions=spec.most_positions, refills=spec.refills)
            if _suits(turn, difficulty):
                break
    position = write_position(rules, state)
    return {
        "date": date.isoformat(),
        "difficulty": difficulty,
        "position": position,
        "stock": position["seats"][0]["stock"][::-1],
        "draws": sorted(position["draw"][-FULL_HAND:]) if spec.refills else [],
        "best": turn.best,
        "solution": [str(move) for move in turn.solution()],
    }


def _suits(turn: TurnSearch, difficulty: Difficulty) -> bool:
    spec, best = _SPECS[difficulty], turn.best
    if not spec.planned <= best < spec.stock:
        return False
    greedy, saving = turn.greedy(saving_wilds=False), turn.greedy(saving_wilds=True)
    if difficulty == "easy":
        return best in greedy & saving and len(turn.solution()) > 2 * best
    if difficulty == "medium":
        return best not in greedy
    return best not in greedy | saving and turn.best_without_refill() < best


def _candidate(spec: _Spec, rng: _Rng) -> dict[str, Any]:
    values = [1 + rng.below(HIGHEST - 1) for _ in range(PLACES)]
    stock, needed = _lay_line(values[:], spec.planned, rng)
    # The first card needed lies under another. The wild is a short cut past both, but is needed later on.
    cover, buried, *needed = needed
    needed.pop(-1 - rng.below(2))
    in_hand = rng.pick(spec.from_hand, len(needed))
    hands = [WILD, *(card for index, card in enumerate(needed) if index in in_hand)]
    hands.append(min(values))  # Every pile is past it, so that this hand is seldom played out.
    hands += rng.numbers(3 * FULL_HAND - len(hands))
    discards = [rng.numbers(rng.below(2)) for _ in range(DISCARD_PILES)]
    for index in reversed(range(len(needed))):
        if index not in in_hand:
            discards[rng.below(DISCARD_PILES)].append(needed[index])
    discards[rng.below(DISCARD_PILES)] += [buried, cover]
    stock += rng.numbers(spec.stock - len(stock))
    return {
        "rules": Rules.preset("classic", stock=spec.stock).to_dict(),
        "turn": 0,
        "turns": 2,
        "building": [{"value": value, "cards": list(range(1, value + 1))} for value in values],
        "draw": hands[FULL_HAND:][::-1],
        "seats": [
            {"stock": stock[::-1], "hand": hands[:FULL_HAND], "discards": discards},
            {"stock": rng.numbers(spec.stock), "hand": [], "discards": [[]] * DISCARD_PILES},
        ],
    }


def _lay_line(values: list[int], length: int, rng: _Rng) -> tuple[list[int], list[int]]:
    """Stock cards, and the cards between them, each in the order in which they are played."""
    stock: list[int] = []
    needed: list[int] = []
    for step in range(length):
        place, aside = rng.below(PLACES), rng.below(PLACES)
        asides, gap = (rng.below(2), _GAPS[rng.below(len(_GAPS))]) if step else (1, 1)
        plays = [(aside, needed)] * asides + [(place, needed)] * gap
        for onto, cards in (*plays, (place, stock)):
            cards.append(values[onto] + 1)
            values[onto] = cards[-1] % HIGHEST
    return stock, needed
