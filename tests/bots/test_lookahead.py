"""`master` plays its best lines on, in futures that it imagines from the view."""

import math
from collections import Counter

import pytest

from skipbo import Game, Move, Rules, make_bot
from skipbo._bots import lines, planner
from skipbo._bots.compiled import entry_points
from skipbo._bots.evaluation import features
from skipbo._bots.evaluation.evaluator import begin_search, evaluate
from skipbo._bots.evaluation.network import load_network
from skipbo._bots.search import imagining, kept_cards, lookahead, replies
from skipbo._bots.tree import ANY_MOVE, BUDGETS, EXPERT
from skipbo._bots.workspace import new_workspace, workspace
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


def expert_moves(game):
    while not game.result:
        view = game.view(game.turn)
        move = make_bot("expert").choose(view)
        yield view, move
        game.play(move)


@pytest.mark.parametrize("preset", ["open", "classic"])
def test_the_cards_that_a_seat_kept_are_likelier_by_their_weights_than_by_their_share(preset):
    unseen, weights, gains = [0] * (layout.FACE + 1), [0] * (layout.FACE + 1), []
    for game in (Game(Rules.preset(preset), seed) for seed in range(12)):
        for view, _ in expert_moves(game):
            state, other = state_of(view), 1 - view.turn
            features.count_unseen(state, unseen)
            kept_cards.weigh(state, other, unseen, weights)
            for card in game.view(other).hand:
                gains.append(
                    math.log(weights[card] / sum(weights) * sum(unseen[1 : layout.WILD + 1]) / unseen[card])
                )
    assert sum(gains) / len(gains) > 0.02


def test_master_builds_and_discards_otherwise_than_expert_at_times():
    choices = [
        (move, make_bot("master").choose(view))
        for view, move in expert_moves(Game(Rules.preset("classic"), seed=1))
    ]
    changed = [(old.ends_turn, new.ends_turn) for old, new in choices if old != new]
    assert {(False, False), (True, True)} <= set(changed)
    assert len(changed) < len(choices) / 4


def test_masters_line_ends_where_its_chances_say_when_a_shared_move_is_put_first():
    for view, _ in expert_moves(Game(Rules.preset("open", stock=10), seed=2)):
        plan, state = planner.plan(view, budget=BUDGETS["master"], wait=True), state_of(view)
        for move in map(code_of, plan.moves):
            lines.pass_over_restart(state)
            assert move in legal_moves(state)
            kernel.apply(state, move)
        evaluator = workspace(compiled=False)[1]
        begin_search(evaluator, state_of(view))
        evaluate(evaluator, state, view.turn)
        assert evaluator.chances[0] == pytest.approx(plan.chances[view.turn], abs=1e-4)


def legal_moves(state):
    moves = [0] * kernel.MAX_MOVES
    return moves[: kernel.legal_moves(state, moves)]


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ("H3-B1 H7-B2 H9-D1", "H7-B2 H9-D1", "H7-B2"),
        ("H3-B1 H4-B1 H9-D1", "H3-B1 H9-D1", "H3-B1"),
        ("D1-B1 D1-B2 H9-D1", "D1-B2 H9-D1", None),  # another card of that discard pile
        ("H3-B1 H4-B1 H9-D1", "HW-B1 H4-B1 H9-D1", None),  # the 4 needs a card under it
        ("H3-B1 S-B2", "S-B2", None),  # a reveal ends its line
        ("H3-B1 H9-D1", "H9-D1", None),
    ],
)
def test_a_choice_is_put_off_while_the_lines_share_a_move(first, second, shared):
    futures = new_workspace(load_network(), BUDGETS["strong"], compiled=False)[0].futures
    for line, text in enumerate((first, second)):
        moves = [code_of(Move(word)) for word in text.split()]
        futures.lines[line], futures.racing[line] = [len(moves), *moves], True
    assert lookahead._shared_move(futures, 0) == (first.split().index(shared) if shared else -1)


@pytest.mark.parametrize(("made", "wanted"), [("H9-D1", "H5-D2"), ("H9-D1", "END"), ("END", "H9-D3")])
def test_a_reply_is_shared_by_changing_the_discard_afterwards(made, wanted):
    rules = {"preset": "classic", "discard": "optional"}
    root = state_of(game_at(rules, turns=8, played=1, hand="5 9 9", discards="7|6").view(0))
    changed, direct = root[:], root[:]
    kernel.apply(changed, code_of(Move(made)))
    replies.change_ending(changed, 0, code_of(Move(made)), code_of(Move(wanted)))
    kernel.apply(direct, code_of(Move(wanted)))
    assert states.read_hand(changed, 0) == states.read_hand(direct, 0)
    assert states.read_discards(changed, 0) == states.read_discards(direct, 0)
    assert changed[layout.HAND_SIZE] == direct[layout.HAND_SIZE]


@pytest.mark.parametrize("rules", rule_mixes(4, seed=5) + house_mixes(8, seed=5), ids=mix_id)
def test_the_interpreted_look_ahead_gives_a_legal_line_worth_as_much_as_the_compiled_one(rules):
    """The interpreter also checks every index, which compiled code does not."""
    budget = EXPERT._replace(width=400, nodes=100, forced_win=300, futures=4, replies=24)
    game = Game(rules, seed=11)
    for _ in range(20):
        if game.result:
            break
        view, chances = game.view(game.turn), []
        for search in (entry_points.search, lookahead.search):
            tree, evaluator = workspace(compiled=search is not lookahead.search)
            tree.states[0][:] = state_of(view)
            search(tree, evaluator, budget, ANY_MOVE)
            assert tree.line[0] in map(code_of, view.legal)
            chances.append(evaluator.chances[0])
        assert chances[0] == pytest.approx(chances[1], abs=2e-3)
        game.play(make_bot("casual").choose(view))
