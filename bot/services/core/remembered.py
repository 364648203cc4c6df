"""Results that are slow to work out, and follow from logged things alone."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from functools import wraps
from typing import Generic, TypeVar
from weakref import ref

from bot.services.core.game_table import GameTable

T = TypeVar("T")


class UntilNextEntry(Generic[T]):
    """The latest few results, each for its caller and until its campaign's log grows.

    It is for tables that are only read, since a write may yet be rolled back.
    """

    def __init__(self, most: int) -> None:
        self._most, self._kept = most, OrderedDict[Hashable, T]()

    @staticmethod
    def _key(table: GameTable, about: Hashable) -> Hashable:
        moment = ref(table.session.get_bind()), table.id, table.campaign.row.entries
        return moment, table.caller.member_id, table.is_gm, about

    def get(self, table: GameTable, about: Hashable) -> T | None:
        """Give a result, if it is still true."""
        return self._kept.get(self._key(table, about))

    def keep(self, table: GameTable, about: Hashable, result: T) -> T:
        """Keep a result, in the place of the oldest."""
        self._kept[self._key(table, about)] = result
        if len(self._kept) > self._most:
            self._kept.popitem(last=False)
        return result


def between_keystrokes(
    suggest: Callable[[GameTable, str | None], Awaitable[T]],
) -> Callable[[GameTable, str | None], Awaitable[T]]:
    """Work a long list of suggestions out once, and not for each letter that is typed."""
    kept = UntilNextEntry[T](64)

    @wraps(suggest)
    async def remembering(table: GameTable, name: str | None) -> T:
        found = kept.get(table, name)
        return kept.keep(table, name, await suggest(table, name)) if found is None else found

    return remembering
