"""Saved NPCs, encounters, notes, sessions and their edits, as a campaign file has them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.services.core.shelves import SHELVES
from rules.fields import Document, Snowflake, Total, dump, load

_Text = Annotated[str, Field(max_length=20_000)]


@dataclass
class _Columns:
    member_id: Snowflake | None
    session: Total
    secret: bool
    key: _Text
    data: Document


@dataclass
class ShelvedRow(_Columns):
    """One thing on a shelf."""

    number: Annotated[Total, Field(ge=1)]


@dataclass
class EditedRow:
    """One change to a shelf."""

    number: Total
    at: Snowflake
    member_id: Snowflake | None
    owner_id: Snowflake | None
    secret: bool
    headline: _Text
    shelf: Literal["saved_npcs", "encounters", "notes", "sessions"]
    thing: Total
    before: _Columns | None
    after: _Columns | None
    undone: bool


def check(shelf: str, *things: _Columns | None) -> None:
    """Check things against their shelf's type, and leave them in that type's form."""
    for thing in filter(None, things):
        thing.data = dump(load(SHELVES[shelf].type, thing.data))
