import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from skipbo import BOT_NAMES, Game, Rules, SkipBoError, make_bot
from skipbo.env import skipbo_v0
from tests.support.rule_mixes import mix_id, rule_mixes


def play_first_actions(env, seed):
    seen, _ = env.reset(seed=seed)
    while True:
        assert np.array_equal(env.action_masks(), seen["action_mask"])
        seen, reward, terminated, truncated, _ = env.step(seen["action_mask"].argmax())
        if terminated or truncated:
            return reward, terminated, truncated
        assert reward == 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [Rules(), Rules.preset("classic"), *rule_mixes(7)], ids=mix_id)
def test_gymnasiums_own_check(rules):
    check_env(gymnasium.make("skipbo.env.skipbo_v0:SkipBo-v0", rules=rules).unwrapped)


@pytest.mark.parametrize("name", BOT_NAMES)
def test_the_other_seats_are_played_by_the_chosen_bot(name):
    rules = Rules.preset("classic", players=4, teams=True, stock=2)
    env = skipbo_v0.gym_env(rules, opponent=name, seat=1)
    reward, terminated, _ = play_first_actions(env, seed=2)
    game = Game.from_record(env.record() | {"moves": []})
    for move in env.record()["moves"]:
        assert game.turn == 1 or str(make_bot(name).choose(game.view(game.turn))) == move
        game.play(move)
    assert (reward, terminated) == (1 if 1 in game.result.winners else -1, True)


def test_the_agent_always_gets_a_move():
    env = skipbo_v0.gym_env(Rules(players=3, stock=1), opponent=make_bot("beginner"))
    assert all(env.reset(seed=seed)[0]["action_mask"].any() for seed in range(10))


def test_truncation_counts_the_agents_steps():
    assert play_first_actions(skipbo_v0.gym_env(max_steps=5), seed=1) == (0, False, True)


def test_a_masked_action_loses_the_round_and_says_why():
    env = skipbo_v0.gym_env()
    env.reset(seed=1)
    _, reward, terminated, _, info = env.step(np.array(56))
    assert (reward, terminated) == (-1, True)
    assert "Discard pile 1 is empty" in info["illegal"]
    with pytest.raises(SkipBoError, match="call reset"):
        env.step(0)
