"""Notes on the talents and upgrades of a sheet."""

from dataclasses import replace
from typing import TypeVar

from rules import text
from rules.faith.catalogue import Upgrade
from rules.rbf.catalogue import Talent

E = TypeVar("E", Talent, Upgrade)


def with_note(entries: tuple[E, ...], typed: str, note: str, what: str) -> tuple[E, ...]:
    """Write a note on the talent or upgrade that `typed` names."""
    found = text.find(typed, {each.name: each for each in entries}, what)
    return tuple(replace(each, note=note) if each is found else each for each in entries)
