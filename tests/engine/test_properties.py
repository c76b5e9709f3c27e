"""What holds after every move, under every mix of the options."""

import json
import random

import pytest

from skipbo import Game, IllegalMoveError, Rules, View
from skipbo._engine.moves import MOVES
from skipbo._engine.refusals import REASONS
from skipbo._engine.rules import OPTIONS
from tests.support.positions import WILD, all_cards, with_hidden_cards_swapped
from tests.support.rounds import eager, erratic, hoarding, moves_of, never_discarding, played_out
from tests.support.rule_mixes import LATER_OPTIONS, house_mixes, mix_id, rule_mixes

every_mix = pytest.mark.parametrize("rules", rule_mixes() + house_mixes(140, largest_stock=12), ids=mix_id)
some_mixes = pytest.mark.parametrize("rules", rule_mixes(35, seed=1) + house_mixes(21, seed=1), ids=mix_id)


def snapshots(rules, every):
    """A game, stopped at every so many moves of a round, and at its end."""
    game = Game(rules, seed=11)
    for number, _ in enumerate(moves_of(game, erratic)):
        if number % every == 0:
            yield game
    yield game


def legal_by_the_book(position):
    """The rules of a turn, worked out apart from the kernel."""
    rules, seats, turn = Rules.from_dict(position["rules"]), position["seats"], position["turn"]
    hand = {f"H{'W' if card == WILD else card}": card for card in seats[turn]["hand"]}
    in_reach = dict(hand)
    owners = {"": turn} | ({"P": (turn + len(seats) // 2) % len(seats)} if rules.teams else {})
    for prefix, owner in owners.items():
        piles = {"S": seats[owner]["stock"]}
        piles |= {f"D{number}": pile for number, pile in enumerate(seats[owner]["discards"], 1)}
        in_reach |= {prefix + name: pile[-1] for name, pile in piles.items() if pile}

    may_start = position["turns"] >= len(seats) or position["started"] < rules.first_turn_piles
    wild_numbers = range(1, rules.highest + rules.wild_completes)
    builds, starts = set(), set()
    for source, card in in_reach.items():
        for place, pile in enumerate(position["building"], 1):
            move, needed = f"{source}-B{place}", pile["value"] + 1
            takes_wild = needed in wild_numbers and (rules.wild_on_wild or pile["cards"][-1:] != [WILD])
            if pile["value"] and (takes_wild if card == WILD else card == needed):
                builds.add(move)
            elif pile["value"] or not may_start:
                continue
            elif rules.start == "any" and card == WILD:
                starts |= {f"{move}={number}" for number in wild_numbers}
            elif rules.start == "any" or card in (1, WILD):
                starts.add(move)
    if not position["played"]:
        if rules.start == "any" and starts and not builds and (rules.must_start or not position["turns"]):
            return starts
        if rules.must_play == "one_card" and (builds or (starts and rules.start == "one")):
            return builds | starts
    if rules.must_play == "ones" and any(in_reach[move.partition("-")[0]] == 1 for move in starts):
        return builds | starts

    discardable = [source for source in hand if source != "HW" or rules.wild_discard]
    empty = [number for number, pile in enumerate(seats[turn]["discards"], 1) if not pile]
    targets = empty if rules.fill_discards and empty else (1, 2, 3, 4)
    moves = builds | starts | {f"{source}-D{pile}" for source in discardable for pile in targets}
    if not moves or not hand or (rules.discard == "optional" and position["played"]):
        moves.add("end")
    return moves


def test_the_mixes_are_all_different():
    assert len({mix_id(rules) for rules in rule_mixes()}) == 140


@pytest.mark.parametrize("name", LATER_OPTIONS)
def test_the_house_mixes_hold_every_value(name):
    assert {getattr(rules, name) for rules in house_mixes(140, largest_stock=12)} == set(OPTIONS[name].values)


@every_mix
def test_after_every_move_the_cards_are_the_same_and_the_listed_moves_are_the_legal_ones(rules):
    deck = [*range(1, rules.highest + 1)] * rules.copies + [WILD] * rules.wilds
    for game in snapshots(rules, every=1):
        position = game.position()
        assert all_cards(position) == sorted(deck * rules.decks)
        expected = [] if game.result else sorted(legal_by_the_book(position))
        assert sorted(map(str, game.legal_moves())) == expected


@some_mixes
def test_a_move_is_accepted_exactly_when_it_is_listed(rules):
    for game in snapshots(rules, every=150):
        before, listed = (game.position(), game.record()), game.legal_moves()
        for move in listed:
            game.copy().play(move)
        codes = set()
        for move in set(MOVES.values()) - set(listed):
            try:
                game.play(move)
            except IllegalMoveError as refusal:
                codes.add(refusal.code)
            else:
                pytest.fail(f"{move} was accepted, but not listed")
        assert codes <= set(REASONS)
        assert (game.position(), game.record()) == before


@some_mixes
def test_a_view_does_not_change_when_hidden_cards_are_swapped(rules):
    rng = random.Random(0)
    changed = 0
    for game in snapshots(rules, every=80):
        position = game.position()
        for seat in (None, *range(rules.players)):
            swapped = with_hidden_cards_swapped(position, seat, rng)
            changed += swapped != position
            assert Game.from_position(swapped).view(seat).to_dict() == game.view(seat).to_dict()
    assert changed


@some_mixes
def test_positions_and_views_come_back_from_json_unchanged(rules):
    for game in snapshots(rules, every=40):
        twin = Game.from_position(json.loads(json.dumps(game.position())))
        assert (twin.position(), twin.result) == (game.position(), game.result)
        assert twin.legal_moves() == game.legal_moves()
        for seat in (None, game.turn, (game.turn + 1) % rules.players):
            assert View.from_dict(json.loads(json.dumps(game.view(seat).to_dict()))) == game.view(seat)


@some_mixes
def test_a_record_plays_back_to_the_same_end(rules):
    game = played_out(Game(rules, seed=2**127 + 5))
    twin = Game.from_record(json.loads(json.dumps(game.record())))
    assert (twin.position(), twin.result, twin.record()) == (game.position(), game.result, game.record())


@pytest.mark.parametrize("policy", [eager, hoarding, never_discarding])
@pytest.mark.parametrize(
    "rules", rule_mixes(35, seed=2, largest_stock=4) + house_mixes(35, seed=2, largest_stock=4), ids=mix_id
)
def test_every_turn_and_round_ends(rules, policy):
    # Past 60 cards a turn draws no more, and a round has at most 300 turns for each stock card.
    longest_turn, longest_round = 60 + 162 * rules.decks, 300 * sum(rules.stock_sizes)
    game = Game(rules, seed=3)
    turns = played = 0
    for move in moves_of(game, policy):
        turns, played = (turns + 1, 0) if move.ends_turn else (turns, played + 1)
        assert played <= longest_turn
        assert turns <= longest_round
    assert game.result.winners


def test_a_turn_that_loops_on_twelves_ends():
    start = Game(Rules(completed="shuffle"), seed=1, starter=0).position() | {"draw": [], "turns": 2}
    start["seats"][0]["hand"] = [12]
    game = Game.from_position(start)
    for _ in range(60):
        game.play("H12-B1")
    assert game.view(0).hand == ()
    game.play("end")
    assert game.turn == 1
