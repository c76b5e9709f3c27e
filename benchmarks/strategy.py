"""What each tip on the page of strategy is worth: `python -m benchmarks.strategy`.

`expert` with one bad habit plays against `expert` without it, each deal from both seats. Intervals are 95%.
"""

import argparse
from collections.abc import Callable, Iterable
from random import Random
from statistics import fmean

from skipbo import Game, Move, Rules, View
from skipbo._arena.intervals import win_interval
from skipbo._bots.planner import plan
from skipbo._coach.hints import side_of
from skipbo._coach.reasons import reasons_for
from skipbo._coach.trace import least_gap, rivals, trace
from skipbo._engine.events import play_observed
from skipbo._engine.rules import PRESET_NAMES

FIRST_SEED = 83 * 10**11  # used for nothing else
STOP = None  # in a line: end the turn here, as well as it can be ended

Line = tuple[Move, ...]
Habit = Callable[[View, Line, Random], tuple[Move | None, ...]]  # from the best line, the one that it plays


def best_of(view: View, moves: Iterable[Move]) -> Line:
    """One move, or none if there is none."""
    ranked = sorted(moves, key=lambda move: -plan(view, first=move, wait=True).chances[side_of(view)])
    return tuple(ranked[:1])


def misses_stock(view: View, line: Line, dice: Random) -> tuple[Move | None, ...]:
    """Overlooks one in five of the ways to its stock card that take other cards first."""
    has_way = line[0].source != "S" and any(move.source == "S" for move in line)
    return (STOP,) if has_way and dice.random() < 0.2 else line


def misses_new_hand(view: View, line: Line, _: Random) -> tuple[Move | None, ...]:
    """Never plays out its hand."""
    return (*line[:-1], STOP) if trace(view, line).new_hand and line[-1].source != "S" else line


def misses_block(view: View, line: Line, _: Random) -> tuple[Move | None, ...]:
    """Ends its turn rather than take a pile past the opponent's stock card, if that is all it would gain."""
    for reason in reasons_for(trace(view, line)) if line[-1].ends_turn else ():
        if reason.kind == "jump_past":
            return (*line[: [move.target for move in line].index(f"B{reason.params['pile']}")], STOP)
    return line


def feeds(view: View, line: Line, _: Random) -> tuple[Move | None, ...]:
    """Also plays any number that brings a pile to within two cards of the opponent's stock card."""
    if not line[0].ends_turn:
        return line[:-1] if line[-1].ends_turn else line
    numbers = [move for move in view.legal if not move.ends_turn and move.source not in ("HW", "S")]
    near = (
        move
        for move in numbers
        for _, card in rivals(view)
        if (after := trace(view, [move])).builds[0].card == after.builds[0].value
        and least_gap(after.after, card) < min(3, least_gap(view, card))
    )
    return best_of(view, near) or line


def spends_wild(view: View, line: Line, _: Random) -> tuple[Move | None, ...]:
    """Never keeps a wild for its next turn."""
    if not line[0].ends_turn:
        return line[:-1] if line[-1].ends_turn else line
    return best_of(view, (move for move in view.legal if move.source == "HW" and not move.ends_turn)) or line


def buries(view: View, line: Line, _: Random) -> tuple[Move | None, ...]:
    """Discards the same card, but on its smallest pile, whatever lies there."""
    if not (line[-1].ends_turn and line[-1].source):
        return line
    sizes = [len(pile) for pile in trace(view, line).after.seats[view.turn].discards]
    return (*line[:-1], Move(f"{line[-1].source}-D{sizes.index(min(sizes)) + 1}"))


HABITS: list[Habit] = [misses_stock, misses_new_hand, spends_wild, buries, feeds, misses_block]


def won(rules: Rules, habit: Habit, seed: int, seat: int) -> float:
    game, dice = Game(rules, seed, starter=0), Random(seed)
    while not game.result:
        view = game.view(game.turn)
        best = plan(view, wait=True).moves
        for move in habit(view, best, dice) if game.turn == seat else best:
            if move is STOP:  # Where the rules demand a play first, it makes the best one.
                now = game.view(seat)
                [move] = best_of(now, [each for each in now.legal if each.ends_turn] or now.legal)
            if not play_observed(game, move).undoable:
                break
    return (seat in game.result.winners) / len(game.result.winners)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400, help="for each habit and preset (default 400)")
    parser.add_argument("--presets", nargs="+", choices=PRESET_NAMES, default=PRESET_NAMES[:2])
    options = parser.parse_args()
    seeds = range(FIRST_SEED, FIRST_SEED + max(2, options.rounds // 2))
    print(f"| wins of {2 * len(seeds)} rounds |", " | ".join(options.presets), "|")
    for habit in HABITS:
        cells = []
        for rules in map(Rules.preset, options.presets):
            deals = [fmean(won(rules, habit, seed, seat) for seat in (0, 1)) for seed in seeds]
            low, high = win_interval(deals)
            cells.append(f"{fmean(deals):.0%} ({100 * low:.0f} to {100 * high:.0f})")
        print(f"| `{habit.__name__}`: {habit.__doc__} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
