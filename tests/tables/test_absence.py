"""Nobody takes another's seat, and nobody holds a game up."""

from contextlib import nullcontext
from dataclasses import replace

import pytest

from skipbo._tables.commands import absence, claims, lobby, play
from skipbo._tables.model.table import status_change
from tests.support.planting import Draft
from tests.support.tables import refused, state_of

NOBODY = frozenset()


def lent_to_ben(draft):
    setup = draft.table.setup
    return draft.append(status_change(draft.table, replace(setup, host=setup.seat(1).id)))


def comes_back(draft, seat):
    return draft.append(absence.come_back(draft.table, {draft.table.setup.seat(seat).id})).table.setup.seat(
        seat
    )


def test_a_guest_who_is_lent_the_host_role_cannot_take_or_remove_the_owner_s_seat():
    draft = lent_to_ben(Draft())
    with refused("owners_seat"):
        draft.do(1, lobby.edit, {"seats": [None, {"id": draft.table.setup.seat(1).id}]})
    with refused("owners_seat"):
        draft.deal().do(1, claims.give, 0, "new")
    with refused("owners_seat"):
        claims.claim(draft.table, NOBODY, 0, "phone")


def test_a_table_whose_owner_has_gone_for_good_can_still_be_arranged():
    draft = Draft(rules={"stock": 1}).deal().play_out().do(1, absence.leave).do(0, absence.leave)
    lent_to_ben(draft.do(1, absence.stand_in, 1, on=False)).do(1, lobby.reopen)
    assert state_of(draft.do(1, lobby.edit, {"target": 100}), 1)["owner"] == 1


@pytest.mark.parametrize(
    ("starter", "stalling", "allowed"), [(1, False, False), (0, True, False), (1, True, True)]
)
def test_a_bot_is_forced_on_someone_who_is_there_only_if_they_hold_up_the_game(starter, stalling, allowed):
    draft = Draft().deal(starter=starter)
    with nullcontext() if allowed else refused("seat_in_use"):
        draft.do(0, absence.stand_in, 1, on=True, present=[0, 1], stalling=stalling)
    assert draft.table.setup.seat(1).stand_in == allowed


@pytest.mark.parametrize(("asker", "stays"), [(0, False), (1, True)])
def test_reconnecting_ends_only_a_stand_in_that_the_player_did_not_ask_for(asker, stays):
    assert comes_back(Draft().deal().do(asker, absence.stand_in, 1, on=True), 1).stand_in == stays


def test_the_host_grants_the_claim_that_they_were_asked_about():
    draft = Draft().deal()
    draft.append(claims.claim(draft.table, NOBODY, 1, "new phone"))
    assert claims.claim(draft.table, NOBODY, 1, "new phone") is None
    with refused("seat_claimed"):
        claims.claim(draft.table, NOBODY, 1, "stranger")
    assert draft.table.setup.seat_of("new phone") is None
    old = draft.table.setup.seat(1).occupant
    with refused("not_host"):
        draft.do(1, claims.answer, 1, grant=True)
    assert draft.do(0, claims.answer, 1, grant=True).table.setup.seat_of("new phone") == 1
    assert draft.table.setup.seat_of(old) is None


def test_a_claim_lapses_when_the_player_comes_back():
    draft = Draft().deal()
    comes_back(draft.append(claims.claim(draft.table, NOBODY, 1, "stranger")), 1)
    with refused("no_claim"):
        draft.do(0, claims.answer, 1, grant=True)


def test_only_a_move_or_the_host_changes_the_deadline():
    draft = Draft(timer=86400, at=1000).deal()
    draft.at = 5000
    draft.do(1, play.say, "Still there?").do(0, lobby.edit, {"hints": True}).do(0, play.take_hint)
    assert draft.table.deadline == 87400
    assert draft.play_out(1).table.deadline == 91400
    draft.at = 6000
    assert draft.do(0, lobby.edit, {"timer": 60}).table.deadline == 6060
