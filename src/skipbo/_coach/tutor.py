"""Warns of a large mistake while it can still be undone."""

from collections.abc import Sequence

from skipbo._bots.compiled import loader
from skipbo._coach.decisions import LARGE_MISTAKE, Segment, evaluate, explain
from skipbo._coach.shapes import MistakeDict
from skipbo._engine.events import Event
from skipbo._engine.game import Game
from skipbo._engine.moves import Move


def large_mistake(
    dealt: Game, events: Sequence[Event], intended: Move, names: Sequence[str]
) -> MistakeDict | None:
    """Judge a legal move that is not yet made, with the moves since the last reveal. Nothing is revealed."""
    at = len(events)
    while at and events[at - 1].undoable:
        at -= 1
    game, views = dealt.copy(), []
    for number, event in enumerate(events):
        if number >= at:
            views.append(game.view(game.turn))
        game.play(event.move)
    segment = Segment(at, (*views, game.view(game.turn)), (*(event.move for event in events[at:]), intended))
    loader.warm_up()
    decision = evaluate(segment, wait=False)
    if decision.cost < LARGE_MISTAKE:
        return None
    mistake = explain(decision, names, wait=False)
    return mistake if mistake["faults"] else None  # A warning without a cause teaches nothing.
