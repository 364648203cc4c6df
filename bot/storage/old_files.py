"""Upgrading a campaign file of an earlier format, by the same migrations that upgrade a database."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa
from alembic import command

from bot.storage import schema
from bot.storage.bulk import PAGE_ROWS
from bot.storage.models import Base, HomebrewRow, Json

Pages = Iterable[tuple[str, list[Json]]]

# The revision of the database whose rows each earlier format holds.
REVISIONS = {1: "0001", 2: "0005"}


def _load(connection: sa.Connection, columns: Json, pages: Pages) -> None:
    tables = sa.MetaData()
    tables.reflect(connection)
    for column in (each for table in tables.tables.values() for each in table.columns):
        if isinstance(column.type, sa.JSON):
            column.type = sa.JSON(none_as_null=True)
    connection.execute(tables.tables["campaigns"].insert().values(id=1, guild_id=0, key="", **columns))
    for name, rows in pages:
        for _keys, alike in groupby(rows, set):
            connection.execute(tables.tables[name].insert(), [row | {"campaign_id": 1} for row in alike])


def _pages(connection: sa.Connection, names: Sequence[str]) -> Iterator[tuple[str, list[Json]]]:
    for name in names:
        table = Base.metadata.tables[name]
        columns = (each for each in table.columns if each.name != "campaign_id")
        found = connection.execute(sa.select(*columns).order_by(*table.primary_key)).mappings()
        yield from ((name, [dict(row) for row in page]) for page in found.partitions(PAGE_ROWS))


@contextmanager
def upgraded(
    version: int, columns: Json, pages: Pages, tables: Sequence[str]
) -> Iterator[tuple[Json, Pages]]:
    """Take a campaign's own columns and its other rows, and give both as this version stores them."""
    with TemporaryDirectory() as folder:
        engine = sa.create_engine(f"sqlite:///{Path(folder) / 'old.db'}", poolclass=sa.NullPool)
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA synchronous=OFF")
            config = schema.configuration(connection)
            command.upgrade(config, REVISIONS[version])
            _load(connection, columns, pages)
            command.upgrade(config, "head")
            campaign = connection.execute(sa.select(Base.metadata.tables["campaigns"])).mappings().one()
            lists = connection.scalar(sa.select(HomebrewRow.lists)) or {}
            yield {**campaign, "house": campaign["house"] | lists}, _pages(connection, tables)
