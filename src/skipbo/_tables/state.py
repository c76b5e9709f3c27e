"""What a client is told, as in docs/http-api.md. Cards reach it only through the engine's view and events."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from typing_extensions import TypedDict  # Pydantic describes only this kind before Python 3.12.

from skipbo._tables import play
from skipbo._tables.setup import Origin, Seat
from skipbo._tables.table import Phase, Table


class Pass(TypedDict):
    """Someone's way into their seat."""

    code: str
    seat: int
    id: str
    token: str


class UnfinishedGame(Pass):
    phase: Phase
    names: list[str | None]
    rules: dict[str, Any]
    round: int
    scores: list[int]
    turn: int | None
    origin: Origin | None
    updated: float
    preset: str
    bots: list[str | None]
    stocks: list[int]
    target: int | None


class SeatState(TypedDict):
    id: str
    name: str
    bot: str | None
    present: bool
    stand_in: bool
    left: bool
    ready: bool
    claimed: bool


class State(TypedDict):
    code: str
    version: int
    phase: Phase
    seat: int | None
    host: int | None
    owner: int | None
    seats: list[SeatState | None]
    watchers: int
    rules: dict[str, Any]
    preset: str
    target: int | None
    timer: int | None
    starter: int | None
    hints: bool
    solo: bool
    origin: Origin | None
    deal: int
    round: int
    scores: list[int]
    sheet: list[dict[str, Any]]
    winners: list[int]
    view: Mapping[str, Any] | None
    result: Mapping[str, Any] | None
    previous: dict[str, Any] | None
    moves: int
    seed_hash: str | None
    seed: str | None
    helped: list[int]
    can_undo: bool
    can_take_back: bool
    time_left: float | None
    event: Mapping[str, Any] | None
    said: dict[str, Any] | None


class Log(TypedDict):
    deal: int
    version: int
    events: Sequence[Mapping[str, Any]]
    chat: list[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Presence:
    seats: frozenset[str] = frozenset()  # ids
    watchers: int = 0


@dataclass(frozen=True, slots=True)
class Moment:
    """A table with all that is not in its log, before it is filtered for a seat."""

    table: Table
    presence: Presence
    time_left: float | None = None
    cause: str | None = None  # the kind of the entry that led here
    _states: dict[int | None, State] = field(default_factory=dict)

    def state_for(self, seat: int | None) -> State:
        """Made once for all of a seat's tabs and for the answer to its move, so do not change it."""
        if seat not in self._states:
            self._states[seat] = self._make_state(seat)
        return self._states[seat]

    def _make_state(self, seat: int | None) -> State:
        table = self.table
        setup, match, now = table.setup, table.match, table.round
        results = match.results if match else ()
        first_deal = table.deal - table.round_number + 1
        return {
            "code": table.code,
            "version": table.version,
            "phase": table.phase,
            "seat": seat,
            "host": setup.number_of(setup.host),
            "owner": setup.number_of(setup.owner),
            "seats": [self._seat_state(other) if other else None for other in setup.seats],
            "watchers": self.presence.watchers,
            "rules": setup.rules.to_dict(),
            "preset": setup.preset_name,
            "target": setup.target,
            "timer": setup.timer,
            "starter": setup.starter,
            "hints": setup.hints_allowed,
            "solo": setup.solo,
            "origin": setup.origin,
            "deal": table.deal,
            "round": table.round_number,
            "scores": list(table.scores),
            "sheet": [{"deal": deal, **result.to_dict()} for deal, result in enumerate(results, first_deal)],
            "winners": list(match.winners) if match and now and now.result else [],
            "view": now.game.view(seat).to_dict() if now else None,
            "result": now.result.to_dict() if now and now.result else None,
            "previous": table.previous,
            "moves": len(now.events) if now else 0,
            "seed_hash": now.seed_hash if now else None,
            "seed": str(now.seed) if now and now.result else None,
            "helped": sorted(now.helped) if now else [],
            "can_undo": play.can_undo(table, seat),
            "can_take_back": seat is not None and play.last_turn_start(table, seat) is not None,
            "time_left": self.time_left,
            "event": now.events[-1].to_dict() if now and self.cause == "move" else None,
            "said": table.chat[-1] if self.cause == "chat" else None,
        }

    def _seat_state(self, seat: Seat) -> SeatState:
        return {
            "id": seat.id,
            "name": seat.name,
            "bot": seat.bot,
            "present": seat.bot is not None or seat.id in self.presence.seats,
            "stand_in": seat.stand_in,
            "left": seat.left,
            "ready": seat.ready,
            "claimed": seat.claim is not None,
        }


def pass_for(table: Table, seat: int, token: str) -> Pass:
    return {"code": table.code, "seat": seat, "id": table.setup.seat(seat).id, "token": token}


def unfinished_game(table: Table, seat: int, token: str) -> UnfinishedGame:
    return {
        **pass_for(table, seat, token),
        "phase": table.phase,
        "names": [other.name if other else None for other in table.setup.seats],
        "rules": table.setup.rules.to_dict(),
        "round": table.round_number,
        "scores": list(table.scores),
        "turn": table.turn,
        "origin": table.setup.origin,
        "updated": table.at,
        "preset": table.setup.preset_name,
        "bots": [other.bot if other else None for other in table.setup.seats],
        "stocks": [other.stock_count for other in table.round.game.view(None).seats] if table.round else [],
        "target": table.setup.target,
    }


def log_of(table: Table) -> Log:
    events = [event.to_dict() for event in table.round.events] if table.round else []
    return {"deal": table.deal, "version": table.version, "events": events, "chat": list(table.chat)}
