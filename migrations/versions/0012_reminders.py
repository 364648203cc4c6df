"""Keep track of reminders, and let a call carry a whole roll line."""

import sqlalchemy as sa
from alembic import op

from migrations import rows

revision = "0012"
down_revision = "0011"


def _with_setting(row: rows.Row) -> rows.Row:
    return {"house": row["house"] | {"options": row["house"]["options"] | {"remind": None}}}


def upgrade() -> None:
    """Add the column and the table, and fill in the settings and the calls."""
    op.add_column("campaigns", sa.Column("remind_at", sa.BigInteger))
    op.create_index("ix_campaigns_remind", "campaigns", ["remind_at"])
    op.create_table(
        "reminders",
        sa.Column(
            "campaign_id", sa.Integer, sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("since", "reminded_at", "nudged_at")),
        sa.Column("gm_told", sa.Boolean, nullable=False),
    )
    rows.rewrite("campaigns", _with_setting)
    plain = {"others": [], "advantage": 0, "disadvantage": 0, "bonus": 0, "note": ""}
    rows.rewrite("records", lambda row: {"data": row["data"] | plain}, kind="call")
