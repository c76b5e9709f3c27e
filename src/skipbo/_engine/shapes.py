"""The shapes of the engine's JSON. The pages in docs/build say what the keys mean."""

from typing import NotRequired

from typing_extensions import TypedDict

from skipbo._engine.rules import RulesDict


class BuildingPileDict(TypedDict):
    value: int
    cards: list[int]


class Counters(TypedDict):
    turn: int
    turns: int
    played: int
    started: int
    passes: int
    quiet: int


class _TableDict(Counters):
    rules: RulesDict
    building: list[BuildingPileDict]
    completed: list[int]


class SeatViewDict(TypedDict):
    stock_top: int | None
    stock_count: int
    hand_count: int
    discards: list[list[int]]


class ViewDict(_TableDict):
    seat: int | None
    hand: list[int]
    draw_count: int
    legal: list[str]
    seats: list[SeatViewDict]


class SeatPositionDict(TypedDict):
    stock: list[int]
    hand: list[int]
    discards: list[list[int]]


class PositionDict(_TableDict):
    draw: list[int]
    seats: list[SeatPositionDict]


class EventDict(TypedDict):
    seat: int
    move: str
    card: int | None
    value: int | None
    turned_up: int | None
    completed: bool
    restarted: int | None
    shuffled: bool
    drawn: int
    drawn_by: int | None


class ResultDict(TypedDict):
    winners: list[int]
    points: int
    blocked: bool
    stopped: NotRequired[bool]


class RecordDict(TypedDict):
    format: int
    rules: RulesDict
    seed: str
    starter: int
    names: list[str]
    moves: list[str]
    position: NotRequired[PositionDict]
    stopped: NotRequired[bool]
    resigned: NotRequired[list[int]]
    stand_in_moves: NotRequired[list[int]]
