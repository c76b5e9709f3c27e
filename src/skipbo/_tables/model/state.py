"""What a client is told, as in docs/http-api.md. Cards reach it only through the engine's view and events."""

from dataclasses import dataclass, field

from typing_extensions import TypedDict

from skipbo._engine.game import duty, view_for
from skipbo._engine.match import Scoring
from skipbo._engine.rules import RulesDict
from skipbo._engine.shapes import EventDict, ResultDict, ViewDict
from skipbo._tables.model.entries import ChatLine, Ending, Entry, Moved, Said, SetupChanged
from skipbo._tables.model.setup import Origin, Seat
from skipbo._tables.model.table import Phase, Table


class Credentials(TypedDict):
    """Someone's way into their seat."""

    code: str
    seat: int
    id: str
    token: str


class HeldSeat(Credentials):
    person: str | None  # if the device holds them


class HeldSeats(TypedDict):
    seats: list[HeldSeat]
    given_away: list[HeldSeat]  # Their tokens can only take the seat back.


class GameSummary(TypedDict):
    phase: Phase
    names: list[str | None]
    rules: RulesDict
    round: int
    scores: list[int]
    origin: Origin | None
    preset: str
    bots: list[str | None]
    target: int | None
    rounds: int | None
    minutes: int | None
    scoring: Scoring
    title: str | None


class _Listed(GameSummary):
    turn: int | None
    stocks: list[int]
    updated: float
    time_left: float | None
    chat_ids: list[int]


class UnfinishedGame(Credentials, _Listed):
    pass


class KeptGame(_Listed):
    """Listed for a result that its player has not seen, or for its title."""

    code: str
    seat: int | None
    id: str | None
    token: str | None
    winners: list[int]
    unseen: bool
    given_away: bool


class SeatState(TypedDict):
    id: str
    name: str
    bot: str | None
    present: bool
    stand_in: bool
    left: bool
    ready: bool
    claimed: bool
    guarded: bool
    missed: bool
    resigned: bool
    unasked: bool


class SheetRow(ResultDict):
    deal: int
    scores: list[int]


class State(TypedDict):
    code: str
    title: str | None
    version: int
    phase: Phase
    seat: int | None
    held: list[int]
    host: int | None
    owner: int | None
    opener: int | None
    seats: list[SeatState | None]
    watchers: int
    rules: RulesDict
    preset: str
    target: int | None
    rounds: int | None
    minutes: int | None
    scoring: Scoring
    timer: int | None
    starter: int | None
    hints: bool
    solo: bool
    origin: Origin | None
    deal: int
    round: int
    scores: list[int]
    sheet: list[SheetRow]
    winners: list[int]
    view: ViewDict | None
    result: ResultDict | None
    previous: Ending | None
    moves: int
    seed_hash: str | None
    seed: str | None
    helped: list[int]
    can_undo: bool
    can_take_back: bool
    duty: str | None
    time_left: float | None
    round_time_left: float | None
    event: EventDict | None
    said: ChatLine | None


class Log(TypedDict):
    deal: int
    version: int
    events: list[EventDict]
    chat: list[ChatLine]


@dataclass(frozen=True, slots=True)
class Presence:
    seats: frozenset[str] = frozenset()  # ids
    watchers: int = 0
    looking: frozenset[str] = frozenset()  # those of `seats` whose page is not hidden


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A table with all that is not in its log, before it is filtered for a seat."""

    table: Table
    presence: Presence
    time_left: float | None = None
    round_time_left: float | None = None
    cause: Entry | None = None
    _states: dict[int | None, State] = field(default_factory=dict)

    def state_for(self, seat: int | None) -> State:
        """Made once for all of a seat's tabs and for the answer to its move, so do not change it."""
        if seat not in self._states:
            table, common = self.table, self._states.get(None) or self._for_watchers()
            self._states[None], public = common, common["view"]
            self._states[seat] = {
                **common,
                "seat": seat,
                "held": [] if seat is None else [seat],
                "view": view_for(table.round.game, seat, public) if table.round and public else None,
                "duty": duty(table.round.game) if table.round and seat == table.round.game.turn else None,
                "can_undo": table.can_undo(seat),
                "can_take_back": table.last_turn_start(seat) is not None,
            }
        return self._states[seat]

    def _for_watchers(self) -> State:
        table = self.table
        setup, now, cause = table.setup, table.round, self.cause
        said = isinstance(cause, Said) or (isinstance(cause, SetupChanged) and cause.announcement)
        return {
            "code": table.code,
            "title": setup.title,
            "version": table.version,
            "phase": table.phase,
            "seat": None,
            "held": [],
            "host": setup.number_of(setup.host),
            "owner": setup.number_of(setup.owner),
            "opener": setup.seat_of(setup.opener),
            "seats": [self._seat_state(at, seat) if seat else None for at, seat in enumerate(setup.seats)],
            "watchers": self.presence.watchers,
            "rules": setup.rules.to_dict(),
            "preset": setup.preset_name,
            "target": setup.target,
            "rounds": setup.rounds,
            "minutes": setup.minutes,
            "scoring": setup.scoring,
            "timer": setup.timer,
            "starter": setup.starter,
            "hints": setup.hints_allowed,
            "solo": setup.solo,
            "origin": setup.origin,
            "deal": table.deal,
            "round": table.round_number,
            "scores": list(table.scores),
            "sheet": _sheet(table),
            "winners": list(table.winners),
            "view": now.game.view(None).to_dict() if now else None,
            "result": now.result.to_dict() if now and now.result else None,
            "previous": table.previous,
            "moves": len(now.events) if now else 0,
            "seed_hash": now.seed_hash if now else None,
            "seed": str(now.seed) if now and now.result else None,
            "helped": sorted(now.helped) if now else [],
            "can_undo": False,
            "can_take_back": False,
            "duty": None,
            "time_left": self.time_left,
            "round_time_left": self.round_time_left,
            "event": now.events[-1].to_dict() if now and isinstance(cause, Moved) else None,
            "said": table.chat[-1] if said else None,
        }

    def _seat_state(self, number: int, seat: Seat) -> SeatState:
        return {
            "id": seat.id,
            "name": seat.name,
            "bot": seat.bot,
            "present": seat.bot is not None or seat.id in self.presence.seats,
            "stand_in": seat.stand_in,
            "left": seat.left,
            "ready": seat.ready,
            "claimed": seat.claim is not None,
            "guarded": self.table.guards_the_hand(number),
            "missed": seat.missed,
            "resigned": seat.resigned,
            "unasked": seat.unasked,
        }


def _sheet(table: Table) -> list[SheetRow]:
    rows = zip(table.match.results, table.match.round_scores, strict=True) if table.match else ()
    numbered = enumerate(rows, table.deal - table.round_number + 1)
    return [{"deal": deal, **result.to_dict(), "scores": list(scores)} for deal, (result, scores) in numbered]


def credentials_for(table: Table, seat: int, token: str) -> Credentials:
    return {"code": table.code, "seat": seat, "id": table.setup.seat(seat).id, "token": token}


def summary_of(table: Table) -> GameSummary:
    return {
        "phase": table.phase,
        "names": [other.name if other else None for other in table.setup.seats],
        "rules": table.setup.rules.to_dict(),
        "round": table.round_number,
        "scores": list(table.scores),
        "origin": table.setup.origin,
        "preset": table.setup.preset_name,
        "bots": [other.bot if other else None for other in table.setup.seats],
        "target": table.setup.target,
        "rounds": table.setup.rounds,
        "minutes": table.setup.minutes,
        "scoring": table.setup.scoring,
        "title": table.setup.title,
    }


def log_of(table: Table) -> Log:
    events = [event.to_dict() for event in table.round.events] if table.round else []
    return {"deal": table.deal, "version": table.version, "events": events, "chat": list(table.chat)}
