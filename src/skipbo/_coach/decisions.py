"""Judges what a player did between two reveals, on what they could see.

Such a segment of moves is one decision: nothing is learned during it, and all of it can be undone.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from skipbo._bots.planner import BestLine, plan
from skipbo._coach.faults import faults_of
from skipbo._coach.hints import DIGITS, side_of
from skipbo._coach.reasons import MOST_REASONS, Reason, held_stock, one_of_each, reasons_for
from skipbo._coach.sentences import with_sentences
from skipbo._coach.shapes import MistakeDict
from skipbo._coach.trace import trace
from skipbo._engine.events import play_observed
from skipbo._engine.game import Game
from skipbo._engine.layout import WILD
from skipbo._engine.moves import Move
from skipbo._engine.rules import Rules
from skipbo._engine.view import View

# In chance of winning.
WORTH_SHOWING = 0.005
MISTAKE = 0.01
LARGE_MISTAKE = 0.02
_HARMLESS = 0.1  # the share of a mistake's cost that the moves before it may have lost

# The best of many estimates is too high, so only this share of a small gap between two lines is real.
# It belongs to the weights and the `start` rule: `python -m benchmarks.coach` checks it.
_SHRINKAGE = {"any": 0.43, "one": 0.68}
_UNREAL_KEPT = 0.8  # each side after the second multiplies the share that is not real by this
_PLAIN_GAP = 2.0  # in log-odds: a gap far wider than this is no accident of estimating, and counts in full

_MAJOR_FAULTS = ({"misses_win"}, {"misses_stock", "feeds"})
_MINOR_FAULTS = ("spends_wild", "buries")


class Segment(NamedTuple):
    at: int  # the number of moves before it
    views: tuple[View, ...]  # the player's, before each move
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Decision:
    segment: Segment
    best: BestLine
    chances: tuple[float, ...]  # each side's, after what was played

    @property
    def seat(self) -> int:
        return self.segment.views[0].turn

    @property
    def effects(self) -> list[float]:
        """What the choice did to each side's chance, compared with the best line."""
        side = side_of(self.segment.views[0])
        least = least_shrinkage(self.segment.views[0].rules)
        shrinkage = _shrinkage(self.best.chances[side], self.chances[side], least)
        return [
            shrinkage * (played - best) for played, best in zip(self.chances, self.best.chances, strict=True)
        ]

    @property
    def cost(self) -> float:
        return -self.effects[side_of(self.segment.views[0])]


def least_shrinkage(rules: Rules) -> float:
    return 1 - (1 - _SHRINKAGE[rules.start]) * _UNREAL_KEPT ** (len(rules.sides) - 2)


def _shrinkage(best: float, played: float, least: float) -> float:
    if not (0 < best < 1 and 0 < played < 1):
        return 1.0
    gap = math.log(best * (1 - played) / (played * (1 - best)))
    return least + (1 - least) * gap**2 / (gap**2 + _PLAIN_GAP**2)


def segments(game: Game, moves: Sequence[Move]) -> Iterator[Segment]:
    """Play the moves on `game`, and yield them in segments."""
    views: list[View] = []
    for number, move in enumerate(moves, 1):
        views.append(game.view(game.turn))
        if not play_observed(game, move).undoable or number == len(moves):
            at = number - len(views)
            yield Segment(at, tuple(views), tuple(moves[at:number]))
            views = []


def evaluate(segment: Segment, *, wait: bool) -> Decision:
    best = plan(segment.views[0], wait=wait)
    if best.moves == segment.moves:
        return Decision(segment, best, best.chances)
    chances = plan(segment.views[-1], first=segment.moves[-1], wait=wait).chances
    decision = Decision(segment, best, chances)
    # The search has a budget, so a player can find better than it did.
    return decision if decision.cost > 0 else Decision(segment, BestLine(segment.moves, chances), chances)


def explain(decision: Decision, names: Sequence[str], *, wait: bool) -> MistakeDict:
    """A mistake as clients show it: from the first move that went wrong, beside the better line."""
    decision = _without_sound_opening(decision, wait)
    (at, (view, *_), moves), best = decision.segment, decision.best
    played, better = trace(view, moves), trace(view, best.moves)
    held, reasons = list(held_stock(better)), reasons_for(better)
    shared = [reason for reason in reasons_for(played) if reason not in held]
    return {
        "at": at,
        "seat": view.turn,
        "turn": view.turns + 1,
        "cost": round(decision.cost, DIGITS),
        "chance": round(best.chances[side_of(view)], DIGITS),
        "played": [str(move) for move in moves],
        "line": [str(move) for move in best.moves],
        "reasons": with_sentences(
            one_of_each(sorted(reasons, key=shared.__contains__))[:MOST_REASONS], names
        ),
        "faults": with_sentences(_largest(faults_of(played, better), decision, wait), names),
    }


def _largest(faults: list[Reason], decision: Decision, wait: bool) -> list[Reason]:
    """Leave out whatever is true but would mislead, because most of the cost has another cause."""
    for kinds in _MAJOR_FAULTS:
        if major := [fault for fault in faults if fault.kind in kinds]:
            return major
    side = side_of(decision.segment.views[0])
    halfway = (decision.chances[side] + decision.best.chances[side]) / 2
    for fault in faults:
        if fault.kind in _MINOR_FAULTS and _chance_without(fault, decision.segment, wait) >= halfway:
            return [fault]
    return [fault for fault in faults if fault.kind not in _MINOR_FAULTS]


def _chance_without(fault: Reason, segment: Segment, wait: bool) -> float:
    """After the same building, but with the best discard, or with the wild in the hand."""
    view, last = segment.views[-1], segment.moves[-1]
    if fault.kind == "buries":
        endings = [move for move in view.legal if move.ends_turn]
    else:
        seats = list(view.seats)
        seats[view.turn] = seats[view.turn]._replace(hand_count=len(view.hand) + 1)
        view, endings = replace(view, hand=(*view.hand, WILD), seats=tuple(seats)), [last]
    return max(plan(view, first=move, wait=wait).chances[side_of(view)] for move in endings)


def _without_sound_opening(decision: Decision, wait: bool) -> Decision:
    at, views, moves = decision.segment
    shown = decision
    for skipped in range(1, len(moves)):
        rest = Segment(at + skipped, views[skipped:], moves[skipped:])
        later = Decision(rest, plan(rest.views[0], wait=wait), decision.chances)
        if later.cost < decision.cost * (1 - _HARMLESS):
            break
        shown = later
    return shown
