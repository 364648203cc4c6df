"""What a host can mend ends `starhand run` with one line."""

import sqlite3
from contextlib import closing
from unittest.mock import AsyncMock

import pytest

from bot import cli, demo
from bot.cli import BAD_SETTING
from tests.process import standin
from tests.process.host import UNPRIVILEGED
from tests.storage.game import corrupt, opened


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


async def refusal(host, command="run", **settings):
    status, output = await host.finish(command, LOG_LEVEL="WARNING", **settings)
    (line,) = (line for line in output.splitlines() if not line.startswith(("Database:", "Invite:")))
    assert line.startswith("starhand: ")
    return status, line


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set"), ({"SHARD_IDS": 3}, "SHARD_IDS must be")],
)
async def test_a_bad_setting_stops_it_before_anything_is_touched(host, settings, words):
    status, line = await refusal(host, **settings)
    assert (status, host.discord.requests, list(host.folder.iterdir())) == (BAD_SETTING, [], [])
    assert words in line


@pytest.mark.parametrize("command", ["run", "start"])
async def test_a_rejected_token_is_tried_once_and_not_repeated(host, command):
    status, line = await refusal(host, command, DISCORD_TOKEN="not.the-right.one")
    assert (status, host.discord.requests) == (BAD_SETTING, ["GET /api/v10/users/@me"])
    assert "rejected DISCORD_TOKEN" in line
    assert "the-right" not in line


@pytest.mark.parametrize(("code", "words"), [(4004, "rejected DISCORD_TOKEN"), (4011, "Raise SHARD_COUNT")])
async def test_a_gateway_that_refuses_for_good_is_not_tried_again(host, code, words):
    host.discord.gateway.refuse_with = code
    status, line = await refusal(host)
    assert (status, host.discord.requests.count("GET /gateway")) == (BAD_SETTING, 1)
    assert words in line


async def test_a_development_server_without_the_bot_gets_an_invite(host):
    status, line = await refusal(host, DEV_GUILD_ID=12345)
    assert status == BAD_SETTING
    assert "DEV_GUILD_ID is not a server that has the bot" in line


async def test_an_error_from_discord_that_quotes_the_token_does_not_show_it(host):
    host.discord.faults.append(("/users/@me", standin.error(400, 0, f"Bad header\nBot {standin.TOKEN}")))
    status, line = await refusal(host)
    assert status == 1
    assert line.endswith("Bad header Bot [token]")


@pytest.mark.parametrize("fault", ["folder", "file", "newer", "corrupt"])
async def test_an_unusable_database_keeps_the_bot_offline(host, fault):
    file = host.folder / "game.db"
    if fault != "folder":
        async with opened(host.database_url):
            pass
    if fault == "newer":
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute("UPDATE alembic_version SET version_num = '9999'")
    elif fault == "corrupt":
        corrupt(file)
    else:
        (file if fault == "file" else host.folder).chmod(0o555)
    status, line = await refusal(host, prefix=UNPRIVILEGED if fault in ("folder", "file") else ())
    assert (status, host.discord.requests) == (1, [])
    assert str(file) in line
    words = {
        "folder": "unable to open",
        "file": "readonly",
        "newer": "newer Starhand",
        "corrupt": "is corrupt",
    }
    assert words[fault] in line


async def test_files_that_anyone_may_read_are_made_private(host):
    ours = ["game.db", "game.db-wal", "game.db-shm", "game.db.0001.bak", "backups/game-2026-01-31.db"]
    modes = dict.fromkeys([*ours, "other.db"], 0o644) | {"game.db.0002.bak": 0o640}
    async with opened(host.database_url):
        (host.folder / "backups").mkdir()
    for name, mode in modes.items():
        (host.folder / name).touch()
        (host.folder / name).chmod(mode)
    await host.start()
    found = {name: (host.folder / name).stat().st_mode & 0o777 for name in modes}
    assert found == modes | dict.fromkeys(ours, 0o600)


def test_start_without_a_token_is_the_demo(monkeypatch, capsys):
    monkeypatch.setattr(demo, "main", played := AsyncMock())
    assert cli.main(["start"]) == 0
    played.assert_awaited_once_with(serve=True, code="en")
    assert "this is the demo" in capsys.readouterr().out
