"""Several server processes on one PostgreSQL database."""

import sqlite3
from contextlib import ExitStack, closing

import pytest

from skipbo._store.schema import metadata
from tests.support.autoplayer import Autoplayer, check_nothing_lost_or_doubled
from tests.support.client import Api, accepted, good_move, refusal
from tests.support.nginx import Nginx
from tests.support.postgres import PASSWORD, Postgres
from tests.support.server import Server, run_skipbo, wait_for


def started_together(stack, count, folder, database, *flags):
    servers = [stack.enter_context(closing(Server(folder, *flags, database=database))) for _ in range(count)]
    for server in servers:
        server.launch()
    return [server.wait_until_ready() for server in servers]


@pytest.mark.timeout(900)
def test_three_processes_behind_nginx_finish_every_table_through_kills_and_an_outage(tmp_path):
    with ExitStack() as stack:
        postgres, nginx = stack.enter_context(Postgres()), stack.enter_context(Nginx())
        servers = started_together(stack, 3, tmp_path, postgres.new_database(), "--public-url", nginx.url)
        nginx.serve(*servers)
        api = stack.enter_context(Api(nginx.url, nginx.tls))
        tables = [
            servers[0].plant(bots={2: "casual"}, rules={"stock": 3}, target=220, seed=n) for n in range(3)
        ]
        probe, _ = api.seats(servers[0].plant())
        pages = [
            Autoplayer(nginx.url, table.code, token, nginx.tls)
            for table in tables
            for token in table.tokens.values()
        ]

        def one_more_round(fault):
            """The fault strikes as a round begins, and the pages stop at its end until the next fault."""
            told = sum(len(page.told) for page in pages)
            deals = [
                page.state["deal"] + (page.state["phase"] == "between") if page.state else 1 for page in pages
            ]
            for page, deal in zip(pages, deals, strict=True):
                page.last_deal = deal
                if not page.is_alive():
                    stack.enter_context(page)
            wait_for(lambda: sum(len(page.told) for page in pages) > told + 6, "play")
            fault()
            for page in pages:
                wait_for(
                    lambda p=page: p.state and p.state["result"] and p.state["deal"] == p.last_deal,
                    "the round",
                )

        def outage():
            state = probe.state()
            postgres.crash()
            answer = probe.post("/moves", version=state["version"], move=good_move(state))
            assert refusal(answer) == refusal(api.http.get("/readyz")) == (503, "storage_unavailable")
            assert accepted(api.http.get("/healthz"))
            postgres.start()

        for server in servers:
            one_more_round(server.kill)  # The round has to end without it.
            server.start()
        one_more_round(outage)

        for page in pages:
            page.last_deal = None
        for page in pages:
            wait_for(lambda page=page: page.state["phase"] == "over", "the match")
        for page in pages:
            check_nothing_lost_or_doubled(page)
        assert probe.move()["moves"] == 1
        for server in servers:
            assert "Traceback" not in server.output
            assert PASSWORD not in server.output


def test_a_bot_s_turn_is_taken_up_when_its_process_dies(postgres, tmp_path):
    with ExitStack() as stack:
        doomed, survivor = started_together(stack, 2, tmp_path, postgres.new_database())
        table = doomed.plant(bots={2: "casual"}, rules={"stock": 30})
        ann, ben = stack.enter_context(Api(doomed.url)).seats(table)
        page = stack.enter_context(stack.enter_context(Api(survivor.url)).seats(table)[0].live())
        ben.do("/seats/1/stand-in", on=True)
        ann.do("/seats/0/stand-in", on=True)  # Now bots play every seat, and `doomed` has the head start.
        page.until(lambda state: state["moves"] >= 3)
        doomed.kill()
        last = page.until(lambda state: state["result"])
    assert [state["moves"] for state in page.states if state["event"]] == list(range(1, last["moves"] + 1))


def test_migrate_copies_a_folder_whole_and_its_tokens_still_work(own_server, postgres, tmp_path):
    url = postgres.new_database()
    command = ("migrate", "--data", own_server.data, "--database", url)
    playing = own_server.plant(["Zoë", "李明"], players=["key"], play_out=30)
    finished = own_server.plant(rules={"stock": 1}, play_out=999)

    def everything(server):
        with Api(server.url) as api:
            seats = [*api.seats(playing), *api.seats(finished)]
            answers = [seat.get(path) for seat in seats for path in ("", "/log", "/records/1")]
            return [
                answer.json()
                for answer in (*answers, api.http.get("/api/games", headers={"X-Player": "key"}))
            ]

    before = everything(own_server)
    assert "already using" in run_skipbo(*command).stderr
    own_server.stop()
    with closing(sqlite3.connect(own_server.data / "skipbo.db")) as old:
        rows = sum(old.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in metadata.tables)

    assert run_skipbo(*command).stdout == f"Copied and checked {rows} rows (tables: 2, finished rounds: 1).\n"
    again = run_skipbo(*command)
    assert (again.returncode, "already holds games" in again.stderr, PASSWORD in again.stderr) == (
        1,
        True,
        False,
    )
    with Server(tmp_path, database=url) as moved, Api(moved.url) as api:
        assert [{**answer, "build": 0} for answer in everything(moved)] == [{**a, "build": 0} for a in before]
        mover = api.seats(playing)[before[0]["view"]["turn"]]
        assert mover.move()["moves"] == 31
