"""Deleting a history, on both databases."""

import asyncio
import json
import re

import pytest

from skipbo._app.work_queue import Account
from skipbo._runtime import erasing as clearing
from skipbo._store import erasing, people, reviews, schema
from skipbo._tables.commands import absence, lobby, play
from skipbo._tables.model.keys import Caller
from skipbo._tables.model.state import log_of
from tests.support.planting import Draft
from tests.support.tables import eventually, open_tables, refused
from tests.tables.past_rounds import (
    delete,
    exported,
    games_in,
    history_of,
    kept_of,
    link,
    people_of,
    review_of,
    unfinished_of,
    won_by,
)

pytestmark = pytest.mark.anyio

SEED = 987654321


def played(names, players, **settings):
    return Draft(names, players=players, rules={"stock": 2}, **settings).deal(SEED).play_out()


def alone(**settings):
    return played(["Dora"], ["dora"], bots={1: "casual"}, **settings)


async def test_a_table_of_ones_own_goes_whole(tables, store):
    abandoned = alone().do(0, play.ready).do(0, absence.leave).save(store)
    finished = alone().save(store)
    await tables.state(finished.code)
    await delete(tables, "dora")
    for draft in (abandoned, finished):
        with refused("no_such_table"):
            await tables.state(draft.code)
    assert games_in(store).strip("[], ") == ""


@pytest.mark.parametrize(("target", "dealt_again"), [(None, True), (500, True), (500, False)])
async def test_a_finished_round_goes_and_the_game_under_way_stays(
    tables, store, target, dealt_again, monkeypatch
):
    monkeypatch.setattr(play, "new_seed", lambda: 1)  # with which the bot does not win in its first turn
    draft = alone(target=target)
    (draft.do(0, play.ready) if dealt_again else draft).save(store)
    before = await tables.state(draft.code)
    await delete(tables, "dora")
    with refused("no_such_record"):
        await tables.record(draft.code, 1)
    assert str(SEED) not in games_in(store)
    after = await tables.state(draft.code, draft.tokens[0])
    assert (after["phase"], after["deal"], after["scores"]) == ("playing", 2, before["scores"])
    assert after["seed_hash"] == before["seed_hash"] or not dealt_again
    assert [game["names"][0] for game in await unfinished_of(tables, "dora")] == ["Dora"]


async def test_others_keep_their_copy_without_the_name_until_they_delete_it_too(tables, store):
    draft = played(["Dora", "Ben"], ["dora", "ben"]).do(0, play.say, "well played").do(1, play.say, "thanks")
    code = draft.do(0, play.ready).play_out().save(store).code
    record, moves = (await tables.record(code, 1)).to_dict(), (await tables.state(code))["moves"]
    await tables.gateway.write(reviews.save, code, 1, '{"names": ["Dora"]}', "[{}, {}]")
    await link(tables, "other device", "dora")
    await delete(tables, "dora")

    assert "Dora" not in games_in(store)
    assert (await history_of(tables, "dora").overview())["games"] == []
    assert (await history_of(tables, "ben").overview())["rounds"] == 2
    assert (await tables.record(code, 1)).to_dict() == {**record, "names": ["?", "Ben"]}
    state = await tables.state(code, draft.tokens[1])
    assert ([seat["name"] for seat in state["seats"]], state["moves"]) == (["?", "Ben"], moves)
    assert [line["name"] for line in log_of(await tables.table(code))["chat"]] == ["?", "Ben"]

    await delete(tables, "ben")
    with refused("no_such_table"):
        await tables.state(code)


async def test_a_face_outlasts_a_new_name_and_goes_with_the_history(tables, store):
    draft = played(["Dora", "Ben"], ["dora", "ben"]).do(0, lobby.rename, "Dora", "curls")
    code = draft.do(1, lobby.rename, "Ben", "beard").do(1, lobby.rename, "Benno").save(store).code
    assert "curls" in games_in(store)
    await delete(tables, "dora")
    assert "curls" not in games_in(store)
    assert [seat["face"] for seat in (await tables.state(code))["seats"]] == [None, "beard"]


async def test_a_review_that_ends_after_the_deletion_is_not_kept(tables, store, monkeypatch):
    code, coach = played(["Dora", "Ben"], ["dora", "ben"]).save(store).code, tables.app.coach

    async def overtaken(*asked, review=coach.review):
        made = await review(*asked)
        await delete(tables, "dora")
        return made

    monkeypatch.setattr(coach, "review", overtaken)
    assert "Dora" in await coach.review_round(code, 1, Account())
    assert "Dora" not in games_in(store)
    assert json.loads(await review_of(tables, code, 1))["names"] == ["?", "Ben"]


async def test_someone_without_a_key_keeps_their_copy_too(tables, store):
    code = won_by(store, 0, ["Dora", "Cat"], ["dora", None]).code
    await delete(tables, "dora")
    assert (await tables.record(code, 1)).to_dict()["names"] == ["?", "Cat"]


async def test_a_match_with_others_goes_on_under_the_players_name(tables, store):
    draft = played(["Dora", "Ben"], ["dora", "ben"], target=500).save(store)
    await delete(tables, "dora")
    assert (await tables.record(draft.code, 1)).to_dict()["names"] == ["?", "Ben"]
    state = await tables.act(draft.code, draft.tokens[0], play.ready)
    assert (state["phase"], state["seats"][0]["name"]) == ("playing", "Dora")


async def test_a_round_played_alone_goes_from_a_table_where_others_played_before(tables, store):
    draft = played(["Dora", "Ben"], ["dora", "ben"]).do(1, absence.leave).do(0, lobby.reopen)
    draft.do(0, lobby.edit, {"seats": [{"id": draft.table.setup.seat(0).id}, {"bot": "casual"}]})
    draft.deal(123456789).play_out().save(store)
    await delete(tables, "dora")
    assert [text for text in ("Dora", "123456789") if text in games_in(store)] == []
    assert (await tables.state(draft.code))["view"] is None
    assert (await tables.record(draft.code, 1)).to_dict()["names"] == ["?", "Ben"]


async def test_a_process_that_still_holds_the_table_does_not_write_the_name_back(tables, store, open_store):
    draft = played(["Dora", "Ben"], ["dora", "ben"]).save(store)
    async with open_tables(open_store()) as other:
        await other.state(draft.code)
        await delete(tables, "dora")
        await other.act(draft.code, draft.tokens[1], play.ready)
    assert "Dora" not in games_in(store)


async def test_damage_does_not_stop_a_deletion(tables, store):
    alone().save(store)
    played(["Dora", "Ben"], ["dora", "ben"]).save(store)
    with store.writing() as connection:
        connection.execute(schema.rounds.update(), {"record": '{"names": ["Dora"'})
        connection.execute(schema.entries.update().filter_by(kind="move"), {"data": "{"})
    await delete(tables, "dora")
    assert "Dora" not in games_in(store)
    assert (await history_of(tables, "ben").overview())["rounds"] == 1


@pytest.mark.parametrize("first", ["list", "table"])
async def test_it_takes_effect_before_anything_is_cleared_up(tables, store, monkeypatch, first):
    draft = played(["Dora", "Ben"], ["dora", "ben"]).do(0, play.say, "a secret").save(store)
    await tables.state(draft.code, draft.tokens[0])
    monkeypatch.setattr(tables, "clear_up", lambda: asyncio.sleep(0))
    await history_of(tables, "dora").delete()
    assert "a secret" in games_in(store)
    assert (await exported(tables, "dora"), await kept_of(tables, "dora")) == ([], [])
    assert "Dora" not in str([await exported(tables, "ben"), await history_of(tables, "ben").overview()])
    if first == "list":
        assert "Dora" not in str(await kept_of(tables, "ben"))
    with refused("bad_token"):
        await tables.act(draft.code, draft.tokens[0], play.ready)
    assert [(line["name"], line["text"]) for line in (await tables.table(draft.code)).chat] == [("?", "…")]
    assert "a secret" not in games_in(store)


async def test_clearing_up_goes_on_after_a_restart_in_small_steps(store, open_store, monkeypatch):
    draft = played(["Dora", "Ben"], ["dora", "ben"]).do(0, play.say, "a secret")
    for _ in range(11):
        draft.do(0, play.ready).play_out()
    draft.save(store)
    monkeypatch.setattr(clearing, "_ENTRIES_AT_A_TIME", 50)
    with store.writing() as connection:
        erasing.begin(connection, people.current(connection, Caller("dora")))
        assert [clearing.clear_some(connection, draft.code) for _ in range(4)] == [False] * 4
    async with open_tables(open_store()) as tables:
        await eventually(lambda: not re.search("Dora|a secret", games_in(store)))
        assert (await history_of(tables, "ben").overview())["rounds"] == 12


async def test_a_guest_keeps_their_rounds_when_the_devices_owner_deletes(tables, store):
    played(["Dora", "Kid"], ["dora", "dora"]).save(store)
    await delete(tables, "dora")
    await people_of(tables, "dora").switch("Kid")
    assert [game["record"]["names"] for game in await exported(tables, "dora")] == [["?", "Kid"]]
