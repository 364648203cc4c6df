import asyncio
from contextlib import aclosing

import pytest
from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncSession

from bot.services.characters import characters
from bot.services.core.game_table import Caller
from bot.services.core.unit_of_work import AlreadyHandled
from bot.services.sessions import awards
from bot.storage import database
from bot.storage.database import Database, InDoubt, StorageError
from tests.storage.game import GUILD, PLAYER, Game, assert_sound, contents, opened
from tests.storage.scratch import cut_connections


@pytest.fixture
async def postgres_game(postgres_url):
    async with opened(postgres_url) as game:
        await game.begin()
        yield game


async def test_many_writers_through_two_engines_lose_nothing(game, database_url):
    async with aclosing(Database(database_url)) as second:
        games = [game, Game(second)]
        await asyncio.gather(*(games[n % 2].award(1, places=(n % 5,)) for n in range(60)))
    assert await game.xp() == 65
    assert_sound(await contents(database_url))


async def test_first_commands_at_once_share_one_default_campaign(game, database_url):
    names = [f"Guard {n}" for n in range(6)]
    await asyncio.gather(
        *(game.act(characters.pregen, "guard", name, guild=5, places=(n,)) for n, name in enumerate(names))
    )
    assert sorted(c.name for c in (await game.look(characters.party, guild=5)).characters) == names
    assert len((await contents(database_url))["campaigns"]) == 2


async def test_an_error_after_the_rows_were_sent_undoes_them(game, database_url):
    async def slip(table):
        await awards.xp(table, None, 3, None)
        await table.session.flush()
        raise ZeroDivisionError

    before = await contents(database_url)
    with pytest.raises(ZeroDivisionError):
        await game.act(slip, fingerprint=7)
    assert await contents(database_url) == before


async def test_a_change_that_escapes_the_log_is_not_committed(game):
    async def unlogged(table):
        (await characters.sheet(table, "Bram")).character.row.status = "retired"

    with pytest.raises(RuntimeError, match="was not logged"):
        await game.act(unlogged)
    assert (await game.look(characters.sheet, "Bram")).character.row.status == "active"


async def test_one_fingerprint_has_one_effect(game):
    results = await asyncio.gather(*(game.award(1, fingerprint=7) for _ in range(3)), return_exceptions=True)
    assert sum(isinstance(each, AlreadyHandled) for each in results) == 2
    assert await game.xp() == 6


async def test_a_look_neither_waits_for_a_writer_nor_sees_its_work(game):
    async def award_and_look(table):
        await awards.xp(table, None, 3, None)
        await table.session.flush()
        return await game.xp()

    assert await game.act(award_and_look) == 5
    assert await game.xp() == 8


async def test_a_writer_gives_up_its_place_in_a_queue_that_does_not_move(game, monkeypatch):
    async with game.tables.write(Caller(GUILD, PLAYER)):
        with monkeypatch.context() as patch:
            patch.setattr(database, "QUEUE_WAIT", 0.01)
            with pytest.raises(StorageError, match="for a turn to write"):
                await game.award(1)
    await game.award(2)
    assert await game.xp() == 7


async def test_a_lock_held_too_long_is_an_outage_that_passes(game, database_url, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT", 1)
    async with aclosing(Database(database_url)) as second:
        async with game.tables.write(Caller(GUILD, PLAYER)):
            with pytest.raises(StorageError, match="Cannot use the database"):
                await Game(second).award(1)
        await Game(second).award(2)
    assert await game.xp() == 7


async def test_on_postgresql_campaigns_do_not_wait_on_one_another(postgres_game):
    game = postgres_game
    await game.begin(GUILD + 1)
    async with game.tables.write(Caller(GUILD, PLAYER, (99,))):
        # From more channels than there are connections.
        waiting = [asyncio.create_task(game.award(1, places=(n,))) for n in range(20)]
        for _ in range(3):
            await game.award(1, guild=GUILD + 1)
        assert not any(task.done() for task in waiting)
    await asyncio.gather(*waiting)
    assert (await game.xp(), await game.xp(guild=GUILD + 1)) == (25, 8)


async def test_a_full_file_refuses_a_write_whole_and_then_recovers(sqlite_game, sqlite_url):
    async def overfill(table):
        await table.session.execute(text("PRAGMA max_page_count = 1"))
        await awards.xp(table, None, 1, "x" * 200)
        await table.session.execute(text("CREATE TABLE filler AS SELECT zeroblob(10000000)"))

    before = await contents(sqlite_url)
    with pytest.raises(StorageError, match="disk is full"):
        await sqlite_game.act(overfill)
    assert await contents(sqlite_url) == before
    await sqlite_game.award(2)
    assert await sqlite_game.xp() == 7


async def test_after_postgresql_drops_its_connections_play_goes_on(postgres_game, postgres_url):
    assert await postgres_game.xp() == 5
    await cut_connections(postgres_url)
    await postgres_game.award(2)
    assert await postgres_game.xp() == 7


async def test_a_connection_lost_at_the_commit_leaves_it_in_doubt(postgres_game, postgres_url):
    async def award_and_lose_touch(table):
        async def commit():
            await table.session.flush()
            await cut_connections(postgres_url)
            await AsyncSession.commit(table.session)

        await awards.xp(table, None, 3, None)
        table.session.commit = commit

    with pytest.raises(InDoubt):
        await postgres_game.act(award_and_lose_touch)
