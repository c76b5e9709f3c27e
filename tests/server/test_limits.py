import itertools
import json
import socket
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from skipbo._app.limits import CONNECTIONS, Allowance
from skipbo._server import limits
from skipbo._tables.errors import TooFastError
from tests.support.client import Api, accepted, refusal
from tests.support.server import PATIENCE, SKIPBO, Server

JSON = {"Content-Type": "application/json"}
_households = (f"192.0.2.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), rate_limit=True) as running:
        yield running


@pytest.fixture
def household(limited):
    """A client with an address of its own, as a proxy on loopback would report it."""
    with Api(limited.url, headers={"X-Forwarded-For": next(_households)}) as api:
        yield api


def first_refusal(ask, most):
    for count in range(most):
        if (answer := ask()).status_code == 429:
            assert int(answer.headers["retry-after"]) == answer.json()["params"]["retry_after"] > 0
            return count, answer.json()["code"]
    raise AssertionError("it was never refused")


def test_a_body_may_be_large_but_no_larger(api):
    body = json.dumps({"name": "Ann"}).ljust(limits.BODY_BYTES).encode()
    assert api.http.post("/api/tables", content=body, headers=JSON).status_code == 201
    for content in (body + b" ", iter([body, b" "])):  # with its length declared, and without
        assert refusal(api.http.post("/api/tables", content=content, headers=JSON)) == (413, "too_large")


@pytest.mark.parametrize(
    "body",
    [
        b"[" * 60_000,
        b'{"name": ' + b"9" * 60_000 + b"}",
        b"\xff\xfe\xff",
        b"{",
        b'"\\' * 20_000 + b"[" * 20,
        b"",
    ],
    ids=["nesting", "number", "encoding", "unfinished", "escapes", "empty"],
)
def test_malformed_bodies_are_refused(api, body):
    assert refusal(api.http.post("/api/tables", content=body, headers=JSON)) == (422, "bad_request")


def test_brackets_in_text_are_not_nesting_and_text_has_its_limits(api):
    ann = api.create("[" * 40)
    assert ann.do("/chat", text='"{' * 250)["said"]["text"] == '"{' * 250
    assert refusal(ann.post("/chat", text="a" * 501)) == (422, "bad_chat")
    assert refusal(ann.post("/join", name="a" * 41)) == (422, "bad_name")


@pytest.mark.parametrize("count", [1, 40])
def test_a_head_may_be_large_but_no_larger(api, count):
    def status(size):
        return api.http.get(
            "/healthz", headers={f"X-{n}": "a" * (size // count) for n in range(count)}
        ).status_code

    assert [status(size) for size in (30_000, 33_000, 120_000)] == [200, 400, 400]
    assert api.http.get("/healthz?" + "a" * 33_000).status_code == 400


@pytest.mark.parametrize(
    ("path", "body", "most"),
    [
        ("/api/qr", lambda size: {"text": "x" * size}, 300),
        ("/api/tables", lambda size: {"name": "Ann", "target": size}, 10_000),
        ("/api/tables", lambda size: {"name": "Ann", "player": "k" * size}, 200),
        ("/api/tables", lambda size: {"name": "a" * size}, 40),
        (
            "/api/tables",
            lambda size: {"name": "Ann", "x": json.loads("[" * (size - 1) + "]" * (size - 1))},
            16,
        ),
    ],
    ids=["QR text", "target", "player key", "name", "nesting"],
)
def test_a_value_may_reach_its_limit_but_not_pass_it(api, path, body, most):
    assert api.http.post(path, json=body(most)).is_success
    assert api.http.post(path, json=body(most + 1)).status_code == 422


def test_the_thirty_newest_games_are_listed(api):
    codes = [api.create(player="a busy player").code for _ in range(31)]
    games = accepted(api.http.get("/api/games", headers={"X-Player": "a busy player"}))["games"]
    assert [game["code"] for game in games] == codes[:0:-1]


def test_a_player_whose_socket_answers_no_ping_is_away(tmp_path):
    hasty = f"from skipbo._server import limits; limits.PING_SECONDS = 1; {SKIPBO[2]}"
    with Server(tmp_path, program=(*SKIPBO[:2], hasty)) as server, Api(server.url) as api:
        ann, ben = api.seats(server.plant())
        with ben.live(max_queue=1, close_timeout=0) as asleep:
            for _ in range(3):  # With its queue full, it reads nothing more.
                asleep.socket.send("{}")
            ann.wait(lambda state: not state["seats"][1]["present"])


def test_endless_headers_are_cut_off(server):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as raw:
        raw.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\nX-Long: " + b"a" * limits.HEAD_BYTES)
        assert raw.recv(100).startswith(b"HTTP/1.1 400")


def test_connections_that_say_nothing_or_stop_halfway_are_closed(tmp_path):
    hasty = "from skipbo._server import limits; "
    hasty += "limits.IDLE_SECONDS = limits.BODY_SECONDS = limits.FIRST_MESSAGE_SECONDS = 2"
    head = b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n"
    with Server(tmp_path, program=(*SKIPBO[:2], f"{hasty}; {SKIPBO[2]}")) as server, ExitStack() as stack:
        stalled = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE)) for _ in "123"
        ]
        stalled[1].sendall(head)
        stalled[2].sendall(head + b"\r\n{")
        silent = stack.enter_context(stack.enter_context(Api(server.url)).seat("AAAAAA").open_socket())
        assert [raw.recv(12) for raw in stalled] == [b""] * 3
        with pytest.raises(ConnectionClosed, match="4408"):
            silent.recv()


def test_a_large_message_closes_the_socket(api):
    with api.create().live() as page, pytest.raises(ConnectionClosed) as caught:
        page.socket.send(" " * (limits.MESSAGE_BYTES + 1))
        page.next()
    assert caught.value.rcvd.code == 1009


def test_a_socket_that_stops_reading_is_dropped_and_holds_nobody_up(api, server):
    ann, ben = api.seats(server.plant())
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", server.port))
    with ben.live(sock=narrow, max_queue=1, close_timeout=0) as stuck:
        while ann.do("/chat", text="still here")["seats"][1]["present"]:
            with suppress(ConnectionClosed):
                for _ in range(100):  # Each asks for a state, until every buffer on the way is full.
                    stuck.socket.send("{}")
        assert ann.move()["moves"] == 1
        narrow.shutdown(socket.SHUT_RDWR)


def test_new_tables_are_limited_by_address(household, limited):
    count, code = first_refusal(lambda: household.http.post("/api/tables", json={"name": "Ann"}), 300)
    assert (count >= 200, code) == (True, "too_many_tables")
    with Api(limited.url) as neighbour:
        assert neighbour.create().state()["seat"] == 0


def test_after_too_many_guesses_only_a_seat_s_token_finds_a_table(household):
    ann = household.create()
    count, code = first_refusal(household.seat("AAAAAA").get, 100)
    assert (count >= 60, code) == (True, "too_many_guesses")
    for _ in range(5):  # A guess is earned back now and then, so try again if one just was.
        first_refusal(household.seat("AAAAAA").get, 5)
        right_code = [household.seat(ann.code).get(), household.seat(ann.code, "wrong").get()]
        right_code.append(household.seat(ann.code, "wrong").post("/join", name="Eve", player=5))
        if all(answer.status_code == 429 for answer in right_code):
            break
    else:
        pytest.fail("a right code could be told from a wrong one")
    assert ann.state()["seat"] == 0


def test_chat_is_limited_by_seat(household):
    ann = household.create()
    assert first_refusal(lambda: ann.post("/chat", reaction="wow"), 200)[0] >= 20
    assert household.join(ann.code).do("/chat", text="calm down")["said"]


def test_requests_are_limited_by_address(household):
    count, code = first_refusal(lambda: household.http.post("/api/qr", json={"text": "x"}), 2000)
    assert (count >= 90, code) == (True, "too_fast")
    assert accepted(household.http.get("/healthz"))


def test_connections_are_limited_by_address(household):
    ann = household.create()
    headers = {"X-Forwarded-For": household.http.headers["X-Forwarded-For"]}
    with ExitStack() as stack:
        for _ in range(CONNECTIONS):
            stack.enter_context(ann.live(additional_headers=headers))
        with ann.open_socket(additional_headers=headers) as extra, pytest.raises(ConnectionClosed) as caught:
            extra.recv()
        assert (caught.value.rcvd.code, caught.value.rcvd.reason) == (4429, "too_many_connections")


def test_an_allowance_refills_at_its_rate_and_no_further_than_its_burst():
    now = 0
    allowance = Allowance("too_fast", "Too fast.", burst=4, per_second=2, clock=lambda: now)

    def spend_all():
        for count in range(99):
            try:
                allowance.spend("a family")
            except TooFastError:
                return count
        return None

    spent = []
    for now in (0, 1, 1000):  # noqa: B007
        spent.append(spend_all())
    assert spent == [4, 2, 4]


def test_an_ipv6_household_is_one_client():
    hosts = ["2001:db8::1", "2001:db8::2", "2001:db8:1::1", "::ffff:192.0.2.1", "192.0.2.1"]
    first, second, other, mapped, plain = (limits.address_of({"client": (host, 1)}) for host in hosts)
    assert first == second != other
    assert mapped == plain


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "Send a JSON object"),
        (b"[]", "Send a JSON object"),
        (b'{"name": "Ann",}', "not JSON at line 1, column"),
        ('{"name": "Zoë"}'.encode("cp1252"), "in UTF-8"),
    ],
)
def test_a_body_that_cannot_be_read_is_refused_with_the_cause(api, body, cause):
    answer = api.http.post("/api/tables", content=body, headers=JSON)
    assert refusal(answer) == (422, "bad_request")
    assert cause in answer.json()["message"]


def test_a_move_needs_no_content_type_and_only_long_answers_are_compressed(api, server):
    ann = api.create(bots={"1": "beginner"}, starter=0, deal=True)
    state = accepted(ann.get(""))
    body = json.dumps({"version": state["version"], "move": state["view"]["legal"][0]})
    headers = {"Authorization": f"Bearer {ann.token}"}
    moved = api.http.post(f"/api/tables/{ann.code}/moves", content=body, headers=headers)
    assert (accepted(moved)["moves"], moved.headers.get("content-encoding")) == (1, None)
    replay = api.seat(server.plant(play_out=9999).code).get("/replays/1")
    assert replay.headers["content-encoding"] == "gzip"
