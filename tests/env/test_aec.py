import copy
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils.wrappers import TerminateIllegalWrapper

from skipbo import Game, IllegalMoveError, Move, Rules, SkipBoError
from skipbo.env import skipbo_v0
from tests.support.rule_mixes import mix_id, rule_mixes


def play_first_actions(env):
    """What each agent is last told: its reward, and whether it was terminated or truncated."""
    endings = {}
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        endings[agent] = reward, terminated, truncated
        env.step(None if terminated or truncated else seen["action_mask"].argmax())
    return endings


# Only the seat to move has legal actions, and nobody has any once the round is over.
@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("rules", [Rules(), Rules.preset("classic"), *rule_mixes(7)], ids=mix_id)
def test_pettingzoos_own_checks(rules):
    api_test(skipbo_v0.env(rules=rules), num_cycles=200)
    seed_test(lambda: skipbo_v0.env(rules=rules), num_cycles=50)


def test_pettingzoos_render_check():
    render_test(skipbo_v0.env)


def test_each_agent_is_told_how_the_round_ended():
    env = skipbo_v0.env(Rules(players=4, teams=True, stock=3))
    env.reset(seed=1)
    endings = play_first_actions(env)
    winners = Game.from_record(env.record()).result.winners
    assert endings == {f"player_{seat}": (1 if seat in winners else -1, True, False) for seat in range(4)}
    with pytest.raises(SkipBoError, match="call reset"):
        env.step(None)


def test_a_round_is_truncated_at_the_stated_length():
    env = skipbo_v0.env(max_steps=9)
    env.reset(seed=1)
    assert set(play_first_actions(env).values()) == {(0, False, True)}
    assert len(env.record()["moves"]) == 9


def test_resets_without_a_seed_follow_from_the_last_seed():
    def seeds(first):
        env = skipbo_v0.env()
        return [env.reset(seed) or env.record()["seed"] for seed in (first, None, None)]

    assert seeds(4) == seeds(np.int64(4))
    assert len({*seeds(4), *seeds(5), *seeds(None), *seeds(None)}) == 12


@pytest.mark.parametrize(
    ("action", "error", "cause"),
    [
        (skipbo_v0.ACTIONS.index(Move("D1-B1")), IllegalMoveError, r"action 56 \(D1-B1\).*pile 1 is empty"),
        (-1, SkipBoError, "from 0 to 672"),
        (673, SkipBoError, "from 0 to 672"),
        (None, SkipBoError, "from 0 to 672"),
    ],
)
def test_a_bad_action_says_why_and_changes_nothing(action, error, cause):
    env = skipbo_v0.env()
    env.reset(seed=1)
    with pytest.raises(error, match=cause):
        env.step(action)
    assert env.record()["moves"] == []


def test_pettingzoos_wrapper_turns_a_masked_action_into_a_loss():
    env = TerminateIllegalWrapper(skipbo_v0.env(), illegal_reward=-1)
    env.reset(seed=1)
    mover = env.agent_selection
    env.step(56)
    assert play_first_actions(env)[mover][:2] == (-1, True)


def test_use_before_a_reset_says_so():
    with pytest.raises(AttributeError, match="call reset"):
        skipbo_v0.env().last()
    with pytest.raises(SkipBoError, match="call reset"):
        skipbo_v0.env().step(0)


@pytest.mark.parametrize("options", [{"rules": "classic"}, {"max_steps": 0}, {"render_mode": "rgb_array"}])
def test_a_bad_argument_is_named(options):
    with pytest.raises(SkipBoError, match=f"^{next(iter(options))} must be"):
        skipbo_v0.env(**options)


def test_the_render_shows_only_the_hand_of_the_seat_to_move():
    env = skipbo_v0.env(Rules.preset("classic"), render_mode="ansi")
    env.reset(seed=1)
    env.step(env.last()[0]["action_mask"].nonzero()[0][-1])
    text = env.render()
    assert text.count("hand ? ? ? ?\n") == 1
    assert text.endswith(f"{env.agent_selection} to move\n")


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike(duplicate):
    env = skipbo_v0.env(Rules(stock=5))
    env.reset(seed=1)
    twin = duplicate(env)
    assert (play_first_actions(twin), twin.record()) == (play_first_actions(env), env.record())
