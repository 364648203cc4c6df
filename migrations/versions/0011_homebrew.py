"""Move each campaign's lists to a row of their own, and add the actions and the secret lists."""

import hashlib
import json

import sqlalchemy as sa
from alembic import op

from migrations import rows

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    """Leave only the settings in a campaign's `house`."""
    homebrew = op.create_table(
        "homebrew",
        sa.Column(
            "campaign_id", sa.Integer, sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("lists", sa.JSON, nullable=False),
    )
    op.add_column("campaigns", sa.Column("homebrew", sa.Text, nullable=False, server_default=""))

    def move(campaign: rows.Row) -> rows.Row:
        lists = campaign["house"] | {"secret_upgrades": {}, "secret_prices": {}, "actions": {}}
        options, digest = lists.pop("options"), ""
        if any(lists.values()):
            digest = hashlib.sha256(json.dumps(lists).encode()).hexdigest()
            op.execute(homebrew.insert().values(campaign_id=campaign["id"], digest=digest, lists=lists))
        return {"house": {"options": options}, "homebrew": digest}

    rows.rewrite("campaigns", move)
