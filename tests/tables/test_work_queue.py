import asyncio
import threading
import time

import pytest

from skipbo._app.work_queue import MOST_WAITING, Account, WorkQueue

pytestmark = pytest.mark.anyio

GREEDY, CLASSMATE, STRANGER = Account("school", "greedy"), Account("school", "kind"), Account("home")


async def test_whoever_has_had_least_goes_next_and_pays_for_the_time_taken():
    queue, order, paid = WorkQueue("test"), [], []

    def work(client):
        return queue.run(lambda: order.append(client[:2]) or time.sleep(0.01), client)

    clients = [GREEDY._replace(charge=paid.append)] * 3 + [CLASSMATE, STRANGER]
    await asyncio.gather(*map(work, clients))
    assert order == [client[:2] for client in (GREEDY, STRANGER, CLASSMATE, GREEDY, GREEDY)]
    assert [seconds >= 0.01 for seconds in paid] == [True] * 3


async def test_a_full_queue_refuses_the_one_who_fills_it_and_recovers():
    queue, go_on = WorkQueue("test"), threading.Event()
    clients = [GREEDY] * (MOST_WAITING + 2) + [CLASSMATE, STRANGER]
    asked = asyncio.gather(*(queue.run(go_on.wait, client) for client in clients), return_exceptions=True)
    await asyncio.sleep(0)
    go_on.set()
    refused = [client for client, outcome in zip(clients, await asked, strict=True) if outcome is not True]
    assert refused == [GREEDY] * 3
    assert await queue.run(int, GREEDY) == 0


async def test_work_that_fails_or_is_given_up_holds_nobody_up():
    queue = WorkQueue("test")
    tasks = [asyncio.create_task(queue.run(work, GREEDY)) for work in (int, lambda: 1 / 0, int, int)]
    await asyncio.sleep(0)
    for task in tasks[::2]:  # one at work, and one waiting
        task.cancel()
    outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    assert [type(each) for each in outcomes[1:]] == [ZeroDivisionError, asyncio.CancelledError, int]
