import json
import random
import re
from contextlib import nullcontext
from itertools import product

import numpy as np
import pytest

from skipbo import Game, Rules, RulesError
from skipbo._engine.layout import MAX_CARDS
from skipbo._engine.presets import closest_preset, describe_options, differences
from skipbo._engine.rules import OPTIONS, PRESET_NAMES, deck_size
from tests.support.docs import page_text
from tests.support.positions import all_cards


def test_the_presets():
    shared = {"players": 2, "wild_discard": True, "teams": False}
    assert Rules() == Rules.preset("open")
    assert Rules().to_dict() == shared | {
        "stock": 20,
        "start": "any",
        "completed": "restart",
        "discard": "optional",
        "first_turn_piles": 1,
    }
    assert Rules.preset("classic").to_dict() == shared | {
        "stock": 30,
        "start": "one",
        "completed": "aside",
        "discard": "required",
        "first_turn_piles": 4,
    }


def test_short_and_spite_are_classic_with_another_deck_and_table():
    classic = Rules.preset("classic", players=5).to_dict()
    assert Rules.preset("short", players=5).to_dict() == classic | {"highest": 10, "hand": 3, "stock": 10}
    spite = {"places": 3, "copies": 8, "wilds": 8, "completed": "shuffle", "stock": 20}
    assert Rules.preset("spite", players=5).to_dict() == classic | spite


def test_classic_deals_smaller_stocks_to_five_or_six_unless_told_otherwise():
    assert [Rules.preset("classic", players=n).stock for n in range(2, 7)] == [30, 30, 30, 20, 20]
    assert Rules.preset("classic", players=6, stock=30).stock == 30


@pytest.mark.parametrize(
    ("players", "stock", "decks"),
    [(4, 30, 1), (5, 25, 1), (5, [25, 25, 25, 25, 26], 2), (6, 20, 1), (6, 21, 2)],
)
def test_a_second_deck_comes_in_when_one_would_leave_too_few_cards(players, stock, decks):
    assert Rules(players=players, stock=stock).decks == decks


def test_a_small_deck_is_used_as_often_as_needed_and_always_fits_a_state():
    assert [Rules.preset("spite", players=n).decks for n in range(2, 7)] == [1, 1, 2, 2, 2]
    assert Rules(players=6, stock=30, highest=8, copies=8, wilds=0).decks == 4
    names = ("highest", "hand", "copies", "wilds")
    every = [dict(zip(names, mix, strict=True)) for mix in product(*(OPTIONS[name].values for name in names))]
    largest = max((Rules(players=6, stock=30, **mix) for mix in every), key=lambda r: r.decks * deck_size(r))
    assert len(all_cards(Game(largest).position())) == MAX_CARDS


def test_partners_sit_opposite():
    assert Rules(players=6, teams=True).sides == ((0, 3), (1, 4), (2, 5))
    assert Rules(players=3).sides == ((0,), (1,), (2,))


def test_rules_are_plain_values_whatever_they_were_made_from():
    rules = Rules(players=np.int64(2), stock=[np.int8(5), 20])
    assert {rules, Rules(stock=(5, 20)), Rules.from_dict(json.loads(json.dumps(rules.to_dict())))} == {rules}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 1}, "players must be a whole number from 2 to 6, not 1"),
        ({"players": "2"}, "players must be"),
        ({"players": np.array([2, 3])}, "players must be"),
        ({"stock": 31}, "stock must be a whole number from 1 to 30"),
        ({"stock": True}, "stock must be"),
        ({"stock": [20]}, "one size for each player"),
        ({"stock": [20, 0]}, "each stock must be"),
        ({"start": "one"}, "restart needs start=any"),
        ({"completed": "burn"}, "aside, shuffle, restart"),
        ({"first_turn_piles": 5}, "first_turn_piles must be"),
        ({"wild_discard": "no"}, "true or false"),
        ({"teams": True, "players": 5}, "four or six players"),
        ({"preset": "house"}, "open, classic, short, spite"),
        ({"must_play": True}, "must_play must be one of nothing, one_card, ones"),
        ({"wild_on_wild": 0}, "wild_on_wild must be true or false"),
        ({"highest": 13}, "highest must be a whole number from 8 to 12, not 13"),
        ({"hand": 2}, "hand must be a whole number from 3 to 5"),
        ({"places": 5}, "places must be a whole number from 3 to 4"),
        ({"copies": 7}, "copies must be a whole number from 8 to 12"),
        ({"wilds": -1}, "wilds must be a whole number from 0 to 18"),
        ({"stocks": 10}, "'stocks'"),
    ],
)
def test_bad_rules_name_the_cause(options, cause):
    with pytest.raises(RulesError, match=cause):
        Rules.from_dict(options)


@pytest.mark.parametrize(
    "arguments", [{"rules": "classic"}, {"seed": -1}, {"seed": 2**128}, {"seed": "7"}, {"starter": 2}]
)
def test_a_bad_start_to_a_game_names_the_argument(arguments):
    with pytest.raises(RulesError, match=f"^{next(iter(arguments))} must be"):
        Game(**arguments)


def test_the_closest_preset_has_the_fewest_house_rules_changed():
    seating = {"players": 4, "teams": True, "stock": 7}
    for name in PRESET_NAMES:
        rules = Rules.preset(name, **seating)
        assert (closest_preset(rules), differences(rules, name)) == (name, [])
    rules = Rules.preset("classic", start="any", wild_discard=False)
    assert (closest_preset(rules), differences(rules, "classic")) == ("classic", ["start", "wild_discard"])


def test_an_option_without_effect_is_accepted_and_is_no_difference():
    assert differences(Rules.preset("classic", must_start=False, restart_waits=False), "classic") == []
    assert differences(Rules(wilds=0, wild_on_wild=False, must_start=False), "open") == [
        "must_start",
        "wilds",
    ]


def test_between_two_presets_the_start_decides():
    assert closest_preset(Rules(start="one", completed="aside")) == "classic"
    assert closest_preset(Rules(discard="required", first_turn_piles=4)) == "open"


def test_the_described_options_say_exactly_which_rules_can_be_made():
    options = json.loads(json.dumps(describe_options()))
    assert {row["name"]: row["default"] for row in options}.items() >= Rules().to_dict().items()
    for preset in PRESET_NAMES:
        assert Rules(**{row["name"]: row["presets"][preset] for row in options}) == Rules.preset(preset)
    rng = random.Random(1)
    for _ in range(500):
        mix = {row["name"]: rng.choice(row["values"]) for row in options}
        needs = (need for row in options for need in row["needs"] if need["value"] == mix[row["name"]])
        possible = all(mix[need["other"]] in need["allowed"] for need in needs)
        with nullcontext() if possible else pytest.raises(RulesError):
            Rules(**mix)


def test_a_later_option_is_written_only_when_it_is_not_the_default():
    assert Rules(wild_on_wild=True, wilds=18).to_dict() == Rules().to_dict()
    assert Rules(wild_on_wild=False, wilds=0).to_dict() == Rules().to_dict() | {
        "wild_on_wild": False,
        "wilds": 0,
    }


def test_the_manuals_table_is_the_table_of_options():
    section = page_text("docs/play/rules.md").partition("## Options")[2].partition("\n## ")[0]
    head, _, *rows = (
        [cell.strip(" `") for cell in line.split("|")[1:-1]] for line in section.strip().split("\n")
    )
    assert head[2:] == list(PRESET_NAMES)
    for (name, values, *presets), option in zip(rows, describe_options(), strict=True):
        assert name == option["name"]
        assert [cell.partition(",")[0] for cell in presets] == [
            str(value).lower() for value in option["presets"].values()
        ]
        if type(option["default"]) is int:
            assert f"{option['values'][0]} to {option['values'][-1]}" in values
        elif type(option["default"]) is str:
            assert set(re.findall(r"\w+", values)) >= set(option["values"])
