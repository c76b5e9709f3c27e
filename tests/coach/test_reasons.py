"""Every kind of reason, on a line that shows it, and checked against what the engine then does."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from skipbo import Game, Move, Rules
from skipbo._bots.levels import make_bot
from skipbo._coach.faults import faults_of
from skipbo._coach.reasons import chosen_reasons, reasons_for
from skipbo._coach.sentences import SENTENCES, sentence
from skipbo._coach.trace import trace
from skipbo._engine.events import play_observed
from tests.coach.truth import CLAIMS, FAULTS, Played, limited
from tests.support.positions import game_at
from tests.support.rounds import erratic
from tests.support.rule_mixes import house_mixes, rule_mixes

NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay"]
TEAMS = {"preset": "classic", "players": 4, "teams": True}
NO_WILD_ON_WILD = {"preset": "classic", "wild_on_wild": False}
NO_WILD_LAST = {"preset": "classic", "wild_completes": False}

# The sentence, the line that it is said of, and the position (classic, unless it says otherwise).
EXAMPLES = {
    "win": ("This wins the round.", "S-B1", {"building": "6", "stock": "7"}),
    "play_stock": (
        "Play your partner's stock 7 on building pile 1.",
        "PS-B1",
        {"rules": TEAMS, "building": "6", "stock2": "2 7"},
    ),
    "reach_stock": (
        "The 4 and wild (as 5) from your hand and the 6 from pile 2 reach your stock 7.",
        "H4-B1 H1-B2 HW-B1 D2-B1 S-B1",
        {"building": "3", "hand": "1 4 12 W", "discards": "|6", "stock": "2 7"},
    ),
    "stock_last": (
        "Your stock 1 fits already, but get rid of other cards first: it will still fit.",
        "H12-B1 S-B1",
        {"building": "11", "hand": "5 12", "stock": "2 1"},
    ),
    "first_turn_limit": (
        "On your first turn you may start only one pile.",
        "H5-D1",
        {"rules": "open", "turns": 0, "started": 1, "played": 1, "building": "7", "hand": "3 5"},
    ),
    "can_wait": (
        "The 3 fits, but can wait: your cards lead to no stock card yet.",
        "H5-D1",
        {"building": "2", "hand": "3 5", "stock1": "12"},
    ),
    "park_wild": (
        "Put the wild on pile 2: you can play it from there, and it makes room in your hand.",
        "HW-D2",
        {"hand": "5 W", "discards": "3|4"},
    ),
    "fill_discard": (
        "Discard the 5 on pile 2: at this table, empty piles come first.",
        "H5-D2",
        {"rules": {"preset": "classic", "fill_discards": True}, "hand": "5", "discards": "6"},
    ),
    "new_hand": ("Play out your hand, and you draw a new one at once.", "H1-B1", {"hand": "1"}),
    "hold_for_draw": (
        "Your stock wild will still fit, so see the new cards first.",
        "H5-B1",
        {"building": "4", "hand": "5", "stock": "2 W"},
    ),
    "hold_for_hand": (
        "Your stock 5 fits, but here a whole new hand is worth more.",
        "H5-B1",
        {"building": "4", "hand": "5", "stock": "2 5"},
    ),
    "hold_wild": (
        "Your stock wild can wait: it always fits, and may fill a gap for you later.",
        "H5-D1",
        {"hand": "5", "stock": "2 W"},
    ),
    "hold_from_rival": (
        "Your stock 8 can wait: it would bring a pile near Ben's stock 9.",
        "H5-D1",
        {"building": "7", "hand": "5", "stock": "2 8"},
    ),
    "hold_new_pile": (
        "Your partner's stock 1 can wait: it would give the others a new pile to build on.",
        "H5-D1",
        {"rules": TEAMS, "hand": "5", "stock2": "2 1"},
    ),
    "hold": (
        "Your stock 11 fits too, but the coach rates your chance higher this way.",
        "H5-D1",
        {"building": "10", "hand": "5", "stock": "2 11"},
    ),
    "jump_past": (
        "Take building pile 1 past the 9 that Ben wants to play from the stock.",
        "H8-B1 H9-B1 H3-D1",
        {"building": "7", "hand": "3 8 9"},
    ),
    "stop_short": (
        "Leave building pile 1 at 8: more would help Ben reach the stock 10.",
        "H8-B1 H3-D1",
        {"building": "7", "hand": "3 8 9", "stock1": "2 10"},
    ),
    "complete_pile": (
        "Finish building pile 2, so that its place starts afresh.",
        "H12-B2",
        {"rules": "open", "building": "3|11", "hand": "2 12"},
    ),
    "start_pile": (
        "Start building pile 1 at 5, to have one more to build on.",
        "HW-B1=5 end",
        {"rules": "open", "hand": "2 W"},
    ),
    "approach_stock": (
        "Build pile 1 up to 6, nearer to your stock 9.",
        "H6-B1 H2-D1",
        {"building": "5", "hand": "2 6"},
    ),
    "keep_for_stock": (
        "Keep the 8: it is your only one, and on the way to your stock 9.",
        "H2-D1",
        {"building": "6", "hand": "2 8"},
    ),
    "keep_wild": ("Keep your wild for a gap on the way to a stock card.", "H2-D1", {"hand": "2 W"}),
    "uncover": (
        "Playing from discard pile 1 uncovers an 8.",
        "D1-B1 H5-D2",
        {"hand": "5", "discards": "8 1"},
    ),
    "free_pile": (
        "This empties discard pile 1, which gives you room.",
        "D1-B1 H5-D2",
        {"hand": "5", "discards": "1"},
    ),
    "draw_more": (
        "Playing from your hand lets you draw 3 cards next turn.",
        "H1-B1 H2-B1 H7-D1",
        {"hand": "1 2 7 7 7"},
    ),
    "nothing_fits": ("None of your cards fits a building pile.", "H5-D1", {"hand": "5 6"}),
    "stack_same": (
        "Discard the 5 on the other 5 on pile 1: that buries nothing.",
        "H5-D1",
        {"hand": "5", "discards": "5"},
    ),
    "stack_down": (
        "Discard the 5 on the 6 on pile 1, so that they come off in order.",
        "H5-D1",
        {"hand": "5", "discards": "6"},
    ),
    "discard_on_empty": (
        "Discard the 5 on the empty pile 3, where it covers nothing.",
        "H5-D3",
        {"hand": "5"},
    ),
    "cover_far": (
        "Discard the 5 on the 12 on pile 2, your top card furthest from fitting.",
        "H5-D2",
        {"hand": "5", "discards": "3|12"},
    ),
    "cover_spare": (
        "Discard the 5 on the 3 on pile 1: you have another 3 in your hand.",
        "H5-D1",
        {"hand": "3 5", "discards": "3|12"},
    ),
    "discard": (
        "Discard the 5 on pile 1: the coach expects the least harm from that.",
        "H5-D1",
        {"hand": "5", "discards": "3|12"},
    ),
    "end_turn": (
        "End the turn: this time you need not discard.",
        "H3-B1 end",
        {"rules": "open", "hand": "3 7"},
    ),
}
FAULTY = {"building": "6", "hand": "3 11 12 W", "discards": "4", "discards1": "8"}
# The sentence, the line played, the better one, and the position.
MISSES = {
    "misses_win": ("It misses a certain win.", "H5-D1", "S-B1", {"hand": "5", "stock": "1"}),
    "misses_stock": (
        "It passes up the chance to play your stock 1.",
        "H5-D1",
        "S-B1",
        {"hand": "5", "stock": "2 1"},
    ),
    "misses_new_hand": (
        "It passes up playing out your hand, which would bring a new one at once.",
        "H1-D1",
        "H1-B1",
        {"hand": "1"},
    ),
    "misses_block": (
        "It passes up taking building pile 1 past Ben's stock 9.",
        "H3-D1",
        "H9-B1 H3-D1",
        {"building": "8", "hand": "3 9", "stock": "2"},
    ),
}
# Sentences that hold to the letter, but that a learner sees contradicted on the table.
MISLEADING = [
    ("reach_stock", "H12-B1 S-B1", {"building": "11", "hand": "5 12", "stock": "2 1"}),
    ("nothing_fits", "H5-D1", EXAMPLES["first_turn_limit"][2]),
    ("uncover", "D1-B1 H5-D2", {"hand": "5", "discards": "1 1"}),
    ("can_wait", "H9-D1", {"building": "2", "hand": "3 9 W", "stock": "2 5", "stock1": "12"}),
    ("keep_wild", "HW-B1 H5-D1", {"hand": "5 W W"}),
    ("keep_wild", "D1-B1 H5-D2", {"hand": "5 W", "discards": "W"}),
    ("keep_for_stock", "H9-D2", {"building": "2", "hand": "4 9", "discards": "4", "stock": "2 5"}),
    ("keep_for_stock", "H9-D2", {"building": "2", "hand": "4 4 9", "stock": "2 5"}),
    ("keep_for_stock", "H9-D2", {"building": "10|10|10|10", "hand": "9 12", "stock": "5 2"}),
    ("stop_short", "H3-D1", {"building": "10|10|10|10", "hand": "3 11", "stock1": "5 1"}),
    (
        "stop_short",
        "H3-D1",
        {"rules": {"completed": "aside"}, "building": "10|1|1|1", "hand": "3 11", "stock1": "10"},
    ),
    ("approach_stock", "H11-B1 H3-D1", {"building": "10|9|9|9", "hand": "3 11", "stock": "5 2"}),
    ("hold_wild", "H5-D1", {"rules": NO_WILD_ON_WILD, "hand": "5", "stock": "2 W"}),
    ("hold_wild", "H5-D1", {"rules": NO_WILD_LAST, "hand": "5", "stock": "2 W"}),
    (
        "play_stock",
        "H5-B1 S-B1",
        {"rules": NO_WILD_ON_WILD, "building": "W=4", "hand": "5 9", "stock": "2 W"},
    ),
    # The restart fills the last place while every stock shows a 1, which blocks the round.
    (
        "new_hand",
        "H12-B1",
        {
            "rules": {"restart_waits": False},
            "building": "11|3|3|3",
            "hand": "12",
            "stock": "1",
            "stock1": "1",
        },
    ),
]
FAULT_SENTENCES = {
    "feeds": "It opens building pile 1 for Ben's stock 9.",
    "spends_wild": "It gives up a wild that you could have kept.",
    "buries": "It buries the 4 on discard pile 1 under an 11.",
}


def moves(text):
    return [Move(word) for word in text.split()]


@pytest.mark.parametrize("kind", EXAMPLES)
def test_each_kind_is_given_for_a_line_that_shows_it(kind):
    text, line, where = EXAMPLES[kind]
    game = game_at(**{"rules": "classic", "turns": 8, **where})
    reasons = {reason.kind: reason for reason in reasons_for(trace(game.view(0), moves(line)))}
    assert sentence(reasons[kind], NAMES) == text
    assert CLAIMS[kind](Played(game, moves(line)), **reasons[kind].params)


def test_faults_are_those_that_the_better_line_does_not_share():
    view = game_at("classic", **FAULTY).view(0)
    played, better = trace(view, moves("HW-B1 H11-D1")), trace(view, moves("H3-D1"))
    assert {fault.kind: sentence(fault, NAMES) for fault in faults_of(played, better)} == FAULT_SENTENCES
    assert faults_of(played, played) == faults_of(better, played) == []


@pytest.mark.parametrize("kind", MISSES)
def test_what_a_line_passes_up_is_its_first_fault(kind):
    text, played, better, where = MISSES[kind]
    view = game_at("classic", **where).view(0)
    fault = faults_of(trace(view, moves(played)), trace(view, moves(better)))[0]
    assert (fault.kind, sentence(fault, NAMES)) == (kind, text)


@pytest.mark.parametrize(("kind", "line", "where"), MISLEADING)
def test_nothing_is_said_that_the_table_seems_to_contradict(kind, line, where):
    view = game_at(**{"rules": "classic", "turns": 8, **where}).view(0)
    assert kind not in [reason.kind for reason in reasons_for(trace(view, moves(line)))]


@pytest.mark.parametrize(
    ("rules", "building", "line", "theirs", "stock", "feeds"),
    [
        ("classic", "6", "HW-B1", "W", 9, True),
        (NO_WILD_ON_WILD, "6", "HW-B1", "W", 9, False),
        (NO_WILD_ON_WILD, "6", "H7-B1", "W|W", 10, False),
        (NO_WILD_ON_WILD, "W=6", "H7-B1", "W|9|W", 11, True),
        ("classic", "10|5|5|5", "H11-B1", "W", 1, True),
        (NO_WILD_LAST, "10|5|5|5", "H11-B1", "W", 1, False),
    ],
)
def test_a_pile_is_opened_only_if_the_rivals_wilds_may_go_there(rules, building, line, theirs, stock, feeds):
    game = game_at(rules, building=building, hand="3 7 11 W", discards1=theirs, stock1=f"2 {stock}", turns=8)
    played, better = (trace(game.view(0), moves(text)) for text in (f"{line} H3-D1", "H3-D1"))
    assert ("feeds" in [fault.kind for fault in faults_of(played, better)]) == feeds


def test_a_spare_card_on_a_discard_pile_is_said_to_be_there():
    view = game_at("classic", hand="5", discards="3|12|3").view(0)
    said = sentence(chosen_reasons(trace(view, moves("H5-D1")))[-1], NAMES)
    assert said == "Discard the 5 on the 3 on pile 1: you have another 3 on pile 3."


def test_a_discard_is_explained_however_much_else_there_is_to_say():
    game = game_at("classic", building="7", hand="1 3 8 9 W", stock="2 12")
    line = trace(game.view(0), moves("H8-B1 H9-B1 H1-B2 H3-D1"))
    assert [reason.kind for reason in chosen_reasons(line)] == ["jump_past", "start_pile", "discard_on_empty"]


def test_a_discard_pile_that_changes_first_is_told_of_first():
    view = game_at("classic", hand="5", discards="1|12").view(0)
    assert [each.kind for each in chosen_reasons(trace(view, moves("D1-B1 H5-D1")))][-2:] == [
        "free_pile",
        "discard_on_empty",
    ]


def test_a_stock_card_that_will_still_fit_is_not_passed_up():
    view = game_at("classic", building="4|6", hand="5", stock="2 7").view(0)
    assert faults_of(trace(view, moves("H5-B1")), trace(view, moves("S-B2"))) == []


def test_every_kind_has_an_example_a_check_and_a_row_in_the_docs():
    page = (Path(__file__).parents[2] / "docs/build/coach-api.md").read_text(encoding="utf-8")
    tables = re.findall(r"^\| kind.*?\n\n", page, re.MULTILINE | re.DOTALL)
    documented = set(re.findall(r"^\| `(\w+)`", "".join(tables), re.MULTILINE))
    assert set(SENTENCES) == {*EXAMPLES, *FAULT_SENTENCES, *MISSES} == {*CLAIMS, *FAULTS} == documented


def some_line(game, rng):
    """Sensible or erratic moves, up to the next reveal."""
    game, line, sensible = game.copy(), [], rng.random() < 0.5
    while True:
        view = game.view(game.turn)
        line.append(make_bot("casual").choose(view) if sensible else erratic(view.legal, rng))
        if not play_observed(game, line[-1]).undoable:
            return line


MIXES = {
    "usual": rule_mixes(60, largest_stock=6),
    "house": house_mixes(100, largest_stock=6),
    "presets": [Rules.preset(name, players=2 + n % 3) for name in ("short", "spite") for n in range(12)],
}
RULED_OUT = {
    "usual": {"fill_discard"},
    "house": set(),
    "presets": {"end_turn", "fill_discard", "first_turn_limit"},
}


@pytest.mark.parametrize("mixes", MIXES)
def test_whatever_is_said_of_any_line_under_any_rules_is_true(mixes):
    rng, seen = random.Random(1), Counter()
    dealt = [Game(rules, seed) for seed, rules in enumerate(MIXES[mixes])]
    # Some kinds hardly ever come up in a dealt game.
    rare = [game_at("classic", turns=38, **EXAMPLES["hold_for_hand"][2])] * 100
    rare += [game_at("spite", turns=38, hand="5", stock="2 1")] * 50
    for game in dealt + rare:
        while not game.result and game.view(None).turns < 40:
            view, line, other = game.view(game.turn), some_line(game, rng), some_line(game, rng)
            played, reasons = Played(game, line), reasons_for(trace(view, line))
            assert reasons or played.events[-1].shuffled
            for kind, params in reasons:
                assert CLAIMS[kind](played, **params), (kind, params, line, game.position())
            if played.holds_back_stock:
                assert chosen_reasons(trace(view, line))[0].kind.startswith("hold"), (line, game.position())
            if limited(played):
                assert "first_turn_limit" in dict(reasons), (line, game.position())
            faults = faults_of(trace(view, line), trace(view, other))
            for kind, params in faults:
                assert FAULTS[kind](played, Played(game, other), **params), (kind, line, game.position())
            for reason in (*reasons, *faults):
                assert re.fullmatch(r"[A-Z][^{}]+\.", sentence(reason, NAMES))
                seen[reason.kind] += 1
            game = played.game
    assert set(SENTENCES) - set(seen) == RULED_OUT[mixes]
