"""Keep what each change meant, and when each campaign changed."""

import sqlalchemy as sa
from alembic import op

from migrations import rows

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    """Add the columns, and fill in the confrontations."""
    op.add_column("changes", sa.Column("meant", sa.JSON))
    op.add_column("changes", sa.Column("silent", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("campaigns", sa.Column("changed_at", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("campaigns", sa.Column("idle_spans", sa.JSON, nullable=False, server_default="[]"))
    rows.rewrite("records", lambda row: {"data": row["data"] | {"late": False}}, kind="confrontation")
