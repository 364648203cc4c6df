"""A stored JSON value changes its shape only with a migration, which fills in the old rows."""

import asyncio
import shutil

import pytest
from sqlalchemy import JSON

from bot.storage.models import Base
from rules.fields import dump, load
from tests.release import stored
from tests.release.releases import RELEASES, each_release, read
from tests.storage.game import contents, opened


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    """For each release, the JSON values of its databases once they are migrated."""

    async def values(file):
        url = f"sqlite:///{shutil.copy(file, tmp_path_factory.mktemp('old'))}"
        async with opened(url):
            return stored.values(await contents(url))

    return {
        release: [pair for file in release.glob("*.sqlite3") for pair in asyncio.run(values(file))]
        for release in RELEASES
    }


def test_every_json_column_has_a_known_type():
    columns = (column for table in Base.metadata.sorted_tables for column in table.columns)
    found = {str(column) for column in columns if isinstance(column.type, JSON)}
    assert found == stored.COLUMNS.keys() | stored.LOG_COLUMNS, "Add it to tests/release/stored.py"


def test_the_shapes_are_those_noted_for_the_newest_migration():
    advice = "Have a migration fill in the old rows, then run: python -m tests.release.stored"
    assert stored.shapes() == read(stored.NOTED), advice


@each_release
def test_a_released_migration_keeps_its_shapes(release):
    assert not stored.lacks_migration(read(release / "shapes.json"), stored.shapes()), "Add a migration"


@each_release
def test_migrated_values_are_just_as_this_version_would_write_them(release, migrated):
    for key, value in migrated[release]:
        assert dump(load(stored.TYPES[key], value)) == value, f"No migration brings {key} up to date"
