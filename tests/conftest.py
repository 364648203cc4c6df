"""Every test gets a database of its own: a SQLite file or, with TEST_POSTGRES_URL, one on that server."""

import asyncio
import gc
import json
import shutil
from contextlib import AsyncExitStack, aclosing
from functools import lru_cache, partial
from pathlib import Path

import pytest
from discord import app_commands
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url
from sqlalchemy.engine.default import DefaultDialect
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.util import LRUCache

from bot.settings import Settings
from bot.storage import schema
from bot.storage.database import Database
from cogs.faith import pictures
from rules import language
from tests.storage.scratch import POSTGRES, administer, scratch_postgres

pytest_plugins = ["tests.everything_played"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the garbage collector from going through every module again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _no_host_settings(monkeypatch, tmp_path):
    """Keep a developer's own token and .env out of every test."""
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session", autouse=True)
def _translate_each_command_once():
    """Each start of a bot asks for every command in all of Discord's languages, which is half of its cost."""
    translated = {}

    def remembering(translate):
        async def payload(command, tree, translator):
            if (key := json.dumps(command.to_dict(tree))) not in translated:
                translated[key] = await translate(command, tree, translator)
            return translated[key]

        return payload

    with pytest.MonkeyPatch.context() as patch:
        for kind in (app_commands.Command, app_commands.Group):
            patch.setattr(kind, "get_translated_payload", remembering(kind.get_translated_payload))
        yield


@pytest.fixture(scope="session", autouse=True)
def _draw_each_hand_once():
    """The same few hands are dealt in hundreds of tests."""
    draw = pictures.hand
    drawn = lru_cache(512)(lambda held, _translations: draw(held))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pictures, "hand", lambda held: drawn(tuple(held), language.TRANSLATIONS.get()))
        yield


@pytest.fixture(scope="session", autouse=True)
def _compile_each_query_once():
    """Each test has engines of its own, and SQLAlchemy keeps what it has compiled by engine and dialect."""
    sharing = partial(create_async_engine, execution_options={"compiled_cache": LRUCache(2_000)})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.storage.database.create_async_engine", sharing)
        patch.setattr(DefaultDialect, "__eq__", lambda one, other: type(one) is type(other), raising=False)
        patch.setattr(DefaultDialect, "__hash__", lambda dialect: hash(type(dialect)), raising=False)
        yield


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
def _migrated(tmp_path_factory):
    """An empty database with its tables, to copy. That is much quicker than to migrate one for each test."""

    async def migrate():
        async with AsyncExitStack() as stack:
            file = tmp_path_factory.mktemp("migrated") / "game.db"
            url = await stack.enter_async_context(scratch_postgres()) if POSTGRES else f"sqlite:///{file}"
            async with aclosing(Database(url)) as database:
                await schema.upgrade(database)
            return make_url(url).database, stack.pop_all()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        name, stack = runner.run(migrate())
        yield name
        runner.run(stack.aclose())


@pytest.fixture
async def migrated_url(database_url, _migrated):
    """The test's database, with its tables made already."""
    name = make_url(database_url).database
    if POSTGRES:
        await administer(f"DROP DATABASE {name}")
        await administer(f"CREATE DATABASE {name} TEMPLATE {_migrated}")
    elif not Path(name).exists():  # noqa: ASYNC240
        shutil.copy(_migrated, name)
    return database_url


if POSTGRES:

    @pytest.fixture
    def database_url(postgres_url):
        return postgres_url

else:

    @pytest.fixture
    def database_url(sqlite_url):
        return sqlite_url
