"""The tables.

Within a campaign everything is known by a number from the campaign's own counters, never by a
database-wide id, so a campaign moves to another database without any reference being rewritten.
"""

from typing import Any, ClassVar

from sqlalchemy import JSON, BigInteger, ForeignKey, Index, Integer, Text, UniqueConstraint, false
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

Json = dict[str, Any]


class Base(DeclarativeBase):
    """Discord's ids need 64 bits."""

    type_annotation_map: ClassVar[dict[Any, Any]] = {
        int: BigInteger,
        str: Text,
        Json: JSON(none_as_null=True),
        list[str]: JSON,
    }


class InCampaign(Base):
    """A row that goes when its campaign does."""

    __abstract__ = True
    campaign_id: Mapped[int] = mapped_column(
        Integer, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True, sort_order=-1
    )


class CampaignRow(Base):
    """`serial` numbers its characters and records, and `entries` counts its log. `deck` is the GM's.

    One that is half imported or half deleted belongs to no server: see `bulk.hidden`.
    """

    __tablename__ = "campaigns"
    # An id is never used twice, because posted buttons carry it.
    __table_args__ = (
        UniqueConstraint("guild_id", "key", name="uq_campaigns_name"),
        Index("ix_campaigns_remind", "remind_at"),
        {"sqlite_autoincrement": True},
    )
    id: Mapped[int] = mapped_column(Integer, primary_key=True)
    guild_id: Mapped[int]
    key: Mapped[str]
    name: Mapped[str]
    # Its settings, and the digest of its `HomebrewRow`, if it has one.
    house: Mapped[Json]
    homebrew: Mapped[str] = mapped_column(default="", server_default="")
    clock: Mapped[Json]
    # The numbers of the records that every action loads.
    loaded: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))
    deck: Mapped[Json | None]
    serial: Mapped[int]
    entries: Mapped[int]
    public_entries: Mapped[int] = mapped_column(default=0, server_default="0")
    last_actions: Mapped[Json] = mapped_column(default=dict, server_default="{}")
    # When it last changed, in milliseconds, and the spans of time in which it is known not to have.
    changed_at: Mapped[int] = mapped_column(default=0, server_default="0")
    idle_spans: Mapped[list[list[int]]] = mapped_column(JSON, default=list, server_default="[]")
    # No reminder is due before this time. With none, nothing is waiting for one.
    remind_at: Mapped[int | None]


class HomebrewRow(InCampaign):
    """A campaign's own lists. They can be large, and every action writes the campaign's row."""

    __tablename__ = "homebrew"
    digest: Mapped[str]
    lists: Mapped[Json]


class LinkRow(Base):
    """A channel, thread or category that plays a campaign."""

    __tablename__ = "links"
    __table_args__ = (Index("ix_links_campaign", "campaign_id"),)
    channel_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    campaign_id: Mapped[int] = mapped_column(Integer, ForeignKey("campaigns.id", ondelete="CASCADE"))


class CharacterRow(InCampaign):
    """A character or an NPC. Of a member's characters, the highest `chosen` is the active one."""

    __tablename__ = "characters"
    __table_args__ = (Index("ix_characters_owner", "campaign_id", "status", "owner_id", "chosen"),)
    number: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    status: Mapped[str]
    owner_id: Mapped[int | None]
    chosen: Mapped[int]
    name: Mapped[str]
    sheet: Mapped[Json]
    deck: Mapped[Json | None]
    side: Mapped[str] = mapped_column(default="party", server_default="party")
    # What an NPC and its like are called together, such as Thug for Thug 1 and Thug 2.
    group: Mapped[str] = mapped_column(default="", server_default="")
    # The saved NPC that this one was made from, and the edition of its numbers.
    template: Mapped[int | None]
    edition: Mapped[int] = mapped_column(default=0, server_default="0")


class RecordRow(InCampaign):
    """Anything else that a feature stores: a roll, a request, a fight, a note."""

    __tablename__ = "records"
    __table_args__ = (
        Index("ix_records_kind", "campaign_id", "kind", "character", "number"),
        Index("ix_records_scene", "campaign_id", "scene", "number"),
        Index("ix_records_open", "campaign_id", "open", "number"),
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    member_id: Mapped[int | None]
    character: Mapped[int | None]
    scene: Mapped[str]
    revision: Mapped[int]
    data: Mapped[Json]
    # Whether it may still wait for someone, which keeps such records quick to find.
    open: Mapped[bool] = mapped_column(default=False, server_default=false())
    # When it began to wait for those whom it waits for now.
    since: Mapped[int] = mapped_column(default=0, server_default="0")
    # Its folded name or text, to look it up by.
    key: Mapped[str] = mapped_column(default="", server_default="")
    secret: Mapped[bool] = mapped_column(default=False, server_default=false())
    # A removed record keeps its row, so that the removal can be undone.
    removed: Mapped[bool] = mapped_column(default=False, server_default=false())


class EntryRow(InCampaign):
    """One action in the log. `final` says why it cannot be undone, if it cannot.

    `id` is its place in the log. Members know it by its `number`, which a secret entry lacks, so that secrets
    leave no gap. A secret entry is for the GMs and its `reader_id`.
    """

    __tablename__ = "entries"
    __table_args__ = (
        Index("ix_entries_member", "campaign_id", "member_id", "id"),
        Index("ix_entries_session", "campaign_id", "session", "id"),
        Index("ix_entries_number", "campaign_id", "number"),
    )
    id: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int | None]
    secret: Mapped[bool] = mapped_column(default=False, server_default=false())
    reader_id: Mapped[int | None]
    at: Mapped[int]
    member_id: Mapped[int | None]
    by_gm: Mapped[bool]
    headline: Mapped[str]
    reason: Mapped[str]
    account: Mapped[str]
    final: Mapped[str]
    reverses: Mapped[int | None]
    undone_by: Mapped[int | None]
    kind: Mapped[str] = mapped_column(default="", server_default="")
    session: Mapped[int] = mapped_column(default=0, server_default="0")


class ChangeRow(InCampaign):
    """What an entry did to one subject: the changed fields, with no `before` for a new character.

    `kind` is `campaign`, `character`, or the kind of a record.
    """

    __tablename__ = "changes"
    __table_args__ = (Index("ix_changes_subject", "campaign_id", "subject", "entry"),)
    entry: Mapped[int] = mapped_column(primary_key=True)
    subject: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    before: Mapped[Json | None]
    after: Mapped[Json]
    shown: Mapped[list[str]]
    secret: Mapped[list[str]]
    remark: Mapped[str]
    xp: Mapped[int]
    # The intents that it carried out. It is None where they were not recorded.
    meant: Mapped[list[Json] | None] = mapped_column(JSON(none_as_null=True))
    # It changed and said nothing, and is kept because its intents may come to matter after an undo.
    silent: Mapped[bool] = mapped_column(default=False, server_default=false())


class PostRow(InCampaign):
    """Where the message that is kept current for a reference stands."""

    __tablename__ = "messages"
    kind: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    channel_id: Mapped[int]
    message_id: Mapped[int]


class ReminderRow(InCampaign):
    """What has been sent about a record that has waited `since` some time. A time of 0 is never."""

    __tablename__ = "reminders"
    number: Mapped[int] = mapped_column(primary_key=True)
    since: Mapped[int]
    reminded_at: Mapped[int]
    nudged_at: Mapped[int]
    gm_told: Mapped[bool]


class HandledRow(Base):
    """An interaction that has had its effect, so that a second delivery has none."""

    __tablename__ = "handled"
    fingerprint: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    at: Mapped[int]


class DepartureRow(Base):
    """A server that has removed the bot."""

    __tablename__ = "departures"
    guild_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    at: Mapped[int]
