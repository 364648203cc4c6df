"""Saving very many rows in little time, since other servers wait for the lock."""

from collections import defaultdict
from typing import Any

from sqlalchemy import Table, bindparam, inspect
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage import json_text
from bot.storage.models import Base


class Writes:
    """New and changed rows, made ready beforehand. They are saved as plain values, without the ORM."""

    def __init__(self) -> None:
        # By table, whether they are new, and the columns that they set.
        self._alike: dict[tuple[Table, bool, tuple[str, ...]], list[dict[str, Any]]] = defaultdict(list)

    def note(self, row: Base) -> None:
        """Take down what has been set on a row."""
        state, table = inspect(row), row.metadata.tables[row.__tablename__]
        values = {
            each.key: json_text.ahead(value) for each in state.attrs for value in each.history.added or ()
        }
        if values:
            key = {} if state.pending else {f"old_{c.name}": getattr(row, c.name) for c in table.primary_key}
            self._alike[table, state.pending, tuple(values)].append(values | key)

    async def save(self, session: AsyncSession) -> None:
        """Insert and update them."""
        for (table, is_new, _columns), rows in self._alike.items():
            same = (each == bindparam(f"old_{each.name}") for each in table.primary_key)
            await session.execute(table.insert() if is_new else table.update().where(*same), rows)
