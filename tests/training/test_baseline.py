"""The benchmarks' baseline is the first release's `expert`, which played and judged the stored rounds."""

import json
from pathlib import Path

import pytest

from benchmarks.baseline import BASELINE, searcher
from skipbo import Game
from skipbo._bots.compiled.entry_points import search
from skipbo._bots.tree import ANY_MOVE
from skipbo._bots.workspace import workspace
from skipbo._engine.view import state_of

ROUNDS = json.loads((Path(__file__).parent / "stored" / "first-release.json").read_text())


@pytest.mark.parametrize("stored", ROUNDS, ids=range(len(ROUNDS)))
def test_the_baseline_gives_the_chances_that_the_release_gave(stored):
    game = Game.from_record({**stored["record"], "moves": []})
    tree, baseline = workspace(compiled=True)[0], searcher(BASELINE)
    for move, chance in zip(stored["record"]["moves"], stored["chances"], strict=True):
        tree.states[0][:] = state_of(game.view(game.turn))
        search(tree, *baseline, ANY_MOVE)
        assert baseline.evaluator.chances[0] == pytest.approx(chance, abs=2e-4)
        game.play(move)
