"""Taking one logged change out of a thing that may have changed again since.

Amounts go back by as much as they changed, and lists lose or regain single entries. Any other field goes
back only if it is still as the change left it.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from bot.services.core.differences import ITEM, flatten, nest
from bot.services.core.undo_fields import UndoFields
from rules import limits, text
from rules.fields import Document, checked, dump
from rules.sheets import gear
from rules.sheets.gear import Item

# The amounts that can be spent, and so be short. Others just stop at 0.
SPENDABLE = ("xp", "money")
_ABSENT = object()


@dataclass(frozen=True)
class Shortfall:
    """XP, money or an item that has been spent since. `field` is empty for an item."""

    field: str
    item: str
    wanted: int
    left: int


@dataclass
class Reversal:
    """The document without the change, the fields that could not go back, and what was short."""

    document: Document
    clashes: set[str] = field(default_factory=set)
    short: list[Shortfall] = field(default_factory=list)
    most_items: int = limits.ITEMS


def is_plain(name: str, fields: UndoFields) -> bool:
    """Say whether a field can only go back whole."""
    return not (
        name.partition(".")[0] in (*fields.amounts, *fields.objects)
        or name in fields.lists
        or name.startswith(ITEM)
    )


def _key(entry: Any) -> str:
    return text.fold(entry["name"] if isinstance(entry, dict) else str(entry))


def _list(before: list[Any], after: list[Any], now: list[Any]) -> list[Any] | None:
    """Drop the entries that were added and bring back those that went; None if one was edited since."""
    was, became, result = ({_key(each): each for each in side} for side in (before, after, now))
    for key in was | became:
        if was.get(key) == became.get(key):
            continue
        if key in result and key in was and key in became and result[key] != became[key]:
            return None
        if key not in was:
            result.pop(key, None)
        elif key in result or key not in became:
            result[key] = was[key]
    return list(result.values())


def _object(before: Any, after: Any, now: Any) -> Any:
    """Put back the fields of an object that a change altered; None if one of them has changed again."""
    if before is _ABSENT:
        return _ABSENT
    if _ABSENT in (after, now):
        return None
    altered = [name for name in before if before[name] != after.get(name)]
    same = all(now.get(name) == after.get(name) for name in altered)
    return now | {name: before[name] for name in altered} if same else None


def _edited_back(item: Item, before: Document, after: Document) -> tuple[Item, bool]:
    """Reverse what changed about an item, its quantity aside, and say whether all of that could be."""
    now, whole = dump(item), True
    for name in now.keys() - {"quantity"}:
        if name == "acs":
            now[name] = max(0, now[name] + before.get(name, 0) - after.get(name, 0))
        elif before.get(name) != after.get(name):
            whole &= now[name] == after.get(name)
            now[name] = before.get(name) if now[name] == after.get(name) else now[name]
    edited = checked(Item, now)
    return replace(edited, acs=min(edited.acs, edited.energy)), whole


def _item(result: Reversal, items: gear.Items, name: str, before: Document, after: Document) -> gear.Items:
    gained = after.get("quantity", 0) - before.get("quantity", 0)
    held = next((item for item in items if item.name == name), None) if after else None
    if held is None and gained < 0:
        grown = gear.add(items, checked(Item, before | {"quantity": -gained}), result.most_items)
        at = before.get("at", len(items))
        return (*items[:at], grown[-1], *items[at:]) if len(grown) > len(items) else grown
    left = held.quantity if held else 0
    if left < gained:
        result.short.append(Shortfall("", name, gained, left))
    new, whole = _edited_back(held, before, after) if held and before else (held, held is not None)
    if not (whole or gained):
        result.clashes.add(ITEM + name)
    kept = [replace(new, quantity=left - gained)] if new and left > gained else []
    return tuple(each for item in items for each in (kept if item is held else [item]))


def _items(result: Reversal, items: list[Document], before: Document, after: Document) -> list[Document]:
    # What came goes first, to make room for what comes back.
    names = [name for name in after | before if name.startswith(ITEM)]
    touched = {text.fold(name.removeprefix(ITEM)) for name in names}
    held = tuple(checked(Item, each) if _key(each) in touched else Item(**each) for each in items)
    for name in names:
        held = _item(result, held, name.removeprefix(ITEM), before.get(name, {}), after.get(name, {}))
    return [dict(vars(item)) for item in held]


def reverse(
    document: Document, before: Document, after: Document, fields: UndoFields, *, keep: Collection[str] = ()
) -> Reversal:
    """Take a change out of a document, except for the fields to `keep`."""
    now, result = flatten(document), Reversal(document, most_items=fields.most_items)
    for name in [each for each in before | after if each not in keep and not each.startswith(ITEM)]:
        group = name.partition(".")[0]
        missing: Any = 0 if group in fields.amounts else _ABSENT
        was, became, current = (side.get(name, missing) for side in (before, after, now))
        if current == became:
            now[name] = was
        elif group in fields.objects and (merged_object := _object(was, became, current)) is not None:
            now[name] = merged_object
        elif group in fields.amounts and type(was) is type(became) is type(current) is int:
            now[name] = max(0, current + was - became)
            if group in SPENDABLE and current < became - was:
                result.short.append(Shortfall(name, "", became - was, current))
        elif name in fields.lists and (merged := _list(was, became, current)) is not None:
            now[name] = merged
        else:
            result.clashes.add(name)
    if any(name.startswith(ITEM) for name in before | after):
        now["items"] = _items(result, now["items"], before, after)
    # An object with no entries has no fields, and is still there.
    objects: Document = {key: {} for key, value in document.items() if type(value) is dict}
    result.document = objects | nest({name: value for name, value in now.items() if value is not _ABSENT})
    return result
