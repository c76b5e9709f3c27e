"""`novice` is `beginner` with blind spots."""

import pytest

from skipbo import Game, Rules, make_bot
from tests.support.positions import game_at
from tests.support.rule_mixes import house_mixes, mix_id

NOVICE, BEGINNER = make_bot("novice"), make_bot("beginner")


def turns_that_miss(quiet=0, **cards):
    """Of 200 turns on which a 5 fits, how many end without it."""
    games = (
        game_at(
            "classic", turns=turns, quiet=quiet, building="4", draw="2 " * 12 + "3 " * 12 + "6 " * 6, **cards
        )
        for turns in range(40, 240)
    )
    return sum(NOVICE.choose(game.view(0)).ends_turn for game in games)


def test_it_misses_some_of_its_hand_more_of_its_discards_and_never_its_stock():
    in_hand = turns_that_miss(hand="5 9", stock="9 9")
    assert 10 < in_hand < turns_that_miss(hand="9 9", discards="5", stock="9 9") < 120
    assert turns_that_miss(hand="9 9", stock="9 5") == 0


def test_it_misses_nothing_once_the_round_drags():
    assert turns_that_miss(quiet=30, hand="9 9", discards="5", stock="9 9") == 0


@pytest.mark.parametrize("rules", house_mixes(14, seed=5, largest_stock=4), ids=mix_id)
def test_a_table_of_novices_ends_its_round_and_discards_as_beginner_would(rules: Rules):
    game = Game(rules, seed=1)
    while not game.result:
        view = game.view(game.turn)
        move, usual = NOVICE.choose(view), BEGINNER.choose(view)
        assert move == usual or not usual.ends_turn
        game.play(move)
    assert game.view(None).quiet < 100
