"""How a game ends: a number of rounds, a time limit, the lowest score, and stop and count."""

import time

import pytest

from skipbo._engine.game import played_back
from skipbo._store import log, rounds
from skipbo._tables.commands import lobby, play
from tests.support.planting import Draft
from tests.support.positions import position
from tests.support.tables import open_tables, refused, state_of, until
from tests.tables.past_rounds import history_of


def reloaded(store, draft):
    draft.save(store)
    with store.reading() as connection:
        return log.load(connection, draft.code)


def test_a_game_of_rounds_for_the_lowest_score_reads_back_after_each_and_starts_again(store):
    draft, totals = Draft(rules={"stock": 2}, rounds=23, scoring="cards_left").deal(), [0, 0]
    for number in range(1, 24):
        state = state_of(draft.play_out())
        left = [seat["stock_count"] for seat in state["view"]["seats"]]
        totals = [total + cards for total, cards in zip(totals, left, strict=True)]
        assert (state["sheet"][-1]["scores"], state["scores"]) == (left, totals)
        assert state["phase"] == ("over" if number == 23 else "between")
        assert reloaded(store, draft).match == draft.table.match
        draft.do(0, play.ready)
    assert state["winners"] == [seat for seat in (0, 1) if totals[seat] == min(totals)]
    assert [state_of(draft)[key] for key in ("round", "rounds", "scoring")] == [1, 23, "cards_left"]


def test_the_host_stops_and_counts_and_the_round_is_kept_as_stopped(store):
    draft = Draft(target=500).deal().play_out(30)
    with refused("not_host"):
        draft.do(1, play.stop)
    state = state_of(draft.do(0, play.stop, deal=1).do(0, play.stop))
    stocks = [seat["stock_count"] for seat in state["view"]["seats"]]
    winners = [stocks.index(min(stocks))]
    assert state["result"] == {
        "winners": winners,
        "points": 5 * max(stocks),
        "blocked": False,
        "stopped": True,
    }
    assert not any(state_of(draft, seat)["can_undo"] for seat in (0, 1))
    draft.do(0, play.ready).do(0, play.stop, deal=1)
    assert (draft.table.phase, reloaded(store, draft).match) == ("playing", draft.table.match)
    with store.reading() as connection:
        assert played_back(rounds.record(connection, draft.code, 1)).result.to_dict() == state["result"]


def test_when_time_is_up_everyone_finishes_the_circle_first(store):
    draft = Draft(["Ann", "Ben", "Cy"], minutes=1, at=1000).deal(starter=1).play_out(1)
    draft.at = 1060
    result = draft.play_out().table.round.result
    assert (result.stopped, draft.table.round.game.view(None).turns) == (True, 3)
    assert reloaded(store, draft).round.result == result


@pytest.mark.anyio
async def test_the_clock_is_shown_and_runs_out_while_the_starter_thinks_and_the_round_can_be_moved(store):
    running = Draft(minutes=5, at=time.time() - 100).deal().save(store)
    late = Draft(players=["ann"], minutes=5, at=time.time() - 301).deal()
    while late.table.round.game.view(None).turns < 2:
        late.play_out(1)
    late.save(store)
    async with open_tables(store) as tables, tables.follow(late.code) as states:
        assert 0 < (await tables.state(running.code))["round_time_left"] <= 200
        assert (await until(states, lambda state: state["result"]))["round_time_left"] == 0
        (game,) = (await history_of(tables, "ann").overview())["games"]
        exported = {**game, "record": (await tables.record(late.code, 1)).to_dict()}
        assert await history_of(tables, "elsewhere").add(exported)
        (copy,) = (await history_of(tables, "elsewhere").overview())["games"]
        assert (game["stopped"], copy["stopped"], copy["points"]) == (True, True, game["points"])


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"rounds": 51}, "rounds .* 1 to 50"),
        ({"minutes": 0}, "minutes .* 1 to 240"),
        ({"rounds": 2, "target": 100}, "not both"),
    ],
)
def test_a_bad_ending_is_refused_by_name(wrong, words):
    for attempt in (lambda: Draft(**wrong), lambda: Draft().do(0, lobby.edit, wrong)):
        with pytest.raises(Exception, match=words) as caught:
            attempt()
        assert caught.value.code == "bad_rules"


def test_only_the_mover_is_told_what_is_owed():
    rules = {"preset": "classic", "must_play": "ones"}
    draft = Draft(position=position(rules, hand="1 5 9", hand1="2", turns=4)).deal()
    assert [state_of(draft, seat)["duty"] for seat in (0, 1, None)] == ["must_play_one", None, None]
    assert state_of(draft.play("H1-B1"))["duty"] is None
