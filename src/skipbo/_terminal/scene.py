"""A table's states, read for showing: safe names, a view, and what has happened since the last one."""

import time
from collections.abc import AsyncGenerator, Iterable, Iterator, Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from skipbo._engine.events import Event
from skipbo._engine.moves import Move
from skipbo._engine.rules import Rules
from skipbo._engine.view import View
from skipbo._tables.errors import TableError
from skipbo._tables.model.settings import Settings
from skipbo._tables.model.state import SeatState, SmallerSearch, State
from skipbo._terminal.goal import round_name
from skipbo._terminal.session import Session
from skipbo._terminal.words import safe_text
from skipbo._text.narration import describe_event, safe_name
from skipbo._text.words import listed

_STRENGTH = {
    "warming_up": "The bots play below their level until they have warmed up.",
    "unavailable": "The bots play below their level: their full strength needs Numba.",
    None: "The bots now play at full strength.",
}


@dataclass(frozen=True)
class Scene:
    state: State
    held: frozenset[str]  # the ids of this keyboard's seats
    news: tuple[str, ...] = ()
    online: bool = True
    received: float = field(default_factory=time.monotonic)

    @cached_property
    def view(self) -> View | None:
        return View.from_dict(self.state["view"]) if self.state["view"] else None

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_dict(self.state["rules"])

    @cached_property
    def settings(self) -> Settings:
        return Settings.among(self.state)

    @property
    def round_time_left(self) -> float | None:
        """By now, which can be long after the state came."""
        left = None if self.state["result"] else self.state["round_time_left"]
        stands = left is None or self.state.get("round_paused")  # An older server does not say.
        return left if stands else max(0, (left or 0) + self.received - time.monotonic())

    @property
    def smaller_search(self) -> SmallerSearch | None:
        return self.state.get("smaller_search")  # An older server does not say.

    @cached_property
    def names(self) -> list[str]:
        names = [safe_name(seat["name"]) if seat else "(open seat)" for seat in self.state["seats"]]
        repeated = {name for name in names if names.count(name) > 1 and name != "(open seat)"}
        return [f"{name} ({number})" if name in repeated else name for number, name in enumerate(names, 1)]

    @cached_property
    def event(self) -> Event | None:
        return _read_event(self.state["event"]) if self.state["event"] and self.online else None

    @property
    def seat(self) -> int | None:
        return self.state["seat"]

    @property
    def me(self) -> SeatState | None:
        return None if self.seat is None else self.state["seats"][self.seat]

    @property
    def partner(self) -> int | None:
        if self.seat is None or not self.rules.teams:
            return None
        return (self.seat + self.rules.players // 2) % self.rules.players

    @property
    def legal(self) -> tuple[Move, ...]:
        return self.view.legal if self.view and self.plays_here(self.view.turn) else ()

    @property
    def stood_in_for(self) -> bool:
        """Whether a bot plays one of this keyboard's seats, as after the turn timer has run out."""
        seats = (seat for number, seat in enumerate(self.state["seats"]) if number not in self.resigned)
        return any(seat and seat["stand_in"] and seat["id"] in self.held for seat in seats)

    @property
    def resigned(self) -> list[int]:
        return [number for number, seat in enumerate(self.state["seats"]) if seat and seat["resigned"]]

    @property
    def turn_key(self) -> tuple[int, int]:
        """The same all through one turn, and different for every other."""
        return self.state["deal"], self.view.turns if self.view else 0

    @property
    def shared_keyboard(self) -> bool:
        return len(self.held) > 1

    @property
    def bot_to_move(self) -> bool:
        mover = self.state["seats"][self.view.turn] if self.view and not self.state["result"] else None
        return bool(mover and (mover["bot"] or mover["stand_in"]))

    @property
    def can_start(self) -> bool:
        state = self.state
        full = None not in state["seats"]
        return state["phase"] == "lobby" and full and self.seat is not None and self.seat == state["host"]

    @property
    def can_stop(self) -> bool:
        state = self.state
        host = None if state["host"] is None else state["seats"][state["host"]]
        return state["phase"] == "playing" and host is not None and host["id"] in self.held

    @property
    def can_go_on(self) -> bool:
        """Whether the next round, or a rematch, waits for this keyboard."""
        return bool(self.state["result"] and self.me and not self.me["ready"])

    def names_of(self, seats: Iterable[int]) -> str:
        return listed([self.names[seat] for seat in seats])

    def plays_here(self, seat: int) -> bool:
        occupant = self.state["seats"][seat]
        return occupant is not None and occupant["id"] in self.held and not occupant["stand_in"]

    def role(self, seat: int) -> str:
        """The one thing most worth knowing about who sits there."""
        occupant = self.state["seats"][seat]
        if occupant is None:
            return ""
        if seat in self.resigned:
            return "resigned"
        if occupant["stand_in"]:
            return "bot plays"
        if not occupant["present"]:
            return "away"
        return "partner" if seat == self.partner else safe_name(occupant["bot"] or "")

    def describe(self, event: Event) -> str:
        return f"{self.names[event.seat]} {describe_event(event)}."


async def scenes(session: Session) -> AsyncGenerator[Scene]:
    last: Scene | None = None
    last_said = 0
    async with aclosing(session.states()) as states:
        async for state in states:
            if state is None:
                if last and last.online:
                    last = replace(last, online=False, news=("The connection is lost. Reconnecting…",))
                    yield last
                continue
            scene = Scene(state, frozenset(session.tokens))
            news, said = list(_changes(last, scene)), [state["said"]] if state["said"] else []
            seen = last.state["moves"] if last and last.state["deal"] == state["deal"] else 0
            missed = state["moves"] - seen > bool(scene.event)
            if missed or last is None or not last.online:
                with suppress(TableError):  # The state is whole without the story of how it came about.
                    log = await session.request("GET", "/log")
                    events = log["events"][seen : state["moves"]] if log["deal"] == state["deal"] else []
                    news += [scene.describe(_read_event(event)) for event in events]
                    said = log["chat"]
            elif scene.event:
                news.append(scene.describe(scene.event))
            if scene.smaller_search != (last.smaller_search if last else None):
                news.append(_STRENGTH[scene.smaller_search])
            news += [_chat_line(line) for line in said if line["id"] > last_said]
            last_said = max([last_said, *(line["id"] for line in said)])
            last = replace(scene, news=tuple(news))
            yield last


def _changes(last: Scene | None, scene: Scene) -> Iterator[str]:
    """What has happened, other than moves and chat."""
    state = scene.state
    if last and not last.online:
        yield "Connected again."
    if last and last.seat is not None and scene.seat is None:
        yield "You no longer have a seat, and are watching."
    if last is None and scene.seat is None:
        yield "Every seat is taken, so you are watching."
    if scene.view and (last is None or last.state["deal"] != state["deal"]):
        yield (
            f"{round_name(scene.settings, state['round'])} is dealt."
            if scene.settings.is_match
            else "The cards are dealt."
        )
    elif last and scene.view and state["moves"] < last.state["moves"]:
        count = last.state["moves"] - state["moves"]
        yield f"{scene.names[scene.view.turn]} takes back {'a move' if count == 1 else f'{count} moves'}."
    before = {seat["id"]: seat for seat in last.state["seats"] if seat} if last else {}
    for seat, name in zip(state["seats"], scene.names, strict=True):
        if not (last and seat):
            continue
        if seat["id"] not in before:
            yield f"{name} sits down."
        elif seat["resigned"] and not before[seat["id"]]["resigned"]:
            yield f"{name} resigns." + " A bot plays on." * seat["stand_in"]
        elif seat["missed"]:
            if seat["stand_in"] and not before[seat["id"]]["stand_in"]:
                yield f"The time is up: a bot plays this turn for {name}."
        elif seat["stand_in"] != before[seat["id"]]["stand_in"]:
            yield f"A bot plays for {name}." if seat["stand_in"] else f"{name} is back."


def _chat_line(line: Mapping[str, Any]) -> str:
    name = safe_name(line["name"])
    if line["text"] is None:
        return f"{name} reacts: {safe_text(line['reaction']).replace('_', ' ')}"
    return f"{name} says: {safe_text(line['text'])}"


def _read_event(data: Mapping[str, Any]) -> Event:
    values: dict[str, Any] = {name: data.get(name) for name in Event._fields}  # `round_over` is not sent.
    return Event(**{**values, "move": Move(data["move"])})
