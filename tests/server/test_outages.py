"""A PostgreSQL that freezes, or comes back with less than it had."""

import signal
import time
from contextlib import contextmanager

import psutil
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Api, good_move, refusal
from tests.support.postgres import Postgres
from tests.support.server import Server, wait_for

pytestmark = pytest.mark.postgres


@pytest.fixture(scope="module")
def own_postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def site(own_postgres, tmp_path):
    with Server(tmp_path, database=own_postgres.new_database()) as server, Api(server.url) as api:
        yield server, api


@contextmanager
def frozen(postgres, *, new_connections_work=False):
    main = psutil.Process(postgres.process.pid)
    if new_connections_work:
        with psycopg.connect(postgres.url()) as database:
            others = "backend_type = 'client backend' AND pid <> pg_backend_pid()"
            rows = database.execute(f"SELECT pid FROM pg_stat_activity WHERE {others}").fetchall()
        processes = [psutil.Process(pid) for (pid,) in rows]
    else:
        processes = [main, *main.children()]
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


def test_a_frozen_database_gets_refusals_and_play_resumes_by_itself(own_postgres, site):
    server, api = site
    ann, ben = api.seats(server.plant())
    with ben.live() as page:
        state = ann.state()
        with frozen(own_postgres):
            move = ann.post("/moves", version=state["version"], move=good_move(state))
            answers = [
                move,
                api.http.get("/readyz"),
                ann.get(),
                api.http.post("/api/tables", json={"name": "A"}),
            ]
            assert {refusal(answer) for answer in answers} == {(503, "storage_unavailable")}
            assert api.http.get("/healthz").status_code == 200
        wait_for(lambda: api.http.get("/readyz").is_success and ann.get().is_success)
        moved = ann.move()
        page.until(lambda state: state["version"] == moved["version"])


def test_connections_that_never_answer_again_are_replaced(own_postgres, site):
    server, api = site
    ann, ben = api.seats(server.plant())
    state = ann.state()
    with (
        Server(server.data, database=server.database) as other,
        Api(other.url) as elsewhere,
        ben.live() as page,
        frozen(own_postgres, new_connections_work=True),
    ):
        ann, move = elsewhere.seat(ann.code, ann.token), good_move(state)
        wait_for(lambda: ann.post("/moves", version=state["version"], move=move).status_code != 503)
        page.until(lambda state: state["moves"] == 1)


def test_the_server_stops_while_the_database_is_frozen(own_postgres, site):
    server, api = site
    (ann,) = api.seats(server.plant(["Ann"], bots={1: "casual"}))
    with ann.live(), frozen(own_postgres):
        time.sleep(1.5)  # until a heartbeat is waiting for the database
        assert server.stop(signal.SIGTERM) == 0


@pytest.mark.parametrize("overtaken", [False, True], ids=["behind", "behind and then ahead"])
def test_when_the_database_has_lost_its_last_commits_the_table_follows_it_back(site, overtaken):
    server, api = site
    table = server.plant()
    ann, ben = api.seats(table)
    before = ann.state()
    with ben.live() as page:
        ann.do("/chat", text="lost")
        ann.do("/chat", text="lost too")
        state = ann.move()
        with psycopg.connect(server.database) as database:
            last = database.execute("SELECT max(seq) FROM entries").fetchone()[0]
            database.execute("DELETE FROM entries WHERE seq > %s", [last - 3])
            for seq in range(last - 2, last + 1) if overtaken else ():
                line = '{"seat": 1, "name": "Ben", "text": "hi", "reaction": null}'
                database.execute(
                    "INSERT INTO entries VALUES (%s, %s, 'chat', 1, %s)", [table.code, seq, line]
                )
        mover = (ann, ben)[state["view"]["turn"]]
        own = state if mover is ann else page.until(lambda seen: seen["version"] == state["version"])
        assert refusal(mover.post("/moves", version=own["version"], move=good_move(own))) == (
            409,
            "stale_version",
        )
        with pytest.raises(ConnectionClosed, match="4408"):
            page.until(lambda _: False)
    with ben.live() as page:
        assert (page.first["version"], page.first["moves"]) == (before["version"], 0)
    moved = ann.move()
    server.restart()
    assert ann.state()["view"] == moved["view"]
