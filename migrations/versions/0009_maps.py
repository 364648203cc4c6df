"""Give fights and encounters a map, and each combatant a square. All begin with none."""

from typing import Any

from migrations import rows

revision = "0009"
down_revision = "0008"


def _fight(row: rows.Row) -> rows.Row:
    combatants = {who: each | {"square": None} for who, each in row["data"]["combatants"].items()}
    return {"data": row["data"] | {"map": None, "combatants": combatants}}


def _logged(fields: dict[str, Any] | None) -> dict[str, Any] | None:
    return fields and {
        name: value | {"square": None} if name.startswith("combatants.") else value
        for name, value in fields.items()
    }


def upgrade() -> None:
    """Fill in the records, and the combatants in the log."""
    rows.rewrite("records", _fight, kind="fight")
    rows.rewrite("records", lambda row: {"data": row["data"] | {"map": None}}, kind="encounter")
    rows.rewrite(
        "changes", lambda row: {side: _logged(row[side]) for side in ("before", "after")}, kind="fight"
    )
