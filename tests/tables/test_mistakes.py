"""A person's own mistakes: counted from their reviews, dealt again, and judged."""

import json

import pytest
import sqlalchemy as sa

from skipbo import Game, Rules
from skipbo._coach.decisions import LARGE_MISTAKE, evaluate, explain, segments
from skipbo._coach.practice import exercise, verdict
from skipbo._coach.review import review
from skipbo._engine.game import played_back, record_of
from skipbo._engine.moves import Move
from skipbo._store import schema
from skipbo._tables.commands import absence, play
from tests.support.planting import Draft
from tests.support.positions import position
from tests.support.rounds import erratic, played_out
from tests.support.tables import refused
from tests.tables.past_rounds import delete, exported, games_in, history_of, imported, review_of

pytestmark = pytest.mark.anyio

AT = position("classic", building="4", hand="5 6 9 11 12", stock="3 7", stock1="2 2")
LAZY = "H12-D1"  # The 5 and 6 would have reached the stock 7.


def lazy_round(seed=1):
    return Draft(players=["ann", "ben"], position=AT).deal(seed).play(LAZY).play_out()


async def mistakes_of(tables, key):
    device = history_of(tables, key)
    await device.ask("review_history")
    return await device.ask("mistakes")


async def first_of(tables, key):
    return [each["id"] for each in (await mistakes_of(tables, key))["due"] if each["id"].endswith("-0")]


async def test_a_mistake_is_dealt_again_judged_and_then_done_with_and_no_game_is_left(tables, store):
    lazy_round().save(store)
    ann = history_of(tables, "ann")
    assert await ann.ask("mistakes") == {"rounds": 0, "unreviewed": 1, "kinds": [], "due": []}
    [key], before = await first_of(tables, "ann"), games_in(store)
    dealt = await ann.ask("deal_mistake", {"id": key})
    mistake = dealt["mistake"]
    assert (mistake["played"], mistake["faults"][0]["kind"]) == ([LAZY], "misses_stock")
    assert Game.from_position(dealt["position"]).view(0) == Game.from_position(AT).view(0)

    async def judged(*moves):
        return await ann.ask("judge_line", {"position": dealt["position"], "moves": moves})

    assert await judged("H5-B1", "H6-B1", "S-B1") == {"right": True, "cost": 0, "faults": []}
    assert await judged(LAZY) == {"right": False, "cost": mistake["cost"], "faults": mistake["faults"]}
    assert games_in(store) == before

    kinds = (await ann.ask("mistakes"))["kinds"]
    await ann.update_profile({"practised": [key]})
    assert (await first_of(tables, "ann"), (await ann.ask("mistakes"))["kinds"]) == ([], kinds)
    with refused("no_such_mistake"):
        await history_of(tables, "ben").ask("deal_mistake", {"id": key})


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"position": AT, "moves": []}, "bad_request"),
        ({"position": AT, "moves": ["up"]}, "bad_move"),
        ({"position": {}, "moves": [LAZY]}, "bad_position"),
    ],
)
async def test_a_bad_attempt_is_refused(tables, body, code):
    with refused(code):
        await history_of(tables, "ann").ask("judge_line", body)


async def test_they_move_with_the_history_under_the_same_ids_and_go_with_it(tables, store):
    lazy_round().save(store)
    found = await mistakes_of(tables, "ann")
    await imported(tables, "elsewhere", await exported(tables, "ann"))
    await delete(tables, "ann")
    assert found["due"] and await mistakes_of(tables, "elsewhere") == found
    assert (await mistakes_of(tables, "ann"))["due"] == []


async def test_a_stand_ins_mistake_is_not_the_persons(tables, store):
    draft = Draft(players=["ann", "ben"], position=AT).deal(1).do(0, absence.stand_in, 0, on=True)
    draft.append(play.bot_move(draft.table, 0, Move(LAZY))).do(0, absence.stand_in, 0, on=False)
    draft.play_out().save(store)
    assert ((await mistakes_of(tables, "ann"))["rounds"], await first_of(tables, "ann")) == (1, [])


async def test_an_earlier_releases_review_shows_until_the_history_has_it_made_again(tables, store):
    code, ann = lazy_round().save(store).code, history_of(tables, "ann")
    found, listed = await mistakes_of(tables, "ann"), await exported(tables, "ann")
    with store.writing() as connection:
        made, figures = map(
            json.loads, connection.execute(sa.select(schema.reviews.c["review", "figures"])).one()
        )
        for seat in (*made["seats"], *figures):
            del seat["faults"]
        connection.execute(
            schema.reviews.update(), {"review": json.dumps(made), "figures": json.dumps(figures)}
        )
    assert json.loads(await review_of(tables, code, 1)) == made
    assert (await exported(tables, "ann"), (await ann.ask("mistakes"))["unreviewed"]) == (listed, 1)
    assert await mistakes_of(tables, "ann") == found


@pytest.mark.parametrize(
    "rules",
    [
        Rules.preset("classic", stock=8),
        Rules.preset("open", stock=8),
        Rules.preset("classic", stock=3, players=4, teams=True),
        Rules.preset("open", stock=3, players=6),
    ],
)
def test_under_any_rules_the_better_line_is_accepted_and_what_was_played_is_not(rules):
    dealt = 0
    for seed in range(3):
        record = record_of(played_out(Game(rules, seed), erratic, seed))
        for seat, tally in enumerate(review(record)["seats"]):
            for fault in tally["faults"]:
                made = exercise(record, fault["at"])
                at, mistake = made["position"], made["mistake"]
                assert at["turn"] == seat
                assert verdict(at, mistake["line"])["right"]
                assert not verdict(at, mistake["played"])["right"]
                dealt += 1
    assert dealt >= 5


def test_a_review_counts_every_turns_large_mistake_nearly_always_under_the_cause_that_explains_it():
    agreed = []
    for seed in range(4):
        record = record_of(played_out(Game(Rules.preset("classic", stock=15), seed), erratic, seed))
        counted = {each["at"]: each["kind"] for seat in review(record)["seats"] for each in seat["faults"]}
        decisions = [
            evaluate(it, wait=True) for it in segments(played_back(record, 0), [*map(Move, record.moves)])
        ]
        worst = {each.segment.views[0].turns: each for each in sorted(decisions, key=lambda each: each.cost)}
        for decision in worst.values():
            if decision.cost >= LARGE_MISTAKE:
                faults = explain(decision, record.names, wait=True)["faults"]
                agreed.append(
                    counted.pop(decision.segment.at, None) == (faults[0]["kind"] if faults else None)
                )
        assert counted == {}
    assert len(agreed) > 6 * 4 and sum(agreed) > 0.9 * len(agreed)
