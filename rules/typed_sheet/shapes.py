"""The shapes that a key of a sheet file can have. Each reads a typed value, and writes one that it reads."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar

from rules import text
from rules.errors import RuleError
from rules.fields import Document
from rules.language import _, term
from rules.typed_sheet import words
from rules.typed_sheet.words import Names, NotRead

_NAME_FIRST = re.compile(r"(.*?[^\s:=(])(?:\s*[:=(]\s*|\s+[-–—]\s+|\s+)([-+−]?\d[\d.,]*)\)?")
_LEVEL_FIRST = re.compile(r"([-+]?\d+)\s+(.+)")


def keep(values: Document, key: str, value: object, label: str) -> None:
    """Store a value, unless another has been given for the same thing."""
    if values.setdefault(key, value) != value:
        said = _("{label} is given twice, as {first} and as {second}. Keep one.")
        raise RuleError(
            said.format(label=label, first=text.quote(str(values[key])), second=text.quote(str(value)))
        )


@dataclass(eq=False)
class Shape:
    """One key, with the labels that people give it. The first label is the one that is written."""

    key: str
    labels: tuple[str, ...]
    _keywords: KW_ONLY
    # For a list: the labels for one of its entries.
    singular: tuple[str, ...] = ()
    names: Names = field(default_factory=Names)
    is_list: ClassVar[bool] = False

    @property
    def label(self) -> str:
        """What a member calls it."""
        return _(self.labels[0])

    def parts(self, typed: str, *, single: bool) -> list[str]:
        """Split a value into the entries that are read one by one."""
        if not self.is_list:
            return [typed]
        entries = (re.sub(r"^[-*•]\s+", "", part) for part in words.parts(typed))
        return [text.one_line(part) for part in entries if not words.is_nothing(part)]

    def claims(self, typed: str) -> bool:
        """Say whether this is one of its entries, though no label says so."""
        return False

    def read(self, typed: str, document: Document) -> None:
        """Put one value or entry into the document. By default it is JSON, or else text."""
        try:
            value = json.loads(typed)
        except (ValueError, RecursionError):
            value = typed
        keep(document, self.key, value, self.label)

    def write(self, value: Any) -> Iterator[str]:
        """Write the value, or each of its entries."""
        yield json.dumps(value, ensure_ascii=False)


class Text(Shape):
    """A line of text."""

    def read(self, typed: str, document: Document) -> None:
        """Take it as it is, or in its proper spelling."""
        keep(document, self.key, self.names.read(typed), self.label)

    def write(self, value: str) -> Iterator[str]:
        """Write it, in quotes if it would be read as something else."""
        yield value if value and self.names.read(value) == value else words.quoted(value)


class Story(Text):
    """Text that can run over several lines."""

    def read(self, typed: str, document: Document) -> None:
        """Add a line."""
        earlier = [document[self.key]] if self.key in document else []
        document[self.key] = "\n".join([*earlier, words.unquoted(typed)])

    def write(self, value: str) -> Iterator[str]:
        """Write it whole."""
        yield words.quoted(value) if words.is_quoted(value) else value


class Number(Shape):
    """A whole number."""

    def read(self, typed: str, document: Document) -> None:
        """Take the number."""
        if not words.is_nothing(typed):
            keep(document, self.key, words.number(self.label, typed), self.label)


class Gauge(Number):
    """What is left of a maximum that the rules work out, as in `12` or `12/17`."""

    def read(self, typed: str, document: Document) -> None:
        """Take what is left."""
        super().read(re.sub(r"(?<=\d) ?/ ?\d+$", "", typed), document)


class Flag(Shape):
    """Yes or no."""

    def read(self, typed: str, document: Document) -> None:
        """Take the answer."""
        keep(document, self.key, text.yes(self.label, typed), self.label)

    def write(self, value: bool) -> Iterator[str]:
        """Write the answer."""
        yield "yes" if value else "no"


class Derived(Shape):
    """Numbers that the rules work out."""

    def read(self, typed: str, document: Document) -> None:
        """Leave it out, and say why."""
        raise NotRead(_("I work that out from the rest of the sheet."))

    def write(self, value: object) -> Iterator[str]:
        """Write nothing."""
        yield from ()


class Words(Shape):
    """A list of names."""

    is_list = True

    def read(self, typed: str, document: Document) -> None:
        """Add a name."""
        document.setdefault(self.key, []).append(self.names.read(typed))

    def write(self, value: list[str]) -> Iterator[str]:
        """Write each name."""
        return map(self.names.write, value)


@dataclass(eq=False, kw_only=True)
class Levels(Shape):
    """Names that each have a number, as in `Melee 3`."""

    is_list = True
    # Whether a name is a label too, so that `Melee: 3` needs no heading.
    stands_alone: bool = True

    @staticmethod
    def _split(typed: str) -> tuple[str, str]:
        typed = typed[: words.LONGEST_ENTRY].removesuffix(".")
        if found := _NAME_FIRST.fullmatch(typed):
            return found[1], found[2]
        return (found[2], found[1]) if (found := _LEVEL_FIRST.fullmatch(typed)) else (typed, "")

    def claims(self, typed: str) -> bool:
        """Say whether it is one of the names, with a number."""
        name, level = self._split(typed)
        return bool(self.stands_alone and level and self.names.exact(name))

    def read(self, typed: str, document: Document) -> None:
        """Add a name and its number."""
        name, level = self._split(typed)
        if known := self.names.exact(typed.partition(":")[0]):
            level, name = level if self.names.exact(name) else "", known
        else:
            name = self.names.find(name)
        if not level:
            raise NotRead(_("It needs a number, as in “{name} 2”.").format(name=term(name)))
        keep(document.setdefault(self.key, {}), name, words.number(term(name), level), term(name))

    def write(self, value: Mapping[str, int]) -> Iterator[str]:
        """Write each name and its number."""
        return (f"{self.names.write(name)} {level}" for name, level in value.items())


@dataclass(eq=False, kw_only=True)
class Tagged(Shape):
    """Names that are each in one group, as in `Juggling (Social)`."""

    is_list = True
    groups: Names
    # Whether the file lists the names under each group, and not the group under each name.
    by_group: bool = False

    def read(self, typed: str, document: Document) -> None:
        """Add a name to its group."""
        name, group = words.bracketed(typed)
        if (found := self.groups.exact(group)) is None:
            groups = text.listing(map(term, self.groups.spellings), "or")
            raise NotRead(_("Put {choices} after it, in brackets.").format(choices=groups))
        name, values = self.names.read(name), document.setdefault(self.key, {})
        if self.by_group:
            values.setdefault(found, []).append(name)
        else:
            keep(values, name, found, name)

    def write(self, value: Mapping[str, Any]) -> Iterator[str]:
        """Write each name and its group."""
        pairs = [(n, group) for group in value for n in value[group]] if self.by_group else value.items()
        return (f"{self.names.write(name)} ({group})" for name, group in pairs)
