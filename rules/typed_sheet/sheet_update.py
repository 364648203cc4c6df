"""Bringing a character up to date from a sheet file. What the file leaves out stays as it is."""

from collections.abc import Mapping
from typing import Any

from rules import games, limits, text
from rules.changes import compare
from rules.errors import RuleError, refuse
from rules.fields import Document, checked, dump, field_label
from rules.game import Game
from rules.house_rules import House
from rules.language import _
from rules.sheets.sheet import Sheet
from rules.sheets.sheet_reader import Reader
from rules.typed_fields.shapes import Gauge, Levels
from rules.typed_sheet.labels import Vocabulary
from rules.words import plurals

_SPELLINGS = {"race": "species", "armor": "armour"}


def _name(entry: object) -> str:
    name = Reader(entry).raw("name") if isinstance(entry, dict) else entry
    return text.fold(name) if isinstance(name, str) else ""


def _over_list(old: list[Any], new: list[Any]) -> list[Any]:
    merged, places = list(old), {_name(entry): index for index, entry in enumerate(old)}
    for entry in new:
        if (index := places.pop(_name(entry), None)) is None:
            merged.append(entry)
        elif isinstance(entry, dict):
            merged[index] = _over(old[index], entry)
    return merged


def _over(old: Any, new: Any, spellings: Mapping[str, str] = _SPELLINGS) -> Any:
    """Lay one value over another, entry by entry. What is given twice stays so, for the reader to refuse."""
    if isinstance(old, list) and isinstance(new, list):
        return _over_list(old, new)
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return old if new is None else new
    merged, free = dict(old), {text.fold(key): key for key in old}
    for typed, value in new.items():
        folded = text.fold(typed)
        key = free.pop(folded if folded in free else spellings.get(folded, folded), typed)
        merged[key] = _over(old.get(key), value, spellings)
    return merged


def _as_carried(old: list[Document], new: list[Any]) -> list[Any]:
    """Give a file's items as they are carried: equal ones stacked, and under the names that they have."""
    stacks: dict[str, Document] = {}
    for given in new:
        typed = given if isinstance(given, dict) else {"name": given}
        entry = {"quantity": 1} | {text.fold(key): value for key, value in typed.items() if value is not None}
        if type(entry["quantity"]) is not int or not _name(entry) or len(new) > limits.ITEMS:
            return new
        same = repr(sorted((entry | {"name": _name(entry), "quantity": 0}).items()))
        stacks.setdefault(same, entry | {"quantity": 0})["quantity"] += entry["quantity"]
    free, listed, found = {_name(item): item for item in old}, set(map(_name, new)), []
    for entry in stacks.values():
        # A second `Rifle` is the one carried as `Rifle (2)`, and each device is carried on its own.
        name = _name(entry)
        alike = (name, *plurals.singulars(name), *(f"{name} ({n})" for n in range(2, len(old) + 1)))
        for key in [each for each in alike if each in free and (each == name or each not in listed)]:
            item = free.pop(key)
            quantity = min(1, entry["quantity"]) if item.get("energy") else entry["quantity"]
            found.append(entry | {"name": item["name"], "quantity": quantity})
            entry = item | entry | {"quantity": entry["quantity"] - quantity}
            if not entry["quantity"]:
                break
        else:
            found.append(entry)
    return found


def changed(before: Document, after: Document) -> Document:
    """Give the fields of a stored sheet that differ, as they are afterwards."""
    return {key: value for key, value in after.items() if before.get(key) != value}


def updated(game: Game[Any], sheet: Sheet, document: Document, house: House) -> Sheet:
    """Give the sheet with all that a file says, by the same checks as a new one."""
    given, old = Reader(document), games.write(game, sheet)
    shapes = Vocabulary(game, house, old).shapes.values()
    for shape in shapes:
        # What has been lost stays lost, so a gauge that the file leaves out follows its maximum.
        if isinstance(shape, Gauge) and given.raw(shape.key) is None:
            del old[shape.key]
    names = (each.names.spellings.items() for each in shapes if isinstance(each, Levels))
    spellings = {text.fold(typed): text.fold(name) for pairs in names for typed, name in pairs}
    old |= {"self_contained": given.raw("self_contained") is True, "overruled": True}
    if isinstance(items := given.raw("items"), list):
        document = {k: _as_carried(old["items"], items) if v is items else v for k, v in document.items()}
    # Both are read alike, so that they differ only in what the file says.
    was, now = (games.read(each, house)[1] for each in (old, _over(old, document, spellings | _SPELLINGS)))
    changes = changed(dump(was), dump(now)) | {"name": sheet.name}
    new: Sheet = game.settle(checked(game.type, dump(sheet) | changes))
    if not given.raw("overruled"):
        refuse(_("That sheet cannot be imported. Fix these and try again:"), broken(game, sheet, new))
    return new


def broken(game: Game[Any], before: Sheet, after: Sheet) -> list[str]:
    """List the rules that a change breaks."""
    already = game.illegal(before)
    return [problem for problem in game.illegal(after) if problem not in already]


def carried_out(game: Game[Any], sheet: Sheet, before: Document, after: Document) -> Sheet:
    """Make an update that was worked out earlier, unless play has since changed what it would change."""
    now, changes = dump(sheet), changed(before, after)
    if moved := [key for key, value in changes.items() if now.get(key) not in (before.get(key), value)]:
        said = _("{name} has changed since that file was read ({fields}). Import the file again.")
        raise RuleError(said.format(name=sheet.name, fields=", ".join(map(field_label, moved))))
    new: Sheet = checked(game.type, now | changes)
    return new


def differences(game: Game[Any], before: Sheet, after: Sheet) -> list[str]:
    """Describe an update. A field that the game has no words for is named."""
    said, old = compare(game.readings(before), game.readings(after)), dump(before)
    for key, value in changed(old, dump(after)).items():
        if game.readings(checked(game.type, old | {key: value})) == game.readings(before):
            said.append(_("{label} changed").format(label=field_label(key)))
    return said
