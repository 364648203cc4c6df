"""Going through a table's rows in a migration, a page at a time. Released migrations rely on it."""

from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

Row = dict[str, Any]
_PAGE = 500


def table(name: str) -> sa.Table:
    """Give a table as the database has it now."""
    found = sa.Table(name, sa.MetaData(), autoload_with=op.get_bind(), resolve_fks=False)
    for column in found.columns:
        if isinstance(column.type, sa.JSON):
            column.type = sa.JSON(none_as_null=True)
    return found


def pages(source: sa.Table, *tests: Any, **where: object) -> Iterator[list[Row]]:
    """Give the rows that have these column values, in the order of their keys."""
    key = list(source.primary_key)
    query = first = sa.select(source).where(*tests).filter_by(**where).order_by(*key).limit(_PAGE)
    while page := [dict(row) for row in op.get_bind().execute(query).mappings()]:
        query = first.where(sa.tuple_(*key) > tuple(page[-1][each.name] for each in key))
        yield page


def rewrite(name: str, new_values: Callable[[Row], Row], **where: object) -> None:
    """Give new values to the same columns of each row that has these column values."""
    target = table(name)
    key = [each.name for each in target.primary_key]
    update = target.update().where(*(target.c[each] == sa.bindparam(f"old_{each}") for each in key))
    for page in pages(target, **where):
        op.get_bind().execute(update, [{f"old_{k}": row[k] for k in key} | new_values(row) for row in page])
