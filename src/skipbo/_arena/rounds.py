"""Plays deals, each from every seat."""

import json
import time
from array import array
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from skipbo._arena.players import BuiltInPlayer, Player, make_player
from skipbo._arena.program import ForfeitError
from skipbo._arena.schedule import Schedule
from skipbo._engine.errors import IllegalMoveError, SkipBoError
from skipbo._engine.game import Game
from skipbo._engine.moves import Move
from skipbo._engine.result import Result

WITHDRAWN = "was withdrawn after its earlier forfeits"
WORTH_COMPILING = 500  # rounds
_STAND_IN = BuiltInPlayer("beginner")


@dataclass(frozen=True, slots=True)
class Round:
    """How one round went. `shares` and `turn_seconds` have an entry for each entrant."""

    deal: int
    rotation: int
    shares: Sequence[float]  # of the win: split on a tie, and all 0 if unfinished
    turn_seconds: Sequence["array[float]"]
    result: Result | None
    forfeits: Mapping[int, str]  # the reason, by place in the lineup


def play_deals(schedule: Schedule, deals: Iterable[int]) -> Generator[Round, None, None]:
    with ExitStack() as stack:
        compiled = schedule.games >= WORTH_COMPILING
        made = (make_player(schedule.bots[bot], schedule.timeout, compiled) for bot in schedule.seating)
        players = [stack.enter_context(closing(player)) for player in made]
        for deal in deals:
            for rotation in range(schedule.rotations):
                yield _play_round(schedule, players, deal, rotation)


class _Table:
    """One round in play. After a forfeit a stand-in takes the seat, so that the other sides can play on."""

    def __init__(self, schedule: Schedule, players: list[Player], deal: int, rotation: int) -> None:
        self.game = Game(schedule.rules, schedule.deal_seed(deal))
        self.places = [(seat - rotation) % len(players) for seat in range(len(players))]
        self.forfeits = {place: WITHDRAWN for place, player in enumerate(players) if player.is_withdrawn}
        self.turn_seconds = [array("f") for _ in schedule.entrants]
        self._players = players
        self._sides = len(schedule.entrants)

    def play(self, max_moves: int) -> None:
        thinking = 0.0
        made = 0
        while made < max_moves:
            if self.forfeits and len(self._contenders()) < 2:
                return
            place = self.places[self.game.turn]
            try:
                moves, seconds = self._move(place)
            except ForfeitError as error:
                self.forfeits[place], thinking = str(error), 0.0
                continue
            made += len(moves)
            thinking += seconds
            is_over = self.game.result is not None
            if (moves[-1].ends_turn or is_over) and thinking:
                self.turn_seconds[place % self._sides].append(thinking)
                thinking = 0.0
            if is_over:
                return

    def _move(self, place: int) -> tuple[list[Move], float]:
        player = self._players[place]
        is_timed = player.is_warm and place not in self.forfeits
        start = time.perf_counter()
        moves = (_STAND_IN if place in self.forfeits else player).next_moves(self.game)
        seconds = time.perf_counter() - start
        for move in moves:
            try:
                self.game.play(move)
            except IllegalMoveError as error:
                raise ForfeitError(f"played {move}, which is illegal: {error}") from None
        return moves, seconds * is_timed

    def shares(self) -> list[float]:
        result = self.game.result
        winners = {self.places[seat] % self._sides for seat in result.winners} if result else set()
        if self.forfeits:
            winners = winners & self._contenders() or self._contenders()
        return [1 / len(winners) if entrant in winners else 0.0 for entrant in range(self._sides)]

    def _contenders(self) -> set[int]:
        return set(range(self._sides)) - {place % self._sides for place in self.forfeits}


def _play_round(schedule: Schedule, players: list[Player], deal: int, rotation: int) -> Round:
    table = _Table(schedule, players, deal, rotation)
    table.play(schedule.max_moves)
    for place, player in enumerate(players):
        player.end_round(forfeited=place in table.forfeits)
    if schedule.records:
        name = f"deal-{deal + 1:0{len(str(schedule.deals))}}-{rotation + 1}.json"
        _save(table.game, [schedule.lineup[place] for place in table.places], schedule.records / name)
    return Round(deal, rotation, table.shares(), table.turn_seconds, table.game.result, table.forfeits)


def _save(game: Game, names: list[str], path: Path) -> None:
    try:
        path.write_text(json.dumps(game.record(names)) + "\n", encoding="utf-8")
    except OSError as error:
        raise SkipBoError(f"cannot save {path}: {error.strerror}") from None
