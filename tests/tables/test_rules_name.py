"""A family's rules go by their own name."""

import json

import pytest
import sqlalchemy as sa

from skipbo._store import listing, log
from skipbo._store.schema import occupants
from skipbo._tables.commands import lobby
from skipbo._tables.model.keys import Caller
from tests.support.planting import Draft
from tests.support.tables import refused, state_of


def test_the_name_is_cleaned_kept_and_listed_and_older_rows_are_listed_without_one(store):
    draft = Draft(players=["ann"], rules_name=" Oma's\n way ").deal().save(store)
    with store.writing() as connection:

        def listed():
            return listing.of_device(connection, Caller("ann"), 9, 0).games[0]["rules_name"]

        assert state_of(draft)["rules_name"] == listed() == "Oma's way"
        assert log.load(connection, draft.code).settings.rules_name == "Oma's way"
        summary = json.loads(connection.scalar(sa.select(occupants.c.summary).where(occupants.c.person > "")))
        del summary["rules_name"]
        connection.execute(occupants.update(), {"summary": json.dumps(summary)})
        assert listed() is None


@pytest.mark.parametrize("wrong", ["\u3164", "x" * 31, "\x1b[2J"])
def test_a_bad_name_is_refused(wrong):
    with refused("bad_name"):
        Draft(rules_name=wrong)
    with refused("bad_name"):
        Draft().do(0, lobby.edit, {"rules_name": wrong})


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({"rules": {"stock": 9}}, None),
        ({"target": 100}, None),
        ({"rounds": 3}, None),
        ({"minutes": 5}, None),
        ({"scoring": "cards_left"}, None),
        ({"rules_name": ""}, None),
        ({"minutes": 5, "rules_name": "x" * 30}, "x" * 30),
        ({"rules": {}, "target": None, "timer": 60, "starter": 1}, "Ours"),
    ],
)
def test_changing_what_it_names_clears_it(changes, name):
    assert state_of(Draft(rules_name="Ours").do(0, lobby.edit, changes))["rules_name"] == name


def test_another_seat_keeps_it():
    draft = Draft(rules_name="Ours")
    seats = [*({"id": seat.id} for seat in draft.table.setup.seats), {"bot": "casual"}]
    assert state_of(draft.do(0, lobby.edit, {"seats": seats}))["rules_name"] == "Ours"
