"""The weights change, so these rest on positions whose answer is plain to any of them."""

import random

import pytest

from skipbo import Game, Move, Rules
from skipbo._bots.compiled import loader
from skipbo._coach.hints import hint
from skipbo._coach.review import review
from skipbo._coach.tutor import large_mistake
from skipbo._engine.events import play_observed
from tests.support.positions import game_at, position, with_hidden_cards_swapped
from tests.support.rounds import played_out
from tests.support.rule_mixes import mix_id, rule_mixes

NAMES = ["Ann", "Ben"]


@pytest.fixture(scope="module", autouse=True)
def compiled_search():
    """So that the search has one size throughout."""
    loader.when_ready().result()


def after(game, moves):
    for move in moves.split():
        game.play(move)
    return game


def test_a_planted_blunder_comes_out_on_top():
    """Ann has a few ordinary turns, then could win, and instead builds up to Ben's last card."""
    game = game_at(
        "classic",
        turns=10,
        building="2|7",
        hand="8 10 11 12 12",
        stock="4",
        stock1="9",
        hand1="5 5 6 6 11",
        draw="10 10 10 3 11 12",
    )
    made = review(after(game, "H12-D1 H11-D1 H12-D1 H11-D1 H8-B2 H10-D2 S-B2"), NAMES)
    worst = made["seats"][0]["costliest"][0]
    assert made["result"]["winners"] == [1]
    assert (worst["at"], worst["turn"], worst["chance"]) == (5, 15, 1)
    assert (worst["played"], worst["line"]) == (["H10-D2"], ["H3-B1", "S-B1"])
    assert worst["cost"] > 0.5
    assert [reason["kind"] for reason in worst["reasons"]] == ["win", "reach_stock"]
    assert made["sides"][1]["received"] == made["sides"][0]["given_away"] >= worst["cost"]


def test_feeding_the_last_card_is_a_blunder_even_with_no_win_in_sight():
    game = game_at(
        "classic", turns=10, building="7|1", hand="8 11 11 12 12", stock="6", stock1="10", discards1="9"
    )
    worst = review(after(game, "H8-B1 H12-D1"), NAMES)["seats"][0]["costliest"][0]
    assert (worst["at"], "H8-B1" in worst["line"]) == (0, False)
    assert [fault["text"] for fault in worst["faults"]] == ["It opens building pile 1 for Ben's stock 10."]


def test_a_win_that_comes_from_the_draw_is_luck():
    game = game_at("classic", turns=10, building="4", hand="5", stock="11", stock1="2", draw="2 W W W W W")
    ann = review(after(game, "H5-B1 HW-B1 HW-B1 HW-B1 HW-B1 HW-B1 S-B1"))["sides"][0]
    assert (ann["end"], ann["received"]) == (1, 0)
    assert ann["luck"] > 0.1 + ann["given_away"]


@pytest.mark.parametrize("rules", rule_mixes(8, largest_stock=4), ids=mix_id)
def test_the_split_adds_up_and_the_better_lines_can_be_played(rules):
    game = played_out(Game(rules, seed=3))
    record, made = game.record(), review(game)
    assert len(made["chances"]) == len(record["moves"]) + 1
    assert all(sum(chances) == pytest.approx(1, abs=1e-3) for chances in made["chances"])
    assert sum(side["luck"] for side in made["sides"]) == pytest.approx(0, abs=2e-3)
    for side, last in zip(made["sides"], made["chances"][-1], strict=True):
        assert side["start"] + side["luck"] - side["given_away"] + side["received"] == pytest.approx(last)
        assert (side["end"] > 0) == (side["seats"][0] in game.result.winners)
        own = sum(made["seats"][seat]["given_away"] for seat in side["seats"])
        assert own == pytest.approx(side["given_away"], abs=1e-3)
    for seat, tally in enumerate(made["seats"]):
        costs = [mistake["cost"] for mistake in tally["costliest"]]
        assert costs == sorted(costs, reverse=True)[:3]
        for mistake in tally["costliest"]:
            at = mistake["at"]
            assert mistake["played"] == record["moves"][at : at + len(mistake["played"])] != mistake["line"]
            then = Game.from_record({**record, "moves": record["moves"][:at]})
            assert then.turn == seat == mistake["seat"]
            after(then, " ".join(mistake["line"]))


def test_the_starting_chance_knows_the_handicap_but_not_the_deal():
    starts = [review(Game(Rules(stock=(5, 20)), seed, 0))["sides"][0]["start"] for seed in (1, 2)]
    assert starts[0] == starts[1] > 0.7


def test_a_decision_is_judged_on_what_its_player_could_see():
    at = position("classic", turns=10, building="4|1", hand="5 5 11 12 W", stock="1 7 12 6", hand1="2 3 W")

    def judged(seed):
        game = Game.from_position(with_hidden_cards_swapped(at, 0, random.Random(seed)))
        return review(after(game, "HW-B1 S-B1"))["seats"][0]

    assert judged(1) == judged(2) == judged(3)
    assert judged(1)["given_away"] > 0


def test_whoever_follows_every_hint_gives_nothing_away():
    game = Game(Rules(stock=8), seed=5)
    while not game.result:
        for move in hint(game.view(game.turn), NAMES).line:
            game.play(move)
    for tally in review(game)["seats"]:
        assert tally["decisions"] > 0
        assert (tally["mistakes"], tally["costliest"]) == (0, [])


def test_the_tutor_judges_only_what_can_still_be_undone():
    at = position(
        "classic", turns=10, building="4|8|1", hand="5 11 12", discards="6", stock="7 2", stock1="9"
    )
    dealt = Game.from_position(at)
    game = dealt.copy()
    events = [play_observed(game, move) for move in ("S-B3", "H5-B1")]
    mistake = large_mistake(dealt, events, Move("H12-D2"), NAMES)
    assert (mistake["at"], mistake["line"]) == (2, ["D1-B1", "S-B1"])
    assert dealt.position() == at


def test_the_tutor_goes_back_to_the_move_that_spoiled_the_turn():
    dealt = game_at("classic", turns=10, building="4|8", hand="2 12 W", stock="6", stock1="10")
    mistake = large_mistake(dealt, [play_observed(dealt.copy(), "HW-B2")], Move("H12-D1"), NAMES)
    assert (mistake["at"], mistake["played"], mistake["line"]) == (0, ["HW-B2", "H12-D1"], ["HW-B1", "S-B1"])
