import importlib.util

import numpy as np
import pytest

from skipbo import Game, IllegalMoveError, Rules, SkipBoError
from skipbo._engine.position import write_position
from skipbo.env import skipbo_v0
from tests.support.docs import ROOT
from tests.support.positions import all_cards
from tests.support.rule_mixes import LATER_OPTIONS, house_mixes, mix_id, rule_mixes

DUTIES = house_mixes(7, largest_stock=8, options=LATER_OPTIONS[:6])

EAGERNESS = np.array([1 + (move.source in ("S", "PS")) + (not move.ends_turn) for move in skipbo_v0.ACTIONS])
EAGERNESS = EAGERNESS + np.random.default_rng(0).random(len(EAGERNESS))


def game_in(batch, rules, index):
    return Game.from_position(write_position(rules, batch._rounds.states[index].tolist()), seed=0)


def eager_actions(step):
    return (step.action_mask * EAGERNESS).argmax(axis=1)


@pytest.mark.parametrize("rules", rule_mixes(14, largest_stock=8) + DUTIES, ids=mix_id)
def test_a_batch_plays_and_shows_what_a_game_does(rules):
    batch = skipbo_v0.batch(3, rules)
    step, rounds = batch.reset(seed=1), 0
    game = game_in(batch, rules, 2)
    deck = all_cards(Game(rules).position())
    while rounds < 2:
        expected = skipbo_v0.observe(game.view(game.turn))
        assert step.seat[2] == game.turn
        assert np.array_equal(step.observation[2], expected["observation"])
        assert np.array_equal(step.action_mask[2], expected["action_mask"])
        assert all_cards(game.position()) == deck

        actions = eager_actions(step)
        game.play(skipbo_v0.ACTIONS[actions[2]])
        step = batch.step(actions)
        after = game_in(batch, rules, 2)
        assert step.terminated[2] == bool(game.result)
        if game.result:
            rounds += 1
            assert tuple(np.flatnonzero(step.rewards[2] > 0)) == game.result.winners
            assert (after.view(0).turns, after.view(0).played) == (0, 0)
        else:
            assert not step.rewards[2].any()
            assert game._shuffles or after.position() == game.position()
        game = after


def test_a_seed_fixes_the_rounds_and_they_all_differ():
    def after_50_steps(seed):
        batch = skipbo_v0.batch(32)
        step = batch.reset(seed)
        assert set(step.seat) == {0, 1}
        for _ in range(50):
            step = batch.step(eager_actions(step))
        return [row.tobytes() for row in step.observation]

    assert after_50_steps(1) == after_50_steps(1)
    assert len({*after_50_steps(1), *after_50_steps(2)}) == 64


def test_rounds_are_truncated_at_the_stated_length_and_dealt_again():
    batch = skipbo_v0.batch(2, max_steps=3)
    step, truncated = batch.reset(seed=1), []
    for _ in range(6):
        step = batch.step(eager_actions(step))
        truncated.append(step.truncated.all() and not step.terminated.any())
    assert truncated == [False, False, True] * 2
    assert (step.observation[:, skipbo_v0.FIELDS["building"]] == 0).all()


@pytest.mark.parametrize(
    ("last", "error", "cause"),
    [
        ([56], IllegalMoveError, r"in round 2, action 56 \(D1-B1\).*pile 1 is empty"),
        ([-1], SkipBoError, "from 0 to 672"),
        ([2**40], SkipBoError, "from 0 to 672"),
        ([0.5], SkipBoError, "3 whole numbers"),
        ([], SkipBoError, "3 whole numbers"),
    ],
)
def test_one_bad_action_changes_no_round(last, error, cause):
    batch = skipbo_v0.batch(3)
    actions = eager_actions(batch.reset(seed=1))
    before = game_in(batch, Rules(), 0).position()
    with pytest.raises(error, match=cause):
        batch.step([*actions[:2], *last])
    assert game_in(batch, Rules(), 0).position() == before


def test_a_step_before_a_reset_says_so():
    with pytest.raises(SkipBoError, match="call reset"):
        skipbo_v0.batch(1).step([0])


def test_the_example_agent_learns_to_beat_beginner():
    spec = importlib.util.spec_from_file_location("train_agent", ROOT / "examples/train_agent.py")
    example = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(example)
    assert example.win_rate(example.train(steps=2000), rounds=120) > 0.5
