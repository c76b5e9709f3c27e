"""An open page that plays by itself, reconnects after anything, and notes all that it is told."""

import json
import threading
from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException

from skipbo._engine.game import Game
from tests.support.client import Api, accepted, good_move

_DROPPED = (OSError, EOFError, WebSocketException, httpx.TransportError)
_TEMPORARY = (409, 502, 503, 504)


class Autoplayer(threading.Thread):
    def __init__(self, url, code, token, tls=None):
        super().__init__(daemon=True)
        self.player = Api(url, tls).seat(code, token)
        self.state = None
        self.told = set()  # (deal, the move's number, the move), from answers and the socket
        self.sent = set()
        self.surprises = []
        self.last_deal = None  # Set it to wait at the end of that round.
        self._stopping = threading.Event()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self.player.api.http.close()

    def stop(self):
        self._stopping.set()
        self.join()

    def run(self):
        while not self._stopping.wait(0.03):
            with suppress(*_DROPPED), self.player.open_socket(close_timeout=1) as socket:
                socket.send(json.dumps({"token": self.player.token}))
                self._play(socket)

    def _play(self, socket):
        """Acts on the socket's news alone, so that news which never comes stalls the table and the test."""
        done = None
        self._note(socket.recv())
        while not self._stopping.is_set():
            try:
                self._note(socket.recv(0 if done != self.state["version"] else 0.05))
            except TimeoutError:
                if done != self.state["version"]:
                    done = self.state["version"] if self._act(self.state) else None

    def _act(self, state):
        if state["view"]["legal"]:
            move = good_move(state)
            self.sent.add((state["deal"], state["moves"] + 1, move))
            answer = self.player.post("/moves", version=state["version"], move=move)
        elif state["phase"] != "between":
            return True
        elif self.last_deal is None or state["deal"] < self.last_deal:
            answer = self.player.post("/next", deal=state["deal"])
        else:
            return self._stopping.wait(0.02)
        if answer.is_success:
            self._note_move(answer.json())
            return True
        if answer.status_code not in _TEMPORARY:
            self.surprises.append(answer.text)
        return self._stopping.wait(0.05)

    def _note(self, message):
        self.state = json.loads(message)
        self._note_move(self.state)

    def _note_move(self, state):
        if state["event"]:
            self.told.add((state["deal"], state["moves"], state["event"]["move"]))


def check_nothing_lost_or_doubled(autoplayer):
    """The stored game has every move that the page was told of, and none of its own that it did not send."""
    player = autoplayer.player
    assert autoplayer.surprises == []
    seat, log = player.state()["seat"], accepted(player.get("/log"))
    stored = {
        (log["deal"], number, event["move"]): event["seat"] for number, event in enumerate(log["events"], 1)
    }
    for deal in range(1, log["deal"]):
        record = accepted(player.get(f"/records/{deal}"))
        game = Game.from_record({**record, "moves": []})
        for number, move in enumerate(record["moves"], 1):
            stored[deal, number, move] = game.turn
            game.play(move)
    assert autoplayer.told
    assert autoplayer.told <= stored.keys()
    assert {move for move, mover in stored.items() if mover == seat} <= autoplayer.sent
