"""`playout`: how a view's round ends when a built-in bot plays it on. NumPy is loaded on the first call."""

import random
from collections import Counter
from collections.abc import Iterator
from typing import Any

from skipbo._bots.compiled.loader import has_numba
from skipbo._bots.levels import BOT_NAMES, make_bot
from skipbo._bots.tree import BUDGETS
from skipbo._engine.errors import SkipBoError
from skipbo._engine.fields import Fields
from skipbo._engine.game import Game
from skipbo._engine.hidden import unseen_cards
from skipbo._engine.shuffle import SEED_BITS, checked_seed
from skipbo._engine.view import View, state_of

_MOST_ROUNDS = 10**9
_BATCH = 200  # rounds in one compiled call, during which Ctrl-C is not heard
_check = Fields(SkipBoError)


def playout(view: View, rounds: int = 2000, seed: int | None = 0, bot: str = "casual") -> tuple[float, ...]:
    """Each side's share of the wins, in the order of `rules.sides`, when `bot` plays on in every seat.

    The hidden cards are dealt anew for each round. A shared win is split between its winners.
    """
    rounds = _check.integer(rounds, "rounds", 1, _MOST_ROUNDS)
    seed, bot = checked_seed(seed), _check.choice(bot, "bot", BOT_NAMES)
    is_over = Game.from_view(view, seed).result  # this also checks the view, which compiled code does not
    rounds = 1 if is_over else rounds
    play = _play_games if bot in BUDGETS or is_over else _roll_out
    sides = range(len(view.rules.sides))  # a side's number is that of its first seat
    wins = [0.0 for _ in sides]
    for winners, count in Counter(play(view, rounds, seed, bot)).items():
        sharing = [side for side in sides if winners >> side & 1]
        for side in sharing:
            wins[side] += count / len(sharing)
    return tuple(each / rounds for each in wins)


def _roll_out(view: View, rounds: int, seed: int, bot: str) -> Iterator[int]:
    """Each round's winners, as a bit for each seat."""
    import numpy as np

    from skipbo._bots.compiled.rng import new_rng
    from skipbo._bots.workspace import workspace

    compiled, unseen = has_numba(), unseen_cards(view)
    cards: list[Any] = [state_of(view), [len(unseen), *unseen]]
    if compiled:
        from skipbo._bots.compiled.entry_points import play_rounds

        cards = [np.array(each, np.int32) for each in cards]
    else:
        from skipbo._bots.compiled.rollouts import play_rounds
    tree, rng = workspace(compiled)[0], new_rng(seed)
    for done in range(0, rounds, _BATCH):
        winners = np.zeros(min(_BATCH, rounds - done), np.int64)
        with np.errstate(over="ignore"):  # the generator relies on integers wrapping
            play_rounds(cards[0], cards[1], BOT_NAMES.index(bot), tree, rng, winners)
        yield from winners.tolist()


def _play_games(view: View, rounds: int, seed: int, bot: str) -> Iterator[int]:
    """The same for the levels whose time goes on a search, which is compiled already."""
    seeds, player = random.Random(seed), make_bot(bot)
    for _ in range(rounds):
        game = Game.from_view(view, seeds.getrandbits(SEED_BITS))
        while not (result := game.result):
            game.play(player.choose(game.view(game.turn)))
        yield sum(1 << seat for seat in result.winners)
