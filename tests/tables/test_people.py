"""A person is one person, on any device and in every history. On both databases."""

import pytest

from skipbo._app import people
from skipbo._people.devices import label
from skipbo._store.database import Store
from skipbo._tables.commands import absence, lobby, play
from skipbo._tables.commands.lobby import NewTable
from skipbo._tables.model.keys import Caller
from tests.support.planting import Draft
from tests.support.positions import position
from tests.support.tables import eventually, open_tables, refused, until
from tests.tables.family import beats, figures, join, move, names_on, opens, seats_on, sit_down
from tests.tables.past_rounds import (
    everything_in,
    exported,
    history_of,
    imported,
    kept_of,
    link,
    people_of,
    review_of,
    unfinished_of,
)

pytestmark = pytest.mark.anyio

MUM, BEN = ("Mum", "phone"), ("Ben", "tablet")


@pytest.fixture
async def elsewhere(tmp_path):
    """Another server."""
    async with open_tables(Store.in_folder(tmp_path / "elsewhere")) as opened:
        yield opened


async def remove(tables, key, *, here):
    device = next(
        each for each in (await people_of(tables, key).household())["devices"] if each["here"] == here
    )
    await people_of(tables, key).remove_device(device["id"])


async def test_whoever_opens_the_table_a_name_means_the_same_person(tables):
    await beats(tables, MUM, ("Ben", "phone"))
    await beats(tables, ("mum", "phone"), ("Ben", "phone"), opened_by_loser=True)
    assert await figures(tables, "phone") == (0, 2, [("Ben", "mum", 0, 2)])
    assert await figures(tables, "phone", "Mum") == (2, 2, [("mum", "Ben", 2, 0)])
    assert await names_on(tables, "phone") == ["Mum", "Ben"]


async def test_a_new_name_is_the_current_persons_and_a_guests_is_someone_new(tables):
    solo = NewTable(name="You", bots={1: "casual"})
    await tables.create(solo, Caller("phone"))
    assert await names_on(tables, "phone") == [None]
    code, _ = await sit_down(tables, ("Ann", "phone"), rules={"players": 4}, deal=False)
    seats = [
        (await join(tables, code, name, "phone", guest=guest))["seat"]
        for name, guest in [("Ben", True), ("Cy", True), ("Ｂen", True), ("Annie", False)]
    ]
    await tables.create(solo, Caller("phone"))
    assert (seats, await names_on(tables, "phone")) == ([1, 2, 1, 0], ["Annie", "Ben", "Cy"])


async def test_acting_for_a_guest_does_not_change_who_is_playing(tables):
    await beats(tables, MUM, ("Ben", "phone"))
    held = (await people_of(tables, "phone").household())["people"]
    ben = people_of(tables, "phone", next(each["id"] for each in held if each["name"] == "Ben"))
    await ben.new_link()
    await ben.update_profile({"name": "Benny"})
    assert await names_on(tables, "phone") == ["Mum", "Benny"]
    await ben.switch(None)
    assert await names_on(tables, "phone") == ["Benny", "Mum"]


async def test_a_refused_join_leaves_no_person_and_no_new_name(tables, store):
    code, _ = await sit_down(tables, MUM, BEN)
    await people_of(tables, "laptop").switch("Cy")
    before = everything_in(store)
    for guest in (False, True):
        with refused("table_full"):
            await join(tables, code, "Di", "laptop", guest=guest)
    assert everything_in(store) == before


async def test_each_person_on_a_device_has_their_own_list_of_games(tables):
    shared, _ = await sit_down(tables, MUM, ("Ben", "phone"))
    own, _ = await sit_down(tables, ("Ben", "phone"), ("Cy", None))
    mum, ben = (each["id"] for each in (await people_of(tables, "phone").household())["people"])
    lists = [(await tables.games(Caller("phone", person))).games for person in (mum, ben, None)]
    assert [[(game["code"], game["seat"]) for game in games] for games in lists] == [
        [(shared, 0)],
        *[[(own, 0), (shared, 1)]] * 2,
    ]
    with refused("person_gone"):  # An id alone opens nothing.
        await tables.games(Caller("stranger", mum))


@pytest.mark.parametrize("steps", ["a b link", "a link b", "link a b"])
async def test_a_round_is_had_once_whatever_the_order_of_importing_and_linking(tables, elsewhere, steps):
    for _ in range(3):
        await beats(elsewhere, MUM, BEN)
    games = await exported(elsewhere, "phone")
    for step in steps.split():
        await (link(tables, "a", "b") if step == "link" else imported(tables, step, games))
    assert [await figures(tables, key) for key in "ab"] == [(3, 3, [("Mum", "Ben", 3, 0)])] * 2


async def test_a_played_round_outlasts_its_imported_copy(tables):
    code, _ = await beats(tables, MUM, BEN)
    await imported(tables, "laptop", await exported(tables, "phone"))
    await link(tables, "laptop", "phone")
    assert [game["code"] for game in await exported(tables, "laptop")] == [code]
    assert await figures(tables, "tablet") == (0, 1, [("Ben", "Mum", 0, 1)])


async def test_linking_the_device_of_an_opponent_leaves_each_their_own(tables):
    for _ in range(2):
        await beats(tables, MUM, BEN)
    await link(tables, "phone", "tablet")
    assert await figures(tables, "phone") == (2, 2, [("Mum", "Ben", 2, 0)])
    assert await figures(tables, "tablet") == (0, 2, [("Ben", "Mum", 0, 2)])
    assert [await names_on(tables, key) for key in ("phone", "tablet")] == [["Mum"], ["Ben", "Mum"]]


async def test_someone_who_is_only_linked_to_a_device_does_not_take_it_over(tables):
    await beats(tables, MUM, BEN)
    await link(tables, "phone", "tablet")
    code, _ = await sit_down(tables, MUM, rules={"players": 2}, deal=False)
    assert (await seats_on(tables, code, "tablet"))["seats"] == []
    await join(tables, code, *BEN)
    assert [seat["seat"] for seat in (await seats_on(tables, code, "tablet"))["seats"]] == [1]


async def test_an_opponent_from_another_server_is_made_one_in_this_history_alone(tables, elsewhere):
    await beats(elsewhere, MUM, BEN)
    await imported(tables, "phone", await exported(elsewhere, "phone"))
    await beats(tables, BEN, MUM)
    rows = (await history_of(tables, "phone").overview())["head_to_head"]
    (mum, old), (_, new) = (row["people"] for row in rows)
    for pair, code in [((mum, new), "sat_together"), ((old, "0" * 16), "no_such_person")]:
        with refused(code):
            await people_of(tables, "phone").make_one(*pair)
    await people_of(tables, "phone").make_one(old, new)
    assert await figures(tables, "phone") == (1, 2, [("Mum", "Ben", 1, 1)])
    assert await figures(tables, "tablet") == (1, 1, [("Ben", "Mum", 1, 0)])
    assert len({game["seats"][1 - game["seat"]]["person"] for game in await exported(tables, "phone")}) == 1


async def test_opponents_who_both_import_are_the_same_people_without_being_asked(tables, elsewhere):
    await beats(elsewhere, MUM, BEN)
    for key in ("phone", "tablet"):
        await imported(tables, key, await exported(elsewhere, key))
    await link(tables, "phone", "tablet")  # They have sat together, although not here.
    await beats(tables, MUM, BEN)
    assert await figures(tables, "phone") == (2, 2, [("Mum", "Ben", 2, 0)])
    assert await figures(tables, "tablet") == (0, 2, [("Ben", "Mum", 0, 2)])


async def test_an_import_puts_nothing_in_the_history_of_the_people_that_it_names(tables):
    await beats(tables, MUM, BEN)
    (game,) = await exported(tables, "phone")
    await imported(tables, "stranger", [{**game, "record": {**game["record"], "seed": "1"}}])
    assert [(await figures(tables, key))[1] for key in ("phone", "tablet", "stranger")] == [1, 1, 1]
    assert (await seats_on(tables, game["code"], "stranger"))["seats"] == []


async def test_an_opponents_export_does_not_make_the_importer_that_opponent(tables, elsewhere):
    await beats(elsewhere, MUM, BEN)
    await imported(tables, "phone", await exported(elsewhere, "phone"))
    assert await imported(tables, "phone", await exported(elsewhere, "tablet")) == [False]
    assert await figures(tables, "phone") == (1, 1, [("Mum", "Ben", 1, 0)])


@pytest.mark.parametrize("steps", ["early late", "late early", "early link"])
async def test_the_later_export_of_a_match_tells_its_result(tables, elsewhere, steps):
    draft = Draft(("Gus", "Hal"), players=["gus", "hal"], position=position(stock="7"), rounds=3)
    draft.deal().play_out().save(elsewhere.gateway.store)
    exports = {"early": await exported(elsewhere, "hal")}
    draft.do(0, play.resign).save(elsewhere.gateway.store)
    exports["late"] = await exported(elsewhere, "hal")
    await imported(tables, "other", exports["late"])
    for step in steps.split():
        await (link(tables, "hal", "other") if step == "link" else imported(tables, "hal", exports[step]))
    found = await history_of(tables, "hal").overview()
    assert (found["rounds"], found["matches_won"]) == (1, 1)


async def test_two_spellings_on_one_device_become_one_person(tables):
    for name in ("Ben", "Benn"):
        await beats(tables, MUM, (name, "phone"))
    mum, ben, benn = (each["id"] for each in (await people_of(tables, "phone").household())["people"])
    with refused("sat_together"):
        await people_of(tables, "phone").make_one(ben, mum)
    await people_of(tables, "phone").make_one(benn, ben)
    assert await names_on(tables, "phone") == ["Mum", "Ben"]
    assert [(await figures(tables, "phone", name))[:2] for name in ("Ben", "Mum")] == [(0, 2), (2, 2)]
    assert len((await figures(tables, "phone"))[2]) == 1


async def test_someone_who_moves_sits_out_and_joins_again_is_one_line_of_the_standings(tables):
    code, (ann, _) = await sit_down(tables, ("Ann", "ann"), ("Zoe", "old"), title="Sundays")
    await move(tables, "old", "new")
    (zoe,) = await unfinished_of(tables, "new")
    await tables.act(code, ann, play.resign)
    await tables.act(code, zoe["token"], absence.leave)
    await tables.act(code, ann, play.ready)
    assert [game["seat"] for game in await kept_of(tables, "new")] == [None]
    await join(tables, code, "Zoe", "new")
    await tables.act(code, ann, play.ready)
    await tables.act(code, ann, play.resign)
    assert [(row["name"], row["won"]) for row in await tables.standings(code)] == [("Zoe", 2), ("Ann", 0)]
    assert ((await figures(tables, "new"))[:2], len(await kept_of(tables, "new"))) == ((2, 2), 1)


async def test_a_match_is_won_by_who_won_it_and_not_its_rounds(tables, store, elsewhere):
    draft = Draft(("Gus", "Hal"), players=["gus", "hal"], position=position(stock="7"), rounds=3)
    draft.deal().play_out().save(store)
    assert [game["match"]["result"] for game in await exported(tables, "gus")] == [None]
    draft.do(0, play.resign).save(store)
    await imported(elsewhere, "gus", await exported(tables, "gus"))
    for server, key, won in [(tables, "gus", 0), (tables, "hal", 1), (elsewhere, "gus", 0)]:
        found = await history_of(server, key).overview()
        assert (found["matches"], found["matches_won"], found["won"]) == (1, won, 1 - won)
        assert found["head_to_head"][0]["match_wins"] == [won, 1 - won]
        assert found["games"][0]["match"] == {
            "id": f"{draft.code}-1",
            "round": 1,
            "result": {"last_round": 1, "winners": [1], "scores": [35, 0], "resigned": [0]},
        }


async def test_a_round_that_a_second_resignation_ends_names_both_and_can_be_imported(tables, store):
    at = position({"players": 3}, stock="7")
    draft = Draft(("Ann", "Ben", "Cy"), players=["ann"], position=at, rounds=3).deal().play_out()
    draft.do(1, play.resign).do(0, play.ready).do(2, play.resign).save(store)
    assert '"resigned":[1,2]' in await review_of(tables, draft.code, 2)
    game = (await exported(tables, "ann"))[0]
    for key, resigned in (("today's", [1, 2]), ("as released", [2])):
        await imported(tables, key, [{**game, "record": {**game["record"], "resigned": resigned}}])
        assert (await figures(tables, key))[:2] == (1, 1)


async def test_a_link_works_once_and_lapses(tables, monkeypatch):
    await beats(tables, MUM, BEN)
    replaced, used = [(await people_of(tables, "phone").new_link())["secret"] for _ in range(2)]
    await people_of(tables, "laptop").follow_link(used)
    of_a_lost_device = (await people_of(tables, "laptop").new_link())["secret"]
    await remove(tables, "phone", here=False)
    monkeypatch.setattr(people, "LINK_SECONDS", -1)
    late = (await people_of(tables, "tablet").new_link())["secret"]
    for secret in (replaced, used, of_a_lost_device, late, ""):
        with refused("link_lapsed"):
            await people_of(tables, "stranger").follow_link(secret)
    assert await names_on(tables, "stranger") == []


async def test_a_link_says_who_might_be_the_same_and_can_leave_them_apart(tables):
    await beats(tables, MUM, BEN)
    await people_of(tables, "laptop").switch("Dad")
    secret = (await people_of(tables, "phone").new_link())["secret"]
    offers = [await people_of(tables, key).look_at_link(secret) for key in ("laptop", "tablet", "phone")]
    assert [(each["same_as"] and each["same_as"]["name"], each["from_here"]) for each in offers] == [
        ("Dad", False),
        (None, False),
        (None, True),
    ]
    await people_of(tables, "laptop").follow_link(secret, merge=False)
    assert await names_on(tables, "laptop") == ["Mum", "Dad"]


async def test_a_guest_who_moves_is_gone_from_the_shared_device_and_no_bot_plays(tables):
    code, tokens = await sit_down(tables, MUM, ("Ben", "phone"))
    async with tables.follow(code, tokens) as feed:
        assert (await anext(feed))["held"] == [0, 1]
        await move(tables, "phone", "own", "Ben", move=True)
        state = await until(feed, lambda state: state["held"] == [0])
    assert [(seat["present"], seat["stand_in"]) for seat in state["seats"]] == [(True, False), (False, False)]
    (ben,) = (await seats_on(tables, code, "own"))["seats"]
    assert [await opens(tables, code, token) for token in (*tokens, ben["token"])] == [True, False, True]
    assert [await names_on(tables, key) for key in ("phone", "own")] == [["Mum"], ["Ben"]]


async def test_a_removed_device_loses_everything_and_the_person_nothing(tables):
    games = [await beats(tables, MUM, BEN), await sit_down(tables, MUM, BEN)]
    await move(tables, "phone", "laptop")
    await remove(tables, "laptop", here=False)
    for code, (token, _) in games:
        assert not await opens(tables, code, token)
        assert (await seats_on(tables, code, "phone", token))["seats"] == []
        assert await opens(tables, code, (await seats_on(tables, code, "laptop"))["seats"][0]["token"])
    assert (await names_on(tables, "phone"), await unfinished_of(tables, "phone")) == ([], [])
    assert [(await figures(tables, key))[1] for key in ("phone", "laptop")] == [0, 1]
    with refused("no_such_device"):
        await people_of(tables, "tablet").remove_device(
            (await people_of(tables, "laptop").household())["devices"][0]["id"]
        )


async def test_forgetting_someone_on_their_only_device_leaves_nothing_of_them(tables, store):
    await beats(tables, ("Dora", "dora"), BEN)
    await tables.create(NewTable(name="Dora", bots={1: "casual"}, starter=0, deal=True), Caller("dora"))
    code, (dora, ben) = await sit_down(tables, ("Dora", "dora"), BEN)
    await remove(tables, "dora", here=True)
    state = await tables.state(code, ben)
    assert ([(seat["name"], seat["left"]) for seat in state["seats"]], state["host"]) == (
        [("?", True), ("Ben", False)],
        1,
    )
    assert not await opens(tables, code, dora)
    await tables.clear_up()
    assert "Dora" not in everything_in(store)
    assert len(await unfinished_of(tables, "tablet")) == 1


async def test_another_process_shuts_a_removed_device_out_too(postgres):
    url = postgres.new_database()
    async with open_tables(Store.at_url(url)) as one, open_tables(Store.at_url(url)) as other:
        code, (mum, _) = await sit_down(one, MUM, BEN)
        await eventually(lambda: other._peers._last_heard)
        async with other.follow(code, [mum]) as feed:
            await move(one, "phone", "laptop", move=True)
            assert (await until(feed, lambda state: state["seat"] is None))["view"]["hand"] == []


async def test_a_seat_without_a_key_goes_to_the_first_device_that_opens_it(tables):
    code, (mum, cy) = await sit_down(tables, MUM, ("Cy", None))
    await tables.act(code, mum, play.resign)
    (seat,) = (await seats_on(tables, code, "first", cy))["seats"]
    assert (await seats_on(tables, code, "second", cy))["seats"] == [{**seat, "token": cy, "person": None}]
    assert (await figures(tables, "first"), await names_on(tables, "second")) == (
        (1, 1, [("Cy", "Mum", 1, 0)]),
        [],
    )


async def test_saved_rules_of_two_devices_add_up_and_can_be_deleted(tables):
    for key in ("phone", "laptop"):
        await people_of(tables, key).update_profile({"rules": {key: "{}", "both": key}})
    await link(tables, "phone", "laptop")
    profile = await people_of(tables, "laptop").update_profile({"rules": {"phone": None}})
    assert profile["rules"] == {"laptop": "{}", "both": "phone"}


@pytest.mark.parametrize(
    ("name", "code"),
    [("Zo\ufffd", "garbled_name"), ("x" * 41, "bad_name"), ("\u3164", "bad_name"), ("", "bad_name")],
)
async def test_a_name_is_checked_alike_wherever_it_is_given(tables, name, code):
    table, (token,) = await sit_down(tables, MUM, rules={"players": 2}, deal=False)
    for give in (
        lambda: tables.create(NewTable(name=name)),
        lambda: join(tables, table, name),
        lambda: tables.act(table, token, lobby.rename, name),
        lambda: people_of(tables, "phone").update_profile({"name": name}),
        lambda: people_of(tables, "phone").switch(name),
    ):
        with refused(code):
            await give()


async def test_nobody_is_renamed_to_someone_else_on_their_device(tables):
    await beats(tables, MUM, ("Ben", "phone"))
    with refused("name_taken"):
        await people_of(tables, "phone").update_profile({"name": "ben"})


def test_devices_are_told_apart_by_their_system_and_browser():
    agents = [
        "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Mobile/15E148 Safari/604.1",
        "Mozilla/5.0 (Linux; Android 10; K) Chrome/140.0.0.0 Mobile Safari/537.36",
        "Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/140.0.0.0 Safari/537.36 Edg/140.0.0.0",
        "curl/8.0",
    ]
    assert [*map(label, agents)] == ["iPhone · Safari", "Android · Chrome", "Windows · Edge", ""]
