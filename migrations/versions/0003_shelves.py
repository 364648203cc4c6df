"""Add the tables for saved NPCs, encounters, notes and sessions, and for their log of edits."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _keys() -> list[sa.Column[int]]:
    campaign = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return [
        sa.Column("campaign_id", sa.Integer, campaign, primary_key=True, nullable=False),
        sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
    ]


def upgrade() -> None:
    """Create the tables."""
    for name in ("saved_npcs", "encounters", "notes", "sessions"):
        op.create_table(
            name,
            *_keys(),
            sa.Column("member_id", sa.BigInteger),
            sa.Column("session", sa.BigInteger, nullable=False),
            sa.Column("secret", sa.Boolean, nullable=False),
            sa.Column("key", sa.Text, nullable=False),
            sa.Column("data", sa.JSON, nullable=False),
        )
    op.create_index("ix_notes_session", "notes", ["campaign_id", "session", "number"])
    op.create_index("ix_sessions_session", "sessions", ["campaign_id", "session"])
    op.create_table(
        "edits",
        *_keys(),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("member_id", sa.BigInteger),
        sa.Column("owner_id", sa.BigInteger),
        sa.Column("secret", sa.Boolean, nullable=False),
        sa.Column("headline", sa.Text, nullable=False),
        sa.Column("shelf", sa.Text, nullable=False),
        sa.Column("thing", sa.BigInteger, nullable=False),
        sa.Column("before", sa.JSON),
        sa.Column("after", sa.JSON),
        sa.Column("undone", sa.Boolean, nullable=False),
    )
