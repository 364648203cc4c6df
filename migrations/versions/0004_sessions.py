"""Give each log entry its kind and its session."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    """Add the columns."""
    op.add_column("entries", sa.Column("kind", sa.Text, nullable=False, server_default=""))
    op.add_column("entries", sa.Column("session", sa.BigInteger, nullable=False, server_default="0"))
    op.create_index("ix_entries_session", "entries", ["campaign_id", "session", "number"])
