"""Splitting a typed list of characters, such as `Kade and Thugs 2, 4-6`, into one name for each."""

import re
from collections.abc import Collection, Iterator

from rules import limits, text
from rules.language import T_, _
from rules.words import plurals

_AND = re.compile(rf"(?:^| )(?:{text.pattern(text.AND)}|[&+]) ", re.IGNORECASE)
_TO = text.pattern(T_("to"))
_NUMBERED = re.compile(rf"(?:(.+?) )??#?(\d{{1,3}})(?:(?: ?- ?| {_TO} )(\d{{1,3}}))?")


def _pieces(typed: str, taken: Collection[str]) -> Iterator[str]:
    for part in text.parts(typed):
        whole = text.fold(part) in taken
        yield from [part] if whole else (n for each in part.split(";") for n in _AND.split(each.strip()) if n)


def split(typed: str, taken: Collection[str]) -> list[str]:
    """List the names. A bare number belongs to the group before it. A whole name, of those `taken`, stays."""
    if text.fold(typed) in taken:
        return [typed]
    stems = {name.rpartition(" ")[0] for name in taken}
    names: list[str] = []
    stem = ""
    for piece in _pieces(text.short(_("The list of names"), typed, limits.STORY), taken):
        found = _NUMBERED.fullmatch(text.fold(piece))
        if found and found[1]:
            stem = next(
                (each for each in (found[1], *plurals.singulars(found[1])) if each in stems), found[1]
            )
        elif not found:
            stem = ""
        numbers = range(int(found[2]), int(found[3] or found[2]) + 1) if found else range(0)
        if stem and text.fold(piece) not in taken and 0 < len(numbers) <= limits.COMBATANTS:
            names += (f"{stem.capitalize()} {number}" for number in numbers)
        else:
            names.append(piece)
    return list(dict.fromkeys(names)) or [typed]
