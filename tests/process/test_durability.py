from random import Random

from tests.process.host import hosting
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

        for file in tmp_path.glob("game.db*"):
            file.unlink()
        (tmp_path / "saved.db").rename(tmp_path / "game.db")
        await host.start()
        await storm.check(sqlite_url, confirmed)
        assert (await gm.sheet())["name"] == "Rook"
        assert not (await gm.miss()).private
