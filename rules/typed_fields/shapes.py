"""The shapes that a key of a sheet file can have. Each reads a typed value, and writes one that it reads."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from typing import Any, ClassVar

from rules import limits, text
from rules.errors import RuleError
from rules.fields import Document
from rules.language import N_, T_, _, term
from rules.typed_fields import words
from rules.typed_fields.words import Names, NotRead
from rules.words import plurals, vocabulary

# The column of a table that holds each name's number.
LEVEL = "level"
_AND = text.pattern(text.AND)
_LEADING_AND = re.compile(rf"^(?:{_AND}|&) ")
_LEVEL = rf"(?:{vocabulary.pattern(LEVEL)}\.?:? ?)?"
_NAME_FIRST = re.compile(
    rf"(.*?[^\s:=(\[-])(?: ?[:=(\[] ?| ?[-–—] |[-–—]| |(?<=[a-z])){_LEVEL}([-+−]?\d[\d.,]*)[)\]]?( .*)?",
    re.IGNORECASE,
)
_LEVEL_FIRST = re.compile(rf"{_LEVEL}([-+]?\d+)(?::| [-–—]| in)? (.+)", re.IGNORECASE)
_CURRENCY = rf"[$€£] ?\d[\d.,]*|\d[\d.,]* ?(?:[$€£]|{vocabulary.pattern('money')})"
_MONEY = re.compile(rf"(?:{_CURRENCY})(?: (?:{words.QUALIFIER}|in|en)\b.*)?", re.IGNORECASE)
_NO = text.pattern(T_("no, none, nothing"))
_GONE = text.pattern(T_("lost, sold, stolen, gone, used up, given away, to buy, wanted, wishlist"))
_ABSENT = re.compile(rf"^(?i:{_NO}) [a-z]|(?:[(\[]| [-–—] )(?i:{_GONE})\b")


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
    # Whether its entries are known by their names, so that `Melee 3` needs no heading.
    stands_alone: bool = False
    # Whether its label is one only with a value beside it, since `First aid` alone is more likely an item.
    needs_value: bool = False
    is_list: ClassVar[bool] = False

    @property
    def is_open(self) -> bool:
        """Whether any words at all could be one of its entries."""
        return False

    @property
    def label(self) -> str:
        """What a member calls it."""
        return _(self.labels[0])

    def parts(self, typed: str, *, single: bool) -> list[str]:
        """Split a value into the entries that are read one by one."""
        if not self.is_list:
            return [typed] if typed.strip("_ ") else []
        if typed.isalpha():
            return [] if words.is_nothing(typed) else [typed]
        entries = map(vocabulary.without_bullet, words.parts(typed.removesuffix(".")))
        joined = (each for part in entries for each in self._unjoined(text.one_line(part)))
        return [part for part in joined if not words.is_nothing(part)]

    def _unjoined(self, typed: str) -> list[str]:
        """Split at `and`, or at a slash, if each part is then one of the list's own names."""
        typed = _LEADING_AND.sub("", typed)
        found = words.split(typed, rf" (?:{_AND}|[&+|]) | ?/ ?")
        return found if len(found) > 1 and all(map(self.claims, found)) else [typed]

    def literal(self, typed: str) -> str:
        """Quote what `write` wrote, so that none of it can be taken for a count or for decoration."""
        name = re.match(rf"{words.PLAIN}(?= \(|$)", typed) if self.is_open else None
        return words.quoted(name[0]) + typed[name.end() :] if name else typed

    def claims(self, typed: str) -> bool:
        """Say whether this is one of its entries, though no label says so."""
        return False

    def is_denied(self, typed: str) -> bool:
        """Say whether a value is crossed out, or an entry says that it is not there: `no weapons`."""
        unquoted = re.sub(words.QUOTED, "", typed)
        return bool(words.CROSSED_OUT.search(unquoted) or (self.is_open and _ABSENT.search(unquoted)))

    def claimed_names(self) -> Iterable[str]:
        """List names, one of which is in whatever it `claims`."""
        return self.names

    def is_sure(self, typed: str) -> bool:
        """Say whether this is plainly one of its entries, even some way below the label."""
        return self.claims(typed)

    def describes(self, typed: str) -> bool:
        """Say whether all of it is details of an entry."""
        return False

    def could_be(self, typed: str, *, labelled: bool) -> bool:
        """Say whether a line could be entries, as a sentence or a `labelled` line cannot."""
        return not labelled and all(len(part.split()) <= 6 for part in words.parts(words.masked(typed)))

    def column(self, head: str) -> str | None:
        """Say what a table of its entries has under this head."""
        return LEVEL if self.is_list and vocabulary.means(words.key(head), LEVEL) else None

    def in_column(self, name: str, head: str, typed: str) -> str:
        """Give the detail that a cell of a table adds to an entry, if it can be read."""
        return typed if self.column(head) and len(typed.split()) < 3 else ""

    def with_details(self, typed: str, details: list[str]) -> str:
        """Add details to an entry as it is typed."""
        return ": ".join([typed, *details[:1]])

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
        """Take it as it is, or in its proper spelling. A remark after one of the game's names is left out."""
        name, *remark = re.split(r" ?(?=[(,:]| [-–—\d])", typed[: limits.NOTE], maxsplit=1)
        if remark and (known := self.names.exact(name)):
            keep(document, self.key, known, self.label)
            raise NotRead("", remark[0].strip(" ,:-"))
        if self.names.exact(typed) or not words.is_nothing(typed):
            keep(document, self.key, self.names.read(typed), self.label)

    def write(self, value: str) -> Iterator[str]:
        """Write it, in quotes if it could be read as something else."""
        yield value if value and self.names.read(value) == value else words.quoted(value)

    def literal(self, typed: str) -> str:
        """Put it in quotes."""
        return words.quoted(self.names.read(typed))


class Story(Text):
    """Text that can run over several lines."""

    def is_denied(self, typed: str) -> bool:
        """Take any words."""
        return False

    def read(self, typed: str, document: Document) -> None:
        """Add a line, if there is room for it."""
        earlier = [document[self.key]] if self.key in document else []
        whole = "\n".join([*earlier, words.unquoted(typed)])
        if len(text.paragraphs(whole)) > limits.STORY:
            said = _("There is room for only {most:,} characters.")
            raise NotRead(said.format(most=limits.STORY))
        document[self.key] = whole

    def write(self, value: str) -> Iterator[str]:
        """Write it whole."""
        yield words.quoted(value) if words.is_quoted(value) else value


class Number(Shape):
    """A whole number."""

    def read(self, typed: str, document: Document) -> None:
        """Take the number. A remark after it is left out."""
        if words.is_nothing(typed):
            return
        if not re.search(r"\d", typed):
            raise NotRead(_("It needs a number, as in “{name} 2”.").format(name=self.label))
        units = vocabulary.pattern("money", "xp", "hp", self.key)
        found = re.fullmatch(rf"(?i)(\W*\d[\d.,' ]*?(?: ?{units}| ?[$€£])?)[,;.]? ([^\W\d].*|\(.*)", typed)
        remark = found[2] if found and not re.fullmatch(rf"(?i){units}\.?", found[2]) else ""
        number = found[1] if found and remark else typed
        keep(document, self.key, vocabulary.number(self.label, number, self.key), self.label)
        if remark:
            raise NotRead("", remark.strip("()"))


class Money(Number):
    """An amount, which needs no label if it has a currency."""

    def claims(self, typed: str) -> bool:
        """Say whether it is an amount of money, as `$300` and `300 credits left` are."""
        return _MONEY.fullmatch(typed) is not None

    def claimed_names(self) -> Iterable[str]:
        """List the currencies."""
        return [*"$€£", *vocabulary.spellings("money")]


MONEY = Money("money", (N_("Money"), N_("Bank account")), stands_alone=True)


class Gauge(Number):
    """What is left of a maximum that the rules work out, as in `12` or `12/17`."""

    def read(self, typed: str, document: Document) -> None:
        """Take what is left."""
        super().read(re.sub(rf"(?<=\d)(?: ?/ ?| {text.pattern(plurals.OF)} )\d+", "", typed), document)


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

    def column(self, head: str) -> None:
        """Have no columns."""

    def read(self, typed: str, document: Document) -> None:
        """Add a name."""
        document.setdefault(self.key, []).append(self.names.read(typed))

    def write(self, value: list[str]) -> Iterator[str]:
        """Write each name."""
        return map(self.names.write, value)


@dataclass(eq=False, kw_only=True)
class Levels(Shape):
    """Names that each have a number, as in `Melee 3`. With no `names`, any name will do."""

    is_list = True
    stands_alone: bool = True

    def __post_init__(self) -> None:
        # It lasts for one sheet, each piece of which is asked about many times.
        self._split = cache(self._name_and_level)

    def _name_and_level(self, typed: str) -> tuple[str, str, str]:
        """Give the name, its number, and any remarks."""
        typed = typed[: words.LONGEST_ENTRY]
        if found := re.fullmatch(rf"({words.QUOTED}) (\S+)", typed):
            return found[1], found[2], ""
        if (found := _LEVEL_FIRST.fullmatch(typed)) and not re.search(r"\d\W?$", typed):
            return found[2], found[1], ""
        # A name can hold a number too, so the last one is tried first.
        last = re.fullmatch(r"(.*\d.*?):? (\d+)", typed)
        if last and (self.names.exact(last[1]) or not self.names.spellings):
            return last[1], last[2], ""
        if not (found := _NAME_FIRST.fullmatch(typed)):
            return typed, "", ""
        name, remarks = (found[1], []) if self.names.exact(found[1]) else words.apart(found[1])
        # In `Tech: Hacking 3` the first word only sorts the names, and is not short for Technical.
        if remarks and self.names.exact(remarks[0]) and not self.names.exact(name):
            name, remarks[0] = remarks[0], name
        if found[3] and not self.names.exact(name):
            return typed, "", ""
        remarks += filter(None, [(found[3] or "").strip(" ()")])
        return name, found[2].rstrip("."), ", ".join(remarks)

    def _unjoined(self, typed: str) -> list[str]:
        """Split `Melee 3 Shoot 2` too."""
        found = super()._unjoined(typed)
        run = words.split(typed, r"(?<=[\d\0]) (?=[^\W\d])") if len(found) == 1 else []
        return (
            run if run[1:] and all(re.search(r"\d", each) for each in run) and self.claims(run[0]) else found
        )

    def parts(self, typed: str, *, single: bool) -> list[str]:
        """Give each name of `Level 1: Dodge, Stealth` or `Dodge and Stealth: 1` that level."""
        if (last := re.fullmatch(r"(\D+): (\d+)", typed)) and re.search(rf",| {_AND} ", last[1]):
            typed = f"{last[2]}: {last[1]}" if not self.names.exact(last[1]) else typed
        found = super().parts(typed, single=single)
        first = _LEVEL_FIRST.fullmatch(found[0]) if found else None
        if first and not re.search(r"\d", "".join([first[2], *found[1:]])):
            names = (each for part in (first[2], *found[1:]) for each in words.split(part, f" {_AND} "))
            return [f"{name} {first[1]}" for name in names]
        return found

    def claims(self, typed: str) -> bool:
        """Say whether it is one of the names, with a whole number and no more."""
        name, level, remark = self._split(typed)
        return bool(
            self.stands_alone and level.lstrip("+").isdigit() and not remark and self.names.exact(name)
        )

    def read(self, typed: str, document: Document) -> None:
        """Add a name and its number."""
        name, level, remark = self._split(typed)
        label, _colon, value = typed.partition(": ")
        if known := self.names.exact(label):
            if value and words.is_nothing(value):
                return
            level, name = (
                level if self.names.exact(name) and re.match(rf"(?i){_LEVEL}\W?\d", value) else "",
                known,
            )
        else:
            name = self.names.find(name) if self.names.spellings else self.names.read(name)
        if not level:
            raise NotRead(_("It needs a number, as in “{name} 2”.").format(name=term(name)))
        keep(document.setdefault(self.key, {}), name, vocabulary.number(term(name), level), term(name))
        if remark:
            raise NotRead("", remark)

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

    def column(self, head: str) -> None:
        """Have no columns."""

    def read(self, typed: str, document: Document) -> None:
        """Add a name to its group."""
        name, said = words.apart(typed)
        if self.by_group and self.groups.exact(name) and len(said) == 1:
            name, said = said[0], [name]
        if (found := self.groups.exact(", ".join(said))) is None:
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
