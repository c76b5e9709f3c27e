"""The shapes of the coach's JSON. docs/coach-api.md says what the keys mean."""

from typing import Literal, NotRequired, TypedDict

from skipbo._engine.fields import described
from skipbo._engine.shapes import EventDict, PositionDict, ResultDict, ViewDict

Difficulty = Literal["easy", "medium", "hard"]


@described
class PlayedCardDict(TypedDict):
    card: int
    value: int
    source: str


@described
class ReasonParams(TypedDict, total=False):
    card: int
    cards: list[PlayedCardDict]
    count: int
    partner: bool
    pile: int
    seat: int
    source: str
    stock: int
    under: int
    value: int


@described
class ReasonDict(TypedDict):
    kind: str
    params: ReasonParams
    text: str


@described
class HintDict(TypedDict):
    line: list[str]
    chance: float
    reasons: list[ReasonDict]


@described
class TableHintDict(HintDict):
    version: int


@described
class MistakeDict(HintDict):
    at: int
    seat: int
    turn: int
    cost: float
    played: list[str]
    faults: list[ReasonDict]


@described
class TutorDict(TypedDict):
    mistake: MistakeDict | None


class Outcome(TypedDict):
    names: list[str]
    result: ResultDict | None


@described
class FrameDict(TypedDict):
    event: EventDict | None
    position: PositionDict


@described
class ReplayDict(Outcome):
    frames: list[FrameDict]


@described
class SideReviewDict(TypedDict):
    seats: list[int]
    start: float
    luck: float
    given_away: float
    received: float
    end: float


class _SeatTotals(TypedDict):
    decisions: int
    mistakes: int
    given_away: float


@described
class SeatReviewDict(_SeatTotals):
    costliest: list[MistakeDict]
    stand_in_moves: NotRequired[int]  # The first release stored reviews without it.


@described
class ReviewDict(Outcome):
    judge: str
    chances: list[list[float]]
    sides: list[SideReviewDict]
    seats: list[SeatReviewDict]
    resigned: NotRequired[list[int]]  # Earlier releases stored reviews without it.


@described
class ReviewFigures(_SeatTotals):
    luck: float


@described
class StepDict(TypedDict):
    event: EventDict
    view: ViewDict


@described
class PracticeDict(TypedDict):
    view: ViewDict
    steps: list[StepDict]
    result: ResultDict | None
    can_undo: bool
    hint: HintDict | None


@described
class PuzzleDict(TypedDict):
    date: str
    difficulty: Difficulty
    position: PositionDict
    stock: list[int]
    draws: list[int]
    best: int
    solution: list[str]
