"""Reviews a round: chances, the costliest decisions, and luck. docs/develop/coach.md has the method."""

import functools
from collections.abc import Sequence
from itertools import zip_longest
from statistics import fmean

from skipbo._bots.planner import best_search, plan
from skipbo._coach.decisions import (
    LARGE_MISTAKE,
    MISTAKE,
    WORTH_SHOWING,
    Decision,
    evaluate,
    explain,
    segments,
)
from skipbo._coach.faults import faults_of
from skipbo._coach.hints import DIGITS
from skipbo._coach.rating import ends_rated_turn, loss
from skipbo._coach.replay import outcome
from skipbo._coach.shapes import (
    FaultDict,
    MistakeDict,
    ReviewDict,
    SeatReviewDict,
    SideReviewDict,
    StoredFigures,
)
from skipbo._coach.trace import trace
from skipbo._engine.game import Game, played_back
from skipbo._engine.moves import Move
from skipbo._engine.record import Record
from skipbo._engine.result import Result
from skipbo._engine.rules import Rules
from skipbo._threads import Steps, finish

COSTLIEST = 3
_DEALS_SAMPLED = 64
_DOUBTFUL = ("spends_wild", "buries")  # often true, and seldom the cause

Chances = tuple[float, ...]


def review(record: Record) -> ReviewDict:
    """The review as docs/build/coach-api.md describes it. The round need not be over.

    A decision that a stand-in had a part in is not held against its seat, and counts among the others'.
    """
    return finish(review_in_steps(record))


def review_in_steps(record: Record) -> Steps[ReviewDict]:
    ended, game, moves = outcome(record), played_back(record, 0), list(map(Move, record.moves))
    by_stand_in = record.stand_in_moves or ()
    rules, starter = game.rules, game.turn
    seats = [_SeatTally() for _ in range(rules.players)]
    chart: list[Chances] = []
    # By side: what its own choices, and the others', did to its chance.
    own, others = [0.0] * len(rules.sides), [0.0] * len(rules.sides)

    # The mean over some deals, so that the deal counts as luck, and starting or a handicap does not.
    deals: list[Chances] = []
    for seed in range(0 if record.position else _DEALS_SAMPLED):
        yield
        deals.append(_as_dealt(rules, seed, starter))

    for segment in segments(game, moves):
        yield
        decision = evaluate(segment, wait=True)
        not_own = sum(segment.at + step in by_stand_in for step in range(len(segment.moves)))
        seats[decision.seat].stand_in_moves += not_own
        if not not_own:
            seats[decision.seat].add(decision)
        chart += [decision.best.chances] * len(segment.moves)
        for side, effect in enumerate(decision.effects):
            (own if decision.seat in rules.sides[side] and not not_own else others)[side] += effect
    # `game` is never stopped: the jump from here to an early count would pass for luck.
    chart.append(_chances_now(game))

    start = tuple(map(fmean, zip(*deals, strict=True))) or chart[0]
    return {
        "judge": best_search(wait=True).judge,
        **ended,
        "chances": [[round(chance, DIGITS) for chance in chances] for chances in chart],
        "sides": [
            _split(members, start[side], -own[side], others[side], chart[-1][side])
            for side, members in enumerate(rules.sides)
        ],
        "seats": [tally.to_dict(record.names) for tally in seats],
        "resigned": list(record.resigned),
    }


def figures(reviewed: ReviewDict) -> list[StoredFigures]:
    """What a history reads of a review, for each seat."""
    luck = {seat: side["luck"] for side in reviewed["sides"] for seat in side["seats"]}
    return [
        {
            "decisions": tally["decisions"],
            "mistakes": tally["mistakes"],
            "given_away": tally["given_away"],
            "luck": luck[seat],
            "faults": tally["faults"],
            "loss": tally["loss"],
            "turns": tally["turns"],
        }
        for seat, tally in enumerate(reviewed["seats"])
    ]


class _SeatTally:
    def __init__(self) -> None:
        self._decisions = self._mistakes = self._turns = self.stand_in_moves = 0
        self._given_away = self._loss = 0.0
        self._worst_by_turn: dict[int, tuple[float, Decision]] = {}

    def add(self, decision: Decision) -> None:
        self._decisions += any(len(view.legal) > 1 for view in decision.segment.views)
        cost, turn = decision.cost, decision.segment.views[0].turns
        self._mistakes += cost >= MISTAKE
        self._given_away += cost
        self._loss += loss(decision)
        self._turns += ends_rated_turn(decision)
        if cost >= WORTH_SHOWING and cost > self._worst_by_turn.get(turn, (0,))[0]:
            self._worst_by_turn[turn] = cost, decision

    def to_dict(self, names: Sequence[str]) -> SeatReviewDict:
        worst = sorted(self._worst_by_turn.values(), key=lambda each: -each[0])
        shown = [explain(decision, names, wait=True) for _, decision in worst[:COSTLIEST]]
        faults: list[FaultDict] = [
            {"at": decision.segment.at, "kind": kind, "cost": round(cost, DIGITS)}
            for (cost, decision), explained in zip_longest(worst, shown)
            if cost >= LARGE_MISTAKE and (kind := _cause(decision, explained, names))
        ]
        return {
            "decisions": self._decisions,
            "mistakes": self._mistakes,
            "given_away": round(self._given_away, DIGITS),
            "stand_in_moves": self.stand_in_moves,
            "costliest": sorted(shown, key=lambda mistake: -mistake["cost"]),
            "faults": faults,
            "loss": round(self._loss, DIGITS),
            "turns": self._turns,
        }


def _cause(decision: Decision, explained: MistakeDict | None, names: Sequence[str]) -> str | None:
    """Explaining every mistake would make a review half as slow again, and most have a plain cause."""
    if not explained:
        view = decision.segment.views[0]
        faults = faults_of(trace(view, decision.segment.moves), trace(view, decision.best.moves))
        if not faults or faults[0].kind not in _DOUBTFUL:
            return faults[0].kind if faults else None
        explained = explain(decision, names, wait=True)
    return next((fault["kind"] for fault in explained["faults"]), None)


def _split(
    seats: Sequence[int], start: float, given_away: float, received: float, end: float
) -> SideReviewDict:
    """Only choices and reveals move a chance, so luck is all that the choices leave over."""
    start, given_away, received, end = (
        round(part, DIGITS) + 0.0 for part in (start, given_away, received, end)
    )
    luck = round(end - start + given_away - received, DIGITS)
    return {
        "seats": list(seats),
        "start": start,
        "luck": luck,
        "given_away": given_away,
        "received": received,
        "end": end,
    }


def _chances_now(game: Game) -> Chances:
    return _shares(game.result, game.rules) if game.result else plan(game.view(game.turn), wait=True).chances


def _shares(result: Result, rules: Rules) -> Chances:
    won = [side[0] in result.winners for side in rules.sides]
    return tuple(winner / sum(won) for winner in won)


@functools.lru_cache(maxsize=64 * _DEALS_SAMPLED)
def _as_dealt(rules: Rules, seed: int, starter: int) -> Chances:
    return _chances_now(Game(rules, seed, starter))
