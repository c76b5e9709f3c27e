import hashlib

import pytest

from skipbo._engine.game import Game
from tests.support.client import accepted, finish_round, good_move, refusal


@pytest.mark.parametrize("preset", ["open", "classic"])
def test_a_solo_round_can_be_played_to_its_end_and_checked(api, preset):
    ann = api.create(
        rules={"preset": preset, "players": 3, "stock": 5}, bots={"1": "beginner", "2": "casual"}
    )
    assert ann.state()["view"] is None
    dealt = ann.do("/start", starter=1)
    assert (dealt["round"], dealt["seed"], dealt["result"]) == (1, None, None)
    assert refusal(ann.get("/records/1")) == (404, "no_such_record")

    ended = finish_round(ann)

    assert hashlib.sha256(ended["seed"].encode()).hexdigest() == dealt["seed_hash"]
    download = api.seat(ann.code).get("/records/1")
    assert download.headers["content-disposition"] == f'attachment; filename="skipbo-{ann.code}-1.json"'
    record = download.json()
    assert (record["seed"], record["starter"], record["names"]) == (ended["seed"], 1, ["Ann", "Juno", "Pip"])
    replayed = Game.from_record(record)
    assert replayed.view(0).to_dict() == ended["view"]
    assert replayed.result.to_dict() == ended["result"]
    assert (ended["phase"], ended["winners"]) == ("over", ended["result"]["winners"])
    assert [event["move"] for event in accepted(ann.get("/log"))["events"]] == record["moves"]


def test_two_people_meet_and_see_each_others_moves(api):
    created = api.http.post("/api/tables", json={"name": "Ann"})
    assert (created.status_code, created.json()["seat"]) == (201, 0)
    ann = api.seat(created.json()["code"], created.json()["token"])
    with ann.live() as anns_page:
        ben = api.join(ann.code.lower())
        assert anns_page.next()["seats"][1]["name"] == "Ben"
        dealt = ann.do("/start", starter=1)
        assert (dealt["view"]["turn"], dealt["view"]["legal"]) == (1, [])
        moved = ben.move()
        seen = anns_page.until(lambda state: state["version"] == moved["version"])
    assert moved["version"] == dealt["version"] + 1
    assert (seen["seat"], seen["event"]) == (0, moved["event"])


def test_each_refusal_has_its_status_and_changes_nothing(api, server):
    ann, ben = api.seats(server.plant(rules={"preset": "classic"}))
    before = ann.state()
    version, move = before["version"], good_move(before)
    refusals = [
        (api.seat(ann.code).post("/moves", version=version, move=move), 401, "token_needed"),
        (api.seat(ann.code, "wrong").post("/moves", version=version, move=move), 401, "bad_token"),
        (api.seat(ann.code, "wrong").get(), 401, "bad_token"),
        (ben.post("/moves", version=version, move=move), 403, "not_your_turn"),
        (ben.post("/start"), 403, "not_host"),
        (api.seat("AAAAAA").get(), 404, "no_such_table"),
        (ann.get("/nothing"), 404, "not_found"),
        (ann.get("/moves"), 405, "method_not_allowed"),
        (ann.post("/moves", version=version - 1, move=move), 409, "stale_version"),
        (ann.post("/join", name="Cy"), 409, "table_full"),
        (ann.post("/start"), 409, "already_started"),
        (ann.post("/next"), 409, "round_not_over"),
        (ann.post("/moves", version=version, move="sideways"), 422, "bad_move"),
        (ann.post("/moves", version=version, move="end"), 422, "must_discard"),
        (ann.post("/moves", version=str(version), move=move), 422, "bad_request"),
    ]
    assert [refusal(answer) for answer, *_ in refusals] == [(status, code) for _, status, code in refusals]
    assert all(answer.json()["message"].endswith(".") for answer, *_ in refusals)
    assert ann.state() == before
