"""The shapes of the coach's JSON. docs/build/coach-api.md says what the keys mean."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from skipbo._engine.shapes import EventDict, PositionDict, ResultDict, ViewDict

Difficulty = Literal["easy", "medium", "hard"]


class PlayedCardDict(TypedDict):
    card: int
    value: int
    source: str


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


class ReasonDict(TypedDict):
    kind: str
    params: ReasonParams
    text: str


class HintDict(TypedDict):
    line: list[str]
    chance: float
    reasons: list[ReasonDict]


class TableHintDict(HintDict):
    version: int


class MistakeDict(HintDict):
    at: int
    seat: int
    turn: int
    cost: float
    played: list[str]
    faults: list[ReasonDict]


class TutorDict(TypedDict):
    mistake: MistakeDict | None


class Outcome(TypedDict):
    names: list[str]
    result: ResultDict | None


class FrameDict(TypedDict):
    event: EventDict | None
    position: PositionDict


class ReplayDict(Outcome):
    frames: list[FrameDict]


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


class FaultDict(TypedDict):
    at: int
    kind: str
    cost: float


class SeatReviewDict(_SeatTotals):
    costliest: list[MistakeDict]
    stand_in_moves: int
    faults: NotRequired[list[FaultDict]]  # An earlier release's review has none of these.
    loss: NotRequired[float]
    turns: NotRequired[int]


class ReviewDict(Outcome):
    judge: str
    chances: list[list[float]]
    sides: list[SideReviewDict]
    seats: list[SeatReviewDict]
    resigned: list[int]


class ReviewFigures(_SeatTotals):
    luck: float


class StoredFigures(ReviewFigures):
    """A history lists older figures as they are, and has their review made again to get these."""

    faults: list[FaultDict]
    loss: float
    turns: int


class StepDict(TypedDict):
    event: EventDict
    view: ViewDict


class PracticeDict(TypedDict):
    view: ViewDict
    steps: list[StepDict]
    result: ResultDict | None
    can_undo: bool
    hint: HintDict | None


class ExerciseDict(TypedDict):
    position: PositionDict
    names: list[str]
    mistake: MistakeDict


class VerdictDict(TypedDict):
    right: bool
    cost: float
    faults: list[ReasonDict]


class PuzzleDict(TypedDict):
    date: str
    difficulty: Difficulty
    position: PositionDict
    stock: list[int]
    draws: list[int]
    best: int
    solution: list[str]
