"""Every test gets a database of its own: a SQLite file or, with TEST_POSTGRES_URL, one on that server."""

import asyncio
import gc
import shutil
from contextlib import aclosing

import pytest
from hypothesis import HealthCheck, settings

from bot.settings import Settings
from bot.storage import schema
from bot.storage.database import Database
from tests.storage.scratch import POSTGRES, scratch_postgres

pytest_plugins = ["tests.everything_played"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the garbage collector from going through every module again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def _no_host_settings(monkeypatch, tmp_path):
    """Keep a developer's own token and .env out of every test."""
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path / 'game.db'}"


@pytest.fixture
async def postgres_url():
    if not POSTGRES:
        pytest.skip("needs TEST_POSTGRES_URL")
    async with scratch_postgres() as url:
        yield url


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """An empty SQLite database, to copy. That is much quicker than to migrate one for each test."""
    file = tmp_path_factory.mktemp("migrated") / "game.db"

    async def migrate():
        async with aclosing(Database(f"sqlite:///{file}")) as database:
            await schema.upgrade(database)

    asyncio.run(migrate())
    return file


@pytest.fixture
def migrated_url(database_url, migrated_file, tmp_path):
    """The test's database, with its tables made already if it is SQLite."""
    if not POSTGRES and not (tmp_path / "game.db").exists():
        shutil.copy(migrated_file, tmp_path)
    return database_url


if POSTGRES:

    @pytest.fixture
    def database_url(postgres_url):
        return postgres_url

else:

    @pytest.fixture
    def database_url(sqlite_url):
        return sqlite_url
