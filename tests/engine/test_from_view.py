"""`Game.from_view` and `Game.steps`."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from skipbo import Game, Move, PositionError, RecordError, Rules, RulesError
from skipbo._engine.game import stop
from tests.support.positions import all_cards, game_at, with_hidden_cards_swapped
from tests.support.rounds import eager, erratic, hoarding, moves_of, played_out
from tests.support.rule_mixes import house_mixes, mix_id, rule_mixes


def assert_agrees(game, seat, seed=1):
    view = game.view(seat)
    guess = Game.from_view(view, seed)
    assert (guess.view(seat), guess.result) == (view, game.result)
    return guess


@pytest.mark.parametrize(
    "rules", rule_mixes(35, largest_stock=6) + house_mixes(70, largest_stock=6), ids=mix_id
)
def test_the_game_gives_the_view_and_holds_the_whole_deck(rules):
    game, rng = Game(rules, seed=4), random.Random(4)
    seats, deck = [None, *range(rules.players)], all_cards(game.position())
    for number, _ in enumerate(moves_of(game, erratic)):
        if number % 23 == 0:
            for seat in (game.turn, rng.choice(seats)):
                assert all_cards(assert_agrees(game, seat, number).position()) == deck
    for seat in seats:
        assert_agrees(game, seat)


@pytest.mark.parametrize("seat", [None, 0, 1])
def test_a_blocked_round_stays_blocked(seat):
    game = played_out(Game(Rules.preset("classic"), seed=1), hoarding)
    assert assert_agrees(game, seat).result.blocked


def test_only_the_seat_to_move_can_tell_that_a_round_was_stopped():
    game = Game(seed=1, starter=0)
    stop(game)
    assert Game.from_record(assert_agrees(game, 0).record()).result.stopped
    for seat in (None, 1):
        guess = Game.from_view(game.view(seat))
        assert (guess.view(seat), guess.result) == (game.view(seat), None)


@pytest.mark.parametrize("seat", [None, 0, 1])
def test_cards_that_a_position_left_out_may_be_dealt(seat):
    game = game_at("classic", building="7", hand="2 8", hand1="3", draw="4 4")
    guesses = [assert_agrees(game, seat, seed).position() for seed in range(100)]
    assert {len(all_cards(each)) for each in guesses} == {len(all_cards(game.position()))}
    assert {card for each in guesses for card in each["draw"]} == set(range(1, 14))


def test_the_seed_and_the_view_alone_fix_the_game():
    game = Game(seed=1, starter=0)
    twin = Game.from_position(with_hidden_cards_swapped(game.position(), 0, random.Random(1)))
    record = played_out(Game.from_view(game.view(0), seed=5)).record()
    assert played_out(Game.from_view(twin.view(0), seed=5)).record() == record
    assert Game.from_record(record).result
    others = [Game.from_view(game.view(0), seed).position()["draw"] for seed in (5, 6, None, None)]
    assert len(set(map(tuple, others))) == 4


def test_each_hidden_card_is_as_likely_as_its_share_of_the_unseen():
    view = game_at(hand="W W W W W", discards="W W W W W W W W W W", hand1="1").view(0)
    drawn = Counter(Game.from_view(view, seed).view(1).hand[0] for seed in range(1000))
    assert 8 <= drawn[13] <= 35  # 3 of 145
    assert all(55 <= drawn[card] <= 110 for card in range(1, 13))


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda game: game, r"such as game.view\(game.turn\), not <Game"),
        (lambda game: game.view(0).to_dict(), "View.from_dict"),
        (lambda game: replace(game.view(0), draw_count=300), "these rules have only 162"),
        (lambda game: replace(game.view(0), hand=(1,)), "does not agree"),
    ],
)
def test_what_is_not_a_possible_view_is_refused(mistake, cause):
    with pytest.raises(PositionError, match=cause):
        Game.from_view(mistake(Game(seed=1, starter=0)))


def test_a_bad_seed_is_refused():
    with pytest.raises(RulesError, match="seed must be"):
        Game.from_view(Game().view(0), seed=-1)


@pytest.mark.parametrize("start", [lambda: Game(Rules(stock=4), seed=2), lambda: game_at(hand="1 9")])
def test_each_step_is_a_game_of_its_own_before_its_move(start):
    game = start()
    expected = [(game.position(), move) for move in moves_of(game, eager)]
    steps = list(Game.steps(game.record(["Ann", "Ben"])))
    assert [(before.position(), move) for before, move in steps] == expected
    last, move = steps[-1]
    last.play(move)
    assert last.record() == game.record(["Ann", "Ben"])


def test_playing_on_a_step_leaves_the_later_ones_alone():
    record = played_out(Game(Rules(stock=3), seed=2)).record()
    made = [str(move) for before, move in Game.steps(record) if played_out(before).result]
    assert made == record["moves"]


def test_a_stopped_round_is_stepped_through_as_it_was_played():
    game = game_at(hand="1 9")
    game.play("H1-B1")
    stop(game)
    assert [(before.result, move) for before, move in Game.steps(game.record())] == [(None, Move("H1-B1"))]


def test_a_bad_record_is_refused_before_the_first_step():
    with pytest.raises(RecordError, match=r"move 1 \(D1-B1\)"):
        Game.steps(Game().record() | {"moves": ["D1-B1"]})
    with pytest.raises(RecordError, match="must be a dict, from game"):
        Game.steps("round.json")
