"""Every level plays legally under every option, from what its seat can see and nothing else."""

import random

import pytest

from skipbo import BOT_NAMES, Game, make_bot
from skipbo._arena.compiled_bot import CompiledBot
from skipbo._bots.compiled.playouts import hide
from skipbo._engine import kernel, layout, states
from skipbo._engine.view import state_of
from tests.support.positions import with_hidden_cards_swapped
from tests.support.rule_mixes import house_mixes, mix_id, rule_mixes


@pytest.mark.parametrize("rules", rule_mixes(largest_stock=6), ids=mix_id)
def test_rounds_among_the_bots_end_with_a_winner(rules):
    game = Game(rules, seed=rules.first_turn_piles)
    while not game.result:
        view = game.view(game.turn)
        assert view.played < kernel.REFILL_LIMIT
        game.play(make_bot(BOT_NAMES[(view.turn + view.turns // 12) % len(BOT_NAMES)]).choose(view))
    assert not game.result.blocked


@pytest.mark.parametrize("name", BOT_NAMES)
@pytest.mark.parametrize("rules", house_mixes(35, seed=3, largest_stock=5), ids=mix_id)
def test_every_level_finishes_its_rounds_under_house_rules(rules, name):
    game, compiled = Game(rules, seed=2), CompiledBot(name)
    while not game.result:
        for move in compiled.next_moves(game):
            game.play(move)
    assert game.view(None).quiet < kernel.QUIET_LIMIT


@pytest.mark.parametrize("name", BOT_NAMES)
@pytest.mark.parametrize(
    "rules", rule_mixes(7, seed=1, largest_stock=8) + house_mixes(7, largest_stock=4), ids=mix_id
)
def test_the_compiled_arena_moves_as_the_bot_does_whatever_the_hidden_cards_are(rules, name):
    game, rng, compiled = Game(rules, seed=3), random.Random(1), CompiledBot(name)
    while not game.result:
        moves = compiled.next_moves(game)
        disguised = Game.from_position(with_hidden_cards_swapped(game.position(), game.turn, rng))
        assert compiled.next_moves(disguised)[0] == moves[0]
        for move in moves:
            assert make_bot(name).choose(game.view(game.turn)) == move
            game.play(move)


@pytest.mark.parametrize("rules", rule_mixes(7, seed=2), ids=mix_id)
def test_compiled_play_hides_exactly_what_a_view_hides(rules):
    def contents(state):
        slots = [value for slot, value in enumerate(state[: layout.TOP]) if slot != layout.CARDS_MADE]
        return slots, [states.read_pile(state, pile) for pile in range(layout.PILES)]

    game, seen = Game(rules, seed=5), [0] * layout.STATE_SIZE
    for _ in range(60):
        if not game.result:
            hide(game._state, seen)
            assert contents(seen) == contents(state_of(game.view(game.turn)))
            game.play(make_bot("beginner").choose(game.view(game.turn)))
