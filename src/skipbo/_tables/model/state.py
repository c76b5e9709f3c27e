"""What a client is told. Cards reach it only through the engine's view and events."""

from dataclasses import dataclass, field
from typing import Literal

from typing_extensions import TypedDict

from skipbo._engine.game import duty, view_for
from skipbo._engine.rules import RulesDict
from skipbo._engine.shapes import EventDict, ResultDict, ViewDict
from skipbo._tables.model.entries import ChatLine, Entry, Moved, PreviousRound, Said, SetupChanged
from skipbo._tables.model.settings import SettingsDict
from skipbo._tables.model.setup import Origin, Seat, Setup
from skipbo._tables.model.table import Phase, Table

# Why a table's bots play below their level.
SmallerSearch = Literal["warming_up", "unavailable"]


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


class Agreed(SettingsDict):
    """What is played, as a client is told."""

    rules: RulesDict
    preset: str
    hints: bool
    origin: Origin | None


class GameSummary(Agreed):
    phase: Phase
    names: list[str | None]
    bots: list[str | None]
    round: int
    scores: list[int]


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
    face: str | None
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


class State(Agreed):
    code: str
    version: int
    phase: Phase
    seat: int | None
    held: list[int]
    host: int | None
    owner: int | None
    opener: int | None
    seats: list[SeatState | None]
    watchers: int
    solo: bool
    deal: int
    round: int
    scores: list[int]
    sheet: list[SheetRow]
    winners: list[int]
    view: ViewDict | None
    result: ResultDict | None
    previous: PreviousRound | None
    moves: int
    seed_hash: str | None
    seed: str | None
    helped: list[int]
    can_undo: bool
    can_take_back: bool
    duty: str | None
    time_left: float | None
    round_time_left: float | None
    round_paused: bool
    smaller_search: SmallerSearch | None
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
    smaller_search: SmallerSearch | None = None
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
            "version": table.version,
            "phase": table.phase,
            "seat": None,
            "held": [],
            "host": setup.number_of(setup.host),
            "owner": setup.number_of(setup.owner),
            "opener": setup.seat_of(setup.opener),
            "seats": [self._seat_state(at, seat) if seat else None for at, seat in enumerate(setup.seats)],
            "watchers": self.presence.watchers,
            **agreed_in(setup),
            "solo": setup.solo,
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
            "round_paused": bool(now and not now.result and now.clock == "paused"),
            "smaller_search": self.smaller_search,
            "event": now.events[-1].to_dict() if now and isinstance(cause, Moved) else None,
            "said": table.chat[-1] if said else None,
        }

    def _seat_state(self, number: int, seat: Seat) -> SeatState:
        return {
            "id": seat.id,
            "name": seat.name,
            "bot": seat.bot,
            "face": seat.face,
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
    numbered = enumerate(rows, table.first_deal)
    return [{"deal": deal, **result.to_dict(), "scores": list(scores)} for deal, (result, scores) in numbered]


def credentials_for(table: Table, seat: int, token: str) -> Credentials:
    return {"code": table.code, "seat": seat, "id": table.setup.seat(seat).id, "token": token}


def agreed_in(setup: Setup) -> Agreed:
    return {
        **setup.settings.to_dict(),
        "rules": setup.rules.to_dict(),
        "preset": setup.preset_name,
        "hints": setup.hints_allowed,
        "origin": setup.origin,
    }


def summary_of(table: Table) -> GameSummary:
    return {
        **agreed_in(table.setup),
        "phase": table.phase,
        "names": [other.name if other else None for other in table.setup.seats],
        "bots": [other.bot if other else None for other in table.setup.seats],
        "round": table.round_number,
        "scores": list(table.scores),
    }


def log_of(table: Table) -> Log:
    events = [event.to_dict() for event in table.round.events] if table.round else []
    return {"deal": table.deal, "version": table.version, "events": events, "chat": list(table.chat)}
