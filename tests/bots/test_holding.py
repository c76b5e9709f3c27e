"""A stock card that fits is played, unless a level from `expert` up gains clearly by waiting."""

from itertools import groupby

import pytest

from skipbo import Game, Rules, make_bot
from skipbo._bots import planner
from skipbo._bots.tree import EXPERT


def longest_hold(game, choose):
    """The most turns running that a seat ended while its stock card fitted."""
    held = [[] for _ in range(game.rules.players)]
    while not game.result:
        view = game.view(game.turn)
        move = choose(view)
        if move.ends_turn:
            held[game.turn].append(any(each.source == "S" for each in view.legal))
        game.play(move)
    return max(sum(run) for turns in held for _, run in groupby(turns))


def rounds():
    return [Game(Rules.preset(preset), seed) for preset in ("open", "classic") for seed in range(16)]


@pytest.mark.parametrize("name", ["novice", "beginner", "casual", "strong"])
def test_the_lower_levels_never_hold(name):
    assert max(longest_hold(game, make_bot(name).choose) for game in rounds()) == 0


@pytest.mark.parametrize("name", ["expert", "master"])
def test_the_higher_levels_do_not_sit_on_a_stock_card(name):
    assert max(longest_hold(game, make_bot(name).choose) for game in rounds()) <= 2


def test_a_partner_is_not_kept_waiting_even_for_the_last_card_of_a_stock():
    games = [Game(Rules.preset("classic", players=4, teams=True), seed) for seed in range(12)]
    assert max(longest_hold(game, make_bot("expert").choose) for game in games) <= 1


def test_the_network_alone_would_sit_on_it():
    budget = EXPERT._replace(holding=0.0)
    holds = [longest_hold(game, lambda view: planner.plan(view, budget=budget).moves[0]) for game in rounds()]
    assert max(holds) > 2
