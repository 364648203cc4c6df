"""Setting any field of a sheet, as a GM can."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, get_type_hints

from rules import limits, text
from rules.errors import RuleError
from rules.fields import adapter, field_label
from rules.language import _, term
from rules.sheets.sheet import B, S, with_condition, without_condition

T = TypeVar("T")
Setters = dict[str, Callable[[str], B]]


def _signed(value: str) -> tuple[int, str]:
    """Split a value into its sign, which is 0 if it has none, and the rest."""
    tidy = text.one_line(value)
    sign = {"+": 1, "-": -1}.get(text.fold(tidy[:1]), 0)
    return sign, tidy[1:].strip() if sign else tidy


def new_number(what: str, value: str, now: int, low: int = 0, high: int = limits.AMOUNT) -> int:
    """Read a number's new value. With a sign, it is added to the present one or taken from it."""
    sign, digits = _signed(text.fold(value).removeprefix("$"))
    if not (sign and digits):
        return text.number(what, value, low, high)
    if not low <= (result := now + sign * text.number(what, digits, 0, limits.TOTAL)) <= high:
        said = _("{what} is {now:,}, and that would make it {result:,}. It must be from {low:,} to {high:,}.")
        raise RuleError(said.format(what=what, now=now, result=result, low=low, high=high))
    return result


def new_entries(
    owned: Mapping[str, T], listed: Mapping[str, T], value: str, what: str, advice: str
) -> Iterable[T]:
    """Add a talent or an upgrade by name or, with `-` before the name, take it away."""
    sign, typed = (0, value) if text.spelt(value, [*owned, *listed]) else _signed(value)
    if sign < 0:
        gone = text.pick(typed, owned, what, _("Only what is on this sheet can be taken away."))
        return [entry for name, entry in owned.items() if name != gone]
    name = text.pick(typed, [*owned, *(n for n in listed if not text.exact(n, owned))], what, advice)
    if name in owned:
        said = _("{entry} is on the sheet already. To take it away, give the value -{entry}.")
        raise RuleError(said.format(entry=term(name)))
    return [*owned.values(), listed[name]]


def text_field(body: B, field: str, value: str) -> B:
    """Set a field of text; a lone `-` empties it."""
    change: dict[str, Any] = {field: "" if text.is_clear(value) else value}
    return replace(body, **change)


def number_field(body: B, field: str, value: str, high: int = limits.AMOUNT) -> B:
    """Set a field that holds a whole number, within the bounds of its type."""
    bounds = adapter(get_type_hints(type(body), include_extras=True)[field]).json_schema()
    low, high = bounds["minimum"], min(high, bounds["maximum"])
    change: dict[str, Any] = {field: new_number(field_label(field), value, getattr(body, field), low, high)}
    return replace(body, **change)


def _conditions(body: B, value: str) -> B:
    """Set the list of conditions or, with a sign, add to it or take from it."""
    sign, listed = _signed(value)
    if not (sign and listed):
        body = replace(body, conditions=())
    for condition in text.parts(listed):
        own_sign, name = _signed(condition)
        body = without_condition(body, name) if (own_sign or sign) < 0 else with_condition(body, name)
    return body


def body_setters(body: B, *numbers: str) -> Setters[B]:
    """List the setters that anyone has, and those for these fields of whole numbers."""
    setters: Setters[B] = {field: partial(number_field, body, field) for field in numbers}
    return setters | {"conditions": partial(_conditions, body), "name": partial(text_field, body, "name")}


def sheet_setters(sheet: S) -> Setters[S]:
    """List the setters that any player character has."""
    setters: Setters[S] = {f: partial(number_field, sheet, f, high=limits.TOTAL) for f in ("xp", "money")}
    stories = ("species", "concept", "goal", "notes", "portrait")
    return setters | body_setters(sheet) | {field: partial(text_field, sheet, field) for field in stories}
