"""Lists whose entries have details, as in `Sabre (damage 8, skill Melee)`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from typing import Any, get_type_hints

from rules import text
from rules.actions import amounts
from rules.errors import RuleError
from rules.fields import Document, checked, field_label
from rules.language import N_, T_, _, in_every_language, other_names, term
from rules.typed_fields import words
from rules.typed_fields.shapes import MONEY, Shape, Words, keep
from rules.typed_fields.words import Labels, Names, NotRead
from rules.words import vocabulary

# Other words for a detail.
_ALSO = {
    "armour": ("arm", N_("Rating"), N_("Protection")),
    "cortex": (N_("cortex link"),),
    "cost": (N_("XP"), N_("XP cost")),
    "heal": (N_("heals"), N_("healing")),
    "kind": (N_("Type"),),
    "note": (N_("Notes"), N_("Description"), N_("Effect")),
    "price": (N_("Cost"), N_("Value"), N_("Money")),
    "rounds": (N_("Round"),),
    "skill": (N_("uses"),),
    "worn": (N_("worn"), N_("Equipped")),
}
_LONGEST_LABEL = 24
_AFTER_LABEL = re.compile(r" ?[:=] ?| |(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)")
_NEEDLESS = re.compile(rf"(?<=\d) {text.pattern('physical')}\b| {text.pattern(T_('each'))}$", re.IGNORECASE)
_AMOUNT = re.compile(
    rf"[-+−]?[^\w\s]? ?\d[\d.,]* ?(?:[$€£]|{vocabulary.pattern('money', 'xp')})?", re.IGNORECASE
)
_MEASURE = re.compile(rf"\d[\d.,]*[ -]?(?:{vocabulary.UNIT}\b\.?|['’\"%])", re.IGNORECASE)
_FORMULA = int | str
_NUMBERS = (int, _FORMULA)


def _is_formula(typed: str) -> bool:
    """Say whether it is an amount with dice or a sum in it, or one in quotes."""
    with suppress(RuleError):
        is_marked = words.is_quoted(typed) or re.search(r"d ?\d|\d ?\+", typed, re.IGNORECASE)
        return bool(is_marked) and isinstance(amounts.read(words.unquoted(typed)), str)
    return False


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
    # Whether any other detail does instead.
    can_do_without: bool = False
    listed: Mapping[str, Document] = field(default_factory=dict)
    # Whether the file gives a listed entry by its name alone.
    by_name: bool = False
    # Whether the file holds an object keyed by name, and not a list.
    keyed: bool = False
    # Whether a number alone in brackets is a quantity. After a weapon it could as well be the damage.
    counts: bool = False
    # What its label says of every entry.
    implied: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # It lasts for one sheet, each piece of which is asked about many times.
        self._detail, self._split = cache(self._find_detail), cache(self._name_and_details)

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

    @property
    def is_open(self) -> bool:
        """Whether any words at all could be one of its entries."""
        return not self.needs

    def parts(self, typed: str, *, single: bool) -> list[str]:
        """Split a list. What describes an entry stays with it, as in `Sabre, damage 8, Rope`."""
        if single and "\n" not in typed and (self.is_one(typed) or not self.by_name):
            return [] if words.is_nothing(typed) else [text.one_line(typed)]
        entries: list[str] = []
        described = False
        for part in super().parts(typed, single=single):
            telling = described or re.search(r"\d", part) or text.means(part, "worn")
            described = bool(entries and telling and (self.describes(part) or _MEASURE.fullmatch(part)))
            if described:
                entries[-1] += f", {part}"
            else:
                entries += words.split(
                    part, rf" {text.pattern(text.AND)} (?=an? |\d|{vocabulary.COUNT_WORD} )"
                )
        return entries

    def is_one(self, typed: str) -> bool:
        """Say whether a line is one entry and what is said of it, as `Sabre - 8 damage, an heirloom` is."""
        first, *others = words.parts(typed) or [""]
        return len(words.split(first, r": | [-–—] ")) > 1 or (bool(others) and self.describes(others[0]))

    def with_details(self, typed: str, details: list[str]) -> str:
        """Add details to an entry as it is typed."""
        return f"{typed} ({', '.join(details)})" if details else typed

    def column(self, head: str) -> str | None:
        """Say which detail a table of its entries has under this head."""
        return self.details.get(head)

    def in_column(self, name: str, head: str, typed: str) -> str:
        """Give the detail that a cell adds. The table's remarks do not change an entry of the game's own."""
        key = self.column(head)
        if self.claims(name):
            return ""
        # A column of remarks often has the numbers in it.
        if key in (None, "note") and (told := [p for p in words.parts(typed) if self._is_number(p)]):
            rest = ", ".join(each for each in words.parts(typed) if each not in told)
            return ", ".join([*told, *([f"note {words.quoted(rest)}"] if rest else [])])
        detail = f"{key} {words.quoted(typed) if key == 'note' else typed}"
        return detail if key and self.describes(detail) else ""

    def _is_number(self, typed: str) -> bool:
        detail = self._detail(typed) if re.search(r"\d", typed) else None
        return bool(detail and self._types[detail[0]] in _NUMBERS)

    def claims(self, typed: str) -> bool:
        """Say whether it is the whole name of an entry in the game's list, with any remarks."""
        return self.by_name and any(map(self._listed.exact, (typed, words.apart(typed)[0])))

    def claimed_names(self) -> Iterable[str]:
        """List the names in the game's list."""
        return self._listed

    def is_sure(self, typed: str) -> bool:
        """Say whether it is a known name, or has a detail that only an entry would have."""
        with suppress(RuleError):
            details = self._split(typed)[1]
            return self.claims(typed) or any(
                self._detail(each) and not each.startswith("quantity") for each in details
            )
        return False

    def could_be(self, typed: str, *, labelled: bool) -> bool:
        """Say whether a line could be entries. After a colon it needs a detail, as in `Sabre: damage 8`."""
        name, said = words.apart(typed)
        counted = vocabulary.looks_plural(name) and any(each.isdigit() for each in said)
        return self.is_sure(typed) or counted or super().could_be(name, labelled=labelled)

    def _fits(self, name: str, typed: str) -> bool:
        if self._types[name] is bool:
            return typed in "✓✔☑☐xX" or text.means(typed, text.YES) or words.is_no(typed)
        if self._types[name] == _FORMULA and _is_formula(typed):
            return True
        return self._types[name] not in _NUMBERS or _AMOUNT.fullmatch(typed.removeprefix("x")) is not None

    def _find_detail(self, typed: str) -> tuple[str, str] | None:
        """Find the field and the value in `damage 8`, `8 damage`, `x2`, `cortex`, `Melee` or `tech`."""
        if (name := self.details.get(typed)) and self._types[name] is bool:
            return name, "yes"
        if text.means(typed, T_("not worn")) and "worn" in self._types:
            return "worn", "no"
        if (count := re.fullmatch(r"[xX×] ?(\d+)|(\d+) ?[xX×]", typed)) and "quantity" in self._types:
            return "quantity", count[1] or count[2]
        for name in (self.needs, "skill" if self.is_open else ""):
            if name in self._types and name in self.choices and self.choices[name].exact(typed):
                return name, typed
        if "damage" in self._types and self.details.get(typed.partition(" ")[0]) != "note":
            typed = _NEEDLESS.sub("", typed)
        for gap in reversed(list(_AFTER_LABEL.finditer(typed[:_LONGEST_LABEL]))):
            before, after = typed[: gap.start()], typed[gap.end() :].strip()
            if (name := self.details.get(before)) and after and self._fits(name, after):
                return name, after
            if name == "uses" and self.choices["skill"].exact(after):
                return "skill", after
            is_amount = words.is_number(before) or _is_formula(before)
            if (
                is_amount
                and (name := self.details.get(after))
                and self._types[name] in _NUMBERS
                and self._fits(name, before)
            ):
                return name, before
        return None

    def describes(self, typed: str) -> bool:
        """Say whether all of it is details."""
        return bool(typed) and all(map(self._detail, words.parts(typed)))

    def _value(self, name: str, typed: str) -> object:
        if self._types[name] is bool:
            return not words.is_no(typed)
        if self._types[name] == _FORMULA and _is_formula(typed):
            return amounts.read(words.unquoted(typed))
        if self._types[name] in _NUMBERS:
            return vocabulary.number(field_label(name), typed.removeprefix("x"))
        return self.choices.get(name, self.names).read(typed)

    def _name_and_details(self, typed: str) -> tuple[str, list[str]]:
        """Give an entry's name and its details, in any order and with any punctuation."""
        name, details = words.apart(re.sub(r"^([(\[][^()]*?[)\]]) (.+)", r"\2 \1", typed))
        if details and self.needs and (self._detail(name) or ("",))[0] == self.needs and ": " in typed:
            name, details = details[0], [name, *details[1:]]
        if words.is_quoted(name):
            return name, details
        # What only tells one thing from another, as in `Rope (hemp)` or `Rope, 50 ft`, is part of the name.
        if self.is_open and (own := re.match(r"\s*(?:\(([^()]*)\)|, ([^,(]*))", typed.removeprefix(name))):
            inside = words.parts(own[1] or own[2] or "")
            plain = own[1] and not any(self._detail(each) or re.search(r"\d", each) for each in inside)
            if plain or all(map(_MEASURE.fullmatch, inside)):
                name, details = (name + own[0]).strip(), details[len(inside) :]
        while last := self._trailing(name):
            name, details = name.removesuffix(last).rstrip(), [last, *details]
        return self._counted(name, details, typed) if "quantity" in self._types else (name, details)

    def _trailing(self, name: str) -> str | None:
        """Find the detail that ends `Sabre 8 dmg`."""
        rest = name.split(" ")[1:]
        ends = (" ".join(rest[-size:]) for size in (1, 2, 3))
        return next((end for end in ends if self._is_number(end)), None)

    def _counted(self, name: str, details: list[str], typed: str) -> tuple[str, list[str]]:
        """Make a quantity of each number that is surely one. That of `50 ft rope` or `45 Magnum` is not."""
        if (last := re.fullmatch(r"(.+) (\d+)", name)) and vocabulary.looks_plural(last[1]):
            name, details = last[1], [last[2], *details]
        if vocabulary.looks_plural(name) or (self.counts and re.search(r"[(\[]\d+[)\]]", typed)):
            details = [f"quantity {each}" if each.isdigit() else each for each in details]
        count, of = vocabulary.counted(name) or (1, name)
        unsure = count >= 10 and name == f"{count} {of}" and not vocabulary.looks_plural(of)
        if of == name or unsure or _MEASURE.match(f"1 {of}"):
            return re.sub(r"^(?:an? |An? (?=[a-z]))", "", name), details
        return of, [f"quantity {count}", *details]

    def _whole(self, name: str, given: Document) -> Document | str:
        """Fill an entry in from the list, unless it is written in with all that it needs."""
        if not self.needs or self.needs in given or (given and self.can_do_without):
            return given | {"name": words.unquoted(name)}
        try:
            name = self._listed.find(name)
        except NotRead as unknown:
            choices = text.listing(
                map(term, dict.fromkeys(self.choices[self.needs].spellings.values())), "or", 6
            )
            advice = _("To write it in, put {choices} after it, in brackets.").format(choices=choices)
            raise NotRead(str(unknown) or advice) from None
        return name if self.by_name and not given else self.listed[name] | given | {"name": name}

    def read(self, typed: str, document: Document) -> None:
        """Add an entry. Any detail that is not understood is left out, and named."""
        if "price" in self._types and MONEY.claims(typed):
            MONEY.read(typed, document)
            return
        if len(typed) > words.LONGEST_DETAILS or not re.search(r'"|[^\W\d]', typed) or self._is_heads(typed):
            raise NotRead
        name, details = (typed, []) if self._listed.exact(typed) else self._split(typed)
        given: Document = dict(self.implied)
        for key, value in filter(None, map(self._detail, details)):
            keep(given, key, self._value(key, value), field_label(key))
        if given.get("quantity") == 0:
            return
        entry = self._whole(name, given)
        if isinstance(entry, dict) and "quantity" in self._types:
            try:
                checked(self.kind, entry)
            except RuleError as error:
                raise NotRead(str(error)) from None
        if self.keyed and isinstance(entry, dict):
            name = entry.pop("name")
            keep(document.setdefault(self.key, {}), name, entry, name)
        else:
            document.setdefault(self.key, []).append(entry)
        unknown = [each for each in details if not self._detail(each)]
        in_name = self.is_open and re.search(
            r"(?<!\S)[-+x]?\d+(?:d\d+(?:[-+]\d+)?)?(?!\S)", _MEASURE.sub("", words.masked(name))
        )
        left = ": ".join(filter(None, [words.unquoted(name), ", ".join(unknown)]))
        if "quantity" in self._types and (in_name or any(map(words.is_number, unknown))):
            raise NotRead(_("Say what the number is, as in “x2”, “damage 2” or “armour 2”."), left)
        if unknown:
            raise NotRead(_("To keep it, put “note” before it."), left)

    def _is_heads(self, typed: str) -> bool:
        """Say whether it is the top of a table that has lost its columns, as `Item Qty Notes` is."""
        heads = typed.split(" ")[1:]
        return len(heads) > 1 and all(map(self.column, heads))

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
            given = given or ({self.needs: ""} if self.can_do_without else {})
            details = [f"{key} {self._written(key, v)}" for key, v in given.items() if v != defaults.get(key)]
            name = words.quoted(name) if self.details.get(name) else self.names.write(name)
            yield f"{name} ({', '.join(details)})" if details else name


@dataclass(eq=False, kw_only=True)
class Conditions(Words):
    """Conditions, each with any effect, as in `stunned (2 rounds)`. A number alone is the rounds."""

    effects: Entries

    @property
    def is_open(self) -> bool:
        """Any words at all could be a condition."""
        return True

    def read(self, typed: str, document: Document) -> None:
        """Add a condition."""
        name, said = words.apart(typed)
        details = [f"rounds {each}" if each.isdigit() else each for each in said]
        if details and all(map(self.effects.describes, details)):
            self.effects.read(self.effects.with_details(typed := name, details), document)
        super().read(typed, document)
