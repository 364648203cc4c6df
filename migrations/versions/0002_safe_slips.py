"""Remember each member's last action and which records wait for someone, and fill in new JSON fields."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Json = dict[str, Any]
_PAGE = 1_000
_NEW_IN_SHEETS: dict[str, Json] = {"rbf": {"free_talents": 0}, "faith-npc": {"energy": 0, "acs": 0}}
_NEW_IN_RECORDS: dict[str, Json] = {
    "check": {"turn": "", "extra": "", "waived": False, "void": False},
    "confrontation": {"waived": False},
}

_KEY = ("campaign_id", "number", "kind")
_campaigns = sa.table("campaigns", sa.column("id"), sa.column("clock", sa.JSON))
_characters = sa.table("characters", *map(sa.column, _KEY), sa.column("sheet", sa.JSON))
_records = sa.table(
    "records", *map(sa.column, (*_KEY, "scene")), sa.column("data", sa.JSON), sa.column("open", sa.Boolean)
)


def _pages(table: sa.TableClause) -> Iterator[list[Any]]:
    key, last = sa.tuple_(table.c.campaign_id, table.c.number), (0, 0)
    query = sa.select(table).order_by(table.c.campaign_id, table.c.number).limit(_PAGE)
    while rows := list(op.get_bind().execute(query.where(key > last))):
        yield rows
        last = (rows[-1].campaign_id, rows[-1].number)


def _rewrite(table: sa.TableClause, rows: list[Any], values: list[Json]) -> None:
    same = (table.c.campaign_id == sa.bindparam("campaign"), table.c.number == sa.bindparam("row"))
    keys = ({"campaign": row.campaign_id, "row": row.number} for row in rows)
    op.get_bind().execute(table.update().where(*same), [k | v for k, v in zip(keys, values, strict=True)])


def _sheet(kind: str, sheet: Json) -> Json:
    return sheet | _NEW_IN_SHEETS.get(kind, {})


def _data(kind: str, data: Json) -> Json:
    if kind == "draft":
        return data | {"sheets": [_sheet(data["game"], sheet) for sheet in data["sheets"]]}
    if kind == "application":
        return data | {"sheet": _sheet(data["game"], data["sheet"])}
    return data | _NEW_IN_RECORDS.get(kind, {})


def _may_wait(kind: str, data: Json, *, this_scene: bool) -> bool:
    """Say whether a record may still wait for someone. Damage from earlier scenes was let go long ago."""
    if kind in ("application", "purchase"):
        return bool(data["verdict"] == "waiting")
    if kind == "milestone":
        return len(data["awarded"]) < len(data["characters"])
    if kind == "check":
        return this_scene and bool(data["foe"]) and not data["applied"]
    return this_scene and kind in ("call", "confrontation")


def upgrade() -> None:
    """Add the columns, then fill in every old row."""
    op.add_column("campaigns", sa.Column("last_actions", sa.JSON, nullable=False, server_default="{}"))
    op.add_column("records", sa.Column("open", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("ix_entries_member", "entries", ["campaign_id", "member_id", "number"])
    for rows in _pages(_characters):
        _rewrite(_characters, rows, [{"sheet": _sheet(row.kind, row.sheet)} for row in rows])
    scenes = {
        row.id: f"{row.clock['session']}.{row.clock['scene']}"
        for row in op.get_bind().execute(sa.select(_campaigns))
    }
    for rows in _pages(_records):
        values = [
            {
                "data": _data(row.kind, row.data),
                "open": _may_wait(row.kind, row.data, this_scene=row.scene == scenes[row.campaign_id]),
            }
            for row in rows
        ]
        _rewrite(_records, rows, values)
    op.create_index("ix_records_open", "records", ["campaign_id", "open", "number"])
