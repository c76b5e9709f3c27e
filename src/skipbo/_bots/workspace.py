"""Runs the search in this process, compiled or interpreted. It needs NumPy, as the network does."""

import functools
import hashlib
import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from skipbo._bots.evaluation import features
from skipbo._bots.evaluation.evaluator import Evaluator
from skipbo._bots.evaluation.network import WEIGHTS, Network, load_network, new_activations
from skipbo._bots.search import lookahead
from skipbo._bots.tree import EXPERT, SMALLER, Budget, Search, Tree, new_tree, zero_lists
from skipbo._engine import layout

JUDGE = hashlib.sha256(WEIGHTS.read_bytes()).hexdigest()[:8]

_network = functools.cache(load_network)
_per_thread = threading.local()


def run(
    search: Callable[..., int], compiled: bool, state: list[int], budget: Budget, first: int
) -> tuple[list[int], list[float]]:
    tree, evaluator = workspace(compiled)
    tree.states[0][:] = state
    length = search(tree, evaluator, budget, first)
    return [tree.line[index] for index in range(length)], list(map(float, evaluator.chances))


def _interpret(state: list[int], budget: Budget, first: int) -> tuple[list[int], list[float]]:
    return run(lookahead.search, False, state, Budget._make(map(min, budget, SMALLER)), first)


INTERPRETED = Search(_interpret, f"{JUDGE}-small")


def workspace(compiled: bool) -> tuple[Tree, Evaluator]:
    """Room for the largest search, made once for each thread."""
    spaces: dict[bool, tuple[Tree, Evaluator]] = vars(_per_thread).setdefault("spaces", {})
    if compiled not in spaces:
        spaces[compiled] = new_workspace(_network(), EXPERT if compiled else SMALLER, compiled)
    return spaces[compiled]


def new_workspace(network: Network, budget: Budget, compiled: bool) -> tuple[Tree, Evaluator]:
    return new_tree(budget, np.zeros if compiled else zero_lists), new_evaluator(network, compiled)


def new_evaluator(network: Network, compiled: bool) -> Evaluator:
    zeros: Any = np.zeros if compiled else zero_lists
    return Evaluator(
        network=network,
        activations=new_activations(features.MOST_ENTRIES),
        unseen=zeros(layout.FACE + 1, "int64"),
        rows=zeros(features.MOST_ENTRIES, "int64"),
        stocks=zeros(layout.MAX_PLAYERS, "int64"),
        chances=zeros(layout.MAX_PLAYERS, "float64"),
    )
