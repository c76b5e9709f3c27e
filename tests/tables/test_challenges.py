"""A challenge: one deal for two people, who may be on different copies of the game."""

import base64
import json
import random
import zlib

import pytest

from skipbo._bots.levels import make_bot
from skipbo._tables.commands import absence, play
from tests.support.planting import Draft
from tests.support.tables import refused
from tests.tables.past_rounds import everything_in, history_of

pytestmark = pytest.mark.anyio

SEED = 2**127 + 12345
RULES = {"preset": "classic", "stock": [3, 5], "wild_discard": False}


def anns_round(seed=SEED, name="Änn 🃏", **more):
    return Draft([name], players=["ann"], **{"bots": {1: "casual"}, "rules": RULES, **more}).deal(seed, 1)


async def challenge_from(tables, draft, key="ann"):
    return await history_of(tables, key).ask("challenge", code=draft.code, deal=1)


async def accepted(tables, challenge, key="ben"):
    return (await history_of(tables, key).ask("accept_challenge", {**challenge, "name": key.title()}))["code"]


async def finish(tables, code, key, level):
    [game] = [each for each in (await history_of(tables, key).ask("games"))["games"] if each["code"] == code]
    async with tables.follow(code, [game["token"]]) as states:
        async for state in states:
            table = await tables.table(code)
            if table.turn is None:
                return table
            if table.turn == state["seat"]:
                move = make_bot(level).choose(table.round.game.view(table.turn))
                await tables.act(code, game["token"], play.move, table.version, str(move))
    raise AssertionError("The feed ended first.")


def unpacked(text):
    return json.loads(zlib.decompress(base64.b32decode(text.upper() + "=" * (-len(text) % 8))))


def packed(data):
    return {"challenge": base64.b32encode(zlib.compress(json.dumps(data).encode())).decode().rstrip("=")}


async def test_the_same_deal_is_played_and_only_then_are_both_results_shown(tables, store):
    draft = anns_round().play_out().save(store)
    challenge, ben = await challenge_from(tables, draft), history_of(tables, "ben")
    offer = await ben.ask("look_at_challenge", challenge)
    assert (offer["name"], offer["bots"], offer["results"]) == ("Änn 🃏", [None, "casual"], [])
    assert str(SEED) not in json.dumps(offer)

    code = await accepted(tables, challenge)
    table = await tables.table(code)
    assert table.round.dealt.position() == draft.table.round.dealt.position()
    table = await finish(tables, code, "ben", "expert")
    assert challenge["challenge"] not in everything_in(store)  # Ann may yet delete her history.

    yours, theirs = (await ben.ask("look_at_challenge", challenge))["results"]
    assert (yours["name"], yours["mistakes"], yours["won"]) == ("Ben", 0, 0 in table.winners)
    assert (theirs["name"], theirs["won"]) == ("Änn 🃏", 0 in draft.table.winners)
    assert [theirs["left"], theirs["rivals_left"]] == [
        seat.stock_count for seat in draft.table.round.game.view(0).seats
    ]
    assert (await ben.ask("progress", code=code, deal=1))["round"]["unrated"] is None

    # Ben's own challenge takes his result back to Ann, who need not play again.
    back = await ben.ask("challenge", code=code, deal=1)
    assert (await history_of(tables, "ann").ask("look_at_challenge", back))["results"] == [theirs, yours]


async def test_a_challenge_that_was_begun_goes_on_and_one_that_was_played_is_not_rated_again(tables, store):
    challenge = await challenge_from(tables, anns_round(name="Ann").play_out().save(store))
    ann = history_of(tables, "ann")
    rating, first = (await ann.ask("progress"))["rating"], await ann.ask("look_at_challenge", challenge)
    code = await accepted(tables, challenge, "ann")
    assert (await ann.ask("look_at_challenge", challenge))["under_way"] == code
    assert await accepted(tables, challenge, "ann") == code
    assert await accepted(tables, challenge, "ben") != code
    await finish(tables, code, "ann", "expert")
    await ann.ask("review_history")
    found = await ann.ask("progress", code=code, deal=1)
    assert (found["rating"], found["round"]["unrated"]) == (rating, "seen")
    assert await ann.ask("look_at_challenge", challenge) == first


@pytest.mark.parametrize("give_up", [absence.leave, play.resign])
async def test_giving_up_wins_nothing_and_the_deal_can_be_played_again_unrated(tables, store, give_up):
    challenge = await challenge_from(tables, anns_round().play_out().save(store))
    ben, first = history_of(tables, "ben"), await accepted(tables, challenge)
    [game] = (await ben.ask("games"))["games"]
    await tables.act(first, game["token"], give_up)
    assert (await ben.ask("look_at_challenge", challenge))["under_way"] is None
    again = await accepted(tables, challenge)
    await finish(tables, again, "ben", "expert")
    assert (await ben.ask("progress", code=again, deal=1))["round"]["unrated"]
    yours, _ = (await ben.ask("look_at_challenge", challenge))["results"]
    assert yours["helped"] if give_up is absence.leave else yours["rating"] is None


async def test_the_seats_of_a_game_in_pairs_stay_as_they_were(tables, store):
    text = (await challenge_from(tables, anns_round().play_out().save(store)))["challenge"]
    data, bots = unpacked(text), ["novice", "casual", None, "beginner"]
    data[1:3] = {"preset": "short", "teams": True}, bots
    table = await tables.table(await accepted(tables, packed(data)))
    assert [seat.bot for seat in table.setup.seats] == bots
    assert (table.setup.rules.teams, table.setup.rules.highest) == (True, 10)


async def test_only_ones_own_whole_solo_round_makes_a_challenge(tables, store):
    whole, stopped = anns_round().play_out().save(store), anns_round(1).do(0, play.stop).save(store)
    company = Draft(players=["ann", "ben"], rules={"stock": 2}).deal().play_out().save(store)
    for draft, key, code in [
        (whole, "ben", "no_such_record"),
        (anns_round(2).save(store), "ann", "no_such_record"),
        (stopped, "ann", "no_challenge"),
        (company, "ann", "no_challenge"),
    ]:
        with refused(code):
            await challenge_from(tables, draft, key)


async def test_a_damaged_challenge_is_refused_and_one_in_capitals_is_not(tables, store):
    text = (await challenge_from(tables, anns_round().play_out().save(store)))["challenge"]
    assert text.isalnum()
    ben, rng, data = history_of(tables, "ben"), random.Random(1), unpacked(text)
    assert await ben.ask("look_at_challenge", {"challenge": text.upper()})
    cuts = [text[:length] for length in range(0, len(text) - 1, 7)]
    slips = [
        text[:at] + "ab"[text[at] == "a"] + text[at + 1 :] for at in rng.sample(range(len(text) - 9), 30)
    ]
    wrong = [
        [*data[:at], value, *data[at + 1 :]]
        for at, values in enumerate(
            [
                [None, "1"],
                [{"stock": 99}, [], {"preset": "poker"}],
                [[None, None], ["casual", "casual"], [None, "cmd:sh"], [None]],
                [-1, 2**128],
                [2, -1],
                [[], ["\x1b", *data[5][1:]], [*data[5][:2], -1, *data[5][3:]]],
            ]
        )
        for value in values
    ]
    for body in [*({"challenge": each} for each in [*cuts, *slips, "é"]), *map(packed, [{}, 7, [], *wrong])]:
        with refused("bad_challenge"):
            await accepted(tables, body)
    with refused("newer_challenge"):
        await ben.ask("look_at_challenge", packed([2, "anything"]))
    assert (await ben.ask("games"))["games"] == []
