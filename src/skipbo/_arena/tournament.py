"""Runs a tournament on all cores."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import cast

from skipbo._arena.players import make_player
from skipbo._arena.report import Report, summarise
from skipbo._arena.rounds import Round, play_deals
from skipbo._arena.schedule import Schedule
from skipbo._engine.errors import SkipBoError


def run(schedule: Schedule, jobs: int | None = None, on_round: Callable[[], object] = lambda: None) -> Report:
    """Play a schedule. The wins do not depend on `jobs`, which is one for each core unless given.

    Workers import the calling script afresh, so it needs an `if __name__ == "__main__"` guard.
    """
    return summarise(schedule, *play(schedule, jobs, on_round))


def play(schedule: Schedule, jobs: int | None, on_round: Callable[[], object]) -> tuple[list[Round], float]:
    """The rounds in order, and the seconds that they took."""
    for bot in schedule.bots:
        make_player(bot, schedule.timeout)
    if schedule.records:
        prepare_folder(schedule.records)
    jobs = min(jobs or _cores(), schedule.deals)
    start = time.perf_counter()
    rounds = []
    with closing(
        _play_in_workers(schedule, jobs) if jobs > 1 else play_deals(schedule, range(schedule.deals))
    ) as source:
        for played in source:
            rounds.append(played)
            on_round()
    if len(rounds) < schedule.deals * schedule.rotations:
        raise SkipBoError(
            "a worker process left before it had played its rounds; does a bot end its process?"
        )
    return sorted(rounds, key=lambda played: (played.deal, played.rotation)), time.perf_counter() - start


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def prepare_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SkipBoError(f"cannot make the folder {folder}: {error.strerror}") from None
    if any(folder.glob("deal-*.json")):
        raise SkipBoError(f"{folder} already holds records of a tournament; choose another folder")
    return folder


def _play_in_workers(schedule: Schedule, jobs: int) -> Generator[Round, None, None]:
    # Not a pool: a worker keeps its bots' processes, and has to end them however the tournament ends.
    context = multiprocessing.get_context("spawn")
    workers = {}
    try:
        for job in range(jobs):
            results, outlet = context.Pipe(duplex=False)
            worker = context.Process(target=_work, args=(schedule, range(job, schedule.deals, jobs), outlet))
            worker.start()
            workers[results] = worker
            outlet.close()
        while workers:
            for results in cast(list[Connection], wait(list(workers))):
                try:
                    message = results.recv()
                except EOFError:
                    worker = workers.pop(results)
                    worker.join()
                    if worker.exitcode:
                        raise SkipBoError(f"a worker process failed with status {worker.exitcode}") from None
                    continue
                if isinstance(message, SkipBoError):
                    raise message
                yield message
    finally:
        for worker in workers.values():
            worker.terminate()
        for worker in workers.values():
            worker.join()


def _work(schedule: Schedule, deals: range, outlet: Connection) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # the parent hears Ctrl-C too, and stops its workers
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with suppress(BrokenPipeError), closing(play_deals(schedule, deals)) as rounds:
        try:
            for played in rounds:
                outlet.send(played)
        except SkipBoError as error:
            outlet.send(error)
