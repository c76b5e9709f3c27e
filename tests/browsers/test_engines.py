"""The game in Chromium, Firefox and WebKit."""

import signal
import time
from itertools import cycle

import pytest

from tests.support.browser_player import REACTION
from tests.support.client import good_move
from tests.support.positions import position
from tests.support.server import wait_for

NO_LONG_TIMERS = """() => {
  const start = setTimeout;
  window.setTimeout = (action, delay) => (delay > 2000 ? 0 : start(action, delay));
}"""


def play(phone, seat, move, how):
    version = seat.state()["version"]
    phone.play(move, version, how)
    seat.wait(lambda state: state["version"] > version)


@pytest.mark.parametrize("how", ["tap", "drag"])
def test_a_turn(server, api, phones, how):
    table = server.plant(position=position(building="4|6|8", hand="2 5 W", discards="3 7", turns=4))
    phone, ann = phones[0].open(table.link(0), "normal"), api.seats(table)[0]
    turn = ["H5-B1", "D1-B2", "S-B3", "HW-B4=7", "H2-D3"]
    for move in turn:
        play(phone, ann, move, how)
        time.sleep(REACTION * ("=" in move))
    assert [event["move"] for event in ann.get("/log").json()["events"]] == turn
    phone.sees(".expected", "Waiting for Ben")


def test_keys_typed_in_the_chat_reach_it_and_play_no_card(server, api, phones):
    table = server.plant(position=position(building="4", hand="5 9", turns=4))
    phone, ann = phones[0].open(table.link(0), "normal"), api.seats(table)[0]
    phone.press("Chat")
    phone.enter("11 quick words for us!")
    phone.sees(".chat li:not(.unsent)", "Ann 11 quick words for us!")
    assert [line["text"] for line in ann.get("/log").json()["chat"]] == ["11 quick words for us!"]
    assert ann.state()["moves"] == 0


# Playwright never lets a page be hidden.
@pytest.mark.parametrize("browser", ["firefox"], indirect=True)
def test_a_socket_that_died_while_the_page_was_hidden_is_noticed_at_once(own_server, phones):
    table = own_server.plant(position=position(building="4", hand="5 9", turns=4))
    phone = phones[0].open(table.link(0), "instant")
    phone.press("Chat")
    phone.window.run(NO_LONG_TIMERS)
    phone.enter("Back soon")
    phone.sees(".news", "Back soon")  # With this message the heartbeat has stopped for good.
    phone.sees(".chat li:not(.unsent)", "Back soon")
    own_server.process.send_signal(signal.SIGSTOP)
    phone.window.look_away_and_back()
    phone.sees(".expected", "Connection lost")
    own_server.process.send_signal(signal.SIGCONT)
    phone.sees(".expected", "Your turn")


@pytest.mark.parametrize("browser", ["firefox"], indirect=True)
def test_a_hidden_page_is_present_but_not_looking(server, api, phones):
    table = server.plant()
    ben = api.seats(table)[1]
    phone = phones[0].open(table.link(0), "instant")
    wait_for(lambda: ben.post("/nudge").json()["code"] == "already_looking")
    with phone.window.hidden():
        wait_for(lambda: ben.post("/nudge").json()["code"] == "cannot_nudge")
        assert ben.state()["seats"][0]["present"]
    wait_for(lambda: ben.post("/nudge").json()["code"] == "already_looking")


@pytest.mark.timeout(600)
def test_three_people_on_two_phones_play_a_match_and_chat(server, api, phones):
    # No round with such stocks gives 60 points, so there are at least two.
    table = server.plant(["Ann"], rules={"players": 3, "stock": 3}, target=60, deal=False)
    shared = phones[0].open(table.link(0), "instant")
    shared.press("Pass and play")
    shared.enter("Bea")
    shared.sees(".seating", "Bea")
    own = phones[1].open(table.link(), "instant")
    own.enter("Cy")
    shared.sees(".seating", "Cy")
    own.sees(".seating", "Cy")
    shared.press("Deal for 3 players")

    names, held = ["Ann", "Bea", "Cy"], [shared, shared, own]
    state = api.seat(table.code).wait(lambda state: state["view"])
    seats = [
        api.seat(table.code, phone.token(table.code, seat["id"]))
        for phone, seat in zip(held, state["seats"], strict=True)
    ]
    ways = cycle(["tap", "drag"])

    def play_turn(number):
        phone, seat = held[number], seats[number]
        if phone is shared:
            shared.sees("dialog[open]", f"Pass the device to {names[number]}.")
            assert shared.count(".held .card:not(.back)") == 0
            shared.press(f"I am {names[number]}: show my cards")
            time.sleep(REACTION)
        while not (state := seat.state())["result"] and state["view"]["turn"] == number:
            move = good_move(state)
            play(phone, seat, move, next(ways))
            time.sleep(REACTION * ("=" in move))
        return state

    def play_round():
        state = seats[0].wait(lambda state: not state["result"])
        while not state["result"]:
            state = play_turn(state["view"]["turn"])
        return state

    state = play_round()
    for phone in phones:
        phone.press("Close", "Chat")
    own.enter("Well played")
    shared.sees(".chat", "Cy Well played")
    shared.enter("Wait for the next one")
    shared.press("Bea")
    own.sees(".chat", "Bea Wait for the next one")
    for phone in phones:
        phone.press("Result")

    # The chat stays open beside the cards.
    while state["phase"] != "over":
        for phone in phones:
            phone.press("Next round")
        state = play_round()

    (winner,) = state["winners"]
    assert len(state["sheet"]) >= 2 and state["scores"][winner] >= 60
    shared.sees("dialog[open] h3", f"{names[winner]} wins the match!")
    own.sees("dialog[open] h3", "You win the match!" if winner == 2 else f"{names[winner]} wins the match!")
    for phone in phones:
        assert phone.text("dialog[open] tfoot td").split() == [str(score) for score in state["scores"]]
