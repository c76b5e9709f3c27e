import json
from collections import Counter
from itertools import count

import pytest

from skipbo import Game, Rules, SkipBoError
from skipbo._arena import rounds
from skipbo._arena.schedule import Schedule
from skipbo._arena.tournament import run

SHORT = Rules(stock=6)
TEAMS = Rules(players=4, teams=True, stock=4)


def saved_records(folder):
    return [json.loads(path.read_text(encoding="utf-8")) for path in sorted(folder.glob("deal-*.json"))]


def test_each_deal_is_played_from_every_seat(tmp_path):
    report = run(
        Schedule(["casual", "beginner"], Rules(players=3, stock=4), games=5, records=tmp_path), jobs=1
    )
    records = saved_records(tmp_path)
    assert (report.games, report.deals) == (6, 2)
    assert [record["names"].index("casual") for record in records] == [0, 1, 2, 0, 1, 2]
    assert list(Counter((record["seed"], record["starter"]) for record in records).values()) == [3, 3]


@pytest.mark.parametrize("rules", [SHORT, TEAMS, Rules(players=3, stock=[2, 5, 9])])
def test_the_wins_are_those_of_the_records(tmp_path, rules):
    report = run(Schedule(["casual", "beginner"], rules, games=24, records=tmp_path), jobs=1)
    records = saved_records(tmp_path)
    winners = [record["names"][Game.from_record(record).result.winners[0]] for record in records]
    assert 0 < winners.count("casual") < 24
    assert (report.bots[0].wins, report.bots[0].win_rate) == (
        winners.count("casual"),
        winners.count("casual") / 24,
    )
    assert sum(bot.wins for bot in report.bots) == 24


def test_a_bot_against_itself_wins_exactly_half():
    report = run(Schedule(["beginner", "beginner"], Rules(stock=[3, 9]), games=10), jobs=1)
    assert [bot.win_rate for bot in report.bots] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("bots", "entrants", "rotations"),
    [("ab", ("a + a", "b + b"), 2), ("abab", ("a + a", "b + b"), 2), ("abcd", ("a + c", "b + d"), 4)],
)
def test_teams_are_given_by_side_or_by_seat(bots, entrants, rotations):
    schedule = Schedule(list(bots), TEAMS)
    assert (schedule.entrants, schedule.rotations) == (entrants, rotations)


def test_the_seed_fixes_the_rounds_however_many_workers_play_them(tmp_path):
    def played(seed, jobs):
        folder, ticks = tmp_path / f"{seed}-{jobs}", []
        report = run(
            Schedule(["casual", "beginner"], SHORT, 10, seed, records=folder), jobs, lambda: ticks.append(1)
        )
        assert len(ticks) == 10
        return saved_records(folder), [(bot.wins, bot.interval) for bot in report.bots]

    alone = played(seed=1, jobs=1)
    assert played(seed=1, jobs=2) == alone
    assert played(seed=2, jobs=1)[0] != alone[0]


def test_nobody_wins_an_unfinished_round():
    report = run(Schedule(["casual", "beginner"], Rules(), games=4, max_moves=10), jobs=1)
    assert (report.unfinished, [bot.wins for bot in report.bots]) == (4, [0, 0])


def test_a_blocked_round_is_counted_and_a_tie_is_split(program):
    hoarder = program("for line in sys.stdin: print(json.loads(line)['legal'][-1], flush=True)")
    report = run(Schedule([hoarder, hoarder], Rules.preset("classic"), games=2), jobs=1)
    assert (report.blocked, report.unfinished, [bot.wins for bot in report.bots]) == (2, 0, [1, 1])


def test_time_is_added_up_over_a_turn(monkeypatch, tmp_path):
    ticks = count()
    monkeypatch.setattr(rounds.time, "perf_counter", lambda: next(ticks))
    *_, last = rounds.play_deals(Schedule(["casual", "beginner"], SHORT, 2, records=tmp_path), [0])
    moves = saved_records(tmp_path)[-1]["moves"]
    turns = [seconds for entrant in last.turn_seconds for seconds in entrant]
    assert sum(turns) == len(moves)
    assert len(turns) == 1 + sum(move == "end" or "-D" in move for move in moves)


def test_earlier_records_are_never_written_over(tmp_path):
    schedule = Schedule(["beginner", "beginner"], SHORT, games=1, records=tmp_path)
    run(schedule)
    with pytest.raises(SkipBoError, match="already holds records"):
        run(schedule)


def test_a_record_that_a_worker_cannot_save_stops_the_tournament(tmp_path, program):
    remover = program("os.path.isdir('out') and os.rename('out', 'gone')")
    with pytest.raises(SkipBoError, match=r"cannot save .*deal-"):
        run(Schedule([remover, "beginner"], Rules(), games=4, records=tmp_path / "out"), jobs=2)
