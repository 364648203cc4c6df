"""Packing a campaign file, and reading one."""

import json
import zlib
from dataclasses import dataclass

from pydantic import ValidationError

from bot.services.campaigns.campaign_audit import Audit, refuse_file, require_storable
from bot.services.campaigns.campaign_format import FORMAT as FORMAT
from bot.services.campaigns.campaign_format import ROWS
from bot.services.campaigns.campaign_format import CampaignFile as CampaignFile
from bot.services.campaigns.campaign_format import Text as Text
from bot.services.campaigns.packing import Packer, encode, objects
from bot.storage import first_log
from bot.storage.bulk import PAGE_ROWS
from rules import limits, sheet_reader
from rules.errors import RuleError
from rules.fields import Document, complaints, load
from rules.language import _


@dataclass(frozen=True)
class Checked:
    """A sound file. `head` has no rows: they are in `pages`, each packed, under its table's key."""

    head: CampaignFile
    pages: list[tuple[str, bytes]]
    # Player characters that are not deleted.
    characters: int


def rows(page: bytes) -> list[Document]:
    """Unpack one of a checked file's pages."""
    found: list[Document] = json.loads(zlib.decompress(page))
    return found


def pack(document: Document) -> tuple[bytes, str]:
    """Give a file's bytes and its ending: plain JSON while that is within the limit, and gzip past it."""
    packer = Packer(_("That is too large for a campaign file, even packed. Ask the bot's host for a backup."))
    packer.write(data := encode(document))
    if len(data) > limits.CAMPAIGN_UNPACKED:
        raise RuleError(packer.too_large)
    return packer.finish()


def _head(document: Document) -> CampaignFile:
    if "campaign" not in document:
        raise RuleError(_("That is not a campaign file. For one character's sheet, use /character import."))
    head: Document = document | {key: [] for key in ROWS if isinstance(document.get(key), list)}
    require_storable(head)
    if isinstance(version := head.get("format"), int) and version > FORMAT:
        refuse_file([_("It was written by a newer Starhand. Ask the bot's host to upgrade.")])
    try:
        return load(CampaignFile, head)
    except ValidationError as error:
        refuse_file(complaints(error))
        raise


def _page(document: Document) -> tuple[str, list[Document]]:
    """Turn a page's columns into rows."""
    match list(document.items()):
        case [(key, dict(columns))] if key in ROWS and all(type(each) is list for each in columns.values()):
            lengths = {len(each) for each in columns.values()}
            if len(lengths) == 1 and max(lengths) <= PAGE_ROWS:
                return key, [
                    dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
                ]
    raise RuleError(_("That file has a damaged page. Export the campaign again."))


def _labelled(file: Document) -> list[Document]:
    """Give the entries of a format 1 file their kinds and sessions. The audit names any damaged row."""
    try:
        return first_log.labelled(file["entries"], file["changes"])
    except (KeyError, TypeError, AttributeError):
        return list(file["entries"])


def check(data: bytes, filename: str) -> Checked:
    """Check a campaign file a page at a time, or list what is wrong with it."""
    documents = map(sheet_reader.parse, objects(data, filename))
    audit = Audit(_head(first := next(documents)))
    if audit.head.format < 2:
        first["entries"] = _labelled(first)
    for key in ROWS:
        audit.take(key, first.pop(key, []))
    for document in documents:
        audit.take(*_page(document))
    refuse_file(audit.contradictions())
    return Checked(audit.head, audit.pages, audit.owners.total())


def read(data: bytes, filename: str) -> CampaignFile:
    """Read a campaign file into memory, whole, or list what is wrong with it."""
    checked = check(data, filename)
    for key, page in checked.pages:
        getattr(checked.head, key).extend(load(ROWS[key], row) for row in rows(page))
    return checked.head
