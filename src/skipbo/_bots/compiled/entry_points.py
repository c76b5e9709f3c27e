"""The bots, compiled. Importing this needs Numba."""

from functools import partial

from skipbo._bots import lines, tree, workspace
from skipbo._bots.compiled import jit, playouts, rng, rollouts
from skipbo._bots.evaluation import digging, evaluator, features, network, reach
from skipbo._bots.heuristics import chain_bound, discards, simple_levels
from skipbo._bots.search import beam, forced_wins, imagining, kept_cards, lookahead, races, replies
from skipbo._engine.game import Game
from skipbo._engine.view import state_of

_EVALUATION = (digging, evaluator, features, network, reach)
_SEARCH = (beam, forced_wins, imagining, kept_cards, lookahead, races, replies)
MODULES = (*_EVALUATION, *_SEARCH, discards, simple_levels, lines, tree, playouts, rng)

jit.substitute(network.forward, network.forward_incrementally)
jit.substitute(tree.copy_state, tree.copy_state_by_slot)
search = jit.compile_entry(lookahead.search, *MODULES)
play_turn = jit.compile_entry(playouts.play_turn, *MODULES)
play_rounds = jit.compile_entry(rollouts.play_rounds, chain_bound, discards, simple_levels, lines, tree, rng)


def compile_search() -> tree.Search:
    """Numba compiles a function, or reads it from the cache, on its first call."""
    run = partial(workspace.run, search, True)
    run(state_of(Game(seed=0, starter=0).view(0)), tree.SMALLER, tree.ANY_MOVE)
    return tree.Search(run, workspace.JUDGE)
