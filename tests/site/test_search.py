"""The search that the site ships is the one that Numba runs."""

import json
import random
import subprocess
from array import array
from contextlib import contextmanager

import pytest

from skipbo import Game, make_bot
from skipbo._bots.compiled import loader
from skipbo._bots.tree import ANY_MOVE, BUDGETS
from skipbo._engine.moves import code_of
from skipbo._engine.view import state_of
from skipbo._worker import search
from tests.support.rule_mixes import house_mixes, mix_id, rule_mixes
from tests.support.static_host import ROOT, packed_files

POSITIONS_IN_A_ROUND = 13
HOST = """
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { loadSearch } from "./src/skipbo/_web/offline/search.js";
const ask = await loadSearch(readFileSync(process.argv[1]));
for await (const line of createInterface(process.stdin)) {
  const box = new Float64Array(JSON.parse(line));
  ask(box);
  console.log(JSON.stringify([...box]));
}"""


@contextmanager
def shipped_search(site, folder):
    ((name, module),) = (file for file in packed_files(site).items() if file[0].startswith("search/"))
    (folder / "search.wasm").write_bytes(module)
    command, pipe = ["node", "--input-type=module", "--eval", HOST, folder / "search.wasm"], subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as node:

        def ask(box):
            print(json.dumps(box.tolist()), file=node.stdin, flush=True)
            box[:] = array("d", json.loads(node.stdout.readline()))

        yield search.through(ask, name.removeprefix("search/"))


def positions(rules, seed):
    """From all through a round, with the last, where the search looks for a forced win."""
    game, bot, views = Game(rules, seed), make_bot("casual"), []
    while not game.result and len(views) < 400:
        views.append(game.view(game.turn))
        game.play(bot.choose(views[-1]))
    return random.Random(seed).sample(views[:-1], min(len(views), POSITIONS_IN_A_ROUND) - 1) + views[-1:]


def test_it_chooses_the_lines_that_numba_does(site, tmp_path):
    native, compared, chance = loader.compiled_search(wait=True), 0, random.Random(0)
    with shipped_search(site, tmp_path) as shipped:
        assert shipped.judge == native.judge
        for seed, rules in enumerate(rule_mixes(56, largest_stock=8) + house_mixes(56)):
            for view in positions(rules, seed):
                state, sides, compared = state_of(view), len(rules.sides), compared + 1
                questions = [(budget, ANY_MOVE) for budget in BUDGETS.values()]
                for question in (*questions, (BUDGETS["expert"], code_of(chance.choice(view.legal)))):
                    (line, chances), expected = shipped.run(state, *question), native.run(state, *question)
                    assert line == expected[0], mix_id(rules)
                    # JavaScript's `exp` may round the last bit another way.
                    assert chances[:sides] == pytest.approx(expected[1][:sides], rel=1e-12)
    assert compared >= 1000
