import json

import pytest

from skipbo import Game, Rules
from tests.support.commands import run_in_process
from tests.support.docs import code_blocks
from tests.support.positions import game_at
from tests.support.rounds import hoarding, played_out
from tests.support.server import run_skipbo


@pytest.fixture
def save(tmp_path):
    def saved(record, encoding="utf-8"):
        path = tmp_path / "Zoë's round 1.json"
        path.write_text(json.dumps(record), encoding=encoding)
        return path

    return saved


def test_json_gives_the_last_position(save):
    game = played_out(Game(seed=3))
    done = run_skipbo("replay", save(game.record(), "utf-16"), "--json")
    assert (done.returncode, json.loads(done.stdout)) == (0, game.position())


def test_a_round_is_told_move_by_move(save):
    game = game_at(
        building="10|7", draw="3 3 3 3 3 3 3 3", hand="2 W", stock1="9 12", discards1="8", hand1="5"
    )
    record = game.record(["Ann", "Ben"]) | {"moves": ["HW-B1", "H2-D3", "D1-B2", "S-B1", "S-B2"]}
    record["rules"]["completed"] = record["position"]["rules"]["completed"] = "aside"
    assert run_in_process("replay", save(record)).output.splitlines()[2:] == [
        "Turn 1: Ann",
        "Building: B1 10  B2 7  B3 -  B4 -   Draw pile: 8   Set aside: 0",
        "Ann: stock 9 (2 left), hand 2 W",
        "  D1 []  D2 []  D3 []  D4 []",
        "Ben: stock 12 (2 left), hand ?",
        "  D1 [8]  D2 []  D3 []  D4 []",
        "    1. HW-B1     plays a wild as 11 from the hand on pile 1",
        "    2. H2-D3     discards a 2 on pile 3",
        "",
        "Turn 2: Ben",
        "Building: B1 11  B2 7  B3 -  B4 -   Draw pile: 4   Set aside: 0",
        "Ann: stock 9 (2 left), hand empty",
        "  D1 []  D2 []  D3 [2]  D4 []",
        "Ben: stock 12 (2 left), hand 3 3 3 3 5",
        "  D1 [8]  D2 []  D3 []  D4 []",
        "    3. D1-B2     plays an 8 from discard pile 1 on pile 2",
        "    4. S-B1      plays a 12 from the stock on pile 1; turns up a 9; the pile is complete",
        "    5. S-B2      plays a 9 from the stock on pile 2",
        "",
        "Building: B1 -  B2 9  B3 -  B4 -   Draw pile: 4   Set aside: 3",
        "Ann: stock 9 (2 left), hand empty",
        "  D1 []  D2 []  D3 [2]  D4 []",
        "Ben: stock empty, hand 3 3 3 3 5",
        "  D1 []  D2 []  D3 []  D4 []",
        "Ben wins 35 points.",
    ]


def test_brief_tells_every_move_of_a_team_round_and_one_table(save):
    record = played_out(Game(Rules(players=4, teams=True), seed=3)).record(["bot"] * 4)
    output = run_in_process("replay", save(record), "--brief").output
    assert [line.split()[1] for line in output.splitlines() if line[5:6] == "."] == record["moves"]
    assert output.count("Building:") == 1
    for phrase in ("the partner's stock", "the partner's discard pile", "restarts it", "draws 5", "bot (3)"):
        assert phrase in output


def test_a_blocked_round_says_so(save):
    record = played_out(Game(Rules.preset("classic", stock=[9, 10]), seed=3), hoarding).record()
    assert run_in_process("replay", save(record)).output.endswith("blocked. Player 1 wins 50 points.\n")


def test_names_cannot_steer_the_terminal(save):
    record = Game(seed=1).record(["\x1b[2JAnn\u202e\n", "明\ud800" + "x" * 999])
    output = run_in_process("replay", save(record)).output
    assert all(line.isprintable() and len(line) < 200 for line in output.split("\n"))
    assert "Ann" in output
    assert "明" in output


def test_the_manuals_record_and_its_error(save):
    ((_, text),) = code_blocks("docs/build/records.md", "json")
    record = json.loads(text)
    assert "The record stops here" in run_in_process("replay", save(record)).output
    path = save(record | {"moves": [*record["moves"], "D2-B1"]})
    assert run_in_process("replay", path) == (
        1,
        "",
        f"skipbo: {path}: move 3 (D2-B1): Discard pile 2 is empty\n",
    )
