"""Add the table that says which Discord application the database belongs to."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    """Make the table. It stays empty until a bot shows that the database is its own."""
    op.create_table(
        "application",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("application_id", sa.BigInteger, nullable=False),
    )
