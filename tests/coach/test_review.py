"""The weights change, so these rest on positions whose answer is plain to any of them."""

import random
from dataclasses import replace

import pytest

from skipbo import Game, Move, Rules
from skipbo._bots.compiled import loader
from skipbo._coach import decisions
from skipbo._coach.faults import faults_of
from skipbo._coach.hints import hint
from skipbo._coach.review import review as review_record
from skipbo._coach.trace import trace
from skipbo._coach.tutor import large_mistake
from skipbo._engine.events import play_observed
from skipbo._engine.game import record_of
from tests.coach.truth import CLAIMS, Played
from tests.support.positions import game_at, position, with_hidden_cards_swapped
from tests.support.rounds import played_out
from tests.support.rule_mixes import mix_id, rule_mixes

NAMES = ["Ann", "Ben"]


@pytest.fixture(scope="module", autouse=True)
def compiled_search():
    """So that the search has one size throughout."""
    loader.when_ready().result()


def review(game, names=None, **notes):
    return review_record(replace(record_of(game, names), **notes))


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


def test_the_tutor_names_a_stock_card_left_behind_rather_than_the_wild_that_went_with_it():
    dealt = game_at("classic", turns=10, building="3|8", hand="2 12 W", stock="6 4", stock1="7 1")
    mistake = large_mistake(dealt, [play_observed(dealt.copy(), "HW-B1")], Move("H12-D1"), NAMES)
    assert [fault["text"] for fault in mistake["faults"]] == ["It passes up the chance to play your stock 4."]


def test_a_wild_wasted_on_the_way_to_a_stock_card_is_the_fault():
    game = game_at("classic", turns=10, building="3|8", hand="4 12 W W", stock="6 11 5", stock1="7 1")
    worst = review(after(game, "HW-B3 HW-B1 S-B1"))["seats"][0]["costliest"][0]
    assert [fault["kind"] for fault in worst["faults"]] == ["spends_wild"]


def test_the_tutor_keeps_quiet_about_a_cost_that_it_cannot_explain(monkeypatch):
    dealt = game_at("classic", turns=10, building="3", hand="2 12", stock="4")
    assert large_mistake(dealt, [], Move("H12-D1"), NAMES)
    monkeypatch.setattr(decisions, "faults_of", lambda played, better: [])
    assert large_mistake(dealt, [], Move("H12-D1"), NAMES) is None


def test_a_small_fault_is_not_blamed_for_a_large_cost(monkeypatch):
    dealt = game_at("classic", turns=10, building="3", hand="2 12", discards="5", stock="4", stock1="4")
    assert [each.kind for each in faults_of(*(trace(dealt.view(0), [Move(m)]) for m in ("H12-D1", "S-B1")))][
        -1
    ] == "buries"
    monkeypatch.setattr(decisions, "faults_of", lambda played, better: faults_of(played, better)[-1:])
    assert large_mistake(dealt, [], Move("H12-D1"), NAMES) is None


@pytest.mark.parametrize("preset", ["open", "classic"])
def test_every_hint_of_a_round_reads_true_and_says_why_a_stock_card_waits(preset):
    for seed in range(3):
        game = Game(Rules.preset(preset, players=3, stock=8), seed)
        while not game.result:
            advice = hint(game.view(game.turn), [*NAMES, "Cat"])
            played = Played(game, advice.line)
            for kind, params in advice.reasons:
                assert CLAIMS[kind](played, **params), (advice, game.position())
            assert advice.reasons[0].kind.startswith("hold") or not played.holds_back_stock
            game = played.game


def test_a_turn_is_listed_once_however_many_of_its_decisions_were_mistakes():
    game = game_at(
        "classic", turns=10, building="1|7", hand="8 12 W W", stock="11 3 2", stock1="10", discards1="9"
    )
    ann = review(after(game, "HW-B3 HW-B3 S-B1 H8-B2 H12-D1"))["seats"][0]
    assert (ann["mistakes"], [mistake["turn"] for mistake in ann["costliest"]]) == (2, [11])


def test_what_a_stand_in_gave_away_is_not_the_players_own():
    game = after(game_at("classic", turns=6, building="4", hand="5 6 9", stock="7", stock1="5"), "H9-D1 S-B1")
    own, relieved = review(game), review(game, stand_in_moves={0})
    assert own["seats"][0]["mistakes"] == 1
    assert relieved["seats"][0] == {
        "decisions": 0,
        "mistakes": 0,
        "given_away": 0,
        "stand_in_moves": 1,
        "costliest": [],
        "faults": [],
        "loss": 0,
        "turns": 0,
    }
    assert relieved["sides"][0]["received"] == -own["sides"][0]["given_away"]
    assert relieved["sides"][0]["luck"] == own["sides"][0]["luck"]
