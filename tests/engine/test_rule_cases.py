import tomllib
from pathlib import Path

import pytest

from tests.support.positions import all_cards, game_at, position

CASES = tomllib.loads(Path(__file__).with_name("rule_cases.toml").read_text(encoding="utf-8"))


def spelled_out(legal):
    for group in legal.split():
        if group == "end":
            yield group
            continue
        sources, targets = (part.split(",") for part in group.split("-"))
        for target in targets:
            numbers = range(1, 13 if "=" in target else 5) if "*" in target else [0]
            yield from (f"{source}-{target.replace('*', str(n))}" for source in sources for n in numbers)


@pytest.fixture(params=CASES.values(), ids=CASES.keys())
def case(request):
    return request.param


def test_the_legal_moves(case):
    game = game_at(case["rules"], **case["given"])
    assert sorted(map(str, game.legal_moves())) == sorted(spelled_out(case["legal"]))


@pytest.mark.parametrize("seed", range(3))
def test_what_the_move_does(case, seed):
    game = game_at(case["rules"], seed, **case["given"])
    game.play(case["move"])
    after = game.position()

    assert all_cards(after) == all_cards(position(case["rules"], **case["given"]))
    assert (game.result and game.result.to_dict()) == case.get("result")
    if "shuffled" in case:
        assert case["shuffled"] == {
            "turn": after["turn"],
            "draw_count": len(after["draw"]),
            "empty_places": [not pile["value"] for pile in after["building"]],
            "hand_counts": [len(seat["hand"]) for seat in after["seats"]],
        }
    elif "result" not in case:
        assert after == position(case["rules"], **case["given"] | case["then"])
