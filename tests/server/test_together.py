import secrets

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Api, accepted, refusal
from tests.support.server import Server, with_timing


def games_of(api, key):
    return accepted(api.http.get("/api/games", headers={"X-Player": key}))["games"]


def test_a_retried_join_gives_the_same_seat_and_token_even_at_a_full_table(api):
    ann, key = api.create(), secrets.token_hex()
    first = api.seat(ann.code).do("/join", name="Ben", player=key)
    version = ann.do("/start")["version"]
    assert api.seat(ann.code).do("/join", name="Ben", player=key) == first
    assert ann.state()["version"] == version


def test_a_player_key_lists_unfinished_games_with_the_way_in(api):
    key = secrets.token_hex()
    older, newer, left = (api.create(player=key, bots={"1": "casual"}) for _ in range(3))
    newer.do("/start", starter=0)
    left.do("/leave")
    listed = [(game["code"], game["token"], game["phase"], game["names"]) for game in games_of(api, key)]
    assert listed == [
        (newer.code, newer.token, "playing", ["Ann", "Pip"]),
        (older.code, older.token, "lobby", ["Ann", "Pip"]),
    ]
    assert games_of(api, secrets.token_hex()) == []


def test_pass_and_play_shows_the_hand_of_whoever_is_to_move_and_mixes_with_others(api):
    key = secrets.token_hex()
    ann = api.create(player=key, rules={"players": 4}, bots={"3": "casual"})
    ben, remote = api.join(ann.code, player=key, guest=True), api.join(ann.code, "Cy")
    ann.do("/start", starter=0)
    with ann.live(more=[ben.token]) as tablet:
        assert [seat["present"] for seat in tablet.first["seats"]] == [True, True, False, True]
        for player in (ann, ben, remote):
            player.finish_turn()
        tablet.until(lambda state: state["view"]["turns"] == 4)
    assert {(state["view"]["turn"], state["seat"]) for state in tablet.states} == {
        (0, 0),
        (1, 1),
        (2, 1),
        (3, 1),
    }


def test_the_host_gives_back_a_lost_seat_but_not_one_in_use(api, server):
    ann, ben = api.seats(server.plant())
    assert refusal(ben.post("/seats/0/token")) == (403, "not_host")
    assert refusal(ann.post("/seats/1/token")) == (409, "seat_in_use")  # A program may play without a socket.
    with ben.live():
        assert refusal(ann.post("/seats/1/token")) == (409, "seat_in_use")
    ann.wait(lambda state: not state["seats"][1]["present"])
    assert refusal(ann.post("/seats/1/token")) == (409, "seat_in_use")  # He may only be reloading.


def test_a_seat_that_is_given_back_is_announced_and_its_old_device_is_shut_out(tmp_path):
    key = secrets.token_hex()
    with Server(tmp_path, program=with_timing(absence=0)) as server, Api(server.url) as api:
        ann, lost = api.seats(server.plant(players=[None, key]))
        assert api.seat(ann.code, ann.do("/seats/1/token")["token"]).state()["seat"] == 1
        [line] = accepted(ann.get("/log"))["chat"]
        assert (line["name"], line["text"]) == ("Ann", "I have given seat 2 to a new device.")
        assert refusal(lost.get()) == (401, "bad_token")
        assert refusal(lost.post("/join", name="Ben", player=key)) == (409, "table_full")
        assert games_of(api, key) == []
        assert (lost.do("/take-back")["seat"], len(games_of(api, key))) == (1, 1)


def test_a_line_of_chat_that_is_sent_again_is_said_once(api, server):
    ann, ben = api.seats(server.plant())
    for player, key in [(ann, "a"), (ben, "a"), (ann, "a"), (ann, "b")]:
        player.do("/chat", text="hi", key=key)
    assert [line["name"] for line in accepted(ann.get("/log"))["chat"]] == ["Ann", "Ben", "Ann"]


def test_a_table_can_be_made_and_dealt_in_one_step_or_not_at_all(api):
    key = secrets.token_hex()
    answer = api.http.post("/api/tables", json={"name": "Ann", "player": key, "deal": True})
    assert (refusal(answer), games_of(api, key)) == ((409, "seats_open"), [])
    api.create(player=key, deal=True, bots={"1": "beginner"}, starter=0, rules={"preset": "classic"})
    [game] = games_of(api, key)
    assert [game[name] for name in ("phase", "preset", "bots", "stocks")] == [
        "playing",
        "classic",
        [None, "beginner"],
        [30, 30],
    ]


def test_a_removed_player_goes_on_as_a_watcher(api):
    ann = api.create()
    with api.join(ann.code).live() as page:
        ann.patch(seats=[{"id": page.first["seats"][0]["id"]}, {"bot": "casual"}])
        ann.do("/start")
        state = page.until(lambda state: state["view"])
    assert (state["seat"], state["view"]["hand"], state["watchers"]) == (None, [], 1)


def test_chat_reaches_everyone_as_it_was_typed(api, server):
    ann, ben = api.seats(server.plant())
    text = '<img src=x onerror="alert(1)"> שלום 🎉'
    with api.seat(ann.code).live() as watcher:
        ben.do("/chat", text=text)
        ann.do("/chat", reaction="clap")
        said = [watcher.next()["said"], watcher.next()["said"]]
    assert [(line["name"], line["text"], line["reaction"]) for line in said] == [
        ("Ben", text, None),
        ("Ann", None, "clap"),
    ]
    assert accepted(ann.get("/log"))["chat"] == said
    assert len({state["version"] for state in watcher.states}) == 1
    assert refusal(api.seat(ann.code).post("/chat", text="hi")) == (401, "token_needed")


def test_any_message_is_answered_with_the_state(api):
    with api.create().live() as page:
        page.socket.send("{}")
        assert page.next() == page.first


@pytest.mark.parametrize(
    ("code", "hello", "closed"),
    [
        (None, '{"token": "wrong"}', (4401, "bad_token")),
        ("AAAAAA", '{"token": null}', (4404, "no_such_table")),
        (None, "[" * 2000, (4422, "bad_request")),
        (None, b"\xff", (4422, "bad_request")),
    ],
    ids=["token", "table", "nesting", "bytes"],
)
def test_a_socket_says_why_it_closes(api, code, hello, closed):
    with (
        api.seat(code or api.create().code).open_socket() as socket,
        pytest.raises(ConnectionClosed) as caught,
    ):
        socket.send(hello)
        socket.recv()
    assert (caught.value.rcvd.code, caught.value.rcvd.reason) == closed


def test_info_holds_the_presets_and_a_qr_code_can_be_drawn(api):
    info = accepted(api.http.get("/api/info"))
    assert [info["presets"]["classic"][players]["stock"] for players in "25"] == [30, 20]
    assert info["bots"][:3] == ["novice", "beginner", "casual"]
    for text in ("http://192.168.1.2:7526/t/ACDEFH#token", "🎉" * 300):
        drawing = api.http.post("/api/qr", json={"text": text})
        assert (drawing.headers["content-type"], drawing.text[:4]) == ("image/svg+xml", "<svg")
