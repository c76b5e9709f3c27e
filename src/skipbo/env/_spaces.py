"""The actions and observations that all three environments share."""

from array import array
from collections.abc import Iterable
from types import MappingProxyType
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from skipbo._engine.errors import IllegalMoveError, RulesError, SkipBoError
from skipbo._engine.fields import Fields
from skipbo._engine.layout import HIGHEST, Buffer
from skipbo._engine.moves import Move, code_of
from skipbo._engine.rules import OPTIONS, Rules, checked_rules
from skipbo._engine.view import View, state_of
from skipbo.env import _encoding

Observation = dict[str, NDArray[Any]]


def _actions() -> tuple[Move, ...]:
    piles = range(1, 5)
    hand = [*(f"H{card}" for card in range(1, HIGHEST + 1)), "HW"]
    own = ["S", *(f"D{pile}" for pile in piles)]
    partner = [f"P{source}" for source in own]
    numbers = range(1, HIGHEST + 1)
    # The rarer kinds come last, so that an agent for simpler rules can leave out the end of the list.
    texts = [
        *(f"{source}-B{pile}" for source in hand + own for pile in piles),
        *(f"{source}-D{pile}" for source in hand for pile in piles),
        "end",
        *(f"{source}-B{pile}" for source in partner for pile in piles),
        *(f"{source}-B{pile}={n}" for source in ["HW", *own, *partner] for pile in piles for n in numbers),
    ]
    return tuple(map(Move, texts))


ACTIONS = _actions()
ACTION_OF_CODE = {code_of(move): action for action, move in enumerate(ACTIONS)}
FIELDS = MappingProxyType(_encoding.FIELDS)

_BLANK = bytes(2 * _encoding.OBSERVATION_SIZE)
_check = Fields(SkipBoError)


def served_rules(given: Rules | None) -> Rules:
    """An observation does not tell of another deck or table, so a trained agent would misread it."""
    rules = checked_rules(given)
    for name in ("highest", "hand", "places", "copies", "wilds"):
        if (value := getattr(rules, name)) != (usual := OPTIONS[name].default):
            raise RulesError(f"skipbo_v0 has the boxed deck and table: {name} must be {usual}, not {value}")
    return rules


def new_observation_space() -> spaces.Dict:
    high = np.array(_encoding.HIGHS, np.int16)
    mask = spaces.Box(0, 1, (len(ACTIONS),), np.int8)
    return spaces.Dict(observation=spaces.Box(0, high, dtype=np.int16), action_mask=mask)


def new_action_space() -> "spaces.Discrete[np.int64]":
    return spaces.Discrete(len(ACTIONS))


def observe(view: View) -> Observation:
    """What an environment would give this view's seat, so that a trained agent can play as a bot."""
    if view.seat is None:
        raise SkipBoError("an observation belongs to a seat, and this view is a spectator's")
    served_rules(view.rules)
    return observation_of(state_of(view), view.seat, map(code_of, view.legal))


def observation_of(state: Buffer, seat: int, legal: Iterable[int]) -> Observation:
    # Python fills its own arrays several times faster than NumPy's.
    numbers = array("h", _BLANK)
    _encoding.write_observation(state, seat, numbers)
    mask = bytearray(len(ACTIONS))
    for code in legal:
        mask[ACTION_OF_CODE[code]] = 1
    return {"observation": np.frombuffer(numbers, np.int16), "action_mask": np.frombuffer(mask, np.int8)}


def move_of(action: object) -> Move:
    if isinstance(action, np.ndarray) and action.ndim == 0:
        action = action.item()
    return ACTIONS[_check.integer(action, "an action", 0, len(ACTIONS) - 1)]


def masked_out(what: str, move: Move, reason: IllegalMoveError) -> IllegalMoveError:
    """A refusal that speaks of the action too."""
    message = f"{what} {ACTION_OF_CODE[code_of(move)]} ({move}) is not in the action mask: {reason}"
    return IllegalMoveError(message, reason.code, reason.params)
