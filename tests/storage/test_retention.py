import time

import pytest

from bot.services.privacy import retention
from tests.storage.game import GUILD, contents

DAY, OTHER = 86_400, GUILD + 1


async def sweep(game, day, member):
    return await retention.sweep(game.database, lambda guild: guild == OTHER or member, int(day * DAY))


async def test_a_server_goes_whole_after_30_days_and_alone(game, database_url):
    await game.begin(OTHER)
    before = await contents(database_url)
    await retention.departed(game.database, GUILD, 0)
    assert await sweep(game, 29.99, member=False) == []
    assert await game.xp() == 5
    assert await sweep(game, 30, member=False) == [GUILD]
    kept = before["campaigns"][1]["id"]
    assert await contents(database_url) == {
        name: [row for row in rows if row.get("campaign_id", row.get("id")) == kept]
        for name, rows in before.items()
    }


async def test_a_removal_while_the_bot_was_off_counts_from_when_it_is_noticed(game):
    assert [await sweep(game, day, member=False) for day in (100, 129, 130)] == [[], [], [GUILD]]


async def test_a_return_starts_the_30_days_afresh(game):
    await retention.departed(game.database, GUILD, 0)
    days = [(40, True), (50, False), (79, False), (80, False)]
    assert [await sweep(game, day, member) for day, member in days] == [[], [], [], [GUILD]]


@pytest.mark.parametrize("departed", [False, True])
async def test_a_server_that_this_process_cannot_see_is_left_alone(game, database_url, departed):
    if departed:
        await retention.departed(game.database, GUILD, 0)
    before = await contents(database_url)
    assert [await sweep(game, day, member=None) for day in (1, 1000)] == [[], []]
    assert await contents(database_url) == before


async def test_a_server_that_returns_during_the_sweep_is_kept(game):
    await retention.departed(game.database, GUILD, 0)
    answers = iter([False, True])
    assert await retention.sweep(game.database, lambda _: next(answers), 31 * DAY) == []
    assert await game.xp() == 5


async def test_fingerprints_go_once_their_interactions_have_expired(game, database_url):
    await game.award(1, fingerprint=7)
    for minutes, left in [(20, 1), (120, 0)]:
        await sweep(game, (time.time() + 60 * minutes) / DAY, member=True)
        assert len((await contents(database_url))["handled"]) == left
