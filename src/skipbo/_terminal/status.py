"""Where a game stands, in words: what is expected, the outcome, and the scores."""

from collections.abc import Iterator

from skipbo._engine.narration import describe_result
from skipbo._engine.refusals import REASONS, duty_of
from skipbo._engine.result import read_result
from skipbo._engine.words import counted
from skipbo._terminal.scene import Scene
from skipbo._terminal.session import Session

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
        if role == "bot plays":
            return f"A bot is playing for {name}."
        return f"Waiting for {name}, who is away." if role == "away" else f"{name} is playing…"
    turn = f"Your turn, {scene.names[view.turn]}." if scene.shared_keyboard else "Your turn."
    endings = {"discard" if move.target else "end the turn" for move in view.legal if move.ends_turn}
    ending = " or ".join(sorted(endings))
    if all(move.ends_turn for move in view.legal):
        return f"{turn} Nothing fits: {ending}."
    if endings:
        return f"{turn} Build, {'' if len(endings) > 1 else 'or '}{ending}."
    return f"{turn} {_DUTIES.get(duty_of(view), 'Play a card on a building pile')}."


def outcome(scene: Scene) -> Iterator[str]:
    state = scene.state
    if result := state["result"]:
        yield describe_result(read_result(result), scene.names)
    if state["target"] and (winners := state["winners"]):
        yield f"{scene.names_of(winners)} win{'s' * (len(winners) == 1)} the match!"


def standings(scene: Scene) -> list[tuple[str, int, int]]:
    """Each side's names, stock cards left and points, best first."""
    stocks = [seat.stock_count for seat in scene.view.seats] if scene.view else scene.rules.stock_sizes
    rows = [
        (scene.names_of(side), sum(stocks[seat] for seat in side), scene.state["scores"][side[0]])
        for side in scene.rules.sides
    ]
    return sorted(rows, key=lambda row: (-row[2], row[1]))


def score_sheet(scene: Scene) -> Iterator[str]:
    for number, result in enumerate(scene.state["sheet"], 1):
        winners = scene.names_of(result["winners"])
        how = " (counted early)" if result.get("stopped") else " (blocked)" * result["blocked"]
        yield f"Round {number}: {result['points']} to {winners}{how}."
    for names, stock, points in standings(scene):
        yield f"{names}: {counted(points, 'point')}, {counted(stock, 'stock card')} left."


def farewell(session: Session, last: Scene | None) -> str:
    finished = last is not None and last.state["phase"] == "over"
    return "Thank you for playing." if finished else session.farewell
