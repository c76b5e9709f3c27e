import numpy as np
import pytest

from skipbo import Game, Rules
from skipbo._bots.evaluation.evaluator import begin_search, evaluate
from skipbo._bots.evaluation.network import load_network
from skipbo._bots.workspace import new_evaluator
from skipbo._engine.view import state_of

NETWORK = load_network()
PLAIN = NETWORK._replace(upsets=np.zeros_like(NETWORK.upsets))


def chances(network, rules, seat=0):
    state, evaluator = state_of(Game(rules, 1, starter=seat).view(seat)), new_evaluator(network, False)
    begin_search(evaluator, state)
    log_odds = evaluate(evaluator, state, seat)
    assert sum(evaluator.chances) == pytest.approx(1)
    assert evaluator.chances[0] == pytest.approx(1 / (1 + np.exp(-log_odds)))
    return list(evaluator.chances)


@pytest.mark.parametrize("preset", ["open", "classic"])
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_crowds_leader_is_marked_down_from_every_seat_and_a_longer_lead_is_still_better(preset, players):
    tables = [
        Rules.preset(preset, players=players, stock=[own] + [15] * (players - 1)) for own in (9, 6, 3, 1)
    ]
    for seat in (0, 1):
        plain, marked = (
            [chances(net, rules, seat)[-seat % players] for rules in tables] for net in (PLAIN, NETWORK)
        )
        assert marked == sorted(marked)
        assert all(0 < before - after < 0.1 for before, after in zip(plain, marked, strict=True))


@pytest.mark.parametrize("players", [2, 4, 6])
def test_two_players_and_teams_are_not_marked_down(players):
    rules = Rules.preset("classic", players=players, teams=players > 2, stock=[3] + [15] * (players - 1))
    assert chances(NETWORK, rules) == chances(PLAIN, rules)
