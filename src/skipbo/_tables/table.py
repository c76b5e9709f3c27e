"""A table is its log: `Table.after` folds one entry into an unchanging value.

Entries are stored, so every later release has to read these:

checkpoint  the whole table: when made, dealt or taken back to the lobby; loading starts at the last one
setup       new seats or settings; `marks` is the same, but leaves the version alone
move        a move, and whether a stand-in made it
undo        how many moves to keep, and who was helped by that
helped      a seat took a hint
chat        a line of chat
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self

from skipbo._engine.events import Event, play_observed
from skipbo._engine.game import Game
from skipbo._engine.match import Match
from skipbo._engine.result import Result
from skipbo._engine.shuffle import seed_hash
from skipbo._tables.errors import ConflictError
from skipbo._tables.setup import Setup

CHAT_KEPT = 50

Phase = Literal["lobby", "playing", "between", "over"]


class Entry(NamedTuple):
    kind: str
    data: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Round:
    seed: int
    seed_hash: str
    dealt: Game  # before the first move, for undo
    game: Game  # Shared by every reader: copy it before playing on it.
    events: tuple[Event, ...] = ()
    result: Result | None = None
    helped: frozenset[int] = frozenset()
    stood_in: frozenset[int] = frozenset()

    @classmethod
    def deal(cls, setup: Setup, seed: int, starter: int) -> Self:
        game = (
            Game.from_position(setup.position, seed) if setup.position else Game(setup.rules, seed, starter)
        )
        return cls(seed, seed_hash(seed), game, game)

    def after(self, moves: Sequence[Entry]) -> Self:
        game = self.game.copy()
        events = [play_observed(game, entry.data["move"]) for entry in moves]
        stood_in = {
            event.seat for event, entry in zip(events, moves, strict=True) if "stand_in" in entry.data
        }
        return replace(
            self,
            game=game,
            events=(*self.events, *events),
            result=game.result,
            stood_in=self.stood_in | stood_in,
        )

    def rewound(self, keep: int) -> Self:
        game = self.dealt.copy()
        for event in self.events[:keep]:
            game.play(event.move)
        return replace(self, game=game, events=self.events[:keep])


@dataclass(frozen=True, slots=True)
class Table:
    code: str
    seq: int  # the number of the last entry
    at: float  # and its time
    version: int
    setup: Setup
    deal: int = 0
    match: Match | None = None  # None in the lobby, like the round
    round: Round | None = None
    chat: tuple[dict[str, Any], ...] = ()
    clock_started: float = 0  # when the player to move last got the move
    previous: dict[str, Any] | None = None  # how the round before this one ended

    @property
    def phase(self) -> Phase:
        if self.round is None or self.match is None:
            return "lobby"
        if self.round.result is None:
            return "playing"
        return "over" if self.match.winners else "between"

    @property
    def round_number(self) -> int:
        return len(self.match.results) + (self.phase == "playing") if self.match else 0

    @property
    def scores(self) -> tuple[int, ...]:
        return self.match.scores if self.match else (0,) * self.setup.rules.players

    @property
    def turn(self) -> int | None:
        return self.round.game.turn if self.round and not self.round.result else None

    @property
    def deadline(self) -> float | None:
        """When the timer runs out. It does not run for the last person playing, whom nobody waits for."""
        playing = {number for number, seat in self.setup.people.items() if not seat.stand_in}
        if self.setup.timer and self.turn in playing and len(playing) > 1:
            return self.clock_started + self.setup.timer
        return None

    def dealt_round(self) -> Round:
        if self.round is None:
            raise ConflictError("not_started", "The cards have not been dealt yet.")
        return self.round

    @classmethod
    def restored(cls, code: str, seq: int, at: float, checkpoint: dict[str, Any]) -> "Table":
        setup = Setup.from_dict(checkpoint["setup"])
        table = cls(code, seq, at, checkpoint["version"], setup, checkpoint["deal"])
        if game := checkpoint["game"]:
            results = tuple(Result(tuple(r["winners"]), r["points"], r["blocked"]) for r in game["results"])
            match = Match(setup.rules, game["starter"], setup.target, results)
            table = replace(
                table, match=match, round=Round.deal(setup, int(game["seed"]), match.next_starter)
            )
        return replace(
            table, chat=tuple(checkpoint["chat"]), clock_started=at, previous=checkpoint.get("previous")
        )

    def after(self, entry: Entry, at: float) -> "Table":
        """Raises the engine's error for an illegal move."""
        if entry.kind == "checkpoint":
            return self.restored(self.code, self.seq + 1, at, entry.data)
        if entry.kind == "move":
            return self.after_moves([entry], at)
        table = replace(self, seq=self.seq + 1, at=at, **self._changes(entry, at))
        return table if table.deadline == self.deadline else replace(table, clock_started=at)

    def after_moves(self, moves: Sequence[Entry], at: float) -> "Table":
        """Many at once, which is how loading is quick."""
        now, setup, match, count = self.dealt_round().after(moves), self.setup, self.match, len(moves)
        for event, entry in zip(now.events[-count:], moves, strict=True):
            if setup.seat(event.seat).stand_in and "stand_in" not in entry.data:
                setup = setup.with_marks(event.seat, stand_in=False, left=False)
        if now.result and match:
            match = match.after(now.result)
        return Table(
            self.code,
            self.seq + count,
            at,
            self.version + count,
            setup,
            self.deal,
            match,
            now,
            self.chat,
            at,
            self.previous,
        )

    def _changes(self, entry: Entry, at: float) -> dict[str, Any]:
        kind, data = entry
        if kind in ("setup", "marks"):
            return {"version": self.version + (kind == "setup"), "setup": Setup.from_dict(data)}
        if kind == "chat":
            return {"chat": (*self.chat, {"id": self.seq + 1, **data, "at": at})[-CHAT_KEPT:]}
        if kind == "undo":
            rewound = _helped(self.dealt_round().rewound(data["keep"]), data["helped"])
            return {"version": self.version + 1, "round": rewound}
        if kind == "helped":
            return {"round": _helped(self.dealt_round(), [data["seat"]])}
        raise ValueError(f"unknown kind of entry: {kind!r}")


def _helped(round_: Round, seats: Iterable[int]) -> Round:
    return replace(round_, helped=round_.helped.union(seats))


def checkpoint(table: Table, setup: Setup, deal: tuple[Match, int] | None = None) -> Entry:
    """The entry that deals the match's next round from a seed, or without one leads to the lobby."""
    for number in setup.people:
        setup = setup.with_marks(number, ready=False)
    game = None
    if deal:
        match, seed = deal
        results = [result.to_dict() for result in match.results]
        game = {"starter": match.starter, "results": results, "seed": str(seed)}
    data = {
        "version": table.version + 1,
        "setup": setup.to_dict(),
        "deal": table.deal + bool(deal),
        "game": game,
        "chat": list(table.chat),
        "previous": _ending(table) or table.previous,
    }
    return Entry("checkpoint", data)


def _ending(table: Table) -> dict[str, Any] | None:
    """People go by their ids here, since seats can change before the next deal."""
    if not (table.match and table.round and (result := table.round.result)):
        return None
    ids = [table.setup.seat(seat).id for seat in range(table.setup.rules.players)]
    return {
        "deal": table.deal,
        "points": result.points,
        "winners": [ids[seat] for seat in result.winners],
        "match_winners": [ids[seat] for seat in table.match.winners] if table.setup.target else [],
    }


def new_setup(table: Table, setup: Setup) -> Entry | None:
    return None if setup == table.setup else Entry("setup", setup.to_dict())


def new_marks(table: Table, setup: Setup) -> Entry | None:
    """For changes that must not make anyone's move stale."""
    return None if setup == table.setup else Entry("marks", setup.to_dict())
