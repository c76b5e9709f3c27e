"""Seats change hands only when they are lost, and never unseen."""

import pytest

from skipbo._runtime.jobs import Timing
from skipbo._store import log
from skipbo._store.database import Store
from skipbo._tables.commands import absence, claims, lobby, play
from skipbo._tables.model.keys import Caller
from tests.support.planting import Draft
from tests.support.tables import open_tables, refused, state_of
from tests.tables.family import figures, join, names_on, opens, seats_on, sit_down
from tests.tables.past_rounds import kept_of, link, people_of, unfinished_of
from tests.tables.test_deadlines import DAY, run_out

THREE = ("Ann", "Bob", "Cat")
NOBODY = frozenset()


@pytest.fixture
async def tables(store):
    """Any absence is a long one."""
    async with open_tables(store, Timing(absence=0, nearby=0)) as opened:
        yield opened


def claimed(draft, seat=2):
    return draft.append(claims.claim(draft.table, NOBODY, seat, "new phone"))


def test_with_a_deadline_nobody_gets_a_hand_whose_player_is_only_away():
    draft = claimed(Draft(THREE, timer=DAY, at=1000).deal(starter=2))
    for change in (lambda: None, lambda: draft.do(0, lobby.edit, {"timer": None})):
        change()
        for seat in (0, 1):
            with refused("seat_guarded"):
                draft.do(seat, claims.answer, 2, grant=True)
        with refused("seat_guarded"):
            draft.do(0, claims.give, 2, "the host's other phone")
    with refused("seat_guarded"):
        draft.do(0, absence.stand_in, 2, on=True).do(0, claims.give, 2, "the host's other phone")
    assert state_of(draft)["seats"][2]["guarded"]


@pytest.mark.parametrize("lost", [run_out, lambda draft: draft.do(0, play.stop)], ids=["missed", "between"])
def test_with_a_deadline_a_seat_is_lost_after_a_missed_turn_or_between_rounds(lost):
    draft = lost(claimed(Draft(THREE, timer=DAY, at=1000, rounds=3).deal(starter=2)))
    assert draft.do(1, claims.answer, 2, grant=True).table.setup.seat_of("new phone") == 2


def test_the_host_answers_if_they_are_there_and_else_anyone_who_plays():
    draft = claimed(Draft((*THREE, "Di")).deal().do(3, absence.leave))
    for seat, present in [(1, [0]), (2, []), (3, [])]:
        with refused("not_host"):
            draft.do(seat, claims.answer, 2, grant=True, present=present)
    assert state_of(draft.do(1, claims.answer, 2, grant=True))["host"] == 0


def test_handing_over_and_saying_so_are_one_entry(store):
    draft = claimed(Draft(THREE).deal()).save(store).do(0, claims.answer, 2, grant=True)
    assert len(draft.changes) == 1
    draft.save(store)
    with store.reading() as connection:
        table = log.load(connection, draft.code)
    assert ([line["gave"] for line in table.chat], table.setup) == (
        [table.setup.seat(2).id],
        draft.table.setup,
    )


def test_the_first_to_have_had_a_seat_has_the_last_word():
    draft = Draft(THREE).deal()
    cat = draft.table.setup.seat(2).occupant
    draft.do(0, claims.give, 2, "second").do(0, claims.give, 2, "third")
    draft.append(claims.take_back(draft.table, cat))
    assert (draft.table.setup.seat_of(cat), draft.table.chat[-1]["took_back"]) == (2, True)
    for occupant in ("second", "third", None):
        with refused("bad_token"):
            claims.take_back(draft.table, occupant)


def test_whoever_inherits_a_table_can_get_their_seat_back():
    draft = Draft(THREE)
    state = state_of(claimed(draft.do(0, absence.leave), 1).do(2, claims.answer, 1, grant=True))
    assert (state["owner"], state["opener"], draft.table.setup.seat_of("new phone")) == (1, None, 1)


@pytest.mark.anyio
async def test_the_old_device_is_told_and_takes_the_seat_back(tables):
    code, (ann, _, cat) = await sit_down(tables, ("Ann", "ann"), ("Bob", "bob"), ("Cat", "cat"))
    seating = await tables.seating(code)
    new = (await seating.claim(2, Caller("new")))["token"]
    assert (await seating.claim(2, Caller("new")))["token"] == new
    assert not await opens(tables, code, new)
    await (await tables.seating(code)).answer(ann, 2, grant=True)
    assert [await opens(tables, code, token) for token in (cat, new)] == [False, True]
    assert (await names_on(tables, "new"), len(await unfinished_of(tables, "new"))) == (["Cat"], 1)
    assert [game["given_away"] for game in await kept_of(tables, "cat")] == [True]
    held = await seats_on(tables, code, "cat")
    assert (held["seats"], [seat["token"] for seat in held["given_away"]]) == ([], [cat])

    assert (await seating.take_back(cat))["seat"] == 2
    assert [await opens(tables, code, token) for token in (cat, new)] == [True, False]
    assert [len(await unfinished_of(tables, key)) for key in ("cat", "new")] == [1, 0]


@pytest.mark.anyio
async def test_a_seat_brings_its_line_of_the_standings_but_nothing_else_of_the_person(tables):
    code, (ann, _) = await sit_down(tables, ("Ann", "ann"), ("Pa", "lost"), title="Sundays")
    other, _ = await sit_down(tables, ("Cy", "cy"), ("Pa", "lost"))
    await tables.act(code, ann, play.resign)
    await tables.act(code, ann, lobby.reopen)
    await (await tables.seating(code)).claim(1, Caller("new"))
    await (await tables.seating(code)).answer(ann, 1, grant=True)
    await tables.act(code, ann, lobby.start)
    await tables.act(code, ann, play.resign)
    assert [(row["name"], row["won"]) for row in await tables.standings(code)] == [("Pa", 2), ("Ann", 0)]
    assert ((await seats_on(tables, other, "new"))["seats"], (await figures(tables, "new"))[1]) == ([], 1)


@pytest.mark.anyio
@pytest.mark.parametrize("next_game", [False, True])
async def test_an_opener_who_sits_out_has_the_table_again_when_they_join(tables, next_game):
    code, (oma, pa, zoe) = await sit_down(
        tables, ("Oma", "oma"), ("Pa", "pa"), ("Zoe", "zoe"), title="Sundays"
    )
    for token in (oma, pa):
        await tables.act(code, token, play.resign)
    assert (await tables.act(code, oma, absence.leave))["owner"] == 1
    if next_game:
        await tables.act(code, pa, play.ready)
        await tables.act(code, zoe, play.resign)
    back = await join(tables, code, "Oma", "oma")
    state = await tables.act(code, back["token"], lobby.edit, {"title": "Mondays"})
    assert state["owner"] == state["opener"] == back["seat"]


@pytest.mark.anyio
async def test_nobody_has_just_left_a_table_that_was_not_in_use(tmp_path):
    async with open_tables(Store.in_folder(tmp_path)) as tables:
        just_started, later = (Draft(THREE).save(tables.gateway.store) for _ in range(2))
        with refused("seat_in_use"):
            await (await tables.seating(just_started.code)).claim(2, Caller("new"))
        tables._interrupted_at -= 61
        assert (await (await tables.seating(later.code)).claim(2, Caller("new")))["seat"] == 2


@pytest.mark.anyio
async def test_nobody_comes_to_have_two_seats_or_two_results_in_one_game(tables):
    code, (ann, cat) = await sit_down(tables, ("Ann", "ann"), ("Cat", "cat"), title="Sundays")
    seating = await tables.seating(code)
    await tables.act(code, ann, play.resign)
    new = (await seating.give(ann, 1))["token"]
    await join(tables, code, "Cat", "cat")
    with refused("already_seated"):
        await seating.take_back(cat)
    await tables.act(code, ann, lobby.start)
    for token in (ann, new):
        await tables.act(code, token, play.resign)
    assert [(row["won"], row["games"]) for row in await tables.standings(code)] == [(2, 2), (0, 1), (0, 2)]

    await seating.claim(1, Caller("spare"))
    await people_of(tables, "cat").update_profile({"name": (await tables.state(code))["seats"][1]["name"]})
    await link(tables, "cat", "spare")
    with refused("already_seated"):
        await seating.answer(ann, 1, grant=True)


@pytest.mark.anyio
async def test_the_hosts_copy_of_a_new_token_ends_once_it_is_used(tables):
    code, (ann, _) = await sit_down(tables, ("Ann", "ann"), ("Cat", "cat"))
    given = (await (await tables.seating(code)).give(ann, 1))["token"]
    assert await opens(tables, code, given)
    (own,) = (await seats_on(tables, code, "new", given))["seats"]
    assert [await opens(tables, code, token) for token in (given, own["token"])] == [False, True]


@pytest.mark.anyio
async def test_a_claim_changes_nobody_on_its_device_until_it_is_granted(tables):
    code, (ann, _) = await sit_down(tables, ("Ann", "ann"), ("Cat", "cat"))
    seating = await tables.seating(code)
    await people_of(tables, "tablet").switch("Ben")
    for grant, names in ((False, ["Ben"]), (True, ["Cat", "Ben"])):
        await seating.claim(1, Caller("tablet"))
        await seating.answer(ann, 1, grant=grant)
        assert await names_on(tables, "tablet") == names
    await people_of(tables, "tablet").switch("Ben")
    assert await opens(tables, code, (await seating.claim(1, Caller("tablet")))["token"])  # She is on it.
    assert await names_on(tables, "tablet") == ["Cat", "Ben"]


def test_anyone_changes_their_own_name_at_any_time_and_it_stays_distinct():
    draft = Draft(THREE).deal()
    version = draft.table.version
    state = state_of(draft.do(1, lobby.rename, "bob").do(2, lobby.rename, "Ann"))
    assert ([seat["name"] for seat in state["seats"]], state["version"]) == (["Ann", "bob", "Ann 2"], version)


@pytest.mark.parametrize("by_the_lobby", [False, True])
def test_a_rematch_starts_no_clock_for_someone_who_was_not_asked(by_the_lobby):
    draft = Draft(("Dan", "Eve"), timer=DAY, at=1000, starter=1).deal().do(0, play.resign)
    draft.do(0, lobby.reopen).do(0, lobby.start) if by_the_lobby else draft.do(0, play.ready)
    dan, eve = (seat.id for seat in draft.table.setup.seats)
    previous = state_of(draft, 1)["previous"]
    assert (previous["winners"], previous["resigned"], previous["names"][dan]) == ([eve], [dan], "Dan")
    assert (draft.table.turn, draft.table.deadline, draft.table.due) == (1, None, None)
    assert draft.play_out(1).table.deadline == 1000 + DAY


def test_a_rematch_that_both_ask_for_has_its_clock():
    draft = Draft(timer=DAY, at=1000).deal().do(0, play.resign)
    assert draft.do(1, play.ready, present=[0, 1]).do(0, play.ready).table.deadline == 1000 + DAY


def test_a_winner_who_has_since_left_is_still_named():
    draft = Draft(THREE, title="Sundays").deal().do(1, play.resign).do(2, play.resign)
    previous = state_of(draft.do(0, absence.leave).do(1, play.ready))["previous"]
    assert [previous["names"][winner] for winner in previous["winners"]] == ["Ann"]
