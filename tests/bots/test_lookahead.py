"""`master` looks through a line's reveal, into futures that it imagines from the view."""

from collections import Counter

import pytest

from skipbo import Game, Move, Rules, make_bot
from skipbo._bots import planner
from skipbo._bots.compiled import loader
from skipbo._bots.evaluation import features
from skipbo._bots.search import beam, imagining, lookahead
from skipbo._engine import kernel, layout, states
from skipbo._engine.moves import code_of
from skipbo._engine.view import state_of
from tests.support.positions import game_at
from tests.support.rule_mixes import house_mixes, mix_id, rule_mixes


def futures_after(game, move, count=imagining.MOST_FUTURES):
    root, unseen = state_of(game.view(0)), [0] * (layout.FACE + 1)
    features.count_unseen(root, unseen)
    for future in range(count):
        state = root[:]
        kernel.apply(state, code_of(Move(move)))
        imagining.reveal(state, unseen, future, 0)
        yield state


@pytest.mark.parametrize("count", [16, 32, 64])
def test_imagined_stock_cards_come_as_often_as_they_are_unseen(count):
    game = game_at("classic", building="2", hand="9", stock="8 3", discards1="7 " * 12, draw="2 3")
    cards = Counter(layout.stock_card(state, 0) for state in futures_after(game, "S-B1", count))
    assert cards[7] == 0
    assert cards[5] == pytest.approx(count * 12 / 146, abs=1.5)
    assert cards[layout.WILD] == pytest.approx(count * 18 / 146, abs=1.5)


def test_a_future_restarts_the_pile_and_fills_the_hand():
    game = game_at("open", turns=8, building="11|3|3|3", hand="12", stock="8 3")
    hands = set()
    for state in futures_after(game, "H12-B1"):
        assert 1 <= state[layout.VALUE] <= 11
        hands.add(tuple(states.read_hand(state, 0)))
    assert len(hands) > 50
    assert all(len(hand) == 5 and max(hand) <= layout.WILD for hand in hands)


def test_master_finds_lines_that_expert_does_not():
    game, differences = Game(Rules.preset("classic"), seed=1), 0
    while not game.result:
        view = game.view(game.turn)
        move = make_bot("expert").choose(view)
        differences += make_bot("master").choose(view) != move
        game.play(move)
    assert 0 < differences < len(game.record()["moves"]) / 4


@pytest.mark.parametrize("rules", rule_mixes(4, seed=5) + house_mixes(8, seed=5), ids=mix_id)
def test_the_interpreted_look_ahead_gives_a_legal_line_worth_as_much_as_the_compiled_one(rules):
    """The interpreter also checks every index, which compiled code does not."""
    budget = planner.EXPERT._replace(width=400, nodes=100, forced_win=300, futures=4, replies=24)
    game = Game(rules, seed=11)
    for _ in range(20):
        if game.result:
            break
        view, chances = game.view(game.turn), []
        for search in (loader.compiled_search(wait=True), lookahead.search):
            tree, evaluator = planner.workspace(compiled=search is not lookahead.search)
            tree.states[0][:] = state_of(view)
            search(tree, evaluator, budget, beam.ANY_MOVE)
            assert tree.line[0] in map(code_of, view.legal)
            chances.append(evaluator.chances[0])
        assert chances[0] == pytest.approx(chances[1], abs=2e-3)
        game.play(make_bot("casual").choose(view))
