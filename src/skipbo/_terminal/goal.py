"""How a game is scored and when it ends, in words."""

from collections.abc import Iterator

from skipbo._tables.model.settings import Settings
from skipbo._text.words import counted


def round_name(goal: Settings, number: int) -> str:
    return f"Round {number}" + f" of {goal.rounds}" * bool(goal.rounds)


def in_brief(goal: Settings) -> Iterator[str]:
    if goal.target:
        yield f"{'to' if goal.lowest_wins else 'first to'} {goal.target}"
    elif goal.is_match:
        yield f"{goal.rounds} rounds"
    if goal.lowest_wins:
        yield "lowest wins"
    if goal.minutes:
        yield counted(goal.minutes, "minute") + " a round" * goal.is_match


def in_full(goal: Settings) -> Iterator[str]:
    best = "lowest" if goal.lowest_wins else "highest"
    if goal.lowest_wins:
        yield "Everyone scores the cards left in their own stock."
    else:
        yield "The winner scores 25, and 5 for each card left in the losers' stocks."
    if goal.target and goal.lowest_wins:
        yield f"Once someone has {goal.target}, the lowest total wins the match."
    elif goal.target:
        yield f"The first to {goal.target} wins the match."
    elif goal.is_match:
        yield f"After {goal.rounds} rounds, the {best} total wins the match."
    if goal.minutes:
        yield (
            f"After {counted(goal.minutes, 'minute')}, a round is counted as soon as its starter is next "
            "to move, and the smallest stock wins it."
        )
