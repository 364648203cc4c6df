"""The JSON values that a database holds, and their shapes.

After changing a shape and its migration, note the new shape: `python -m tests.release.stored`.
"""

import sys
from dataclasses import fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest
from alembic.script import ScriptDirectory

from bot.services import features
from bot.services.core.last_action import LastAction
from bot.services.core.records import RECORDS
from bot.storage.schema import SCRIPTS
from rules.faith.cards import Deck
from rules.fields import dump, load
from rules.games import KINDS
from rules.house_rules import Clock, House, Options
from tests.release.releases import RELEASES, read, write

features.load()
NOTED = Path(__file__).with_name("shapes.json")
TYPES = {
    "house": House,
    "options": Options,
    "clock": Clock,
    "deck": Deck,
    "last_action": LastAction,
    **{f"sheet:{key}": kind.type for key, kind in KINDS.items()},
    **{f"record:{key}": kind for key, kind in RECORDS.items()},
}


def _record(row):
    data = row["data"]
    sheets = {"draft": data.get("sheets"), "application": [data.get("sheet")]}.get(row["kind"], [])
    return [(f"record:{row['kind']}", data), *((f"sheet:{data['game']}", sheet) for sheet in sheets)]


# For each JSON column, the values in one row of it, each with its key in TYPES.
COLUMNS = {
    "campaigns.house": lambda row: [("options", row["house"]["options"])],
    "homebrew.lists": lambda row: [("house", row["lists"] | {"options": dump(Options())})],
    "campaigns.clock": lambda row: [("clock", row["clock"])],
    "campaigns.deck": lambda row: [("deck", row["deck"])],
    "campaigns.last_actions": lambda row: [("last_action", each) for each in row["last_actions"].values()],
    "characters.sheet": lambda row: [(f"sheet:{row['kind']}", row["sheet"])],
    "characters.deck": lambda row: [("deck", row["deck"])],
    "records.data": _record,
}
# The log holds parts of values as they once were, and lines of text.
LOG_COLUMNS = {
    "changes.before",
    "changes.after",
    "changes.shown",
    "changes.secret",
    "changes.meant",
    "campaigns.idle_spans",
    "campaigns.loaded",
}


def values(rows):
    """Every JSON value in a database's rows, with its key in TYPES."""
    found = (pair for name, get in COLUMNS.items() for row in rows[name.split(".")[0]] for pair in get(row))
    return [(key, value) for key, value in found if value is not None]


def _outline(kind, path, found):
    """Put a type in words, and add the fields of any dataclass within it to `found`."""
    origin, parts = get_origin(kind), get_args(kind)
    if is_dataclass(kind):
        hints = get_type_hints(kind)
        for field in fields(kind):
            found[f"{path}.{field.name}"] = _outline(hints[field.name], f"{path}.{field.name}", found)
        return "object"
    if origin is Literal:
        return " | ".join(sorted(map(repr, parts)))
    if origin in (Union, UnionType):
        return " | ".join(sorted(_outline(part, path, found) for part in parts))
    if origin:
        return f"{origin.__name__}[{', '.join(_outline(part, f'{path}[]', found) for part in parts)}]"
    return "..." if kind is ... else kind.__name__


def shapes():
    """The newest migration's revision, and the type of every stored field by its path."""
    found = {}
    for key, kind in TYPES.items():
        found[key] = _outline(kind, key, found)
    return {"revision": ScriptDirectory(str(SCRIPTS)).get_current_head(), **dict(sorted(found.items()))}


def paths(value, path):
    """The paths, as `shapes` writes them, at which a loaded value has something."""
    yield path
    if is_dataclass(value):
        for field in fields(value):
            yield from paths(getattr(value, field.name), f"{path}.{field.name}")
    elif isinstance(value, dict | tuple | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from paths(each, f"{path}[]")


def without_example(values):
    """The paths at which none of these values has anything."""
    held = {path for key, data in values for path in paths(load(TYPES[key], data), key)}
    return shapes().keys() - held - {"revision"}


def lacks_migration(released, current):
    """Whether the shapes have changed since a release, while the newest migration is still that release's."""
    return released["revision"] == current["revision"] and released != current


def outdated():
    """The releases whose databases a newer migration changes. Only they are worth the slowest tests."""
    return [each for each in RELEASES if read(each / "shapes.json")["revision"] != read(NOTED)["revision"]]


def skip_postgres_if_current(release, url):
    if url.startswith("postgres") and release not in outdated():
        pytest.skip("no migration to try on PostgreSQL")


def main():
    if any(lacks_migration(read(release / "shapes.json"), shapes()) for release in RELEASES):
        sys.exit("The newest migration has been released. Add one that fills in the old rows.")
    write(NOTED, shapes())


if __name__ == "__main__":
    main()
