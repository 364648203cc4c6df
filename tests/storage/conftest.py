import asyncio

import pytest

from bot import cli
from tests.storage.game import opened


@pytest.fixture
async def game(database_url):
    async with opened(database_url) as game:
        await game.begin()
        yield game


@pytest.fixture
async def sqlite_game(sqlite_url):
    async with opened(sqlite_url) as game:
        await game.begin()
        yield game


@pytest.fixture
def starhand(monkeypatch, capsys):
    """Run a command that needs no Discord, and give its status and all that it printed."""

    async def run(url, *arguments):
        monkeypatch.setenv("DATABASE_URL", url)
        status = await asyncio.to_thread(cli.main, list(map(str, arguments)))
        return status, "".join(capsys.readouterr())

    return run
