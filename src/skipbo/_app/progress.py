"""A person's rating and their stars on the tour. Both follow from their rounds, and so move with them."""

from collections.abc import Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from skipbo._app.call import Call
from skipbo._app.coach import is_due, own_figures
from skipbo._coach.rating import Play, Rating, rate
from skipbo._engine.presets import closest_preset
from skipbo._engine.rules import RulesDict
from skipbo._people.tour import STAGES, Stage
from skipbo._store import people, progress
from skipbo._store.database import Transaction
from skipbo._store.history import Cursor, PastRound
from skipbo._store.progress import StageRound
from skipbo._tables.model import keys

Which = tuple[str, int]  # a round's code and deal


class Stars(TypedDict):
    won: bool
    unaided: bool
    well: bool


class TourStage(TypedDict):
    number: int
    chapter: str
    preset: str
    rules: RulesDict
    bots: tuple[str | None, ...]
    par: str
    stars: Stars


class Tour(TypedDict):
    stages: list[TourStage]
    next: int | None
    unreviewed: int


class RoundProgress(TypedDict):
    before: Rating | None
    after: Rating | None
    unrated: str | None  # helped, seen or uncounted
    reviewed: bool
    stage: TourStage | None  # with the stars of this round alone
    can_challenge: bool


class Progress(TypedDict):
    rating: Rating | None
    stars: int
    next: TourStage | None
    unreviewed: int
    round: RoundProgress | None


class Counting(NamedTuple):
    """All the rounds that count for a person now."""

    rated: list[PastRound]
    toured: list[StageRound]

    @classmethod
    def of(cls, store: Transaction, person: str) -> "Counting":
        return cls(progress.rated(store, person), progress.of_tour(store, person))

    def unreviewed(self) -> list[Which]:
        """Each round whose review could change the rating or a star."""
        starred = {stage.id for stage in STAGES if _stars(stage, self.toured)["well"]}
        wanted: list[PastRound | StageRound] = [past for past in self.rated if past.record]
        wanted += [past for past in self.toured if past.unaided and past.stage not in starred]
        return list(dict.fromkeys((past.code, past.deal) for past in wanted if is_due(past)))


async def overview(call: Call, code: str | None = None, deal: int = 1) -> Progress:
    """The rating and the next stage. With `code` and `deal`, also what that round changed."""

    def read(store: Transaction) -> Progress:
        person = people.current(store, call.caller) or ""
        counting = Counting.of(store, person)
        past = progress.one(store, person, keys.read_code(code), deal) if code else None
        whole = _tour(counting)
        return {
            "rating": rating_of(counting.rated),
            "stars": sum(list(stage["stars"].values()).count(True) for stage in whole["stages"]),
            "next": whole["stages"][whole["next"] - 1] if whole["next"] else None,
            "unreviewed": whole["unreviewed"],
            "round": past and _changed_by(past, counting.toured, store, person),
        }

    return await call.read(read)


async def tour(call: Call) -> Tour:
    """Every stage of the tour, with the person's stars."""
    return await call.read(lambda store: _tour(Counting.of(store, people.current(store, call.caller) or "")))


def rating_of(rounds: Sequence[PastRound]) -> Rating | None:
    return rate(
        [
            Play(closest_preset(past.record.rules), own["loss"], own["turns"])
            for past in rounds
            if past.record and (own := own_figures(past))
        ]
    )


def can_challenge(past: PastRound) -> bool:
    """Whether it was a solo round, played in person from the deal to the end."""
    record, solo = past.record, sum(not seat.bot for seat in past.seats) == 1
    is_whole = record and not (record.position or record.stopped or record.resigned)
    return bool(solo and is_whole and not past.seats[past.own].stood_in)


def _changed_by(past: PastRound, toured: list[StageRound], store: Transaction, person: str) -> RoundProgress:
    own = past.seats[past.own]
    reasons = {"seen": past.seen, "helped": own.helped, "uncounted": own.stood_in or not past.counted}
    here = [each for each in toured if (each.code, each.deal) == (past.code, past.deal)]
    before, after = (
        rating_of(progress.rated(store, person, Cursor(past.finished, past.code, past.deal + later)))
        for later in (0, 1)
    )
    return {
        "before": before,
        "after": after,
        "unrated": next((reason for reason, holds in reasons.items() if holds), None),
        "reviewed": not is_due(past),
        "stage": next((_stage(each, here) for each in STAGES if here and each.id == here[0].stage), None),
        "can_challenge": can_challenge(past),
    }


def _tour(counting: Counting) -> Tour:
    stages = [_stage(stage, counting.toured) for stage in STAGES]
    won = [stage["number"] for stage in stages if stage["stars"]["won"]]
    left = [stage["number"] for stage in stages if not stage["stars"]["won"]]
    # Someone who has skipped ahead goes on from there, and comes back at the end.
    ahead = [number for number in left if number > max(won, default=0)]
    return {
        "stages": stages,
        "next": next(iter(ahead + left), None),
        "unreviewed": len(counting.unreviewed()),
    }


def _stage(stage: Stage, toured: Sequence[StageRound]) -> TourStage:
    return {
        "number": STAGES.index(stage) + 1,
        "chapter": stage.chapter,
        "preset": stage.preset,
        "rules": stage.rules.to_dict(),
        "bots": stage.bots,
        "par": stage.par,
        "stars": _stars(stage, toured),
    }


def _stars(stage: Stage, toured: Sequence[StageRound]) -> Stars:
    tries = [past for past in toured if past.stage == stage.id]
    unaided = [past for past in tries if past.unaided]
    plays = (Play(stage.preset, own["loss"], own["turns"]) for own in map(own_figures, unaided) if own)
    return {
        "won": any(past.won for past in tries),
        "unaided": any(past.won for past in unaided),
        "well": any(play.beats(stage.par) for play in plays),
    }
