"""A table is its log: `Table.after` folds one entry into an unchanging value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from skipbo._engine.match import Match, cards_left_in
from skipbo._engine.result import Result
from skipbo._tables.errors import ConflictError
from skipbo._tables.model.entries import (
    ChatLine,
    Checkpoint,
    Ending,
    Entry,
    Hinted,
    Moved,
    Said,
    SetupChanged,
    Stopped,
    Undone,
)
from skipbo._tables.model.round import Round
from skipbo._tables.model.setup import Setup

CHAT_KEPT = 50

Phase = Literal["lobby", "playing", "between", "over"]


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
    chat: tuple[ChatLine, ...] = ()
    clock_started: float = 0  # when the player to move last got the move
    previous: Ending | None = None  # of the round before this one

    @property
    def phase(self) -> Phase:
        if self.round is None or self.match is None:
            return "lobby"
        if self.round.result is None:
            return "playing"
        return "over" if self.match.winners else "between"

    @property
    def results(self) -> tuple[Result, ...]:
        return self.match.results if self.match else ()

    @property
    def round_number(self) -> int:
        return len(self.results) + (self.phase == "playing")

    @property
    def scores(self) -> tuple[int, ...]:
        return self.match.scores if self.match else (0,) * self.setup.rules.players

    @property
    def turn(self) -> int | None:
        return self.round.game.turn if self.round and not self.round.result else None

    @property
    def deadline(self) -> float | None:
        """When the timer runs out. It does not run for the last person playing, whom nobody waits for."""
        if not self.setup.timer:
            return None
        playing = {number for number, seat in self.setup.people.items() if not seat.stand_in}
        return self.clock_started + self.setup.timer if self.turn in playing and len(playing) > 1 else None

    @property
    def round_deadline(self) -> float | None:
        """After the round, it stays only if the round was stopped with its time up."""
        if not (self.setup.minutes and self.round):
            return None
        ends = self.round.dealt_at + 60 * self.setup.minutes
        return ends if not self.round.result or (self.round.stopped_at or 0) >= ends - 0.1 else None

    def dealt_round(self) -> Round:
        if self.round is None:
            raise ConflictError("not_started", "The cards have not been dealt yet.")
        return self.round

    def can_undo(self, seat: int | None) -> bool:
        events = self.round.events if self.round and not self.round.result else ()
        return bool(events) and events[-1].seat == seat and events[-1].undoable

    def last_turn_start(self, seat: int | None) -> int | None:
        """How many moves would be left if this seat took back its turn; None if it cannot."""
        if seat is None or self.round is None or self.round.result or not self.setup.solo:
            return None
        events = self.round.events
        keep = next((index for index in reversed(range(len(events))) if events[index].seat == seat), None)
        while keep and events[keep - 1].seat == seat:
            keep -= 1
        return keep

    @classmethod
    def restored(cls, code: str, seq: int, at: float, entry: Checkpoint) -> "Table":
        match, seed = entry.game or (None, 0)
        dealt = Round.deal(entry.setup, seed, match.next_starter, at) if match else None
        return cls(
            code,
            seq,
            at,
            entry.version,
            entry.setup,
            entry.deal,
            match,
            dealt,
            entry.chat,
            at,
            entry.previous,
        )

    def after(self, entry: Entry, at: float) -> "Table":
        """Raises the engine's error for an illegal move."""
        match entry:
            case Moved():
                return self.after_moves([entry], at)
            case Checkpoint():
                return self.restored(self.code, self.seq + 1, at, entry)
            case SetupChanged(setup, new_version):
                table = replace(self, version=self.version + new_version, setup=setup)
            case Stopped():
                now = self.dealt_round().stopped(at)
                table = replace(self, version=self.version + 1, round=now, match=_counted(self.match, now))
            case Undone(keep, helped):
                rewound = self.dealt_round().rewound(keep).with_help_for(*helped)
                table = replace(self, version=self.version + 1, round=rewound)
            case Hinted(seat):
                table = replace(self, round=self.dealt_round().with_help_for(seat))
            case Said(message):
                line: ChatLine = {"id": self.seq + 1, **message, "at": at}
                table = replace(self, chat=(*self.chat, line)[-CHAT_KEPT:])
        clock_started = self.clock_started if table.deadline == self.deadline else at
        return replace(table, seq=self.seq + 1, at=at, clock_started=clock_started)

    def after_moves(self, moves: Sequence[Moved], at: float) -> "Table":
        """Many at once, which is how loading is quick."""
        now, setup, match, count = self.dealt_round().after(moves), self.setup, self.match, len(moves)
        for event, entry in zip(now.events[-count:], moves, strict=True):
            if setup.seat(event.seat).stand_in and not entry.by_stand_in:
                setup = setup.with_status(event.seat, stand_in=False, left=False)
        if match and match.is_time_up(now.game, at - now.dealt_at):
            now = now.stopped(at)  # here, so that the starter cannot slip in one more move
        match = _counted(match, now)
        seq, version = self.seq + count, self.version + count
        return Table(self.code, seq, at, version, setup, self.deal, match, now, self.chat, at, self.previous)


def _counted(match: Match | None, now: Round) -> Match | None:
    return match.after(now.result, cards_left_in(now.game)) if match and now.result else match


def checkpoint(table: Table, setup: Setup, game: tuple[Match, int] | None = None) -> Checkpoint:
    """The entry that deals the match's next round from a seed, or without one leads to the lobby."""
    for number in setup.people:
        setup = setup.with_status(number, ready=False)
    previous = _ending(table) or table.previous
    return Checkpoint(table.version + 1, setup, table.deal + bool(game), game, table.chat, previous)


def _ending(table: Table) -> Ending | None:
    if not (table.match and table.round and (result := table.round.result)):
        return None
    ids = [table.setup.seat(seat).id for seat in range(table.setup.rules.players)]
    return {
        "deal": table.deal,
        "points": result.points,
        "winners": [ids[seat] for seat in result.winners],
        "match_winners": [ids[seat] for seat in table.match.winners]
        if table.setup.target or table.setup.rounds
        else [],
    }


def setup_change(table: Table, setup: Setup) -> Entry | None:
    return None if setup == table.setup else SetupChanged(setup, new_version=True)


def status_change(table: Table, setup: Setup) -> Entry | None:
    """For changes that must not make anyone's move stale."""
    return None if setup == table.setup else SetupChanged(setup, new_version=False)
