"""Reviews and set-ups that earlier releases stored are brought to today's shape once."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from skipbo import Rules
from skipbo._app import coach
from skipbo._store import reviews, schema
from skipbo._store.database import FILE_NAME, Store

STORED = Path(__file__).with_name("stored")
# The first release's coach wrote it. It lists a turn twice, and does not say where a spare card is.
REVIEW = (STORED / "reviews/f529ff1.json").read_text()
BROWSER = json.loads((STORED.parents[1] / "web/coach/stored/1.0.json").read_text())
SETUP = json.loads(BROWSER["localStorage"]["skipbo.setup"])


@pytest.fixture(params=["sqlite", "postgresql"])
def kind(request):
    return request.param


@pytest.fixture
def upgraded(kind, request, tmp_path):
    """Opens a release's database, with one column of a table first set to a text."""

    def open_with(folder, table, column, text):
        dump = (STORED / folder / f"{kind}.sql").read_text(encoding="utf-8")
        if kind == "sqlite":
            with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
                database.executescript(dump)
                database.execute(f"UPDATE {table} SET {column} = ?", [text])
            return closing(Store.in_folder(tmp_path))
        url = request.getfixturevalue("postgres").new_database()
        with psycopg.connect(url) as database:
            database.execute(dump)
            database.execute(f"UPDATE {table} SET {column} = %s", [text])
        return closing(Store.at_url(url))

    return open_with


def kinds(review):
    mistakes = [mistake for seat in review["seats"] for mistake in seat["costliest"]]
    return {
        (mistake["at"], n): each["kind"] for mistake in mistakes for n, each in enumerate(mistake["reasons"])
    }


def test_a_first_release_review_loses_only_the_lesser_mistake_of_a_turn(upgraded):
    with upgraded("histories", "reviews", "review", REVIEW) as store, store.reading() as connection:
        old, new = json.loads(REVIEW), json.loads(reviews.find(connection, "ANNSOL", 1)[0])
    assert {**new, "seats": old["seats"]} == {**old, "resigned": []}
    for was, now in zip(old["seats"], new["seats"], strict=True):
        assert {**now, "costliest": was["costliest"]} == {**was, "stand_in_moves": 0}
        worst = {each["turn"]: each["cost"] for each in sorted(was["costliest"], key=lambda it: it["cost"])}
        assert sorted((each["turn"], each["cost"]) for each in now["costliest"]) == sorted(worst.items())
    before, after = kinds(old), kinds(new)
    assert after.keys() < before.keys()
    assert {(before[key], kind) for key, kind in after.items() if kind != before[key]} == {
        ("cover_spare", "discard")
    }


def test_a_second_release_review_only_gains_that_nobody_resigned(upgraded):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((STORED / "people/6d8283e/sqlite.sql").read_text(encoding="utf-8"))
        [(old,)] = database.execute("SELECT review FROM reviews")
    with upgraded("histories", "reviews", "review", old) as store, store.reading() as connection:
        new, *_ = reviews.find(connection, "ANNSOL", 1)
    assert json.loads(new) == {**json.loads(old), "resigned": []}


@pytest.mark.parametrize("text", [REVIEW[:99], "[]", '{"seats": [7]}'], ids=["cut", "list", "seat"])
def test_a_damaged_review_is_left_to_be_made_again(upgraded, text):
    with upgraded("histories", "reviews", "review", text) as store, store.reading() as connection:
        assert {row.review for row in connection.execute(schema.reviews.select())} == {text}
        assert coach._stored(connection, "ANNSOL", 1) is None


@pytest.mark.parametrize(
    ("preset", "players", "changes"),
    [
        ("classic", 2, {}),
        ("classic", 6, {"stock": 30, "teams": True}),
        ("open", 3, {"discard": "required", "wild_discard": False}),
    ],
)
def test_a_set_up_that_reached_a_profile_gains_its_preset(upgraded, preset, players, changes):
    rules = Rules.preset(preset, players=players, **changes).to_dict()
    old = {**SETUP, "rules": {name: rules[name] for name in SETUP["rules"]}}
    assert changes or old == SETUP
    profile = json.dumps({"name": "Ann", "setup": json.dumps(old), "puzzles": {}})
    with upgraded("people/6d8283e", "profiles", "data", profile) as store, store.reading() as connection:
        [new] = [row.profile for row in connection.execute(schema.people.select()) if row.profile]
    assert json.loads(json.loads(new)["setup"]) == {**old, "preset": preset, "changes": changes}
