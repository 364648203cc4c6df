"""Notes on the talents and upgrades of a sheet."""

from dataclasses import Field, replace
from typing import Any, ClassVar, Protocol, TypeVar

from rules import text


class Entry(Protocol):
    """Any game's dataclass with a name and a note."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    @property
    def name(self) -> str:
        """What it is called."""

    @property
    def note(self) -> str:
        """What its player wrote about it."""


E = TypeVar("E", bound=Entry)


def with_note(entries: tuple[E, ...], typed: str, note: str, what: str) -> tuple[E, ...]:
    """Write a note on the talent or upgrade that `typed` names."""
    found = text.find(typed, {each.name: each for each in entries}, what)
    return tuple(replace(each, note=note) if each is found else each for each in entries)
