"""Reading a hand-written JSON file, and gathering every problem on the way."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, get_args, get_type_hints

from pydantic import ValidationError

from rules import limits, text
from rules.actions.action import Action
from rules.actions.effects import Effect
from rules.errors import RuleError
from rules.fields import NEWLY_WRITTEN, Document, Name, Story, Total, Word, adapter, complaints, dump
from rules.language import _
from rules.sheets import conditions, gear
from rules.sheets.sheet import Url
from rules.words import condition_names

# The format that is written. A file of format 1 only lacks some optional keys, so it is read as it is.
FORMAT = 2
_COMMON = {"name": Name, "species": Word, "concept": Story, "goal": Story, "notes": Story, "portrait": Url}
# Other spellings of a key.
_KEYS = {"armor": "armour", "race": "species"}


def brief(value: Any) -> Document:
    """Write a value without the fields that are at their defaults."""
    document: Document = adapter(type(value)).dump_python(value, mode="json", exclude_defaults=True)
    return document


def write_common(sheet: Any) -> Document:
    """Write the keys that every game's sheet file has."""
    whole = dump(sheet)
    keys = (*_COMMON, "xp", "money", "conditions")
    tables = {"macros": sheet.macros, "effects": conditions.effects(sheet)}
    filled = {key: {name: brief(v) for name, v in table.items()} for key, table in tables.items() if table}
    return {
        **{key: whole[key] for key in keys},
        "items": [brief(item) for item in sheet.items],
        **filled,
        **({"spent": dict(sheet.spent)} if sheet.spent else {}),
    }


def _entry(key: str, number: int) -> str:
    return _("{key}, entry {number}").format(key=key, number=number)


def _choices(kind: Any) -> list[str]:
    """List the words that a type allows, if it names them."""
    return [kind] if isinstance(kind, str) else [each for part in get_args(kind) for each in _choices(part)]


def _in_english(kind: Any, value: object) -> object:
    """Give the English for a value that is one of a type's choices, such as a category."""
    choices = _choices(kind)
    return text.in_english(value, choices) if choices and isinstance(value, str) else value


class Reader:
    """Takes values out of one object. A bad value is noted and left out, so that reading goes on."""

    def __init__(self, document: Mapping[str, Any], problems: list[str] | None = None, at: str = "") -> None:
        self.problems = [] if problems is None else problems
        self._at = at
        self._known: list[str] = []
        self._given: Document = {}
        for typed, value in document.items():
            key = _KEYS.get(text.fold(typed), text.fold(typed))
            if key in self._given:
                self.note(_("{place} is given twice. Keep one."), text.clip(key))
            self._given[key] = value

    def note(self, sentence: str, where: str, **values: object) -> None:
        """Note a problem. The sentence's `place` is filled with the keys that lead to it."""
        self.problems.append(sentence.format(place=f"“{self._at}{where}”", **values))

    def raw(self, key: str) -> Any:
        """Take a value as it is."""
        self._known.append(key)
        return self._given.get(key)

    def check(self, where: str, kind: Any, value: object) -> Any:
        """Validate one value; None if it is bad."""
        if is_dataclass(kind) and isinstance(value, dict):
            inner = Reader(value, self.problems, f"{self._at}{where}, ")
            value = {f.name: given for f in fields(kind) if (given := inner.raw(f.name)) is not None}
            inner.finish()
            kinds = get_type_hints(kind)
            value = {key: _in_english(kinds[key], given) for key, given in value.items()}
        try:
            return adapter(kind).validate_python(_in_english(kind, value), context=NEWLY_WRITTEN)
        except ValidationError as error:
            self.problems += complaints(error, self._at + where)
            return None

    def take(self, key: str, kind: Any, default: Any = None, *, required: bool = False) -> Any:
        """Take one value, or the default."""
        if (given := self.raw(key)) is None:
            if required:
                self.note(_("{place} is missing."), key)
            return default
        return default if (value := self.check(key, kind, given)) is None else value

    def entries(self, key: str, most: int = limits.ENTRIES) -> list[Any]:
        """Take a list as it is, within a limit."""
        given: list[Any] = self.take(key, list, [])
        if len(given) > most:
            self.note(_("{place} can have at most {max_length} entries."), key, max_length=most)
        return given[:most]

    def each(self, key: str, kind: Any, most: int = limits.ENTRIES) -> list[Any]:
        """Take a list, checking each entry on its own."""
        values = (self.check(_entry(key, i), kind, v) for i, v in enumerate(self.entries(key, most), 1))
        return [value for value in values if value is not None]

    def named(self, where: str, typed: str, names: Iterable[str], what: str, advice: str = "") -> str | None:
        """Give the English spelling of a name from a list, which may be written in any of our languages."""
        known = list(names)
        if (found := text.spelt(typed, known)) is None:
            hint = (
                text.suggest(typed, known, translated=False)
                or advice
                or _("Use {names}.").format(names=text.listing(known, "or"))
            )
            said = _("In {place}, there is no {what} called {typed}. {hint}")
            self.note(said, where, what=what, typed=text.quote(typed), hint=hint.strip())
        return found

    def choice(self, key: str, names: Mapping[str, Any], what: str) -> Any:
        """Take an optional name from a list, and give what it stands for."""
        found = (typed := self.take(key, Word)) and self.named(key, typed, names, what)
        return names[found] if found else None

    def table(
        self, key: str, kind: Any, names: Mapping[str, str] | None, what: str, advice: str = ""
    ) -> dict[str, Any]:
        """Take an object keyed by names, each spelling mapped to the proper one; None allows any."""
        given = self.take(key, dict, {})
        found: dict[str, Any] = {}
        if len(given) > limits.ENTRIES:
            self.note(_("{place} can have at most {max_length} entries."), key, max_length=limits.ENTRIES)
        for typed, value in list(given.items())[: limits.ENTRIES]:
            name = self.check(key, Name, typed)
            if name and names is not None:
                name = names.get(self.named(key, name, names, what, advice) or "")
            if name and text.exact(name, found):
                self.note(_("{place} is given twice. Keep one."), f"{key}, {name}")
            if name and (value := self.check(f"{key}, {name}", kind, value)) is not None:
                found[name] = value
        return found

    def _macros(self, fit: Callable[[Action], Action]) -> dict[str, Action]:
        macros = self.table("macros", Action, None, _("macro"))
        if len(macros) > limits.MACROS:
            self.note(_("{place} can have at most {max_length} entries."), "macros", max_length=limits.MACROS)
        for name, macro in macros.items():
            try:
                macros[name] = fit(macro)
            except RuleError as error:
                self.note(_("{place} cannot be added. {cause}"), f"macros, {name}", cause=error)
        return macros

    def common(
        self, *, needs_skills: bool = True, fit_macro: Callable[[Action], Action] = lambda macro: macro
    ) -> Document:
        """Take the keys that every game's sheet has; those left out stay out."""
        if needs_skills and self._given.get("skills") is None:
            self.note(_("{place} is missing."), "skills")
        kinds = _COMMON | {"xp": Total, "money": Total}
        taken = {key: self.take(key, kind, required=key == "name") for key, kind in kinds.items()}
        items: gear.Items = ()
        for index, entry in enumerate(self.entries("items", limits.ITEMS), 1):
            item = self.check(
                _entry("items", index), gear.Item, {"name": entry} if type(entry) is str else entry
            )
            try:
                items = gear.add(items, gear.require_sense(item)) if item else items
            except RuleError as error:
                self.note(_("{place} cannot be added. {cause}"), _entry("items", index), cause=error)
        listed = map(condition_names.stored, self.each("conditions", Name, limits.CONDITIONS))
        named = {text.fold(each): each for each in listed}
        advice = _('Add it under "conditions" too.')
        effects = self.table("effects", Effect, {n: n for n in named.values()}, _("condition"), advice)
        macros = self._macros(fit_macro)
        counted = {name: name for name, each in macros.items() if each.uses}
        spent = self.table("spent", Total, counted, _("macro with uses"), _('Give it "uses" under "macros".'))
        given = {key: value for key, value in taken.items() if value is not None}
        return {
            "name": _("This character"),
            **given,
            "items": items,
            "conditions": tuple(named.values()),
            "effects": {name: effect for name, effect in effects.items() if effect != Effect()},
            "macros": macros,
            "spent": tuple(sorted((name, count) for name, count in spent.items() if count)),
        }

    def finish(self) -> None:
        """Note every key that nothing took."""
        unknown = [key for key in self._given if key not in self._known]
        for key in unknown[: limits.ENTRIES]:
            hint = text.suggest(key, self._known, translated=False)
            said = text.sentences(_("{place} is not a key that I know."), hint)
            self.note(said, text.clip(key))
