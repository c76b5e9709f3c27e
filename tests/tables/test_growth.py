"""Work and storage stay linear. These count steps and bytes; times are in the benchmarks."""

import random
import time

import pytest
import sqlalchemy as sa

from skipbo._engine import kernel
from skipbo._engine.game import Game
from skipbo._store import listing, log
from skipbo._store.schema import entries
from skipbo._tables.commands import absence, play
from skipbo._tables.model.keys import Caller
from tests.support.planting import Draft
from tests.support.tables import state_of


@pytest.fixture
def moves_played(monkeypatch):
    played, apply = [], kernel.apply
    monkeypatch.setattr(kernel, "apply", lambda *args: played.append(1) or apply(*args))
    return played


def slow_solo_game(moves):
    draft, rng = Draft(["Ann"], bots={1: "casual"}, players=["key"]).deal(), random.Random(1)
    while len(draft.table.round.events) < moves or draft.table.turn != 0:
        legal = draft.table.round.game.legal_moves()
        draft.play(rng.choice([move for move in legal if not str(move).startswith("S")] or legal))
    return draft


def take_back(draft):
    return draft.do(0, play.undo, draft.table.version, turn=True)


def test_an_undo_does_not_replay_the_round_and_listing_replays_nothing(store, moves_played):
    draft = slow_solo_game(200)
    for _ in range(200):
        take_back(draft.play_out(1))
    while draft.table.last_turn_start(0) is not None:
        moves = [str(event.move) for event in take_back(draft).table.round.events]
        assert Game.from_record({**draft.table.round.game.record(), "moves": moves}).position() == (
            draft.table.round.game.position()
        )
    draft.save(store)
    with store.reading() as connection:
        moves_played.clear()
        assert len(listing.of_device(connection, Caller("key"), 9, time.time()).games) == 1
        assert moves_played == []
        assert log.load(connection, draft.code).version == draft.table.version
    assert 400 < len(moves_played) < 16 * draft.table.seq


def test_a_long_match_is_stored_in_proportion_and_reads_back_whole(store):
    draft = Draft(rules={"stock": 1}, target=10_000).deal()
    first = draft.table
    for _ in range(150):
        draft.play_out().do(0, play.ready)
    draft.save(store)
    with store.writing() as connection:
        sizes = connection.scalars(
            sa.select(sa.func.length(entries.c.data)).filter_by(kind="checkpoint").order_by(entries.c.seq)
        ).all()
        assert sizes[-1] < sizes[3] + 100
        followed = log.changes_since(connection, first)[-1].table
        loaded = log.load(connection, draft.code)
        assert log.drop_old_entries(connection, draft.code, None)
        assert followed.match == loaded.match == log.load(connection, draft.code).match == draft.table.match


def test_the_list_of_games_agrees_with_the_table_after_every_entry(store):
    draft = Draft(players=["key"], rules={"stock": 3}, target=500)
    steps = [draft.deal, *[lambda: draft.play_out(1)] * 5, draft.play_out, lambda: draft.do(0, play.ready)]
    for step in steps:
        step().save(store)
        with store.reading() as connection:
            (game,) = listing.of_device(connection, Caller("key"), 9, time.time()).games
        state = state_of(draft)
        assert {key: state[key] for key in game if key in state} == {
            key: game[key] for key in game if key in state
        }
        assert game["stocks"] == [seat["stock_count"] for seat in state["view"]["seats"]]
        assert (game["turn"], game["token"], game["updated"]) == (
            draft.table.turn,
            draft.tokens[0],
            draft.table.at,
        )


def test_a_game_that_was_left_and_taken_back_by_a_move_is_listed_again(store):
    draft = Draft(players=["key"]).deal().do(0, absence.leave).save(store).play_out(1).save(store)
    with store.reading() as connection:
        assert [
            game["code"] for game in listing.of_device(connection, Caller("key"), 9, time.time()).games
        ] == [draft.code]
