"""Deleting a history, on both databases."""

import pytest

from skipbo._bots.runner import Bots
from skipbo._tables.commands import absence, lobby, play
from skipbo._tables.model.state import log_of
from skipbo._tables.runtime.service import Tables
from skipbo._tables.services.history import History
from skipbo._tables.store import reviews, schema
from tests.support.planting import Draft
from tests.support.tables import refused
from tests.tables.past_rounds import everything_in, won_by

pytestmark = pytest.mark.anyio

SEED = 987654321


@pytest.fixture
async def tables(store):
    async with Tables(store, Bots()) as opened:
        yield opened


def played(names, players, **settings):
    return Draft(names, players=players, rules={"stock": 2}, **settings).deal(SEED).play_out()


def alone(**settings):
    return played(["Dora"], ["dora"], bots={1: "casual"}, **settings)


async def test_a_table_of_ones_own_goes_whole(tables, store):
    abandoned = alone().do(0, play.ready).do(0, absence.leave).save(store)
    finished = alone().save(store)
    await tables.state(finished.code)
    await History(tables, "dora").delete()
    for draft in (abandoned, finished):
        with refused("no_such_table"):
            await tables.state(draft.code)
    assert everything_in(store).strip("[], ") == ""


@pytest.mark.parametrize(("target", "dealt_again"), [(None, True), (500, True), (500, False)])
async def test_a_finished_round_goes_and_the_game_under_way_stays(tables, store, target, dealt_again):
    draft = alone(target=target)
    (draft.do(0, play.ready) if dealt_again else draft).save(store)
    before = await tables.state(draft.code)
    await History(tables, "dora").delete()
    with refused("no_such_record"):
        await tables.record(draft.code, 1)
    assert str(SEED) not in everything_in(store)
    after = await tables.state(draft.code, draft.tokens[0])
    assert (after["phase"], after["deal"], after["scores"]) == ("playing", 2, before["scores"])
    assert after["seed_hash"] == before["seed_hash"] or not dealt_again
    assert [game["names"][0] for game in await tables.unfinished("dora")] == ["Dora"]


async def test_others_keep_their_copy_without_the_name_until_they_delete_it_too(tables, store):
    draft = played(["Dora", "Ben"], ["dora", "ben"]).do(0, play.say, "well played").do(1, play.say, "thanks")
    code = draft.do(0, play.ready).play_out().save(store).code
    record, moves = await tables.record(code, 1), (await tables.state(code))["moves"]
    await tables.gateway.write(reviews.add, code, 1, record, '{"names": ["Dora"]}', "[{}, {}]")
    await History(tables, "other device").merge("dora")
    await History(tables, "dora").delete()
    await tables.gateway.write(reviews.add, code, 1, record, '{"names": ["Dora"]}', "[{}, {}]")  # too late

    assert "Dora" not in everything_in(store)
    assert (await History(tables, "dora").overview())["games"] == []
    assert (await History(tables, "ben").overview())["rounds"] == 2
    assert await tables.record(code, 1) == {**record, "names": ["?", "Ben"]}
    state = await tables.state(code, draft.tokens[1])
    assert ([seat["name"] for seat in state["seats"]], state["moves"]) == (["?", "Ben"], moves)
    assert [line["name"] for line in log_of(await tables.table(code))["chat"]] == ["?", "Ben"]

    await History(tables, "ben").delete()
    with refused("no_such_table"):
        await tables.state(code)


async def test_someone_without_a_key_keeps_their_copy_too(tables, store):
    code = won_by(store, 0, ["Dora", "Cat"], ["dora", None]).code
    await History(tables, "dora").delete()
    assert (await tables.record(code, 1))["names"] == ["?", "Cat"]


async def test_a_match_with_others_goes_on_under_the_players_name(tables, store):
    draft = played(["Dora", "Ben"], ["dora", "ben"], target=500).save(store)
    await History(tables, "dora").delete()
    assert (await tables.record(draft.code, 1))["names"] == ["?", "Ben"]
    state = await tables.act(draft.code, draft.tokens[0], play.ready)
    assert (state["phase"], state["seats"][0]["name"]) == ("playing", "Dora")


async def test_a_round_played_alone_goes_from_a_table_where_others_played_before(tables, store):
    draft = played(["Dora", "Ben"], ["dora", "ben"]).do(1, absence.leave).do(0, lobby.reopen)
    draft.do(0, lobby.edit, {"seats": [{"id": draft.table.setup.seat(0).id}, {"bot": "casual"}]})
    draft.deal(123456789).play_out().save(store)
    await History(tables, "dora").delete()
    assert [text for text in ("Dora", "123456789") if text in everything_in(store)] == []
    assert (await tables.state(draft.code))["view"] is None
    assert (await tables.record(draft.code, 1))["names"] == ["?", "Ben"]


async def test_a_process_that_still_holds_the_table_does_not_write_the_name_back(tables, store, open_store):
    draft = played(["Dora", "Ben"], ["dora", "ben"]).save(store)
    async with Tables(open_store(), Bots()) as other:
        await other.state(draft.code)
        await History(tables, "dora").delete()
        await other.act(draft.code, draft.tokens[1], play.ready)
    assert "Dora" not in everything_in(store)


async def test_damage_does_not_stop_a_deletion(tables, store):
    alone().save(store)
    played(["Dora", "Ben"], ["dora", "ben"]).save(store)
    with store.writing() as connection:
        connection.execute(schema.rounds.update(), {"record": '{"names": ["Dora"'})
        connection.execute(schema.entries.update().filter_by(kind="move"), {"data": "{"})
    await History(tables, "dora").delete()
    assert "Dora" not in everything_in(store)
    assert (await History(tables, "ben").overview())["rounds"] == 1
