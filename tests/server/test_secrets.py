"""No hidden card, seed or token reaches anyone who should not have it."""

import json
import random
import secrets
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from skipbo._app.call import StateAnswer
from skipbo._engine.game import Game
from skipbo._engine.rules import Rules
from skipbo._tables.model.keys import digest
from tests.support.client import Api, accepted, finish_round, refusal
from tests.support.positions import with_hidden_cards_swapped

# Whoever adds a key has to come here, and think about what it gives away.
STATE_KEYS = """
    code version build phase seat host seats watchers rules target timer starter hints solo origin deal round
    scores sheet winners view result moves seed_hash seed helped can_undo can_take_back time_left event said
    owner preset previous rounds minutes scoring round_time_left duty title held opener
    round_paused rules_name smaller_search
"""
SEAT_KEYS = "id name bot face present stand_in left ready claimed missed resigned guarded unasked"
EVENT_KEYS = "seat move card value turned_up completed restarted shuffled drawn drawn_by"


def check_state(state, seat, record, secret_words):
    game = Game.from_record({**record, "moves": record["moves"][: state["moves"]]})
    truth = game.position()
    assert set(state) == set(STATE_KEYS.split()) == StateAnswer.__required_keys__
    assert all(set(other) == set(SEAT_KEYS.split()) for other in state["seats"])
    assert state["view"] == game.view(seat).to_dict()
    assert state["duty"] is None or state["view"]["legal"]  # It tells of a hand.
    assert state["view"]["hand"] == ([] if seat is None else truth["seats"][seat]["hand"])
    if event := state["event"]:
        assert set(event) == set(EVENT_KEYS.split())
        assert event["turned_up"] in (None, *(other["stock_top"] for other in state["view"]["seats"]))
        assert event["restarted"] in (
            None,
            *(pile["cards"][0] for pile in truth["building"] if pile["cards"]),
        )
        assert isinstance(event["drawn"], int)
    text = json.dumps(state)
    assert (record["seed"] in text) == (game.result is not None)
    assert not any(word in text for word in secret_words)


@pytest.mark.parametrize("rules", [{"preset": "classic", "stock": 6}, {"teams": True, "stock": 4}], ids=str)
def test_all_that_each_seat_is_sent_over_a_whole_round(api, rules):
    key = secrets.token_hex()
    ann = api.create(rules={**rules, "players": 4}, bots={"3": "casual"}, player=key)
    people = [ann, api.join(ann.code), api.join(ann.code, "Cy")]
    secret_words = [form for word in (key, *(p.token for p in people)) for form in (word, digest(word))]
    ann.do("/start")
    answers = []
    api.http.event_hooks["response"].append(lambda answer: answers.append((answer.request, answer.read())))
    with ExitStack() as stack:
        pages = [stack.enter_context(player.live()) for player in (*people, api.seat(ann.code))]
        finish_round(*people)
        for page in pages:
            page.until(lambda state: state["result"])
    api.http.event_hooks["response"].clear()

    record = accepted(ann.get("/records/1"))
    for seat, page in zip((0, 1, 2, None), pages, strict=True):
        assert {state["moves"] for state in page.states} == set(
            range(page.first["moves"], len(record["moves"]) + 1)
        )
        for state in page.states:
            check_state(state, seat, record, secret_words)
    seats = {f"Bearer {player.token}": seat for seat, player in enumerate(people)}
    for seat, body in {(seats[request.headers["authorization"]], body) for request, body in answers}:
        check_state(json.loads(body), seat, record, secret_words)
    events = [state["event"] for state in pages[0].states if state["event"]]
    assert accepted(ann.get("/log"))["events"][-len(events) :] == events


@pytest.mark.parametrize("seat", [0, 1, None])
def test_no_answer_or_error_changes_when_the_hidden_cards_do(api, server, seat):
    start = Game(Rules(), seed=3, starter=0).position()
    twin = with_hidden_cards_swapped(start, seat, random.Random(1))
    assert twin != start

    def everything_told(position):
        planted = server.plant(position=position)
        player = api.seat(planted.code, planted.tokens.get(seat))
        state = player.state()
        tries = [f"H{card}-D1" for card in range(1, 13)] + ["D1-B1", "PS-B1", "end"]
        answers = [player.post("/moves", version=state["version"], move=move) for move in tries]
        answers += [
            player.get("/log"),
            player.get("/records/1"),
            player.post("/undo", version=state["version"]),
        ]
        return {**state, "code": None, "seats": None}, [answer.text for answer in answers]

    assert everything_told(twin) == everything_told(start)


def test_tokens_keys_names_and_chat_stay_out_of_the_log_and_secrets_off_the_disk(api, server):
    key = secrets.token_hex()
    ann = api.create("Zebedee", player=key)
    ben = api.join(ann.code)
    with ben.live():
        ann.do("/chat", text="marmalade")
        assert key not in ann.post("/join", name=5, player=key).text
    disk = b"".join(path.read_bytes() for path in server.data.iterdir())
    assert digest(ann.token).encode() in disk
    assert not any(word.encode() in disk for word in (key, ann.token, ben.token))
    assert not any(word in server.output for word in (key, ann.token, ben.token, "Zebedee", "marmalade"))


@pytest.mark.parametrize("origin", ["https://elsewhere.test", "http://127.0.0.1:1", "null", "http://["])
def test_a_page_from_elsewhere_cannot_open_a_socket(api, origin):
    ann = api.create()
    with pytest.raises(InvalidStatus, match="403"), ann.live(origin=origin):
        pass
    with ann.live(origin=api.url) as page:
        assert page.first["seat"] == 0


def test_on_loopback_only_known_names_are_answered(server):
    def answer(name):
        with Api(server.url, headers={"Host": name}) as api:
            return api.http.get("/api/info")

    assert all(answer(name).is_success for name in ("localhost:1", "[::1]:7526", "SKIPBO.test"))
    for name in ("elsewhere.test", "127.0.0.1.elsewhere.test", "["):
        assert refusal(answer(name)) == (400, "bad_host")


def test_a_form_from_another_site_cannot_make_a_table(api):
    answer = api.http.post("/api/tables", content='{"name": "Ann"}', headers={"Content-Type": "text/plain"})
    assert refusal(answer) == (422, "bad_request")


@pytest.mark.parametrize("address", ["/", "/api/info", "/nothing"])
def test_every_answer_has_a_strict_content_security_policy(api, address):
    headers = api.http.get(address).headers
    policy = headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; ") and policy.endswith("; frame-ancestors 'none'")
    assert "script-src 'self';" in policy if address == "/" else policy.count("-src") == 1
    assert not any(loose in policy for loose in ("unsafe", "*", "http"))
    assert (headers["x-content-type-options"], headers["referrer-policy"]) == ("nosniff", "no-referrer")
