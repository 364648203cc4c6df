from random import Random

import pytest

from bot import cli
from bot.services.campaigns import campaigns
from bot.simulator.server import simulate
from bot.storage import in_use
from tests.play.maps.test_reach import prepare, start
from tests.storage.game import GUILD, assert_sound, contents, corrupt, opened


async def test_a_backup_holds_what_is_only_in_the_write_ahead_log(
    sqlite_game, sqlite_url, starhand, tmp_path
):
    assert (tmp_path / "game.db-wal").stat().st_size
    assert (await starhand(sqlite_url, "backup", "saved.db"))[0] == 0
    assert [path.name for path in tmp_path.glob("saved*")] == ["saved.db"]
    assert await contents("sqlite:///saved.db") == await contents(sqlite_url)


async def test_a_backup_neither_waits_for_an_open_write_nor_holds_it(sqlite_game, sqlite_url, starhand):
    async def discard_and_back_up(table):
        await campaigns.discard(table)
        await table.session.flush()
        return await starhand(sqlite_url, "backup", "saved.db")

    before = await contents(sqlite_url)
    assert (await sqlite_game.act(discard_and_back_up))[0] == 0
    assert await contents("sqlite:///saved.db") == before


@pytest.mark.parametrize(
    ("url", "target", "words"),
    [
        ("sqlite:///game.db", "game.db", "exists already"),
        ("sqlite:///game.db", "nowhere/saved.db", "Cannot back up"),
        ("sqlite:///absent.db", "saved.db", "There is no database"),
        ("postgresql://127.0.0.1/game", "saved.db", "pg_dump"),
    ],
)
async def test_a_refused_backup_says_why_and_writes_nothing(
    sqlite_game, starhand, tmp_path, url, target, words
):
    assert await sqlite_game.xp() == 5
    before = set(tmp_path.iterdir())
    status, said = await starhand(url, "backup", target)
    assert status
    assert words in said
    assert len(said.splitlines()) == 1
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (corrupt, "is corrupt"),
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.write_bytes(file.read_bytes()[:10_000]), "malformed"),
        (lambda file: file.write_text("Not a database\n" * 100), "not a database"),
    ],
)
async def test_a_spoilt_file_is_not_backed_up(sqlite_url, starhand, tmp_path, spoil, words):
    async with opened(sqlite_url) as game:
        await game.begin()
    spoil(tmp_path / "game.db")
    status, said = await starhand(sqlite_url, "backup", "saved.db")
    assert (status, list(tmp_path.glob("saved*"))) == (1, [])
    assert words in said


async def test_a_file_moves_to_postgresql(sqlite_game, sqlite_url, postgres_url, starhand):
    await sqlite_game.begin(GUILD + 1)
    await sqlite_game.act(campaigns.discard, guild=GUILD + 1)
    await campaigns.clear_away(sqlite_game.database)
    assert (await starhand(postgres_url, "copy", "game.db"))[0] == 0
    assert await contents(postgres_url) == await contents(sqlite_url)
    async with opened(postgres_url) as moved:
        await moved.award(2)
        await moved.begin(GUILD + 2)
        assert await moved.xp() == 7
    assert_sound(rows := await contents(postgres_url))
    # The deleted campaign's id stays unused, since its buttons may still be in a channel.
    assert [campaign["id"] for campaign in rows["campaigns"]] == [1, 3]


async def test_a_file_that_has_moved_is_not_backed_up_unless_it_is_played_again(
    sqlite_game, sqlite_url, postgres_url, starhand, tmp_path
):
    assert (await starhand(postgres_url, "copy", "game.db"))[0] == 0
    status, said = await starhand(sqlite_url, "backup", "saved.db")
    assert (status, list(tmp_path.glob("saved*"))) == (1, [])
    assert "has moved to postgresql" in said
    assert "pg_dump" in said
    with in_use.playing(tmp_path / "game.db"):
        assert (await starhand(sqlite_url, "backup", "saved.db"))[0] == 0


async def test_a_copy_refuses_a_database_in_use(sqlite_game, postgres_url, starhand):
    async with opened(postgres_url) as other:
        await other.begin(GUILD + 1)
    before = await contents(postgres_url)
    status, said = await starhand(postgres_url, "copy", "game.db")
    assert status == 1
    assert "already holds campaigns" in said
    assert await contents(postgres_url) == before


async def test_a_copy_needs_postgresql(sqlite_game, starhand, tmp_path):
    status, said = await starhand("sqlite:///other.db", "copy", "game.db")
    assert status == cli.BAD_SETTING
    assert "Set DATABASE_URL" in said
    assert not (tmp_path / "other.db").exists()


async def test_a_prepared_map_moves_to_postgresql_with_its_background(sqlite_url, postgres_url, starhand):
    async with simulate(sqlite_url, Random(1)) as server:
        await prepare(gm := server.join("GM", gm=True), "2 thugs at H4:H5, TN 12, 8 HP")
        before = (await gm.run("map", encounter="Dock")).files
    assert (await starhand(postgres_url, "copy", "game.db"))[0] == 0
    async with simulate(postgres_url, Random(1)) as server:
        gm = server.join("GM", gm=True)
        assert (await gm.run("map", encounter="Dock")).files == before
        await start(gm)
