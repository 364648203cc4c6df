"""A database that fails under a running bot: the member is told, nothing changes, and play goes on."""

import resource

import pytest
from sqlalchemy import make_url

from tests.process.host import UNPRIVILEGED, hosting, until
from tests.storage.game import assert_sound, contents, holding
from tests.storage.scratch import administer, cut_connections


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


async def assert_refused(gm, roll):
    answer = await gm.click(roll, "+1")
    assert answer.private
    assert "The database is not available just now. Nothing was changed." in answer.text


async def assert_recovered(host, gm, roll):
    assert not (await gm.click(roll, "+1")).private
    assert_sound(rows := await contents(host.database_url))
    assert rows["characters"][0]["sheet"]["xp"] == 4


async def test_a_full_disk_that_then_turns_read_only(host):
    process = await host.start(prefix=UNPRIVILEGED)
    gm = await host.gm().begin()
    roll = await gm.miss()

    process.limit(resource.RLIMIT_FSIZE, 0)
    await assert_refused(gm, roll)
    # A file's mode binds only new connections. After a failed write the bot makes one.
    for file in host.folder.glob("game.db*"):
        file.chmod(0o444)
    process.limit(resource.RLIMIT_FSIZE, resource.RLIM_INFINITY)
    await assert_refused(gm, roll)
    assert (await gm.sheet())["xp"] == 5

    for file in host.folder.glob("game.db*"):
        file.chmod(0o644)
    await assert_recovered(host, gm, roll)
    assert "disk I/O error" in process.output
    assert "readonly database" in process.output


async def test_a_file_deleted_under_the_bot(host):
    process = await host.start()
    gm = await host.gm().begin()
    roll = await gm.miss()
    for file in host.folder.glob("game.db*"):
        file.unlink()
    await assert_refused(gm, roll)
    await until(lambda: "deleted or replaced while in use" in process.output)
    assert not list(host.folder.glob("game.db*"))


async def test_a_database_that_stays_locked(host):
    await host.start(sets={"bot.storage.database.LOCK_WAIT": 0.5})
    gm = await host.gm().begin()
    roll = await gm.miss()
    async with holding(host.database_url, gm.server):
        await assert_refused(gm, roll)
    await assert_recovered(host, gm, roll)


async def test_postgresql_restarts_read_only(postgres_url, tmp_path):
    alter = f"ALTER DATABASE {make_url(postgres_url).database} SET default_transaction_read_only"
    async with hosting(postgres_url, tmp_path) as host:
        (tmp_path / "starhand.db").touch()
        process = await host.start()
        # A backup that is run there without DATABASE_URL would save the file that was left behind.
        assert "postgresql" in (tmp_path / "starhand.db.moved").read_text()
        gm = await host.gm().begin()
        roll = await gm.miss()
        await administer(f"{alter} = on")
        await cut_connections(postgres_url)
        for _ in range(2):
            await assert_refused(gm, roll)
        await administer(f"{alter} = off")
        await assert_recovered(host, gm, roll)
        assert "read-only transaction" in process.output
