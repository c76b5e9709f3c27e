"""Ways in which other online card games have let their players down, as far as the server has a part."""

import pytest
from websockets.exceptions import ConnectionClosed

from skipbo._server.assets import Assets
from tests.support.client import Api, accepted, finish_round, refusal
from tests.support.positions import position


def test_an_illegal_move_says_why_and_changes_nothing(api, server):
    ann, _ = api.seats(server.plant(position=position("classic", building="1|5", hand="2 9")))
    before = ann.state()
    answer = ann.post("/moves", version=before["version"], move="H2-B2")
    assert answer.status_code == 422
    assert answer.json() == {
        "code": "pile_needs",
        "message": "Pile 2 needs a 6.",
        "params": {"pile": 2, "needs": 6},
    }
    assert ann.state() == before


def test_a_round_ends_although_the_draw_pile_has_run_out(api, server):
    start = position("classic", draw="", hand="7 8", hand1="7 W", turns=2)
    (ann,) = api.seats(server.plant(["Ann"], bots={1: "casual"}, position=start))
    assert finish_round(ann)["result"]["blocked"]


def test_a_lobby_outlives_its_connections(api):
    ann = api.create()
    with api.seat(ann.code).live() as watcher:
        with ann.live():
            watcher.until(lambda state: state["seats"][0]["present"])
        watcher.until(lambda state: not state["seats"][0]["present"])
    api.join(ann.code)
    assert ann.do("/start")["phase"] == "playing"


def test_the_others_play_on_when_the_host_leaves_and_the_seat_can_be_taken_back(api, server):
    ann, ben = api.seats(server.plant())
    with ben.live() as page:
        ann.do("/leave")
        state = page.until(lambda state: state["view"]["turn"] == 1)
    assert (state["host"], state["seats"][0]["stand_in"]) == (1, True)
    assert not ann.do("/seats/0/stand-in", on=False)["seats"][0]["left"]
    ben.finish_turn()
    assert ann.move()["event"]["seat"] == 0


def test_the_host_hands_an_idle_seat_to_a_bot(api, server):
    ann, ben = api.seats(server.plant(starter=1))
    assert ann.do("/seats/1/stand-in", on=True)["seats"][1]["stand_in"]
    ann.wait(lambda state: state["view"]["turn"] == 0)
    with ben.live() as page:
        page.until(lambda state: not state["seats"][1]["stand_in"])


def test_reconnecting_brings_the_moves_made_meanwhile(api, server):
    ann, ben = api.seats(server.plant())
    with ben.live() as page:
        assert page.first["view"]["legal"] == []
    ended_turn = ann.finish_turn()
    with ben.live() as page:
        assert (page.first["version"], bool(page.first["view"]["legal"])) == (ended_turn["version"], True)
    assert len(accepted(ben.get("/log"))["events"]) == ended_turn["moves"]


def test_a_seat_follows_its_token_in_any_number_of_tabs_and_through_a_reordering(api):
    ann = api.create()
    ben = api.join(ann.code)
    with ben.live() as first_tab, ben.live() as second_tab:
        ann.patch(seats=[{"id": seat["id"]} for seat in reversed(ann.state()["seats"])])
        ann.do("/start", starter=0)
        moved = ben.move()
        for tab in (first_tab, second_tab):
            state = tab.until(lambda state: state["event"])
            assert (state["seat"], state["view"]) == (0, moved["view"])


def test_a_restart_loses_no_lobby_solo_game_rematch_offer_or_bots_turn(own_server):
    with Api(own_server.url) as api:
        waiting, solo = api.create(), api.create(bots={"1": "casual"}, player="key")
        solo.do("/start", starter=0)
        solo.move()
        ann, ben = api.seats(own_server.plant(rules={"stock": 1}, play_out=999))
        with ben.live() as page:
            ann.do("/next")
            solo.wait(lambda state: state["view"]["turn"] == 0)
            before = [player.state() for player in (waiting, solo, ann)]
            own_server.kill()
            with pytest.raises(ConnectionClosed):
                page.until(lambda state: False)
        (left_waiting,) = api.seats(own_server.plant(["Ann"], bots={1: "casual"}, starter=1))
        own_server.start()
        with ben.live():
            assert [player.state() for player in (waiting, solo, ann)] == before
            assert before[2]["seats"][0]["ready"]
            assert ben.do("/next")["deal"] == 2
        with left_waiting.live() as page:
            assert page.until(lambda state: state["view"]["legal"])["moves"] > 0


def test_an_upgrade_never_mixes_old_and_new_scripts(api, tmp_path):
    build = api.http.get("/api/info").json()["build"]
    for address, root in [("/", "./"), ("/t/ACDEFH", "../"), ("/p/history", "../")]:
        page = api.http.get(address)
        assert (page.headers["cache-control"], "{{" in page.text) == ("no-cache", False)
        assert f'"{root}' in page.text
        assert f"static/{build}/" in page.text
    script = api.http.get(f"/static/{build}/main.js")
    assert "immutable" in script.headers["cache-control"]
    assert (script.headers["content-encoding"], script.headers["content-type"][:15]) == (
        "gzip",
        "text/javascript",
    )
    assert refusal(api.http.get("/static/0123456789ab/main.js")) == (404, "not_found")
    assert api.create().state()["build"] == build

    (tmp_path / "main.js").write_text("old")
    old = Assets(tmp_path).build
    (tmp_path / "main.js").write_text("new")
    assert Assets(tmp_path).build != old
