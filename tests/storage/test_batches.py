"""Actions that share a commit on SQLite are still each all or nothing, and none is told of early."""

import asyncio

import pytest
from sqlalchemy import event, text

from bot.services.sessions import awards
from bot.storage import batches
from bot.storage.database import StorageError
from tests.storage.game import assert_sound, contents


@pytest.fixture
def game(sqlite_game, monkeypatch):
    monkeypatch.setattr(batches, "OPEN_FOR", 60)
    return sqlite_game


async def slip(table):
    await awards.xp(table, None, 100, None)
    await table.session.flush()
    raise ZeroDivisionError


async def together(*actions):
    return [type(each) for each in await asyncio.gather(*actions, return_exceptions=True)]


async def test_queued_actions_share_one_commit_and_each_ends_after_it(game):
    commits = []
    event.listen(game.database.writer.sync_engine, "commit", commits.append)

    async def award_and_look():
        await game.award(1)
        return await game.xp()

    assert await asyncio.gather(*(award_and_look() for _ in range(10))) == [15] * 10
    assert len(commits) == 1


@pytest.mark.parametrize("place", range(3))
async def test_one_that_fails_takes_nothing_from_the_others(game, sqlite_url, place):
    actions = [game.award(1), game.award(2)]
    actions.insert(place, game.act(slip))
    assert (await together(*actions))[place] is ZeroDivisionError
    assert await game.xp() == 8
    assert_sound(await contents(sqlite_url))


async def test_a_refusal_is_not_told_before_what_it_saw_is_saved(game):
    async def refused_then_look():
        with pytest.raises(ZeroDivisionError):
            await game.act(slip)
        return await game.xp()

    assert (await asyncio.gather(game.award(1), refused_then_look(), game.award(2)))[1] == 8


async def test_a_full_disk_refuses_all_that_shared_the_transaction(game):
    async def overfill(table):
        await table.session.execute(text("PRAGMA max_page_count = 1"))
        await awards.xp(table, None, 1, "x" * 200)
        await table.session.execute(text("CREATE TABLE filler AS SELECT zeroblob(10000000)"))

    results = await together(game.award(1), game.act(overfill), game.award(10))
    assert results == [StorageError, StorageError, type(None)]
    assert await game.xp() == 15


async def test_a_commit_that_fails_is_a_failure_for_each(game):
    async def orphan(table):
        await table.session.execute(text("PRAGMA defer_foreign_keys = ON"))
        await table.session.execute(text("INSERT INTO links VALUES (1, 999)"))

    assert type(None) not in await together(game.award(1), game.act(orphan), game.award(2))
    await game.award(10)
    assert await game.xp() == 15


@pytest.mark.parametrize("turns", range(0, 60, 3))
async def test_whenever_one_is_cancelled_the_others_are_told_the_truth(game, sqlite_url, turns):
    first, cancelled, last = (asyncio.create_task(game.award(amount)) for amount in (1, 10, 2))
    for _ in range(turns):
        await asyncio.sleep(0.0003)
    cancelled.cancel()
    results = await together(first, cancelled, last)
    confirmed = (results[0] is type(None)) + 2 * (results[2] is type(None))
    assert await game.xp() - 5 - confirmed in (0, 10)
    assert_sound(await contents(sqlite_url))


async def test_a_long_result_comes_whole_at_once_or_in_parts(game):
    count = text(
        "WITH RECURSIVE c(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM c WHERE n < 999) SELECT n FROM c"
    )
    async with game.database.read() as session:
        assert list(await session.scalars(count)) == list(range(1000))
        parts = [part async for part in (await session.stream_scalars(count)).partitions(300)]
    assert parts == [list(range(start, min(start + 300, 1000))) for start in range(0, 1000, 300)]
