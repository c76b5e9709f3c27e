"""Plays over HTTP and the socket as any client would."""

import json
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from skipbo._bots.levels import make_bot
from skipbo._engine.view import View
from tests.support.server import PATIENCE, wait_for


def good_move(state):
    return str(make_bot("casual").choose(View.from_dict(state["view"])))


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def accepted(answer):
    assert answer.is_success, (answer.status_code, answer.text)
    return answer.json()


class Api:
    """`tls` is an SSL context, for an https address."""

    def __init__(self, url, tls=None, headers=None):
        self.url, self.tls = url, tls
        self.http = httpx.Client(
            base_url=url, timeout=PATIENCE, trust_env=False, verify=tls or False, headers=headers
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()

    def create(self, name="Ann", **body):
        answer = accepted(self.http.post("/api/tables", json={"name": name, **body}))
        return self.seat(answer["code"], answer["token"])

    def join(self, code, name="Ben", **body):
        answer = accepted(self.seat(code).post("/join", name=name, **body))
        return self.seat(code, answer["token"])

    def seat(self, code, token=None):
        return Player(self, code, token)

    def seats(self, planted):
        return [self.seat(planted.code, token) for _, token in sorted(planted.tokens.items())]


class Player:
    """Someone at a table; a watcher if there is no token."""

    def __init__(self, api, code, token):
        self.api, self.code, self.token = api, code, token

    def request(self, method, path="", body=None):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.api.http.request(method, f"/api/tables/{self.code}{path}", json=body, headers=headers)

    def get(self, path=""):
        return self.request("GET", path)

    def post(self, path, **body):
        return self.request("POST", path, body)

    def patch(self, **body):
        return self.request("PATCH", "", body)

    def state(self):
        return accepted(self.get())

    def do(self, path, **body):
        return accepted(self.post(path, **body))

    def move(self, move=None):
        state = self.state()
        return self.do("/moves", version=state["version"], move=move or good_move(state))

    def wait(self, condition):
        return wait_for(lambda: state if condition(state := self.state()) else None, "a state")

    def finish_turn(self):
        state = self.state()
        while state["view"]["legal"]:
            state = self.do("/moves", version=state["version"], move=good_move(state))
        return state

    def open_socket(self, **options):
        url = f"{self.api.url.replace('http', 'ws', 1)}/api/tables/{self.code}/live"
        return connect(
            url, ssl=self.api.tls, proxy=None, open_timeout=PATIENCE, **{"max_queue": None, **options}
        )

    @contextmanager
    def live(self, more=(), **options):
        """The socket, once its first state has come."""
        with self.open_socket(**options) as socket:
            socket.send(json.dumps({"token": self.token, **({"more": list(more)} if more else {})}))
            yield Live(socket)


class Live:
    def __init__(self, socket):
        self.socket = socket
        self.states = []
        self.first = self.next()

    def next(self):
        self.states.append(json.loads(self.socket.recv(PATIENCE)))
        return self.states[-1]

    def until(self, condition):
        """The first state that fits, from the last one read onwards."""
        while not condition(self.states[-1]):
            self.next()
        return self.states[-1]


def finish_round(*players):
    """Play these people's turns, and wait for the bots', until the round has a result."""
    by_seat = {player.state()["seat"]: player for player in players}
    while True:
        state = players[0].wait(lambda state: state["result"] or state["view"]["turn"] in by_seat)
        if state["result"]:
            return state
        by_seat[state["view"]["turn"]].finish_turn()
