"""Many rounds, stepped by one compiled call."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from skipbo._bots.compiled import loader, rng
from skipbo._engine import kernel, layout
from skipbo._engine.errors import SkipBoError
from skipbo._engine.fields import Fields
from skipbo._engine.moves import code_of
from skipbo._engine.refusals import refusal
from skipbo._engine.rules import Rules
from skipbo._engine.shuffle import checked_seed
from skipbo._engine.states import empty_state
from skipbo.env import _encoding, _episode
from skipbo.env._spaces import ACTIONS, masked_out, move_of, served_rules
from skipbo.env._stepping import Array, Rounds, Step, step_all

_LARGEST_BATCH = 1_000_000


@cache
def _compiled_step() -> Callable[[Rounds, Array, Step, bool], int]:
    if not loader.has_numba():
        raise ImportError("A batch needs Numba; env() and gym_env() work without it")
    from skipbo._bots.compiled.jit import compile_entry

    return compile_entry(step_all, rng, _encoding)


class Batch:
    """`size` rounds with an agent in every seat. A step makes one move in each, for whoever is to move."""

    def __init__(self, size: int, rules: Rules | None = None, *, max_steps: int = _episode.MAX_STEPS) -> None:
        self._size = Fields(SkipBoError).integer(size, "size", 1, _LARGEST_BATCH)
        rules = served_rules(rules)
        self._players = rules.players
        _compiled_step()
        code_of_action = np.array([code_of(move) for move in ACTIONS], np.int16)
        action_of_code = np.zeros(kernel.END + 1, np.int16)
        action_of_code[code_of_action] = range(len(ACTIONS))
        self._rounds = Rounds(
            states=np.zeros((size, layout.STATE_SIZE), np.int16),
            steps=np.zeros(size, np.int32),
            legal=np.zeros((size, kernel.MAX_MOVES), np.int16),
            legal_counts=np.zeros(size, np.int32),
            undealt=np.array(empty_state(rules), np.int16),
            code_of_action=code_of_action,
            action_of_code=action_of_code,
            rng=rng.new_rng(checked_seed(None)),
            max_steps=_episode.checked_max_steps(max_steps),
        )

    def reset(self, seed: int | None = None) -> Step:
        """Deal every round afresh."""
        if seed is not None:
            self._rounds.rng[:] = rng.new_rng(checked_seed(seed))
        return self._advance(np.zeros(self._size, np.int64), deal=True)

    def step(self, actions: ArrayLike) -> Step:
        """Make one move in each round. If any is masked out, this raises, and no round changes."""
        if not self._rounds.legal_counts[0]:
            _episode.started(None)
        chosen = np.asarray(actions)
        if chosen.shape != (self._size,) or chosen.dtype.kind not in "iu":
            given = f"{chosen.dtype} of shape {chosen.shape}"
            raise SkipBoError(f"actions must be {self._size} whole numbers, one for each round, not {given}")
        return self._advance(chosen.astype(np.int64), deal=False)

    def _advance(self, actions: Array, *, deal: bool) -> Step:
        rounds, size = self._rounds, self._size
        out = Step(
            observation=np.zeros((size, _encoding.OBSERVATION_SIZE), np.int16),
            action_mask=np.zeros((size, len(ACTIONS)), np.int8),
            seat=np.zeros(size, np.int64),
            rewards=np.zeros((size, self._players), np.float32),
            terminated=np.zeros(size, bool),
            truncated=np.zeros(size, bool),
        )
        refused = _compiled_step()(rounds, actions, out, deal)
        if refused >= 0:
            move = move_of(int(actions[refused]))
            legal = rounds.legal[refused, : rounds.legal_counts[refused]].tolist()
            reason = refusal(rounds.states[refused].tolist(), code_of(move), legal)
            raise masked_out(f"in round {refused}, action", move, reason)
        return out
