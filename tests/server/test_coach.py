"""The coach's routes, on a real server."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from skipbo import Game
from skipbo._bots.compiled import loader
from tests.support.client import Api, accepted, refusal
from tests.support.positions import position, with_hidden_cards_swapped
from tests.support.server import SKIPBO, Server, wait_for

# Ann wins with 5, 6 and her stock 7. If she ends her turn instead, Ben's last card fits.
LAST_CARDS = {
    "building": "4|8",
    "hand": "5 11 12",
    "discards": "6",
    "stock": "7",
    "stock1": "9",
    "turns": 6,
}
WINNING_LINE = ["H5-B1", "D1-B1", "S-B1"]


@pytest.fixture(scope="module", autouse=True)
def compiled_search():
    """On a busy machine, compiling takes longer than a client waits. This fills the servers' cache."""
    loader.compiled_search(wait=True)


def solo(server, api, at=None, **settings):
    at = at or position("classic", **LAST_CARDS)
    planted = server.plant(["Ann"], bots={1: "beginner"}, position=at, **settings)
    return api.seat(planted.code, planted.tokens[0])


def finished(server, api):
    return api.seat(server.plant(rules={"stock": 3}, play_out=9999).code)


def test_a_hint_gives_the_line_and_marks_the_seat_as_helped(server, api):
    ann = solo(server, api)
    before = ann.state()
    hint = ann.do("/hint")
    assert (hint["line"], hint["chance"], hint["version"]) == (WINNING_LINE, 1, before["version"])
    assert hint["reasons"][1]["text"] == "The 5 from your hand and the 6 from pile 1 reach your stock 7."
    assert before["helped"] == []
    assert ann.state() == {**before, "helped": [0]}


def test_among_people_hints_are_off_until_the_host_allows_them_and_the_tutor_stays_away(server, api):
    ann, ben = api.seats(server.plant())
    assert refusal(ann.post("/hint")) == (403, "hints_off")
    state = accepted(ann.patch(hints=True))
    assert refusal(ben.post("/hint")) == (403, "not_your_turn")
    assert refusal(api.seat(ann.code).post("/hint")) == (401, "token_needed")
    move = state["view"]["legal"][0]
    assert refusal(ann.post("/tutor", version=state["version"], move=move)) == (403, "solo_only")
    assert ann.state()["helped"] == []
    assert ann.do("/hint")["line"][0] in state["view"]["legal"]


def test_the_tutor_stops_a_blunder_and_undoing_gives_a_second_try(server, api):
    ann = solo(server, api)
    version = ann.move("H5-B1")["version"]
    mistake = ann.do("/tutor", version=version, move="H12-D1")["mistake"]
    assert (mistake["at"], mistake["played"], mistake["line"]) == (1, ["H12-D1"], WINNING_LINE[1:])
    assert [fault["kind"] for fault in mistake["faults"]] == ["misses_win"]
    assert (ann.state()["version"], ann.state()["helped"]) == (version, [0])
    assert ann.do("/tutor", version=version, move="D1-B1") == {"mistake": None}
    assert refusal(ann.post("/tutor", version=version - 1, move="H12-D1")) == (409, "stale_version")
    assert refusal(ann.post("/tutor", version=version, move="H3-D1")) == (422, "not_in_hand")


def test_hints_and_the_tutor_say_the_same_whatever_the_hidden_cards_are(server, api):
    at = position(
        "classic", building="4|8", hand="5 11 12", discards="6", stock="2 7", stock1="3 9", hand1="1 W"
    )
    accepted(finished(server, api).get("/reviews/1"))  # after which the search no longer changes in size

    def told(at):
        ann = solo(server, api, at)
        version = ann.state()["version"]
        return ann.do("/hint"), ann.do("/tutor", version=version, move="H5-D1")

    expected = told(at)
    for seed in range(3):
        assert told(with_hidden_cards_swapped(at, 0, random.Random(seed))) == expected


@pytest.mark.parametrize("route", ["replays", "reviews"])
def test_a_round_in_play_has_no_replay_or_review(server, api, route):
    ann, _ = api.seats(server.plant(play_out=5))
    assert refusal(ann.get(f"/{route}/1")) == (404, "no_such_record")
    assert refusal(api.seat("AAAAAA").get(f"/{route}/1")) == (404, "no_such_table")


def test_a_replay_has_every_position_and_one_can_play_on_from_any(server, api):
    watcher = finished(server, api)
    record, replay = accepted(watcher.get("/records/1")), accepted(watcher.get("/replays/1"))
    assert (replay["names"], replay["result"]) == (["Ann", "Ben"], watcher.state()["result"])
    assert [frame["event"] for frame in replay["frames"]] == [None, *accepted(watcher.get("/log"))["events"]]
    middle = Game.from_record({**record, "moves": record["moves"][:4]})
    assert replay["frames"][4]["position"] == middle.position()
    ann = api.create(position=replay["frames"][4]["position"], bots={1 - middle.turn: "casual"})
    assert ann.do("/start")["view"] == middle.view(middle.turn).to_dict()


@pytest.mark.parametrize("route", ["replay", "review"])
def test_a_downloaded_record_opens_like_the_round_itself(server, api, route):
    watcher = finished(server, api)
    record, expected = accepted(watcher.get("/records/1")), accepted(watcher.get(f"/{route}s/1"))
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        saved = json.dumps(record, indent=2).encode(encoding)
        assert accepted(api.http.post(f"/api/{route}", content=saved)) == expected
    unfinished = api.http.post(f"/api/{route}", json={**record, "moves": [], "names": ["Ann", "李"]})
    assert (accepted(unfinished)["result"], unfinished.json()["names"]) == (None, ["Ann", "李"])
    spoiled = api.http.post(f"/api/{route}", json={**record, "moves": [record["moves"][0], "PS-B1"]})
    assert refusal(spoiled) == (422, "bad_record")
    assert "move 2" in spoiled.json()["message"]
    assert refusal(api.http.post(f"/api/{route}")) == (422, "bad_record")


def test_practice_plays_replies_and_hints_without_a_table(api):
    def practise(*moves, **options):
        body = {"position": position("classic", **LAST_CARDS), "moves": moves, **options}
        return api.http.post("/api/practice", json=body)

    first = accepted(practise(hint=True))
    assert (first["steps"], first["can_undo"], first["hint"]["line"]) == ([], False, WINNING_LINE)
    second = accepted(practise("H5-B1", reply=True))
    assert [step["view"] for step in second["steps"]] == [second["view"]]
    assert (second["can_undo"], second["hint"], second["view"]["hand"]) == (True, None, [11, 12])
    assert accepted(practise(*WINNING_LINE, hint=True))["result"]["winners"] == [0]
    lost = accepted(practise("H12-D2", reply=True))
    assert [step["event"]["move"] for step in lost["steps"]] == ["H12-D2", "S-B2"]
    assert (lost["result"]["winners"], lost["view"]["seat"]) == ([1], 0)
    assert refusal(practise("H11-B1")) == (422, "pile_needs")
    assert refusal(practise("nonsense")) == (422, "bad_move")
    assert refusal(practise(*["end"] * 501)) == (422, "bad_request")
    assert refusal(practise(position={})) == (422, "bad_position")


def test_the_puzzle_can_be_solved_through_practice(api):
    puzzle = accepted(api.http.get("/api/puzzles/2027-01-01/easy"))
    body = {"position": puzzle["position"], "moves": puzzle["solution"]}
    view = accepted(api.http.post("/api/practice", json=body))["view"]
    assert len(puzzle["stock"]) - view["seats"][0]["stock_count"] == puzzle["best"]
    for address in ("2027-02-30/easy", "2027-01-01/fiendish"):
        assert refusal(api.http.get(f"/api/puzzles/{address}")) == (422, "bad_request")


def test_one_who_overworks_the_coach_waits_while_forty_others_at_that_address_are_served(tmp_path):
    stingy = f"from skipbo._app import limits; limits.COACH_SECONDS = 2; {SKIPBO[2]}"
    with (
        Server(tmp_path, rate_limit=True, program=(*SKIPBO[:2], stingy)) as server,
        Api(server.url, headers={"X-Player": "greedy"}) as api,
        ThreadPoolExecutor(40) as threads,
    ):
        ann = solo(server, api)
        record = api.seat(server.plant(play_out=9999).code).get("/records/1").content
        answers = (api.http.post("/api/review", content=record) for _ in range(1000))
        refused = next(answer for answer in answers if not answer.is_success)
        assert refusal(refused) == (429, "too_fast")
        assert int(refused.headers["Retry-After"]) > 0
        assert ann.move("H5-B1")["moves"] == 1

        def review(code):
            return api.http.get(f"/api/tables/{code}/reviews/1", headers={"X-Player": code}).status_code

        codes = [server.plant(rules={"stock": 3}, seed=seed, play_out=9999).code for seed in range(40)]
        assert list(threads.map(review, codes)) == [200] * 40


def test_two_processes_give_one_review_and_one_history(tmp_path, postgres):
    database, key = postgres.new_database(), {"X-Player": "ann"}
    with (
        Server(tmp_path, database=database) as first,
        Server(tmp_path, database=database) as second,
        Api(first.url, headers=key) as here,
        Api(second.url, headers=key) as there,
        ThreadPoolExecutor() as threads,
    ):
        code = first.plant(
            ["Ann"], bots={1: "casual"}, players=["ann"], rules={"stock": 3}, play_out=999
        ).code
        reviews = list(threads.map(lambda api: accepted(api.seat(code).get("/reviews/1")), [here, there] * 2))
        assert reviews == reviews[:1] * 4
        game = accepted(there.http.get("/api/history"))["games"][0]
        assert game["review"]["luck"] == reviews[0]["sides"][0]["luck"]
        assert here.http.delete("/api/history").status_code == 204
        assert accepted(there.http.get("/api/history"))["games"] == []
        assert refusal(there.seat(code).get("/reviews/1")) in (
            (404, "no_such_table"),
            (404, "no_such_record"),
        )


def test_history_is_reviewed_in_steps_and_can_be_moved_exported_and_deleted(server, api):
    old, new = (f"key-{random.getrandbits(64)}" for _ in range(2))

    def ask(method, path, key, **body):
        return api.http.request(method, f"/api/history{path}", headers={"X-Player": key}, json=body or None)

    for seed in range(6):
        server.plant(["Ann"], bots={1: "casual"}, players=[old], rules={"stock": 1}, seed=seed, play_out=999)
    assert accepted(ask("GET", "", old))["unreviewed"] == 6
    assert [accepted(ask("POST", "/reviews", old))["unreviewed"] for _ in range(2)] == [1, 0]
    history = accepted(ask("GET", "", old))
    assert all(game["review"]["decisions"] >= game["review"]["mistakes"] for game in history["games"])

    assert accepted(ask("GET", "/export", new))["games"] == []
    assert ask("POST", "/merge", new, player=old).status_code == 204
    assert accepted(ask("GET", "", new)) == accepted(ask("GET", "", old)) == {**history, "linked": True}
    assert accepted(ask("POST", "/profile", old, name="Ann"))["name"] == "Ann"
    assert accepted(ask("POST", "/profile", new, puzzles={"2026-12-25": ["easy"]}))["name"] == "Ann"
    for day in ("today", "9999-99-99", "2026-02-30"):
        assert refusal(ask("POST", "/profile", new, puzzles={day: ["easy"]})) == (422, "bad_request")
    assert refusal(ask("POST", "/profile", new, name="x" * 41)) == (422, "bad_name")

    download = ask("GET", "/export", new)
    assert "attachment" in download.headers["Content-Disposition"]
    for listed, exported in zip(history["games"], download.json()["games"], strict=True):
        assert (0 in Game.from_record(exported.pop("record")).result.winners) == listed["won"]
        assert exported == listed

    assert ask("DELETE", "", new).status_code == 204
    assert accepted(ask("GET", "", new))["games"] == []
    assert refusal(api.seat(history["games"][0]["code"]).get()) == (404, "no_such_table")
    assert refusal(api.http.get("/api/history")) == (422, "bad_request")

    game = download.json()["games"][0]
    assert [accepted(ask("POST", "/games", new, **game))["added"] for _ in range(2)] == [True, False]
    assert refusal(ask("POST", "/games", new, **{**game, "finished": "never"})) == (422, "bad_request")
    again = api.seat(accepted(ask("GET", "", new))["games"][0]["code"])
    assert accepted(again.get("/records/1")) == game["record"]
    assert accepted(again.get("/reviews/1"))["seats"][0]["mistakes"] == game["review"]["mistakes"]


def test_bots_move_while_the_coach_is_stuck(tmp_path):
    stuck = "from skipbo._coach import hints; import time; "
    stuck += "hints.hint = lambda *_: print('stuck', flush=True) or time.sleep(600)"
    with (
        Server(tmp_path, program=(*SKIPBO[:2], f"{stuck}; {SKIPBO[2]}")) as server,
        Api(server.url) as api,
        ThreadPoolExecutor(1) as thread,
    ):
        thread.submit(solo(server, api).post, "/hint")
        wait_for(lambda: "stuck" in server.output)
        (ann,) = api.seats(server.plant(["Ann"], bots={1: "expert"}, starter=1))
        assert ann.wait(lambda state: state["view"]["turn"] == 0)["moves"] > 0
        server.kill()
