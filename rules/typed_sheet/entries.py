"""Lists whose entries have details, as in `Sabre (damage 8, skill Melee)`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, get_type_hints

from rules import text
from rules.fields import Document, field_label
from rules.language import N_, T_, _, in_every_language, other_names, term
from rules.typed_sheet import words
from rules.typed_sheet.shapes import Shape, keep
from rules.typed_sheet.words import Labels, Names, NotRead

# Other words for a detail.
_ALSO = {
    "armour": ("armor",),
    "cortex": (N_("cortex link"),),
    "cost": (N_("XP"),),
    "damage": ("dmg",),
    "kind": (N_("Type"),),
    "note": (N_("Notes"), N_("Description")),
    "price": (N_("Cost"),),
    "quantity": ("qty", N_("Amount")),
    "skill": (N_("uses"),),
    "worn": (N_("worn"),),
}
_COUNTED = re.compile(
    r"(?P<a>\d{1,3}) ?[x×] (?P<first>.+)|(?P<second>.+) [x×] ?(?P<b>\d{1,3})", re.IGNORECASE
)
_LONGEST_LABEL = 24


@dataclass(eq=False, kw_only=True)
class Entries(Shape):
    """A list of one dataclass. Each of its fields is a detail that can be typed."""

    is_list = True
    kind: type
    # The names that a detail is spelt from. Those of `needs` can be typed with no label.
    choices: Mapping[str, Names] = field(default_factory=dict)
    # The detail that an entry must have, unless it is `listed`, and its value where a file leaves it out.
    needs: str = ""
    default: str = ""
    listed: Mapping[str, Document] = field(default_factory=dict)
    # Whether the file gives a listed entry by its name alone.
    by_name: bool = False
    # Whether the file holds an object keyed by name, and not a list.
    keyed: bool = False

    @cached_property
    def _types(self) -> dict[str, Any]:
        return {name: kind for name, kind in get_type_hints(self.kind).items() if name != "name"}

    @cached_property
    def details(self) -> Labels[str]:
        """The field that each detail's label stands for."""
        labels = [
            (label, name)
            for name in self._types
            for label in (name, *in_every_language(field_label, name), *other_names(name))
        ]
        return Labels([*labels, *((label, name) for name in self._types for label in _ALSO.get(name, ()))])

    @cached_property
    def _listed(self) -> Names:
        return Names(list(self.listed))

    def parts(self, typed: str, *, single: bool) -> list[str]:
        """Split a list. Under a label for one entry, a comma in a name of one's own is part of it."""
        if single and not (self.by_name or words.is_nothing(typed) or "\n" in typed):
            return [text.one_line(typed)]
        entries: list[str] = []
        for part in super().parts(typed, single=single):
            # In `Sabre, damage 8` the second part is no entry of its own.
            if entries and re.search(r"\d", part) and self.describes(part):
                entries[-1] = self.with_details(entries[-1], [part])
            else:
                entries.append(part)
        return entries

    @staticmethod
    def with_details(typed: str, details: list[str]) -> str:
        """Add details to an entry as it is typed."""
        name, inside = words.bracketed(typed)
        return f"{name} ({', '.join(filter(None, [inside, *details]))})" if details else typed

    def claims(self, typed: str) -> bool:
        """Say whether it is the whole name of an entry in the game's list."""
        return self.by_name and self._listed.exact(typed) is not None

    def _detail(self, typed: str) -> tuple[str, str] | None:
        """Find the field and the value in `damage 8`, `8 damage`, `x2`, `cortex` or `tech`."""
        if (name := self.details.get(typed)) and self._types[name] is bool:
            return name, "yes"
        if text.means(typed, T_("not worn")) and "worn" in self._types:
            return "worn", "no"
        if (count := re.fullmatch(r"[xX×] ?(\d+)", typed)) and "quantity" in self._types:
            return "quantity", count[1]
        if self.needs in self.choices and self.choices[self.needs].exact(typed):
            return self.needs, typed
        for gap in reversed(list(re.finditer(r" ?[:=] ?| ", typed[:_LONGEST_LABEL]))):
            before, after = typed[: gap.start()], typed[gap.end() :].strip()
            if (name := self.details.get(before)) and (
                self._types[name] is not int or re.search(r"\d", after)
            ):
                return name, after
            if words.is_number(before) and (name := self.details.get(after)) and self._types[name] is int:
                return name, before
        return None

    def describes(self, typed: str) -> bool:
        """Say whether all of it is details."""
        return all(self._detail(part) for part in words.parts(typed))

    def _value(self, name: str, typed: str) -> object:
        if self._types[name] is bool:
            return text.yes(field_label(name), typed)
        if self._types[name] is int:
            return words.number(field_label(name), typed)
        return self.choices.get(name, self.names).read(typed)

    def _split(self, typed: str) -> tuple[str, list[str]]:
        name, inside = words.bracketed(typed)
        details = words.parts(inside)
        if not (any(map(self._detail, details)) or self.needs or words.is_quoted(name)):
            name, details = typed, []
        apart = re.fullmatch(r'([^"]+?)(?::| [-–—]) (.+)', name)
        if apart and self.describes(apart[2]):
            name, details = apart[1], [*words.parts(apart[2]), *details]
        if "quantity" in self._types and not words.is_quoted(name) and (count := _COUNTED.fullmatch(name)):
            name, more = self._split(count["first"] or count["second"])
            details = [f"x{count['a'] or count['b']}", *more, *details]
        return name, details

    def _whole(self, name: str, given: Document) -> Document | str:
        """Fill an entry in from the list, unless it is written in with all that it needs."""
        if not self.needs or self.needs in given:
            return given | {"name": words.unquoted(name)}
        try:
            name = self._listed.find(name)
        except NotRead as unknown:
            choices = text.listing(map(term, self.choices[self.needs].spellings), "or", 6)
            advice = _("To write it in, put {choices} after it, in brackets.").format(choices=choices)
            raise NotRead(str(unknown) or advice) from None
        return name if self.by_name and not given else self.listed[name] | given | {"name": name}

    def read(self, typed: str, document: Document) -> None:
        """Add an entry. Any detail that is not understood is left out, and named."""
        if words.is_number(typed) or len(typed) > words.LONGEST_DETAILS:
            raise NotRead
        name, details = self._split(typed)
        given: Document = {}
        for key, value in filter(None, map(self._detail, details)):
            keep(given, key, self._value(key, value), field_label(key))
        entry = self._whole(name, given)
        if self.keyed and isinstance(entry, dict):
            name = entry.pop("name")
            keep(document.setdefault(self.key, {}), name, entry, name)
        else:
            document.setdefault(self.key, []).append(entry)
        if unknown := [each for each in details if not self._detail(each)]:
            raise NotRead(_("To keep it, put “note” before it."), ", ".join(unknown))

    def _written(self, name: str, value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return self.choices.get(name, self.names).write(value) if isinstance(value, str) else str(value)

    def write(self, value: Any) -> Iterator[str]:
        """Write each entry, with the details that are not at their defaults."""
        defaults = {each.name: each.default for each in fields(self.kind) if each.name != self.needs}
        for entry in [each | {"name": name} for name, each in value.items()] if self.keyed else value:
            if isinstance(entry, str):
                yield self.names.write(entry)
                continue
            given = ({self.needs: self.default} if self.default else {}) | entry
            name = given.pop("name")
            details = [f"{key} {self._written(key, v)}" for key, v in given.items() if v != defaults.get(key)]
            name = words.quoted(name) if self.details.get(name) else self.names.write(name)
            yield f"{name} ({', '.join(details)})" if details else name
