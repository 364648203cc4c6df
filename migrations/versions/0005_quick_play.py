"""Fill in the JSON fields for macros, effects, allies, presence, prices, pace and language."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Json = dict[str, Any]
_PAGE = 1_000
_UPGRADE = {"skill": "", "bonus": 0, "advantage": 0, "armour": 0, "physical": 0, "neural": 0}


def _sheet(kind: str, sheet: Json) -> Json:
    own: Json = {"ally": False} if kind.endswith("-npc") else {"macros": {}}
    sheet = sheet | {"effects": {}} | own
    return sheet | {"upgrades": [each | _UPGRADE for each in sheet["upgrades"]]} if kind == "faith" else sheet


def _data(kind: str, data: Json) -> Json:
    match kind:
        case "draft":
            return data | {"sheets": [_sheet(data["game"], sheet) for sheet in data["sheets"]]}
        case "application":
            return data | {"sheet": _sheet(data["game"], data["sheet"])}
        case "dice":
            return data | {"plain": data["plain"] | {"working": "", "result": 0}}
        case "check":
            new: Json = {"ends_turn": False, "macro": "", "made_with": None, "targets": []}
            return data | new | {"check": data["check"] | {"edges": []}}
        case "call":
            return data | {"secret": False}
        case "milestone":
            return data | {"left_out": []}
        case "confrontation":
            sides = [side | {"bonus": 0, "modifiers": []} for side in data["play"]["sides"]]
            new = {"entry": None, "made_with": None, "turn": "", "type": "physical"}
            return data | new | {"play": data["play"] | {"sides": sides}}
    return data


def _campaign(row: Any) -> Json:
    house = row.house | {
        "options": row.house["options"] | {"pace": "live", "language": "en"},
        "upgrades": {name: each | _UPGRADE for name, each in row.house["upgrades"].items()},
        "prices": {},
    }
    clock = row.clock | {"signup": False, "joined": [], "absent": [], "ended": False}
    return {"house": house, "clock": clock, "fight": row.fight and row.fight | {"attacks": []}}


def _rewrite(name: str, keys: list[str], read: list[str], columns: list[str], new_values: Any) -> None:
    """Give some JSON columns of every row of a table new values, a page at a time."""
    stored = (sa.column(each, sa.JSON(none_as_null=True)) for each in columns)
    table = sa.table(name, *map(sa.column, [*keys, *read]), *stored)
    key, last = [table.c[each] for each in keys], (0,) * len(keys)
    page = sa.select(table).order_by(*key).limit(_PAGE)
    update = table.update().where(*(each == sa.bindparam(f"old_{each.name}") for each in key))
    while rows := list(op.get_bind().execute(page.where(sa.tuple_(*key) > last))):
        values = [{f"old_{each}": getattr(row, each) for each in keys} | new_values(row) for row in rows]
        op.get_bind().execute(update, values)
        last = tuple(rows[-1][: len(keys)])


def upgrade() -> None:
    """Fill in every old row."""
    numbered = ["campaign_id", "number"]
    _rewrite("campaigns", ["id"], [], ["house", "clock", "fight"], _campaign)
    _rewrite("characters", numbered, ["kind"], ["sheet"], lambda row: {"sheet": _sheet(row.kind, row.sheet)})
    _rewrite("records", numbered, ["kind"], ["data"], lambda row: {"data": _data(row.kind, row.data)})
