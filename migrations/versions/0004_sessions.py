"""Give each log entry its kind and its session."""

import sqlalchemy as sa
from alembic import op

from migrations import entry_kinds

revision = "0004"
down_revision = "0003"

_PAGE = 500
_ENTRIES = sa.table(
    "entries",
    *map(sa.column, ("campaign_id", "number", "account", "by_gm", "reverses", "kind", "session")),
)
_CHANGES = sa.table(
    "changes",
    *map(sa.column, ("campaign_id", "entry", "kind")),
    sa.column("before", sa.JSON),
    sa.column("after", sa.JSON),
)
_FILL = (
    sa.update(_ENTRIES)
    .where(_ENTRIES.c.campaign_id == sa.bindparam("campaign"), _ENTRIES.c.number == sa.bindparam("entry"))
    .values(kind=sa.bindparam("new_kind"), session=sa.bindparam("new_session"))
)


def _fill(connection: sa.Connection, campaign: int) -> None:
    """Work through one campaign's log, a page at a time."""
    e, c = _ENTRIES.c, _CHANGES.c
    last = session = 0
    entries = sa.select(_ENTRIES).where(e.campaign_id == campaign).order_by(e.number).limit(_PAGE)
    while page := [dict(row) for row in connection.execute(entries.where(e.number > last)).mappings()]:
        first, last = page[0]["number"], page[-1]["number"]
        changes = sa.select(_CHANGES).where(c.campaign_id == campaign, c.entry.between(first, last))
        labelled = entry_kinds.labelled(page, map(dict, connection.execute(changes).mappings()), session)
        session = labelled[-1]["session"]
        if values := [
            {
                "campaign": campaign,
                "entry": row["number"],
                "new_kind": row["kind"],
                "new_session": row["session"],
            }
            for row in labelled
            if row["kind"] or row["session"]
        ]:
            connection.execute(_FILL, values)


def upgrade() -> None:
    """Add the columns, and fill them in from what each entry changed."""
    op.add_column("entries", sa.Column("kind", sa.Text, nullable=False, server_default=""))
    op.add_column("entries", sa.Column("session", sa.BigInteger, nullable=False, server_default="0"))
    connection = op.get_bind()
    for campaign in connection.scalars(sa.text("SELECT id FROM campaigns")).all():
        _fill(connection, campaign)
    op.create_index("ix_records_scene", "records", ["campaign_id", "scene", "number"])
    op.create_index("ix_entries_session", "entries", ["campaign_id", "session", "number"])
