"""Packing a campaign file, and reading one."""

import json
import zlib
from dataclasses import dataclass
from itertools import chain

from pydantic import ValidationError
from sqlalchemy.exc import SQLAlchemyError

from bot.services.campaigns.campaign_audit import Audit, refuse_file, require_room, require_storable
from bot.services.campaigns.campaign_format import FORMAT, ROWS, CampaignFile
from bot.services.campaigns.packing import objects
from bot.storage import old_files
from bot.storage.bulk import PAGE_ROWS
from rules.errors import RuleError
from rules.fields import Document, complaints, load
from rules.files import json_file
from rules.language import _

# The columns of a campaign that its file has under the same names.
HEAD_COLUMNS = ("house", "clock", "deck", "serial", "public_entries", "last_actions")


@dataclass(frozen=True)
class Checked:
    """A sound file. `head` has no rows: they are in `pages`, each packed, under its table's key."""

    head: CampaignFile
    pages: list[tuple[str, bytes]]
    # Player characters that are not deleted.
    characters: int
    # The numbers of the records that every action loads.
    loaded: list[int]


def rows(page: bytes) -> list[Document]:
    """Unpack one of a checked file's pages."""
    found: list[Document] = json.loads(zlib.decompress(page))
    return found


def _head(document: Document) -> CampaignFile:
    no_rows: Document = {key: [] for key in ROWS}
    try:
        return load(CampaignFile, no_rows | document)
    except ValidationError as error:
        refuse_file(complaints(error))
        raise


def head_of(campaign: Document) -> Document:
    """Give the start of a file, from a campaign's own columns."""
    head = {"format": FORMAT, "campaign": campaign["name"], "last_entry": campaign["entries"]}
    return head | {key: campaign.get(key) for key in HEAD_COLUMNS}


def _page(document: Document) -> tuple[str, list[Document]]:
    """Turn a page's columns into rows."""
    match list(document.items()):
        case [(key, dict(columns))] if all(type(each) is list for each in columns.values()):
            lengths = {len(each) for each in columns.values()}
            if len(lengths) == 1 and max(lengths) <= PAGE_ROWS:
                return key, [
                    dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
                ]
    raise RuleError(_("That file has a damaged page. Export the campaign again."))


def _audit(head: Document, pages: old_files.Pages) -> Checked:
    audit = Audit(_head(head))
    for key, found in pages:
        if key not in ROWS:
            raise RuleError(_("That file has a damaged page. Export the campaign again."))
        audit.take(key, found)
    refuse_file(audit.contradictions())
    return Checked(audit.head, audit.pages, audit.owners.total(), audit.loaded)


def _storable(pages: old_files.Pages) -> old_files.Pages:
    count = 0
    for key, found in pages:
        require_room(count := count + len(found))
        for row in found:
            require_storable(row)
        yield key, found


def _upgraded(head: Document, pages: old_files.Pages) -> Checked:
    """Check a file of an earlier format, once the migrations have brought it up to this one."""
    try:
        version, names = head.pop("format"), {"campaign": "name", "last_entry": "entries"}
        columns = {names.get(key, key): value for key, value in head.items()}
        with old_files.upgraded(version, columns, _storable(pages), list(ROWS)) as (campaign, upgraded):
            return _audit(head_of(campaign), upgraded)
    except (SQLAlchemyError, LookupError, TypeError, AttributeError, ValueError):
        refuse_file([_("It is from an earlier Starhand, and is damaged. Export the campaign again.")])
        raise


def check(data: bytes, filename: str) -> Checked:
    """Check a campaign file a page at a time, or list what is wrong with it."""
    documents = map(json_file.parse, objects(data, filename))
    if "campaign" not in (head := next(documents)):
        raise RuleError(_("That is not a campaign file. For one character's sheet, use /character import."))
    tables = [key for key in (*ROWS, *sorted(head.keys() - ROWS.keys())) if isinstance(head.get(key), list)]
    pages = chain([(key, head.pop(key)) for key in tables], map(_page, documents))
    require_storable(head)
    if isinstance(version := head.get("format"), int) and version > FORMAT:
        refuse_file([_("It was written by a newer Starhand. Ask the bot's host to upgrade.")])
    return (_upgraded if version in tuple(old_files.REVISIONS) else _audit)(head, pages)
