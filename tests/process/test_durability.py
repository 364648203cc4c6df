from random import Random

from bot.storage import backups
from tests.process import payloads
from tests.process.host import hosting, until
from tests.process.storm import Storm, kill_repeatedly


async def test_sigkill_under_load_loses_nothing_that_was_confirmed(host):
    storm, stored = await kill_repeatedly(host, 6, Random(1))
    assert {kind for kind, _ in storm.confirmed()} == {"award", "roll", "burn"}
    assert storm.confirmed() <= stored


async def test_a_backup_taken_under_load_restores(sqlite_url, tmp_path):
    async with hosting(sqlite_url, tmp_path) as host:
        storm, process = Storm(host), await host.start()
        await storm.prepare()

        async def back_up():
            await storm.under_way()
            return storm.confirmed(), await host.finish("backup", "saved.db")

        confirmed, (status, output) = await storm.during(back_up())
        assert status == 0, output
        gm = host.gm()
        await gm.run("character edit", name="Renamed")
        await process.kill()

        backups.restore(tmp_path / "saved.db", tmp_path / "game.db")
        await host.start()
        await storm.check(sqlite_url, confirmed)
        assert (await gm.sheet())["name"] == "Rook"
        assert not (await gm.miss()).private


async def test_a_fight_goes_on_from_the_automatic_backup_after_the_database_is_destroyed(
    sqlite_url, tmp_path
):
    async with hosting(sqlite_url, tmp_path) as host:
        # Each start makes the day's backup if there is none.
        once = {"bot.hosted._LOOK_EVERY": 3600}
        process = await host.start(sets=once)
        gm = await host.gm().begin()
        await gm.run("fight start", enemies="thug, TN 10, 10 HP, 4 damage")
        await gm.run("damage", amount="3", character="Bram")
        before = await gm.sheet()
        await process.kill()
        process = await host.start(sets=once)
        await until(lambda: "Backed up to" in process.output)
        (backup,) = (tmp_path / "backups").iterdir()

        await gm.run("damage", amount="1", character="Bram")
        status, output = await host.finish("restore", str(backup))
        assert (status, "The bot is running" in output) == (1, True)
        await process.kill()
        assert (tmp_path / "game.db-wal").stat().st_size
        (tmp_path / "game.db").write_bytes(b"Destroyed" * 1000)

        status, output = await host.finish("restore", str(backup))
        assert status == 0, output
        await host.start()
        assert await gm.sheet() == before
        await gm.run("fight next")
        await until(lambda: any("Round 1: Thug’s turn" in payloads.words(each) for each in gm.sees()))


async def test_play_goes_on_when_the_automatic_backup_fails(sqlite_url, tmp_path):
    (tmp_path / "taken").touch()
    async with hosting(sqlite_url, tmp_path) as host:
        process = await host.start(BACKUP_DIR="taken", sets={"bot.hosted._LOOK_EVERY": 0.05})
        gm = await host.gm().begin()
        await until(lambda: "The daily backup failed" in process.output)
        assert "5 → 6" in (await gm.run("award xp", amount=1)).text
        assert await process.stop() == 0
        assert process.output.count("The daily backup failed") == 1
