"""Real processes that lack the full search, for now or for good, say so."""

import json
import subprocess
from contextlib import closing

import httpx
import pytest

from skipbo._store.database import Store
from tests.support.client import Api
from tests.support.planting import Draft
from tests.support.positions import game_at
from tests.support.server import PATIENCE, WITHOUT_NUMBA, Server, clean_environment


def output_of(program, *arguments, typed=""):
    command, environment = [*program, *map(str, arguments)], clean_environment()
    return subprocess.check_output(command, input=typed, text=True, timeout=PATIENCE, env=environment)


def test_without_numba_only_a_table_with_a_searching_bot_says_so(tmp_path):
    with Server(tmp_path, program=WITHOUT_NUMBA) as server, Api(server.url) as api:
        strong, casual = (api.create(bots={"1": level}) for level in ("strong", "casual"))
        assert strong.wait(lambda state: state["smaller_search"] == "unavailable")
        assert casual.state()["smaller_search"] is None


def test_a_finished_game_is_not_marked_until_it_is_played_again(tmp_path):
    draft = Draft(["Ann"], bots={1: "master"}, rules={"stock": 1}).deal(1).play_out()
    with closing(Store.in_folder(tmp_path)) as store:
        draft.save(store)
    with Server(tmp_path, program=WITHOUT_NUMBA) as server, httpx.Client(base_url=server.url) as http:
        http.headers["Authorization"] = f"Bearer {draft.tokens[0]}"
        state = http.get(f"/api/tables/{draft.code}").json()
        assert (state["phase"], state["smaller_search"]) == ("over", None)
        state = http.post(f"/api/tables/{draft.code}/next", json={}).json()
        assert state["deal"] == 2 and state["smaller_search"]


@pytest.mark.parametrize("flags", [[], ["--round-robin"]])
def test_the_arena_names_the_bots_that_played_below_their_level(flags):
    arena = ("arena", "mine=strong", "casual", "--games", 2, "--jobs", 1, "--stock", 1, "--seed", 1, *flags)
    assert "Without Numba, mine played with a smaller search" in output_of(WITHOUT_NUMBA, *arena)
    report = json.loads(output_of(WITHOUT_NUMBA, *arena, "--json"))
    assert [bot["smaller_search"] for bot in report.get("pairs", [report])[0]["bots"]] == [True, False]


def test_the_review_command_says_so(tmp_path):
    game = game_at("classic", building="4", hand="5 6", stock="7", stock1="9")
    game.play("H5-B1")
    (path := tmp_path / "round.json").write_text(json.dumps(game.record()))
    assert "this review used a smaller search" in output_of(WITHOUT_NUMBA, "review", path)


def test_the_line_by_line_game_says_so(tmp_path):
    told = output_of(WITHOUT_NUMBA, "play", "Ann", "master", "--starter", 1, "--data", tmp_path)
    assert "The bots play below their level" in told
