"""Where a game stands, in words: what is expected, the outcome, and the scores."""

import math
from collections.abc import Iterator
from dataclasses import replace

from skipbo._engine.refusals import REASONS
from skipbo._engine.result import read_result
from skipbo._terminal.goal import round_name
from skipbo._terminal.scene import Scene
from skipbo._terminal.session import Session
from skipbo._text.narration import describe_result
from skipbo._text.words import counted

_DUTIES: dict[str | None, str] = {
    "must_start_pile": "Start a building pile with any card",
    "must_play_one": REASONS["must_play_one"],
}


def expected(scene: Scene) -> str:
    """What the table is waiting for."""
    state, view = scene.state, scene.view
    if not scene.online:
        return "The connection is lost. Reconnecting…"
    if view is None:
        if count := state["seats"].count(None):
            return f"Waiting for {counted(count, 'more player')}."
        return "Everyone is here." if scene.can_start else "Waiting for the host to deal."
    if state["result"]:
        return "The round is over." if scene.can_go_on else "Waiting for the others to go on."
    if scene.stood_in_for and not scene.legal:
        return "A bot is playing for you."
    if not scene.legal:
        name, role = scene.names[view.turn], scene.role(view.turn)
        if role in ("bot plays", "resigned"):
            return f"A bot is playing for {name}."
        return f"Waiting for {name}, who is away." if role == "away" else f"{name} is playing…"
    turn = f"Your turn, {scene.names[view.turn]}." if scene.shared_keyboard else "Your turn."
    endings = {"discard" if move.target else "end the turn" for move in view.legal if move.ends_turn}
    ending = " or ".join(sorted(endings))
    if all(move.ends_turn for move in view.legal):
        return f"{turn} Nothing fits: {ending}."
    if endings:
        return f"{turn} Build, {'' if len(endings) > 1 else 'or '}{ending}."
    return f"{turn} {_DUTIES.get(state['duty'], 'Play a card on a building pile')}."


def time_left(scene: Scene) -> Iterator[str]:
    if left := scene.round_time_left:
        yield f"{counted(math.ceil(left / 60), 'minute')} left in this round."
    elif left is not None:
        yield "Time is up: the round is counted when its starter is next to move."


def outcome(scene: Scene) -> Iterator[str]:
    state, everyone = scene.state, len(scene.names)
    if result := state["result"]:
        ending = read_result(result)
        if scene.resigned:
            yield f"{scene.names_of(scene.resigned)} resigned."
            ending = replace(ending, stopped=False)
        yield describe_result(ending, scene.names, with_points=not scene.settings.lowest_wins)
    if scene.settings.is_match and (winners := state["winners"]):
        won = f"{scene.names_of(winners)} win{'s' * (len(winners) == 1)} the match!"
        yield "The match is a tie." if len(winners) == everyone else won


def standings(scene: Scene) -> list[tuple[str, int, int]]:
    """Each side's names, stock cards left and points, best first."""
    stocks = [seat.stock_count for seat in scene.view.seats] if scene.view else scene.rules.stock_sizes
    rows = [
        (scene.names_of(side), sum(stocks[seat] for seat in side), scene.state["scores"][side[0]])
        for side in scene.rules.sides
    ]
    return sorted(rows, key=lambda row: (row[2] if scene.settings.lowest_wins else -row[2], row[1]))


def score_sheet(scene: Scene) -> Iterator[str]:
    for number, result in enumerate(scene.state["sheet"], 1):
        if scene.settings.lowest_wins:
            sides = scene.rules.sides
            scored = ", ".join(f"{result['scores'][side[0]]} to {scene.names_of(side)}" for side in sides)
        else:
            scored = f"{result['points']} to {scene.names_of(result['winners'])}"
        how = " (counted early)" if result.get("stopped") else " (blocked)" * result["blocked"]
        yield f"{round_name(scene.settings, number)}: {scored}{how}."
    for names, stock, points in standings(scene):
        yield f"{names}: {counted(points, 'point')}, {counted(stock, 'stock card')} left."
    if scene.settings.lowest_wins:
        yield "The lowest total wins."
    yield from time_left(scene)


def farewell(session: Session, last: Scene | None) -> str:
    finished = last is not None and last.state["phase"] == "over"
    return "Thank you for playing." if finished else session.farewell
