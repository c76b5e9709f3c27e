"""Every line of one turn, with the cards face up: what proves a puzzle's answer.

Nothing here depends on the order in which the kernel lists moves, so a date's puzzle cannot change with it.
"""

import functools
import heapq
from typing import NamedTuple

from skipbo._bots import lines
from skipbo._engine import kernel, layout
from skipbo._engine.moves import MOVES, Move

Key = tuple[int, ...]

_PRICE_OF_A_WILD = 100  # in other cards, to a player who saves wilds


class UnsuitableError(Exception):
    """The turn has too many positions, or some line draws cards that the player would not be shown."""


class _Edge(NamedTuple):
    stock: bool
    wild: bool
    refills: bool
    leads_to: Key


class TurnSearch:
    """The positions that building can reach from a state. Its completed piles have to be set aside."""

    def __init__(self, state: list[int], *, most_positions: int, refills: int) -> None:
        self._first = state
        self._most_positions = most_positions
        self._edges: dict[Key, list[_Edge]] = {}
        # From each position: the most stock cards, and minus the fewest moves that play them.
        self._best: dict[Key, tuple[int, int]] = {}
        self._room = [0] * kernel.MAX_MOVES
        self._root = self._explore(state, refills)

    @property
    def best(self) -> int:
        return self._best[self._root][0]

    def solution(self) -> list[Move]:
        """A shortest line that plays the most stock cards."""
        state, line = self._first, []
        while (goal := self._best[_key(state)])[0]:
            # The edges were found with the piles in whichever places they were first seen in.
            ways = ((str(MOVES[move]), move, child) for move, child, _ in self._builds(state))
            _, move, state = min(
                way
                for way in ways
                if self._after(kernel.is_stock(kernel.source_of(way[1])), _key(way[2])) == goal
            )
            line.append(MOVES[move])
        return line

    def best_without_refill(self) -> int:
        @functools.cache
        def most(key: Key) -> int:
            edges = (edge for edge in self._edges[key] if not edge.refills)
            return max((edge.stock + most(edge.leads_to) for edge in edges), default=0)

        return most(self._root)

    def greedy(self, *, saving_wilds: bool) -> set[int]:
        """What can come of always taking the shortest way to the next stock card, however ties are broken."""

        @functools.cache
        def outcomes(start: Key) -> set[int]:
            queue, seen, cheapest, found = [(0, start)], set(), None, set[int]()
            while queue and (cheapest is None or queue[0][0] == cheapest):
                paid, key = heapq.heappop(queue)
                for edge in () if key in seen else self._edges[key]:
                    if edge.stock:
                        cheapest = paid
                        found.update(cards + 1 for cards in outcomes(edge.leads_to))
                    else:
                        price = _PRICE_OF_A_WILD if saving_wilds and edge.wild else 1
                        heapq.heappush(queue, (paid + price, edge.leads_to))
                seen.add(key)
            return found or {0}

        return outcomes(self._root)

    def _explore(self, state: list[int], refills: int) -> Key:
        key = _key(state)
        if key not in self._edges:
            edges = self._edges[key] = []
            if len(self._edges) > self._most_positions:
                raise UnsuitableError
            for move, child, refilled in self._builds(state):
                if refilled > refills:
                    raise UnsuitableError
                stock, wild = (
                    kernel.is_stock(kernel.source_of(move)),
                    lines.card_of(state, move) == layout.WILD,
                )
                edges.append(_Edge(stock, wild, refilled, self._explore(child, refills - refilled)))
            self._best[key] = max([(0, 0), *(self._after(edge.stock, edge.leads_to) for edge in edges)])
        return key

    def _after(self, stock: bool, key: Key) -> tuple[int, int]:
        cards, moves = self._best[key]
        return cards + stock, moves - 1

    def _builds(self, state: list[int]) -> list[tuple[int, list[int], bool]]:
        builds = []
        for move in self._room[: kernel.legal_moves(state, self._room)]:
            if not kernel.ends_turn(move) and not lines.is_repeat(state, move):
                child = state[:]
                kernel.apply(child, move)
                refilled = bool(child[layout.DRAW_DUE])
                kernel.advance(child)
                builds.append((move, child, refilled))
        return builds


def _key(state: list[int]) -> Key:
    """Equal for positions that differ only in which place holds which pile."""
    own = layout.SIZE + layout.seat_piles(state[layout.TURN])
    values = sorted(state[layout.VALUE : layout.VALUE + layout.PLACES])
    return (state[layout.SIZE + layout.DRAW], *values, *state[own : own + layout.PILES_PER_SEAT])
