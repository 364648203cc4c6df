import asyncio
import threading

from bot.services.core.large import long_jobs
from rules import limits
from tests.rules.samples import refused


async def started(*jobs):
    tasks = [asyncio.create_task(job) for job in jobs]
    await asyncio.sleep(0)
    return tasks


async def job(queue, server, order):
    async with queue.turn(server):
        order.append(server)
        await asyncio.sleep(0)
        order.append(server)


async def test_servers_take_turns_and_one_job_runs_at_a_time():
    queue, order = long_jobs.Queue(), []
    async with queue.turn(1):
        tasks = await started(*(job(queue, server, order) for server in (1, 1, 1, 2, 2, 3)))
    await asyncio.gather(*tasks)
    assert order[::2] == order[1::2] == [2, 3, 1, 2, 1, 1]


async def test_a_full_server_is_refused_and_its_neighbour_is_not():
    queue, order = long_jobs.Queue(), []
    async with queue.turn(1):
        tasks = await started(*(job(queue, 1, order) for _ in range(limits.LONG_JOBS - 1)))
        with refused("30 long jobs"):
            await job(queue, 1, order)
        tasks += await started(job(queue, 2, order))
    await asyncio.gather(*tasks)
    assert order[0] == 2


async def test_a_job_that_fails_or_gives_up_holds_up_nobody(monkeypatch):
    monkeypatch.setattr(long_jobs, "QUIET_WAIT", 0)
    monkeypatch.setattr(long_jobs, "LONGEST_WAIT", 0)
    queue, order = long_jobs.Queue(), []
    with refused("too busy"):
        async with queue.turn(1):
            await job(queue, 2, order)
    await job(queue, 3, order)
    assert order == [3, 3]


async def test_work_runs_in_another_thread():
    assert await long_jobs.off_loop(threading.get_ident) != threading.get_ident()
