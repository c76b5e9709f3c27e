"""The loops of a batch. They run only compiled, since the generator relies on integers wrapping."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from skipbo._bots.compiled.rng import Rng, randrange, resolve_chance
from skipbo._engine import kernel, layout
from skipbo.env._encoding import reward_of, write_observation

Array = NDArray[Any]


class Rounds(NamedTuple):
    """The first four have a row for each round."""

    states: Array
    steps: Array
    legal: Array  # the kernel's codes
    legal_counts: Array
    undealt: Array  # a state with only the options set
    code_of_action: Array
    action_of_code: Array
    rng: Rng
    max_steps: int


class Step(NamedTuple):
    """What a batch answers, with a row for each round. A round that has just ended is already redealt."""

    observation: Array
    action_mask: Array
    seat: Array  # to move, and so whose observation it is
    rewards: Array  # one for each seat
    terminated: Array
    truncated: Array


def step_all(rounds: Rounds, actions: Array, out: Step, deal: bool) -> int:
    """Move or deal in every round, fill a zeroed `out`, and return -1.

    If an action is not legal, nothing changes, and the index of the first such is returned.
    """
    for index in range(len(actions)):
        if not deal and not _is_legal(rounds, index, actions[index]):
            return index
    for index in range(len(actions)):
        state = rounds.states[index]
        if not deal:
            kernel.apply(state, rounds.code_of_action[actions[index]])
            resolve_chance(state, rounds.rng)
            rounds.steps[index] += 1
            if state[layout.OUTCOME]:
                out.terminated[index] = True
                for seat in range(state[layout.PLAYERS]):
                    out.rewards[index, seat] = reward_of(state, seat)
            elif rounds.steps[index] == rounds.max_steps:
                out.truncated[index] = True
        if deal or out.terminated[index] or out.truncated[index]:
            _deal(state, rounds.undealt, rounds.rng)
            rounds.steps[index] = 0

        out.seat[index] = state[layout.TURN]
        write_observation(state, state[layout.TURN], out.observation[index])
        rounds.legal_counts[index] = kernel.legal_moves(state, rounds.legal[index])
        for move in range(rounds.legal_counts[index]):
            out.action_mask[index, rounds.action_of_code[rounds.legal[index, move]]] = 1
    return -1


def _is_legal(rounds: Rounds, index: int, action: int) -> bool:
    if 0 <= action < len(rounds.code_of_action):
        for move in range(rounds.legal_counts[index]):
            if rounds.legal[index, move] == rounds.code_of_action[action]:
                return True
    return False


def _deal(state: Array, undealt: Array, rng: Rng) -> None:
    for slot in range(layout.STATE_SIZE):
        state[slot] = undealt[slot]
    state[layout.TURN] = randrange(rng, state[layout.PLAYERS])
    kernel.open_deck(state)
    resolve_chance(state, rng)
