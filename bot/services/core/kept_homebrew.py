"""A campaign's lists, which have a row of their own so that play neither reads nor writes them.

The campaign's row holds a digest of them. They are parsed once for each digest and then kept in memory, where
they cannot be out of date: other lists have another digest, whichever process or backup they come from.
"""

import hashlib
from collections import OrderedDict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pydantic_core import to_json
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage import queries
from bot.storage.models import CampaignRow
from rules import text
from rules.fields import Document, checked, dump
from rules.house_rules import LISTS, House, Options

# How many entries are kept in memory, of all campaigns together. A campaign counts as ten more.
_ROOM, _CAMPAIGN = 60_000, 10


@dataclass(frozen=True)
class Kept:
    """A campaign's house rules, with its lists as they are stored, and their digest."""

    house: House
    lists: Document
    digest: str

    @cached_property
    def weight(self) -> int:
        """How much room it takes."""
        return _CAMPAIGN + sum(map(len, self.lists.values()))

    def restored(self, document: Document) -> House:
        """Build house rules from a document. Only the entries that differ from these need checking."""
        same = {key: self.lists[key] for key in LISTS}
        whole = {key: document.get(key, {}) for key in LISTS}
        fresh = {
            key: {n: each for n, each in whole[key].items() if each != same[key].get(n)} for key in LISTS
        }
        house = checked(House, document | fresh)
        lists: dict[str, Any] = {}
        for key in LISTS:
            known = {**getattr(self.house, key), **getattr(house, key)}
            lists[key] = text.Index({name: known[name] for name in whole[key] if name in known})
        return replace(house, **lists).within_limits()


class _Memory:
    """The house rules that were used last."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[str, Options], Kept] = OrderedDict()
        self._weight = 0

    def get(self, digest: str, options: Options) -> Kept | None:
        if found := self._kept.get((digest, options)):
            self._kept.move_to_end((digest, options))
        return found

    def keep(self, kept: Kept) -> Kept:
        if self._kept.setdefault((kept.digest, kept.house.options), kept) is kept:
            self._weight += kept.weight
        while self._weight > _ROOM:
            self._weight -= self._kept.popitem(last=False)[1].weight
        return kept


_MEMORY = _Memory()


def _lists(house: House) -> Document:
    return {key: value for key, value in dump(house).items() if key != "options"}


def of(house: House) -> Kept:
    """Give house rules as they would be stored."""
    return Kept(house, lists := _lists(house), hashlib.sha256(to_json(lists)).hexdigest())


def changed(old: Kept, house: House) -> Kept:
    """Give new house rules as they will be stored, and keep them for the next action."""
    same = replace(house, options=old.house.options) == old.house
    return _MEMORY.keep(replace(old, house=house) if same else of(house))


async def load(session: AsyncSession, row: CampaignRow) -> Kept:
    """Give a campaign's house rules, from memory if they are there."""
    options = checked(Options, row.house["options"])
    if kept := _MEMORY.get(row.homebrew, options):
        return kept
    # Outside the lock, these may be newer than the campaign's row.
    digest, lists = await queries.homebrew(session, row.id) if row.homebrew else ("", {})
    house = checked(House, lists | row.house)
    return _MEMORY.keep(Kept(house, _lists(house), digest))
