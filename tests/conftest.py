"""Every test gets a database of its own: a SQLite file or, with TEST_POSTGRES_URL, one on that server."""

import pytest
from hypothesis import HealthCheck, settings

from bot.settings import Settings
from tests.storage.scratch import POSTGRES, scratch_postgres

pytest_plugins = ["tests.everything_played"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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


if POSTGRES:

    @pytest.fixture
    def database_url(postgres_url):
        return postgres_url

else:

    @pytest.fixture
    def database_url(sqlite_url):
        return sqlite_url
