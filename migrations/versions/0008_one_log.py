"""Keep one log with audiences, and make records of fights, the stash, notes, saved NPCs and sessions."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from migrations import one_log, rows

revision = "0008"
down_revision = "0007"


def _add(table: str, **columns: tuple[type[sa.types.TypeEngine[Any]], str | None]) -> None:
    """Add columns, each with its type and its default. With no default it may be empty."""
    for name, (kind, default) in columns.items():
        value = sa.false() if kind is sa.Boolean else default
        op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=value))


def upgrade() -> None:
    """Change the tables, and move each campaign's rows."""
    number, words, flag, maybe = (sa.BigInteger, "0"), (sa.Text, ""), (sa.Boolean, ""), (sa.BigInteger, None)
    op.alter_column("entries", "number", new_column_name="id")
    op.alter_column("campaigns", "fight", new_column_name="loaded")
    _add("campaigns", public_entries=number)
    _add("entries", number=maybe, secret=flag, reader_id=maybe)
    _add("records", since=number, key=words, secret=flag, removed=flag)
    _add("characters", side=(sa.Text, "party"), group=words, template=maybe, edition=number)
    op.execute("UPDATE entries SET number = id")
    op.execute("UPDATE campaigns SET public_entries = entries")
    op.create_index("ix_entries_number", "entries", ["campaign_id", "number"])
    op.create_table(
        "messages",
        sa.Column(
            "campaign_id", sa.Integer, sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
    )
    old = ("posts", "edits", *one_log.SHELVES)
    names = ("campaigns", "characters", "records", "entries", "changes", "messages", *old)
    tables = {name: rows.table(name) for name in names}
    for page in rows.pages(tables["campaigns"]):
        for campaign in page:
            one_log.Move(tables, campaign).run()
    for name in old:
        op.drop_table(name)
