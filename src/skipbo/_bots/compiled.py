"""The bots, compiled. Importing this needs Numba."""

from collections.abc import Callable

import numpy as np

from skipbo._bots import (
    autoplay,
    features,
    habits,
    jit,
    judge,
    lines,
    network,
    proof,
    reach,
    search,
    stacking,
    tree,
)
from skipbo._engine.game import Game
from skipbo._engine.view import state_of

SEARCH_MODULES = (features, judge, lines, network, proof, reach, search, stacking, tree)

jit.substitute(network.forward, network.forward_incrementally)
jit.substitute(tree.copy_state, tree.copy_state_by_slot)
compiled_search = jit.compile_entry(search.search, *SEARCH_MODULES)
compiled_play_ahead = jit.compile_entry(autoplay.play_ahead, habits, *SEARCH_MODULES)


def ready_search() -> Callable[[tree.Tree, judge.Judge, tree.Effort, int], int]:
    """The compiled search, after one call that compiles it or reads it from the cache."""
    effort = tree.Effort(width=1, nodes=8, tidied=1, proof=1, blur=0.0)
    room, judging = tree.new_workspace(network.load_network(), effort, compiled=True)
    room.states[0] = np.array(state_of(Game(seed=0, starter=0).view(0)))
    compiled_search(room, judging, effort, search.ANY_MOVE)
    return compiled_search
